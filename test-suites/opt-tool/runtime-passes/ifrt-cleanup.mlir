// RUN: opt-tool --tf-device-cleanup --tf-identity-propagation %s | FileCheck %s

!t = tensor<2xf32>
!any = tensor<*xf32>

// Only TensorFlow's ops take another type, and a launch keeps its device.
// CHECK-LABEL: func @types
// CHECK-NEXT: %[[WIDE:.*]]:2 = "tf.IdentityN"(%arg0, %arg0) :
// CHECK-NEXT: "tf_device.launch"() <{device = "/GPU:0"}>
// CHECK-NEXT: "tf.Mul"(%arg0, %arg0) :
// CHECK: arith.negf %[[WIDE]]#1
func.func @types(%x: !t) -> (!any, !any) {
  %0 = "tf.Identity"(%x) {device = "/CPU:0"} : (!t) -> !t
  %1:2 = "tf.IdentityN"(%0, %x) : (!t, !t) -> (!t, !any)
  %2 = "tf_device.launch"() ({
    %3 = "tf.Mul"(%1#0, %1#1) {device = "/GPU:0"} : (!t, !any) -> !any
    tf_device.return %3 : !any
  }) {device = "/GPU:0"} : () -> !any
  %4 = arith.negf %1#1 : !any
  return %2, %4 : !any, !any
}

// It reads the reference before the assignment.
// CHECK-LABEL: func @reference
// CHECK-NEXT: %[[OLD:.*]] = "tf.Identity"
// CHECK: "tf.Neg"(%[[OLD]])
func.func @reference(%v: tensor<2x!tf_type.f32ref>, %x: !t) -> !t {
  %0 = "tf.Identity"(%v) : (tensor<2x!tf_type.f32ref>) -> !t
  %1 = "tf.Assign"(%v, %x) : (tensor<2x!tf_type.f32ref>, !t) -> tensor<2x!tf_type.f32ref>
  %2 = "tf.Neg"(%0) : (!t) -> !t
  return %2 : !t
}
