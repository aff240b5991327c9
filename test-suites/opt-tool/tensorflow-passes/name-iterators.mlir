// RUN: opt-tool %s --tf-name-anonymous-iterators --split-input-file --verify-diagnostics | FileCheck %s

// An anonymous iterator gets a name.

func.func @iterate() -> tensor<!tf_type.resource> {
  %0 = "tf.AnonymousIteratorV3"() {output_shapes = [#tf_type.shape<4>], output_types = [f32]} : () -> tensor<!tf_type.resource>
  return %0 : tensor<!tf_type.resource>
}
