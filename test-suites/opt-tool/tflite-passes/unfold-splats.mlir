// RUN: opt-tool --unfold-large-splat-constant %s | FileCheck %s

// CHECK-LABEL: func.func @large() -> tensor<200x200xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<200> : tensor<2xi64>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<5.000000e-01> : tensor<f32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.fill"(%[[CST]], %[[CST_0]]) : (tensor<2xi64>, tensor<f32>) -> tensor<200x200xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<200x200xf32>
// CHECK-NEXT:  }
func.func @large() -> tensor<200x200xf32> {
  %0 = arith.constant dense<0.5> : tensor<200x200xf32>
  return %0 : tensor<200x200xf32>
}

// CHECK-LABEL: func.func @small() -> tensor<100x100xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<5.000000e-01> : tensor<100x100xf32>
// CHECK-NEXT:    return %[[CST]] : tensor<100x100xf32>
// CHECK-NEXT:  }
func.func @small() -> tensor<100x100xf32> {
  %0 = arith.constant dense<0.5> : tensor<100x100xf32>
  return %0 : tensor<100x100xf32>
}
