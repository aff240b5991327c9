//! LLVM's programs take long flags with one dash or two. This module makes them what `clap` expects.

use std::ffi::{OsStr, OsString};

/// Splits `-name`, `--name` or `--name=value` into the name and the value. `None` if `arg` is no flag.
pub fn split(arg: &OsStr) -> Option<(&str, Option<&[u8]>)> {
    let rest = arg.as_encoded_bytes().strip_prefix(b"-")?;
    let rest = rest.strip_prefix(b"-").unwrap_or(rest);
    let (name, value) = match rest.iter().position(|&byte| byte == b'=') {
        Some(at) => (&rest[..at], Some(&rest[at + 1..])),
        None => (rest, None),
    };
    Some((str::from_utf8(name).ok().filter(|name| !name.is_empty())?, value))
}

/// Gives a second dash to each argument that names a long flag of `command` with only one.
///
/// The value that follows a flag, and everything after `--`, is left as it is.
pub fn normalize(command: &clap::Command, args: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut normalized = Vec::new();
    let mut args = args.into_iter();
    while let Some(arg) = args.next() {
        if arg == "--" {
            normalized.push(arg);
            normalized.extend(args);
            break;
        }
        let Some((name, value)) = split(&arg) else {
            normalized.push(arg);
            continue;
        };
        let long = command.get_arguments().find(|flag| has_long_name(flag, name));
        let flag = long.or_else(|| command.get_arguments().find(|flag| name.chars().eq(flag.get_short())));
        let value_follows = value.is_none() && flag.is_some_and(takes_separate_value);
        let is_long = long.is_some() || matches!(name, "help" | "version");
        let mut spelled = OsString::from(if is_long && !arg.as_encoded_bytes().starts_with(b"--") { "-" } else { "" });
        spelled.push(&arg);
        normalized.push(spelled);
        if value_follows {
            normalized.extend(args.next());
        }
    }
    normalized
}

fn has_long_name(flag: &clap::Arg, name: &str) -> bool {
    flag.get_long() == Some(name) || flag.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
}

fn takes_separate_value(flag: &clap::Arg) -> bool {
    flag.get_action().takes_values() && !flag.is_require_equals_set()
}

#[cfg(test)]
mod tests {
    use clap::{Arg, ArgAction, Command};

    #[test]
    fn only_flags_gain_a_dash() {
        let command = Command::new("tool")
            .arg(Arg::new("prefix").long("prefix"))
            .arg(Arg::new("strict").long("strict").action(ArgAction::SetTrue));
        let given = ["tool", "-strict", "-prefix", "-strict", "-prefix=A", "-", "--", "-strict"];
        let expected = ["tool", "--strict", "--prefix", "-strict", "--prefix=A", "-", "--", "-strict"];
        assert_eq!(super::normalize(&command, given.map(Into::into)), expected);
    }
}
