//! lit, on two workers. Every suite has a Python config; where it has a `lit.toml` too, ours reads that instead.

use std::io;
use std::process::{Command, Stdio};

use crate::job::{Case, Folder, Job, Outside};

const PIPELINE: &str = "RUN: echo hello world | FileCheck %s\nCHECK: hello {{[a-z]+}}";
const OUTSIDE_PROGRAM: &str = "RUN: ls %s";
/// The interpreter that a distribution's lit runs on. A version manager's shim on `PATH` would start more slowly.
const SYSTEM_PYTHON: &str = "/usr/bin/python3";

pub const CASES: &[Case] = &[
    Case { name: "lit/llvm-and-mlir", prepare: real_suites },
    Case { name: "lit/echo-filecheck-1000", prepare: |folder| suite(folder, PIPELINE, 1_000) },
    Case { name: "lit/outside-program-1000", prepare: |folder| suite(folder, OUTSIDE_PROGRAM, 1_000) },
    Case { name: "lit/one-test", prepare: |folder| suite(folder, PIPELINE, 1) },
    Case { name: "lit/one-test-with-toml", prepare: |folder| toml_suite(folder, 1) },
    Case { name: "lit/mutate-on-one-core-beside-empty-program", prepare: mutation },
    Case { name: "lit/10k-tests-beside-empty-program", prepare: |folder| scale(folder, 10_000) },
    Case { name: "lit/100k-tests-beside-empty-program", prepare: |folder| scale(folder, 100_000) },
];

fn suite(folder: &Folder, test: &str, count: usize) -> io::Result<Job> {
    let config = [
        "import lit.formats",
        "config.name = 'bench'",
        "config.suffixes = ['.test']",
        "config.test_format = lit.formats.ShTest()",
    ];
    folder.write("lit.cfg.py", config)?;
    (0..count).try_for_each(|index| folder.write(format!("area{}/{index}.test", index / 100), [test]))?;
    Ok(lit(&["."]))
}

fn lit(args: &[&str]) -> Job {
    let python = std::path::Path::new(SYSTEM_PYTHON).exists().then_some(("LIT_PYTHON", SYSTEM_PYTHON));
    Job { env: python.into_iter().collect(), ..Job::new("lit", ["-j2"].iter().chain(args).copied()) }
}

/// The tests of LLVM and MLIR that pass with the peers. Both sides run the peers' compilers.
fn real_suites(folder: &Folder) -> io::Result<Job> {
    let Outside { peers, corpus } = &folder.outside;
    let corpus = corpus.as_ref().ok_or(io::Error::new(io::ErrorKind::Unsupported, "it needs --corpus"))?;
    let output_root = format!("-Dout={}", folder.path().join("out").display());
    let trial = Command::new(peers.join("lit"))
        .args([corpus.join("llvm"), corpus.join("mlir")])
        .arg(&output_root)
        .env("PATH", folder.search_path(peers)?)
        .stderr(Stdio::inherit())
        .output()?;
    // `PASS: SUITE :: PATH (1 of 9)`
    let passed = |line: &str| {
        let (suite, path) = line.strip_prefix("PASS: ")?.rsplit_once(" (")?.0.split_once(" :: ")?;
        Some(corpus.join(suite).join(path).display().to_string())
    };
    let tests: Vec<String> = String::from_utf8_lossy(&trial.stdout).lines().filter_map(passed).collect();
    eprintln!("lit/llvm-and-mlir: {} tests pass with the peers", tests.len());
    folder.write("tests", tests)?;
    Ok(lit(&[&output_root, "@tests"]))
}

fn toml_suite(folder: &Folder, count: usize) -> io::Result<Job> {
    folder.write("lit.toml", ["suffixes = ['.test']"])?;
    suite(folder, PIPELINE, count)
}

/// Shows how our time and memory grow. The peer would need many minutes.
fn scale(folder: &Folder, count: usize) -> io::Result<Job> {
    toml_suite(folder, count)?.beside_empty_program()
}

/// 100 generated tests of 20 functions, half of them for LLVM IR and half for assembly. `cat` is their compiler.
fn mutation(folder: &Folder) -> io::Result<Job> {
    const INSTRUCTIONS: usize = 24;
    let opcodes = ["add", "sub", "xor", "and"];
    folder.write("lit.toml", ["suffixes = ['.test']"])?;
    for test in 0..100 {
        let (mut output, mut checks) = (Vec::new(), vec![format!("RUN: cat %S/{test}.out | FileCheck %s")]);
        let mut both = |line: String, check: String| (output.push(line), checks.push(check));
        for function in 0..20 {
            let opcode = |index: usize| opcodes[(test + function + index) % opcodes.len()];
            if test % 2 == 0 {
                both(
                    format!("define i32 @f{function}(i32 %0) {{"),
                    format!("CHECK-LABEL: define i32 @f{function}(\nCHECK-SAME: i32 [[TMP0:%.*]]) {{"),
                );
                for index in 1..=INSTRUCTIONS {
                    let (opcode, last) = (opcode(index), index - 1);
                    both(
                        format!("  %{index} = {opcode} i32 %{last}, {index}"),
                        format!("CHECK-NEXT: [[TMP{index}:%.*]] = {opcode} i32 [[TMP{last}]], {index}"),
                    );
                }
                both(format!("  ret i32 %{INSTRUCTIONS}\n}}"), format!("CHECK-NEXT: ret i32 [[TMP{INSTRUCTIONS}]]"));
            } else {
                both(format!("f{function}:"), format!("CHECK-LABEL: f{function}:"));
                for index in 1..=INSTRUCTIONS {
                    let (opcode, register) = (opcode(index), 8 + index % 8);
                    both(
                        format!("\t{opcode}q\t${index}, %r{register}"),
                        format!("CHECK-NEXT: {opcode}q ${index}, %r{register}"),
                    );
                }
                both("\tretq".into(), "CHECK-NEXT: ret{{[l|q]}}".into());
            }
        }
        folder.write(format!("{test}.out"), output)?;
        folder.write(format!("{test}.test"), checks)?;
    }
    Job::new("lit", ["-j1", "--mutate", "."]).beside_empty_program()
}
