// RUN: opt-tool %s --tfl-prepare-quantize | FileCheck %s

// Without calibration, the type of a cast spreads back through an op that moves values only where that clips nothing else.

!f = tensor<1x2x2x1xf32>
!q = tensor<1x2x2x1x!quant.uniform<u8:f32, 0.01>>
!half = tensor<1x1x2x1xf32>
!qhalf = tensor<1x1x2x1x!quant.uniform<u8:f32, 0.01>>

// CHECK-LABEL: @other_user(
// CHECK:         [[X:%.*]] = "tfl.exp"(%arg0)
// CHECK-NEXT:    [[Q:%.*]] = "tfl.quantize"([[X]])
// CHECK-NEXT:    [[D:%.*]] = "tfl.dequantize"([[Q]])
// CHECK-NEXT:    "tfl.transpose"([[D]],
// CHECK:         "tfl.neg"([[X]])
func.func @other_user(%a: !f, %order: tensor<4xi32>) -> (!q, !f) {
  %x = "tfl.exp"(%a) : (!f) -> !f
  %0 = "tfl.transpose"(%x, %order) : (!f, tensor<4xi32>) -> !f
  %1 = "tfl.quantize"(%0) {qtype = !q} : (!f) -> !q
  %2 = "tfl.neg"(%x) : (!f) -> !f
  return %1, %2 : !q, !f
}

// CHECK-LABEL: @users_agree(
// CHECK:         [[X:%.*]] = "tfl.exp"(%arg0)
// CHECK-NEXT:    [[Q:%.*]] = "tfl.quantize"([[X]])
// CHECK-NEXT:    [[D:%.*]] = "tfl.dequantize"([[Q]])
// CHECK-NEXT:    "tfl.transpose"([[D]],
// CHECK:         "tfl.tile"([[D]],
func.func @users_agree(%a: !f, %list: tensor<4xi32>) -> (!q, !q) {
  %x = "tfl.exp"(%a) : (!f) -> !f
  %0 = "tfl.transpose"(%x, %list) : (!f, tensor<4xi32>) -> !f
  %1 = "tfl.quantize"(%0) {qtype = !q} : (!f) -> !q
  %2 = "tfl.tile"(%x, %list) : (!f, tensor<4xi32>) -> !f
  %3 = "tfl.quantize"(%2) {qtype = !q} : (!f) -> !q
  return %1, %3 : !q, !q
}

// CHECK-LABEL: @other_result(
// CHECK:         [[PARTS:%.*]]:2 = "tfl.split"(%arg1, %arg0)
// CHECK:         return {{.*}}, [[PARTS]]#1
func.func @other_result(%a: !f, %axis: tensor<i32>) -> (!qhalf, !half) {
  %0:2 = "tfl.split"(%axis, %a) {num_splits = 2 : i32} : (tensor<i32>, !f) -> (!half, !half)
  %1 = "tfl.quantize"(%0#0) {qtype = !qhalf} : (!half) -> !qhalf
  return %1, %0#1 : !qhalf, !half
}

// The average of numbers out of range may be in it.
// CHECK-LABEL: @average(
// CHECK-NEXT:    "tfl.average_pool_2d"(%arg0)
func.func @average(%a: !f) -> !qhalf {
  %0 = "tfl.average_pool_2d"(%a) {filter_height = 2 : i32, filter_width = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32,
    padding = "VALID", fused_activation_function = "NONE"} : (!f) -> !half
  %1 = "tfl.quantize"(%0) {qtype = !qhalf} : (!half) -> !qhalf
  return %1 : !qhalf
}
