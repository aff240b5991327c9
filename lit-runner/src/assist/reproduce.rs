//! One command, for bash, that runs a failed RUN line again as lit ran it.

use std::ffi::OsStr;

use crate::execute::Executed;
use crate::options::Options;
use crate::runtime::Runtime;
use crate::shell::Dialect;
use crate::shell::Variables;
use crate::shell::syntax::{self, Command, quote};
use crate::suite::Test;

pub fn command(failure: &Executed) -> String {
    let (job, lines) = (&failure.job, &failure.job.lines);
    let mut steps = vec![format!("cd {}", quote(&job.cwd.to_string_lossy()))];
    steps.extend(exports(failure));
    // The files that earlier lines made are still there. Only what they did to the shell needs doing again.
    let last = failure.run.failed_line.unwrap_or(lines.len().saturating_sub(1));
    for (index, line) in lines.iter().enumerate().take(last + 1).filter(|(_, line)| !line.text.is_empty()) {
        let parsed = syntax::parse(&line.text, job.dialect);
        let changes_shell =
            |command: &Command| ["cd", "pushd", "popd", "export", "umask", "ulimit"].contains(&&*command.words[0].text);
        if index < last
            && parsed.as_ref().is_ok_and(|parsed| !parsed.iter().flat_map(|it| &it.commands).any(changes_shell))
        {
            continue;
        }
        let text = match &parsed {
            Ok(pipelines) if syntax::parse(&line.text, Dialect::Bash) != parsed => syntax::for_bash(pipelines),
            _ => line.text.clone(),
        };
        if job.config.pipefail && text.contains('|') && !steps.iter().any(|step| step == "set -o pipefail") {
            steps.push("set -o pipefail".into());
        }
        steps.push(if text.contains(';') || text.contains("||") { format!("{{ {text}; }}") } else { text });
    }
    format!("({})", steps.join(" && "))
}

/// Runs `test` again, through lit.
pub fn whole_test(test: &Test, options: &Options) -> String {
    let mut words = vec!["lit".to_owned(), "-v".into()];
    words.extend(options.params.iter().map(|(name, value)| format!("-D{name}={value}")));
    words.push(test.source_path().to_string_lossy().into());
    syntax::join(words.iter().map(String::as_str))
}

/// The environment in which another shell finds the programs that `test` does.
pub fn environment(test: &Test, runtime: &Runtime) -> Variables {
    let mut environment = test.config.environment.clone();
    environment.remove(OsStr::new("LLVM_DISABLE_CRASH_REPORT"));
    // The run's own links to the built-in tools end with it.
    let (path, links) = (environment.entry("PATH".into()).or_default(), test.suite.output_root.join("Output"));
    *path =
        runtime.toolbox.extend_search_path(path, &runtime.forced_tools(&test.config), &links).unwrap_or(path.clone());
    environment
}

/// The variables in which the test's environment differs from the user's.
fn exports(failure: &Executed) -> Option<String> {
    let environment = environment(failure.test, failure.job.runtime);
    let mut assignments = String::new();
    for (name, value) in environment.iter().filter(|(name, value)| std::env::var_os(name).as_ref() != Some(value)) {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        let inherited = crate::options::variable(&name).filter(|_| name == "PATH");
        let part = |text: &str| if text.is_empty() { String::new() } else { quote(text).into() };
        assignments += &match inherited.and_then(|inherited| value.split_once(&inherited)) {
            Some((before, after)) => format!(" PATH={}\"$PATH\"{}", part(before), part(after)),
            None => format!(" {}", quote(&format!("{name}={value}"))),
        };
    }
    Some(format!("export{assignments}")).filter(|_| !assignments.is_empty())
}
