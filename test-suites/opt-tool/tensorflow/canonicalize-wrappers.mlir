// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// Launches, clusters and islands shed what they need not hold.

!v = tensor<3xf32>
!text = tensor<!tf_type.string>

// CHECK-LABEL: @empty_launch(
// CHECK-NEXT: return %arg1, %arg0 :
func.func @empty_launch(%x: !v, %y: !v) -> (!v, !v) {
  %0:2 = "tf_device.launch"() ({
    tf_device.return %y, %x : !v, !v
  }) {device = "/CPU:0"} : () -> (!v, !v)
  return %0#0, %0#1 : !v, !v
}

// CHECK-LABEL: @string_through_cluster(
// CHECK-NEXT: %[[V0:.*]] = "tf_device.cluster"() ({
// CHECK-NEXT: %[[V1:.*]] = "tf.Neg"(%arg1)
// CHECK-NEXT: tf_device.return %[[V1]] :
// CHECK-NEXT: })
// CHECK-NEXT: return %arg0, %[[V0]] :
func.func @string_through_cluster(%name: !text, %x: !v) -> (!text, !v) {
  %0:2 = "tf_device.cluster"() ({
    %1 = "tf.Neg"(%x) : (!v) -> !v
    tf_device.return %name, %1 : !text, !v
  }) : () -> (!text, !v)
  return %0#0, %0#1 : !text, !v
}

// The second empty island waits for another, so it stays.
// CHECK-LABEL: @empty_islands(
// CHECK-NEXT: %[[V0:.*]]:2 = tf_executor.graph {
// CHECK-NEXT: %[[OUTPUTS:.*]], %[[CONTROL:.*]] = tf_executor.island wraps "tf.Neg"(%arg0)
// CHECK-NEXT: %[[OUTPUTS_0:.*]], %[[CONTROL_1:.*]] = tf_executor.island(%[[CONTROL]]) {
// CHECK-NEXT: tf_executor.yield %arg0 :
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.fetch %[[OUTPUTS]], %[[OUTPUTS_0]] :
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]]#0, %[[V0]]#1 :
func.func @empty_islands(%x: !v) -> (!v, !v) {
  %results:2 = tf_executor.graph {
    %same, %idle = tf_executor.island {
      tf_executor.yield %x : !v
    }
    %negated, %done = tf_executor.island wraps "tf.Neg"(%same) : (!v) -> !v
    %later, %waited = tf_executor.island(%done) {
      tf_executor.yield %x : !v
    }
    tf_executor.fetch %negated, %later : !v, !v
  }
  return %results#0, %results#1 : !v, !v
}
