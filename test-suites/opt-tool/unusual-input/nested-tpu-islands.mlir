// RUN: opt-tool %s --tf-executor-tpu-v1-island-outlining --verify-diagnostics | FileCheck %s

// A callee that has a TPU island of its own still finds it from inside the nested module.

// CHECK: module @_tpu_v1_compat_outlined
// CHECK: func @inner
// CHECK: f = @_tpu_v1_compat_outlined_func1
func.func @outer() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.Run"() {_xla_compile_device_type = "TPU", f = @inner} : () -> ()
    tf_executor.fetch
  }
  return
}

func.func @inner() {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.NoOp"() {_xla_compile_device_type = "TPU"} : () -> ()
    tf_executor.fetch
  }
  return
}
