//! opt-tool beside mlir-opt, on MLIR's own dialects.

use std::io;
use std::iter::once;
use std::process::Command;

use crate::job::{Case, Folder, Job};

const SIMPLIFY: &[&str] = &["--canonicalize", "--cse"];

pub const CASES: &[Case] = &[
    Case { name: "opt/small-file", prepare: |folder| run(folder, mixed(3, 20), SIMPLIFY) },
    Case { name: "opt/parse-print-custom-15mb", prepare: |folder| run(folder, mixed(4_000, 100), &[]) },
    Case { name: "opt/parse-print-generic-15mb", prepare: |folder| run(folder, generic(1_000, 100), GENERIC) },
    Case {
        name: "opt/parse-print-locations",
        prepare: |folder| run(folder, mixed(1_000, 100), &["--mlir-print-debuginfo"]),
    },
    Case { name: "opt/parse-print-constants", prepare: |folder| run(folder, constants(20_000, 100), &[]) },
    Case { name: "opt/canonicalize-cse-200k", prepare: |folder| run(folder, mixed(2_000, 100), SIMPLIFY) },
    Case { name: "opt/canonicalize-20k-functions", prepare: |folder| run(folder, mixed(20_000, 10), &SIMPLIFY[..1]) },
    Case { name: "opt/fold-40-adds-of-4mb", prepare: |folder| run(folder, adds(40, 1 << 20), &SIMPLIFY[..1]) },
    Case { name: "opt/nested-pipeline-200k", prepare: |folder| run(folder, mixed(2_000, 100), NESTED) },
    Case { name: "opt/inline-200k", prepare: |folder| run(folder, calls(2_000, 100), &["--inline"]) },
    Case {
        name: "opt/split-file-2k-chunks",
        prepare: |folder| run(folder, chunks(2_000), &["--split-input-file", "--canonicalize"]),
    },
    Case { name: "opt/bytecode-read-400k", prepare: |folder| bytecode(folder, mixed(4_000, 100), ONLY_READ) },
    Case { name: "opt/bytecode-read-generic", prepare: |folder| bytecode(folder, generic(1_000, 100), ONLY_READ) },
    Case { name: "opt/bytecode-read-100mb", prepare: |folder| bytecode(folder, weights(25, 1 << 20), ONLY_READ) },
    Case {
        name: "opt/bytecode-read-write-400k",
        prepare: |folder| bytecode(folder, mixed(4_000, 100), &["--emit-bytecode"]),
    },
    Case { name: "opt/one-function-100k", prepare: |folder| run(folder, mixed(1, 100_000), SIMPLIFY) },
    Case { name: "opt/one-function-1m", prepare: |folder| run(folder, mixed(1, 1_000_000), SIMPLIFY) },
];

const GENERIC: &[&str] = &["--allow-unregistered-dialect", "--mlir-print-op-generic"];
const ONLY_READ: &[&str] = &["--allow-unregistered-dialect", "--mlir-print-skip-regions"];
const NESTED: &[&str] = &["--pass-pipeline=builtin.module(func.func(canonicalize,cse))"];

fn run(folder: &Folder, lines: impl IntoIterator<Item = String>, flags: &[&str]) -> io::Result<Job> {
    folder.write("input.mlir", lines)?;
    Ok(Job { peer: "mlir-opt".into(), ..Job::new("opt-tool", once(&"input.mlir").chain(flags).copied()) })
}

/// Like [`run`], on the bytecode that the peer makes of the text.
fn bytecode(folder: &Folder, lines: impl IntoIterator<Item = String>, flags: &[&str]) -> io::Result<Job> {
    let job = run(folder, lines, flags)?;
    let mut convert = Command::new(folder.outside.peers.join(&job.peer));
    convert.args(["input.mlir", "--allow-unregistered-dialect", "--emit-bytecode", "-o", "input.mlirbc"]);
    if !convert.current_dir(folder.path()).status()?.success() {
        return Err(io::Error::other("the peer did not write bytecode"));
    }
    Ok(Job { args: once("input.mlirbc").chain(flags.iter().copied()).map(str::to_owned).collect(), ..job })
}

