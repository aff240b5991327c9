//! The HTML report: one page that needs no other file.

use std::io::{self, Write};

use super::{Entry, Results, escape, summary};
use crate::outcome::Code;

const PAGE: &str = include_str!("page.html");
/// Up to this many failures start unfolded.
const MAX_OPEN: usize = 10;

fn class_of(code: Code) -> &'static str {
    match code {
        _ if code.is_failure => "bad",
        Code::PASS => "good",
        _ => "other",
    }
}

/// `text` as a block, without the colours that a terminal was given.
fn block(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    format!("<pre>{}</pre>", plain.lines().map(escape).collect::<Vec<_>>().join("\n"))
}

pub fn write(out: &mut dyn Write, entries: &[&Entry], results: &Results) -> io::Result<()> {
    let (before, after) = PAGE.split_once("<!-- results -->").expect("the page has a place for them");
    let mut groups = summary::group(entries.iter().copied());
    groups.sort_by_key(|(code, _)| (!code.is_failure, *code == Code::PASS));
    let failures = entries.iter().filter(|entry| entry.outcome.is_new_failure()).count();
    let headline = match failures {
        _ if results.interrupted => "The run was interrupted".into(),
        0 => format!("No failures in {} tests", entries.len()),
        _ => format!("{failures} of {} tests failed", entries.len()),
    };
    writeln!(out, "{before}<h1>{headline}</h1>\n<nav>")?;
    for (index, (code, group)) in groups.iter().enumerate() {
        writeln!(
            out,
            r##"<a class="{}" href="#group{index}">{}: {}</a>"##,
            class_of(*code),
            escape(code.label),
            group.len()
        )?;
    }
    writeln!(out, "<span>{:.2} s</span></nav>", results.elapsed)?;
    writeln!(out, r#"<input type="search" placeholder="Filter by name" aria-label="Filter by name">"#)?;
    for (index, (code, group)) in groups.iter().enumerate() {
        writeln!(
            out,
            r#"<h2 id="group{index}" class="{}">{} ({})</h2>"#,
            class_of(*code),
            escape(code.label),
            group.len()
        )?;
        group.iter().try_for_each(|entry| write_test(out, entry, code.is_failure && failures <= MAX_OPEN))?;
    }
    write!(out, "{after}")
}

fn write_test(out: &mut dyn Write, entry: &Entry, is_open: bool) -> io::Result<()> {
    let (outcome, details) = (&entry.outcome, entry.outcome.details());
    let heading = format!("<b>{}</b><i>{:.3} s</i>", escape(&entry.name()), outcome.elapsed);
    let folded = |title: &str, text: &str| format!("<details><summary>{title}</summary>{}</details>", block(text));
    let mut body = match (details.explanation.as_str(), outcome.output.as_str()) {
        (_, "") => String::new(),
        _ if outcome.code.is_success() => String::new(),
        ("", output) => block(output),
        (explanation, output) => block(explanation) + &folded("Full log", output),
    };
    body.extend(
        details
            .failed_attempts
            .iter()
            .zip(1..)
            .map(|(attempt, number)| folded(&format!("Failed attempt {number}"), attempt)),
    );
    let open = if is_open { " open" } else { "" };
    match body.as_str() {
        "" => writeln!(out, r#"<div class="test">{heading}</div>"#),
        _ => writeln!(out, r#"<details class="test"{open}><summary>{heading}</summary>{body}</details>"#),
    }
}
