// RUN: opt-tool %s --tf-colocate-tpu-copy-with-dynamic-shape | FileCheck %s

// A copy takes the device of the program that it feeds.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.TPUCopyWithDynamicShape"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 1>}> {device = "/job:w/replica:0/task:0/device:TPU:1"}
// CHECK: "tf.TPUExecute"(%0, %arg2) {device = "/job:w/replica:0/task:0/device:TPU:1"}
// CHECK: return
!v = tensor<4xf32>
!i = tensor<i32>
!key = tensor<3x!tf_type.string>

func.func @main(%x: !v, %n: !i, %key: !key) {
  %b = "tf.TPUCopyWithDynamicShape"(%x, %n) {operandSegmentSizes = array<i32: 1, 1>} : (!v, !i) -> !v
  "tf.TPUExecute"(%b, %key) {device = "/job:w/replica:0/task:0/device:TPU:1"} : (!v, !key) -> ()
  return
}
