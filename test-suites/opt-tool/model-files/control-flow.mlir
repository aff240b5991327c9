// Regions that are more than a call become subgraphs of their own. A branch takes what it uses as inputs.
// RUN: opt-tool %s --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s

// CHECK-LABEL: func.func @main
// CHECK: %[[PICKED:.*]] = "tf.If"(%arg0, %arg1) <{else_branch = @[[ELSE:.*]], is_stateless = false, then_branch = @[[THEN:.*]]}>
// CHECK: "tfl.while"(%[[PICKED]])
// CHECK:   func.call @[[COND:WHILE[0-9]]](
// CHECK:   func.call @[[BODY:WHILE[0-9]]](
// CHECK: func.func private @[[THEN]](
// CHECK-NEXT: "tfl.neg"
// CHECK: func.func private @[[ELSE]](
// CHECK-NEXT: return %arg0
// CHECK: func.func private @[[COND]](
// CHECK-NEXT: tfl.less
// CHECK: func.func private @[[BODY]](
// CHECK-NEXT: "tfl.exp"
func.func @main(%c: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tfl.if"(%c) ({
    %negated = "tfl.neg"(%x) : (tensor<f32>) -> tensor<f32>
    "tfl.yield"(%negated) : (tensor<f32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  %1 = "tfl.while"(%0) ({
  ^bb0(%a: tensor<f32>):
    %less = "tfl.less"(%a, %a) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tfl.yield"(%less) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<f32>):
    %next = "tfl.exp"(%a) : (tensor<f32>) -> tensor<f32>
    "tfl.yield"(%next) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
