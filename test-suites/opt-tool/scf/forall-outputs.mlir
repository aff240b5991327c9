// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @shared_in_the_precise_type(
// CHECK-NEXT: %[[V0:.*]] = scf.forall (%arg2) in (2) shared_outs(%arg3 = %arg0) -> (tensor<3xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [1] [1] : tensor<1xf32> into tensor<3xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[V0]] : tensor<3xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @shared_in_the_precise_type(%out: tensor<3xf32>, %x: tensor<1xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %out : tensor<3xf32> to tensor<?xf32>
  %1 = scf.forall (%i) in (2) shared_outs(%o = %0) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @size_is_that_of_the_output(
// CHECK-NEXT: %[[C0:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.*]] = tensor.dim %arg0, %[[C0]] : tensor<?xf32>
// CHECK-NEXT: return %[[DIM]]
func.func @size_is_that_of_the_output(%out: tensor<?xf32>, %x: tensor<1xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = scf.forall (%i) in (2) shared_outs(%o = %out) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}
