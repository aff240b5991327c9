//! Picks the tests to run, and their order.

use std::collections::HashSet;

use crate::error::Result;
use crate::names;
use crate::options::Order;
use crate::pattern::Pattern;
use crate::runtime::Runtime;
use crate::suite::{Expectation, Test, full_name};
use crate::timing::Times;

/// The indices of the tests that the filters let through. Of a batch, they may let only some cases through.
pub fn filter(tests: &mut [Test], times: &mut Times, runtime: &Runtime) -> Result<Vec<usize>> {
    let options = &runtime.options.selection;
    let compile = |text: &Option<String>| text.as_ref().map(|text| Pattern::new(&format!("(?i){text}"))).transpose();
    let (wanted, unwanted, only_failed) =
        (compile(&options.filter)?, compile(&options.filter_out)?, options.only_failed);
    // Whether a name is wanted, and whether it is unwanted.
    let judge = |suite: &str, path: &str| -> Result<(bool, bool)> {
        let matches =
            |regex: &Option<Pattern>| regex.as_ref().map(|it| it.is_match(&full_name(suite, path))).transpose();
        Ok((matches(&wanted)? != Some(false), matches(&unwanted)? == Some(true)))
    };
    let mut selected = Vec::new();
    for (index, test) in tests.iter_mut().enumerate() {
        let suite = test.suite.clone();
        let (is_wanted, is_unwanted) = judge(&suite.name, &test.path)?;
        let may_run = !is_unwanted && (!only_failed || times.previous(test) < 0.0);
        for case in test.cases_mut() {
            let (is_named, is_unwanted) = judge(&suite.name, &case.path)?;
            case.is_selected = may_run && (is_wanted || is_named) && !is_unwanted;
        }
        if (may_run && is_wanted && test.cases().is_empty()) || test.cases().iter().any(|case| case.is_selected) {
            selected.push(index);
        }
    }
    Ok(selected)
}

/// Keeps this run's shard. Shards are dealt by name, not in running order, so that machines whose timing files
/// differ still agree on them.
pub fn keep_shard(selected: &mut Vec<usize>, runtime: &Runtime) {
    let Some(shard) = runtime.options.selection.shard else { return };
    let total = selected.len();
    *selected = selected.iter().copied().skip(shard.number as usize - 1).step_by(shard.count as usize).collect();
    let mut preview: Vec<String> =
        (0..selected.len().min(3) as u64).map(|step| (step * shard.count + shard.number).to_string()).collect();
    if selected.len() > 3 {
        preview.push("...".into());
    }
    let (number, count, size, preview) = (shard.number, shard.count, selected.len(), preview.join(", "));
    runtime.diagnostics.note(format_args!(
        "Selecting shard {number}/{count} = size {size}/{total} = tests #({count}*k)+{number} = [{preview}]"
    ));
}

pub fn order(selected: &mut Vec<usize>, tests: &[Test], times: &mut Times, runtime: &Runtime) {
    match runtime.options.selection.order {
        Order::Lexical => {}
        Order::Random => fastrand::shuffle(selected),
        Order::Smart => selected.sort_by_cached_key(|&index| {
            let seconds = times.previous(&tests[index]);
            (seconds >= 0.0, std::cmp::Reverse(seconds.abs().to_bits()))
        }),
    }
    selected.truncate(runtime.options.selection.max_tests.unwrap_or(usize::MAX));
}

/// Applies `--xfail` and `--xfail-not`.
pub fn mark_expectations(tests: &mut [Test], runtime: &Runtime) {
    let options = &runtime.options.selection;
    for (list, expectation) in [(&options.xfail, Expectation::Failure), (&options.xfail_not, Expectation::Success)] {
        if list.is_empty() {
            continue;
        }
        let listed: HashSet<&str> = list.iter().map(String::as_str).collect();
        for test in tests.iter_mut() {
            let suite = test.suite.clone();
            let is_listed =
                |path: &str| listed.contains(&*names::show(path)) || listed.contains(&*full_name(&suite.name, path));
            if is_listed(&test.path) {
                test.expectation = expectation;
            }
            test.cases_mut()
                .iter_mut()
                .filter(|case| is_listed(&case.path))
                .for_each(|case| case.expectation = expectation);
        }
    }
}
