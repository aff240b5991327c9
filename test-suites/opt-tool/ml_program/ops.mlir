// RUN: opt-tool %s | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic | opt-tool | opt-tool | FileCheck %s

ml_program.global private mutable @step(0 : i64) : i64
ml_program.global public @weights(#ml_program.extern : tensor<8xf32>) : tensor<8xf32>

ml_program.func @swap(%new: i64) -> (i64, tensor<8xf32>) {
  %0 = ml_program.global_load @step : i64
  %1 = ml_program.global_load_const @weights : tensor<8xf32>
  ml_program.global_store @step = %new : i64
  ml_program.return %0, %1 : i64, tensor<8xf32>
}

ml_program.subgraph @ordered(%new: i64) -> i64 {
  %start = ml_program.token
  %old, %read = ml_program.global_load_graph @step ordering(() -> !ml_program.token) : i64
  %done = ml_program.global_store_graph @step = %new ordering(%start, %read -> !ml_program.token) : i64
  ml_program.output %old : i64
}

// CHECK: #extern = #ml_program.extern : tensor<8xf32>
// CHECK-NEXT: module {
// CHECK-NEXT: ml_program.global private mutable @step(0 : i64) : i64
// CHECK-NEXT: ml_program.global public @weights(#extern) : tensor<8xf32>
// CHECK-NEXT: ml_program.func @swap(%arg0: i64) -> (i64, tensor<8xf32>) {
// CHECK-NEXT: %step = ml_program.global_load @step : i64
// CHECK-NEXT: %weights = ml_program.global_load_const @weights : tensor<8xf32>
// CHECK-NEXT: ml_program.global_store @step = %arg0 : i64
// CHECK-NEXT: ml_program.return %step, %weights : i64, tensor<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: ml_program.subgraph @ordered(%arg0: i64) -> i64 {
// CHECK-NEXT: %0 = ml_program.token
// CHECK-NEXT: %result, %produceToken = ml_program.global_load_graph @step ordering(() -> !ml_program.token) : i64
// CHECK-NEXT: %1 = ml_program.global_store_graph @step = %arg0 ordering(%0, %produceToken -> !ml_program.token) : i64
// CHECK-NEXT: ml_program.output %result : i64
// CHECK-NEXT: }
