// RUN: opt-tool %s --canonicalize | FileCheck %s

// What is known of the arguments of a composition is worked out.

!whole = tensor<2x!quant.uniform<i8:f32, 0.5:-3>>
!channels = tensor<2x!quant.uniform<i8:f32:0, {0.5:1, 0.25:2}>>

// CHECK-LABEL: @shapes(
// CHECK-NEXT: %[[V0:.*]] = shape.shape_of %arg0 : tensor<?xf32> -> !shape.shape
// CHECK-NEXT: %[[V1:.*]] = tfr.get_shape %arg1 -> !shape.shape
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @shapes(%x: tensor<?xf32>, %opaque: !tfr.tensor) -> (!shape.shape, !shape.shape) {
  %any = "tfr.cast"(%x) : (tensor<?xf32>) -> !tfr.tensor
  %0 = tfr.get_shape %any -> !shape.shape
  %1 = tfr.get_shape %opaque -> !shape.shape
  return %0, %1 : !shape.shape, !shape.shape
}

// CHECK-LABEL: @lists(
// CHECK-NEXT: %[[C9_I32:.*]] = arith.constant 9 : i32
// CHECK-NEXT: %[[V0:.*]] = tfr.constant [9 : i32, 4 : i32] -> !tfr.attr
// CHECK-NEXT: %[[V1:.*]] = "tfr.build_list"(%[[C9_I32]], %arg0)
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @lists(%unknown: i32) -> (!tfr.attr, !tfr.attr) {
  %four = arith.constant 4 : i32
  %nine = arith.constant 9 : i32
  %0 = "tfr.build_list"(%nine, %four) : (i32, i32) -> !tfr.attr
  %1 = "tfr.build_list"(%nine, %unknown) : (i32, i32) -> !tfr.attr
  return %0, %1 : !tfr.attr, !tfr.attr
}

// CHECK-LABEL: @parameters(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<[5.000000e-01, 2.500000e-01]> : tensor<2xf32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<-3> : tensor<i32>}>
// CHECK-NEXT: %[[CST_2:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[V0:.*]] = "tfr.cast"(%[[CST_2]]) : (tensor<f32>) -> !tfr.tensor
// CHECK-NEXT: %[[V1:.*]] = "tfr.cast"(%[[CST_1]]) : (tensor<i32>) -> !tfr.tensor
// CHECK-NEXT: %[[V2:.*]] = "tfr.cast"(%[[CST_0]]) : (tensor<2xf32>) -> !tfr.tensor
// CHECK-NEXT: %[[V3:.*]] = "tfr.cast"(%[[CST]]) : (tensor<2xi32>) -> !tfr.tensor
// CHECK-NEXT: return %[[V0]], %[[V1]], %[[V2]], %[[V3]] :
func.func @parameters(%x: !whole, %y: !channels) -> (!tfr.tensor, !tfr.tensor, !tfr.tensor, !tfr.tensor) {
  %0 = "tfr.cast"(%x) : (!whole) -> !tfr.tensor
  %1 = "tfr.cast"(%y) : (!channels) -> !tfr.tensor
  %scale, %zero = "tfr.quant_qparam"(%0) : (!tfr.tensor) -> (!tfr.tensor, !tfr.tensor)
  %scales, %zeros = "tfr.quant_qparam"(%1) : (!tfr.tensor) -> (!tfr.tensor, !tfr.tensor)
  return %scale, %zero, %scales, %zeros : !tfr.tensor, !tfr.tensor, !tfr.tensor, !tfr.tensor
}

