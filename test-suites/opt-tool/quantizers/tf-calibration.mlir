// DEFINE: %{lift} = opt-tool %s --quant-add-quantization-unit-loc --quant-lift-quantizable-spots-as-functions=skip-node=head
// RUN: %{lift} --quant-insert-custom-aggregation-ops=test-case=HISTOGRAM_PERCENTILE \
// RUN:   --tf-stablehlo-insert-calibration-statistics-saver=aggregator-ops-to-ignore=given | FileCheck %s --check-prefix=WATCH
// RUN: %{lift} --quant-add-dump-tensor-op='debugger_type=float_per_layer log-dir=logs' | FileCheck %s --check-prefix=DUMP
// RUN: opt-tool %s --quant-convert-tf-custom-aggregator-op-to-quant-stats --verify-results | FileCheck %s --check-prefix=STATS

!t = tensor<2x2xf32>

// WATCH-LABEL: func @layers
// WATCH: "tf.CustomAggregator"(%arg0) {{.*}}id = "composite_matmul_fn_2_arg_0_calibration_method_3"{{.*}}num_bins = 512
// WATCH: @composite_matmul_fn_2
// WATCH-NEXT: id = "composite_matmul_fn_2_calibration_method_3"
// WATCH-NEXT: @composite_matmul_fn_1}> :
// WATCH-NEXT: "tf.CalibrationStatisticsSaver"{{.*}}output_file_path = "layers_0.pb"
// DUMP-LABEL: func @layers
// DUMP: %[[OWN:[0-9]+]] = {{.*}}@composite_matmul_fn_2}
// DUMP-NEXT: "tf.DumpTensor"(%[[OWN]]){{.*}}func_name = "layers", log_dir_path = "logs/composite_matmul_fn_2", node_name = "body"
// DUMP-NEXT: %[[TWIN:[0-9]+]] = {{.*}}@composite_matmul_fn_2_0}> :
// DUMP-NEXT: "tf.DumpTensor"(%[[TWIN]]){{.*}}"unquantized_tensor_data.pb"
// DUMP-NEXT: "tf.PartitionedCall"(%[[TWIN]],
// DUMP-NEXT: return
func.func @layers(%x: !t) -> !t {
  %w = "tf.Const"() {value = dense<0.5> : !t} : () -> !t
  %0 = "tf.MatMul"(%x, %w) : (!t, !t) -> !t loc(fused["MatMul:", "body"])
  %1 = "tf.MatMul"(%0, %w) : (!t, !t) -> !t loc(fused["MatMul:", "head"])
  return %1 : !t
}

// WATCH-LABEL: func @branches
// WATCH: is_stateless = false
func.func @branches(%c: tensor<i1>, %x: !t) -> !t {
  %0 = "tf.If"(%c, %x) {then_branch = @layers, else_branch = @measured, is_stateless = true} : (tensor<i1>, !t) -> !t
  return %0 : !t
}

// WATCH-LABEL: func @measured
// WATCH-NOT: Saver
// STATS-LABEL: func @measured
// STATS-NEXT: "quantization.stats"(%arg0) <{layerStats = dense<[-1.000000e+00, 3.000000e+00]>
// STATS-NEXT: return
func.func @measured(%x: !t) -> !t {
  %0:4 = "tf.CustomAggregator"(%x) {id = "given", min = -1.0 : f32, max = 3.0 : f32, calibration_method = 1 : i32, num_bins = 0 : i32, min_percentile = 0.0 : f32, max_percentile = 0.0 : f32} : (!t) -> (!t, tensor<f32>, tensor<f32>, tensor<0xi64>)
  return %0#0 : !t
}
