// RUN: opt-tool --stablehlo-unfuse-batch-norm --verify-results --verify-diagnostics %s | FileCheck %s
// RUN: opt-tool --stablehlo-legalize-to-hlo --unfuse-mhlo-batch-norm-pass --verify-results --verify-diagnostics %s | grep mhlo.batch_norm | count 1

// CHECK-LABEL: func.func @inference(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x3x2xf32>, %[[ARG1:[^ ,]+]]: tensor<3xf32>, %[[ARG2:[^ ,]+]]: tensor<3xf32>, %[[ARG3:[^ ,]+]]: tensor<3xf32>) -> tensor<?x3x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<[5.000000e-01, 1.000000e+00, 4.000000e+00]> : tensor<3xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<2.500000e-01> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST_0]], dims = [] : (tensor<f32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.add %[[CST]], %[[V0]] : tensor<3xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.rsqrt %[[V1]] : tensor<3xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.multiply %[[V2]], %[[ARG1]] : tensor<3xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = shape.shape_of %[[ARG0]] : tensor<?x3x2xf32> -> tensor<3xindex>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = stablehlo.dynamic_broadcast_in_dim %[[ARG3]], %[[V4]], dims = [1] : (tensor<3xf32>, tensor<3xindex>) -> tensor<?x3x2xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = stablehlo.subtract %[[ARG0]], %[[V5]] : tensor<?x3x2xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = stablehlo.dynamic_broadcast_in_dim %[[V3]], %[[V4]], dims = [1] : (tensor<3xf32>, tensor<3xindex>) -> tensor<?x3x2xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = stablehlo.multiply %[[V6]], %[[V7]] : tensor<?x3x2xf32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = stablehlo.dynamic_broadcast_in_dim %[[ARG2]], %[[V4]], dims = [1] : (tensor<3xf32>, tensor<3xindex>) -> tensor<?x3x2xf32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = stablehlo.add %[[V8]], %[[V9]] : tensor<?x3x2xf32>
// CHECK-NEXT:    return %[[V10]] : tensor<?x3x2xf32>
// CHECK-NEXT:  }
func.func @inference(%x: tensor<?x3x2xf32>, %scale: tensor<3xf32>, %offset: tensor<3xf32>, %mean: tensor<3xf32>) -> tensor<?x3x2xf32> {
  %variance = stablehlo.constant dense<[0.5, 1.0, 4.0]> : tensor<3xf32>
  %0 = "stablehlo.batch_norm_inference"(%x, %scale, %offset, %mean, %variance) <{epsilon = 0.25 : f32, feature_index = 1 : i64}> : (tensor<?x3x2xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<?x3x2xf32>
  return %0 : tensor<?x3x2xf32>
}

// CHECK-LABEL: func.func @constants(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4x2xf32>) -> tensor<4x2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = stablehlo.constant dense<2.500000e-01> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST_0]], dims = [] : (tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.add %[[CST]], %[[V0]] : tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.rsqrt %[[V1]] : tensor<2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.multiply %[[V2]], %[[CST]] : tensor<2xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = stablehlo.multiply %[[V3]], %[[CST]] : tensor<2xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = stablehlo.subtract %[[CST]], %[[V4]] : tensor<2xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = stablehlo.broadcast_in_dim %[[V3]], dims = [1] : (tensor<2xf32>) -> tensor<4x2xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = stablehlo.multiply %[[ARG0]], %[[V6]] : tensor<4x2xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = stablehlo.broadcast_in_dim %[[V5]], dims = [1] : (tensor<2xf32>) -> tensor<4x2xf32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = stablehlo.add %[[V7]], %[[V8]] : tensor<4x2xf32>
// CHECK-NEXT:    return %[[V9]] : tensor<4x2xf32>
// CHECK-NEXT:  }
func.func @constants(%x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %c = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %0 = "stablehlo.batch_norm_inference"(%x, %c, %c, %c, %c) <{epsilon = 0.25 : f32, feature_index = 1 : i64}> : (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @training(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x5xf32>, %[[ARG1:[^ ,]+]]: tensor<3xf32>, %[[ARG2:[^ ,]+]]: tensor<3xf32>) -> (tensor<3x5xf32>, tensor<3xf32>, tensor<3xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Mean"(%[[ARG0]], %[[CST_0]]) <{keep_dims = false}> : (tensor<3x5xf32>, tensor<1xi32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = shape.shape_of %[[ARG0]] : tensor<3x5xf32> -> tensor<2xindex>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.dynamic_broadcast_in_dim %[[V0]], %[[V1]], dims = [0] : (tensor<3xf32>, tensor<2xindex>) -> tensor<3x5xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.SquaredDifference"(%[[ARG0]], %[[V2]]) : (tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.Mean"(%[[V3]], %[[CST_0]]) <{keep_dims = false}> : (tensor<3x5xf32>, tensor<1xi32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = stablehlo.broadcast_in_dim %[[CST]], dims = [] : (tensor<f32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = stablehlo.add %[[V4]], %[[V5]] : tensor<3xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = stablehlo.rsqrt %[[V6]] : tensor<3xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = stablehlo.multiply %[[V7]], %[[ARG1]] : tensor<3xf32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [0] : (tensor<3xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = stablehlo.subtract %[[ARG0]], %[[V9]] : tensor<3x5xf32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = stablehlo.broadcast_in_dim %[[V8]], dims = [0] : (tensor<3xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:    %[[V12:[^ ,]+]] = stablehlo.multiply %[[V10]], %[[V11]] : tensor<3x5xf32>
// CHECK-NEXT:    %[[V13:[^ ,]+]] = stablehlo.broadcast_in_dim %[[ARG2]], dims = [0] : (tensor<3xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:    %[[V14:[^ ,]+]] = stablehlo.add %[[V12]], %[[V13]] : tensor<3x5xf32>
// CHECK-NEXT:    return %[[V14]], %[[V0]], %[[V4]] : tensor<3x5xf32>, tensor<3xf32>, tensor<3xf32>
// CHECK-NEXT:  }
func.func @training(%x: tensor<3x5xf32>, %scale: tensor<3xf32>, %offset: tensor<3xf32>) -> (tensor<3x5xf32>, tensor<3xf32>, tensor<3xf32>) {
  %0:3 = "stablehlo.batch_norm_training"(%x, %scale, %offset) <{epsilon = 0.5 : f32, feature_index = 0 : i64}> : (tensor<3x5xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3x5xf32>, tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1, %0#2 : tensor<3x5xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @epsilon_too_large(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf16>) -> tensor<2xf16> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "stablehlo.batch_norm_inference"(%[[ARG0]], %[[ARG0]], %[[ARG0]], %[[ARG0]], %[[ARG0]]) <{epsilon = 1.000000e+06 : f32, feature_index = 0 : i64}> : (tensor<2xf16>, tensor<2xf16>, tensor<2xf16>, tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf16>
// CHECK-NEXT:  }
func.func @epsilon_too_large(%x: tensor<2xf16>) -> tensor<2xf16> {
  // expected-warning @+1 {{Could not convert batch_norm epsilon to target fp type: opStatus = 20}}
  %0 = "stablehlo.batch_norm_inference"(%x, %x, %x, %x, %x) <{epsilon = 1.0e6 : f32, feature_index = 0 : i64}> : (tensor<2xf16>, tensor<2xf16>, tensor<2xf16>, tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
  return %0 : tensor<2xf16>
}
