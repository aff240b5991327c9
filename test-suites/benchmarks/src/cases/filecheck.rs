//! FileCheck and its three companions. The `cliff` cases are those on which LLVM's is quadratic or worse; each of
//! their `x10` twins has ten times the size, to show how our time grows.

use std::fmt::Display;
use std::io;
use std::iter::once;

use crate::job::{Case, Folder, Job};

pub const CASES: &[Case] = &[
    Case { name: "filecheck/typical", prepare: typical },
    Case { name: "filecheck/typical-beside-empty-program", prepare: |folder| typical(folder)?.beside_empty_program() },
    Case { name: "filecheck/typical-failure", prepare: typical_failure },
    Case { name: "filecheck/literals-200k", prepare: |folder| literals(folder, 200_000) },
    Case { name: "filecheck/next-with-captures-100k", prepare: |folder| chain(folder, 100_000) },
    Case { name: "filecheck/dag-with-captures-700", prepare: |folder| distinct_dags(folder, 700) },
    Case { name: "filecheck/alternatives-20k", prepare: |folder| alternatives(folder, 20_000) },
    Case { name: "filecheck/numeric-50k", prepare: |folder| numeric(folder, 50_000) },
    Case { name: "filecheck/cliff-distinct-dags", prepare: |folder| distinct_dags(folder, 3_000) },
    Case { name: "filecheck/cliff-distinct-dags-x10", prepare: |folder| distinct_dags(folder, 30_000) },
    Case { name: "filecheck/cliff-equal-dags", prepare: |folder| equal_dags(folder, 1_000) },
    Case { name: "filecheck/cliff-equal-dags-x10", prepare: |folder| equal_dags(folder, 10_000) },
    Case { name: "filecheck/cliff-nots", prepare: |folder| nots(folder, 3_000) },
    Case { name: "filecheck/cliff-nots-x10", prepare: |folder| nots(folder, 30_000) },
    Case { name: "filecheck/cliff-sames", prepare: |folder| sames(folder, 2_000) },
    Case { name: "filecheck/cliff-sames-x10", prepare: |folder| sames(folder, 20_000) },
    Case { name: "filecheck/cliff-back-reference", prepare: |folder| back_reference(folder, 1_000) },
    Case { name: "filecheck/cliff-back-reference-x10", prepare: |folder| back_reference(folder, 10_000) },
    Case { name: "filecheck/cliff-intended-match", prepare: |folder| long_literal(folder, 300) },
    Case { name: "filecheck/cliff-intended-match-x10", prepare: |folder| long_literal(folder, 3_000) },
    Case { name: "count/1m-lines", prepare: count },
    Case { name: "not/start-up", prepare: |_| Ok(Job::new("not", ["false"])) },
    Case { name: "split-file/10-parts", prepare: split_file },
];

fn file_check(
    folder: &Folder,
    checks: impl IntoIterator<Item = impl Display>,
    input: impl IntoIterator<Item = impl Display>,
) -> io::Result<Job> {
    folder.write("checks", checks)?;
    folder.write("input", input)?;
    Ok(Job { stdin: Some("input"), ..Job::new("FileCheck", ["checks"]) })
}

fn failing(job: Job) -> Job {
    Job { exit_code: 1, ..job }
}

fn function(number: usize) -> String {
    format!(
        "func.func @case{number}(%arg0: tensor<4x?xf32>, %arg1: tensor<4x?xf32>) -> tensor<4x?xf32> {{
  %cst = arith.constant dense<{number}.000000e+00> : tensor<f32>
  %0 = \"tf.AddV2\"(%arg0, %arg1) : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<4x?xf32>
  %1 = \"tf.Mul\"(%0, %cst) : (tensor<4x?xf32>, tensor<f32>) -> tensor<4x?xf32>
  return %1 : tensor<4x?xf32>
}}"
    )
}

/// Four functions with six directives each.
fn typical(folder: &Folder) -> io::Result<Job> {
    let test = |number| {
        format!(
            "// CHECK-LABEL: func @case{number}(
// CHECK-SAME: %[[LHS:[a-z0-9]+]]: tensor<4x?xf32>
// CHECK-DAG: arith.constant dense<{number}.000000e+00>
// CHECK-NOT: tf.Identity
// CHECK: %[[SUM:.*]] = \"tf.AddV2\"(%[[LHS]], {{{{.*}}}})
// CHECK-NEXT: \"tf.Mul\"(%[[SUM]], %cst)
{}",
            function(number)
        )
    };
    file_check(folder, (1..=4).map(test), (1..=4).map(function))
}

