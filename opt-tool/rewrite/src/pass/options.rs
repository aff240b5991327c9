//! The options of a pass: `--canonicalize="top-down=false max-iterations=3"`.

use std::fmt;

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
        Err(format!("for the --{} option: '{value}' is not {wanted}", self.name))
    }
}

fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// The value of each option of one use of a pass. Asking for an option that the pass lacks is a bug, and panics.
#[derive(Clone)]
pub struct Options {
    declared: &'static [PassOption],
    values: Vec<String>,
}

impl Options {
    /// Parses `a=1 b c={x y}`.
    pub fn parse(declared: &'static [PassOption], text: &str) -> Result<Options, String> {
        let mut values: Vec<String> = declared.iter().map(|option| option.default.to_owned()).collect();
        for setting in split_outside_brackets(text, char::is_whitespace) {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let Some(at) = declared.iter().position(|option| option.name == name) else {
                return Err(format!("<Pass-Options-Parser>: no such option {name}"));
            };
            declared[at].check(unwrapped(value))?;
            values[at] = match declared[at].kind {
                OptionKind::List if !values[at].is_empty() => format!("{},{}", values[at], unwrapped(value)),
                _ => unwrapped(value).to_owned(),
            };
        }
        Ok(Options { declared, values })
    }

    pub fn text(&self, name: &str) -> &str {
        let at = self.declared.iter().position(|option| option.name == name);
        &self.values[at.unwrap_or_else(|| panic!("the pass declares no option `{name}`"))]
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

/// `{a=1 b=2}`, or nothing for a pass without options.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let settings = self.declared.iter().zip(&self.values).filter_map(|(option, value)| match option.kind {
            OptionKind::Bool => Some(format!("{}={}", option.name, self.flag(option.name))),
            OptionKind::List if value.is_empty() => None,
            _ if value.contains([' ', ',']) => Some(format!("{}={{{value}}}", option.name)),
            _ => Some(format!("{}={value}", option.name)),
        });
        let mut settings: Vec<String> = settings.collect();
        settings.sort();
        if self.declared.is_empty() { Ok(()) } else { write!(f, "{{{}}}", settings.join(" ")) }
    }
}

/// The non-empty pieces between separators that are outside brackets and quotes.
pub(super) fn split_outside_brackets(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut quote) = (0usize, None);
    let splits_here = |next: char| {
        match (quote, next) {
            (Some(open), _) => quote = (next != open).then_some(open),
            (None, '"' | '\'') => quote = Some(next),
            (None, '{' | '(' | '[') => depth += 1,
            (None, '}' | ')' | ']') => depth = depth.saturating_sub(1),
            (None, _) => return depth == 0 && is_separator(next),
        }
        false
    };
    text.split(splits_here).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// A value without the quotes or braces around all of it.
fn unwrapped(value: &str) -> &str {
    let is_one_piece = split_outside_brackets(value, |next| next == ',').len() == 1;
    let inside = |(open, close)| value.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('{', '}')]
        .into_iter()
        .find_map(inside)
        .filter(|_| is_one_piece)
        .map_or(value, str::trim)
}
