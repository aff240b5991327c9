// RUN: opt-tool %s --tf-tpu-update-embedding-enqueue-op-inputs --split-input-file --verify-diagnostics | FileCheck %s

// A layer for which no gradients are sent is enqueued for inference.

// CHECK-LABEL: func.func @main(
// CHECK: %cst = "tf.Const"() <{value = dense<"inference">
// CHECK: "tf.EnqueueTPUEmbeddingSparseTensorBatch"(%arg0, %arg0, %arg1, %cst) <{table_ids = [0]}> {_xla_outside_compilation = "0"}
// CHECK: %0 = "tf.RecvTPUEmbeddingActivations"() <{{.*}}}>
// CHECK: return
!v = tensor<4xf32>
!s = tensor<!tf_type.string>
!dyn = tensor<?xf32>

func.func @main(%x: tensor<?xi32>, %f: !dyn, %mode: !s) {
  "tf.EnqueueTPUEmbeddingSparseTensorBatch"(%x, %x, %f, %mode) {_tpu_embedding_layer = "a",
      _xla_outside_compilation = "0", table_ids = [0]} : (tensor<?xi32>, tensor<?xi32>, !dyn, !s) -> ()
  %a = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "a", config = ""} : () -> !v
  return
}

// -----

!s = tensor<!tf_type.string>
!dyn = tensor<?xf32>

func.func @never_received(%x: tensor<?xi32>, %f: !dyn, %mode: !s) {
  // expected-error @below {{must have a corresponding 'tf.RecvTPUEmbeddingActivations' op}}
  "tf.EnqueueTPUEmbeddingSparseTensorBatch"(%x, %x, %f, %mode) {_tpu_embedding_layer = "a",
      _xla_outside_compilation = "0", table_ids = [0]} : (tensor<?xi32>, tensor<?xi32>, !dyn, !s) -> ()
  return
}
