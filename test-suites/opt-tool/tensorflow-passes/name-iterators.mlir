// RUN: opt-tool %s --tf-name-anonymous-iterators --split-input-file --verify-diagnostics | FileCheck %s

// An anonymous iterator gets a name.

// CHECK-LABEL: func.func @iterate() -> tensor<!tf_type.resource> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Iterator"() <{container = "", output_shapes = [#tf_type.shape<4>], output_types = [f32], shared_name = "_iterator1"}> : () -> tensor<!tf_type.resource>
// CHECK-NEXT:    return %[[V0]] : tensor<!tf_type.resource>
// CHECK-NEXT:  }
func.func @iterate() -> tensor<!tf_type.resource> {
  %0 = "tf.AnonymousIteratorV3"() {output_shapes = [#tf_type.shape<4>], output_types = [f32]} : () -> tensor<!tf_type.resource>
  return %0 : tensor<!tf_type.resource>
}
