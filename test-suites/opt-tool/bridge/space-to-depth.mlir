// RUN: opt-tool %s --tf-tpu-space-to-depth-pass | FileCheck %s

// The first convolution with a stride takes blocks of its image as channels.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.IteratorGetNext"(%arg0) {device = "/job:w/replica:0/task:0/device:CPU:0"}
// CHECK: %1 = "tf.SpaceToDepth"(%0) <{block_size = 2 : i64, data_format = "NHWC"}> : (tensor<2x8x8x3xf32>) -> tensor<2x4x4x12xf32>
// CHECK: %2 = "tf_device.cluster_func"(%1, %arg1) <{func = @program}> {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK: return %2
// CHECK-LABEL: func.func private @program(
// CHECK: %cst = "tf.Const"() <{value = dense<[{{.*}}0, 0], [3, 3], [3, 3], [0, 0]]>
// CHECK: %cst_0 = "tf.Const"() <{value = dense<[{{.*}}0, 0], [2, 1], [2, 1], [0, 0]]>
// CHECK: %0 = "tf.Pad"(%arg0, %cst_0)
// CHECK: %cst_1 = "tf.Const"() <{value = dense<[{{.*}}1, 0], [1, 0], [0, 0], [0, 0]]>
// CHECK: %1 = "tf.Pad"(%arg1, %cst_1)
// CHECK: %cst_2 = "tf.Const"() <{value = dense<[4, 2, 4, 2, 3, 2]>
// CHECK: %2 = "tf.Reshape"(%1, %cst_2)
// CHECK: %cst_3 = "tf.Const"() <{value = dense<[0, 2, 1, 3, 4, 5]>
// CHECK: %3 = "tf.Transpose"(%2, %cst_3)
// CHECK: %cst_4 = "tf.Const"() <{value = dense<[4, 4, 12, 2]>
// CHECK: %4 = "tf.Reshape"(%3, %cst_4)
// CHECK: %5 = "tf.Conv2D"(%0, %4) <{data_format = "NHWC", padding = "VALID", strides = [1, 1, 1, 1]}>
// CHECK: return %5

func.func @main(%it: tensor<*x!tf_type.resource>, %w: tensor<7x7x3x2xf32>) -> tensor<2x4x4x2xf32> {
  %x = "tf.IteratorGetNext"(%it) {device = "/job:w/replica:0/task:0/device:CPU:0"}
      : (tensor<*x!tf_type.resource>) -> tensor<2x8x8x3xf32>
  %c = "tf_device.cluster_func"(%x, %w) {func = @program, _replication_info = "c", _xla_compile_device_type = "TPU"}
      : (tensor<2x8x8x3xf32>, tensor<7x7x3x2xf32>) -> tensor<2x4x4x2xf32>
  return %c : tensor<2x4x4x2xf32>
}
func.func private @program(%x: tensor<2x8x8x3xf32>, %w: tensor<7x7x3x2xf32>) -> tensor<2x4x4x2xf32> {
  %by = "tf.Const"() {value = dense<[[0, 0], [3, 3], [3, 3], [0, 0]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
  %p = "tf.Pad"(%x, %by) : (tensor<2x8x8x3xf32>, tensor<4x2xi32>) -> tensor<2x14x14x3xf32>
  %c = "tf.Conv2D"(%p, %w) {data_format = "NHWC", padding = "VALID", strides = [1, 2, 2, 1]}
      : (tensor<2x14x14x3xf32>, tensor<7x7x3x2xf32>) -> tensor<2x4x4x2xf32>
  return %c : tensor<2x4x4x2xf32>
}
