// TensorFlow's elementwise ops, activations and reductions.
// RUN: opt-tool --tf-to-tosa-pipeline --verify-results --trials 20 %s 2>%t \
// RUN:   | FileCheck %s --implicit-check-not='tf.'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: checked [[ALL:[0-9]+]] of [[ALL]] changed functions: no difference

// CHECK-LABEL: @abs(
func.func @abs(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Abs"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @ceil(
func.func @ceil(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Ceil"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @cos(
func.func @cos(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Cos"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @erf(
func.func @erf(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Erf"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @erfc(
func.func @erfc(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Erfc"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @exp(
func.func @exp(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Exp"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @floor(
func.func @floor(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Floor"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @log(
func.func @log(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Log"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @neg(
func.func @neg(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @reciprocal(
func.func @reciprocal(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Reciprocal"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @round(
func.func @round(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Round"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @rsqrt(
func.func @rsqrt(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Rsqrt"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sigmoid(
func.func @sigmoid(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Sigmoid"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sign(
func.func @sign(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Sign"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sin(
func.func @sin(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Sin"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sqrt(
func.func @sqrt(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Sqrt"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @square(
func.func @square(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Square"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @tanh(
func.func @tanh(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Tanh"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @elu(
func.func @elu(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Elu"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @relu(
func.func @relu(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Relu"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @relu6(
func.func @relu6(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Relu6"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @softplus(
func.func @softplus(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Softplus"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @softsign(
func.func @softsign(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Softsign"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @softmax(
func.func @softmax(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Softmax"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @logsoftmax(
func.func @logsoftmax(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.LogSoftmax"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @selu(
func.func @selu(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Selu"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @neg_i8(
func.func @neg_i8(%a: tensor<4xi8>) -> tensor<*xi8> {
  %0 = "tf.Neg"(%a) : (tensor<4xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @sign_i8(
func.func @sign_i8(%a: tensor<4xi8>) -> tensor<*xi8> {
  %0 = "tf.Sign"(%a) : (tensor<4xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @invert_i8(
func.func @invert_i8(%a: tensor<4xi8>) -> tensor<*xi8> {
  %0 = "tf.Invert"(%a) : (tensor<4xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @relu_i8(
func.func @relu_i8(%a: tensor<4xi8>) -> tensor<*xi8> {
  %0 = "tf.Relu"(%a) : (tensor<4xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @relu6_i8(
func.func @relu6_i8(%a: tensor<4xi8>) -> tensor<*xi8> {
  %0 = "tf.Relu6"(%a) : (tensor<4xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @logicalnot(
func.func @logicalnot(%a: tensor<3xi1>) -> tensor<*xi1> {
  %0 = "tf.LogicalNot"(%a) : (tensor<3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @addv2(
func.func @addv2(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.AddV2"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @sub(
func.func @sub(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Sub"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @mul(
func.func @mul(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Mul"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @realdiv(
func.func @realdiv(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.RealDiv"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @floordiv(
func.func @floordiv(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.FloorDiv"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @maximum(
func.func @maximum(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Maximum"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @minimum(
func.func @minimum(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Minimum"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @pow(
func.func @pow(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Pow"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @squareddifference(
func.func @squareddifference(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.SquaredDifference"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @atan2(
func.func @atan2(%a: tensor<?x1x3xf32>, %b: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Atan2"(%a, %b) : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @div_i32(
func.func @div_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.Div"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @floordiv_i32(
func.func @floordiv_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.FloorDiv"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @floormod_i32(
func.func @floormod_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.FloorMod"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @leftshift_i32(
func.func @leftshift_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.LeftShift"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @rightshift_i32(
func.func @rightshift_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.RightShift"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @bitwiseand_i32(
func.func @bitwiseand_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.BitwiseAnd"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @bitwiseor_i32(
func.func @bitwiseor_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.BitwiseOr"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @bitwisexor_i32(
func.func @bitwisexor_i32(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.BitwiseXor"(%a, %b) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @floordiv_i16(
func.func @floordiv_i16(%a: tensor<5xi16>, %b: tensor<5xi16>) -> tensor<*xi16> {
  %0 = "tf.FloorDiv"(%a, %b) : (tensor<5xi16>, tensor<5xi16>) -> tensor<*xi16>
  return %0 : tensor<*xi16>
}

// CHECK-LABEL: @floormod_i16(
func.func @floormod_i16(%a: tensor<5xi16>, %b: tensor<5xi16>) -> tensor<*xi16> {
  %0 = "tf.FloorMod"(%a, %b) : (tensor<5xi16>, tensor<5xi16>) -> tensor<*xi16>
  return %0 : tensor<*xi16>
}

// CHECK-LABEL: @equal(
func.func @equal(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xi1> {
  %0 = "tf.Equal"(%a, %b) : (tensor<2x3xf32>, tensor<f32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @notequal(
func.func @notequal(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xi1> {
  %0 = "tf.NotEqual"(%a, %b) : (tensor<2x3xf32>, tensor<f32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @less(
func.func @less(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xi1> {
  %0 = "tf.Less"(%a, %b) : (tensor<2x3xf32>, tensor<f32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @lessequal(
func.func @lessequal(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xi1> {
  %0 = "tf.LessEqual"(%a, %b) : (tensor<2x3xf32>, tensor<f32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @greater(
func.func @greater(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xi1> {
  %0 = "tf.Greater"(%a, %b) : (tensor<2x3xf32>, tensor<f32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @greaterequal(
func.func @greaterequal(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xi1> {
  %0 = "tf.GreaterEqual"(%a, %b) : (tensor<2x3xf32>, tensor<f32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @less_unsigned(
func.func @less_unsigned(%a: tensor<6xui8>, %b: tensor<6xui8>) -> tensor<*xi1> {
  %0 = "tf.Less"(%a, %b) : (tensor<6xui8>, tensor<6xui8>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @logicaland(
func.func @logicaland(%a: tensor<2x1xi1>, %b: tensor<3xi1>) -> tensor<*xi1> {
  %0 = "tf.LogicalAnd"(%a, %b) : (tensor<2x1xi1>, tensor<3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @logicalor(
func.func @logicalor(%a: tensor<2x1xi1>, %b: tensor<3xi1>) -> tensor<*xi1> {
  %0 = "tf.LogicalOr"(%a, %b) : (tensor<2x1xi1>, tensor<3xi1>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @add_n(
func.func @add_n(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.AddN"(%a, %b, %c) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @clip(
func.func @clip(%a: tensor<4xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<-1.0> : tensor<f32>
  %c2 = arith.constant dense<2.0> : tensor<f32>
  %0 = "tf.ClipByValue"(%a, %c1, %c2) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @leaky_relu(
func.func @leaky_relu(%a: tensor<5xf32>) -> tensor<*xf32> {
  %0 = "tf.LeakyRelu"(%a) {alpha = -0.5 : f32} : (tensor<5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @fake_quant(
// CHECK: tosa.floor
func.func @fake_quant(%a: tensor<8xf32>) -> tensor<*xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%a) {min = -1.5 : f32, max = 3.0 : f32, num_bits = 5, narrow_range = true} : (tensor<8xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @cast_truncates(
// CHECK: tosa.ceil
// CHECK: tosa.floor
func.func @cast_truncates(%a: tensor<8xf32>) -> tensor<*xi32> {
  %0 = "tf.Cast"(%a) : (tensor<8xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @cast_to_bool(
func.func @cast_to_bool(%a: tensor<8xf32>) -> tensor<*xi1> {
  %0 = "tf.Cast"(%a) : (tensor<8xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @cast_from_bool(
func.func @cast_from_bool(%a: tensor<8xi1>) -> tensor<*xf32> {
  %0 = "tf.Cast"(%a) : (tensor<8xi1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @cast_wraps(
func.func @cast_wraps(%a: tensor<8xi32>) -> tensor<*xi8> {
  %0 = "tf.Cast"(%a) : (tensor<8xi32>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: @cast_from_unsigned(
// CHECK: input_unsigned = true
func.func @cast_from_unsigned(%a: tensor<8xui8>) -> tensor<*xf32> {
  %0 = "tf.Cast"(%a) : (tensor<8xui8>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @cast_to_unsigned(
// CHECK: output_unsigned = true
func.func @cast_to_unsigned(%a: tensor<8xi32>) -> tensor<*xui16> {
  %0 = "tf.Cast"(%a) : (tensor<8xi32>) -> tensor<*xui16>
  return %0 : tensor<*xui16>
}

// CHECK-LABEL: @cast_to_half(
func.func @cast_to_half(%a: tensor<8xf32>) -> tensor<*xf16> {
  %0 = "tf.Cast"(%a) : (tensor<8xf32>) -> tensor<*xf16>
  return %0 : tensor<*xf16>
}

// CHECK-LABEL: @sum(
// CHECK: axis = 0
// CHECK: axis = 2
func.func @sum(%a: tensor<2x3x?xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[-1, 0]> : tensor<2xi32>
  %0 = "tf.Sum"(%a, %c1) : (tensor<2x3x?xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @prod(
func.func @prod(%a: tensor<2x3xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tf.Prod"(%a, %c1) {keep_dims = true} : (tensor<2x3xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @max(
func.func @max(%a: tensor<2x3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[0, 1]> : tensor<2xi64>
  %0 = "tf.Max"(%a, %c1) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @min(
func.func @min(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<0> : tensor<1xi32>
  %0 = "tf.Min"(%a, %c1) : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @all(
func.func @all(%a: tensor<2x3xi1>) -> tensor<*xi1> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tf.All"(%a, %c1) : (tensor<2x3xi1>, tensor<i32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @any(
func.func @any(%a: tensor<2x3xi1>) -> tensor<*xi1> {
  %c1 = arith.constant dense<0> : tensor<i32>
  %0 = "tf.Any"(%a, %c1) : (tensor<2x3xi1>, tensor<i32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: @mean(
func.func @mean(%a: tensor<?x3x2xf32>) -> tensor<*xf32> {
  %c1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "tf.Mean"(%a, %c1) : (tensor<?x3x2xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @mean_of_halves(
func.func @mean_of_halves(%a: tensor<4x5xf16>) -> tensor<*xf16> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tf.Mean"(%a, %c1) : (tensor<4x5xf16>, tensor<i32>) -> tensor<*xf16>
  return %0 : tensor<*xf16>
}

// CHECK-LABEL: @mean_of_integers(
// CHECK: tosa.intdiv
func.func @mean_of_integers(%a: tensor<2x3xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tf.Mean"(%a, %c1) : (tensor<2x3xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @arg_max(
func.func @arg_max(%a: tensor<3x4xf32>) -> tensor<*xi64> {
  %c1 = arith.constant dense<-1> : tensor<i32>
  %0 = "tf.ArgMax"(%a, %c1) : (tensor<3x4xf32>, tensor<i32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: @arg_min(
func.func @arg_min(%a: tensor<3x4xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<0> : tensor<i32>
  %0 = "tf.ArgMin"(%a, %c1) : (tensor<3x4xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @cumsum(
func.func @cumsum(%a: tensor<2x5xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<1> : tensor<i32>
  %0 = "tf.Cumsum"(%a, %c1) : (tensor<2x5xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @cumsum_backward(
func.func @cumsum_backward(%a: tensor<6x2xi32>) -> tensor<*xi32> {
  %c1 = arith.constant dense<0> : tensor<i32>
  %0 = "tf.Cumsum"(%a, %c1) {exclusive = true, reverse = true} : (tensor<6x2xi32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: @batch_norm(
func.func @batch_norm(%a: tensor<2x3x2x2xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>) -> tensor<*xf32> {
  %c4 = arith.constant dense<[0.5, 1.0, 2.0]> : tensor<3xf32>
  %0:6 = "tf.FusedBatchNormV3"(%a, %b, %c, %d, %c4) {data_format = "NCHW", is_training = false, epsilon = 0.01 : f32} : (tensor<2x3x2x2xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %0#0 : tensor<*xf32>
}
