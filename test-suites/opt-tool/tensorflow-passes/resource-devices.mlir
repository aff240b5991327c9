// RUN: opt-tool %s --tf-resource-device-inference --tf-device-index-selector --split-input-file --verify-diagnostics | FileCheck %s
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-print -o /dev/null 2>&1 | FileCheck %s --check-prefix=PRINTED
// PRINTED: func.func private @leaf({{.*}} loc(

!r = tensor<!tf_type.resource<tensor<f32>>>

// A device reaches a function that comes before its caller. An identity that has one keeps it.
// CHECK-LABEL: func.func private @leaf(%arg0: {{.*}} {tf.device = "/GPU:1"})
// CHECK-NEXT:    "tf.Identity"(%arg0) {device = "/GPU:1"}
// CHECK-NEXT:    "tf.Identity"(%arg0) {device = "/CPU:0"}
func.func private @leaf(%r: !r) {
  %0 = "tf.Identity"(%r) : (!r) -> !r
  %1 = "tf.Identity"(%r) {device = "/CPU:0"} : (!r) -> !r
  return
}

// The index that only selects becomes that of the default branch.
// CHECK-LABEL: func.func @main(
// CHECK:         %[[LAST:.*]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:    "tf.DeviceIndex"
// CHECK-NEXT:    "tf.Case"(%[[LAST]],
func.func @main() -> tensor<i32> {
  %r = "tf.VarHandleOp"() {shared_name = "v", device = "/GPU:1"} : () -> !r
  %selects = "tf.DeviceIndex"() {device_names = ["GPU"]} : () -> tensor<i32>
  %seen = "tf.DeviceIndex"() {device_names = ["GPU"]} : () -> tensor<i32>
  "tf.Case"(%selects, %r) {branches = [@leaf, @leaf], is_stateless = false} : (tensor<i32>, !r) -> ()
  return %seen : tensor<i32>
}

// -----

func.func private @on_cpu(tensor<!tf_type.resource> {tf.device = "/CPU:0"})
func.func @main(%r: tensor<!tf_type.resource> {tf.device = "/GPU:0"}) {
  // expected-error @+1 {{Conflicting device assignment for resource}}
  func.call @on_cpu(%r) : (tensor<!tf_type.resource>) -> ()
  return
}

// -----

// expected-error @+1 {{tf dialect has no types, potentially meant !tf_type.resource}}
func.func private @from_an_old_dump(tensor<!tf.resource>)
