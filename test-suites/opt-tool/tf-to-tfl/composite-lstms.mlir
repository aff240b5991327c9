// RUN: opt-tool --tfl-prepare-composite-funcs-tf --verify-diagnostics %s | FileCheck %s --check-prefixes=CHECK,RIGHT
// RUN: opt-tool --tfl-prepare-composite-funcs-tf=fuse-lstm=false %s | not grep 'tfl\.'

// The faults lstm-cell-clip and lstm-last-states.
// RUN: opt-tool --tfl-prepare-composite-funcs-tf --upstream-faults %s | FileCheck %s --check-prefixes=CHECK,FAULT

// The weights of the input gate are the second quarter, and come first.
// CHECK-LABEL: @cell(
// CHECK: %[[WEIGHTS:.*]] = "tf.Transpose"(%arg1, {{.*}} -> tensor<8x4xf32>
// CHECK: %[[START:.*]] = arith.constant dense<[2, 0]>
// CHECK: %[[INPUT_GATE:.*]] = "tf.Slice"(%[[WEIGHTS]], %[[START]], {{.*}} -> tensor<2x3xf32>
// CHECK: "tfl.lstm"(%arg0, %[[INPUT_GATE]],
// RIGHT-SAME: cell_clip = 0.0
// FAULT-SAME: cell_clip = 1.000000e+01
// CHECK-NEXT: none, none, none, none) -> tensor<1x1xf32>
func.func @cell(%x: tensor<1x3xf32>, %weights: tensor<4x8xf32>, %bias: tensor<8xf32>, %projection: tensor<2x1xf32>)
    -> tensor<1x?xf32> attributes {tf._implements = "LSTMCellSimple"} {
  %0 = "tf.Opaque"() : () -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

// CHECK-LABEL: @normalized_cell(
// CHECK-COUNT-4: "tf.Slice"(%arg4, {{.*}} -> tensor<2xf32>
// CHECK: "tfl.lstm"
// CHECK-NEXT: tensor<2xf32>) -> tensor<1x1xf32>
func.func @normalized_cell(%x: tensor<1x3xf32>, %weights: tensor<4x8xf32>, %bias: tensor<8xf32>, %projection: tensor<2x1xf32>,
    %scales: tensor<8xf32>) -> tensor<1x?xf32> attributes {tf._implements = "LayerNormalizedLstmCellSimple"} {
  %0 = "tf.Opaque"() : () -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

// CHECK-LABEL: @three_gates(
// CHECK-NEXT: tf.Opaque
// expected-warning @+1 {{its weights do not fit its projection}}
func.func @three_gates(%x: tensor<1x3xf32>, %weights: tensor<4x6xf32>, %bias: tensor<6xf32>, %projection: tensor<2x1xf32>)
    -> tensor<1x?xf32> attributes {tf._implements = "LSTMCellSimple"} {
  %0 = "tf.Opaque"() : () -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

!steps = tensor<2x5x3xf32>
!state = tensor<2x4xf32>
!all = tensor<2x5x4xf32>

// CHECK-LABEL: @backwards(
// CHECK: %[[TIME:.*]] = arith.constant dense<1> : tensor<1xi32>
// CHECK: %[[REVERSED:.*]] = "tf.ReverseV2"(%arg0, %[[TIME]])
// CHECK: %[[ALL:.*]] = "tfl.unidirectional_sequence_lstm"(%[[REVERSED]], {{.*}}time_major = false
// CHECK: %[[LAST:.*]] = "tf.StridedSlice"(%[[ALL]], {{.*}}shrink_axis_mask = 2
// CHECK: return %[[LAST]], %[[ALL]],
func.func private @backwards(%x: !steps, %h: !state, %c: !state, %w: tensor<3x16xf32>, %r: tensor<4x16xf32>, %b: tensor<16xf32>)
    -> (!state, !all, !state, !state, tensor<f32>)
    attributes {tf.api_implements = "lstm_1", tf.time_major = false, tf.go_backwards = true} {
  %0:5 = "tf.Opaque"() : () -> (!state, !all, !state, !state, tensor<f32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : !state, !all, !state, !state, tensor<f32>
}

// CHECK-LABEL: @independent(
// CHECK-COUNT-4: "tf.Reshape"{{.*}} -> tensor<4xf32>
// CHECK: diagonal_recurrent_tensors = true
func.func private @independent(%x: !steps, %h: !state, %c: !state, %w: tensor<3x16xf32>, %r: tensor<1x16xf32>, %b: tensor<16xf32>)
    -> (!state, !all, !state, !state, tensor<f32>)
    attributes {tf.api_implements = "indy_lstm_1", tf.time_major = false} {
  %0:5 = "tf.Opaque"() : () -> (!state, !all, !state, !state, tensor<f32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : !state, !all, !state, !state, tensor<f32>
}

// The fused op gives no last states.
// CHECK-LABEL: @public_states(
// RIGHT-NEXT: tf.Opaque
// FAULT: tfl.unidirectional_sequence_lstm
// FAULT: value = dense<0.000000e+00> : tensor<1xf32>
// expected-warning @+1 {{its last states may be used}}
func.func @public_states(%x: !steps, %h: !state, %c: !state, %w: tensor<3x16xf32>, %r: tensor<4x16xf32>, %b: tensor<16xf32>)
    -> (!state, !all, !state, !state, tensor<f32>)
    attributes {tf.api_implements = "lstm_1", tf.time_major = false} {
  %0:5 = "tf.Opaque"() : () -> (!state, !all, !state, !state, tensor<f32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : !state, !all, !state, !state, tensor<f32>
}

// CHECK-LABEL: @used_states(
// CHECK-NEXT: tf.Opaque
func.func private @used_states(%x: !steps, %h: !state, %c: !state, %w: tensor<3x16xf32>, %r: tensor<4x16xf32>, %b: tensor<16xf32>)
    -> (!state, !all, !state, !state, tensor<f32>)
    attributes {tf.api_implements = "lstm_1", tf.time_major = false} {
  %0:5 = "tf.Opaque"() : () -> (!state, !all, !state, !state, tensor<f32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : !state, !all, !state, !state, tensor<f32>
}

func.func @caller(%x: !steps, %h: !state, %w: tensor<3x16xf32>, %r: tensor<4x16xf32>, %b: tensor<16xf32>) -> !state {
  %0:5 = call @used_states(%x, %h, %h, %w, %r, %b)
      : (!steps, !state, !state, tensor<3x16xf32>, tensor<4x16xf32>, tensor<16xf32>) -> (!state, !all, !state, !state, tensor<f32>)
  return %0#3 : !state
}
