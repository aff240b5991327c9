// RUN: opt-tool --tfl-target-annotation=device-specs=GPU --tfl-raise-target-subgraphs %s -o %t
// RUN: opt-tool --tfl-get-alternative-subgraph=device-specs=GPU --tfl-compute-cost --tfl-pick-subgraphs %t | FileCheck %s
// RUN: not opt-tool --tfl-pick-subgraphs %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: has no 'tac.cost': run tfl-compute-cost first

!t = tensor<100xf32>

// CHECK-LABEL: @alone
// CHECK-NEXT: call @func_0_GPU_FLOAT(%arg0) {tac.device = "GPU"
func.func @alone(%x: !t) -> !t {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !t
  return %0 : !t
}

// The GPU adds faster, but not by as much as it costs to fetch the sum.
// CHECK-LABEL: @before_the_cpu
// CHECK-NEXT: call @func_1_CPU_FLOAT(%arg0) {tac.device = "CPU"
// CHECK-NEXT: call @func_2_CPU_FLOAT
func.func @before_the_cpu(%x: !t) -> !t {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !t
  %1 = "tfl.floor"(%0) : (!t) -> !t
  return %1 : !t
}
