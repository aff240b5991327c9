// RUN: opt-tool --inline %s | FileCheck %s

func.func private @step(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = "tfl.tanh"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// A loop takes in what it calls. A conditional does not.
// CHECK-LABEL: @regions(
// CHECK: "tfl.while"
// CHECK: "tfl.tanh"
// CHECK: "tfl.if"
// CHECK-NEXT: call @step
func.func @regions(%x: tensor<3xf32>, %go: tensor<i1>) -> tensor<3xf32> {
  %a = "tfl.while"(%x) ({
  ^bb0(%y: tensor<3xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%y: tensor<3xf32>):
    %z = func.call @step(%y) : (tensor<3xf32>) -> tensor<3xf32>
    "tfl.yield"(%z) : (tensor<3xf32>) -> ()
  }) : (tensor<3xf32>) -> tensor<3xf32>
  %r = "tfl.if"(%go) ({
    %z = func.call @step(%a) : (tensor<3xf32>) -> tensor<3xf32>
    "tfl.yield"(%z) : (tensor<3xf32>) -> ()
  }, {
    "tfl.yield"(%a) : (tensor<3xf32>) -> ()
  }) : (tensor<i1>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
