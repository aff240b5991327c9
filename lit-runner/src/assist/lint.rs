//! `--lint`: finds what a test seems to check and does not, without running it.
//!
//! FileCheck's own lint knows its directives. This module tells it how each file is read, and adds the rules about
//! RUN lines, `expected-*` comments and split markers.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use relit_filecheck::Options;
use relit_filecheck::lint::{self, Rule};
use relit_filecheck::tools::FileCheckArgs;
use relit_support::nearest_name;

use super::chunks::MARKER;
use crate::console::{BOLD, paint, print};
use crate::error::{Error, OrCannot};
use crate::execute::saved_form;
use crate::outcome::TESTS_FAILED;
use crate::report::github;
use crate::runtime::Runtime;
use crate::script::{KEYWORDS, Script, Step, find_directives};
use crate::shell::{Dialect, syntax};
use crate::suite::Test;
use crate::{discovery, execute, paths};
use relit_support::expectation::{Expectation, SEVERITIES};

/// How the tests use one file.
#[derive(Default)]
struct Usage {
    is_test: bool,
    /// The options of each FileCheck that has it as its check file.
    runs: Vec<Options>,
    /// Whether FileCheck may also read it in a way that we cannot follow.
    has_hidden_runs: bool,
    verifies_diagnostics: bool,
    /// Other tools may verify diagnostics without being asked.
    runs_opt_tool: bool,
    is_split: bool,
    script_error: Option<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    line: usize,
    column: usize,
    rule: &'static str,
    message: String,
}

pub fn run(runtime: &Runtime) -> Result<u8, Error> {
    let tests = discovery::discover(runtime)?.tests;
    let mut files: BTreeMap<PathBuf, Usage> = BTreeMap::new();
    for test in tests.iter().filter(|test| test.source_path().is_file()) {
        let script_error = note_usage(test, &mut files).err();
        let usage = files.entry(test.source_path()).or_default();
        (usage.is_test, usage.script_error) = (true, script_error);
    }
    if files.is_empty() {
        return Err(Error::NoTests);
    }
    let (display, mut report, mut count) = (&runtime.options.display, String::new(), 0);
    for (path, usage) in &files {
        let source = std::fs::read(path).or_cannot("read", path)?;
        for Finding { line, column, rule, message } in lint_file(path, &source, usage) {
            let place = paint(display.color, BOLD, &format!("{}:{line}:{column}:", paths::shorten(path).display()));
            report += &format!(
                "{place} {} {message} [{rule}]\n",
                paint(display.color, anstyle::AnsiColor::Magenta.on_default().bold(), "warning:")
            );
            report.extend(display.github.then(|| github::annotation(path, line as u64, rule, &message)));
            count += 1;
        }
    }
    print(&format!("{report}{count} findings in {} files\n", files.len()))?;
    Ok(if count > 0 { TESTS_FAILED } else { 0 })
}

/// Records which files the commands of `test` check, and how.
fn note_usage(test: &Test, files: &mut BTreeMap<PathBuf, Usage>) -> Result<(), String> {
    let (source_path, (cwd, temp_base)) = (test.source_path(), test.exec_paths());
    let source = execute::read_source(test)?;
    if saved_form::has_bare_carriage_returns(&source) {
        return Err(saved_form::BARE_CARRIAGE_RETURNS.into());
    }
    let script = execute::parse(&source, &test.config)?;
    // RUN lines below `END.` belong to tests that this one holds, as do the directives that they check.
    let directives = find_directives(&source, &["END.", "RUN:"]);
    let mut below_end = directives.iter().skip_while(|(_, keyword, _)| *keyword != "END.");
    files.entry(source_path.clone()).or_default().has_hidden_runs |=
        below_end.any(|(_, keyword, _)| *keyword == "RUN:");
    let mut lines = execute::command_lines(test, &with_conditions(&script, "true"), &source_path, &temp_base)?;
    lines.extend(execute::command_lines(test, &with_conditions(&script, "!true"), &source_path, &temp_base)?);
    lines.sort_by(|a, b| a.text.cmp(&b.text));
    lines.dedup_by(|a, b| a.text == b.text);
    for line in &lines {
        let usage = files.entry(source_path.clone()).or_default();
        usage.verifies_diagnostics |=
            line.text.contains("-verify-diagnostic") || line.text.contains("-verify_diagnostics");
        usage.runs_opt_tool |= line.text.split(' ').any(|word| word.ends_with("-opt") || word.ends_with("opt-tool"));
        usage.is_split |= line.text.contains("-split-input-file");
        let pipelines = syntax::parse(&line.text, Dialect::Lit);
        usage.has_hidden_runs |= pipelines.is_err() && line.text.contains("FileCheck");
        for command in pipelines.iter().flatten().flat_map(|pipeline| &pipeline.commands) {
            let words = command.words.iter().map(|word| word.text.as_str()).skip_while(|word| !names_file_check(word));
            let args: Vec<OsString> = words.map(Into::into).collect();
            let checked = FileCheckArgs::parse(&args, None)
                .ok()
                .and_then(|args| Some((paths::normalize(&cwd.join(args.check_file?)), args.options)));
            match checked {
                Some((path, options)) if path.is_file() && !path.starts_with(temp_base.parent().unwrap_or(&cwd)) => {
                    files.entry(path).or_default().runs.push(options)
                }
                // A check file that the test makes, as split-file does, is most likely made of this one.
                Some((_, options)) => files.entry(source_path.clone()).or_default().runs.push(options),
                None => {
                    let mentions = command
                        .words
                        .iter()
                        .any(|word| word.text.contains("FileCheck ") || names_file_check(&word.text));
                    files.entry(source_path.clone()).or_default().has_hidden_runs |= mentions;
                }
            }
        }
    }
    Ok(())
}

