// RUN: opt-tool %s --verify-input-dialect-to-executor-pass --split-input-file --verify-diagnostics

// A cluster must be lowered before export.


func.func @main() {
  // expected-error @below {{failed TF functional to executor validation, op tf_device.cluster_func is not}}
  "tf_device.cluster_func"() {func = @main} : () -> ()
  return
}
