// RUN: opt-tool %s -tf-lower-quantized -split-input-file | FileCheck %s

// CHECK-LABEL: @signed
// CHECK-DAG: %[[HALF:.*]] = "tf.Const"{{.*}}1.280000e+02
// CHECK-DAG: %[[STEPS:.*]] = "tf.Const"{{.*}}2.550000e+02
// CHECK: %[[LEVEL:.*]] = "tf.AddV2"(%{{.*}}, %[[HALF]])
// CHECK: %[[STEP:.*]] = "tf.Div"(%{{.*}}, %[[STEPS]])
// CHECK: %[[OFFSET:.*]] = "tf.Mul"(%[[LEVEL]], %[[STEP]])
// CHECK: "tf.AddV2"(%[[OFFSET]], %arg1)
func.func @signed(%x: tensor<?x!tf_type.qint8>, %min: tensor<f32>, %max: tensor<f32>) -> tensor<?xf32> {
  %0 = "tf.Dequantize"(%x, %min, %max) : (tensor<?x!tf_type.qint8>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @other_mode
// CHECK-NEXT: "tf.Dequantize"
func.func @other_mode(%x: tensor<?x!tf_type.qint8>, %min: tensor<f32>, %max: tensor<f32>) -> tensor<?xf32> {
  %0 = "tf.Dequantize"(%x, %min, %max) {mode = "SCALED"} : (tensor<?x!tf_type.qint8>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

!v = tensor<4xf32>

// A result of another shape takes a cast.
// CHECK-LABEL: func.func @other_shape(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x!tf_type.quint8>, %[[ARG1:[^ ,]+]]: tensor<f32>, %[[ARG2:[^ ,]+]]: tensor<f32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.550000e+02> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Cast"(%[[ARG0]]) <{Truncate = false}> : (tensor<?x!tf_type.quint8>) -> tensor<?xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Sub"(%[[ARG2]], %[[ARG1]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tf.Div"(%[[V1]], %[[CST]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tf.Mul"(%[[V0]], %[[V2]]) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = "tf.AddV2"(%[[V3]], %[[ARG1]]) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = "tf.Cast"(%[[V4]]) <{Truncate = false}> : (tensor<?xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V5]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @other_shape(%x: tensor<?x!tf_type.quint8>, %min: tensor<f32>, %max: tensor<f32>) -> !v {
  %0 = "tf.Dequantize"(%x, %min, %max) : (tensor<?x!tf_type.quint8>, tensor<f32>, tensor<f32>) -> !v
  return %0 : !v
}
