// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// Old ops become their successors.

!v = tensor<2xf32>
!s = tensor<f32>
!m = tensor<2x2xf32>
!batch = tensor<3x2x2xf32>
!any = tensor<?x2x2xf32>
!image = tensor<1x2x2x2xf32>
!i = tensor<i32>

// CHECK-LABEL: @bias_add(
// CHECK-NEXT: %[[V0:.*]] = "tf.BiasAdd"(%arg0, %arg1) <{data_format = "NHWC"}>
// CHECK-NEXT: return %[[V0]] :
func.func @bias_add(%x: !image, %bias: !v) -> !image {
  %0 = "tf.BiasAddV1"(%x, %bias) : (!image, !v) -> !image
  return %0 : !image
}

// The successor would broadcast batches of unknown size, where the old op fails.
// CHECK-LABEL: @batch_matmul(
// CHECK-NEXT: %[[V0:.*]] = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_x = true, adj_y = false, grad_x = false, grad_y = false}>
// CHECK-NEXT: %[[V1:.*]] = "tf.BatchMatMul"(%arg0, %arg2)
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @batch_matmul(%x: !batch, %y: !batch, %z: !any) -> (!batch, !any) {
  %0 = "tf.BatchMatMul"(%x, %y) {adj_x = true} : (!batch, !batch) -> !batch
  %1 = "tf.BatchMatMul"(%x, %z) : (!batch, !any) -> !any
  return %0, %1 : !batch, !any
}

