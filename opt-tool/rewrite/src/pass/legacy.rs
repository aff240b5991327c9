//! Options that are found by name. Each list is to become a struct.

use super::options::{split_outside_brackets, unwrapped};

pub struct PassOption {
    pub name: &'static str,
    pub kind: OptionKind,
    /// As it would be written.
    pub default: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Copy)]
pub enum OptionKind {
    Bool,
    Int,
    Float,
    Text,
    /// Texts with commas between.
    List,
    OneOf(&'static [&'static str]),
}

impl PassOption {
    pub const fn new(name: &'static str, kind: OptionKind, default: &'static str, help: &'static str) -> PassOption {
        PassOption { name, kind, default, help }
    }

    pub const fn flag(name: &'static str, default: bool, help: &'static str) -> PassOption {
        PassOption::new(name, OptionKind::Bool, if default { "true" } else { "false" }, help)
    }

    pub const fn int(name: &'static str, default: &'static str, help: &'static str) -> PassOption {
        PassOption::new(name, OptionKind::Int, default, help)
    }

    pub const fn text(name: &'static str, default: &'static str, help: &'static str) -> PassOption {
        PassOption::new(name, OptionKind::Text, default, help)
    }

    pub const fn list(name: &'static str, help: &'static str) -> PassOption {
        PassOption::new(name, OptionKind::List, "", help)
    }

    /// The first choice is the default.
    pub const fn one_of(name: &'static str, choices: &'static [&'static str], help: &'static str) -> PassOption {
        PassOption::new(name, OptionKind::OneOf(choices), choices[0], help)
    }

    fn check(&self, value: &str) -> Result<(), String> {
        let wanted = match self.kind {
            OptionKind::Bool if parse_bool(value).is_none() => "true or false".to_owned(),
            OptionKind::Int if value.parse::<i64>().is_err() => "an integer".to_owned(),
            OptionKind::Float if value.parse::<f64>().is_err() => "a number".to_owned(),
            OptionKind::OneOf(choices) if !choices.contains(&value) => format!("one of {}", choices.join(", ")),
            _ => return Ok(()),
        };
        Err(wanted)
    }
}

fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

#[derive(Clone, Default)]
pub struct Options {
    declared: &'static [PassOption],
    slots: Vec<Slot>,
}

#[derive(Clone)]
struct Slot(&'static PassOption, String);

impl super::OptionValue for Slot {
    fn set(&mut self, text: &str) -> Result<(), String> {
        self.0.check(text)?;
        self.1 = match self.0.kind {
            OptionKind::List if !self.1.is_empty() => format!("{},{text}", self.1),
            OptionKind::Bool => (parse_bool(text) == Some(true)).to_string(),
            _ => text.to_owned(),
        };
        Ok(())
    }

    fn text(&self) -> Option<String> {
        Some(self.1.clone()).filter(|it| !(it.is_empty() && matches!(self.0.kind, OptionKind::List)))
    }
}

impl super::PassOptions for Options {
    fn fields(&mut self) -> Vec<super::Field<'_>> {
        self.slots.iter_mut().map(|it| super::Field { name: it.0.name.into(), help: it.0.help, value: it }).collect()
    }

    fn copy(&self) -> Box<dyn super::PassOptions> {
        Box::new(self.clone())
    }
}

impl Options {
    pub(super) fn new(declared: &'static [PassOption]) -> Options {
        Options { declared, slots: declared.iter().map(|it| Slot(it, it.default.into())).collect() }
    }

    pub fn text(&self, name: &str) -> &str {
        let at = self.declared.iter().position(|option| option.name == name);
        &self.slots[at.unwrap_or_else(|| panic!("the pass declares no option `{name}`"))].1
    }

    pub fn flag(&self, name: &str) -> bool {
        parse_bool(self.text(name)) == Some(true)
    }

    pub fn int(&self, name: &str) -> i64 {
        self.text(name).parse().expect("the option is declared as an integer")
    }

    pub fn float(&self, name: &str) -> f64 {
        self.text(name).parse().expect("the option is declared as a number")
    }

    pub fn list(&self, name: &str) -> Vec<&str> {
        split_outside_brackets(self.text(name), |next| next == ',').into_iter().map(unwrapped).collect()
    }
}
