// RUN: opt-tool %s -o %t
// RUN: FileCheck %s < %t
// RUN: opt-tool %s --mlir-print-op-generic -o %t.generic
// RUN: opt-tool %t --mlir-print-op-generic | diff - %t.generic

// What is printed reads back as the same module.

// CHECK-LABEL: @cases(
// CHECK: -1: ^bb1
func.func @cases(%flag: i64, %bit: i1) {
  cf.switch %flag : i64, [default: ^next, -1: ^next]
^next:
  cf.switch %bit : i1, [default: ^end, 1: ^end]
^end:
  return
}

// CHECK-LABEL: @executor(
// CHECK: tf_executor.ControlTrigger {}
// CHECK: tf_executor.Exit %arg0 : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
// CHECK: tf_executor.Switch %arg0, %arg1 : (tensor<f32>, tensor<*xi1>)
func.func @executor(%x: tensor<f32>, %p: tensor<*xi1>) {
  tf_executor.graph {
    %0 = "tf_executor.ControlTrigger"() : () -> !tf_executor.control
    %1:2 = "tf_executor.Exit"(%x) : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
    %2:3 = "tf_executor.Switch"(%x, %p) : (tensor<f32>, tensor<*xi1>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
    tf_executor.fetch
  }
  return
}

// The custom form has one type for an operand and its result.
// CHECK-LABEL: @loop(
// CHECK: "stablehlo.while"
func.func @loop(%x: tensor<2xf32>, %p: tensor<i1>) {
  %0 = "stablehlo.while"(%x) ({
  ^bb0(%a: tensor<?xf32>):
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%a: tensor<?xf32>):
    stablehlo.return %a : tensor<?xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: @node_without_control(
// CHECK: "tfg.Foo"
func.func @node_without_control() {
  %0 = "tfg.Foo"() : () -> tensor<f32>
  return
}

// CHECK: @literals() attributes {empty = @"", huge = 1.000000e+400 : f80, long = 1.00000000000000000000999{{[0-9]*}} : f128}
func.func private @literals() attributes {empty = @"", huge = 1.0e400 : f80, long = 1.00000000000000000001 : f128}
