// RUN: opt-tool %s --tf-remove-unused-arguments --verify-diagnostics | FileCheck %s

// As in TensorFlow, the list of shapes stays as it is, whatever its length.

// CHECK: func private @f() attributes {tf._input_shapes = [#tf_type.shape<>, #tf_type.shape<2>]}
func.func private @f(%x: tensor<i8>) attributes {tf._input_shapes = [#tf_type.shape<>, #tf_type.shape<2>]} {
  return
}
