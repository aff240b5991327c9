// RUN: opt-tool %s --tf-functional-control-flow-to-regions --split-input-file --verify-diagnostics | FileCheck %s

// The conversion of a condition runs where its branch does.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @placed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.ToBool"(%[[ARG0]]) {_mark, device = "/CPU:0"} : (tensor<4xf32>) -> tensor<i1>
// CHECK-NEXT:    "tf.IfRegion"(%[[V0]]) <{_else_func_name = "idle", _then_func_name = "idle", is_stateless = true}> ({
// CHECK-NEXT:      func.call @idle() : () -> ()
// CHECK-NEXT:      "tf.Yield"() : () -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      func.call @idle() : () -> ()
// CHECK-NEXT:      "tf.Yield"() : () -> ()
// CHECK-NEXT:    }) {_mark, device = "/CPU:0"} : (tensor<i1>) -> ()
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @placed(%x: !v) {
  "tf.If"(%x) {then_branch = @idle, else_branch = @idle, is_stateless = true, device = "/CPU:0", _mark} : (!v) -> ()
  return
}
// CHECK-LABEL: func.func private @idle()
func.func private @idle()

// -----

// That of a loop's condition gets none of the loop's attributes.
// CHECK-LABEL: func.func @loop(
// CHECK:         "tf.ToBool"(%{{[0-9]+}}) : (tensor<f32>) -> tensor<i1>
func.func @loop(%x: tensor<f32>) {
  %0 = "tf.While"(%x) {cond = @step, body = @step, is_stateless = true, device = "/CPU:0", _mark}
    : (tensor<f32>) -> tensor<f32>
  return
}
func.func private @step(tensor<f32>) -> tensor<f32>
