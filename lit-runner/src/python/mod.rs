//! Configs and test formats that are written in Python.
//!
//! One Python process, the host, loads every config of the run with our own `lit` package, and sends back the
//! settings that lit itself needs. A format with code of its own stays there: the host lists its tests, and forks a
//! copy of itself for each worker that has to run one.

mod callbacks;
mod updaters;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};

use crate::config::{Config, TestFormat};
use crate::console::Level;
use crate::error::PythonError;
use crate::execute::{self, Unresolved};
use crate::interpreter::Host;
use crate::options::Order;
use crate::outcome::{Code, Outcome, items, text, texts};
use crate::runtime::Runtime;
use crate::script::{Announce, Substitution};
use crate::shell::Dialect;
use crate::suite::{Case, Expectation, PythonTest, Suite, Test};
use crate::{names, paths};

/// These speak to lit itself. A GoogleTest program or another lit that got them would run only a part of its tests, or
/// write over our report. Configs and formats hand the Python process's environment on, so it must not hold them.
const RUNNER_VARIABLES: &str = "GTEST_SHARD_INDEX GTEST_SHARD_STATUS_FILE GTEST_TOTAL_SHARDS LIT_NUM_SHARDS LIT_RUN_SHARD \
    TEST_PREMATURE_EXIT_FILE TEST_SHARD_INDEX TEST_SHARD_STATUS_FILE TEST_TOTAL_SHARDS TESTBRIDGE_TEST_ONLY XML_OUTPUT_FILE";
pub use updaters::call_updaters;

/// Makes the Python process that started lit, through `lit.main.main`, the host.
pub fn adopt_parent(runtime: &Runtime) -> Result<(), PythonError> {
    introduce(Host::on_stdin()?, runtime).map(drop)
}

fn host(runtime: &Runtime) -> Result<&Host, PythonError> {
    match runtime.python.get() {
        Some(host) => Ok(host),
        None => introduce(Host::start(runtime.options.python.as_deref(), runtime.scratch())?, runtime),
    }
}

/// Gives a new host the values that configs see in `lit_config`.
fn introduce(host: Host, runtime: &Runtime) -> Result<&Host, PythonError> {
    let (options, initial) = (&runtime.options, Config::initial(&runtime.options));
    let (execution, valgrind) = (&options.execution, &options.execution.valgrind);
    let settings = json!({
        "argv": std::env::args_os().map(names::encode).collect::<Vec<_>>(),
        "params": options.params,
        "path": execution.path.iter().map(names::encode).collect::<Vec<_>>(),
        "initial_environment": initial.environment.iter().map(|(name, value)| (names::encode(name), names::encode(value).into())).collect::<serde_json::Map<_, _>>(),
        "initial_features": initial.features,
        "config_prefix": options.config_prefix,
        "quiet": options.display.level == Level::Error,
        "diagnostic_level": (["error", "warning", "note"][options.display.level as usize]),
        "debug": options.debug,
        "noExecute": execution.no_execute,
        "useValgrind": valgrind.is_on,
        "valgrindArgs": valgrind.launcher(),
        "valgrindLeakCheck": valgrind.checks_leaks,
        "valgrindUserArgs": valgrind.args,
        "maxIndividualTestTime": execution.timeout.map_or(0, |seconds| seconds.ceil() as u64),
        "maxRetriesPerTest": execution.retries,
        "per_test_coverage": execution.per_test_coverage,
        "gtest_sharding": execution.gtest_sharding,
        "shuffles": options.selection.order == Order::Random,
        "withheld_variables": RUNNER_VARIABLES.split(' ').collect::<Vec<_>>(),
        "update_tests": options.update_tests,
    });
    let host = runtime.python.get_or_init(|| host);
    request("start", settings, runtime)?;
    Ok(host)
}

fn request(name: &str, arguments: Value, runtime: &Runtime) -> Result<Value, PythonError> {
    host(runtime)?.request(name, arguments, &|name, arguments| callbacks::answer(name, arguments, runtime, &|_| {}))
}

/// Sends a request that runs a config's code, which may change the settings of the whole run.
fn run_config(name: &str, arguments: Value, runtime: &Runtime) -> Result<Value, PythonError> {
    let reply = request(name, arguments, runtime)?;
    let run = &reply["run"];
    runtime.config_timeout.set(run["timeout"].as_f64());
    runtime.per_test_coverage.set(run["per_test_coverage"] == true);
    runtime.has_test_updaters.set(run["has_test_updaters"] == true);
    let limit = |(name, limit): (&String, &Value)| {
        (name.clone(), limit.as_u64().and_then(|limit| limit.try_into().ok()).unwrap_or(u32::MAX))
    };
    runtime
        .parallelism_groups
        .borrow_mut()
        .extend(run["parallelism_groups"].as_object().into_iter().flatten().map(limit));
    Ok(reply)
}

pub fn load_suite(file: &Path, runtime: &Runtime) -> Result<Suite, PythonError> {
    let reply = run_config("load_suite", json!({ "path": names::encode(file) }), runtime)?;
    let folder = file.parent().unwrap_or(file);
    let root = |key: &str| reply[key].as_str().map(|root| paths::absolute(names::decode(root).as_ref()));
    let name = text(&reply["name"]);
    let (source_root, exec_root) = (root("source_root").unwrap_or(folder.to_owned()), root("exec_root"));
    Ok(Suite::new(name, file.to_owned(), source_root, exec_root, read_config(&reply["config"], runtime)))
}

pub fn load_local(file: &Path, parent: u64, runtime: &Runtime) -> Result<Config, PythonError> {
    let reply = run_config("load_local", json!({ "path": names::encode(file), "parent": parent }), runtime)?;
    Ok(read_config(&reply["config"], runtime))
}

