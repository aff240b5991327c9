// Ops whose result has a size that depends on data, and the forms that XLA's kernels give.
// DEFINE: %{fallback} = use-tf2xla-fallback=true device-type=XLA_TPU_JIT
// RUN: opt-tool %s --xla-legalize-tf="%{fallback}" --verify-results | FileCheck %s --implicit-check-not='"tf.'
// RUN: opt-tool %s --xla-legalize-tf="%{fallback} prefer-tf2xla=true" --verify-results \
// RUN:   | FileCheck %s --check-prefixes=CHECK,XLA --implicit-check-not='"tf.'

// An option that can have no effect says so.
// RUN: opt-tool %s --xla-legalize-tf=use-tf2xla-fallback=true 2>&1 | FileCheck %s --check-prefixes=DEVICE,OFF
// RUN: opt-tool %s --xla-legalize-tf=prefer-tf2xla=true 2>&1 | FileCheck %s --check-prefixes=ALONE,OFF
// DEVICE: warning: use-tf2xla-fallback has no effect with device-type=''; give one of XLA_CPU_JIT,
// ALONE: warning: prefer-tf2xla has no effect without use-tf2xla-fallback
// OFF: func.func @distinct(
// OFF-NEXT: tf.Unique

// CHECK-LABEL: @distinct(
// CHECK: mhlo.sort
// CHECK: bounds = [9]
func.func @distinct(%a: tensor<9xi32>) -> (tensor<?xi32>, tensor<9xi64>) {
  %0:2 = "tf.Unique"(%a) : (tensor<9xi32>) -> (tensor<?xi32>, tensor<9xi64>)
  return %0#0, %0#1 : tensor<?xi32>, tensor<9xi64>
}

// CHECK-LABEL: @distinct_floats(
// CHECK: mhlo.sort
func.func @distinct_floats(%a: tensor<9xf32>) -> (tensor<?xf32>, tensor<9xi32>) {
  %0:2 = "tf.Unique"(%a) : (tensor<9xf32>) -> (tensor<?xf32>, tensor<9xi32>)
  return %0#0, %0#1 : tensor<?xf32>, tensor<9xi32>
}

// CHECK-LABEL: @rest(
// CHECK: mhlo.dynamic_slice
// CHECK: bounds = [3, ?]
func.func @rest(%a: tensor<3x4xf32>, %b: tensor<2xi64>) -> tensor<?x2xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi64>} : () -> tensor<2xi64>
  %0 = "tf.Slice"(%a, %b, %c0) : (tensor<3x4xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: @open_sizes(
// CHECK: bounds = [5]
func.func @open_sizes(%a: tensor<5xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>) -> tensor<?xf32> {
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @open_ends(
// CHECK: bounds = [4, 5, ?]
func.func @open_ends(%a: tensor<4x5x2xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) -> tensor<?x?x2xf32> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%a, %b, %c, %c0) {begin_mask = 1}
      : (tensor<4x5x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?x2xf32>
  return %0 : tensor<?x?x2xf32>
}

// The bound goes on through the next op.
// CHECK-LABEL: @bounded(
// CHECK: "mhlo.reverse"{{.*}} -> tensor<?xf32, #mhlo.type_extensions<bounds = [6]>>
func.func @bounded(%x: tensor<6xf32>) -> tensor<?xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %axes = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %size = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.XlaSetDynamicDimensionSize"(%x, %axis, %size) : (tensor<6xf32>, tensor<i32>, tensor<i32>) -> tensor<?xf32>
  %1 = "tf.ReverseV2"(%0, %axes) : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @batches(
// CHECK: mhlo.reduce
// CHECK: -> tensor<2x3x5x2xf32>
// CHECK: mhlo.transpose
func.func @batches(%a: tensor<2x1x3x4xf32>, %b: tensor<5x2x4xf32>) -> tensor<2x5x3x2xf32> {
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_y = true} : (tensor<2x1x3x4xf32>, tensor<5x2x4xf32>) -> tensor<2x5x3x2xf32>
  return %0 : tensor<2x5x3x2xf32>
}

// CHECK-LABEL: @shared_batches(
// CHECK: lhs_batching_dimensions = [0], rhs_batching_dimensions = [1]
func.func @shared_batches(%a: tensor<1x2x4x3xi32>, %b: tensor<3x2x4x5xi32>) -> tensor<3x2x3x5xi32> {
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_x = true} : (tensor<1x2x4x3xi32>, tensor<3x2x4x5xi32>) -> tensor<3x2x3x5xi32>
  return %0 : tensor<3x2x3x5xi32>
}

// CHECK-LABEL: @forgets_rank(
// CHECK: tensor.cast %arg0
func.func @forgets_rank(%a: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Cast"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @broadcasts(
// XLA: mhlo.reshape %{{.*}} -> tensor<2x3xf32>
// XLA: mhlo.reshape %arg1 {{.*}} -> tensor<2x4xf32>
// CHECK: mhlo.subtract
func.func @broadcasts(%a: tensor<3x1xf32>, %b: tensor<2x1x4xf32>) -> tensor<2x3x4xf32> {
  %0 = "tf.Sub"(%a, %b) : (tensor<3x1xf32>, tensor<2x1x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @remainder(
// XLA: mhlo.dynamic_broadcast_in_dim
// CHECK: mhlo.remainder
func.func @remainder(%a: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Mod"(%a, %c0) : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @sum(
// XLA: mhlo.constant dense<0.000000e+00> : tensor<f16>
// CHECK: mhlo.reduce
func.func @sum(%a: tensor<3x2xf16>) -> tensor<3xf16> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Sum"(%a, %c0) : (tensor<3x2xf16>, tensor<i32>) -> tensor<3xf16>
  return %0 : tensor<3xf16>
}

// CHECK-LABEL: @pool_gradient(
// CHECK: mhlo.select_and_scatter
// XLA-SAME: padding = dense<0>
func.func @pool_gradient(%a: tensor<1x4x4x1xf32>, %b: tensor<1x2x2x1xf32>, %c: tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = "tf.MaxPoolGrad"(%a, %b, %c) {ksize = [1, 2, 2, 1], strides = [1, 2, 2, 1], padding = "VALID"}
      : (tensor<1x4x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: @uniform(
// XLA: mhlo.slice
// CHECK: mhlo.rng
func.func @uniform() -> tensor<2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.RandomUniform"(%c0) : (tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
