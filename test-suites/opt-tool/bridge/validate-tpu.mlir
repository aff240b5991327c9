// RUN: opt-tool %s --tf-tpu-validate-inputs --split-input-file --verify-diagnostics

// A cluster's boundary ops must fit its replicas, and its shardings its cores.

!v = tensor<4xf32>

func.func @main(%x: !v) {
  tf_executor.graph {
    %meta = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2} : () -> ()
    // expected-error @below {{TF2XLA TPU bridge input check: number of inputs inconsistent. num_replicas=2 no. of}}
    %in, %in_done = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %x, %x) : (!v, !v, !v) -> !v
    %a, %a_done = tf_executor.island wraps "tf.Sin"(%in) {_tpu_replicate = "c"} : (!v) -> !v
    %out:2, %out_done = tf_executor.island wraps "tf.TPUReplicatedOutput"(%a) : (!v) -> (!v, !v)
    tf_executor.fetch
  }
  return
}

// -----

!v = tensor<4xf32>

func.func @main(%x: !v) {
  tf_executor.graph {
    %meta = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 1} : () -> ()
    // expected-error @below {{TF2XLA TPU bridge input check: invalid sharding device 5 for num_cores_per_replica =}}
    %a, %a_done = tf_executor.island wraps "tf.Sin"(%x) {_tpu_replicate = "c",
        _XlaSharding = "\08\01\1A\01\01\22\01\05"} : (!v) -> !v
    tf_executor.fetch
  }
  return
}
