// RUN: opt-tool --tf-legalize-to-stablehlo --tf-shape-inference --tf-legalize-to-stablehlo --verify-results %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked 22 of 22 changed functions: no difference

// CHECK-LABEL: @rounding(
func.func @rounding(%a: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.Abs"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Ceil"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.Floor"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.Rint"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "tf.Round"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "tf.Sign"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %6 = "tf.Neg"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5, %6
    : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @powers(
func.func @powers(%a: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.Exp"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Expm1"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.Log"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.Log1p"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "tf.Rsqrt"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "tf.Sqrt"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %6 = "tf.Sigmoid"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5, %6
    : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @angles(
func.func @angles(%a: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.Sin"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Cos"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.Tan"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.Tanh"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "tf.Acos"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "tf.Asin"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %6 = "tf.Atan"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5, %6
    : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @special(
func.func @special(%a: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.Acosh"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Asinh"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.Atanh"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.Cosh"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "tf.Sinh"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "tf.Erf"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %6 = "tf.Erfc"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5, %6
    : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @activations(
func.func @activations(%a: tensor<?xf32>)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = "tf.Relu"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "tf.Relu6"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "tf.Elu"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %3 = "tf.Softplus"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %4 = "tf.Softsign"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %5 = "tf.LeakyRelu"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %6 = "tf.OnesLike"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %7 = "tf.ZerosLike"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7
    : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @gradients(
func.func @gradients(%a: tensor<4xf32>, %b: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.ReluGrad"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Relu6Grad"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.EluGrad"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.SoftplusGrad"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %4 = "tf.SoftsignGrad"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %5 = "tf.LeakyReluGrad"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %6 = "tf.SigmoidGrad"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5, %6
    : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @floats(
func.func @floats(%a: tensor<?xf32>, %b: tensor<?xf32>)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = "tf.AddV2"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "tf.Sub"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %2 = "tf.Mul"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "tf.RealDiv"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "tf.Maximum"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %5 = "tf.Minimum"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %6 = "tf.Pow"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %7 = "tf.Atan2"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7
    : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @quotients(
func.func @quotients(%a: tensor<6xi32>, %b: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>, tensor<6xi32>, tensor<6xi32>) {
  %0 = "tf.Div"(%a, %b) : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi32>
  %1 = "tf.Mod"(%a, %b) : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi32>
  %2 = "tf.FloorDiv"(%a, %b) : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi32>
  %3 = "tf.FloorMod"(%a, %b) : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi32>
  return %0, %1, %2, %3
    : tensor<6xi32>, tensor<6xi32>, tensor<6xi32>, tensor<6xi32>
}

// CHECK-LABEL: @unsigned_quotients(
func.func @unsigned_quotients(%a: tensor<6xui8>, %b: tensor<6xui8>)
    -> (tensor<6xui8>, tensor<6xui8>) {
  %0 = "tf.FloorDiv"(%a, %b) : (tensor<6xui8>, tensor<6xui8>) -> tensor<6xui8>
  %1 = "tf.FloorMod"(%a, %b) : (tensor<6xui8>, tensor<6xui8>) -> tensor<6xui8>
  return %0, %1
    : tensor<6xui8>, tensor<6xui8>
}

// CHECK-LABEL: @float_quotients(
func.func @float_quotients(%a: tensor<6xf32>, %b: tensor<6xf32>)
    -> (tensor<6xf32>, tensor<6xf32>) {
  %0 = "tf.FloorDiv"(%a, %b) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  %1 = "tf.FloorMod"(%a, %b) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %0, %1
    : tensor<6xf32>, tensor<6xf32>
}

// CHECK-LABEL: @bits(
func.func @bits(%a: tensor<4xi32>, %b: tensor<4xi32>)
    -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %0 = "tf.BitwiseAnd"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %1 = "tf.BitwiseOr"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %2 = "tf.BitwiseXor"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0, %1, %2
    : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @comparisons(
func.func @comparisons(%a: tensor<4xf32>, %b: tensor<4xf32>)
    -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %0 = "tf.Less"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = "tf.LessEqual"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = "tf.Greater"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %3 = "tf.GreaterEqual"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %4 = "tf.Equal"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %5 = "tf.NotEqual"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0, %1, %2, %3, %4, %5
    : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: @parts(
func.func @parts(%a: tensor<4xcomplex<f32>>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = "tf.Real"(%a) : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %1 = "tf.Imag"(%a) : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %2 = "tf.ComplexAbs"(%a) : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %3 = "tf.Angle"(%a) : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  return %0, %1, %2, %3
    : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @signed_shift(
// CHECK: stablehlo.shift_right_arithmetic
func.func @signed_shift(%a: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = "tf.Const"() {value = dense<3> : tensor<i8>} : () -> tensor<i8>
  %0 = "tf.RightShift"(%a, %c0) : (tensor<4xi8>, tensor<i8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: @unsigned_shift(
// CHECK: stablehlo.shift_right_logical
func.func @unsigned_shift(%a: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = "tf.Const"() {value = dense<3> : tensor<ui8>} : () -> tensor<ui8>
  %0 = "tf.RightShift"(%a, %c0) : (tensor<4xui8>, tensor<ui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: @truth(
// CHECK: stablehlo.convert
func.func @truth(%a: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "tf.Cast"(%a) : (tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: @scalar_truth(
// CHECK: NE
func.func @scalar_truth(%a: tensor<i32>) -> tensor<i1> {
  %0 = "tf.ToBool"(%a) : (tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}

// CHECK-LABEL: @clip(
// CHECK: stablehlo.clamp
func.func @clip(%a: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %c0 = "tf.Const"() {value = dense<-0.5> : tensor<f32>} : () -> tensor<f32>
  %c1 = "tf.Const"() {value = dense<0.75> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.ClipByValue"(%a, %c0, %c1) : (tensor<?x2xf32>, tensor<f32>, tensor<f32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: @bias(
// CHECK: dims = [1]
func.func @bias(%a: tensor<?x3x2x2xf32>, %b: tensor<3xf32>) -> tensor<?x3x2x2xf32> {
  %0 = "tf.BiasAdd"(%a, %b) {data_format = "NCHW"} : (tensor<?x3x2x2xf32>, tensor<3xf32>) -> tensor<?x3x2x2xf32>
  return %0 : tensor<?x3x2x2xf32>
}

// CHECK-LABEL: @rows(
// CHECK: dims = [0]
func.func @rows(%a: tensor<2xi1>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Select"(%a, %b, %c) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @dynamic_rows(
// CHECK: shape.cstr_eq
func.func @dynamic_rows(%a: tensor<?xi1>, %b: tensor<?x3xf32>, %c: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "tf.Select"(%a, %b, %c) : (tensor<?xi1>, tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @choice(
// CHECK: stablehlo.select
func.func @choice(%a: tensor<3xi1>, %b: tensor<2x1xf32>, %c: tensor<f32>) -> tensor<2x3xf32> {
  %0 = "tf.SelectV2"(%a, %b, %c) : (tensor<3xi1>, tensor<2x1xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
