// RUN: opt-tool --tfl-legalize-tf --verify-results %s | FileCheck %s

// CHECK-LABEL: func.func @elementwise(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.logistic"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.div(%[[ARG0]], %[[ARG1]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = tfl.not_equal(%[[ARG0]], %[[ARG1]]) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.neg"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.abs"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tfl.add_n"(%[[ARG0]], %[[V3]], %[[V4]]) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = tfl.add(%[[ARG0]], %[[ARG1]]) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V5]], %[[V6]] : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @elementwise(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = "tf.Sigmoid"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tf.RealDiv"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %2 = "tf.NotEqual"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  %3 = "tf.Neg"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = "tf.Abs"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = "tf.AddN"(%x, %3, %4) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = "tf.BiasAdd"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0, %1, %2, %5, %6 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>
}

// TFLite has no kernel for these types.
// CHECK-LABEL: func.func @doubles(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf64>) -> tensor<3xf64> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Tanh"(%[[ARG0]]) : (tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT:    return %[[V0]] : tensor<3xf64>
// CHECK-NEXT:  }
func.func @doubles(%x: tensor<3xf64>) -> tensor<3xf64> {
  %0 = "tf.Tanh"(%x) : (tensor<3xf64>) -> tensor<3xf64>
  return %0 : tensor<3xf64>
}

