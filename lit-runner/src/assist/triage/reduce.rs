//! `--reduce`: writes a minimal test on which a test's tool ends the same way.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use relit_checks::language::Language;

use super::Finding;
use super::tool::{Failure, Tool, output_of};
use crate::runtime::Runtime;
use crate::shell::syntax::{join, quote};
use crate::suite::Test;
use crate::{execute, paths};

pub fn reduce(test: &Test, runtime: &Runtime) -> Result<Finding, String> {
    let tools = Tool::all(test, runtime)?;
    let failing = tools.last().and_then(|tool| Some((tool, tool.failure.as_ref()?)));
    let (tool, failure) = failing.ok_or("no tool crashes or fails on MLIR or LLVM IR in it")?;
    let oracle = tool.bench.write("oracle", oracle(tool, failure))?;
    std::fs::set_permissions(&oracle, PermissionsExt::from_mode(0o700)).map_err(|error| error.to_string())?;
    let reduced =
        if tool.language == Language::Mlir { reduce_mlir(tool, &oracle) } else { reduce_llvm_ir(tool, &oracle) }?;
    let text = new_test(test, tool, &reduced)?;
    let path = write_beside(&test.source_path(), &text)?;
    let (name, path, lines) = (tool.name(), paths::shorten(&path).display(), reduced.lines().count());
    Ok(Finding {
        text: format!("On line {}, {name} {}\nWrote {path}, with {lines} lines of IR\n", tool.line, failure.describe()),
        status: 0,
    })
}

/// A script that succeeds on a file if the tool ends on it with the same status, and the same words.
fn oracle(tool: &Tool, failure: &Failure) -> String {
    // Names, numbers and types may change as the input shrinks.
    let words =
        failure.message.split(' ').filter(|word| !word.contains(|c: char| c.is_ascii_digit() || "@%<>".contains(c)));
    let pattern = String::from_iter(words.flat_map(|word| ["*".into(), quote(word)]));
    let command = join([&*tool.program].into_iter().chain(tool.flags.iter().map(String::as_str)));
    format!(
        "#!/bin/sh\nsaid=$(cd {} && {{ {command} 2>&1 >/dev/null; }} 2>/dev/null <\"$1\")\n\
         [ $? = {} ] && case $said in {pattern}*) ;; *) false ;; esac\n",
        quote(&tool.bench.cwd.to_string_lossy()),
        failure.status
    )
}

/// The tool itself turns its dialects into the generic form, and back.
fn reduce_mlir(tool: &Tool, oracle: &Path) -> Result<String, String> {
    let bench = &tool.bench;
    let reading = Vec::from_iter(
        tool.flags.iter().filter(|flag| flag.contains("-split-input-file") || flag.contains("-allow-unregistered")),
    );
    // The input as the tool prints it, if it can, and if the fault survives that.
    let reprint = |input: &Path, flags: &[&str], name: &str| -> Result<PathBuf, String> {
        let output = output_of(bench.command(&tool.program).args(&reading).args(flags).arg(input))?;
        let printed = bench.write(name, output.stdout)?;
        let holds = output.status.success() && output_of(bench.command(oracle).arg(&printed))?.status.success();
        Ok(if holds { printed } else { input.into() })
    };
    let (generic, reduced) =
        (reprint(&tool.input, &["--mlir-print-op-generic"], "generic.mlir")?, bench.file("reduced.mlir"));
    let mut reducer =
        bench.command(bench.find("opt-tool").ok_or("that needs opt-tool, which is not on the test's PATH")?);
    reducer.arg(generic).args(["--allow-unregistered-dialect", "--mlir-print-op-generic", "-o"]).arg(&reduced);
    reducer.args(reading.iter().filter(|flag| flag.contains("-split-input-file"))).env_remove("OPT_TOOL_OPTS");
    output_of(reducer.arg(format!("--reduce={} %s", quote(&oracle.to_string_lossy()))).stderr(Stdio::inherit()))?;
    if !reduced.exists() {
        return Err("opt-tool --reduce wrote nothing".into());
    }
    std::fs::read_to_string(reprint(&reduced, &[], "custom.mlir")?).map_err(|error| error.to_string())
}

fn reduce_llvm_ir(tool: &Tool, oracle: &Path) -> Result<String, String> {
    const REDUCER: &str = "llvm-reduce";
    let (bench, reduced) = (&tool.bench, tool.bench.file("reduced.ll"));
    // The tool's own release of LLVM reads what the tool does.
    let beside =
        bench.find(&tool.program).and_then(|path| path.canonicalize().ok()).map(|path| path.with_file_name(REDUCER));
    let reducer = beside.filter(|path| path.is_file()).or_else(|| bench.find(REDUCER));
    let reducer = reducer.ok_or(format!("that needs {REDUCER}, beside {} or on the test's PATH", tool.name()))?;
    let output = output_of(bench.command(reducer).arg("--test").arg(oracle).arg(&tool.input).arg("-o").arg(&reduced))?;
    let text = std::fs::read_to_string(reduced)
        .map_err(|_| format!("{REDUCER} failed: {}", String::from_utf8_lossy(&output.stderr)))?;
    // They name scratch files.
    let is_kept = |line: &&str| !line.starts_with("; ModuleID") && !line.starts_with("source_filename");
    Ok(text.split_inclusive('\n').filter(is_kept).collect())
}

/// The test's conditions, one RUN line, and `ir`.
fn new_test(test: &Test, tool: &Tool, ir: &str) -> Result<String, String> {
    let (source, path) = (execute::read_source(test)?, test.source_path());
    let (script, comment) =
        (execute::parse(&source, &test.config)?, if tool.language == Language::Mlir { "//" } else { ";" });
    let mut text = String::new();
    for (keyword, conditions) in [("REQUIRES", &script.requires), ("UNSUPPORTED", &script.unsupported)] {
        text.extend(conditions.iter().map(|condition| format!("{comment} {keyword}: {condition}\n")));
    }
    // A config may have turned the tool's name into a path.
    let program = if String::from_utf8_lossy(&source).contains(tool.name()) { tool.name() } else { &tool.program };
    let mut command = join([program].into_iter().chain(tool.flags.iter().map(String::as_str))).replace('%', "%%");
    let temporary = paths::with_suffix(&tool.bench.temp_base, ".tmp");
    for (place, substitution) in [(&*temporary, "%t"), (path.parent().unwrap_or(&path), "%S")] {
        command = command.replace(&*place.to_string_lossy(), substitution);
    }
    Ok(format!("{text}{comment} RUN: {command} %s -o /dev/null\n\n{}\n", ir.trim()))
}

/// Writes `a.reduced.mlir` beside `a.mlir`, or if that exists `a.reduced-2.mlir`, and so on.
fn write_beside(original: &Path, text: &str) -> Result<PathBuf, String> {
    let extension = original.extension().unwrap_or_default().to_string_lossy();
    let named = |number: u32| match number {
        1 => original.with_extension(format!("reduced.{extension}")),
        _ => original.with_extension(format!("reduced-{number}.{extension}")),
    };
    let path = (1..u32::MAX).map(named).find(|path| !path.exists()).unwrap_or_default();
    let written = std::fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path)
}
