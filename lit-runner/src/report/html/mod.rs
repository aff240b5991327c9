//! The HTML report: one page that needs no other file.

mod colors;
mod headline;

use std::io::{self, Write};
use std::time::SystemTime;

use relit_diff::{escape_html as escape, html_command, html_page};

use super::{Dealt, Entry, Results, causes, summary};
use crate::outcome::Code;
use crate::reason;
use crate::shell::syntax;

/// Up to this many failures start unfolded, and up to this many have their causes unfolded.
const MAX_OPEN_TESTS: usize = 10;
const MAX_LISTED_TESTS: usize = 50;

fn class_of(code: Code) -> &'static str {
    match code {
        _ if code.is_failure => "bad",
        Code::PASS => "good",
        _ => "other",
    }
}

/// `entries` are those to list, which may be just the failures.
pub fn write(out: &mut dyn Write, entries: &[&Entry], results: &Results) -> io::Result<()> {
    let mut groups = summary::group(entries.iter().copied());
    groups.sort_by_key(|(code, _)| (!code.is_failure, *code == Code::PASS));
    let (headline, is_bad) = headline::of(results);
    let mut body = format!("<h1 class={}>{headline}</h1>\n<nav>\n", if is_bad { "bad" } else { "good" });
    for (index, (code, group)) in groups.iter().enumerate() {
        let (class, count) = (class_of(*code), count(&format!("group{index}"), group.len()));
        body += &format!("<a class={class} href=\"#group{index}\">{}: {count}</a>\n", escape(code.label));
    }
    let unlisted =
        results.entries.iter().filter(|entry| entry.dealt == Dealt::Here).count().saturating_sub(entries.len());
    body.extend((unlisted > 0).then(|| format!("<span>Not listed: {unlisted}</span>\n")));
    let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace('T', " ").replace('Z', " UTC");
    body += &format!("<span>{:.2} s</span>\n<span>{date}</span>\n</nav>\n", results.elapsed);
    let words = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
    body += &html_command(&syntax::join(words.iter().map(String::as_str)));
    body += "<input type=search placeholder=\"Filter by words of the name or the reason\" aria-label=Filter>\n";

    let failures = entries.iter().filter(|entry| entry.outcome.is_new_failure()).count();
    for (index, (code, group)) in groups.iter().enumerate() {
        let id = format!("group{index}");
        body += &format!(
            "<section id={id}><h2 class={}>{} ({})</h2>\n",
            class_of(*code),
            escape(code.label),
            count(&id, group.len())
        );
        if group[0].outcome.code.is_failure {
            for (index, (cause, group)) in causes::group(group).iter().enumerate() {
                let (id, open) = (format!("{id}-{index}"), open_if(code.is_failure && failures <= MAX_LISTED_TESTS));
                body += &format!(
                    "<details class=cause id={id}{open}><summary>{} × {}</summary>\n",
                    count(&id, group.len()),
                    escape(cause)
                );
                body.extend(group.iter().map(|entry| test(entry, code.is_failure && failures <= MAX_OPEN_TESTS)));
                body += "</details>\n";
            }
        } else {
            body.extend(group.iter().map(|entry| test(entry, false)));
        }
        body += "</section>\n";
    }
    let page = html_page("lit results", include_str!("page.css"), &body, include_str!("page.js"));
    out.write_all(page.as_bytes())
}

/// The size of the group `id`, which the filter keeps up to date.
fn count(id: &str, count: usize) -> String {
    format!("<span data-counts={id}>{count}</span>")
}

fn open_if(is_open: bool) -> &'static str {
    if is_open { " open" } else { "" }
}

/// The same from run to run, and the same in a URL as in the page.
fn anchor(entry: &Entry) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
    let name = [entry.suite, "/", &entry.path].concat();
    name.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("~{byte:02x}") }).collect()
}

fn test(entry: &Entry, is_open: bool) -> String {
    let (outcome, details, id) = (&entry.outcome, entry.outcome.details(), anchor(entry));
    let mut heading = format!(
        "<span class=aside>{:.3} s <a href=\"#{id}\">link</a></span><b class=name>{}</b>",
        outcome.elapsed,
        escape(&entry.name())
    );
    if outcome.code.is_failure || outcome.code == Code::UNSUPPORTED {
        heading += &format!("<span class=reason>{}</span>", escape(&reason::of(outcome)));
    }
    let folded =
        |title: &str, text: &str| format!("<details><summary>{title}</summary>{}</details>", colors::block(text));
    let mut body = match (details.diagnosis.text.as_str(), outcome.output.as_str()) {
        (_, "") => String::new(),
        _ if outcome.code.is_success() => String::new(),
        ("", output) => colors::block(output),
        (explanation, _) => colors::block(explanation),
    };
    if !details.diagnosis.command.is_empty() {
        body += &html_command(&details.diagnosis.command);
    }
    if !details.diagnosis.text.is_empty() {
        body += &folded("Full log", &outcome.output);
    }
    let attempts = details.failed_attempts.iter().zip(1..);
    body.extend(attempts.map(|(attempt, number)| folded(&format!("Failed attempt {number}"), attempt)));
    match body.as_str() {
        "" => format!("<div class=test id=\"{id}\">{heading}</div>\n"),
        _ => format!(
            "<details class=test id=\"{id}\"{}><summary>{heading}</summary>{body}</details>\n",
            open_if(is_open)
        ),
    }
}
