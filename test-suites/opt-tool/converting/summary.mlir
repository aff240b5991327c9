// RUN: opt-tool %s --summary | FileCheck %s
// CHECK: Signatures
// CHECK-NEXT: main(tensor<?x2xf32>) -> (tensor<?x3xf32>)
// CHECK-NEXT: Ops 2
// CHECK-NEXT: tf.MatMul 1
// CHECK-NEXT: tf.Tanh 1
// CHECK-NEXT: Bytes of constants 24
// CHECK-NEXT: f32 24
// CHECK-NEXT: Arithmetic 12
// CHECK-NEXT: tf.MatMul 12
// CHECK-NEXT: Sizes that are not known count as 1
// CHECK-NEXT: Largest tensors
// CHECK-NEXT: 24 bytes [2x3] f32 of tf.Const at line

// RUN: opt-tool %s --summary --diff-with %s | FileCheck %s --check-prefix=SAME
// SAME: No weights differ

// RUN: sed 's/4[.]0/4.5/; s/tf[.]Tanh/tf.Sin/' %s > %t.mlir
// RUN: not opt-tool %s --summary --diff-with %t.mlir | FileCheck %s --check-prefix=OTHER
// OTHER: Ops 2 2
// OTHER: {{Tanh}} 1 0 -1
// OTHER: tf.Sin 0 1 +1
// OTHER: Changes in weights
// OTHER-NEXT: [2x3] in operand 1 of tf.MatMul at line {{[0-9]+}}: 10.00%, and at most 5.00e-1 where values reach 4.00e0
func.func @main(%x: tensor<?x2xf32>) -> tensor<?x3xf32> {
  %0 = "tf.Const"() {value = dense<[[3.0, 0.0, 0.0], [0.0, 4.0, 0.0]]> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %1 = "tf.MatMul"(%x, %0) : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %2 = "tf.Tanh"(%1) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %2 : tensor<?x3xf32>
}
