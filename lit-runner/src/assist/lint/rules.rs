//! The findings of one file: FileCheck's own, and those about RUN lines, `expected-*` comments and split markers.

use std::path::Path;

use relit_checks::chunks::MARKER;
use relit_filecheck::lint::{self, Fix, Rule};
use relit_support::expectation::{Expectation, SEVERITIES};
use relit_support::nearest_name;

use super::usage::Usage;
use crate::script::KEYWORDS;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub line: usize,
    pub column: usize,
    pub rule: &'static str,
    pub message: String,
    pub fix: Option<Fix>,
}

pub fn lint_file(path: &Path, source: &[u8], usage: &Usage) -> Vec<Finding> {
    // A check file that is no test here may serve tests that we were not given.
    let knows_all_runs = usage.is_test && !usage.has_hidden_runs && usage.script_error.is_none();
    let is_certain =
        |finding: &lint::Finding| knows_all_runs || !matches!(finding.rule, Rule::UnusedPrefix | Rule::NoFileCheck);
    let convert =
        |lint::Finding { line, column, rule, message, fix }| Finding { line, column, rule: rule.name(), message, fix };
    let mut findings: Vec<Finding> =
        lint::check_file(source, &usage.runs).into_iter().filter(is_certain).map(convert).collect();
    if let Some(error) = &usage.script_error {
        let line = error.rsplit(' ').next().and_then(|number| number.parse().ok()).unwrap_or(1);
        findings.push(Finding { line, column: 1, rule: "bad-script", message: error.replace('\n', "; "), fix: None });
    }
    let is_mlir = usage.verifies_diagnostics || path.extension().is_some_and(|extension| extension == "mlir");
    let mut has_reported_unverified = usage.verifies_diagnostics || !usage.runs_opt_tool;
    let mut offset = 0;
    for (bytes, number) in source.split_inclusive(|&byte| byte == b'\n').zip(1..).filter(|_| usage.is_test) {
        let start = offset;
        offset += bytes.len();
        let Ok(line) = str::from_utf8(bytes).map(str::trim_end) else { continue };
        let problem = lit_directive(line)
            .or_else(|| split_marker(line).filter(|_| usage.is_split))
            .or_else(|| expectation(line, &mut has_reported_unverified).filter(|_| is_mlir));
        if let Some((rule, message, cure)) = problem.filter(|_| !lint::opts_out(source, start)) {
            let fix = cure.map(|(kept, text)| Fix::new(start + kept..start + line.len(), text));
            findings.push(Finding {
                line: number,
                column: line.len() - line.trim_start().len() + 1,
                rule,
                message,
                fix,
            });
        }
    }
    findings.sort();
    findings
}

/// A rule, a message, and perhaps a cure: how many bytes of the line stay, and what is to follow them.
type Problem = Option<(&'static str, String, Option<(usize, String)>)>;

/// A comment that starts like `RUN:` or one of its kin, and that lit does not read.
fn lit_directive(line: &str) -> Problem {
    let text = line.trim_start_matches([' ', '\t', '/', ';', '#', '*', '\u{feff}']);
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(text.len()));
    if !word.starts_with(['R', 'r', 'X', 'U', 'A', 'D']) || KEYWORDS.iter().any(|keyword| line.contains(keyword)) {
        return None;
    }
    let is_command = rest.contains("%s") || rest.contains("%t") || rest.contains("FileCheck");
    let is_upper = word.bytes().all(|byte| !byte.is_ascii_lowercase());
    let meant = match word {
        "RUN" if rest.trim_start().starts_with([':', ';']) || (is_command && rest.starts_with([' ', '\t', '.'])) => {
            "RUN"
        }
        "run" | "Run" | "RNU" | "RUM" | "RUNS" if is_command && rest.starts_with(':') => "RUN",
        "REQUIRES" | "XFAIL" | "UNSUPPORTED"
            if rest.trim_start().starts_with([':', ';', '*']) || rest.split_whitespace().count() == 1 =>
        {
            word
        }
        _ if is_upper && word.len() > 3 && rest.starts_with(':') => {
            nearest_name(word, ["REQUIRES", "XFAIL", "UNSUPPORTED", "ALLOW_RETRIES"])
                .filter(|meant| word.len().abs_diff(meant.len()) < 2 && word[..2] == meant[..2] && word != "REQUIRED")?
        }
        _ => return None,
    };
    let argument = rest.trim_start().strip_prefix([':', ';']).unwrap_or(rest).trim_start();
    let cure = (line.len() - text.len(), format!("{meant}: {}", argument.strip_prefix(". ").unwrap_or(argument)));
    Some(("malformed-lit-directive", format!("lit does not read this line; it needs exactly `{meant}:`"), Some(cure)))
}

fn split_marker(line: &str) -> Problem {
    let dashes = line.trim_start().strip_prefix("//")?.trim_start_matches(['/', ' ', '\t']);
    let is_near_miss =
        (3..=7).contains(&dashes.len()) && dashes.bytes().all(|byte| byte == b'-') && !line.contains(MARKER);
    let cure = Some((line.len() - line.trim_start().len(), MARKER.into()));
    is_near_miss
        .then(|| ("near-miss-split-marker", format!("this does not split the file; the marker is `{MARKER}`"), cure))
}

fn expectation(line: &str, has_reported_unverified: &mut bool) -> Problem {
    let comment = line.split_once("//")?.1.trim_start_matches(['/', ' ', '\t']);
    if !comment.contains("xpect") {
        return None;
    }
    if Expectation::parse(line).is_some() {
        let is_first = !std::mem::replace(has_reported_unverified, true);
        return is_first.then(|| {
            (
                "unverified-expectation",
                "no RUN line has `--verify-diagnostics`, so nothing checks this or any later `expected-*`".into(),
                None,
            )
        });
    }
    let (word, rest) = comment.split_at(comment.find(['@', '{', ':']).unwrap_or(comment.len()));
    let modifier = if word.trim_end().ends_with("-re") { "-re" } else { "" };
    let word = word.trim_end().trim_end_matches("-re").to_lowercase();
    let spellings = SEVERITIES.map(|severity| format!("expected-{severity}"));
    let first_word = word.split(' ').next().unwrap_or_default();
    let exact = spellings.iter().map(String::as_str).find(|spelling| *spelling == first_word && rest.contains('{'));
    let meant = exact
        .or_else(|| nearest_name(&word, spellings.iter().map(String::as_str)).filter(|_| rest.contains(['@', '{'])))?;
    let cured = rest.strip_suffix('}').and_then(|rest| rest.split_once('{')).map(|(place, text)| {
        let place: String = place.chars().filter(|&c| c != ' ' && c != ':').collect();
        let text = text.strip_prefix('{').unwrap_or(text);
        let text = text.strip_suffix('}').unwrap_or(text);
        format!("{meant}{modifier} {place}{}{{{{{text}}}}}", if place.is_empty() { "" } else { " " })
    });
    Some((
        "malformed-expectation",
        format!("this expects nothing; the form is `{meant} @+1 {{{{text}}}}`, at the end of the line"),
        cured.filter(|cured| Expectation::parse(cured).is_some()).map(|cured| (line.len() - comment.len(), cured)),
    ))
}
