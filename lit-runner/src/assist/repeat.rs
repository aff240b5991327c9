//! `--repeat`: runs each test many times, to find those that fail only now and then.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::error::Result;
use crate::outcome::Outcome;
use crate::pool::{Ending, Event, Pool};
use crate::reason;

/// Like [`Pool::run`], in `rounds`, so that no test runs beside itself. A test is reported once, with its first failure if
/// it has one.
pub fn run(
    pool: &Pool,
    selected: &[usize],
    rounds: u64,
    receive: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> Result<Ending> {
    // For each test: how often it failed, and how it first did.
    let mut failures: BTreeMap<usize, (u64, Outcome)> = BTreeMap::new();
    for round in 1..=rounds {
        let ending = pool.run(selected, &mut |event| match event {
            Event::Finished(index, outcome) if rounds > 1 => {
                if outcome.code.is_failure {
                    failures.entry(index).or_insert((0, outcome.clone())).0 += 1;
                }
                if round < rounds {
                    return ControlFlow::Continue(());
                }
                receive(Event::Finished(index, failures.remove(&index).map_or(outcome, |it| counted(it, rounds))))
            }
            event => receive(event),
        })?;
        if !matches!(ending, Ending::Complete) {
            // What has failed by now is no less a failure for the run's early end.
            _ = failures.into_iter().try_for_each(|(index, it)| receive(Event::Finished(index, counted(it, round))));
            return Ok(ending);
        }
    }
    Ok(Ending::Complete)
}

fn counted((failed, mut outcome): (u64, Outcome), runs: u64) -> Outcome {
    let reason = reason::of(&outcome);
    let details = outcome.details_mut();
    details.failed_runs = Some((failed, runs));
    details.diagnosis.reason =
        if failed < runs { format!("flaky, in {failed} of {runs} runs: {reason}") } else { reason };
    outcome
}
