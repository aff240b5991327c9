// RUN: opt-tool %s --tf-drop-while-shape-invariant --verify-diagnostics | FileCheck %s

// A loop that does change a shape keeps its attribute.

func.func private @more(tensor<?xi8>) -> tensor<i1>
func.func private @grow(tensor<?xi8>) -> tensor<?xi8>

// CHECK: "tf.While"{{.*}}shape_invariant
func.func @f(%x: tensor<1xi8>) {
  %0 = "tf.While"(%x) {cond = @more, body = @grow, is_stateless = true, shape_invariant} : (tensor<1xi8>) -> tensor<9xi8>
  return
}
