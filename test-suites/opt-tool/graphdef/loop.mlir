// RUN: opt-tool --mlir-to-graphdef %s | FileCheck %s

// The two halves of a back edge are one node, and the executor's ops get the attributes that their types imply.

func.func @main(%start: tensor<i32>, %go: tensor<i1>) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : tensor<i32>
    %in, %c1 = tf_executor.Enter %start frame "loop" : tensor<i32> loc("enter")
    %now, %which, %c2 = tf_executor.Merge %in, %back : tensor<i32> loc("merge")
    %no, %yes, %c3 = tf_executor.Switch %now, %go : tensor<i32> loc("switch")
    tf_executor.NextIteration.Sink [%token] %yes, %c2 : tensor<i32> loc("next")
    tf_executor.fetch
  }
  return
}

// CHECK:      op: "Merge"
// CHECK-NEXT: input: "enter"
// CHECK-NEXT: input: "next"
// CHECK-NEXT: attr {
// CHECK-NEXT:   key: "N"
// CHECK-NEXT:   value {
// CHECK-NEXT:     i: 2
// CHECK:      name: "next"
// CHECK-NEXT: op: "NextIteration"
// CHECK-NEXT: input: "switch:1"
// CHECK-NEXT: input: "^merge"
// CHECK-NEXT: attr {
// CHECK-NEXT:   key: "T"
// CHECK-NEXT:   value {
// CHECK-NEXT:     type: DT_INT32
