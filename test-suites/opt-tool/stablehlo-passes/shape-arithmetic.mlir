// RUN: opt-tool --shape-legalize-to-stablehlo --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: func.func @flatten(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?x4xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.get_dimension_size %[[ARG0]], dim = 0 : (tensor<?x4xf32>) -> tensor<i32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.reshape %[[V0]] : (tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.get_dimension_size %[[ARG0]], dim = 1 : (tensor<?x4xf32>) -> tensor<i32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.reshape %[[V2]] : (tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = stablehlo.concatenate %[[V1]], %[[V3]], dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = stablehlo.slice %[[V4]] [0:1] : (tensor<2xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = stablehlo.reshape %[[V5]] : (tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = stablehlo.multiply %[[C]], %[[V6]] : tensor<i32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = stablehlo.slice %[[V4]] [1:2] : (tensor<2xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = stablehlo.reshape %[[V8]] : (tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT:    %[[V10:[^ ,]+]] = stablehlo.multiply %[[V7]], %[[V9]] : tensor<i32>
// CHECK-NEXT:    %[[V11:[^ ,]+]] = stablehlo.reshape %[[V10]] : (tensor<i32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V12:[^ ,]+]] = stablehlo.concatenate %[[V11]], dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V13:[^ ,]+]] = stablehlo.dynamic_reshape %[[ARG0]], %[[V12]] : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?xf32>
// CHECK-NEXT:    return %[[V13]] : tensor<?xf32>
// CHECK-NEXT:  }
func.func @flatten(%x: tensor<?x4xf32>) -> tensor<?xf32> {
  %shape = shape.shape_of %x : tensor<?x4xf32> -> tensor<2xindex>
  %count = shape.num_elements %shape : tensor<2xindex> -> index
  %flat = tensor.from_elements %count : tensor<1xindex>
  %0 = stablehlo.dynamic_reshape %x, %flat : (tensor<?x4xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// A size of 0 wins over one of 1.
// CHECK-LABEL: func.func @sizes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?xf32>, %[[ARG1:[^ ,]+]]: tensor<2xindex>) -> i64 {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = builtin.unrealized_conversion_cast %[[ARG1]] : tensor<2xindex> to tensor<2xi32>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.concatenate %[[C_0]], %[[C]], dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
// CHECK-NEXT:    %[[C_1:[^ ,]+]] = stablehlo.constant dense<1> : tensor<2xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.compare  EQ, %[[V0]], %[[C_1]] : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.select %[[V2]], %[[V1]], %[[V0]] : tensor<2xi1>, tensor<2xi32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = stablehlo.slice %[[V3]] [0:1] : (tensor<2xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = stablehlo.reshape %[[V4]] : (tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT:    %[[V6:[^ ,]+]] = stablehlo.get_dimension_size %[[ARG0]], dim = 0 : (tensor<?xf32>) -> tensor<i32>
// CHECK-NEXT:    %[[V7:[^ ,]+]] = stablehlo.multiply %[[V5]], %[[V6]] : tensor<i32>
// CHECK-NEXT:    %[[V8:[^ ,]+]] = stablehlo.convert %[[V7]] : (tensor<i32>) -> tensor<i64>
// CHECK-NEXT:    %[[V9:[^ ,]+]] = builtin.unrealized_conversion_cast %[[V8]] : tensor<i64> to i64
// CHECK-NEXT:    return %[[V9]] : i64
// CHECK-NEXT:  }
func.func @sizes(%x: tensor<?xf32>, %shape: tensor<2xindex>) -> i64 {
  %zero = arith.constant 0 : index
  %ones = shape.const_shape [1] : tensor<1xindex>
  %both = shape.broadcast %shape, %ones : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
  %first = tensor.extract %both[%zero] : tensor<2xindex>
  %length = tensor.dim %x, %zero : tensor<?xf32>
  %product = arith.muli %first, %length : index
  %0 = arith.index_cast %product : index to i64
  return %0 : i64
}

// -----

func.func private @unknown_axis(%x: tensor<?x?xf32>, %axis: index) -> index {
  // expected-error @+1 {{failed to legalize operation 'tensor.dim'}}
  %0 = tensor.dim %x, %axis : tensor<?x?xf32>
  return %0 : index
}
