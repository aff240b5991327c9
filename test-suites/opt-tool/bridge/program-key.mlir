// RUN: opt-tool %s --tf-embedding-program-key | FileCheck %s
// RUN: opt-tool %s --tf-embedding-program-key --verify-results -o /dev/null

// An op that prepares embeddings gets the key of the compiled program.

// CHECK-LABEL: func.func @main(
// CHECK: %cst = "tf.Const"() <{value = dense<"">
// CHECK: %0:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %compilation_status, %program = "tf._TPUCompileMlir"() <{metadata = "", mlir_module = ""}>
// CHECK: tf_device.return %compilation_status, %program
// CHECK: "tf.Prepare"(%0#1) {mini_batch_splits = ""}
// CHECK: return
!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

func.func @main() {
  %none = "tf.Const"() {value = dense<""> : !key} : () -> !key
  "tf.Prepare"(%none) {mini_batch_splits = ""} : (!key) -> ()
  %k:2 = "tf_device.launch"() ({
    %made:2 = "tf._TPUCompileMlir"() {metadata = "", mlir_module = ""} : () -> (!s, !key)
    tf_device.return %made#0, %made#1 : !s, !key
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (!s, !key)
  return
}
