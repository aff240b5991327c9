//! Every test of a pass also runs with `--verify-results`, and no function may come to compute something else.
//!
//! This takes the commands from the RUN lines of our own tests. `RESULTS_INPUTS` names another folder of tests, and
//! `RESULTS_FLAGS` takes the place of the flags that keep the run short. `--nocapture` shows how many functions were checked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regex::Regex;
use relit_ir::parallel;
use relit_opt::PASSES;
use relit_support::{Environment, Invocation};

mod on_purpose;

const QUICK_FLAGS: &str = "--trials 4 --max-steps 2000";

/// The arguments of each RUN line that starts with an opt tool, reads the test itself and runs a pass.
fn commands(test: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(test).unwrap_or_default();
    let joined = Regex::new(r"\\\n.*RUN:").unwrap().replace_all(&text, "");
    let calls = Regex::new(r"RUN: *[^ \n]*opt(?:-tool|-all-backends)? ([^|>\n]*?) *(?:2?>|\||\n)").unwrap();
    let is_pass = |word: &String| {
        word.contains("pass-pipeline")
            || word == "-p"
            || PASSES.find(word.trim_start_matches('-').split('=').next().unwrap()).is_some()
    };
    let is_suitable = |words: &Vec<String>| {
        let is_unwanted = |word: &String| {
            word != "%s" && word.contains('%')
                || word.contains("upstream-faults")
                || word == "--run"
                || on_purpose::changes_results(word)
        };
        words.contains(&"%s".to_owned()) && words.iter().any(is_pass) && !words.iter().any(is_unwanted)
    };
    calls.captures_iter(&joined).filter_map(|call| shlex::split(&call[1])).filter(is_suitable).collect()
}

/// What the command writes to standard error.
fn verify(test: &Path, command: &[String], flags: &str) -> String {
    let words = ["opt-tool", "--verify-results"]
        .into_iter()
        .chain(command.iter().map(String::as_str))
        .chain(flags.split_whitespace());
    let args: Vec<OsString> = words.map(|word| if word == "%s" { test.into() } else { word.into() }).collect();
    let mut stderr = Vec::new();
    relit_opt::run(&mut Invocation {
        args: &args,
        env: Environment::Given(&Default::default()),
        cwd: test.parent().unwrap(),
        stdin: &mut std::io::empty(),
        stdout: &mut std::io::sink(),
        stderr: &mut stderr,
        stdout_is_terminal: false,
        stderr_is_terminal: false,
    });
    String::from_utf8_lossy(&stderr).into_owned()
}

#[test]
fn passes_keep_the_results_of_their_tests() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test-suites/opt-tool");
    let folder = std::env::var_os("RESULTS_INPUTS").map_or(own, PathBuf::from).canonicalize().unwrap();
    let flags = std::env::var("RESULTS_FLAGS").unwrap_or(QUICK_FLAGS.into());
    let tests = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let tests = tests.filter(|test| test.extension().is_some_and(|extension| extension == "mlir"));
    let runs: Vec<_> =
        tests.flat_map(|test| commands(&test).into_iter().map(move |command| (test.clone(), command))).collect();
    let reports = parallel::map(runs, true, |(test, command)| verify(&test, &command, &flags)).concat();

    let (summaries, differences) = (r"checked ([0-9]+) of ([0-9]+) changed", r"(?m)^.* changes what .*\n(  .*\n)*");
    let (summaries, differences) = (Regex::new(summaries).unwrap(), Regex::new(differences).unwrap());
    let total = |group: usize| {
        summaries.captures_iter(&reports).map(|counts| counts[group].parse::<usize>().unwrap()).sum::<usize>()
    };
    println!("checked {} of {} changed functions", total(1), total(2));
    let differences: String = differences.find_iter(&reports).map(|difference| difference.as_str()).collect();
    assert!(differences.is_empty(), "{differences}");
    assert!(3 * total(1) > 2 * total(2), "too few functions can be checked");
}