/// Each is a pattern, a replacement, and whether that is a template.
fn read_substitutions(list: &Value) -> Vec<Rc<Substitution>> {
    let read = |it: &Value| {
        let new = if it[2] == true { Substitution::template } else { Substitution::regex };
        new(&text(&it[0]), &text(&it[1]))
    };
    items(list).map(read).collect()
}

fn read_count(json: &Value) -> Option<u32> {
    json.as_u64().map(|count| count.try_into().unwrap_or(u32::MAX))
}

fn read_config(json: &Value, runtime: &Runtime) -> Config {
    let variables = json["environment"].as_object().into_iter().flatten();
    Config {
        format: match json["format"].as_str() {
            Some("lit") => TestFormat::Shell(Dialect::Lit),
            Some("bash") => TestFormat::Shell(Dialect::Bash),
            Some(_) => TestFormat::Python,
            None => TestFormat::None,
        },
        suffixes: texts(&json["suffixes"]),
        excludes: texts(&json["excludes"]),
        standalone_tests: json["standalone_tests"] == true,
        environment: variables
            .map(|(name, value)| (names::decode(name).into_owned(), names::decode(&text(value)).into_owned()))
            .collect(),
        substitutions: read_substitutions(&json["substitutions"]),
        recursion_limit: read_count(&json["recursion_limit"]),
        preamble: texts(&json["preamble"]),
        pipefail: json["pipefail"] == true,
        features: texts(&json["features"]),
        limit_to_features: texts(&json["limit_to_features"]),
        unsupported: json["unsupported"] == true,
        retries: read_count(&json["retries"]).unwrap_or(0),
        timeout: json["timeout"].as_f64(),
        parallelism_group: json["parallelism_group"].as_str().map(String::from),
        python_id: json["id"].as_u64(),
        ..Config::initial(&runtime.options)
    }
}

/// The tests that a Python format finds in a folder, or makes of one file.
pub fn list_tests(
    suite: &Rc<Suite>,
    config: &Rc<Config>,
    path: &str,
    is_folder: bool,
    runtime: &Runtime,
) -> Result<Vec<Test>, PythonError> {
    let arguments = json!({
        "suite": suite.config.python_id,
        "source_root": names::encode(&suite.source_root),
        "output_root": names::encode(&suite.output_root),
        "exec_root": names::encode(&suite.exec_root),
        "config": config.python_id,
        "path": path,
        "is_folder": is_folder,
    });
    let test = |json: &Value| {
        let parallelism_group = json["parallelism_group"].as_str().map(String::from);
        let case = |path| Case { path: text(path), is_selected: true, expectation: Expectation::AsWritten };
        let cases = items(&json["cases"]).map(case).collect();
        let handle = PythonTest { id: json["id"].as_u64().unwrap_or_default(), parallelism_group, cases };
        Test { python: Some(Box::new(handle)), ..Test::new(suite, config, text(&json["path"])) }
    };
    Ok(items(&run_config("list_tests", arguments, runtime)?["tests"]).map(test).collect())
}

/// Has the host wait for workers. It loads no more configs after this.
pub fn prepare_for_workers(runtime: &Runtime) -> Result<(), PythonError> {
    request("await_workers", json!({}), runtime).map(drop)
}

/// Runs a test in this worker's copy of the host.
pub fn execute(test: &Test, handle: &PythonTest, runtime: &Runtime, announce: Announce) -> Result<Outcome, Unresolved> {
    let variables =
        runtime.imposed_variables().into_iter().map(|(name, value)| (name.to_owned(), names::encode(value).into()));
    let selected: Vec<&str> = handle.cases.iter().filter(|case| case.is_selected).map(|case| &*case.path).collect();
    let arguments = json!({
        "id": handle.id,
        "selected_cases": (selected.len() < handle.cases.len()).then_some(selected),
        "variables": variables.collect::<serde_json::Map<_, _>>(),
        "xfail": test.expectation == Expectation::Failure,
        "xfail_not": test.expectation == Expectation::Success,
        "exclude_xfail": runtime.options.selection.exclude_xfail,
    });
    let answer = |name: &str, arguments: &Value| callbacks::answer(name, arguments, runtime, announce);
    let reply = host(runtime)?.request_in_worker("execute", arguments, &answer)?;
    let outcome = Outcome::from_json(&reply["result"]).ok_or(Unresolved::NoResult)?;
    let expects_failure = reply["expects_failure"] == true;
    Ok(match outcome.details().is_batch {
        true => judge_batch(outcome, &handle.cases, expects_failure),
        false => execute::judge(outcome, expects_failure),
    })
}

/// A batch that is expected to fail excuses any of its cases, and passes unexpectedly only if they all do.
fn judge_batch(mut batch: Outcome, cases: &[Case], expects_failure: bool) -> Outcome {
    let expectations: HashMap<&str, Expectation> = cases.iter().map(|case| (&*case.path, case.expectation)).collect();
    if expects_failure && batch.code == Code::PASS {
        return Outcome::new(Code::XPASS, "");
    }
    let parts = &mut batch.details_mut().parts;
    for (path, part) in parts.iter_mut() {
        let expects_failure = match expectations.get(&**path).copied().unwrap_or_default() {
            Expectation::AsWritten => expects_failure && part.code == Code::FAIL,
            forced => forced == Expectation::Failure,
        };
        *part = execute::judge(part.clone(), expects_failure);
    }
    let codes = || parts.iter().map(|(_, part)| part.code);
    let code = codes().find(|code| code.is_failure).or(codes().find(|&code| code == Code::XFAIL));
    batch.code = code.unwrap_or(batch.code);
    batch
}