/// A number below `bound` that looks random and is the same in every run.
pub fn scatter(seed: usize, bound: usize) -> usize {
    ((seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33) as usize % bound
}

/// One function of integer arithmetic in which some ops fold, some repeat and some are dead.
fn function(visibility: &'static str, number: usize, ops: usize) -> impl Iterator<Item = String> {
    let body = (2..ops).map(move |at| {
        let seed = number * ops + at;
        let (last, earlier) = (at - 1, at - 1 - scatter(seed * 7, at.min(12)));
        match scatter(seed * seed, 10) {
            0 => format!("  %k{at} = arith.constant {} : i32\n  %{at} = arith.addi %k{at}, %{last} : i32", scatter(seed, 5)),
            1 => format!("  %p{at} = arith.cmpi slt, %{last}, %{earlier} : i32\n  %{at} = arith.select %p{at}, %{last}, %1 : i32"),
            2 => format!("  %r{at} = arith.xori %{last}, %0 : i32\n  %s{at} = arith.xori %{last}, %0 : i32\n  %{at} = arith.muli %r{at}, %s{at} : i32"),
            3 => format!("  %w{at} = arith.extsi %{last} : i32 to i64\n  %{at} = arith.trunci %w{at} : i64 to i32"),
            4 | 5 => format!("  %{at} = arith.muli %{last}, %{earlier} overflow<nsw> : i32"),
            6 => format!("  %{at} = arith.subi %{last}, %1 : i32"),
            _ => format!("  %{at} = arith.addi %{last}, %{earlier} : i32"),
        }
    });
    let header = format!("func.func {visibility} @f{number}(%0: i32, %1: i32) -> i32 {{");
    once(header).chain(body).chain(once(format!("  return %{} : i32\n}}", ops - 1)))
}

/// A step of [`function`] takes one and a half ops on average.
fn mixed(functions: usize, ops: usize) -> impl Iterator<Item = String> {
    (0..functions).flat_map(move |number| function("", number, ops * 2 / 3))
}

fn chunks(count: usize) -> impl Iterator<Item = String> {
    (0..count).flat_map(|number| function("", number, 12).chain(once("// -----".to_owned())))
}

/// Private functions, each called twice from a public one.
fn calls(functions: usize, ops: usize) -> impl Iterator<Item = String> {
    let caller = |number| {
        let call = format!("call @f{number}");
        format!(
            "func.func @g{number}(%a: i32, %b: i32) -> i32 {{\n  %0 = {call}(%a, %b) : (i32, i32) -> i32\n  \
             %1 = {call}(%0, %a) : (i32, i32) -> i32\n  return %1 : i32\n}}"
        )
    };
    (0..functions).flat_map(move |number| function("private", number, ops * 2 / 3).chain(once(caller(number))))
}

/// Ops of an unknown dialect on tensors, with attributes.
fn generic(functions: usize, ops: usize) -> impl Iterator<Item = String> {
    (0..functions).flat_map(move |number| {
        let ty = format!("tensor<{}x?x{}xf32>", 1 + number % 7, 8 << (number % 5));
        let header = format!(
            "\"func.func\"() <{{function_type = ({ty}) -> (), sym_name = \"f{number}\"}}> ({{\n^bb0(%0: {ty}):"
        );
        let body = (1..ops).map(move |at| {
            let (kind, earlier) = (scatter(at, 20), scatter(at + number, at));
            let attrs = format!("{{axis = {} : i64, name = \"layer{number}/op{at}\", strides = [1, 2, 1]}}", kind % 3);
            format!("  %{at} = \"net.op{kind}\"(%{}, %{earlier}) {attrs} : ({ty}, {ty}) -> {ty}", at - 1)
        });
        once(header).chain(body).chain(once("  \"func.return\"() : () -> ()\n}) : () -> ()".to_owned()))
    })
}

/// `count` decimal floats with commas between.
pub fn decimals(seed: usize, count: usize) -> String {
    let values =
        (0..count).map(|at| format!("{:.6}", scatter((seed * count + at).pow(2), 2_000_000) as f64 / 1e6 - 1.0));
    values.collect::<Vec<_>>().join(", ")
}

fn constants(count: usize, elements: usize) -> impl Iterator<Item = String> {
    (0..count)
        .map(move |at| format!("%{at} = arith.constant dense<[{}]> : tensor<{elements}xf32>", decimals(at, elements)))
}

/// The hex digits of `elements` floats that count up from `first`.
fn ramp(first: u32, elements: u32) -> String {
    (first..first + elements).map(|at| format!("{:08X}", (at as f32).to_bits().swap_bytes())).collect()
}

fn weights(count: u32, elements: u32) -> impl Iterator<Item = String> {
    (0..count)
        .map(move |at| format!("%{at} = arith.constant dense<\"0x{}\"> : tensor<{elements}xf32>", ramp(at, elements)))
}

/// A chain of additions that starts from one large constant.
fn adds(count: usize, elements: u32) -> impl Iterator<Item = String> {
    let ty = format!("tensor<{elements}xf32>");
    let hex = ramp(0, elements);
    let header = format!(
        "func.func @f() -> {ty} {{\n  %0 = arith.constant dense<\"0x{hex}\"> : {ty}\n  %one = arith.constant dense<1.0> : {ty}"
    );
    let end = format!("  return %{count} : {ty}\n}}");
    once(header)
        .chain((1..=count).map(move |at| format!("  %{at} = arith.addf %{}, %one : {ty}", at - 1)))
        .chain(once(end))
}
