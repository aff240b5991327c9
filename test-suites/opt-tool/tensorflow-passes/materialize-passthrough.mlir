// RUN: opt-tool %s -tf-materialize-passthrough-op -split-input-file -verify-diagnostics | FileCheck %s

// CHECK:      %[[SINE:.*]] = "tf.Sin"(%arg0)
// CHECK-NEXT: return %[[SINE]]
func.func @sine(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.MlirPassthroughOp"(%x) {mlir_module = "func.func @main(%a: tensor<f32>) -> tensor<f32> { %0 = \"tf.Sin\"(%a) : (tensor<f32>) -> tensor<f32> return %0 : tensor<f32> }"} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @empty() {
  // expected-error @below {{needs a function `main` of one block in its module}}
  "tf.MlirPassthroughOp"() {mlir_module = "module {}"} : () -> ()
  return
}
