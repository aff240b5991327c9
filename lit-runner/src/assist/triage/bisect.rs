//! `--bisect`: names the first pass of a test that changes results, fails or crashes.
//!
//! The tool dumps the IR around each pass, so the passes may be spelled in any way, or be part of a pipeline.

use relit_checks::language::Language;
use relit_ir_diff::{Step, Style, read_log, read_log_exactly, unfinished_pass};

use super::Finding;
use super::tool::{Tool, output_of};
use crate::outcome::TESTS_FAILED;
use crate::runtime::Runtime;
use crate::suite::Test;

const MLIR_DUMPS: &[&str] = &[
    "--mlir-print-ir-before-all",
    "--mlir-print-ir-after-all",
    "--mlir-print-ir-module-scope",
    "--mlir-disable-threading",
];
const LLVM_DUMPS: &[&str] = &["-print-before-all", "-print-after-all"];

/// What running a pass's input and output shows.
enum Results {
    Same,
    Different(String),
    Unknown,
}

pub fn bisect(test: &Test, runtime: &Runtime) -> Result<Finding, String> {
    let tools = Tool::all(test, runtime)?;
    if tools.is_empty() {
        return Err("no tool reads MLIR or LLVM IR in it".into());
    }
    let shown = |step: &Step| {
        let mut text = String::new();
        step.write_terminal(if runtime.options.display.color { Style::Color } else { Style::Plain }, &mut text);
        text
    };
    let (mut same, mut unknown) = (0, 0);
    for tool in &tools {
        let found = |text: String| Ok(Finding { text: format!("On line {}, {text}", tool.line), status: TESTS_FAILED });
        let is_mlir = tool.language == Language::Mlir;
        let output = tool.run(&tool.input, if is_mlir { MLIR_DUMPS } else { LLVM_DUMPS })?;
        let log = String::from_utf8_lossy(&output.stderr);
        let (steps, exact) = (read_log(&log), read_log_exactly(&log));
        let changes = || {
            steps
                .iter()
                .enumerate()
                .filter(|(_, step)| step.is_pass() && step.comparison().is_some_and(|it| !it.is_same()))
        };
        for (index, step) in changes().filter(|(_, step)| !step.failed) {
            match exact.get(index).map_or(Ok(Results::Unknown), |step| compare(tool, step))? {
                Results::Same => same += 1,
                Results::Unknown => unknown += 1,
                Results::Different(how) => {
                    return found(format!("{} changes the results\n{how}\n{}", step.title(), shown(step)));
                }
            }
        }
        let Some(failure) = &tool.failure else { continue };
        let (how, name) = (failure.describe(), tool.name());
        let latest = changes()
            .next_back()
            .map_or(String::new(), |(_, step)| format!("The last change before that:\n{}", shown(step)));
        return match (unfinished_pass(&log), steps.iter().find(|step| step.failed)) {
            (Some(pass), _) => found(format!("{pass} {how}\n{latest}")),
            (_, Some(step)) => found(format!("{} {how}\n{}", step.title().trim_end_matches(" FAILED"), shown(step))),
            _ if steps.is_empty() => found(format!("before it shows any pass, {name} {how}\n")),
            _ => found(format!("after its passes, {name} {how}\n{latest}")),
        };
    }
    let text = format!(
        "No pass crashes or fails. Of those that change the IR, {same} keep its results, and {unknown} could not be run.\n"
    );
    Ok(Finding { text, status: 0 })
}

fn compare(tool: &Tool, step: &Step) -> Result<Results, String> {
    let (bench, Some(before)) = (&tool.bench, &step.before) else { return Ok(Results::Unknown) };
    let Some(judge) = bench.find("opt-tool") else { return Ok(Results::Unknown) };
    bench.write("before", before.text())?;
    bench.write("after", step.after.text())?;
    let mut command = bench.command(judge);
    command.current_dir(bench.scratch.path()).env_remove("OPT_TOOL_OPTS");
    let output =
        output_of(command.args(["before", "--diff-with=after", "--verify-results", "--allow-unregistered-dialect"]))?;
    let report = String::from_utf8_lossy(&output.stdout);
    // The rest speaks of the two scratch files.
    let details = report.lines().filter(|line| !line.starts_with("verify-results:"));
    let details = details
        .map(|line| line.split_once("'after' changes ").map_or(line.into(), |(_, what)| format!("It changes {what}")));
    Ok(match output.status.code() {
        Some(0) => Results::Same,
        Some(1) => Results::Different(details.map(|line| line + "\n").collect()),
        _ => Results::Unknown,
    })
}
