// RUN: opt-tool --mlir-to-graphdef %s | FileCheck %s
// RUN: opt-tool --mlir-to-graphdef --tf-export-entry-func-to-flib %s | FileCheck %s --check-prefix=ALL
// RUN: opt-tool --mlir-to-graphdef --tf-export-original-func-name %s | FileCheck %s --check-prefix=ORIGINAL

// A function follows those that it calls. Its inputs name outputs: a callee's results, or those of the op registry.

func.func @main() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

func.func @Outer(%x: tensor<f32>, %s: tensor<1x!tf_type.string>) -> (tensor<f32>, tensor<1xf32>)
    attributes {tf._noinline = true, tf.signature.is_stateful} {
  %r:2 = tf_executor.graph {
    %y, %c0 = tf_executor.island wraps "tf.LegacyCall"(%x) {f = @inner} : (tensor<f32>) -> tensor<f32> loc("call")
    %d, %c1 = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : tensor<1xf32>} : () -> tensor<1xf32> loc("d")
    %v:2, %c2 = tf_executor.island wraps "tf.DecodeCSV"(%s, %d, %d) {OUT_TYPE = [f32, f32]}
        : (tensor<1x!tf_type.string>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1xf32>, tensor<1xf32>) loc("csv")
    tf_executor.fetch %y, %v#1, %c2 : tensor<f32>, tensor<1xf32>, !tf_executor.control
  }
  return %r#0, %r#1 : tensor<f32>, tensor<1xf32>
}

func.func @inner(%x: tensor<f32>) -> tensor<f32> attributes {tf._original_func_name = "negate"} {
  %r = tf_executor.graph {
    %y, %c = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("neg")
    tf_executor.fetch %y : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK:      signature {
// CHECK-NEXT:   name: "inner"
// CHECK:      ret {
// CHECK-NEXT:   key: "inner1"
// CHECK-NEXT:   value: "neg:y:0"
// CHECK:      signature {
// CHECK-NEXT:   name: "Outer"
// CHECK-NEXT:   input_arg {
// CHECK-NEXT:     name: "outer"
// CHECK:        is_stateful: true
// CHECK-NEXT:   control_output: "csv"
// CHECK:      op: "inner"
// CHECK-NEXT: input: "outer"
// CHECK:      value: "call:inner1:0"
// CHECK:      value: "csv:output:1"
// CHECK:      key: "_noinline"
// CHECK:      control_ret {
// CHECK-NOT:  name: "main"

// ALL-NOT: node {
// ALL:     name: "main"

// ORIGINAL: name: "negate"
// ORIGINAL: op: "negate"
