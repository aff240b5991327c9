//! Annotations on the failing lines of a test, under GitHub Actions.

use std::path::Path;

use crate::options::variable;
use crate::outcome::Outcome;
use crate::paths;
use crate::suite::Test;

/// GitHub shows no more than this many errors for a step anyway.
const MAX_ANNOTATIONS: usize = 10;

/// The workflow command that marks a line of a file.
pub fn annotation(file: &Path, line: u64, title: &str, message: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let in_workspace = variable("GITHUB_WORKSPACE").and_then(|root| file.strip_prefix(root).ok());
    let file = in_workspace.unwrap_or(paths::shorten(file)).to_string_lossy();
    format!("::error file={},line={line},title={}::{}\n", property(&file), property(title), data(message))
}

/// `text`, which reports a failure, followed by its annotations.
pub fn annotated(text: &str, test: &Test, outcome: &Outcome) -> String {
    // A test's own output must not be taken for commands.
    let mut result = if text.contains("##[") || text.lines().any(|line| line.trim_start().starts_with("::")) {
        let token = format!("lit-{:032x}", fastrand::u128(..));
        format!("::stop-commands::{token}\n{text}::{token}::\n")
    } else {
        text.to_owned()
    };
    let title = format!("{}: {}", outcome.code.name, test.name());
    let whole_test = [(1, outcome.output.lines().take(5).collect::<Vec<_>>().join("\n"))];
    let findings = &outcome.details().findings;
    for (line, message) in if findings.is_empty() { &whole_test[..] } else { findings }.iter().take(MAX_ANNOTATIONS) {
        result += &annotation(&test.source_path(), *line, &title, message);
    }
    result
}
