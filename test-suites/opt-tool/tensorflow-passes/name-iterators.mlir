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

// -----

// The old op stays to give its deleter.

// CHECK-LABEL: func.func @deleted(
// CHECK-NEXT: %[[NAMED:[^ ]+]] = "tf.Iterator"
// CHECK-NEXT: %[[DELETER:[^ ]+]] = "tf.AnonymousIteratorV2"
// CHECK-NEXT: "tf.DeleteIterator"(%[[NAMED]], %[[DELETER]])
func.func @deleted() {
  %0:2 = "tf.AnonymousIteratorV2"() {output_shapes = [#tf_type.shape<4>], output_types = [f32]}
    : () -> (tensor<!tf_type.resource>, tensor<!tf_type.variant>)
  "tf.DeleteIterator"(%0#0, %0#1) : (tensor<!tf_type.resource>, tensor<!tf_type.variant>) -> ()
  return
}
