// A model that was trained with fake quantization needs no samples.
// RUN: opt-tool %s --to=tflite --verify-results | FileCheck %s --check-prefix=FLOAT
// RUN: opt-tool %s --quantize=int8 --integer-only --inference-input-type=int8 --inference-output-type=int8 | FileCheck %s

// FLOAT-COUNT-3: "tfl.quantize"
// FLOAT-NOT: "tfl.quantize"
// CHECK: @main(%arg0: tensor<1x2x!quant.uniform<i8:f32, {{.*}}:-128>>)
// CHECK-NOT: quantize"
// CHECK: "tfl.fully_connected"(%arg0,
// CHECK-NEXT: return

func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<2.55> : tensor<f32>} : () -> tensor<f32>
  %2 = "tf.FakeQuantWithMinMaxVars"(%x, %0, %1) : (tensor<1x2xf32>, tensor<f32>, tensor<f32>) -> tensor<1x2xf32>
  %3 = "tf.Const"() {value = dense<[[1.0, -0.5], [0.25, 0.75]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %4 = "tf.Const"() {value = dense<-1.27> : tensor<f32>} : () -> tensor<f32>
  %5 = "tf.Const"() {value = dense<1.27> : tensor<f32>} : () -> tensor<f32>
  %6 = "tf.FakeQuantWithMinMaxVars"(%3, %4, %5) {narrow_range = true} : (tensor<2x2xf32>, tensor<f32>, tensor<f32>) -> tensor<2x2xf32>
  %7 = "tf.MatMul"(%2, %6) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %8 = "tf.Const"() {value = dense<-6.4> : tensor<f32>} : () -> tensor<f32>
  %9 = "tf.Const"() {value = dense<6.35> : tensor<f32>} : () -> tensor<f32>
  %10 = "tf.FakeQuantWithMinMaxVars"(%7, %8, %9) : (tensor<1x2xf32>, tensor<f32>, tensor<f32>) -> tensor<1x2xf32>
  return %10 : tensor<1x2xf32>
}
