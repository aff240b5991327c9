// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @padded_to_the_precise_type(
// CHECK-NEXT: %[[PADDED:.*]] = tensor.pad %arg0 low[1] high[2] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT: return %[[PADDED]]
func.func @padded_to_the_precise_type(%x: tensor<?xf32>, %v: f32) -> tensor<5xf32> {
  %0 = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func @cast_moves_after_padding(
// CHECK-NEXT: %[[PADDED:.*]] = tensor.pad %arg0 low[1] high[2] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<5xf32>
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %[[PADDED]] : tensor<5xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @cast_moves_after_padding(%x: tensor<2xf32>, %v: f32) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @padded_twice(
// CHECK-NEXT: %[[PADDED:.*]] = tensor.pad %arg0 low[4] high[3] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<9xf32>
// CHECK-NEXT: return %[[PADDED]]
func.func @padded_twice(%x: tensor<2xf32>, %v: f32) -> tensor<9xf32> {
  %0 = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  %1 = tensor.pad %0 low[3] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<5xf32> to tensor<9xf32>
  return %1 : tensor<9xf32>
}

// CHECK-LABEL: func @two_values_stay(
// CHECK-NEXT: %[[PADDED:.*]] = tensor.pad %arg0 low[1] high[2] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<5xf32>
// CHECK-NEXT: %[[PADDED_0:.*]] = tensor.pad %[[PADDED]] low[3] high[1] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<5xf32> to tensor<9xf32>
// CHECK-NEXT: return %[[PADDED_0]]
func.func @two_values_stay(%x: tensor<2xf32>, %v: f32, %w: f32) -> tensor<9xf32> {
  %0 = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  %1 = tensor.pad %0 low[3] high[1] {
  ^bb0(%i: index):
    tensor.yield %w : f32
  } : tensor<5xf32> to tensor<9xf32>
  return %1 : tensor<9xf32>
}

// CHECK-LABEL: func @padded_by_nothing(
// CHECK-NEXT: return %arg0
func.func @padded_by_nothing(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %0 = tensor.pad %x low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}
