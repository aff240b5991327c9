// RUN: opt-tool %s --tf-tpu-validate-session-inputs --split-input-file --verify-diagnostics | FileCheck %s
// RUN: opt-tool %s --tf-tpu-validate-session-inputs --verify-results -o /dev/null

// Control flow of TensorFlow 1 gets a warning.

// CHECK-LABEL: func.func @main(
// CHECK: tf_executor.graph {
// CHECK: %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1
// CHECK: tf_executor.fetch
// CHECK: return
!v = tensor<4xf32>
!b = tensor<i1>

func.func @main(%x: !v, %c: !b) {
  tf_executor.graph {
    // expected-warning @below {{'tf_executor.Switch' is v1 control flow op which is not supported in TF2XLA MLIR}}
    %no, %yes, %done = tf_executor.Switch %x, %c : !v
    tf_executor.fetch
  }
  return
}
