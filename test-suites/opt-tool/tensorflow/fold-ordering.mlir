// RUN: opt-tool %s --canonicalize | FileCheck %s

// Constant folding of the ops that search, and of numbers in strings.

// CHECK-LABEL: func.func @unique() -> (tensor<?xi32>, tensor<4xi32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[4, 2, 7]> : tensor<3xi32>}> : () -> tensor<?xi32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = "tf.Const"() <{value = dense<[0, 1, 0, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]] : tensor<?xi32>, tensor<4xi32>
// CHECK-NEXT:  }
func.func @unique() -> (tensor<?xi32>, tensor<4xi32>) {
  %a0 = "tf.Const"() {value = dense<[4, 2, 4, 7]> : tensor<4xi32>} : () -> tensor<4xi32>
  %r0, %r1 = "tf.Unique"(%a0)
    : (tensor<4xi32>) -> (tensor<?xi32>, tensor<4xi32>)
  return %r0, %r1 : tensor<?xi32>, tensor<4xi32>
}

// CHECK-LABEL: func.func @lower_bound() -> tensor<1x3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}1, 0, 3]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x3xi32>
// CHECK-NEXT:  }
func.func @lower_bound() -> tensor<1x3xi32> {
  %a0 = "tf.Const"() {value = dense<[[1, 3, 3]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %a1 = "tf.Const"() {value = dense<[[3, 0, 4]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %r0 = "tf.LowerBound"(%a0, %a1)
    : (tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
  return %r0 : tensor<1x3xi32>
}

// CHECK-LABEL: func.func @upper_bound() -> tensor<1x3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<{{\[\[}}3, 0, 3]]> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<1x3xi32>
// CHECK-NEXT:  }
func.func @upper_bound() -> tensor<1x3xi32> {
  %a0 = "tf.Const"() {value = dense<[[1, 3, 3]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %a1 = "tf.Const"() {value = dense<[[3, 0, 4]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %r0 = "tf.UpperBound"(%a0, %a1)
    : (tensor<1x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
  return %r0 : tensor<1x3xi32>
}

// CHECK-LABEL: func.func @bucketize() -> tensor<3xi32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[0, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    return %[[CST]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @bucketize() -> tensor<3xi32> {
  %a0 = "tf.Const"() {value = dense<[-1.0, 0.5, 9.0]> : tensor<3xf32>} : () -> tensor<3xf32>
  %r0 = "tf.Bucketize"(%a0) {boundaries = [0.0 : f32, 0.5 : f32]}
    : (tensor<3xf32>) -> tensor<3xi32>
  return %r0 : tensor<3xi32>
}

// CHECK-LABEL: func.func @number() -> tensor<2xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<[1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @number() -> tensor<2xf32> {
  %a0 = "tf.Const"() {value = dense<["1.5", "-2"]> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string>
  %r0 = "tf.StringToNumber"(%a0) {out_type = f32}
    : (tensor<2x!tf_type.string>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @word_stays() -> tensor<f32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<"one"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.StringToNumber"(%[[CST]]) {out_type = f32} : (tensor<!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    return %[[V0]] : tensor<f32>
// CHECK-NEXT:  }
func.func @word_stays() -> tensor<f32> {
  %a0 = "tf.Const"() {value = dense<"one"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %r0 = "tf.StringToNumber"(%a0) {out_type = f32}
    : (tensor<!tf_type.string>) -> tensor<f32>
  return %r0 : tensor<f32>
}
