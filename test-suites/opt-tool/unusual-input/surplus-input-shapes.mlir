// RUN: opt-tool %s --tf-remove-unused-arguments --verify-diagnostics | FileCheck %s

// Shapes for arguments that do not exist are dropped.

// CHECK: func private @f() attributes {tf._input_shapes = []}
func.func private @f(%x: tensor<i8>) attributes {tf._input_shapes = [#tf_type.shape<>, #tf_type.shape<2>]} {
  return
}
