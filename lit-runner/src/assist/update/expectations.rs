//! Repairs `expected-error` comments from what `--verify-diagnostics` reports.

use relit_checks::language::indent_of;
use relit_checks::update::{Checks, Refusal};
use relit_checks::{Document, Edit, chunks};
use relit_filecheck::Kind;
use relit_support::expectation::{Expectation, SEVERITIES};

use super::Round;
use crate::assist::errors::errors_in;
use crate::shell::Record;

/// A diagnostic that no comment expects.
#[derive(PartialEq)]
struct Unexpected<'a> {
    /// The index of its line.
    index: usize,
    severity: &'a str,
    message: &'a str,
}

pub fn not_produced(index: usize, severity: &str) -> Refusal {
    let reason = format!(
        "the expected {severity} is not produced, nor another in its place. Delete the comment if that is right"
    );
    Refusal { line: index + 1, reason }
}

pub fn repair(round: &Round, checks: &Checks, fails_checks: bool) -> Result<Vec<Edit>, Refusal> {
    let document = &round.document;
    let (lines, subject) = (&document.lines, round.executed.subject.to_string_lossy());
    let Some(record) = round.failed().find(|record| verifies(record)) else {
        return Ok(Vec::new());
    };
    let (mut unexpected, mut unmet, mut edits) = (Vec::new(), Vec::new(), Vec::new());
    for (index, report) in errors_in(&record.stderr, &subject)
        .filter_map(|(line, report)| Some((line.checked_sub(1).filter(|&index| index < lines.len())?, report)))
    {
        let found = report
            .strip_prefix("unexpected ")
            .and_then(|rest| rest.split_once(": "))
            .filter(|(severity, _)| SEVERITIES.contains(severity));
        match (found, Expectation::parse(lines[index])) {
            (Some((severity, message)), _) => unexpected.push(Unexpected { index, severity, message }),
            (None, Some(expectation)) if report.ends_with("was not produced") => unmet.push((index, expectation)),
            // `'warning' diagnostic emitted when expecting a 'error'`
            (None, Some(old)) if report.contains("diagnostic emitted when expecting") => {
                let start = old.whole.start + "expected-".len();
                edits.extend(
                    report
                        .split('\'')
                        .nth(1)
                        .map(|severity| document.replace(index, start..start + old.severity.len(), severity.into())),
                );
            }
            _ => {}
        }
    }
    unexpected.dedup();
    let chunks = chunks::chunks(lines);
    for (index, old) in unmet {
        let (target, text) = (old.target(index, lines), &lines[index][old.message.clone()]);
        let is_kin = |new: &Unexpected| {
            new.severity == old.severity
                && chunks::chunk_of(&chunks, new.index + 1) == chunks::chunk_of(&chunks, index + 1)
        };
        // The likeliest first: the message changed, the line moved, or both did.
        let partner = (0..unexpected.len()).filter(|&at| is_kin(&unexpected[at])).min_by_key(|&at| {
            let new = &unexpected[at];
            (Some(new.index) != target, !new.message.contains(text), new.index.abs_diff(index))
        });
        let Some(new) = partner.map(|at| unexpected.remove(at)) else {
            return Err(not_produced(index, old.severity));
        };
        let message = if new.message.contains(text) { text } else { new.message };
        let place = match old.place {
            Some(place) if target == Some(new.index) => format!(" @{place}"),
            _ if new.index == index => String::new(),
            _ => format!(" @{:+}", new.index as isize - index as isize),
        };
        let head = &lines[index][old.whole.start..old.message.start];
        edits.push(match target == Some(new.index) && !head.contains("-re") {
            true => document.replace(index, old.message, message.into()),
            false => document.replace(index, old.whole, format!("expected-{}{place} {{{{{message}}}}}", new.severity)),
        });
    }
    // An error takes the output of its chunk with it. To expect it would be to give up the chunk's checks.
    let directives = checks.directives();
    for new in unexpected.iter().filter(|new| new.severity == "error") {
        let chunk = &chunks[chunks::chunk_of(&chunks, new.index + 1)];
        let kinds =
            Vec::from_iter(directives.iter().filter(|(line, _)| chunk.contains(&(line - 1))).map(|&(_, kind)| kind));
        if !kinds.is_empty() && (fails_checks || kinds.iter().all(|&kind| kind == Kind::Not)) {
            let reason = format!("unexpected error, so its checks get no output: {}", new.message);
            return Err(Refusal { line: new.index + 1, reason });
        }
    }
    // New lines move the others, so they wait until those are right.
    if edits.is_empty() {
        edits.extend(unexpected.iter().map(|new| add(document, new)));
    }
    Ok(edits)
}

fn verifies(record: &Record) -> bool {
    !record.negated && record.args.iter().any(|arg| arg.to_string_lossy().contains("-verify-diagnostics"))
}

/// A new comment. It goes above those that the line has, whose offsets then stay right.
fn add(document: &Document, new: &Unexpected) -> Edit {
    let is_expectation = |line: &&&str| line.trim_start().starts_with("//") && Expectation::parse(line).is_some();
    let above = document.lines[..new.index].iter().rev().take_while(is_expectation).count();
    let comment =
        format!("{}// expected-{} @below {{{{{}}}}}", indent_of(document.lines[new.index]), new.severity, new.message);
    document.insert(new.index - above, [comment])
}
