//! Hands a script, or one pipeline of it, to bash itself.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use relit_support::descriptor_named;

use super::expansion::split_readfile;
use super::stage::{Program, Stage};
use super::state::State;
use super::syntax::{Command, Pipeline, Redirect, Word, quote};
use super::{DID_NOT_RUN, ScriptRun, Shell, ShellError, Variables, builtins, is_comparison, is_file_check, pipeline};
use crate::error::OrCannot;
use crate::script::CommandLine;
use crate::tools::REFUSAL_FILE_VARIABLE;
use crate::{names, paths};

/// Whether even a plain script would behave otherwise under bash.
pub fn is_required(shell: &Shell) -> bool {
    let steers_bash = |name: &OsString| {
        name.as_encoded_bytes().starts_with(b"BASH")
            || ["SHELLOPTS", "POSIXLY_CORRECT", "EXECIGNORE"].iter().any(|it| name == it)
    };
    !shell.bash_launcher.is_empty() || shell.env.keys().any(steers_bash) || !shell.env.contains_key(OsStr::new("PATH"))
}

/// Whether a plain pipeline might end otherwise under bash, given the files as they are now.
///
/// A plain script changes nothing in its shell, so each of its pipelines can go to bash alone.
pub fn is_in_doubt(pipeline: &Pipeline, cwd: &Path) -> bool {
    // Opening anything else may block, or depends on the shell's own descriptors.
    let is_plain_file = |name: &Word| {
        let path = cwd.join(names::decode(&name.text));
        let is_special = path.starts_with("/dev") || descriptor_named(&path).is_some();
        name.text == "/dev/null"
            || (!name.text.is_empty() && !is_special && path.metadata().ok().is_none_or(|it| it.is_file()))
    };
    let opens_other = |redirect: &Redirect| match redirect {
        Redirect::Read(name) | Redirect::Write { target: name, .. } => !is_plain_file(name),
        _ => false,
    };
    pipeline.commands.iter().flat_map(|command| &command.redirects).any(opens_other)
        || pipeline.commands[1..].iter().any(ignores_its_pipe)
}

/// The writer in front of such a command races it, and may die of SIGPIPE.
fn ignores_its_pipe(command: &Command) -> bool {
    let (program, args) = (&command.words[0].text, &command.words[1..]);
    let reads_elsewhere = match is_file_check(program) {
        true => args.iter().any(|arg| arg.text.trim_start_matches('-').starts_with("input-file")),
        false => is_comparison(program.as_ref()) && args.iter().all(|arg| arg.text != "-"),
    };
    reads_elsewhere
        || builtins::find_in_bash(program).is_some()
        || command.redirects.iter().any(|redirect| matches!(redirect, Redirect::Read(_)))
}

/// Bash, or another program that lit needs to run a script.
pub fn find_helper(name: &str, env: &Variables, cwd: &Path) -> Option<PathBuf> {
    let folders = [env.get(OsStr::new("PATH")).cloned(), std::env::var_os("PATH"), Some("/bin:/usr/bin".into())];
    folders.iter().flatten().find_map(|path| paths::find_program(name.as_ref(), path, cwd)).map(|(path, _)| path)
}

pub fn run(shell: &Shell, lines: &[CommandLine]) -> Result<ScriptRun, ShellError> {
    let script_path = paths::with_suffix(shell.temp_base, ".script");
    let refusal_path = paths::with_suffix(shell.temp_base, ".refused");
    std::fs::write(&script_path, names::decode(&script(shell, lines)).as_encoded_bytes())
        .or_cannot("write", &script_path)?;
    let mut state = State::outside_bash(shell);
    // Bash keeps a name for its folder that leads through links.
    state.env.to_mut().insert("PWD".into(), shell.cwd.into());
    if shell.strict_tools {
        let _ = std::fs::remove_file(&refusal_path);
        state.env.to_mut().insert(REFUSAL_FILE_VARIABLE.into(), refusal_path.clone().into());
    }
    let find = |name: &str| find_helper(name, shell.env, shell.cwd).ok_or_else(|| ShellError::NotOnPath(name.into()));
    let bash = find("bash")?;
    let program: PathBuf = shell.bash_launcher.first().map_or(Ok(bash.clone()), |name| find(name))?;
    let args = shell.bash_launcher.iter().map(OsString::from).chain([bash.into(), script_path.into()]).collect();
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
