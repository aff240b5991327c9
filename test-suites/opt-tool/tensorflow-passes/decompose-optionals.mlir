// RUN: opt-tool %s -tf-decompose-optionals -split-input-file | FileCheck %s --implicit-check-not=variant

!optional = tensor<!tf_type.variant<tensor<2xi64>>>

// CHECK:      func @main
// CHECK-NEXT:   %[[PICKED:.*]] = "tf.If"(%arg0, %arg1) {{.*}} -> tensor<2xi64>
// CHECK-NEXT:   return %[[PICKED]]
func.func @main(%flag: tensor<i1>, %x: tensor<2xi64>) -> tensor<2xi64> {
  %0 = "tf.If"(%flag, %x) {then_branch = @some, else_branch = @none, is_stateless = true}
      : (tensor<i1>, tensor<2xi64>) -> !optional
  %1 = "tf.OptionalGetValue"(%0) : (!optional) -> tensor<2xi64>
  return %1 : tensor<2xi64>
}

// CHECK:      func private @some
// CHECK-NEXT:   "tf.Identity"(%arg0)
func.func private @some(%x: tensor<2xi64>) -> !optional {
  %0 = "tf.OptionalFromValue"(%x) : (tensor<2xi64>) -> !optional
  return %0 : !optional
}

// CHECK:      func private @none
// CHECK-NEXT:   unrealized_conversion_cast to tensor<2xi64>
func.func private @none(%x: tensor<2xi64>) -> !optional {
  %0 = "tf.OptionalNone"() : () -> !optional
  return %0 : !optional
}

// -----

!v = tensor<4xf32>
!u = tensor<*xf32>

// A call hands on the types of values that are no optionals too.
// CHECK-LABEL: func.func @typed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.PartitionedCall"(%[[ARG0]]) <{f = @loose}> : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @typed(%x: !v) -> !u {
  %0 = "tf.PartitionedCall"(%x) {f = @loose} : (!v) -> !u
  return %0 : !u
}
// CHECK-LABEL: func.func private @loose(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    return %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func private @loose(%x: !u) -> !u {
  return %x : !u
}
