// RUN: opt-tool %s --tf-decompose-optionals --verify-results | FileCheck %s

// An identity of an optional becomes one of the tensor that it holds.

!v = tensor<3xf32>
!optional = tensor<!tf_type.variant<tensor<3xf32>>>

// CHECK-LABEL: @identities(
// CHECK-NEXT: %[[V0:.*]] = "tf.Identity"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %[[V1:.*]] = "tf.Identity"(%[[V0]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %[[V2:.*]]:2 = "tf.IdentityN"(%arg1, %[[V1]]) : (tensor<i32>, tensor<3xf32>) -> (tensor<i32>, tensor<3xf32>)
// CHECK-NEXT: return %[[V2]]#1, %[[V2]]#0 :
func.func @identities(%x: !v, %n: tensor<i32>) -> (!v, tensor<i32>) {
  %0 = "tf.OptionalFromValue"(%x) : (!v) -> !optional
  %1 = "tf.Identity"(%0) : (!optional) -> !optional
  %2:2 = "tf.IdentityN"(%n, %1) : (tensor<i32>, !optional) -> (tensor<i32>, !optional)
  %3 = "tf.OptionalGetValue"(%2#1) : (!optional) -> !v
  return %3, %2#0 : !v, tensor<i32>
}

// CHECK-LABEL: @from_outside(
// CHECK-NEXT: %[[V0:.*]] = "tf.Identity"(%arg0) : (tensor<!tf_type.variant<tensor<3xf32>>>) -> tensor<!tf_type.variant<tensor<3xf32>>>
// CHECK-NEXT: %[[V1:.*]] = "tf.OptionalGetValue"(%[[V0]])
// CHECK-NEXT: return %[[V1]] :
func.func @from_outside(%optional: !optional) -> !v {
  %0 = "tf.Identity"(%optional) : (!optional) -> !optional
  %1 = "tf.OptionalGetValue"(%0) : (!optional) -> !v
  return %1 : !v
}
