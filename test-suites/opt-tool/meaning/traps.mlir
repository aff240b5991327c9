// RUN: opt-tool %s --loop-invariant-code-motion | FileCheck %s

// A loop may run no iteration, so only what cannot fail leaves it.

// CHECK-LABEL: @integers(
// CHECK: arith.remsi %arg1, %c3
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.remsi
// CHECK-NEXT: arith.remui
// CHECK-NEXT: arith.floordivsi
// CHECK-NEXT: math.ipowi
// CHECK-NEXT: shape.div
func.func @integers(%n: index, %x: i32) {
  %c3 = arith.constant 3 : i32
  scf.for %i = %n to %n step %n {
    %0 = arith.remsi %x, %c3 : i32
    %1 = arith.remsi %x, %x : i32
    %2 = arith.remui %x, %x : i32
    %3 = arith.floordivsi %x, %x : i32
    %4 = math.ipowi %x, %x : i32
    %5 = shape.div %n, %n : index, index -> index
  }
  return
}

// CHECK-LABEL: @indices(
// CHECK: tensor.extract %arg1[%c3]
// CHECK-NEXT: scf.for
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: tensor.extract_slice
// CHECK-NEXT: memref.cast
func.func @indices(%n: index, %t: tensor<4xf32>, %m: memref<?xf32>) {
  %c3 = arith.constant 3 : index
  scf.for %i = %n to %n step %n {
    %0 = tensor.extract %t[%c3] : tensor<4xf32>
    %1 = tensor.extract %t[%n] : tensor<4xf32>
    %2 = tensor.extract_slice %t[%n] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %3 = memref.cast %m : memref<?xf32> to memref<4xf32>
  }
  return
}

!four = tensor<4xi32>
!any = tensor<?xi32>

// CHECK-LABEL: @kernels(
// CHECK-NEXT: tf.Mul
// CHECK-NEXT: scf.for
// CHECK-NEXT: tf.Div
// CHECK-NEXT: tf.Mul
// CHECK-NEXT: tfl.floor_mod
// CHECK-NEXT: mhlo.add
// CHECK-NEXT: chlo.broadcast_add
func.func @kernels(%n: index, %x: !four, %a: !any, %b: !any) {
  scf.for %i = %n to %n step %n {
    %0 = "tf.Mul"(%x, %x) : (!four, !four) -> !four
    %1 = "tf.Div"(%x, %x) : (!four, !four) -> !four
    %2 = "tf.Mul"(%a, %b) : (!any, !any) -> !any
    %3 = "tfl.floor_mod"(%x, %x) : (!four, !four) -> !four
    %4 = mhlo.add %a, %b : !any
    %5 = chlo.broadcast_add %a, %b : (!any, !any) -> !any
  }
  return
}
