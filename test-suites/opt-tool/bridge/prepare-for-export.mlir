// RUN: opt-tool %s --prepare-tpu-computation-for-tf-export | FileCheck %s

// Transfers become the ops that TensorFlow's graphs have.

// CHECK-LABEL: func.func @main(
// CHECK: "tf.XlaHostCompute"(%arg0) <{ancestors = [], cost_estimate_ns = 1000000 : i64, key = "", recv_key = "", send_key = "down", shapes = [], tpu_core = 0
// CHECK: %0 = "tf.XlaHostCompute"() <{ancestors = [], cost_estimate_ns = 1000000 : i64, key = "", recv_key = "up", send_key = "", shapes =
// CHECK: return %0
!v = tensor<4xf32>

func.func @main(%x: !v) -> !v {
  "tf._XlaHostComputeMlir"(%x) {send_key = "down", recv_key = "", host_mlir_module = ""} : (!v) -> ()
  %a = "tf._XlaHostComputeMlir"() {send_key = "", recv_key = "up", host_mlir_module = ""} : () -> !v
  return %a : !v
}
