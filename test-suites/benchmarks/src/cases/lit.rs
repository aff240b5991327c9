//! lit, on two workers. Every suite has a Python config; where it has a `lit.toml` too, ours reads that instead.

use std::io;

use crate::job::{Case, Folder, Job};

const PIPELINE: &str = "RUN: echo hello world | FileCheck %s\nCHECK: hello {{[a-z]+}}";
const OUTSIDE_PROGRAM: &str = "RUN: ls %s";
/// The interpreter that a distribution's lit runs on. A version manager's shim on `PATH` would start more slowly.
const SYSTEM_PYTHON: &str = "/usr/bin/python3";

pub const CASES: &[Case] = &[
    Case { name: "lit/echo-filecheck-1000", prepare: |folder| suite(folder, PIPELINE, 1_000) },
    Case { name: "lit/outside-program-1000", prepare: |folder| suite(folder, OUTSIDE_PROGRAM, 1_000) },
    Case { name: "lit/one-test", prepare: |folder| suite(folder, PIPELINE, 1) },
    Case { name: "lit/one-test-with-toml", prepare: |folder| toml_suite(folder, 1) },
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
    let python = std::path::Path::new(SYSTEM_PYTHON).exists().then_some(("LIT_PYTHON", SYSTEM_PYTHON));
    Ok(Job { env: python.into_iter().collect(), ..Job::new("lit", ["-j2", "."]) })
}

fn toml_suite(folder: &Folder, count: usize) -> io::Result<Job> {
    folder.write("lit.toml", ["suffixes = ['.test']"])?;
    suite(folder, PIPELINE, count)
}

/// Shows how our time and memory grow. The peer would need many minutes.
fn scale(folder: &Folder, count: usize) -> io::Result<Job> {
    toml_suite(folder, count)?.beside_empty_program()
}
