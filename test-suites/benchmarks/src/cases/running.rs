//! Running StableHLO, beside its reference interpreter. The programs are as large as that can finish.

use std::io;

use crate::job::{Case, Folder, Job};

pub const CASES: &[Case] = &[
    Case { name: "run/inverted-residual", prepare: |folder| interpret(folder, INVERTED_RESIDUAL) },
    Case { name: "run/attention", prepare: |folder| interpret(folder, ATTENTION) },
    Case { name: "run/scalar-loop-20k", prepare: |folder| interpret(folder, SCALAR_LOOP) },
];

fn interpret(folder: &Folder, program: &str) -> io::Result<Job> {
    folder.write("in.mlir", [program])?;
    Ok(Job { peer: "stablehlo-translate".into(), ..Job::new("opt-tool", ["in.mlir", "--interpret"]) })
}

/// The block that MobileNetV2 repeats.
const INVERTED_RESIDUAL: &str = r#"!x = tensor<1x14x14x16xf32>
!wide = tensor<1x14x14x96xf32>
!s = tensor<f32>
func.func @main() -> !s {
  %zero = stablehlo.constant dense<0.0> : !s
  %six = stablehlo.constant dense<6.0> : !s
  %rows = stablehlo.iota dim = 1 : !x
  %x = stablehlo.sine %rows : !x
  %w0 = stablehlo.iota dim = 2 : tensor<1x1x16x96xf32>
  %w1 = stablehlo.iota dim = 1 : tensor<3x3x1x96xf32>
  %w2 = stablehlo.iota dim = 3 : tensor<1x1x96x16xf32>
  %0 = stablehlo.convolution(%x, %w0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (!x, tensor<1x1x16x96xf32>) -> !wide
  %1 = stablehlo.clamp %zero, %0, %six : (!s, !wide, !s) -> !wide
  %2 = stablehlo.convolution(%1, %w1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]}
    {batch_group_count = 1 : i64, feature_group_count = 96 : i64} : (!wide, tensor<3x3x1x96xf32>) -> !wide
  %3 = stablehlo.clamp %zero, %2, %six : (!s, !wide, !s) -> !wide
  %4 = stablehlo.convolution(%3, %w2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (!wide, tensor<1x1x96x16xf32>) -> !x
  %5 = stablehlo.add %4, %x : !x
  %6 = stablehlo.reduce(%5 init: %zero) applies stablehlo.add across dimensions = [0, 1, 2, 3] : (!x, !s) -> !s
  return %6 : !s
}"#;

const ATTENTION: &str = r#"!x = tensor<96x64xf32>
!scores = tensor<96x96xf32>
!s = tensor<f32>
func.func @main() -> !s {
  %zero = stablehlo.constant dense<0.0> : !s
  %rows = stablehlo.iota dim = 0 : !x
  %x = stablehlo.sine %rows : !x
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (!x, !x) -> !scores
  %1 = stablehlo.exponential %0 : !scores
  %2 = stablehlo.reduce(%1 init: %zero) applies stablehlo.add across dimensions = [1] : (!scores, !s) -> tensor<96xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<96xf32>) -> !scores
  %4 = stablehlo.divide %1, %3 : !scores
  %5 = stablehlo.dot_general %4, %x, contracting_dims = [1] x [0] : (!scores, !x) -> !x
  %6 = stablehlo.reduce(%5 init: %zero) applies stablehlo.add across dimensions = [0, 1] : (!x, !s) -> !s
  return %6 : !s
}"#;

/// All of its time is the interpreter's own.
const SCALAR_LOOP: &str = r#"!i = tensor<i64>
func.func @main() -> !i {
  %one = stablehlo.constant dense<1> : !i
  %end = stablehlo.constant dense<20000> : !i
  %0:2 = stablehlo.while(%i = %one, %sum = %one) : !i, !i
  cond {
    %more = stablehlo.compare LT, %i, %end : (!i, !i) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : !i
    %total = stablehlo.add %sum, %i : !i
    stablehlo.return %next, %total : !i, !i
  }
  return %0#1 : !i
}"#;
