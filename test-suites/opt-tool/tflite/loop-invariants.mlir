// RUN: opt-tool --loop-invariant-code-motion %s | FileCheck %s

// CHECK-LABEL: @only_constants_leave(
// CHECK-NEXT: %cst = arith.constant dense<2.000000e+00> : tensor<3xf32>
// CHECK-NEXT: %0:3 = "tfl.while"(%arg0, %arg0, %arg0) ({
// CHECK-NEXT: ^bb0(%arg2: tensor<3xf32>, %arg3: tensor<3xf32>, %arg4: tensor<3xf32>):
// CHECK-NEXT: "tfl.yield"(%arg1) : (tensor<i1>) -> ()
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%arg2: tensor<3xf32>, %arg3: tensor<3xf32>, %arg4: tensor<3xf32>):
// CHECK-NEXT: %2 = tfl.pow %arg0, %cst : tensor<3xf32>
// CHECK-NEXT: %3 = tfl.pow %arg2, %2 : tensor<3xf32>
// CHECK-NEXT: "tfl.yield"(%3, %arg3, %3) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> ()
// CHECK-NEXT: }) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
// CHECK-NEXT: %1 = "tfl.neg"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %0#0 : tensor<3xf32>
func.func @only_constants_leave(%x: tensor<3xf32>, %go: tensor<i1>) -> tensor<3xf32> {
  %r, %same, %unread = "tfl.while"(%x, %x, %x) ({
  ^bb0(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>):
    %two = arith.constant dense<2.0> : tensor<3xf32>
    %d = tfl.pow %x, %two : tensor<3xf32>
    %e = tfl.pow %a, %d : tensor<3xf32>
    "tfl.yield"(%e, %b, %e) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> ()
  }) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  %unused = "tfl.neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
