// RUN: opt-tool %s --canonicalize --split-input-file --verify-diagnostics | FileCheck %s

// Constant folding of diagonals, segments and the gradient of a slice.

!v = tensor<4xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func.func @matrix_diag_v3() -> tensor<3x3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}9, 1, 9], [9, 9, 2], [9, 9, 9]]> : tensor<3x3xi32>}> : () -> tensor<3x3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<3x3xi32>
// CHECK-NEXT:  }
func.func @matrix_diag_v3() -> tensor<3x3xi32> {
  %a0 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a1 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %a2 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %a3 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %a4 = "tf.Const"() {value = dense<9> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.MatrixDiagV3"(%a0, %a1, %a2, %a3, %a4)
    : (tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3x3xi32>
  return %0 : tensor<3x3xi32>
}

// CHECK-LABEL: func.func @matrix_diag_part_v3() -> tensor<2xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<2xi32>
// CHECK-NEXT:  }
func.func @matrix_diag_part_v3() -> tensor<2xi32> {
  %a0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %a1 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %a2 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.MatrixDiagPartV3"(%a0, %a1, %a2)
    : (tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @reverse_sequence() -> tensor<2x3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}2, 1, 3], [6, 5, 4]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<2x3xi32>
// CHECK-NEXT:  }
func.func @reverse_sequence() -> tensor<2x3xi32> {
  %a0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %a1 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ReverseSequence"(%a0, %a1) {seq_dim = 1}
    : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @strided_slice_grad() -> tensor<5xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[0, 7, 0, 8, 0]> : tensor<5xi32>}> : () -> tensor<5xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<5xi32>
// CHECK-NEXT:  }
func.func @strided_slice_grad() -> tensor<5xi32> {
  %a0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
  %a1 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %a2 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
  %a3 = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %a4 = "tf.Const"() {value = dense<[7, 8]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSliceGrad"(%a0, %a1, %a2, %a3, %a4)
    : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<2xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: func.func @unsorted_segment_sum() -> tensor<3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[2, 0, 5]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @unsorted_segment_sum() -> tensor<3xi32> {
  %a0 = "tf.Const"() {value = dense<[1, 2, 4]> : tensor<3xi32>} : () -> tensor<3xi32>
  %a1 = "tf.Const"() {value = dense<[2, 0, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %a2 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%a0, %a1, %a2)
    : (tensor<3xi32>, tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func.func @dynamic_partition() -> (tensor<1xi32>, tensor<2xi32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<[5, 7]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]] : tensor<1xi32>, tensor<2xi32>
// CHECK-NEXT:  }
func.func @dynamic_partition() -> (tensor<1xi32>, tensor<2xi32>) {
  %a0 = "tf.Const"() {value = dense<[5, 6, 7]> : tensor<3xi32>} : () -> tensor<3xi32>
  %a1 = "tf.Const"() {value = dense<[1, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0:2 = "tf.DynamicPartition"(%a0, %a1)
    : (tensor<3xi32>, tensor<3xi32>) -> (tensor<1xi32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<1xi32>, tensor<2xi32>
}

// What is left of a tf.ShapeN has no device.
// CHECK-LABEL: func.func @shapes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<*xf32>) -> (tensor<1xi32>, tensor<?xi32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Shape"(%[[ARG1]]) : (tensor<*xf32>) -> tensor<?xi32>
// CHECK-NEXT:    return %[[CST]], %[[V0]] : tensor<1xi32>, tensor<?xi32>
// CHECK-NEXT:  }
func.func @shapes(%x: !v, %y: !u) -> (tensor<1xi32>, tensor<?xi32>) {
  %0:2 = "tf.ShapeN"(%x, %y) {device = "/CPU:0"} : (!v, !u) -> (tensor<1xi32>, tensor<?xi32>)
  return %0#0, %0#1 : tensor<1xi32>, tensor<?xi32>
}
