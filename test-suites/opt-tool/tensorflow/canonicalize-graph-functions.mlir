// A limit on rewrites makes the pass work on the module as a whole, where it meets the function itself.
// RUN: opt-tool %s --canonicalize=max-num-rewrites=100 | FileCheck %s

// A node stays only if it is returned or waited for.
// CHECK-LABEL: @unused_nodes(
// CHECK: {{^ *}}{{[{]$}}
// CHECK-NEXT: %[[NEG:.*]], %{{.*}} = Neg(%x) name("returned")
// CHECK-NEXT: %{{.*}}, %[[DONE:.*]] = Abs(%x) name("awaited")
// CHECK-NEXT: return(%[[NEG]]) [%[[DONE]] {tfg.name = "awaited"}]
tfg.func @unused_nodes(%x: tensor<f32> {tfg.name = "x"}) -> (tensor<f32>) {
  %0:2 = Neg(%x) name("returned") : (tensor<f32>) -> (tensor<f32>)
  %1:2 = Abs(%x) name("awaited") : (tensor<f32>) -> (tensor<f32>)
  %2:2 = Exp(%x) name("feeds_unused") : (tensor<f32>) -> (tensor<f32>)
  %3:2 = Log(%2#0) name("unused") : (tensor<f32>) -> (tensor<f32>)
  return(%0#0) [%1#1 {tfg.name = "awaited"}] : tensor<f32>
}
