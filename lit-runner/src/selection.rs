//! Picks the tests to run, and their order.

use crate::options::{Order, variable};
use crate::runtime::Runtime;
use crate::script::pattern;
use crate::suite::{Expectation, Test};
use crate::timing::Times;

/// The indices of the tests that the filters let through.
pub fn filter(tests: &[Test], times: &mut Times, runtime: &Runtime) -> Result<Vec<usize>, String> {
    let options = &runtime.options;
    let compile = |text: Option<String>| text.map(|text| pattern::compile(&format!("(?i){text}"))).transpose();
    let wanted =
        compile(options.text_or_variable("filter", "LIT_FILTER").or_else(|| variable("TESTBRIDGE_TEST_ONLY")))?;
    let unwanted = compile(options.text_or_variable("filter-out", "LIT_FILTER_OUT"))?;
    let only_failed = options.has("filter-failed");
    let mut is_selected = |test: &Test| {
        let matches = |regex: &fancy_regex::Regex| regex.is_match(&test.name()).unwrap_or(false);
        wanted.as_ref().is_none_or(matches)
            && !unwanted.as_ref().is_some_and(matches)
            && (!only_failed || times.previous(test) < 0.0)
    };
    Ok((0..tests.len()).filter(|&index| is_selected(&tests[index])).collect())
}

/// Keeps this run's shard. Shards are dealt by name, not in running order, so that machines whose timing files
/// differ still agree on them.
pub fn keep_shard(selected: &mut Vec<usize>, runtime: &Runtime) {
    let Some(shard) = runtime.options.shard else { return };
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
    match runtime.options.order {
        Order::Lexical => {}
        Order::Random => fastrand::shuffle(selected),
        Order::Smart => selected.sort_by_cached_key(|&index| {
            let seconds = times.previous(&tests[index]);
            (seconds >= 0.0, std::cmp::Reverse(seconds.abs().to_bits()))
        }),
    }
    selected.truncate(runtime.options.get::<u64>("max-tests").map_or(usize::MAX, |most| most as usize));
}

/// Applies `--xfail` and `--xfail-not`.
pub fn mark_expectations(tests: &mut [Test], runtime: &Runtime) {
    for (flag, name, expectation) in
        [("xfail", "LIT_XFAIL", Expectation::Failure), ("xfail-not", "LIT_XFAIL_NOT", Expectation::Success)]
    {
        let Some(list) = runtime.options.text_or_variable(flag, name) else { continue };
        let names: std::collections::HashSet<&str> = list.split(';').collect();
        for test in tests.iter_mut().filter(|test| names.contains(&*test.path) || names.contains(&*test.name())) {
            test.expectation = expectation;
        }
    }
}
