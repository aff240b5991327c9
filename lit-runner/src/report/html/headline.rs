//! The verdict of a run in one sentence.

use crate::outcome::Code;
use crate::report::{Dealt, Entry, Results};

/// The sentence, and whether the exit code is not 0.
pub fn of(results: &Results) -> (String, bool) {
    let count = |is_counted: fn(&Entry) -> bool| {
        results.entries.iter().filter(|it| it.dealt == Dealt::Here && is_counted(it)).count()
    };
    let total = count(|entry| entry.outcome.code != Code::EXCLUDED);
    let failed = count(|entry| entry.outcome.is_new_failure());
    let known = count(|entry| entry.outcome.is_known_failure);
    let ran = count(|entry| entry.outcome.code.is_failure || entry.outcome.code.is_success());
    let tests = if total == 1 { "test" } else { "tests" };

    let trouble = match () {
        _ if results.interrupted => Some("The run was interrupted"),
        _ if !results.errors.is_empty() => Some("The run ended in an error"),
        _ if results.misses_mutants => Some("The tests caught too few mutants"),
        _ => None,
    };
    let shortfall = match failed {
        0 => (!results.regressions.is_empty()).then(|| "The run falls short of its baseline".to_owned()),
        _ => Some(format!("{failed} of {total} {tests} failed")),
    };
    match (trouble, shortfall) {
        (Some(trouble), None) => (trouble.into(), true),
        (Some(trouble), Some(shortfall)) => (format!("{trouble}. {shortfall}"), true),
        (None, Some(shortfall)) if results.is_forgiven => (format!("{shortfall}, which this run accepts"), false),
        (None, Some(shortfall)) => (shortfall, true),
        _ if results.not_executed || ran == 0 => (format!("None of {total} {tests} ran"), false),
        _ => {
            let new = if known > 0 { "new " } else { "" };
            let rest = if ran < total { format!("; {} did not run", total - ran) } else { String::new() };
            (format!("No {new}failures in {total} {tests}{rest}"), false)
        }
    }
}
