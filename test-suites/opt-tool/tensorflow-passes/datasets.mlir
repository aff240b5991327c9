// RUN: opt-tool %s --tf-data-optimization --tf-decompose-reduce-dataset --split-input-file --verify-diagnostics | FileCheck %s

!d = tensor<!tf_type.variant>
!n = tensor<i64>

// The function comes from the map, and the shapes from the batch.
// CHECK-LABEL: func.func @batches(
// CHECK:         %[[ONE:.*]] = "tf.Const"() <{value = dense<1> : tensor<i64>}>
// CHECK:         %[[A:.*]] = "tf.MapAndBatchDataset"(%arg0, %arg1, %arg1, %[[ONE]], %arg2)
// CHECK-SAME:      f = @add{{.*}}output_shapes = [#tf_type.shape<?>]{{.*}}preserve_cardinality = true
// CHECK:         %[[CALLS:.*]] = "tf.Cast"(%arg3)
// CHECK:         "tf.MapAndBatchDataset"(%[[A]], %arg1, %arg1, %[[CALLS]], %arg2)
func.func @batches(%d: !d, %n: !n, %drops: tensor<i1>, %calls: tensor<i32>) -> !d {
  %0 = "tf.MapDataset"(%d, %n) {f = @add, output_shapes = [#tf_type.shape<>], output_types = [i64], preserve_cardinality = true} : (!d, !n) -> !d
  %1 = "tf.BatchDatasetV2"(%0, %n, %drops) {output_shapes = [#tf_type.shape<?>], output_types = [i64]} : (!d, !n, tensor<i1>) -> !d
  %2 = "tf.ParallelMapDataset"(%1, %n, %calls) {f = @add, output_shapes = [#tf_type.shape<?>], output_types = [i64]} : (!d, !n, tensor<i32>) -> !d
  %3 = "tf.BatchDatasetV2"(%2, %n, %drops) {output_shapes = [#tf_type.shape<?x?>], output_types = [i64]} : (!d, !n, tensor<i1>) -> !d
  return %3 : !d
}

// Only the reduction that is marked for XLA becomes a loop.
// CHECK-LABEL: func.func @sums(
// CHECK:         "tf.MakeIterator"(%arg0,
// CHECK:         %[[LOOP:.*]]:2 = "tf.WhileRegion"(%{{.*}}, %arg1)
// CHECK:           %[[ELEMENT:.*]] = "tf.OptionalGetValue"
// CHECK-NEXT:      func.call @add(%{{.*}}, %[[ELEMENT]]) {_xla_compile_device_type = "CPU"}
// CHECK:         "tf.ReduceDataset"(%arg0, %[[LOOP]]#1)
func.func @sums(%d: !d, %n: !n) -> !n {
  %0 = "tf.ReduceDataset"(%d, %n) {f = @add, Tstate = [i64], Targuments = [], output_shapes = [#tf_type.shape<>], output_types = [i64], _xla_compile_device_type = "CPU"} : (!d, !n) -> !n
  %1 = "tf.ReduceDataset"(%d, %0) {f = @add, Tstate = [i64], Targuments = [], output_shapes = [#tf_type.shape<>], output_types = [i64]} : (!d, !n) -> !n
  return %1 : !n
}
func.func private @add(%a: !n, %b: !n) -> !n {
  %0 = "tf.AddV2"(%a, %b) : (!n, !n) -> !n
  return %0 : !n
}

// -----

func.func @no_element(%d: tensor<!tf_type.variant>, %n: tensor<i64>) {
  // expected-error @+1 {{needs a function from the state and an element to the next state}}
  %0 = "tf.ReduceDataset"(%d, %n) {f = @same, Tstate = [i64], Targuments = [], output_shapes = [#tf_type.shape<>], output_types = [i64], _xla_compile_device_type = "CPU"} : (tensor<!tf_type.variant>, tensor<i64>) -> tensor<i64>
  return
}
func.func private @same(%a: tensor<i64>) -> tensor<i64> {
  return %a : tensor<i64>
}
