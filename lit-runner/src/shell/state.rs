//! What lasts from one command to the next, and the commands that change it.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use rustix::fs::{Mode, RawMode};
use rustix::process::Resource;

use super::{Dialect, Misuse, Shell, Variables};
use crate::os::Limits;
use crate::paths;

pub struct State<'a> {
    pub cwd: PathBuf,
    pub env: Cow<'a, Variables>,
    pub limits: Limits,
    folder_stack: Vec<PathBuf>,
}

pub type Change = fn(&mut State, &[OsString]) -> Result<(), Misuse>;

impl<'a> State<'a> {
    pub fn new(shell: &Shell<'a>) -> Self {
        let mut state = State::outside_bash(shell);
        if shell.dialect == Dialect::Bash {
            let level = shell.env.get(OsStr::new("SHLVL")).and_then(|level| level.to_str()?.parse::<u8>().ok());
            let level = (u32::from(level.unwrap_or(0)) + 1).to_string();
            state.env.to_mut().extend([("PWD".into(), shell.cwd.into()), ("SHLVL".into(), level.into())]);
        }
        state
    }

    /// Without the variables that bash sets for its commands.
    pub fn outside_bash(shell: &Shell<'a>) -> Self {
        State {
            cwd: shell.cwd.to_owned(),
            env: Cow::Borrowed(shell.env),
            limits: Limits::default(),
            folder_stack: Vec::new(),
        }
    }

    fn enter(&mut self, folder: &OsStr) {
        let joined = self.cwd.join(folder);
        self.cwd = if folder.as_bytes().starts_with(b"/") { joined } else { paths::normalize(&joined) };
    }
}

pub fn find(name: &str) -> Option<Change> {
    Some(match name {
        "cd" => cd,
        "pushd" => pushd,
        "popd" => popd,
        "export" => export,
        "umask" => umask,
        "ulimit" => ulimit,
        ":" => |_, _| Ok(()),
        _ => return None,
    })
}

fn only_argument<'a>(name: &str, args: &'a [OsString]) -> Result<&'a OsString, Misuse> {
    match args {
        [argument] => Ok(argument),
        _ => Err(format!("'{name}' supports only one argument").into()),
    }
}

fn cd(state: &mut State, args: &[OsString]) -> Result<(), Misuse> {
    state.enter(only_argument("cd", args)?);
    Ok(())
}

fn pushd(state: &mut State, args: &[OsString]) -> Result<(), Misuse> {
    let folder = only_argument("pushd", args)?;
    state.folder_stack.push(state.cwd.clone());
    state.enter(folder);
    Ok(())
}

fn popd(state: &mut State, args: &[OsString]) -> Result<(), Misuse> {
    if !args.is_empty() {
        return Err("'popd' does not support arguments".into());
    }
    state.cwd = state.folder_stack.pop().ok_or("popd: directory stack empty")?;
    Ok(())
}

fn export(state: &mut State, args: &[OsString]) -> Result<(), Misuse> {
    only_argument("export", args)?;
    edit_variables(state.env.to_mut(), args);
    Ok(())
}

fn umask(state: &mut State, args: &[OsString]) -> Result<(), Misuse> {
    let text = only_argument("umask", args)?.to_string_lossy();
    let mask = RawMode::from_str_radix(&text, 8).map(Mode::from_bits_truncate);
    state.limits.umask = Some(mask.map_err(|_| format!("Error: 'umask': '{text}' is not an octal number"))?);
    Ok(())
}

fn ulimit(state: &mut State, args: &[OsString]) -> Result<(), Misuse> {
    let [flag, amount] = args else { return Err("'ulimit' requires two arguments".into()) };
    let (limit, unit) = match flag.to_str() {
        Some("-v") => (Resource::As, 1024),
        Some("-s") => (Resource::Stack, 1024),
        Some("-n") => (Resource::Nofile, 1),
        Some("-f") => (Resource::Fsize, 1),
        _ => return Err(format!("'ulimit' does not support option: {}", flag.display()).into()),
    };
    let amount = match &*amount.to_string_lossy() {
        "unlimited" => None,
        text => Some(
            text.parse::<u64>().map_err(|_| format!("Error: 'ulimit': '{text}' is not a number"))?.saturating_mul(unit),
        ),
    };
    state.limits.resources.retain(|&(other, _)| other != limit);
    state.limits.resources.push((limit, amount));
    Ok(())
}

/// Applies the `NAME=value`, `-u NAME` and `-i` that `args` starts with. Returns how many arguments that took.
pub fn edit_variables(env: &mut Variables, args: &[OsString]) -> usize {
    let mut used = 0;
    while let Some(arg) = args.get(used).map(|arg| arg.as_bytes()) {
        if arg == b"-i" {
            env.clear();
        } else if arg == b"-u" {
            used += 1;
            args.get(used).map(|name| env.remove(name));
        } else if let Some(at) = memchr::memchr(b'=', arg) {
            env.insert(OsStr::from_bytes(&arg[..at]).into(), OsStr::from_bytes(&arg[at + 1..]).into());
        } else {
            break;
        }
        used += 1;
    }
    used.min(args.len())
}
