//! What a flag is. Building a `clap` argument for each of them would take a fifth of a short run, so a [`Flag`] is plain
//! data, and becomes an argument only if the command line names it.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, value_parser};

#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    other_name: Option<&'static str>,
    placeholder: &'static str,
    help: &'static str,
    /// Its value when it stands alone. Any other must then follow a `=`.
    implied: Option<&'static str>,
    default: Option<&'static str>,
    refine: fn(Arg) -> Arg,
}

pub fn valued(name: &'static str, placeholder: &'static str, help: &'static str) -> Flag {
    Flag { name, other_name: None, placeholder, help, implied: None, default: None, refine: |arg| arg }
}

pub fn optional_value(
    name: &'static str,
    placeholder: &'static str,
    implied: &'static str,
    help: &'static str,
) -> Flag {
    Flag { implied: Some(implied), ..valued(name, placeholder, help) }
}

/// A switch that, as in LLVM, also takes `=true` or `=false`.
pub fn switch(name: &'static str, help: &'static str) -> Flag {
    optional_value(name, "BOOL", "true", help)
        .with(|arg| arg.value_parser(BoolishValueParser::new()).hide_possible_values(true))
}

pub fn path(name: &'static str, placeholder: &'static str, help: &'static str) -> Flag {
    valued(name, placeholder, help).with(|arg| arg.value_parser(value_parser!(PathBuf)))
}

/// Files with commas between. The flag may be repeated.
pub fn paths(name: &'static str, help: &'static str) -> Flag {
    valued(name, "FILES", help)
        .with(|arg| arg.value_parser(value_parser!(PathBuf)).action(ArgAction::Append).value_delimiter(','))
}

impl Flag {
    pub fn default_value(self, value: &'static str) -> Flag {
        Flag { default: Some(value), ..self }
    }

    /// A second name. One of a single letter is a short flag.
    pub fn also(self, name: &'static str) -> Flag {
        Flag { other_name: Some(name), ..self }
    }

    /// Says which values it takes, in place of any text.
    pub fn with(self, refine: fn(Arg) -> Arg) -> Flag {
        Flag { refine, ..self }
    }

    /// Whether `clap` must know it to read a command line with flags of these `names`.
    pub fn matters_to(&self, names: &[&str]) -> bool {
        // A short flag's value may follow its letter at once.
        let has_other_name = self.other_name.is_some_and(|other| names.iter().any(|name| name.starts_with(other)));
        self.default.is_some() || has_other_name || names.contains(&self.name)
    }

    pub fn to_arg(self) -> Arg {
        let mut arg = Arg::new(self.name).long(self.name).value_name(self.placeholder).help(self.help);
        if let Some(implied) = self.implied {
            arg = arg.num_args(0..=1).require_equals(true).default_missing_value(implied);
        }
        if let Some(default) = self.default {
            arg = arg.default_value(default);
        }
        if let Some(other) = self.other_name {
            arg = match other.parse::<char>() {
                Ok(letter) => arg.short(letter),
                Err(_) => arg.alias(other),
            };
        }
        (self.refine)(arg)
    }
}
