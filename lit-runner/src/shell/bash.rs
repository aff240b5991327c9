//! Hands a script to bash itself.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::stage::{Program, Stage, split_readfile};
use super::state::State;
use super::syntax::quote;
use super::{DID_NOT_RUN, ScriptRun, Shell, ShellError, pipeline};
use crate::error::OrCannot;
use crate::script::CommandLine;
use crate::tools::REFUSAL_FILE_VARIABLE;
use crate::{names, paths};

/// Whether even a plain script would behave otherwise under bash.
pub fn is_required(shell: &Shell) -> bool {
    !shell.bash_launcher.is_empty()
        || ["BASH_ENV", "SHELLOPTS"].iter().any(|name| shell.env.contains_key(OsStr::new(name)))
}

pub fn run(shell: &Shell, lines: &[CommandLine]) -> Result<ScriptRun, ShellError> {
    let script_path = paths::with_suffix(shell.temp_base, ".script");
    let refusal_path = paths::with_suffix(shell.temp_base, ".refused");
    std::fs::write(&script_path, names::decode(&script(shell, lines)).as_encoded_bytes())
        .or_cannot("write", &script_path)?;
    let mut state = State::new(shell);
    if shell.strict_tools {
        let _ = std::fs::remove_file(&refusal_path);
        state.env.to_mut().insert(REFUSAL_FILE_VARIABLE.into(), refusal_path.clone().into());
    }
    let find = |name: &str| {
        let folders =
            [shell.env.get(OsStr::new("PATH")).cloned(), std::env::var_os("PATH"), Some("/bin:/usr/bin".into())];
        let found = folders.iter().flatten().find_map(|path| paths::find_program(name.as_ref(), path, shell.cwd));
        found.map(|(path, _)| path).ok_or_else(|| ShellError::NotOnPath(name.into()))
    };
    let bash = find("bash")?;
    let program: PathBuf = shell.bash_launcher.first().map_or(Ok(bash.clone()), |name| find(name))?;
    let args = shell.bash_launcher.iter().map(OsString::from).chain([bash.into(), script_path.into()]).collect();
    (shell.announce)(&CommandLine::unlabelled("the test's script, in bash"));
    let stage = Stage::new(args, &state.env, Program::External(program));
    let finished = pipeline::run(shell, &state, std::slice::from_ref(&stage));
    let finished = finished.map_err(|cause| ShellError::System { action: "run bash", cause })?.remove(0);
    let mut run = ScriptRun {
        status: stage.negate(finished.status, shell),
        stdout: finished.stdout.into_text(),
        stderr: finished.stderr.into_text(),
        refused: shell.strict_tools && refusal_path.exists(),
        ..ScriptRun::default()
    };
    if run.refused {
        run.stderr.push_str(DID_NOT_RUN);
        run.status = run.status.max(1);
    }
    if run.status != 0 {
        let has_started =
            |line: &CommandLine| line.label().is_some_and(|label| run.stderr.contains(&format!("# {label}\n")));
        run.failed_line = lines.iter().rposition(has_started);
    }
    Ok(run)
}

/// Each line is a group in one `&&` chain, with the trace on. So a construct may span lines only where it may in
/// LLVM's lit, and `a; b` has the status of `b`.
fn script(shell: &Shell, lines: &[CommandLine]) -> String {
    let mut script = String::new();
    if shell.strict_tools {
        script += &format!(
            "command_not_found_handle() {{ echo \"$1: command not found\" >&2; : >\"${REFUSAL_FILE_VARIABLE}\"; return 127; }}\n"
        );
    }
    script += if shell.pipefail { "set -o pipefail -x\n" } else { "set -x\n" };
    let group = |line: &CommandLine| {
        let text = read_files_in_bash(line.text.trim());
        let heading = match line.label() {
            Some(label) if text.is_empty() => format!("{label} has no command after substitutions"),
            Some(label) => format!("{text} # {label}"),
            None => return format!("{{ {text}; }}"),
        };
        let announce = format!("{{ set +x; }} 2>/dev/null; printf '%s\\n' {} >&2; set -x", quote(&heading));
        if text.is_empty() { format!("{{ {announce}; }}") } else { format!("{{ {announce}; {{ {text}; }}; }}") }
    };
    script + &lines.iter().map(group).collect::<Vec<_>>().join(" &&\n") + "\n"
}

fn read_files_in_bash(mut rest: &str) -> String {
    let (mut text, mut checks) = (String::new(), String::new());
    while let Some((before, (name, after))) = split_readfile(rest) {
        text += &format!("{before}$(cat {name})");
        checks += &format!(" && test -e {name}");
        rest = after;
    }
    text + rest + &checks
}
