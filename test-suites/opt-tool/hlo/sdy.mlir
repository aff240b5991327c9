// RUN: opt-tool %s | opt-tool --mlir-print-op-generic | opt-tool --emit-bytecode | opt-tool | FileCheck %s

sdy.mesh @m = <["x"=2, "y"=4], device_ids=[7,6,5,4,3,2,1,0]>
// CHECK:         sdy.mesh @m = <["x"=2, "y"=4], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>
// CHECK-LABEL: func.func @f(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x", ?}p1, {"y":(1)2}], replicated={"y":(2)2}>}, %[[ARG1:[^ ,]+]]: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}], unreduced={"y"}>}, %[[ARG2:[^ ,]+]]: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = sdy.all_gather [{"x"}, {}] %[[ARG2]] out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = sdy.all_slice [{}, {"y"}] %[[ARG2]] out_sharding=<@m, [{"x"}, {"y"}]> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = sdy.all_reduce {"y"} %[[ARG1]] out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = sdy.all_to_all [{"x"}: 0->1] %[[ARG2]] out_sharding=<@m, [{}, {"x"}]> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = sdy.collective_permute %[[ARG2]] out_sharding=<@m, [{"y":(1)2}, {}]> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = sdy.reduce_scatter [{}, {"y"}] %[[ARG1]] out_sharding=<@m, [{"x"}, {"y"}]> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = sdy.sharded_to_unreduced [{"x"}, {}] %[[ARG2]] out_sharding=<@m, [{}, {}], unreduced={"x"}> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = sdy.replicated_to_unreduced {"y"} %[[ARG2]] out_sharding=<@m, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = sdy.propagation_barrier %[[ARG2]] allowed_direction=BACKWARD : tensor<8x8xf32>
// CHECK-NEXT:    sdy.sharding_group %[[ARG2]] group_id=3 : tensor<8x8xf32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = sdy.constant dense<1.000000e+00> : tensor<2xf32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = sdy.named_computation<"n">(%[[ARG2]]) in_shardings=[<@m, [{}, {}]>] (%[[ARG3:[^ ,]+]]: tensor<8x8xf32>) {
// CHECK-NEXT:      sdy.return %[[ARG3]] : tensor<8x8xf32>
// CHECK-NEXT:    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = sdy.reshard %[[ARG2]] <mesh<["a"=2]>, [{?}, {"a"}]> : tensor<8x8xf32>
// CHECK-NEXT:    %[[V12:[^ ,]+]] = stablehlo.custom_call @x(%[[ARG2]]) {sdy.sharding = #sdy.sharding_per_value<[<@m, [{}, {"y", "x"}]>]>, sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([i, k]) {i=4, j=2, k=8} reduction={j} need_replication={k}, custom>} : (tensor<8x8xf32>) -> tensor<4x8xf32>
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x", ?}p1, {"y":(1)2}], replicated={"y":(2)2}>}, %b: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}], unreduced={"y"}>}, %c: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_gather [{"x"}, {}] %c out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  %1 = sdy.all_slice [{}, {"y"}] %c out_sharding=<@m, [{"x"}, {"y"}]> : tensor<8x8xf32>
  %2 = sdy.all_reduce {"y"} %b out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  %3 = sdy.all_to_all [{"x"}: 0->1] %c out_sharding=<@m, [{}, {"x"}]> : tensor<8x8xf32>
  %4 = sdy.collective_permute %c out_sharding=<@m, [{"y":(1)2}, {}]> : tensor<8x8xf32>
  %5 = sdy.reduce_scatter [{}, {"y"}] %b out_sharding=<@m, [{"x"}, {"y"}]> : tensor<8x8xf32>
  %6 = sdy.sharded_to_unreduced [{"x"}, {}] %c out_sharding=<@m, [{}, {}], unreduced={"x"}> : tensor<8x8xf32>
  %7 = sdy.replicated_to_unreduced {"y"} %c out_sharding=<@m, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
  %8 = sdy.propagation_barrier %c allowed_direction=BACKWARD : tensor<8x8xf32>
  sdy.sharding_group %c group_id=3 : tensor<8x8xf32>
  %9 = sdy.constant dense<1.0> : tensor<2xf32>
  %10 = sdy.named_computation<"n">(%c) in_shardings=[<@m, [{}, {}]>] (%x: tensor<8x8xf32>) { sdy.return %x : tensor<8x8xf32> } : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %11 = sdy.reshard %c <mesh<["a"=2]>, [{?}, {"a"}]> : tensor<8x8xf32>
  %12 = stablehlo.custom_call @x(%c) {sdy.sharding = #sdy.sharding_per_value<[<@m, [{}, {"y", "x"}]>]>, sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([i, k]) {i=4, j=2, k=8} reduction={j} need_replication={k}, custom>} : (tensor<8x8xf32>) -> tensor<4x8xf32>
  return
}