// CHECK-LABEL: @single_matmul(
// CHECK-NEXT: %[[V0:.*]] = "tf.MatMul"(%arg0, %arg1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = true}>
// CHECK-NEXT: return %[[V0]] :
func.func @single_matmul(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> !m {
  %0 = "tf.BatchMatMulV2"(%x, %y) {adj_y = true} : (tensor<2x3xf32>, tensor<2x3xf32>) -> !m
  return %0 : !m
}

// CHECK-LABEL: @batch_norm(
// CHECK-NEXT: %[[Y:.*]], %[[BATCH_MEAN:.*]], %[[BATCH_VARIANCE:.*]], %[[RESERVE_SPACE_1:.*]], %[[RESERVE_SPACE_2:.*]], %[[RESERVE_SPACE_3:.*]] = "tf.FusedBatchNormV3"(%arg0, %arg1, %arg2, %arg3, %arg4) <{epsilon = 2.500000e-01 : f32, is_training = false}>
// CHECK-NEXT: return %[[Y]] :
func.func @batch_norm(%x: !image, %scale: !v, %offset: !v, %mean: !v, %variance: !v) -> !image {
  %0:5 = "tf.FusedBatchNorm"(%x, %scale, %offset, %mean, %variance) {epsilon = 0.25 : f32, is_training = false}
      : (!image, !v, !v, !v, !v) -> (!image, !v, !v, !v, !v)
  return %0#0 : !image
}

// CHECK-LABEL: @batch_to_space(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<2> : tensor<2xi64>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.BatchToSpaceND"(%arg0, %[[CST_0]], %[[CST]])
// CHECK-NEXT: return %[[V0]] :
func.func @batch_to_space(%x: tensor<4x1x1x2xf32>) -> !image {
  %crops = "tf.Const"() {value = dense<0> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.BatchToSpace"(%x, %crops) {block_size = 2} : (tensor<4x1x1x2xf32>, tensor<2x2xi32>) -> !image
  return %0 : !image
}

// CHECK-LABEL: @matrix_diag(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.MatrixDiagV3"(%arg0, %[[CST]], %[[CST_0]], %[[CST_0]], %[[CST_1]]) <{align = "RIGHT_LEFT"}>
// CHECK-NEXT: return %[[V0]] :
func.func @matrix_diag(%diagonal: !v) -> !m {
  %0 = "tf.MatrixDiag"(%diagonal) : (!v) -> !m
  return %0 : !m
}

// The second version aligns every diagonal to the left.
// CHECK-LABEL: @matrix_set_diag(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.MatrixSetDiagV3"(%arg0, %arg1, %[[CST_0]]) <{align = "RIGHT_LEFT"}>
// CHECK-NEXT: %[[V1:.*]] = "tf.MatrixSetDiagV3"(%arg0, %arg2, %[[CST]]) <{align = "LEFT_LEFT"}>
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @matrix_set_diag(%x: !m, %diagonal: !v, %diagonals: !m) -> (!m, !m) {
  %band = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.MatrixSetDiag"(%x, %diagonal) : (!m, !v) -> !m
  %1 = "tf.MatrixSetDiagV2"(%x, %diagonals, %band) : (!m, !m, tensor<2xi32>) -> !m
  return %0, %1 : !m, !m
}

// CHECK-LABEL: @non_max_suppression(
// CHECK-NEXT: %[[SELECTED_INDICES:.*]], %[[VALID_OUTPUTS:.*]] = "tf.NonMaxSuppressionV4"(%arg0, %arg1, %arg2, %arg3, %arg4) <{pad_to_max_output_size = false}>
// CHECK-NEXT: return %[[SELECTED_INDICES]] :
func.func @non_max_suppression(%boxes: tensor<2x4xf32>, %scores: !v, %most: !i, %overlap: !s, %least: !s) -> tensor<?xi32> {
  %0 = "tf.NonMaxSuppressionV3"(%boxes, %scores, %most, %overlap, %least) : (tensor<2x4xf32>, !v, !i, !s, !s) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @quantize_and_dequantize(
// CHECK-NEXT: %[[V0:.*]] = "tf.QuantizeAndDequantizeV4"(%arg0, %arg1, %arg2) <{axis = -1 : i64, narrow_range = false, num_bits = 4 : i64, range_given = true, round_mode = "HALF_TO_EVEN", signed_input = true}>
// CHECK-NEXT: return %[[V0]] :
func.func @quantize_and_dequantize(%x: !v, %low: !s, %high: !s) -> !v {
  %0 = "tf.QuantizeAndDequantizeV2"(%x, %low, %high) {num_bits = 4, range_given = true} : (!v, !s, !s) -> !v
  return %0 : !v
}

// CHECK-LABEL: @xla_convolution(
// CHECK-NEXT: %[[V0:.*]] = "tf.XlaConvV2"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) <{batch_group_count = 1 : i64, dimension_numbers = "\18\03 \02(\032\02\00\01@\03P\03Z\02\01\02b\02\01\02", precision_config = ""}> : (tensor<1x2x2x2xf32>, tensor<1x1x2x2xf32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
// CHECK-NEXT: return %[[V0]] :
func.func @xla_convolution(%x: !image, %kernel: tensor<1x1x2x2xf32>, %strides: tensor<2xi32>, %padding: tensor<2x2xi32>,
                           %spread: tensor<2xi32>, %dilation: tensor<2xi32>, %groups: !i) -> tensor<*xf32> {
  %0 = "tf.XlaConv"(%x, %kernel, %strides, %padding, %spread, %dilation, %groups)
      {dimension_numbers = "\18\03 \02(\032\02\00\01@\03P\03Z\02\01\02b\02\01\02", precision_config = ""}
      : (!image, tensor<1x1x2x2xf32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2xi32>, tensor<2xi32>, !i) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func private @larger(%a: !s, %b: !s) -> !s {
  %0 = "tf.Maximum"(%a, %b) : (!s, !s) -> !s
  return %0 : !s
}

// CHECK-LABEL: @xla_reduce(
// CHECK-NEXT: %[[V0:.*]] = "tf.XlaVariadicReduceV2"(%arg0, %arg1) <{dimensions_to_reduce = [1], operandSegmentSizes = array<i32: 1, 1>, reducer = @larger}>
// CHECK-NEXT: return %[[V0]] :
func.func @xla_reduce(%x: !m, %start: !s) -> !v {
  %0 = "tf.XlaReduce"(%x, %start) {dimensions_to_reduce = [1], reducer = @larger} : (!m, !s) -> !v
  return %0 : !v
}
