// RUN: opt-tool --split-input-file --tfl-raise-target-subgraphs %s | FileCheck %s

!t = tensor<4xf32>

// Each device needs a result of the other, so only one of them can have a single subgraph.
// CHECK-LABEL: @crossed
// CHECK-NEXT: %[[A:.*]] = call @func_1_CPU_FLOAT(%arg0)
// CHECK-NEXT: %[[B:.*]]:2 = call @func_0_GPU_FLOAT(%arg0, %[[A]])
// CHECK-NEXT: %[[C:.*]] = call @func_2_CPU_FLOAT(%[[B]]#0)
// CHECK-NEXT: return %[[C]], %[[B]]#1
func.func @crossed(%x: !t) -> (!t, !t) {
  %0 = "tfl.exp"(%x) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (!t) -> !t
  %1 = "tfl.floor"(%x) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (!t) -> !t
  %2 = "tfl.ceil"(%0) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (!t) -> !t
  %3 = "tfl.sin"(%1) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (!t) -> !t
  return %2, %3 : !t, !t
}

// -----

!t = tensor<4xf32>
!variable = tensor<!tf_type.resource>

// CHECK-LABEL: @effects_keep_their_order
// CHECK-NEXT: call @func_0_CPU_FLOAT
// CHECK-NEXT: tfl.assign_variable
// CHECK-NEXT: call @func_1_CPU_FLOAT
func.func @effects_keep_their_order(%v: !variable, %x: !t) -> (!t, !t) {
  %0 = "tfl.read_variable"(%v) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (!variable) -> !t
  "tfl.assign_variable"(%v, %x) : (!variable, !t) -> ()
  %1 = "tfl.read_variable"(%v) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (!variable) -> !t
  return %0, %1 : !t, !t
}
