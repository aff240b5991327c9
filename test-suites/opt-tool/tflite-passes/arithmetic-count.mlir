// RUN: opt-tool --tfl-get-arithmetic-count %s | FileCheck %s

func.func @counts(%x: tensor<2x5xf32>, %w: tensor<3x5xf32>, %b: tensor<3xf32>, %open: tensor<?xf32>) {
  // CHECK: tfl.fully_connected{{.*}} {_arithmetic_count = 66 : i64}
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x5xf32>, tensor<3x5xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  // CHECK: tfl.tanh{{.*}} {_arithmetic_count = -1 : i64}
  %1 = "tfl.tanh"(%open) : (tensor<?xf32>) -> tensor<?xf32>
  // CHECK: "tfl.abs"(%arg2) : (
  %2 = "tfl.abs"(%b) : (tensor<3xf32>) -> tensor<3xf32>
  return
}
