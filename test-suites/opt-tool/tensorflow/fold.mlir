// RUN: opt-tool %s --canonicalize | FileCheck %s

// CHECK-LABEL: @chain
// CHECK-NEXT: dense<{{\[}}[11, 14], [22, 25], [33, 36]]> : tensor<3x2xi32>}> : () -> tensor<*xi32>
// CHECK-NEXT: return
func.func @chain() -> tensor<*xi32> {
  %x = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %row = "tf.Const"() {value = dense<[10, 20, 30]> : tensor<3xi32>} : () -> tensor<3xi32>
  %order = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Add"(%x, %row) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  %1 = "tf.Transpose"(%0, %order) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}

// CHECK-LABEL: @strings_backwards
// CHECK-NEXT: dense<{{\[}}["c", "a"]]> : tensor<1x2x!tf_type.string>
func.func @strings_backwards() -> tensor<*x!tf_type.string> {
  %x = "tf.Const"() {value = dense<["a", "b", "c"]> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
  %zeros = "tf.Const"() {value = dense<0> : tensor<2xi32>} : () -> tensor<2xi32>
  %steps = "tf.Const"() {value = dense<[1, -2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%x, %zeros, %zeros, %steps) {new_axis_mask = 1, begin_mask = 2, end_mask = 2}
    : (tensor<3x!tf_type.string>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: @running_sums
// CHECK-NEXT: dense<[6, 4, 0]>
func.func @running_sums() -> tensor<3xi32> {
  %x = "tf.Const"() {value = dense<[1, 2, 4]> : tensor<3xi32>} : () -> tensor<3xi32>
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Cumsum"(%x, %axis) {exclusive = true, reverse = true} : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @convolution
// CHECK-NEXT: dense<{{\[+}}2.100000e+01], [4.200000e+01], [4.000000e+00]]]]>
func.func @convolution() -> tensor<1x1x3x1xf32> {
  %x = "tf.Const"() {value = dense<[[[[1.0], [2.0], [4.0]]]]> : tensor<1x1x3x1xf32>} : () -> tensor<1x1x3x1xf32>
  %w = "tf.Const"() {value = dense<[[[[1.0]], [[10.0]]]]> : tensor<1x2x1x1xf32>} : () -> tensor<1x2x1x1xf32>
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x1x3x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x1x3x1xf32>
  return %0 : tensor<1x1x3x1xf32>
}

// An op that would fail, one that is marked to stay, and one whose result would be large are all left alone.
// CHECK-LABEL: @left_alone
// CHECK: "tf.FloorDiv"
// CHECK: "tf.Identity"
// CHECK: "tf.Tile"
func.func @left_alone() -> (tensor<2xi32>, tensor<2xi32>, tensor<8000xi32>) {
  %x = "tf.Const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %times = "tf.Const"() {value = dense<4000> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.FloorDiv"(%x, %x) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = "tf.Identity"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %2 = "tf.Tile"(%x, %times) : (tensor<2xi32>, tensor<1xi32>) -> tensor<8000xi32>
  return %0, %1, %2 : tensor<2xi32>, tensor<2xi32>, tensor<8000xi32>
}

// CHECK-LABEL: @static_part_of_shape
// CHECK-NEXT: dense<7> : tensor<i64>
// CHECK-NEXT: return
func.func @static_part_of_shape(%x: tensor<?x7xf32>) -> tensor<i64> {
  %last = "tf.Const"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<1xi32>
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Shape"(%x) : (tensor<?x7xf32>) -> tensor<2xi64>
  %1 = "tf.StridedSlice"(%0, %last, %one, %one) {shrink_axis_mask = 1} : (tensor<2xi64>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i64>
  return %1 : tensor<i64>
}