// CHECK-LABEL: func.func @bucketize(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xi32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.bucketize"(%[[ARG0]]) <{boundaries = [0.000000e+00 : f32, 1.000000e+00 : f32]}> : (tensor<4xf32>) -> tensor<4xi32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xi32>
// CHECK-NEXT:  }
func.func @bucketize(%x: tensor<4xf32>) -> tensor<4xi32> {
  %0 = "tf.Bucketize"(%x) {boundaries = [0.0 : f32, 1.0 : f32]} : (tensor<4xf32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func.func @clip(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<-1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<2.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.minimum"(%[[ARG0]], %[[CST_0]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.maximum"(%[[V0]], %[[CST]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @clip(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Const"() {value = dense<-1.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.ClipByValue"(%x, %0, %1) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @functions(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.sin"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.cos"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = tfl.div %[[V0]], %[[V1]] {fused_activation_function = "NONE"} : tensor<4xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.tanh"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.abs"(%[[V3]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = tfl.add(%[[V4]], %[[CST]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = tfl.div %[[V3]], %[[V5]] {fused_activation_function = "NONE"} : tensor<4xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<8.000000e+01> : tensor<f32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = "tfl.minimum"(%[[ARG0]], %[[CST_0]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = "tfl.exp"(%[[V7]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = tfl.add(%[[V8]], %[[CST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = "tfl.log"(%[[V9]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = "tfl.maximum"(%[[ARG0]], %[[V10]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V12:[^ ,]+]] = "tfl.logistic"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V13:[^ ,]+]] = "tfl.cos"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V14:[^ ,]+]] = tfl.sub(%[[CST_2]], %[[V12]]) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V15:[^ ,]+]] = tfl.mul %[[V12]], %[[V14]] {fused_activation_function = "NONE"} : tensor<4xf32>
// CHECK-NEXT:    %[[V16:[^ ,]+]] = tfl.mul %[[V13]], %[[V15]] {fused_activation_function = "NONE"} : tensor<4xf32>
// CHECK-NEXT:    return %[[V2]], %[[V6]], %[[V11]], %[[V16]] : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @functions(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.Tan"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.Softsign"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.Softplus"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "tf.Sigmoid"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "tf.Cos"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %6 = "tf.SigmoidGrad"(%4, %5) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0, %2, %3, %6 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @selu(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tfl.greater(%[[ARG0]], %[[CST]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1.05070102> : tensor<f32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = tfl.mul(%[[ARG0]], %[[CST_0]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.elu"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1.75809932> : tensor<f32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = tfl.mul(%[[V2]], %[[CST_1]]) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.select_v2"(%[[V0]], %[[V1]], %[[V3]]) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V4]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @selu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Selu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @activations(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,]+]]: tensor<3xi32>) -> (tensor<2x3xf32>, tensor<3xi32>, tensor<2x3xf32>, tensor<2x3xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.relu"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.maximum"(%[[ARG1]], %[[CST]]) : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.leaky_relu"(%[[ARG0]]) <{alpha = 2.500000e-01 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.softmax"(%[[ARG0]]) <{beta = 1.000000e+00 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]] : tensor<2x3xf32>, tensor<3xi32>, tensor<2x3xf32>, tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @activations(%x: tensor<2x3xf32>, %n: tensor<3xi32>) -> (tensor<2x3xf32>, tensor<3xi32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = "tf.Relu"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tf.Relu"(%n) : (tensor<3xi32>) -> tensor<3xi32>
  %2 = "tf.LeakyRelu"(%x) {alpha = 0.25 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "tf.Softmax"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0, %1, %2, %3 : tensor<2x3xf32>, tensor<3xi32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @local_response(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.tanh"(%[[ARG0]]) : (tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.local_response_normalization"(%[[V0]]) <{alpha = 5.000000e-01 : f32, beta = 7.500000e-01 : f32, bias = 1.000000e+00 : f32, radius = 1 : i32}> : (tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<1x1x2x4xf32>
// CHECK-NEXT:  }
func.func @local_response(%x: tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32> {
  %0 = "tf.Tanh"(%x) : (tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32>
  %1 = "tf.LRN"(%0) {alpha = 0.5 : f32, beta = 0.75 : f32, bias = 1.0 : f32, depth_radius = 1} : (tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32>
  return %1 : tensor<1x1x2x4xf32>
}

// CHECK-LABEL: func.func @choices(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xi1>, %[[ARG1:[^ ,]+]]: tensor<3xf32>, %[[ARG2:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.neg"(%[[ARG1]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.select"(%[[ARG0]], %[[ARG1]], %[[V0]]) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.abs"(%[[ARG1]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.select"(%[[ARG0]], %[[V2]], %[[ARG1]]) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.select_v2"(%[[ARG0]], %[[ARG1]], %[[ARG2]]) : (tensor<3xi1>, tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V1]], %[[V3]], %[[V4]] : tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @choices(%p: tensor<3xi1>, %x: tensor<3xf32>, %y: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) {
  %0 = "tf.Neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Select"(%p, %x, %0) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %2 = "tf.Abs"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %3 = "tf.SelectV2"(%p, %2, %x) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %4 = "tf.SelectV2"(%p, %x, %y) : (tensor<3xi1>, tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1, %3, %4 : tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reductions(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<2x1xf32>, tensor<2xi64>, tensor<2x3xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1> : tensor<1xi64>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.reduce_max"(%[[ARG0]], %[[CST_0]]) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.arg_max"(%[[ARG0]], %[[CST_1]]) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
// CHECK-NEXT:    %[[CST_2:[^ ,]+]] = arith.constant dense<1> : tensor<i64>
// CHECK-NEXT:    %[[CST_3:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.cumsum"(%[[ARG0]], %[[CST_3]]) <{exclusive = false, reverse = true}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]] : tensor<2x1xf32>, tensor<2xi64>, tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @reductions(%x: tensor<2x3xf32>) -> (tensor<2x1xf32>, tensor<2xi64>, tensor<2x3xf32>) {
  %0 = "tf.Const"() {value = dense<[1]> : tensor<1xi64>} : () -> tensor<1xi64>
  %1 = "tf.Max"(%x, %0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %2 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %3 = "tf.ArgMax"(%x, %2) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
  %4 = "tf.Const"() {value = dense<1> : tensor<i64>} : () -> tensor<i64>
  %5 = "tf.Cumsum"(%x, %4) {reverse = true} : (tensor<2x3xf32>, tensor<i64>) -> tensor<2x3xf32>
  return %1, %3, %5 : tensor<2x1xf32>, tensor<2xi64>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @segments(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.segment_sum"(%[[ARG0]], %[[CST]]) : (tensor<3x2xf32>, tensor<3xi32>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[1, 0, 1]> : tensor<3xi32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<2> : tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.unsorted_segment_sum"(%[[ARG0]], %[[CST_0]], %[[CST_1]]) : (tensor<3x2xf32>, tensor<3xi32>, tensor<i32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<2x2xf32>, tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @segments(%x: tensor<3x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = "tf.Const"() {value = dense<[0, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %1 = "tf.SegmentSum"(%x, %0) : (tensor<3x2xf32>, tensor<3xi32>) -> tensor<2x2xf32>
  %2 = "tf.Const"() {value = dense<[1, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %3 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.UnsortedSegmentSum"(%x, %2, %3) : (tensor<3x2xf32>, tensor<3xi32>, tensor<i32>) -> tensor<2x2xf32>
  return %1, %4 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @greatest(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>, tensor<2x1xf32>, tensor<2x1xi32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2> : tensor<i32>
// CHECK-NEXT:    %[[VALUES:[^ ,]+]], %[[INDICES:[^ ,]+]] = "tfl.topk_v2"(%[[ARG0]], %[[CST]]) : (tensor<2x4xf32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[VALUES_1:[^ ,]+]], %[[INDICES_2:[^ ,]+]] = "tfl.topk_v2"(%[[ARG0]], %[[CST_0]]) : (tensor<2x4xf32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
// CHECK-NEXT:    return %[[VALUES]], %[[INDICES]], %[[VALUES_1]], %[[INDICES_2]] : tensor<2x2xf32>, tensor<2x2xi32>, tensor<2x1xf32>, tensor<2x1xi32>
// CHECK-NEXT:  }
func.func @greatest(%x: tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>, tensor<2x1xf32>, tensor<2x1xi32>) {
  %0 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %1:2 = "tf.TopKV2"(%x, %0) : (tensor<2x4xf32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
  %2:2 = "tf.ApproxTopK"(%x) {k = 1, reduction_dimension = 1} : (tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
  return %1#0, %1#1, %2#0, %2#1 : tensor<2x2xf32>, tensor<2x2xi32>, tensor<2x1xf32>, tensor<2x1xi32>
}

// CHECK-LABEL: func.func @least(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x1xi32>) {
// CHECK-NEXT:    %[[VALUES:[^ ,]+]], %[[INDICES:[^ ,]+]] = "tf.ApproxTopK"(%[[ARG0]]) <{is_max_k = false, k = 1 : i64, reduction_dimension = 1 : i64}> : (tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
// CHECK-NEXT:    return %[[VALUES]], %[[INDICES]] : tensor<2x1xf32>, tensor<2x1xi32>
// CHECK-NEXT:  }
func.func @least(%x: tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x1xi32>) {
  %0:2 = "tf.ApproxTopK"(%x) {is_max_k = false, k = 1, reduction_dimension = 1} : (tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
  return %0#0, %0#1 : tensor<2x1xf32>, tensor<2x1xi32>
}

// CHECK-LABEL: func.func @random(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3xf32>) -> (tensor<2xf32>, tensor<1x2xi64>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<2> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.random_uniform"(%[[CST]]) <{seed = 1 : i64, seed2 = 2 : i64}> : (tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<2> : tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.multinomial"(%[[ARG0]], %[[CST_0]]) <{seed = 1 : i64, seed2 = 2 : i64}> : (tensor<1x3xf32>, tensor<i32>) -> tensor<1x2xi64>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<2xf32>, tensor<1x2xi64>
// CHECK-NEXT:  }
func.func @random(%x: tensor<1x3xf32>) -> (tensor<2xf32>, tensor<1x2xi64>) {
  %0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.RandomUniform"(%0) {seed = 1, seed2 = 2} : (tensor<1xi32>) -> tensor<2xf32>
  %2 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %3 = "tf.Multinomial"(%x, %2) {seed = 1, seed2 = 2} : (tensor<1x3xf32>, tensor<i32>) -> tensor<1x2xi64>
  return %1, %3 : tensor<2xf32>, tensor<1x2xi64>
}

// CHECK-LABEL: func.func @many_dimensions(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x1x1x1x2xf32>, %[[ARG1:[^ ,]+]]: tensor<1x2x1x1x1xf32>) -> (tensor<2x2x1x1x2xf32>, tensor<2x2x1x1x2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[2, 2, 1, 1, 2]> : tensor<5xi64>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.broadcast_to"(%[[ARG0]], %[[CST]]) : (tensor<2x1x1x1x2xf32>, tensor<5xi64>) -> tensor<2x2x1x1x2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.broadcast_to"(%[[ARG1]], %[[CST]]) : (tensor<1x2x1x1x1xf32>, tensor<5xi64>) -> tensor<2x2x1x1x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.floor_mod"(%[[V0]], %[[V1]]) : (tensor<2x2x1x1x2xf32>, tensor<2x2x1x1x2xf32>) -> tensor<2x2x1x1x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = tfl.sub(%[[ARG0]], %[[ARG1]]) <{fused_activation_function = "NONE"}> : (tensor<2x1x1x1x2xf32>, tensor<1x2x1x1x1xf32>) -> tensor<2x2x1x1x2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tfl.square"(%[[V3]]) : (tensor<2x2x1x1x2xf32>) -> tensor<2x2x1x1x2xf32>
// CHECK-NEXT:    return %[[V2]], %[[V4]] : tensor<2x2x1x1x2xf32>, tensor<2x2x1x1x2xf32>
// CHECK-NEXT:  }
func.func @many_dimensions(%x: tensor<2x1x1x1x2xf32>, %y: tensor<1x2x1x1x1xf32>) -> (tensor<2x2x1x1x2xf32>, tensor<2x2x1x1x2xf32>) {
  %0 = "tf.FloorMod"(%x, %y) : (tensor<2x1x1x1x2xf32>, tensor<1x2x1x1x1xf32>) -> tensor<2x2x1x1x2xf32>
  %1 = "tf.SquaredDifference"(%x, %y) : (tensor<2x1x1x1x2xf32>, tensor<1x2x1x1x1xf32>) -> tensor<2x2x1x1x2xf32>
  return %0, %1 : tensor<2x2x1x1x2xf32>, tensor<2x2x1x1x2xf32>
}

// A row with a negative segment is dropped, however far out that is.
// CHECK-LABEL: @far_segment(
// CHECK: tfl.maximum
// CHECK: tfl.unsorted_segment_sum
func.func @far_segment(%a: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<[-4294967296, 1]> : tensor<2xi64>} : () -> tensor<2xi64>
  %c1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%a, %c0, %c1) : (tensor<2xf32>, tensor<2xi64>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
