// HLO's random numbers are not TensorFlow's, so they are checked by their mean and their range.
// RUN: opt-tool %s --tf-legalize-to-stablehlo -o %t
// RUN: not grep '"tf\.' %t
// RUN: opt-tool %t --run | FileCheck %s

func.func private @survey(%x: tensor<20000xf32>) -> tensor<3xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %least = "tf.Min"(%x, %axis) : (tensor<20000xf32>, tensor<i32>) -> tensor<f32>
  %mean = "tf.Mean"(%x, %axis) : (tensor<20000xf32>, tensor<i32>) -> tensor<f32>
  %most = "tf.Max"(%x, %axis) : (tensor<20000xf32>, tensor<i32>) -> tensor<f32>
  %all = "tf.Pack"(%least, %mean, %most) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<3xf32>
  %ten = "tf.Const"() {value = dense<10.0> : tensor<f32>} : () -> tensor<f32>
  %scaled = "tf.Mul"(%all, %ten) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %tenths = "tf.Round"(%scaled) : (tensor<3xf32>) -> tensor<3xf32>
  return %tenths : tensor<3xf32>
}

func.func @main() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %shape = "tf.Const"() {value = dense<20000> : tensor<1xi32>} : () -> tensor<1xi32>
  // CHECK: [-20.0, {{-?}}0.0, 20.0]
  %truncated = "tf.TruncatedNormal"(%shape) : (tensor<1xi32>) -> tensor<20000xf32>
  %0 = func.call @survey(%truncated) : (tensor<20000xf32>) -> tensor<3xf32>

  // From one to two deviations above a mean of 1, where the mean is 1.383 of them.
  // CHECK: [30.0, 38.0, 50.0]
  %mean = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %deviation = "tf.Const"() {value = dense<2.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %low = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %high = "tf.Const"() {value = dense<5.0> : tensor<f32>} : () -> tensor<f32>
  %tail = "tf.ParameterizedTruncatedNormal"(%shape, %mean, %deviation, %low, %high)
      : (tensor<1xi32>, tensor<f32>, tensor<1xf32>, tensor<f32>, tensor<f32>) -> tensor<20000xf32>
  %1 = func.call @survey(%tail) : (tensor<20000xf32>) -> tensor<3xf32>

  // Class 2 is four times as likely as class 1, and the others cannot be.
  // CHECK: [10.0, 18.0, 20.0]
  %logits = "tf.Const"() {value = dense<[[0xFF800000, 0.0, 1.386294, 0x7FC00000]]> : tensor<1x4xf32>} : () -> tensor<1x4xf32>
  %count = "tf.Const"() {value = dense<20000> : tensor<i32>} : () -> tensor<i32>
  %classes = "tf.Multinomial"(%logits, %count) : (tensor<1x4xf32>, tensor<i32>) -> tensor<1x20000xi64>
  %flat = "tf.Reshape"(%classes, %shape) : (tensor<1x20000xi64>, tensor<1xi32>) -> tensor<20000xi64>
  %numbers = "tf.Cast"(%flat) : (tensor<20000xi64>) -> tensor<20000xf32>
  %2 = func.call @survey(%numbers) : (tensor<20000xf32>) -> tensor<3xf32>
  return %0, %1, %2 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}
