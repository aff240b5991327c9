// RUN: opt-tool --optimize-tf-for-tfrt %s | FileCheck %s
// RUN: opt-tool --optimize-tf-for-tfrt --upstream-faults %s | FileCheck --check-prefix=FAULT %s

// CHECK-LABEL: func @indices
// CHECK-NEXT: dense<2>
// CHECK-NEXT: dense<1>
// CHECK-NEXT: "tf.DeviceIndex"
func.func @indices() -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %0 = "tf.DeviceIndex"() {device = "/job:a/device:TPU:3", device_names = ["CPU", "GPU", "TPU"]} : () -> tensor<i32>
  %1 = "tf.DeviceIndex"() {device = "/gpu:0", device_names = ["CPU"]} : () -> tensor<i32>
  %2 = "tf.DeviceIndex"() {device = "/job:a", device_names = ["CPU"]} : () -> tensor<i32>
  return %0, %1, %2 : tensor<i32>, tensor<i32>, tensor<i32>
}

// Two draws are independent.
// CHECK-COUNT-2: "tf.Multinomial"
// FAULT: %[[DRAW:.*]] = "tf.Multinomial"
// FAULT-NEXT: return %[[DRAW]], %[[DRAW]]
func.func @draws(%logits: tensor<1x4xf32>, %n: tensor<i32>) -> (tensor<1x?xi32>, tensor<1x?xi32>) {
  %0 = "tf.Multinomial"(%logits, %n) : (tensor<1x4xf32>, tensor<i32>) -> tensor<1x?xi32>
  %1 = "tf.Multinomial"(%logits, %n) : (tensor<1x4xf32>, tensor<i32>) -> tensor<1x?xi32>
  return %0, %1 : tensor<1x?xi32>, tensor<1x?xi32>
}
