// RUN: opt-tool --tfrt-reconfig-batch-op="tfrt-min-num-batch-threads=5 tfrt-min-max-enqueued-batches=20 tfrt-batch-padding-policy=BATCH_DOWN" %s | FileCheck --check-prefix=LEAST %s
// RUN: opt-tool --tfrt-reconfig-batch-op="tfrt-max-batch-size=64 tfrt-allowed-batch-sizes=16,64 tfrt-batch-queue-global-prioritization-num-threads=6" %s | FileCheck --check-prefix=MERGED %s
// RUN: not opt-tool --tfrt-reconfig-batch-op=tfrt-allowed-batch-sizes=4,2 %s 2>&1 | FileCheck --check-prefix=UNSORTED %s
// RUN: not opt-tool --tfrt-reconfig-batch-op=tfrt-max-batch-size=-1 %s 2>&1 | FileCheck --check-prefix=NEGATIVE %s
// RUN: not opt-tool --tfrt-reconfig-batch-op=tfrt-batch-padding-policy=SIDEWAYS %s 2>&1 | FileCheck --check-prefix=POLICY %s
// UNSORTED: allowed batch sizes that are positive and increase
// NEGATIVE: negative setting
// POLICY: PAD_UP, BATCH_DOWN

!t = tensor<?xi32>

func.func private @same(%x: !t) -> !t {
  return %x : !t
}

// LEAST: batch_padding_policy = "BATCH_DOWN", {{.*}} max_enqueued_batches = 20 : i64, num_batch_threads = 5 : i64
// LEAST: max_enqueued_batches = 99 : i64, num_batch_threads = 8 : i64
// MERGED: low_priority_allowed_batch_sizes = [16, 64], low_priority_batch_timeout_micros = 30 : i64, low_priority_max_batch_size = 64 : i64, low_priority_max_enqueued_batches = 10 : i64
// MERGED-SAME: mixed_priority_policy = "priority_merge", num_batch_threads = 6 : i64
// MERGED: f = @same, low_priority_batch_timeout_micros = 30 : i64, low_priority_max_batch_size = 2 : i64, low_priority_max_enqueued_batches = 99 : i64
func.func @main(%x: !t) -> !t {
  %0 = "tf.BatchFunction"(%x) {f = @same, num_batch_threads = 1, max_batch_size = 8, batch_timeout_micros = 30, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  %1 = "tf.BatchFunction"(%0) {f = @same, num_batch_threads = 8, max_batch_size = 8, batch_timeout_micros = 30, max_enqueued_batches = 99, low_priority_max_batch_size = 2, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  return %1 : !t
}