fn typical_failure(folder: &Folder) -> io::Result<Job> {
    let job = typical(folder)?;
    folder.write("input", (1..=4).map(|number| function(number).replace("tf.Mul", "tf.Div")))?;
    Ok(failing(job))
}

fn addition(number: usize) -> String {
    format!("  %{} = arith.addi %{number}, %arg0 : i32", number + 1)
}

fn constant(number: usize) -> String {
    format!("  %c{number} = arith.constant {number} : i32")
}

fn literals(folder: &Folder, size: usize) -> io::Result<Job> {
    file_check(folder, (0..size).map(|number| format!("// CHECK:{}", addition(number))), (0..size).map(addition))
}

fn chain(folder: &Folder, size: usize) -> io::Result<Job> {
    let next =
        |number| format!("// CHECK-NEXT: %[[V{}:.*]] = arith.addi %[[V{number}]], %{{{{.*}}}} : i32", number + 1);
    let checks = once("// CHECK: %[[V1:.*]] = arith.addi".into()).chain((1..size).map(next));
    file_check(folder, checks, (0..size).map(addition))
}

fn alternatives(folder: &Folder, size: usize) -> io::Result<Job> {
    let check = |number| format!("// CHECK: [[V:%[0-9]+]] = arith.{{{{add|sub}}}}i %{number}, {{{{(%arg[0-9] )+}}}}:");
    file_check(folder, (0..size).map(check), (0..size).map(addition))
}

fn numeric(folder: &Folder, size: usize) -> io::Result<Job> {
    let checks = once("// CHECK: %[[#N:]] =").chain((1..size).map(|_| "// CHECK-NEXT: %[[#N:N+1]] = arith.addi"));
    file_check(folder, checks, (0..size).map(addition))
}

fn distinct_dags(folder: &Folder, size: usize) -> io::Result<Job> {
    let check = |number| format!("// CHECK-DAG: %[[C{number}:.*]] = arith.constant {number} : i32");
    file_check(folder, (0..size).rev().map(check), (0..size).map(constant))
}

fn equal_dags(folder: &Folder, size: usize) -> io::Result<Job> {
    let check = |number| format!("// CHECK-DAG: %[[C{number}:.*]] = arith.constant");
    file_check(folder, (0..size).map(check), (0..size).map(constant))
}

fn nots(folder: &Folder, size: usize) -> io::Result<Job> {
    let check = |number| match number % 3 {
        0 => format!("// CHECK-NOT: arith.constant {number} : i64"),
        1 => format!("// CHECK-NOT: %c{number} = {{{{.*}}}}.muli"),
        _ => format!("// CHECK-NOT: {{{{load{number}|store{number}}}}}"),
    };
    file_check(folder, (0..size).map(check), (0..size).map(constant))
}

fn sames(folder: &Folder, size: usize) -> io::Result<Job> {
    let same = |number| match number % 2 {
        0 => format!("// CHECK-SAME: %[[A{number}:[a-z0-9]+]]: i32"),
        _ => format!("// CHECK-SAME: {{{{.*}}}} %arg{number}: i32"),
    };
    let arguments: Vec<_> = (0..size).map(|number| format!("%arg{number}: i32")).collect();
    let checks = once("// CHECK: func @wide(".into()).chain((0..size).map(same));
    file_check(folder, checks, [format!("func @wide({})", arguments.join(", "))])
}

/// No value on the line is followed by itself.
fn back_reference(folder: &Folder, size: usize) -> io::Result<Job> {
    let values: Vec<_> = (0..size).map(|number| format!("%{number},")).collect();
    file_check(folder, ["// CHECK: [[V:%[0-9]+]], [[V]],"], [values.join(" ")]).map(failing)
}

/// A long constant that differs from the input in its last element.
fn long_literal(folder: &Folder, size: usize) -> io::Result<Job> {
    let elements: String = (0..size).map(|number| format!("{}, ", number * 37 % 101)).collect();
    let checks = [format!("// CHECK: dense<[{elements}1]>")];
    file_check(folder, checks, [format!("%0 = arith.constant dense<[{elements}2]>")]).map(failing)
}

fn count(folder: &Folder) -> io::Result<Job> {
    folder.write("input", (0..1_000_000).map(addition))?;
    Ok(Job { stdin: Some("input"), ..Job::new("count", ["1000000"]) })
}

fn split_file(folder: &Folder) -> io::Result<Job> {
    folder.write("input", (0..10).map(|number| format!("//--- {number}.mlir\n{}", function(number))))?;
    Ok(Job::new("split-file", ["input", "parts"]))
}
