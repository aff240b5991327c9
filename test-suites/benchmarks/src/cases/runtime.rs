//! The passes for MLRT. No released tool has them, so they stand beside a program that does nothing.

use std::io;
use std::iter::once;

use super::tensorflow::{OPS, arithmetic, run};
use crate::job::{Case, Folder, Job};

const TYPE: &str = "tensor<8x16xf32>";

pub const CASES: &[Case] = &[
    Case { name: "runtime/parallelization-100k", prepare: |folder| alone(folder, "--tf-mlrt-parallelization") },
    Case { name: "runtime/async-while-100k", prepare: |folder| alone(folder, "--tf-mlrt-async-while") },
];

fn alone(folder: &Folder, pass: &str) -> io::Result<Job> {
    run(folder, long_loop(), &[pass])?.beside_empty_program()
}

/// A counting loop whose body is a long computation with many short branches.
fn long_loop() -> impl Iterator<Item = String> {
    let state = format!("tensor<i32>, {TYPE}");
    let header = format!(
        r#"func.func @main(%i: tensor<i32>, %x: {TYPE}) -> {TYPE} {{
  %0:2 = "tf.While"(%i, %x) {{cond = @cond, body = @body, is_stateless = true}} : ({state}) -> ({state})
  return %0#1 : {TYPE}
}}
func.func private @cond(%i: tensor<i32>, %x: {TYPE}) -> tensor<i1> {{
  %0 = "tf.Cast"(%i) : (tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}}
func.func private @body(%i: tensor<i32>, %0: {TYPE}) -> ({state}) {{
  %next = "tf.AddV2"(%i, %i) : (tensor<i32>, tensor<i32>) -> tensor<i32>"#
    );
    let op = |at: usize| match at % 8 {
        0 => format!("\"tf.Abs\"(%{}) : ({TYPE}) -> {TYPE}", at - 8),
        _ => arithmetic(at, TYPE),
    };
    let body = (1..=OPS).map(move |at| format!("  %{at} = {}", op(at)));
    once(header).chain(body).chain(once(format!("  return %next, %{OPS} : {state}\n}}")))
}
