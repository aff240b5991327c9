// These sums are exact, so any slip in an offset or a padding shows.
// RUN: opt-tool %s --quant-replace-cast-hacks-with-tf-xla-ops --verify-results | FileCheck %s

// CHECK-LABEL: func @padded
// CHECK-DAG: dense<6> : tensor<1x1x1x1xi32>
// CHECK-DAG: dense<3> : tensor<i8>
// CHECK: tf.PadV2
// CHECK-NEXT: tf.XlaConvV2
func.func @padded(%x: tensor<1x3x4x1xi8>) -> tensor<1x2x4x1xi32> {
  %w = "tf.Const"() {value = dense<[[[[1]], [[2]]], [[[3]], [[-4]]]]> : tensor<2x2x1x1xi8>} : () -> tensor<2x2x1x1xi8>
  %y = "tf.Identity"(%w) : (tensor<2x2x1x1xi8>) -> tensor<2x2x1x1xi8>
  %a_zero = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %a_wide = "tf.Cast"(%x) : (tensor<1x3x4x1xi8>) -> tensor<1x3x4x1xi32>
  %a = "tf.Sub"(%a_wide, %a_zero) : (tensor<1x3x4x1xi32>, tensor<i32>) -> tensor<1x3x4x1xi32>
  %b_zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %b_wide = "tf.Cast"(%y) : (tensor<2x2x1x1xi8>) -> tensor<2x2x1x1xi32>
  %b = "tf.Sub"(%b_wide, %b_zero) : (tensor<2x2x1x1xi32>, tensor<i32>) -> tensor<2x2x1x1xi32>
  %0 = "tf.Conv2D"(%a, %b) {padding = "SAME", strides = [1, 2, 1, 1], dilations = [1, 1, 2, 1]} : (tensor<1x3x4x1xi32>, tensor<2x2x1x1xi32>) -> tensor<1x2x4x1xi32>
  return %0 : tensor<1x2x4x1xi32>
}

// CHECK-LABEL: func @any_size
// CHECK: tf.Shape
// CHECK: tf.PadV2
// CHECK-NEXT: tf.XlaConvV2
func.func @any_size(%x: tensor<1x?x?x1xi8>) -> tensor<1x?x?x1xi32> {
  %w = "tf.Const"() {value = dense<[[[[1]], [[2]]], [[[3]], [[-4]]]]> : tensor<2x2x1x1xi8>} : () -> tensor<2x2x1x1xi8>
  %y = "tf.Identity"(%w) : (tensor<2x2x1x1xi8>) -> tensor<2x2x1x1xi8>
  %a_zero = "tf.Const"() {value = dense<-7> : tensor<i32>} : () -> tensor<i32>
  %a_wide = "tf.Cast"(%x) : (tensor<1x?x?x1xi8>) -> tensor<1x?x?x1xi32>
  %a = "tf.Sub"(%a_wide, %a_zero) : (tensor<1x?x?x1xi32>, tensor<i32>) -> tensor<1x?x?x1xi32>
  %b_zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %b_wide = "tf.Cast"(%y) : (tensor<2x2x1x1xi8>) -> tensor<2x2x1x1xi32>
  %b = "tf.Sub"(%b_wide, %b_zero) : (tensor<2x2x1x1xi32>, tensor<i32>) -> tensor<2x2x1x1xi32>
  %0 = "tf.Conv2D"(%a, %b) {padding = "SAME", strides = [1, 2, 1, 1]} : (tensor<1x?x?x1xi32>, tensor<2x2x1x1xi32>) -> tensor<1x?x?x1xi32>
  return %0 : tensor<1x?x?x1xi32>
}

