// RUN: opt-tool %s --canonicalize | FileCheck %s

// Constant folding of blocks, pools and products.

// CHECK-LABEL: func.func @space_to_batch() -> tensor<4x2x1xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[}}0], [2]], {{\[\[}}0], [5]], {{\[\[}}1], [3]], {{\[\[}}4], [6]]]> : tensor<4x2x1xi32>}> : () -> tensor<4x2x1xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<4x2x1xi32>
// CHECK-NEXT:  }
func.func @space_to_batch() -> tensor<4x2x1xi32> {
  %a0 = "tf.Const"() {value = dense<[[[1], [2], [3]], [[4], [5], [6]]]> : tensor<2x3x1xi32>} : () -> tensor<2x3x1xi32>
  %a1 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %a2 = "tf.Const"() {value = dense<[[1, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %r0 = "tf.SpaceToBatchND"(%a0, %a1, %a2)
    : (tensor<2x3x1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<4x2x1xi32>
  return %r0 : tensor<4x2x1xi32>
}

// CHECK-LABEL: func.func @batch_to_space() -> tensor<1x2x3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[}}3, 2, 4], [7, 6, 8]]]> : tensor<1x2x3xi32>}> : () -> tensor<1x2x3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x2x3xi32>
// CHECK-NEXT:  }
func.func @batch_to_space() -> tensor<1x2x3xi32> {
  %a0 = "tf.Const"() {value = dense<[[[1, 2]], [[3, 4]], [[5, 6]], [[7, 8]]]> : tensor<4x1x2xi32>}
    : () -> tensor<4x1x2xi32>
  %a1 = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a2 = "tf.Const"() {value = dense<[[0, 0], [1, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %r0 = "tf.BatchToSpaceND"(%a0, %a1, %a2)
    : (tensor<4x1x2xi32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x2x3xi32>
  return %r0 : tensor<1x2x3xi32>
}

// CHECK-LABEL: func.func @space_to_depth() -> tensor<1x1x2x4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00, 4.000000e+00, 7.000000e+00, 8.000000e+00]]]]> : tensor<1x1x2x4xf32>}> : () -> tensor<1x1x2x4xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x1x2x4xf32>
// CHECK-NEXT:  }
func.func @space_to_depth() -> tensor<1x1x2x4xf32> {
  %a0 = "tf.Const"() {value = dense<[[[[1.0], [2.0], [3.0], [4.0]], [[5.0], [6.0], [7.0], [8.0]]]]> : tensor<1x2x4x1xf32>}
    : () -> tensor<1x2x4x1xf32>
  %r0 = "tf.SpaceToDepth"(%a0) {block_size = 2}
    : (tensor<1x2x4x1xf32>) -> tensor<1x1x2x4xf32>
  return %r0 : tensor<1x1x2x4xf32>
}

// CHECK-LABEL: func.func @depth_to_space() -> tensor<1x2x4x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}1.000000e+00], [2.000000e+00], [5.000000e+00], [6.000000e+00]], {{\[\[}}3.000000e+00], [4.000000e+00], [7.000000e+00], [8.000000e+00]]]]> : tensor<1x2x4x1xf32>}> : () -> tensor<1x2x4x1xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x2x4x1xf32>
// CHECK-NEXT:  }
func.func @depth_to_space() -> tensor<1x2x4x1xf32> {
  %a0 = "tf.Const"() {value = dense<[[[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]]]> : tensor<1x1x2x4xf32>}
    : () -> tensor<1x1x2x4xf32>
  %r0 = "tf.DepthToSpace"(%a0) {block_size = 2}
    : (tensor<1x1x2x4xf32>) -> tensor<1x2x4x1xf32>
  return %r0 : tensor<1x2x4x1xf32>
}

// CHECK-LABEL: func.func @max_pool() -> tensor<1x2x2x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}5.000000e+00], [6.000000e+00]], {{\[\[}}5.000000e+00], [6.000000e+00]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x2x2x1xf32>
// CHECK-NEXT:  }
func.func @max_pool() -> tensor<1x2x2x1xf32> {
  %a0 = "tf.Const"() {value = dense<[[[[1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0]]]]> : tensor<1x2x3x1xf32>}
    : () -> tensor<1x2x3x1xf32>
  %r0 = "tf.MaxPool"(%a0) {ksize = [1, 2, 2, 1], strides = [1, 1, 2, 1], padding = "SAME"}
    : (tensor<1x2x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %r0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: func.func @padding_is_not_averaged() -> tensor<1x2x2x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}3.000000e+00], [4.500000e+00]], {{\[\[}}4.500000e+00], [6.000000e+00]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x2x2x1xf32>
// CHECK-NEXT:  }
func.func @padding_is_not_averaged() -> tensor<1x2x2x1xf32> {
  %a0 = "tf.Const"() {value = dense<[[[[1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0]]]]> : tensor<1x2x3x1xf32>}
    : () -> tensor<1x2x3x1xf32>
  %r0 = "tf.AvgPool"(%a0) {ksize = [1, 2, 2, 1], strides = [1, 1, 2, 1], padding = "SAME"}
    : (tensor<1x2x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %r0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: func.func @einsum() -> tensor<3x2x1xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[\[}}5.000000e+00], [1.100000e+01]], {{\[\[}}1.100000e+01], [2.500000e+01]], {{\[\[}}1.700000e+01], [3.900000e+01]]]> : tensor<3x2x1xf32>}> : () -> tensor<3x2x1xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<3x2x1xf32>
// CHECK-NEXT:  }
func.func @einsum() -> tensor<3x2x1xf32> {
  %a0 = "tf.Const"() {value = dense<[[[1.0, 2.0]], [[3.0, 4.0]]]> : tensor<2x1x2xf32>} : () -> tensor<2x1x2xf32>
  %a1 = "tf.Const"() {value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>} : () -> tensor<3x2xf32>
  %r0 = "tf.Einsum"(%a0, %a1) {equation = "...ij,kj->k...i"}
    : (tensor<2x1x2xf32>, tensor<3x2xf32>) -> tensor<3x2x1xf32>
  return %r0 : tensor<3x2x1xf32>
}

// CHECK-LABEL: func.func @widening_product() -> tensor<1x1xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<500> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x1xi32>
// CHECK-NEXT:  }
func.func @widening_product() -> tensor<1x1xi32> {
  %a0 = "tf.Const"() {value = dense<[[100, 100]]> : tensor<1x2xi8>} : () -> tensor<1x2xi8>
  %a1 = "tf.Const"() {value = dense<[[2], [3]]> : tensor<2x1xi8>} : () -> tensor<2x1xi8>
  %r0 = "tf.BatchMatMulV3"(%a0, %a1)
    : (tensor<1x2xi8>, tensor<2x1xi8>) -> tensor<1x1xi32>
  return %r0 : tensor<1x1xi32>
}

// CHECK-LABEL: func.func @l2_loss() -> tensor<f32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1.500000e+01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    return %[[CST]] : tensor<f32>
// CHECK-NEXT:  }
func.func @l2_loss() -> tensor<f32> {
  %a0 = "tf.Const"() {value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %r0 = "tf.L2Loss"(%a0)
    : (tensor<2x2xf32>) -> tensor<f32>
  return %r0 : tensor<f32>
}

// CHECK-LABEL: func.func @bias_gradient() -> tensor<2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[3.000000e+00, 7.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @bias_gradient() -> tensor<2xf32> {
  %a0 = "tf.Const"() {value = dense<[[[[1.0, 2.0]], [[3.0, 4.0]]]]> : tensor<1x2x1x2xf32>} : () -> tensor<1x2x1x2xf32>
  %r0 = "tf.BiasAddGrad"(%a0) {data_format = "NCHW"}
    : (tensor<1x2x1x2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @set_diagonal() -> tensor<2x3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}1, 8, 3], [4, 5, 9]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<2x3xi32>
// CHECK-NEXT:  }
func.func @set_diagonal() -> tensor<2x3xi32> {
  %a0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %a1 = "tf.Const"() {value = dense<[8, 9]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a2 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r0 = "tf.MatrixSetDiagV3"(%a0, %a1, %a2)
    : (tensor<2x3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @segment_product() -> tensor<3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[3, 1, 8]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @segment_product() -> tensor<3xi32> {
  %a0 = "tf.Const"() {value = dense<[2, 3, 4]> : tensor<3xi32>} : () -> tensor<3xi32>
  %a1 = "tf.Const"() {value = dense<[2, 0, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %a2 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %r0 = "tf.UnsortedSegmentProd"(%a0, %a1, %a2)
    : (tensor<3xi32>, tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  return %r0 : tensor<3xi32>
}

// CHECK-LABEL: func.func @empty_fill() -> tensor<0xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<7> : tensor<0xi32>}> : () -> tensor<0xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<0xi32>
// CHECK-NEXT:  }
func.func @empty_fill() -> tensor<0xi32> {
  %a0 = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  %a1 = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
  %r0 = "tf.Fill"(%a0, %a1)
    : (tensor<1xi32>, tensor<i32>) -> tensor<0xi32>
  return %r0 : tensor<0xi32>
}
