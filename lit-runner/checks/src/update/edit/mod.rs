//! Repairs failing directives one at a time, each by the smallest edit. A repair is a guess that FileCheck itself
//! then has to accept.

mod guesses;
mod merge;
mod sections;

use std::collections::{BTreeSet, HashSet};

use relit_filecheck::{Event, Kind, Outcome};

use super::view::disagreement;
use super::{CheckRun, Checked, Context, Refusal};
use crate::{Document, apply};
use guesses::Failure;

/// `text` with every directive passing. The error has the text that it is about.
pub fn repair(text: &str, runs: &[CheckRun], context: &Context) -> Result<String, (String, Refusal)> {
    let views = check_all(text, runs).map_err(|refusal| (text.to_owned(), refusal))?;
    if views.iter().flatten().all(|view| view.run.passed()) {
        return Ok(text.to_owned());
    }
    repair_whole(&sections::repair_each(&Document::new(text), runs, &views, context), runs, context, &HashSet::new())
}

fn check_all(text: &str, runs: &[CheckRun]) -> Result<Vec<Option<Checked>>, Refusal> {
    runs.iter().map(|run| Checked::new(text, run)).collect()
}

/// New captures avoid the names in `taken`, and those in the text.
fn repair_whole(
    text: &str,
    runs: &[CheckRun],
    context: &Context,
    taken: &HashSet<String>,
) -> Result<String, (String, Refusal)> {
    let mut text = text.to_owned();
    let mut views = check_all(&text, runs).map_err(|refusal| (text.clone(), refusal))?;
    let mut budget = 4 * text.lines().count();
    loop {
        let failures = views.iter().enumerate().filter_map(|(index, view)| Some((index, view.as_ref()?)));
        let failures = failures.flat_map(|(index, view)| view.run.failures().map(move |event| (index, view, event)));
        let Some((index, view, event)) =
            failures.min_by_key(|(_, _, event)| event.directive.line().unwrap_or(usize::MAX))
        else {
            return Ok(text);
        };
        let Some(line) = event.directive.line() else {
            let reason = "the output has what --implicit-check-not forbids".into();
            return Err((text, Refusal { line: runs[index].run_line, reason }));
        };
        let name = view.checks.name_of(&event.directive);
        let document = Document::new(&text);
        let guesses = match event.directive.kind {
            Kind::Not if matches!(event.outcome, Outcome::Excluded(_)) => {
                Err(format!("the output has what this {name} forbids"))
            }
            Kind::Not | Kind::Dag | Kind::Empty => {
                Err(format!("this {name} does not match, and such lines are left to their author"))
            }
            _ if event.directive.count > 1 => {
                Err(format!("this {name} does not match, and counts are left to their author"))
            }
            _ => Ok(Failure::new(&document, &runs[index], view, event, context, taken).guesses()),
        };
        let failing: BTreeSet<usize> = views.iter().flatten().flat_map(Checked::failing_lines).collect();
        let next = view
            .checks
            .directives()
            .iter()
            .find(|other| other.line() > Some(line) && !matches!(other.kind, Kind::Same | Kind::Not));
        // It must not take the line of the directive after it. Under a failed label, that one has not been tried.
        let must_pass = next
            .and_then(|next| next.line())
            .filter(|next| !failing.contains(next) && event.directive.kind != Kind::Label);
        let mut reason = match &event.outcome {
            Outcome::Invalid(problems) => format!("this {name} cannot be tried: {}", problems[0].1),
            _ => format!("nothing in the output resembles this {name} any more. Delete it if that is right"),
        };
        let mut accepted = Vec::new();
        for edits in guesses.map_err(|reason| (text.clone(), Refusal { line, reason }))? {
            let edited = apply(&text, edits);
            let added = edited.lines().count().cast_signed() - document.lines.len().cast_signed();
            let Ok(new_views) = check_all(&edited, runs) else { continue };
            // That the next one is now on the wrong line only means that the output has more new lines.
            let is_broken = |failure: &Event| {
                let failed = failure.directive.line().map_or(usize::MAX, |line| line.saturating_add_signed(-added));
                failed <= line || (must_pass == Some(failed) && failure.outcome == Outcome::NotFound)
            };
            let breaks = |view: &Option<Checked>| view.iter().flat_map(|view| view.run.failures()).any(is_broken);
            match new_views.iter().position(breaks) {
                None => {
                    let failures = new_views.iter().flatten().flat_map(Checked::failing_lines).count();
                    accepted.push((failures, edited, new_views));
                    if failures == 0 {
                        break;
                    }
                }
                Some(other) if !breaks(&new_views[index]) => {
                    reason = disagreement(&runs[index], &runs[other], view.checks.prefix_of(&event.directive))
                }
                Some(_) => {}
            }
        }
        budget = budget.saturating_sub(1);
        match accepted.into_iter().min_by_key(|(failures, ..)| *failures).filter(|_| budget > 0) {
            Some((_, edited, new_views)) => (text, views) = (edited, new_views),
            None => return Err((text, Refusal { line, reason })),
        }
    }
}
