// RUN: opt-tool %s --tf-replicate-invariant-op-hoisting --split-input-file --verify-diagnostics | FileCheck %s

// What is the same in every replica runs once.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @replicas(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Exp"(%[[ARG2]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]]:2 = tf_device.replicate([%[[ARG0]], %[[ARG1]]] as %[[ARG3:[^ ,]+]]: tensor<4xf32>) {n = 2 : i32} {
// CHECK-NEXT:      %[[V2:[^ ,]+]] = "tf.Mul"(%[[ARG3]], %[[V0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:      tf_device.return %[[V2]] : tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @replicas(%a: !v, %b: !v, %shared: !v) {
  %out:2 = tf_device.replicate([%a, %b] as %x: !v) {n = 2 : i32} {
    %0 = "tf.Exp"(%shared) : (!v) -> !v
    %1 = "tf.Mul"(%x, %0) : (!v, !v) -> !v
    tf_device.return %1 : !v
  }
  return
}

// -----

// A device ordinal stays, and so does an op that holds one, or that has effects.

// CHECK-LABEL: func.func @ordinals(
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT:   "tf._TPUDeviceOrdinalPlaceholder"
// CHECK-NEXT:   "tf_device.cluster"
// CHECK:        "tf.Log.Event"
// CHECK-NEXT:   tf_device.return
func.func @ordinals() {
  tf_device.replicate {n = 2 : i32} {
    %0 = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
    "tf_device.cluster"() ({
      %1 = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
      tf_device.return
    }) : () -> ()
    "tf.Log.Event"() : () -> ()
    tf_device.return
  }
  return
}
