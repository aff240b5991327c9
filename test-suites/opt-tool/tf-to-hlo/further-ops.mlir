// The ops that TensorFlow's own pass leaves to XLA's kernels.
// RUN: opt-tool %s --tf-legalize-to-stablehlo --verify-results | FileCheck %s --implicit-check-not='"tf.'

// CHECK-LABEL: @diagonal(
// CHECK: stablehlo.select
func.func @diagonal(%a: tensor<2x3xf32>) -> tensor<2x3x2x3xf32> {
  %0 = "tf.Diag"(%a) : (tensor<2x3xf32>) -> tensor<2x3x2x3xf32>
  return %0 : tensor<2x3x2x3xf32>
}

// CHECK-LABEL: @placeholder(
// CHECK: stablehlo.broadcast_in_dim
func.func @placeholder() -> tensor<3xi32> {
  %0 = "tf.FakeParam"() {shape = #tf_type.shape<3>} : () -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @time_first(
// CHECK: stablehlo.gather
func.func @time_first(%a: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[4, 0, 2]> : tensor<3xi64>} : () -> tensor<3xi64>
  %0 = "tf.ReverseSequence"(%a, %c0) {batch_dim = 2, seq_dim = 0} : (tensor<4x2x3xf32>, tensor<3xi64>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: @batch_first(
// CHECK: stablehlo.gather
func.func @batch_first(%a: tensor<2x2x5xi32>, %b: tensor<2xi32>) -> tensor<2x2x5xi32> {
  %0 = "tf.ReverseSequence"(%a, %b) {batch_dim = 1, seq_dim = 2} : (tensor<2x2x5xi32>, tensor<2xi32>) -> tensor<2x2x5xi32>
  return %0 : tensor<2x2x5xi32>
}

// CHECK-LABEL: @sparse(
// CHECK: stablehlo.scatter
func.func @sparse(%a: tensor<2xf32>, %b: tensor<f32>) -> tensor<3x4xf32> {
  %c0 = "tf.Const"() {value = dense<[[0, 3], [2, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %c1 = "tf.Const"() {value = dense<[3, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.SparseToDense"(%c0, %c1, %a, %b)
      : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xf32>, tensor<f32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// CHECK-LABEL: @sparse_vector(
// CHECK: stablehlo.scatter
func.func @sparse_vector(%a: tensor<f32>, %b: tensor<f32>) -> tensor<5xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 4]> : tensor<2xi64>} : () -> tensor<2xi64>
  %c1 = "tf.Const"() {value = dense<5> : tensor<1xi64>} : () -> tensor<1xi64>
  %0 = "tf.SparseToDense"(%c0, %c1, %a, %b) : (tensor<2xi64>, tensor<1xi64>, tensor<f32>, tensor<f32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: @least(
// CHECK: stablehlo.sort
// CHECK: compare {{ *}}LT
func.func @least(%a: tensor<5x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xi32>) {
  %0:2 = "tf.ApproxTopK"(%a) {k = 2, reduction_dimension = 0, is_max_k = false}
      : (tensor<5x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return %0#0, %0#1 : tensor<2x3xf32>, tensor<2x3xi32>
}

// CHECK-LABEL: @pad_between(
// CHECK: low = [1, -1], high = [1, 0], interior = [1, 0]
func.func @pad_between(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<5x2xf32> {
  %c0 = "tf.Const"() {value = dense<[1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c2 = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.XlaPad"(%a, %b, %c0, %c1, %c2)
      : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<5x2xf32>
  return %0 : tensor<5x2xf32>
}

// CHECK-LABEL: @bessel(
// CHECK: stablehlo.sqrt
func.func @bessel(%a: tensor<16xf64>) -> tensor<16xf64> {
  %0 = "tf.BesselI0e"(%a) : (tensor<16xf64>) -> tensor<16xf64>
  return %0 : tensor<16xf64>
}

// CHECK-LABEL: @narrow_bessel(
// CHECK: -> tensor<16xf32>
func.func @narrow_bessel(%a: tensor<16xf16>) -> tensor<16xf16> {
  %0 = "tf.BesselI0e"(%a) : (tensor<16xf16>) -> tensor<16xf16>
  return %0 : tensor<16xf16>
}

// CHECK-LABEL: @quantile(
// CHECK: stablehlo.log_plus_one
func.func @quantile(%a: tensor<16xf32>) -> tensor<16xf32> {
  %0 = "tf.Ndtri"(%a) : (tensor<16xf32>) -> tensor<16xf32>
  return %0 : tensor<16xf32>
}

// CHECK-LABEL: @buckets_f32(
// CHECK: stablehlo.reduce
func.func @buckets_f32(%a: tensor<2x4xf32>) -> tensor<2x4xi32> {
  %0 = "tf.Bucketize"(%a) {boundaries = [-1.0 : f32, 0.0 : f32, 1.5 : f32]} : (tensor<2x4xf32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

// CHECK-LABEL: @buckets_i64(
// CHECK: stablehlo.reduce
func.func @buckets_i64(%a: tensor<2x4xi64>) -> tensor<2x4xi32> {
  %0 = "tf.Bucketize"(%a) {boundaries = [-1.0 : f32, 0.0 : f32, 1.5 : f32]} : (tensor<2x4xi64>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

// CHECK-LABEL: @fused(
// CHECK: stablehlo.convolution
// CHECK: stablehlo.add
// CHECK: stablehlo.maximum
func.func @fused(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x2x3xf32>, %c: tensor<3xf32>) -> tensor<1x4x4x3xf32> {
  %0 = "tf._FusedConv2D"(%a, %b, %c) {fused_ops = ["BiasAdd", "Relu"], num_args = 1, padding = "SAME",
      strides = [1, 1, 1, 1], operandSegmentSizes = array<i32: 1, 1, 1, 0>}
      : (tensor<1x4x4x2xf32>, tensor<2x2x2x3xf32>, tensor<3xf32>) -> tensor<1x4x4x3xf32>
  return %0 : tensor<1x4x4x3xf32>
}

// CHECK-LABEL: @fused_bytes(
// CHECK: stablehlo.convolution
// CHECK: stablehlo.convert %arg3
// CHECK: stablehlo.clamp
// CHECK: stablehlo.round_nearest_even
func.func @fused_bytes(%a: tensor<1x2x2x1xi8>, %b: tensor<1x1x1x1xi8>, %c: tensor<1xf32>, %d: tensor<1x2x2x1xi8>, %e: tensor<f32>, %f: tensor<f32>) -> tensor<1x2x2x1xi8> {
  %0 = "tf._FusedConv2D"(%a, %b, %c, %d, %e, %f) {fused_ops = ["BiasAdd"], num_args = 2, padding = "VALID",
      strides = [1, 1, 1, 1], operandSegmentSizes = array<i32: 1, 1, 2, 2>}
      : (tensor<1x2x2x1xi8>, tensor<1x1x1x1xi8>, tensor<1xf32>, tensor<1x2x2x1xi8>, tensor<f32>, tensor<f32>) -> tensor<1x2x2x1xi8>
  return %0 : tensor<1x2x2x1xi8>
}

// CHECK-LABEL: @suppression(
// CHECK: stablehlo.while
func.func @suppression(%a: tensor<7x4xf32>, %b: tensor<7xf32>) -> (tensor<4xi32>, tensor<i32>) {
  %c0 = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %c1 = "tf.Const"() {value = dense<0.05> : tensor<f32>} : () -> tensor<f32>
  %c2 = "tf.Const"() {value = dense<-0.5> : tensor<f32>} : () -> tensor<f32>
  %0:2 = "tf.NonMaxSuppressionV4"(%a, %b, %c0, %c1, %c2) {pad_to_max_output_size = true}
      : (tensor<7x4xf32>, tensor<7xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<4xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<4xi32>, tensor<i32>
}

// CHECK-LABEL: @integers(
// CHECK: stablehlo.rng %arg0, %arg1
func.func @integers(%a: tensor<i32>, %b: tensor<i32>) -> tensor<4xi32> {
  %c0 = "tf.Const"() {value = dense<4> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.RandomUniformInt"(%c0, %a, %b) : (tensor<1xi32>, tensor<i32>, tensor<i32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @bound(
// CHECK: @SetBound(%arg0) {{.*}}mhlo.literal = dense<9>
func.func @bound(%a: tensor<i32>) -> tensor<i32> {
  %c0 = "tf.Const"() {value = dense<9> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.XlaSetBound"(%a, %c0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: @to_shards(
// CHECK: @Sharding(%arg0) {{.*}}"{devices=[1,2]1,0}"
// CHECK: @SPMDFullToShardShape{{.*}}"{manual}"
func.func @to_shards(%a: tensor<3x4xf32>) -> tensor<3x2xf32> {
  %0 = "tf.XlaSpmdFullToShardShape"(%a) {manual_sharding = "\08\03\1A\02\01\02\22\02\01\00"}
      : (tensor<3x4xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @from_shards(
// CHECK: @Sharding(%arg0) {{.*}}"{manual}"
// CHECK: @SPMDShardToFullShape{{.*}}"{devices=[1,2]1,0}"
func.func @from_shards(%a: tensor<3x2xf32>) -> tensor<3x4xf32> {
  %0 = "tf.XlaSpmdShardToFullShape"(%a) {manual_sharding = "\08\03\1A\02\01\02\22\02\01\00", full_shape = #tf_type.shape<3x4>}
      : (tensor<3x2xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// CHECK-LABEL: @mean_shares(
// CHECK: "stablehlo.reduce_scatter"{{.*}}scatter_dimension = 1
// CHECK: dense<2.000000e+00>
// CHECK: stablehlo.divide
func.func @mean_shares(%a: tensor<3x4xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[0, 1]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %c1 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.XlaReduceScatter"(%a, %c0, %c1) {reduce_op = "Mean"}
      : (tensor<3x4xf32>, tensor<1x2xi32>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
