// RUN: opt-tool --mlir-to-graphdef %s | FileCheck %s

// The arguments and results of @main are nodes, repeated names are made unique, and control inputs come last, once.

module attributes {tf.versions = {bad_consumers = [3 : i32], min_consumer = 2 : i32, producer = 900 : i32}} {
  func.func @main(%x: tensor<4xf32> {tf.device = "/CPU:0"}) -> tensor<2xf32>
      attributes {tf.entry_function = {inputs = "x:0", outputs = "half"}} {
    %r = tf_executor.graph {
      %axis, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32> loc("z axis")
      %c1 = tf_executor.island wraps "tf.NoOp"() : () -> () loc(fused["NoOp:", "wait@outer"])
      %parts:2, %c2 = tf_executor.island(%c0, %c1, %c0) wraps "tf.Split"(%axis, %x)
          : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) loc("half")
      %same, %c3 = tf_executor.island wraps "tf.Cast"(%parts#1) : (tensor<2xf32>) -> tensor<2xf32>
          loc(callsite("inner@callee" at "call"))
      tf_executor.fetch %same : tensor<2xf32>
    }
    return %r : tensor<2xf32>
  }
}

// CHECK:      name: "x"
// CHECK-NEXT: op: "_Arg"
// CHECK-NEXT: device: "/CPU:0"
// CHECK:      name: "z.axis"
// CHECK:      name: "wait"
// CHECK:      name: "half_main_1"
// CHECK-NEXT: op: "Split"
// CHECK-NEXT: input: "z.axis"
// CHECK-NEXT: input: "x"
// CHECK-NEXT: input: "^wait"
// CHECK-NEXT: input: "^z.axis"
// CHECK-NEXT: attr {
// CHECK-NEXT:   key: "T"
// CHECK:        type: DT_FLOAT
// CHECK:        key: "num_split"
// CHECK-NEXT:   value {
// CHECK-NEXT:     i: 2
// CHECK:      name: "inner"
// CHECK-NEXT: op: "Identity"
// CHECK-NEXT: input: "half_main_1:1"
// CHECK:      original_node_names: "inner"
// CHECK-NEXT: original_func_names: "callee"
// CHECK:      name: "half"
// CHECK-NEXT: op: "_Retval"
// CHECK-NEXT: input: "inner"
// CHECK:      versions {
// CHECK-NEXT:   producer: 900
// CHECK-NEXT:   min_consumer: 2
// CHECK-NEXT:   bad_consumers: 3
