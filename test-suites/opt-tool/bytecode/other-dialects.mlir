// RUN: opt-tool %s --serialize --target=1.0.0 --allow-other-dialects -o %t
// RUN: opt-tool %t | FileCheck %s
// RUN: opt-tool %t --diff-with %s

// CHECK-LABEL: vhlo.func_v1 @mixed
// CHECK-NEXT:    %0 = "vhlo.abs_v1"(%arg0)
// CHECK-NEXT:    %1 = builtin.unrealized_conversion_cast %0 : !vhlo.tensor_v1<!vhlo.f32_v1> to tensor<f32>
// CHECK-NEXT:    %2 = arith.mulf %1, %1 : tensor<f32>
// CHECK-NEXT:    %3 = builtin.unrealized_conversion_cast %2 : tensor<f32> to !vhlo.tensor_v1<!vhlo.f32_v1>
// CHECK-NEXT:    "vhlo.return_v1"(%3)
// CHECK-NEXT:  x.flag
func.func @mixed(%x: tensor<f32>) -> tensor<f32> attributes {x.flag} {
  %0 = stablehlo.abs %x : tensor<f32>
  %1 = arith.mulf %0, %0 : tensor<f32>
  return %1 : tensor<f32>
}
