// RUN: opt-tool %s -tf-lower-quantized | FileCheck %s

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
