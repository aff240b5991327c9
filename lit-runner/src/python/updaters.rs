//! The functions that configs put in `lit_config.test_updaters`.

use serde_json::json;

use super::{callbacks, host};
use crate::execute::{Executed, Unresolved};
use crate::names;
use crate::outcome::Outcome;
use crate::runtime::Runtime;
use crate::script::Announce;
use crate::suite::Test;

/// Offers each failed command of a test to them. Gives what the first that takes one on has to say.
pub fn call_updaters(
    test: &Test,
    outcome: &Outcome,
    executed: Option<&Executed>,
    runtime: &Runtime,
    announce: Announce,
) -> Result<Option<String>, Unresolved> {
    if !runtime.has_test_updaters.get() || test.config.python_id.is_none() {
        return Ok(None);
    }
    let records =
        executed.iter().flat_map(|it| it.run.records.iter().filter(|record| Some(record.line) == it.run.failed_line));
    let mut results = Vec::from_iter(records.filter(|record| record.fails_line).map(|record| {
        json!([Vec::from_iter(record.args.iter().map(names::encode)), record.stdout, record.stderr, record.status])
    }));
    // Where no command was observed, the script stands for one.
    results.extend(results.is_empty().then(|| json!([[], outcome.output, outcome.output, 1])));
    let arguments = json!({
        "suite": test.suite.config.python_id,
        "source_root": names::encode(&test.suite.source_root),
        "output_root": names::encode(&test.suite.output_root),
        "config": test.config.python_id,
        "path": test.path,
        "results": results,
        "commands": Vec::from_iter(executed.iter().flat_map(|it| &it.job.lines).map(callbacks::write_line)),
    });
    let answer = |name: &str, arguments: &_| callbacks::answer(name, arguments, runtime, announce);
    Ok(host(runtime)?.request_in_worker("update", arguments, &answer)?.as_str().map(String::from))
}
