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

pub fn annotations(test: &Test, outcome: &Outcome) -> String {
    let title = format!("{}: {}", outcome.code.name, test.name());
    let whole_test = [(1, outcome.output.lines().take(5).collect::<Vec<_>>().join("\n"))];
    let findings = &outcome.details().findings;
    let findings = if findings.is_empty() { &whole_test[..] } else { findings };
    let shown = findings.iter().take(MAX_ANNOTATIONS);
    shown.map(|(line, message)| annotation(&test.source_path(), *line, &title, message)).collect()
}
