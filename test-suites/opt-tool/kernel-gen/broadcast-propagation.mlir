// RUN: opt-tool %s --mhlo-broadcast-propagation --verify-results 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// VERIFIED: checked 3 of 3 changed functions: no difference

// Each op keeps its element type, and a single number stays one.
// CHECK-LABEL: func @other_types
// CHECK: %[[A:.*]] = stablehlo.dynamic_broadcast_in_dim %arg0, %{{.*}}, dims = [1] : {{.*}} -> tensor<?x?xi32>
// CHECK-NEXT: %[[REAL:.*]] = stablehlo.convert %[[A]] : (tensor<?x?xi32>) -> tensor<?x?xf32>
// CHECK-NEXT: %[[B:.*]] = stablehlo.dynamic_broadcast_in_dim %arg1
// CHECK-NEXT: %[[EITHER:.*]] = stablehlo.select %arg2, %[[REAL]], %[[B]] : tensor<i1>, tensor<?x?xf32>
// CHECK-NEXT: %[[RESULT:.*]] = stablehlo.compare GT, %[[EITHER]], %[[B]]
// CHECK-NEXT: return %[[RESULT]]
func.func @other_types(%a: tensor<?xi32>, %b: tensor<?xf32>, %c: tensor<i1>, %like: tensor<?x?xf32>) -> tensor<?x?xi1> {
  %0 = stablehlo.convert %a : (tensor<?xi32>) -> tensor<?xf32>
  %1 = stablehlo.select %c, %0, %b : tensor<i1>, tensor<?xf32>
  %2 = stablehlo.compare GT, %1, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xi1>
  %sizes = shape.shape_of %like : tensor<?x?xf32> -> tensor<2xindex>
  %3 = stablehlo.dynamic_broadcast_in_dim %2, %sizes, dims = [1] : (tensor<?xi1>, tensor<2xindex>) -> tensor<?x?xi1>
  return %3 : tensor<?x?xi1>
}

// The middle value is needed in both sizes, and the axes compose.
// CHECK-LABEL: func @through_a_broadcast
// CHECK: dynamic_broadcast_in_dim %arg0, %{{.*}}, dims = [0]
// CHECK-NEXT: %[[SMALL:.*]] = stablehlo.negate
// CHECK-NEXT: %[[MIDDLE:.*]] = stablehlo.abs %[[SMALL]]
// CHECK: dynamic_broadcast_in_dim %arg0, %{{.*}}, dims = [2]
// CHECK-NEXT: stablehlo.negate
// CHECK-NEXT: %[[LARGE:.*]] = stablehlo.abs
// CHECK-NEXT: return %[[MIDDLE]], %[[LARGE]]
func.func @through_a_broadcast(%a: tensor<?xi8>, %two: tensor<?x?xi8>, %three: tensor<?x?x?xi8>) -> (tensor<?x?xi8>, tensor<?x?x?xi8>) {
  %0 = stablehlo.negate %a : tensor<?xi8>
  %1 = shape.shape_of %two : tensor<?x?xi8> -> tensor<2xindex>
  %2 = stablehlo.dynamic_broadcast_in_dim %0, %1, dims = [0] : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  %3 = stablehlo.abs %2 : tensor<?x?xi8>
  %4 = shape.shape_of %three : tensor<?x?x?xi8> -> tensor<3xindex>
  %5 = stablehlo.dynamic_broadcast_in_dim %3, %4, dims = [2, 0] : (tensor<?x?xi8>, tensor<3xindex>) -> tensor<?x?x?xi8>
  return %3, %5 : tensor<?x?xi8>, tensor<?x?x?xi8>
}

// CHECK-LABEL: func @stops_at_other_ops
// CHECK-NEXT: %[[REVERSED:.*]] = "mhlo.reverse"
// CHECK: "mhlo.dynamic_broadcast_in_dim"(%[[REVERSED]],
// CHECK-NEXT: mhlo.not
// CHECK-NEXT: return
func.func @stops_at_other_ops(%a: tensor<?xi8>, %like: tensor<?x?xi8>) -> tensor<?x?xi8> {
  %0 = "mhlo.reverse"(%a) <{dimensions = dense<0> : tensor<1xi64>}> : (tensor<?xi8>) -> tensor<?xi8>
  %1 = mhlo.not %0 : tensor<?xi8>
  %2 = shape.shape_of %like : tensor<?x?xi8> -> tensor<2xindex>
  %3 = "mhlo.dynamic_broadcast_in_dim"(%1, %2) <{broadcast_dimensions = dense<0> : tensor<1xi64>}>
      : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  return %3 : tensor<?x?xi8>
}

// CHECK-LABEL: func @nothing_to_pass
// CHECK-NEXT: known_expanding_dimensions
func.func @nothing_to_pass(%a: tensor<?xi8>, %sizes: tensor<1xindex>) -> tensor<?xi8> {
  %0 = stablehlo.dynamic_broadcast_in_dim %a, %sizes, dims = [0] {known_expanding_dimensions = array<i64: 0>}
      : (tensor<?xi8>, tensor<1xindex>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
