// RUN: opt-tool --tfl-canonicalize-boundary-value %s | FileCheck %s

// CHECK-LABEL: func.func @infinite() -> (tensor<2xf32>, tensor<2xf16>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<-3.40282347E+38> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<6.550400e+04> : tensor<2xf16>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]] : tensor<2xf32>, tensor<2xf16>
// CHECK-NEXT:  }
func.func @infinite() -> (tensor<2xf32>, tensor<2xf16>) {
  %0 = arith.constant dense<0xFF800000> : tensor<2xf32>
  %1 = arith.constant dense<0x7C00> : tensor<2xf16>
  return %0, %1 : tensor<2xf32>, tensor<2xf16>
}

// CHECK-LABEL: func.func @finite_or_nan() -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<1.000000e+00> : tensor<2xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<0x7FC00000> : tensor<2xf32>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @finite_or_nan() -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = arith.constant dense<1.0> : tensor<2xf32>
  %1 = arith.constant dense<0x7FC00000> : tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
