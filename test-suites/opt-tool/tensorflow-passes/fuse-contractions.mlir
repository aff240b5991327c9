// RUN: opt-tool %s -tf-fused-kernel-matcher | FileCheck %s

!matrix = tensor<4x4xf32>
!image = tensor<1x4x4x4xf32>

// CHECK-LABEL: @dense_layer
// CHECK-NEXT: %[[FUSED:.*]] = "tf._FusedMatMul"(%arg0, %arg0, %arg1) {{.*}}["BiasAdd", "Relu6"], transpose_b = true
// CHECK-NEXT: return %[[FUSED]]
func.func @dense_layer(%x: !matrix, %bias: tensor<4xf32>) -> !matrix {
  %0 = "tf.MatMul"(%x, %x) {transpose_b = true} : (!matrix, !matrix) -> !matrix
  %1 = "tf.BiasAdd"(%0, %bias) : (!matrix, tensor<4xf32>) -> !matrix
  %2 = "tf.Relu6"(%1) : (!matrix) -> !matrix
  return %2 : !matrix
}

// CHECK-LABEL: @gpu_needs_relu
// CHECK-NEXT: "tf._FusedConv2D"{{.*}}["BiasAdd", "Relu"]
// CHECK-NEXT: "tf.Conv2D"
// CHECK-NEXT: "tf.BiasAdd"
func.func @gpu_needs_relu(%x: !image, %bias: tensor<4xf32>) -> !image {
  %0 = "tf.Conv2D"(%x, %x) {device = "/device:GPU:0", padding = "SAME", strides = [1, 1, 1, 1]} : (!image, !image) -> !image
  %1 = "tf.BiasAdd"(%0, %bias) : (!image, tensor<4xf32>) -> !image
  %2 = "tf.Relu"(%1) : (!image) -> !image
  %3 = "tf.Conv2D"(%2, %x) {device = "/device:GPU:0", padding = "SAME", strides = [1, 1, 1, 1]} : (!image, !image) -> !image
  %4 = "tf.BiasAdd"(%3, %bias) : (!image, tensor<4xf32>) -> !image
  return %4 : !image
}
