//! Repairs `expected-error` comments from what clang's `-verify` reports.

use relit_checks::Edit;
use relit_checks::update::Refusal;
use relit_support::expectation::SEVERITIES;

use super::Round;
use crate::shell::Record;

/// One line of clang's report, such as `File a.c Line 4 (directive at a.c:3): text`.
struct Item<'a> {
    severity: &'static str,
    /// Whether it was expected and not seen, rather than seen and not expected.
    is_unmet: bool,
    file: &'a str,
    /// The indices of the line that it is about, and of the line of its comment.
    index: usize,
    comment_index: usize,
    text: &'a str,
}

fn items(report: &str) -> Vec<Item<'_>> {
    let (mut found, mut heading) = (Vec::new(), None);
    for line in report.lines() {
        // `error: 'expected-warning' diagnostics seen but not expected:`
        if let Some((kind, rest)) = line.split_once("' diagnostics ") {
            let severity = SEVERITIES.into_iter().find(|severity| kind.ends_with(severity));
            heading = severity.map(|severity| (severity, rest.starts_with("expected")));
        }
        found.extend(heading.and_then(|(severity, is_unmet)| {
            let (file, rest) = line.strip_prefix("  File ")?.split_once(" Line ")?;
            let (place, text) = rest.split_once(": ")?;
            let index_of = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
            let index = index_of(place.split(' ').next()?)?;
            let comment = place.strip_suffix(')').and_then(|place| index_of(place.rsplit(':').next()?));
            Some(Item { severity, is_unmet, file, index, comment_index: comment.unwrap_or(index), text })
        }));
    }
    found
}

/// The word that starts a comment for this command. Of several, the last is by custom the one that is its alone.
fn prefix(record: &Record) -> Option<&str> {
    let flags = record.args.iter().filter_map(|arg| arg.to_str()?.strip_prefix("-verify"));
    let prefixes = flags.filter_map(|rest| if rest.is_empty() { Some("expected") } else { rest.strip_prefix('=') });
    { prefixes }.next_back()?.rsplit(',').next()
}

/// As much of a message as can stand between double braces.
fn quotable(message: &str) -> &str {
    let end = ["{{", "}}", "*/"].iter().filter_map(|mark| message.find(mark)).min().unwrap_or(message.len());
    message[..end].trim_end_matches('}')
}

pub fn repair(round: &Round) -> Result<Vec<Edit>, Refusal> {
    let Some((record, prefix)) = round.failed().find_map(|it| Some((it, prefix(it).filter(|_| !it.negated)?))) else {
        return Ok(Vec::new());
    };
    let (document, mut items) = (&round.document, items(&record.stderr));
    let lines = &document.lines;
    items.retain(|item| round.is_subject(record, item.file) && item.index.max(item.comment_index) < lines.len());
    let (unmet, mut unexpected): (Vec<Item>, Vec<Item>) = items.into_iter().partition(|item| item.is_unmet);
    // That comment forbids them all, as a CHECK-NOT would.
    if let Some(new) = unexpected.first().filter(|_| document.text.contains(&format!("{prefix}-no-diagnostics"))) {
        let reason = format!("the test expects no diagnostics, and gets this {}: {}", new.severity, new.text);
        return Err(Refusal { line: new.index + 1, reason });
    }
    let mut edits = Vec::new();
    for old in unmet {
        // The likeliest first: the message changed, the severity did, or the line moved.
        let rank =
            |new: &Item| match (new.index == old.index, new.severity == old.severity, new.text.contains(old.text)) {
                (true, true, _) => Some(0),
                (true, false, true) => Some(1),
                (false, true, true) => Some(1 + new.index.abs_diff(old.index)),
                _ => None,
            };
        let partner = (0..unexpected.len()).filter_map(|at| Some((rank(&unexpected[at])?, at))).min();
        let edit = partner.and_then(|(_, at)| {
            let (new, line) = (unexpected.remove(at), lines[old.comment_index]);
            let open = line.find(&format!("{{{{{}}}}}", old.text))?;
            let start = line[..open].rfind(&format!("-{}", old.severity))?;
            let head = line[start + 1 + old.severity.len()..open].trim_start_matches("-re");
            let place = match new.index.cast_signed() - old.comment_index.cast_signed() {
                _ if new.index == old.index => head.to_owned(),
                0 => " ".into(),
                offset => format!("@{offset:+} "),
            };
            let message = if new.text.contains(old.text) { old.text } else { quotable(new.text) };
            let whole = start..open + old.text.len() + "{{}}".len();
            Some(document.replace(old.comment_index, whole, format!("-{}{place}{{{{{message}}}}}", new.severity)))
        });
        edits.push(edit.ok_or_else(|| super::expectations::not_produced(old.comment_index, old.severity))?);
    }
    // At the end of its line, a new comment moves no other's target.
    let mut commented = Vec::new();
    for new in unexpected {
        let line = lines[new.index].trim_end();
        let has_comment = commented.contains(&new.index) || line.split('"').step_by(2).any(|code| code.contains("//"));
        let comment = format!(
            "{} {prefix}-{} {{{{{}}}}}",
            if has_comment { "" } else { " //" },
            new.severity,
            quotable(new.text)
        );
        if line.ends_with('\\') {
            let reason =
                format!("this line goes on below, so it has no room to expect the {}: {}", new.severity, new.text);
            return Err(Refusal { line: new.index + 1, reason });
        }
        commented.push(new.index);
        edits.push(document.replace(new.index, line.len()..line.len(), comment));
    }
    Ok(edits)
}
