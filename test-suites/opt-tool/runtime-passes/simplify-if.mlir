// RUN: opt-tool --tfrt-deduplicate-if-result %s | FileCheck %s --check-prefix=RESULTS
// RUN: opt-tool --tfrt-remove-tf-if-const-args %s | FileCheck %s --check-prefix=CONSTANTS

!t = tensor<f32>

func.func private @yes(%a: !t, %b: !t, %c: !t) -> (!t, !t, !t, !t) {
  return %a, %b, %a, %a : !t, !t, !t, !t
}

func.func private @no(%a: !t, %b: !t, %c: !t) -> (!t, !t, !t, !t) {
  return %c, %b, %b, %c : !t, !t, !t, !t
}

// Only the last result repeats another in both branches. Two ops share the copies.
// RESULTS: func private @"yes/tfrt_dedup_results"
// RESULTS-NEXT: return %arg0, %arg1, %arg0 :
// RESULTS: func private @"no/tfrt_dedup_results"
// RESULTS-NEXT: return %arg2, %arg1, %arg1 :
// RESULTS-NOT: func private
// RESULTS: %[[R:.*]]:3 = "tf.If"
// RESULTS-NEXT: "tf.If"(%arg0, %[[R]]#2, %[[R]]#0, %[[R]]#1) <{else_branch = @"no/tfrt_dedup_results"

// CONSTANTS: func private @yes_removed_const_args_0(%arg0: tensor<f32>)
// CONSTANTS-NEXT: %[[ONE:.*]] = "tf.Const"() <{value = dense<1.0
// CONSTANTS-NEXT: %[[TWO:.*]] = "tf.Const"() <{value = dense<2.0
// CONSTANTS-NEXT: "tf.StatefulPartitionedCall"(%[[ONE]], %arg0, %[[TWO]])
// CONSTANTS: "tf.If"(%arg0, %arg1) <{else_branch = @no_removed_const_args_0
// CONSTANTS-NEXT: else_branch = @no,
func.func @main(%c: tensor<i1>, %x: !t) -> !t {
  %one = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %two = "tf.Const"() {value = dense<2.0> : !t} : () -> !t
  %0:4 = "tf.If"(%c, %one, %x, %two) {then_branch = @yes, else_branch = @no, is_stateless = true} : (tensor<i1>, !t, !t, !t) -> (!t, !t, !t, !t)
  %1:4 = "tf.If"(%c, %0#2, %0#3, %0#1) {then_branch = @yes, else_branch = @no, is_stateless = true} : (tensor<i1>, !t, !t, !t) -> (!t, !t, !t, !t)
  return %1#3 : !t
}
