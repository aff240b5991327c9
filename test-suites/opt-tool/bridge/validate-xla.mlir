// RUN: opt-tool %s --tf-xla-validate-inputs --split-input-file --verify-diagnostics

// An entry function must not be compiled as a whole.

!v = tensor<4xf32>

// expected-error @below {{TF2XLA MLIR Non-replicated Phase 1 Bridge does not support top-level compilation}}
func.func @main(%x: !v) -> !v attributes {tf.entry_function = {}, _xla_compile_device_type = "CPU"} {
  return %x : !v
}