/// Also true of a wrapper, or of a substitution that this config lacks.
fn names_file_check(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or_default().trim_start_matches(['%', '{']);
    name.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("filecheck")) && !name.contains([' ', '='])
}

/// `script` with every `%if` given one answer, since a prefix may be in use only on another machine.
fn with_conditions(script: &Script, condition: &str) -> Script {
    let mut steps = script.steps.clone();
    for step in &mut steps {
        let Step::Run(line) = step else { continue };
        let mut parts = line.text.split("%if ");
        let first = parts.next().unwrap_or_default().to_owned();
        line.text =
            parts.fold(first, |text, part| format!("{text}%if {condition} {}", &part[part.find("%{").unwrap_or(0)..]));
    }
    Script { steps, ..Script::default() }
}

fn lint_file(path: &Path, source: &[u8], usage: &Usage) -> Vec<Finding> {
    // A check file that is no test here may serve tests that we were not given.
    let knows_all_runs = usage.is_test && !usage.has_hidden_runs && usage.script_error.is_none();
    let is_certain =
        |finding: &lint::Finding| knows_all_runs || !matches!(finding.rule, Rule::UnusedPrefix | Rule::NoFileCheck);
    let convert =
        |lint::Finding { line, column, rule, message, .. }| Finding { line, column, rule: rule.name(), message };
    let mut findings: Vec<Finding> =
        lint::check_file(source, &usage.runs).into_iter().filter(is_certain).map(convert).collect();
    if let Some(error) = &usage.script_error {
        let line = error.rsplit(' ').next().and_then(|number| number.parse().ok()).unwrap_or(1);
        findings.push(Finding { line, column: 1, rule: "bad-script", message: error.replace('\n', "; ") });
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
        if let Some((rule, message)) = problem.filter(|_| !lint::opts_out(source, start)) {
            findings.push(Finding { line: number, column: line.len() - line.trim_start().len() + 1, rule, message });
        }
    }
    findings.sort();
    findings
}

type Problem = Option<(&'static str, String)>;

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
    Some(("malformed-lit-directive", format!("lit does not read this line; it needs exactly `{meant}:`")))
}

fn split_marker(line: &str) -> Problem {
    let dashes = line.trim_start().strip_prefix("//")?.trim_start_matches(['/', ' ', '\t']);
    let is_near_miss =
        (3..=7).contains(&dashes.len()) && dashes.bytes().all(|byte| byte == b'-') && !line.contains(MARKER);
    is_near_miss.then(|| ("near-miss-split-marker", format!("this does not split the file; the marker is `{MARKER}`")))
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
            )
        });
    }
    let (word, rest) = comment.split_at(comment.find(['@', '{', ':']).unwrap_or(comment.len()));
    let word = word.trim_end().trim_end_matches("-re").to_lowercase();
    let spellings = SEVERITIES.map(|severity| format!("expected-{severity}"));
    let first_word = word.split(' ').next().unwrap_or_default();
    let exact = spellings.iter().map(String::as_str).find(|spelling| *spelling == first_word && rest.contains('{'));
    let meant = exact
        .or_else(|| nearest_name(&word, spellings.iter().map(String::as_str)).filter(|_| rest.contains(['@', '{'])))?;
    Some((
        "malformed-expectation",
        format!("this expects nothing; the form is `{meant} @+1 {{{{text}}}}`, at the end of the line"),
    ))
}
