// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

!v = tensor<3xf32>
!m = tensor<2x3xf32>
!any = tensor<?x?xf32>
!list = tensor<!tf_type.variant<tensor<3xf32>>>
!handle = tensor<!tf_type.resource<tensor<3xf32>>>
!vague = tensor<*x!tf_type.resource>

// CHECK-LABEL: @own_shape(
// CHECK-NEXT: return %arg0 :
func.func @own_shape(%x: !any) -> !any {
  %shape = "tf.Shape"(%x) : (!any) -> tensor<2xi32>
  %0 = "tf.Reshape"(%x, %shape) : (!any, tensor<2xi32>) -> !any
  return %0 : !any
}

// Only a static shape can be written as a constant.
// CHECK-LABEL: @single_pack(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<[2, 1, 3]> : tensor<3xi32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Reshape"(%arg0, %[[CST]]) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<2x1x3xf32>
// CHECK-NEXT: %[[V1:.*]] = "tf.Pack"(%arg1) <{axis = 0 : i64}>
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @single_pack(%x: !m, %y: tensor<?xf32>) -> (tensor<2x1x3xf32>, tensor<1x?xf32>) {
  %0 = "tf.Pack"(%x) {axis = 1} : (!m) -> tensor<2x1x3xf32>
  %1 = "tf.Pack"(%y) {axis = 0} : (tensor<?xf32>) -> tensor<1x?xf32>
  return %0, %1 : tensor<2x1x3xf32>, tensor<1x?xf32>
}

// Going through a third width gives a shape that one bitcast would not.
// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: %[[V0:.*]] = "tf.Bitcast"(%arg0) : (tensor<3xi32>) -> tensor<3x4xi8>
// CHECK-NEXT: %[[V1:.*]] = "tf.Bitcast"(%arg0) : (tensor<3xi32>) -> tensor<3x2xi16>
// CHECK-NEXT: %[[V2:.*]] = "tf.Bitcast"(%[[V1]]) : (tensor<3x2xi16>) -> tensor<3x2x2xi8>
// CHECK-NEXT: return %arg0, %[[V0]], %[[V2]] :
func.func @bitcasts(%x: tensor<3xi32>) -> (tensor<3xi32>, tensor<3x4xi8>, tensor<3x2x2xi8>) {
  %same = "tf.Bitcast"(%x) : (tensor<3xi32>) -> tensor<3xi32>
  %unsigned = "tf.Bitcast"(%x) : (tensor<3xi32>) -> tensor<3xui32>
  %bytes = "tf.Bitcast"(%unsigned) : (tensor<3xui32>) -> tensor<3x4xi8>
  %halves = "tf.Bitcast"(%x) : (tensor<3xi32>) -> tensor<3x2xi16>
  %quarters = "tf.Bitcast"(%halves) : (tensor<3x2xi16>) -> tensor<3x2x2xi8>
  return %same, %bytes, %quarters : tensor<3xi32>, tensor<3x4xi8>, tensor<3x2x2xi8>
}

// The product would lose its shape without the tile.
// CHECK-LABEL: @tile(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Tile"(%arg0, %[[CST]])
// CHECK-NEXT: %[[V1:.*]] = "tf.Sub"(%arg0, %arg1)
// CHECK-NEXT: %[[V2:.*]] = "tf.Mul"(%[[V0]], %arg2)
// CHECK-NEXT: return %[[V1]], %[[V2]] :
func.func @tile(%row: tensor<1x3xf32>, %whole: !m, %v: !v) -> (!m, !m) {
  %times = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %tiled = "tf.Tile"(%row, %times) : (tensor<1x3xf32>, tensor<2xi32>) -> !m
  %0 = "tf.Sub"(%tiled, %whole) : (!m, !m) -> !m
  %1 = "tf.Mul"(%tiled, %v) : (!m, !v) -> !m
  return %0, %1 : !m, !m
}

// CHECK-LABEL: @item_of_tensor(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.GatherV2"(%arg0, %arg2, %[[CST]]) <{batch_dims = 0 : i64}>
// CHECK-NEXT: return %[[V0]] :
func.func @item_of_tensor(%rows: !m, %shape: tensor<1xi32>, %index: tensor<i32>) -> !v {
  %list = "tf.TensorListFromTensor"(%rows, %shape) : (!m, tensor<1xi32>) -> !list
  %0 = "tf.TensorListGetItem"(%list, %index, %shape) : (!list, tensor<i32>, tensor<1xi32>) -> !v
  return %0 : !v
}

// CHECK-LABEL: @read_through_cast(
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: return %[[V0]] :
func.func @read_through_cast(%handle: !handle) -> !v {
  %vague = "tf.Cast"(%handle) : (!handle) -> !vague
  %0 = "tf.ReadVariableOp"(%vague) : (!vague) -> !v
  return %0 : !v
}

// The cast stays for all if one user writes.
// CHECK-LABEL: @write_through_cast(
// CHECK-NEXT: %[[V0:.*]] = "tf.Cast"(%arg0) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> tensor<*x!tf_type.resource>
// CHECK-NEXT: %[[V1:.*]] = "tf.ReadVariableOp"(%[[V0]])
// CHECK-NEXT: "tf.AssignVariableOp"(%[[V0]], %arg1)
// CHECK-NEXT: return %[[V1]] :
func.func @write_through_cast(%handle: !handle, %new: !v) -> !v {
  %vague = "tf.Cast"(%handle) : (!handle) -> !vague
  %0 = "tf.ReadVariableOp"(%vague) : (!vague) -> !v
  "tf.AssignVariableOp"(%vague, %new) : (!vague, !v) -> ()
  return %0 : !v
}