// CHECK-LABEL: func @weights_with_zero_point
// CHECK: tf.Conv2D
func.func @weights_with_zero_point(%x: tensor<1x2x2x1xi8>) -> tensor<1x1x1x1xi32> {
  %w = "tf.Const"() {value = dense<[[[[1]], [[2]]], [[[3]], [[-4]]]]> : tensor<2x2x1x1xi8>} : () -> tensor<2x2x1x1xi8>
  %y = "tf.Identity"(%w) : (tensor<2x2x1x1xi8>) -> tensor<2x2x1x1xi8>
  %a_zero = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %a_wide = "tf.Cast"(%x) : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi32>
  %a = "tf.Sub"(%a_wide, %a_zero) : (tensor<1x2x2x1xi32>, tensor<i32>) -> tensor<1x2x2x1xi32>
  %b_zero = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %b_wide = "tf.Cast"(%y) : (tensor<2x2x1x1xi8>) -> tensor<2x2x1x1xi32>
  %b = "tf.Sub"(%b_wide, %b_zero) : (tensor<2x2x1x1xi32>, tensor<i32>) -> tensor<2x2x1x1xi32>
  %0 = "tf.Conv2D"(%a, %b) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x2x2x1xi32>, tensor<2x2x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

// CHECK-LABEL: func @transposed
// CHECK: tf.XlaDotV2
func.func @transposed(%x: tensor<3x2xi8>, %y: tensor<4x3xi8>) -> tensor<2x4xi32> {
  %a_zero = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %a_wide = "tf.Cast"(%x) : (tensor<3x2xi8>) -> tensor<3x2xi32>
  %a = "tf.Sub"(%a_wide, %a_zero) : (tensor<3x2xi32>, tensor<i32>) -> tensor<3x2xi32>
  %b_zero = "tf.Const"() {value = dense<-5> : tensor<i32>} : () -> tensor<i32>
  %b_wide = "tf.Cast"(%y) : (tensor<4x3xi8>) -> tensor<4x3xi32>
  %b = "tf.Sub"(%b_wide, %b_zero) : (tensor<4x3xi32>, tensor<i32>) -> tensor<4x3xi32>
  %0 = "tf.MatMul"(%a, %b) {transpose_a = true, transpose_b = true} : (tensor<3x2xi32>, tensor<4x3xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

// CHECK-LABEL: func @broadcast
// CHECK: tf.BroadcastArgs
// CHECK: tf.XlaDotV2
func.func @broadcast(%x: tensor<?x2x?xi8>, %y: tensor<?x4xi8>) -> tensor<?x2x4xi32> {
  %a_zero = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %a_wide = "tf.Cast"(%x) : (tensor<?x2x?xi8>) -> tensor<?x2x?xi32>
  %a = "tf.Sub"(%a_wide, %a_zero) : (tensor<?x2x?xi32>, tensor<i32>) -> tensor<?x2x?xi32>
  %b_zero = "tf.Const"() {value = dense<-5> : tensor<i32>} : () -> tensor<i32>
  %b_wide = "tf.Cast"(%y) : (tensor<?x4xi8>) -> tensor<?x4xi32>
  %b = "tf.Sub"(%b_wide, %b_zero) : (tensor<?x4xi32>, tensor<i32>) -> tensor<?x4xi32>
  %0 = "tf.BatchMatMulV2"(%a, %b) {} : (tensor<?x2x?xi32>, tensor<?x4xi32>) -> tensor<?x2x4xi32>
  return %0 : tensor<?x2x4xi32>
}

// CHECK-LABEL: func @einsum
// CHECK: tf.XlaDotV2
// CHECK: tf.Transpose
func.func @einsum(%x: tensor<2x3x4xi8>, %y: tensor<4x2x5xi8>) -> tensor<5x2x3xi32> {
  %a_zero = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %a_wide = "tf.Cast"(%x) : (tensor<2x3x4xi8>) -> tensor<2x3x4xi32>
  %a = "tf.Sub"(%a_wide, %a_zero) : (tensor<2x3x4xi32>, tensor<i32>) -> tensor<2x3x4xi32>
  %b_zero = "tf.Const"() {value = dense<-5> : tensor<i32>} : () -> tensor<i32>
  %b_wide = "tf.Cast"(%y) : (tensor<4x2x5xi8>) -> tensor<4x2x5xi32>
  %b = "tf.Sub"(%b_wide, %b_zero) : (tensor<4x2x5xi32>, tensor<i32>) -> tensor<4x2x5xi32>
  %0 = "tf.Einsum"(%a, %b) {equation = "bik,kbj->jbi"} : (tensor<2x3x4xi32>, tensor<4x2x5xi32>) -> tensor<5x2x3xi32>
  return %0 : tensor<5x2x3xi32>
}

// CHECK-LABEL: func @constant_einsum
// CHECK: dense<{{\[\[}}9, 21]]>
// CHECK: tf.XlaDotV2
func.func @constant_einsum(%x: tensor<3x2xi8>) -> tensor<3x2xi32> {
  %w = "tf.Const"() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> tensor<2x2xi8>
  %y = "tf.Identity"(%w) : (tensor<2x2xi8>) -> tensor<2x2xi8>
  %a_zero = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %a_wide = "tf.Cast"(%x) : (tensor<3x2xi8>) -> tensor<3x2xi32>
  %a = "tf.Sub"(%a_wide, %a_zero) : (tensor<3x2xi32>, tensor<i32>) -> tensor<3x2xi32>
  %b_zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %b_wide = "tf.Cast"(%y) : (tensor<2x2xi8>) -> tensor<2x2xi32>
  %b = "tf.Sub"(%b_wide, %b_zero) : (tensor<2x2xi32>, tensor<i32>) -> tensor<2x2xi32>
  %0 = "tf.Einsum"(%a, %b) {equation = "ik,jk->ij"} : (tensor<3x2xi32>, tensor<2x2xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}
