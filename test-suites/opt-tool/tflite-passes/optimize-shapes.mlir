// RUN: opt-tool --tfl-optimize %s | FileCheck %s

// CHECK-LABEL: @squeeze(
// CHECK-NEXT: dense<[2, 4]>
// CHECK-NEXT: %0 = "tfl.reshape"(%arg0, %cst)
// CHECK-NEXT: return %0
func.func @squeeze(%x: tensor<2x1x4xf32>) -> tensor<2x4xf32> {
  %0 = "tfl.squeeze"(%x) : (tensor<2x1x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @expansion(
// CHECK-NEXT: dense<[2, 1, 4]>
// CHECK-NEXT: %0 = "tfl.reshape"(%arg0, %cst)
// CHECK-NEXT: return %0
func.func @expansion(%x: tensor<2x4xf32>) -> tensor<2x1x4xf32> {
  %0 = arith.constant dense<1> : tensor<i32>
  %1 = "tfl.expand_dims"(%x, %0) : (tensor<2x4xf32>, tensor<i32>) -> tensor<2x1x4xf32>
  return %1 : tensor<2x1x4xf32>
}

// CHECK-LABEL: @dynamic_squeeze(
// CHECK-NEXT: %0 = "tfl.squeeze"(%arg0)
// CHECK-NEXT: return %0
func.func @dynamic_squeeze(%x: tensor<?x1x?xf32>) -> tensor<?x?xf32> {
  %0 = "tfl.squeeze"(%x) {squeeze_dims = [1]} : (tensor<?x1x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @two_transposes(
// CHECK-NEXT: dense<[1, 0, 2]>
// CHECK-NEXT: %0 = "tfl.transpose"(%arg0, %cst)
// CHECK-NEXT: return %0
func.func @two_transposes(%x: tensor<2x3x4xf32>) -> tensor<3x2x4xf32> {
  %0 = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %2 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %3 = "tfl.transpose"(%1, %2) : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  return %3 : tensor<3x2x4xf32>
}

// CHECK-LABEL: @moved_unit_axis(
// CHECK-NEXT: dense<[1, 2, 4]>
// CHECK-NEXT: %0 = "tfl.reshape"(%arg0, %cst)
// CHECK-NEXT: return %0
func.func @moved_unit_axis(%x: tensor<2x1x4xf32>) -> tensor<1x2x4xf32> {
  %0 = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %1 = "tfl.transpose"(%x, %0) : (tensor<2x1x4xf32>, tensor<3xi32>) -> tensor<1x2x4xf32>
  return %1 : tensor<1x2x4xf32>
}

// CHECK-LABEL: @restored_axis(
// CHECK-NEXT: dense<-1>
// CHECK-NEXT: %0 = "tfl.mean"(%arg0, %cst) <{keep_dims = true}>
// CHECK-NEXT: return %0
func.func @restored_axis(%x: tensor<2x4xf32>) -> tensor<2x1xf32> {
  %0 = arith.constant dense<-1> : tensor<1xi32>
  %1 = "tfl.mean"(%x, %0) {keep_dims = false} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2xf32>
  %2 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2x1xf32>
  return %3 : tensor<2x1xf32>
}

// CHECK-LABEL: @whole_slice(
// CHECK-NEXT: return %arg0
func.func @whole_slice(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = arith.constant dense<0> : tensor<2xi32>
  %1 = arith.constant dense<[-1, 4]> : tensor<2xi32>
  %2 = "tfl.slice"(%x, %0, %1) : (tensor<2x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}
