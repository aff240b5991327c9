// RUN: opt-tool %s | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic | opt-tool | opt-tool | FileCheck %s

func.func @every_op(%t: tensor<?x6xi32>, %i: index, %x: i32, %at: tensor<3x1xindex>, %s: tensor<1xindex>) {
  %0 = tensor.bitcast %t : tensor<?x6xi32> to tensor<?x6xf32>
  %1 = tensor.cast %t {note} : tensor<?x6xi32> to tensor<*xi32>
  %2 = tensor.dim %1, %i : tensor<*xi32>
  %3 = tensor.rank %1 : tensor<*xi32>
  %4 = tensor.empty(%i) : tensor<?xi32>
  %5 = tensor.splat %x[%i] : tensor<?xi32>
  %6 = tensor.from_elements %x, %x : tensor<2xi32>
  %7 = tensor.generate %i { ^bb0(%j: index): tensor.yield %x : i32 } : tensor<?xi32>
  %8 = tensor.concat dim(0) %5, %6 : (tensor<?xi32>, tensor<2xi32>) -> tensor<?xi32>
  %9 = tensor.pad %6 nofold low[%i] high[1] { ^bb0(%j: index): tensor.yield %x : i32 } : tensor<2xi32> to tensor<?xi32>
  %10 = tensor.extract %t[%i, %i] : tensor<?x6xi32>
  %11 = tensor.insert %x into %6[%i] : tensor<2xi32>
  %12 = tensor.gather %t[%at] gather_dims([0]) : (tensor<?x6xi32>, tensor<3x1xindex>) -> tensor<3x6xi32>
  %13 = tensor.scatter %12 into %t[%at] scatter_dims([0]) unique : (tensor<3x6xi32>, tensor<?x6xi32>, tensor<3x1xindex>) -> tensor<?x6xi32>
  %14 = tensor.extract_slice %t[%i, 0][1, 2][1, 3] : tensor<?x6xi32> to tensor<2xi32>
  %15 = tensor.insert_slice %6 into %t[0, %i][2, 1][1, 1] : tensor<2xi32> into tensor<?x6xi32>
  %16 = tensor.reshape %t(%s) : (tensor<?x6xi32>, tensor<1xindex>) -> tensor<?xi32>
  %17 = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xi32> into tensor<?xi32>
  %18 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%i, 2, 3] : tensor<?x6xi32> into tensor<?x2x3xi32>
  return
}

// CHECK: module {
// CHECK-NEXT: func.func @every_op(%arg0: tensor<?x6xi32>, %arg1: index, %arg2: i32, %arg3: tensor<3x1xindex>, %arg4: tensor<1xindex>) {
// CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<?x6xi32> to tensor<?x6xf32>
// CHECK-NEXT: %cast = tensor.cast %arg0 {note} : tensor<?x6xi32> to tensor<*xi32>
// CHECK-NEXT: %dim = tensor.dim %cast, %arg1 : tensor<*xi32>
// CHECK-NEXT: %rank = tensor.rank %cast : tensor<*xi32>
// CHECK-NEXT: %1 = tensor.empty(%arg1) : tensor<?xi32>
// CHECK-NEXT: %splat = tensor.splat %arg2[%arg1] : tensor<?xi32>
// CHECK-NEXT: %from_elements = tensor.from_elements %arg2, %arg2 : tensor<2xi32>
// CHECK-NEXT: %generated = tensor.generate %arg1 {
// CHECK-NEXT: ^bb0(%arg5: index):
// CHECK-NEXT: tensor.yield %arg2 : i32
// CHECK-NEXT: } : tensor<?xi32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %splat, %from_elements : (tensor<?xi32>, tensor<2xi32>) -> tensor<?xi32>
// CHECK-NEXT: %padded = tensor.pad %from_elements nofold low[%arg1] high[1] {
// CHECK-NEXT: ^bb0(%arg5: index):
// CHECK-NEXT: tensor.yield %arg2 : i32
// CHECK-NEXT: } : tensor<2xi32> to tensor<?xi32>
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg1, %arg1] : tensor<?x6xi32>
// CHECK-NEXT: %inserted = tensor.insert %arg2 into %from_elements[%arg1] : tensor<2xi32>
// CHECK-NEXT: %gather = tensor.gather %arg0[%arg3] gather_dims([0]) : (tensor<?x6xi32>, tensor<3x1xindex>) -> tensor<3x6xi32>
// CHECK-NEXT: %scatter = tensor.scatter %gather into %arg0[%arg3] scatter_dims([0]) unique : (tensor<3x6xi32>, tensor<?x6xi32>, tensor<3x1xindex>) -> tensor<?x6xi32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 2] [1, 3] : tensor<?x6xi32> to tensor<2xi32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %from_elements into %arg0[0, %arg1] [2, 1] [1, 1] : tensor<2xi32> into tensor<?x6xi32>
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg4) : (tensor<?x6xi32>, tensor<1xindex>) -> tensor<?xi32>
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x6xi32> into tensor<?xi32>
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %arg0 [[0], [1, 2]] output_shape [%arg1, 2, 3] : tensor<?x6xi32> into tensor<?x2x3xi32>
// CHECK-NEXT: return
// CHECK-NEXT: }