// Nothing says that the second tensor is quantized.
// CHECK-LABEL: @raw_data(
// CHECK-NEXT: %[[V0:.*]] = "tfr.cast"(%arg0) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-3>>) -> !tfr.tensor
// CHECK-NEXT: %[[V1:.*]] = tfr.quant_raw_data(%arg1)
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @raw_data(%x: !whole, %opaque: !tfr.tensor) -> (!tfr.tensor, !tfr.tensor) {
  %any = "tfr.cast"(%x) : (!whole) -> !tfr.tensor
  %0 = "tfr.quant_raw_data"(%any) : (!tfr.tensor) -> !tfr.tensor
  %1 = "tfr.quant_raw_data"(%opaque) : (!tfr.tensor) -> !tfr.tensor
  return %0, %1 : !tfr.tensor, !tfr.tensor
}

// 0.5 * [3, 5] / 4
// CHECK-LABEL: @scale_factor(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<[3.750000e-01, 6.250000e-01]> : tensor<2xf32>}>
// CHECK-NEXT: %[[V0:.*]] = "tfr.cast"(%[[CST]]) : (tensor<2xf32>) -> !tfr.tensor
// CHECK-NEXT: return %[[V0]] :
func.func @scale_factor() -> !tfr.tensor {
  %output = arith.constant 4.0 : f32
  %input = "tf.Const"() {value = dense<0.5> : tensor<f32>} : () -> tensor<f32>
  %filter = "tf.Const"() {value = dense<[3.0, 5.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "tfr.cast"(%input) : (tensor<f32>) -> !tfr.tensor
  %1 = "tfr.cast"(%filter) : (tensor<2xf32>) -> !tfr.tensor
  %list = "tfr.build_list"(%0, %1) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor_list
  %2 = "tfr.quant_scale_factor"(%output, %list) : (f32, !tfr.tensor_list) -> !tfr.tensor
  return %2 : !tfr.tensor
}

// i32(round(f32(x) * scale) + 7). With an unknown zero point the op stays.
// CHECK-LABEL: @rescale(
// CHECK-NEXT: %[[V0:.*]] = tfr.constant i32 -> !tfr.attr
// CHECK-NEXT: %[[FALSE:.*]] = arith.constant false
// CHECK-NEXT: %[[V1:.*]] = tfr.constant f32 -> !tfr.attr
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<7> : tensor<i64>}>
// CHECK-NEXT: %[[V2:.*]] = "tfr.cast"(%[[CST]]) : (tensor<i64>) -> !tfr.tensor
// CHECK-NEXT: %[[V3:.*]] = tfr.call @tf__cast(%arg0, %[[V1]], %[[FALSE]]) : (!tfr.tensor, !tfr.attr, i1) -> !tfr.tensor
// CHECK-NEXT: %[[V4:.*]] = tfr.call @tf__mul(%[[V3]], %arg1)
// CHECK-NEXT: %[[V5:.*]] = tfr.call @tf__round(%[[V4]])
// CHECK-NEXT: %[[V6:.*]] = tfr.call @tf__cast(%[[V2]], %[[V1]], %[[FALSE]]) : (!tfr.tensor, !tfr.attr, i1) -> !tfr.tensor
// CHECK-NEXT: %[[V7:.*]] = tfr.call @tf__add(%[[V5]], %[[V6]])
// CHECK-NEXT: %[[V8:.*]] = tfr.call @tf__cast(%[[V7]], %[[V0]], %[[FALSE]]) : (!tfr.tensor, !tfr.attr, i1) -> !tfr.tensor
// CHECK-NEXT: %[[V9:.*]] = tfr.quant_rescale(%arg0, %arg1, %arg2)
// CHECK-NEXT: return %[[V8]], %[[V9]] :
func.func @rescale(%x: !tfr.tensor, %scale: !tfr.tensor, %unknown: i64) -> (!tfr.tensor, !tfr.tensor) {
  %seven = arith.constant 7 : i64
  %0 = "tfr.quant_rescale"(%x, %scale, %seven) : (!tfr.tensor, !tfr.tensor, i64) -> !tfr.tensor
  %1 = "tfr.quant_rescale"(%x, %scale, %unknown) : (!tfr.tensor, !tfr.tensor, i64) -> !tfr.tensor
  return %0, %1 : !tfr.tensor, !tfr.tensor
}
