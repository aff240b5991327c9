// Each lowering is checked by what it computes once its function is inlined into a caller with constants.
// RUN: opt-tool %s -test-tf-lower-tf -o %t
// RUN: FileCheck %s --check-prefix=GONE < %t
// RUN: opt-tool %t -inline -canonicalize | FileCheck %s

// GONE-NOT: {{tf\.(Round|Lgamma|Roll|MatrixBandPart|SpaceToBatchND|BatchToSpaceND)}}

func.func private @round(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Round"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @halves_go_to_even
// CHECK-SAME: () -> tensor<4xf32> {
// CHECK-NEXT: %[[RESULT:.*]] = "tf.Const"() <{value = dense<[-2.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>}>
// CHECK-NEXT: return %[[RESULT]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @halves_go_to_even() -> tensor<4xf32> {
  %x = arith.constant dense<[-1.5, -0.5, 2.5, 2.6]> : tensor<4xf32>
  %0 = call @round(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func private @lgamma(%x: tensor<3xf64>) -> tensor<3xf64> {
  %0 = "tf.Lgamma"(%x) : (tensor<3xf64>) -> tensor<3xf64>
  return %0 : tensor<3xf64>
}

// The logarithms of 24 and of twice the root of pi, and a pole.
// CHECK-LABEL: @log_gamma
// CHECK-SAME: () -> tensor<3xf64> {
// CHECK-NEXT: %[[RESULT:.*]] = "tf.Const"() <{value = dense<[3.17805383034{{[0-9]*}}, 1.26551212348{{[0-9]*}}, 0x7FF0000000000000]> : tensor<3xf64>}>
// CHECK-NEXT: return %[[RESULT]] : tensor<3xf64>
// CHECK-NEXT: }
func.func @log_gamma() -> tensor<3xf64> {
  %x = arith.constant dense<[5.0, -0.5, -2.0]> : tensor<3xf64>
  %0 = call @lgamma(%x) : (tensor<3xf64>) -> tensor<3xf64>
  return %0 : tensor<3xf64>
}

func.func private @roll_and_band(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %back = arith.constant dense<-1> : tensor<i32>
  %0 = "tf.Roll"(%x, %back, %back) : (tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> tensor<2x3xi32>
  %1 = "tf.MatrixBandPart"(%0, %zero, %back) : (tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> tensor<2x3xi32>
  return %1 : tensor<2x3xi32>
}

// CHECK-LABEL: @upper_triangle_of_rolled
// CHECK-SAME: () -> tensor<2x3xi32> {
// CHECK-NEXT: %[[RESULT:.*]] = "tf.Const"() <{value = dense<{{.}}[2, 3, 1], [0, 6, 4]]> : tensor<2x3xi32>}>
// CHECK-NEXT: return %[[RESULT]] : tensor<2x3xi32>
// CHECK-NEXT: }
func.func @upper_triangle_of_rolled() -> tensor<2x3xi32> {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %0 = call @roll_and_band(%x) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

func.func private @there_and_back(%x: tensor<1x3xi32>) -> (tensor<2x2xi32>, tensor<1x3xi32>) {
  %block = arith.constant dense<2> : tensor<1xi32>
  %edge = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %0 = "tf.SpaceToBatchND"(%x, %block, %edge) : (tensor<1x3xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  %1 = "tf.BatchToSpaceND"(%0, %block, %edge) : (tensor<2x2xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x3xi32>
  return %0, %1 : tensor<2x2xi32>, tensor<1x3xi32>
}

// CHECK-LABEL: @blocks
// CHECK-DAG: %[[THERE:.*]] = "tf.Const"() <{value = dense<{{.}}[0, 8], [7, 9]]> : tensor<2x2xi32>}>
// CHECK-DAG: %[[BACK:.*]] = "tf.Const"() <{value = dense<{{.}}[7, 8, 9]]> : tensor<1x3xi32>}>
// CHECK-NEXT: return %[[THERE]], %[[BACK]] : tensor<2x2xi32>, tensor<1x3xi32>
// CHECK-NEXT: }
func.func @blocks() -> (tensor<2x2xi32>, tensor<1x3xi32>) {
  %x = arith.constant dense<[[7, 8, 9]]> : tensor<1x3xi32>
  %0:2 = call @there_and_back(%x) : (tensor<1x3xi32>) -> (tensor<2x2xi32>, tensor<1x3xi32>)
  return %0#0, %0#1 : tensor<2x2xi32>, tensor<1x3xi32>
}

// CHECK-LABEL: @strings_have_no_zero
// CHECK-NEXT: %[[ZEROS:.*]] = "tf.ZerosLike"(%arg0)
// CHECK-NEXT: return %[[ZEROS]]
func.func @strings_have_no_zero(%x: tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string> {
  %0 = "tf.ZerosLike"(%x) : (tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string>
  return %0 : tensor<2x!tf_type.string>
}
