// Ops of an unknown dialect lose operands, results, regions and attributes too.

// RUN: opt-tool %s --allow-unregistered-dialect --reduce 'grep -q "x.guilty.*wanted" %%s' | FileCheck %s

// CHECK:      module {
// CHECK-NEXT:   "x.guilty"() {wanted = dense<1> : tensor<1xi32>} : () -> ()
// CHECK-NEXT: }
"x.function"() ({
^bb0(%a: i32, %b: f32):
  %0:2 = "x.pair"(%a, %b) : (i32, f32) -> (i8, tensor<3xi32>)
  %1 = "x.region"(%0#0) ({
    %2:2 = "x.guilty"(%0#1, %a) {wanted = dense<[1, 2, 3]> : tensor<3xi32>, other = 3} : (tensor<3xi32>, i32) -> (i32, i1)
    "x.yield"(%2#0) : (i32) -> ()
  }) : (i8) -> i32
  "x.return"(%1) : (i32) -> ()
}) {name = "f"} : () -> ()
