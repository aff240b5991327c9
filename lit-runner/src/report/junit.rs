//! The JUnit XML report, laid out as LLVM's, with Maven Surefire's elements for the earlier attempts of a test.
//!
//! It is valid for `junit-10.xsd`, the schema of Jenkins' xUnit plugin. `quick-junit` has another layout than the one
//! that LLVM's users parse, and measured 16 s of CPU in a clean build, so these few lines stand in its place.

use std::io::{self, Write};

use super::{Entry, Results};
use crate::execute::MISSING_FEATURES;
use crate::outcome::Code;

fn character_data(text: &str) -> String {
    // XML has no way to write these at all.
    let text = text.replace(|c: char| (c < ' ' && !"\t\n\r".contains(c)) || c == '\u{fffe}' || c == '\u{ffff}', "");
    format!("<![CDATA[{}]]>", text.replace("]]>", "]]]]><![CDATA[>"))
}

/// XML has no way to write the noncharacters, and a parser turns plain white space in an attribute into spaces.
fn escape(text: &str) -> String {
    relit_diff::escape_html(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('\n', "&#10;")
        .replace('\t', "&#9;")
}

fn skip_reason(entry: &Entry) -> Option<String> {
    Some(match entry.outcome.code {
        _ if entry.outcome.was_cut_off => return None,
        _ if entry.outcome.is_known_failure => "Known failure (baseline)".into(),
        Code::EXCLUDED => "Test not selected (--filter, --max-tests)".into(),
        Code::SKIPPED => "User interrupt".into(),
        Code::UNSUPPORTED => match entry.outcome.output.strip_prefix(MISSING_FEATURES) {
            Some(features) => format!("Missing required feature(s): {features}"),
            None => "Unsupported configuration".into(),
        },
        _ => return None,
    })
}

pub fn write(out: &mut dyn Write, entries: &[&Entry], results: &Results) -> io::Result<()> {
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites time=\"{:.2}\">", results.elapsed)?;
    for entries in entries.chunk_by(|a, b| a.suite == b.suite) {
        let name = escape(&entries[0].suite.replace('.', "-"));
        let errors = entries.iter().filter(|entry| entry.outcome.was_cut_off).count();
        let failures =
            entries.iter().filter(|entry| entry.outcome.is_new_failure() && !entry.outcome.was_cut_off).count();
        let skipped = entries.iter().filter_map(|entry| skip_reason(entry)).count();
        let (tests, time) = (entries.len(), entries.iter().map(|entry| entry.outcome.elapsed).sum::<f64>());
        writeln!(
            out,
            r#"<testsuite name="{name}" tests="{tests}" failures="{failures}" skipped="{skipped}" time="{time:.2}" errors="{errors}">"#
        )?;
        entries.iter().try_for_each(|entry| write_case(out, &name, entry))?;
        writeln!(out, "</testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn write_case(out: &mut dyn Write, suite: &str, entry: &Entry) -> io::Result<()> {
    let outcome = &entry.outcome;
    let (folder, file) = match entry.path.rsplit_once('/') {
        Some((folder, file)) => (escape(&folder.replace('.', "_")), escape(file)),
        None => (suite.to_owned(), escape(&entry.path)),
    };
    write!(out, r#"<testcase classname="{suite}.{folder}" name="{file}" time="{:.2}""#, outcome.elapsed)?;
    let mut body = match skip_reason(entry) {
        Some(reason) => format!("  <skipped message=\"{}\"/>\n", escape(&reason)),
        None if outcome.was_cut_off => {
            let message = escape(outcome.output.lines().next().unwrap_or_default());
            format!("  <error message=\"{message}\">{}</error>\n", character_data(&outcome.output))
        }
        None if outcome.code.is_failure => format!("  <failure>{}</failure>\n", character_data(&outcome.output)),
        None => String::new(),
    };
    let element = if outcome.code.is_failure { "rerunFailure" } else { "flakyFailure" };
    for attempt in
        outcome.details().failed_attempts.iter().filter(|_| outcome.is_new_failure() || outcome.code == Code::FLAKYPASS)
    {
        body +=
            &format!("  <{element} type=\"FAIL\"><stackTrace>{}</stackTrace></{element}>\n", character_data(attempt));
    }
    if body.is_empty() { writeln!(out, "/>") } else { writeln!(out, ">\n{body}</testcase>") }
}
