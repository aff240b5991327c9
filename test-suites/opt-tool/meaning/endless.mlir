// RUN: opt-tool %s --canonicalize --split-input-file | FileCheck %s

// Patterns must not go round a cycle of values for ever.

// CHECK-LABEL: @dead_loop(
// CHECK-NEXT: return %arg0
func.func @dead_loop(%x: i32) -> i32 {
  %false = arith.constant false
  %c1 = arith.constant 1 : i32
  cf.cond_br %false, ^loop(%x : i32), ^end
^loop(%i: i32):
  %next = arith.addi %i, %c1 : i32
  cf.br ^loop(%next : i32)
^end:
  return %x : i32
}

// -----

// A module's body is a graph.
// CHECK: tf.Print
%c1 = arith.constant 1 : i32
%0 = arith.addi %0, %c1 : i32
%1 = tensor.from_elements %0 : tensor<i32>
%2 = "tf.Print"(%1) : (tensor<i32>) -> tensor<i32>
