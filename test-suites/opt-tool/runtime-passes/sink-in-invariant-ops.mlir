// RUN: opt-tool --tfrt-sink-in-invariant-ops %s | FileCheck %s

!t = tensor<1xf32>
!var = tensor<!tf_type.resource<tensor<1xf32>>>

// The first argument is a batch of constants, and the last a new variable on each run.
// CHECK-LABEL: @batched
// CHECK-NEXT: %[[COPY:.*]] = "tf.Const"
// CHECK-NEXT: "tf.Use"(%arg0, %[[COPY]], %arg2)
func.func private @batched(%batch: !t, %captured: !t, %fresh: !var) {
  "tf.Use"(%batch, %captured, %fresh) : (!t, !t, !var) -> ()
  return
}

// CHECK-LABEL: @returns_unranked
// CHECK-NEXT: %[[COPY:.*]] = "tf.Const"
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%[[COPY]])
// CHECK-NEXT: return %[[CAST]]
func.func private @returns_unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}

// CHECK-LABEL: @public
// CHECK-NEXT: return %arg0
func.func @public(%x: !t) -> !t {
  return %x : !t
}

func.func @main() {
  %c = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %fresh = "tf.VarHandleOp"() {container = "", shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> !var
  "tf.BatchFunction"(%c, %c, %fresh) {f = @batched, batch_timeout_micros = 1, max_batch_size = 2, num_batch_threads = 1, operandSegmentSizes = array<i32: 1, 2>} : (!t, !t, !var) -> ()
  %0 = "tf.PartitionedCall"(%c) {f = @returns_unranked} : (!t) -> tensor<*xf32>
  %1 = "tf.PartitionedCall"(%c) {f = @public} : (!t) -> !t
  return
}
