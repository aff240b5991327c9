// Ops that count, or move elements.
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --prepare-hlo --tfl-legalize-hlo --verify-results \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TFL
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tf-legalize-hlo --verify-results | FileCheck %s --check-prefixes=CHECK,TF

// CHECK-LABEL: @rows(
// TFL: tfl.minimum
// TFL: tfl.gather_nd
// TF: tf.Minimum
// TF: tf.GatherNd
func.func @rows(%x: tensor<5x3xf32>, %at: tensor<?x2xui32>) -> tensor<?x2x3xf32> {
  %0 = "stablehlo.gather"(%x, %at) <{slice_sizes = array<i64: 1, 3>,
      dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>}>
      : (tensor<5x3xf32>, tensor<?x2xui32>) -> tensor<?x2x3xf32>
  return %0 : tensor<?x2x3xf32>
}

// CHECK-LABEL: @blocks(
// TFL: tfl.minimum
// TFL: tfl.gather_nd
// TF: tf.Minimum
// TF: tf.GatherNd
func.func @blocks(%x: tensor<4x5x6xi32>, %at: tensor<2x3xi64>) -> tensor<2x3x5x3xi32> {
  %0 = "stablehlo.gather"(%x, %at) <{slice_sizes = array<i64: 2, 5, 3>,
      dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], start_index_map = [2, 0]>}>
      : (tensor<4x5x6xi32>, tensor<2x3xi64>) -> tensor<2x3x5x3xi32>
  return %0 : tensor<2x3x5x3xi32>
}

// CHECK-LABEL: @part_of_an_axis(
// TFL: mhlo.gather
// TF: mhlo.gather
func.func @part_of_an_axis(%x: tensor<4x5xi32>, %at: tensor<3x1xi32>) -> tensor<3x2xi32> {
  %0 = "stablehlo.gather"(%x, %at) <{slice_sizes = array<i64: 1, 2>,
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
      : (tensor<4x5xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: @batches(
// TFL: tfl.minimum
// TFL: tfl.gather_nd
// TF: tf.Minimum
// TF: tf.GatherNd
func.func @batches(%x: tensor<4x2x3xf32>, %at: tensor<3x5x2x1xi32>) -> tensor<3x2x5x2xf32> {
  %0 = "stablehlo.gather"(%x, %at) <{slice_sizes = array<i64: 2, 1, 1>,
      dimension_numbers = #stablehlo.gather<offset_dims = [1], operand_batching_dims = [1, 2], start_indices_batching_dims = [2, 0],
        start_index_map = [0], index_vector_dim = 3>}>
      : (tensor<4x2x3xf32>, tensor<3x5x2x1xi32>) -> tensor<3x2x5x2xf32>
  return %0 : tensor<3x2x5x2xf32>
}

// CHECK-LABEL: @pieces_of_rows(
// TFL: tfl.slice
// TFL: tfl.concatenation
// TF: tf.Slice
// TF: tf.ConcatV2
func.func @pieces_of_rows(%x: tensor<3x7xf32>, %at: tensor<2x2xi32>) -> tensor<2x4xf32> {
  %0 = "stablehlo.gather"(%x, %at) <{slice_sizes = array<i64: 1, 4>,
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 1>}>
      : (tensor<3x7xf32>, tensor<2x2xi32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @select_along_axis(
// TFL: mhlo.torch_index_select
// TF: tf.GatherV2
func.func @select_along_axis(%x: tensor<3x4xf32>, %at: tensor<2xi32>) -> tensor<3x2xf32> {
  %0 = "stablehlo.torch_index_select"(%x, %at) <{dim = 1 : i64, batch_dims = 0 : i64}> : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @broadcast_out_of_order(
// TFL: tfl.transpose
// TFL: tfl.reshape
// TFL: tfl.broadcast_to
// TF: tf.Transpose
// TF: tf.Reshape
// TF: tf.BroadcastTo
func.func @broadcast_out_of_order(%x: tensor<3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %x, dims = [2, 0] : (tensor<3x4xf32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: @leading_axes(
// TFL: tfl.broadcast_to
// TF: tf.BroadcastTo
func.func @leading_axes(%x: tensor<3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = stablehlo.broadcast %x, sizes = [2] : (tensor<3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @strided(
// TFL: tfl.strided_slice
// TF: tf.StridedSlice
func.func @strided(%x: tensor<3x4xf32>) -> tensor<2x1xf32> {
  %0 = stablehlo.slice %x [0:3:2, 1:4:3] : (tensor<3x4xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: @padded_and_cut(
// TFL: tfl.strided_slice
// TFL: tfl.padv2
// TF: tf.PadV2
// TF: tf.Slice
func.func @padded_and_cut(%x: tensor<3x4xf32>, %filler: tensor<f32>) -> tensor<4x3xf32> {
  %0 = stablehlo.pad %x, %filler, low = [-1, 1], high = [2, -2], interior = [0, 0] : (tensor<3x4xf32>, tensor<f32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: @padded_along_six_axes(
// TFL: mhlo.pad
// TF: tf.PadV2
func.func @padded_along_six_axes(%x: tensor<1x1x1x1x1x2xf32>, %filler: tensor<f32>) -> tensor<1x1x1x1x1x3xf32> {
  %0 = stablehlo.pad %x, %filler, low = [0, 0, 0, 0, 0, 1], high = [0, 0, 0, 0, 0, 0], interior = [0, 0, 0, 0, 0, 0]
      : (tensor<1x1x1x1x1x2xf32>, tensor<f32>) -> tensor<1x1x1x1x1x3xf32>
  return %0 : tensor<1x1x1x1x1x3xf32>
}

// CHECK-LABEL: @padded_between(
// TFL: tfl.dilate
// TFL: tfl.padv2
// TFL: tfl.slice
// TF: mhlo.pad
func.func @padded_between(%x: tensor<3x4xf32>, %filler: tensor<f32>) -> tensor<4x5xf32> {
  %0 = stablehlo.pad %x, %filler, low = [-1, 1], high = [0, 0], interior = [1, 0] : (tensor<3x4xf32>, tensor<f32>) -> tensor<4x5xf32>
  return %0 : tensor<4x5xf32>
}

// CHECK-LABEL: @window(
// TFL: tfl.pack{{.*}}xi64>
// TFL: tfl.slice
// TF: tf.Pack{{.*}}xi64>
// TF: tf.Slice
func.func @window(%x: tensor<3x4xf32>, %i: tensor<ui32>, %j: tensor<ui32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, %j, sizes = [2, 2] : (tensor<3x4xf32>, tensor<ui32>, tensor<ui32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: @update(
// TFL: tfl.dynamic_update_slice
// TF: tf.XlaDynamicUpdateSlice
func.func @update(%x: tensor<3x4xf32>, %new: tensor<2x2xf32>, %i: tensor<i8>, %j: tensor<i8>) -> tensor<3x4xf32> {
  %0 = stablehlo.dynamic_update_slice %x, %new, %i, %j : (tensor<3x4xf32>, tensor<2x2xf32>, tensor<i8>, tensor<i8>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// CHECK-LABEL: @count(
// TFL: tfl.range
// TFL: tfl.cast
// TFL: tfl.broadcast_to
// TF: tf.Range
// TF: tf.Cast
// TF: tf.BroadcastTo
func.func @count() -> tensor<2x3xui8> {
  %0 = stablehlo.iota dim = 1 : tensor<2x3xui8>
  return %0 : tensor<2x3xui8>
}

// CHECK-LABEL: @sizes_at_run_time(
// TFL-NOT: mhlo
// TFL: tfl.range
// TFL: tfl.expand_dims
// TFL: tfl.strided_slice
// TF-NOT: mhlo
// TF: tf.Range
// TF: tf.ExpandDims
// TF: tf.StridedSlice
func.func @sizes_at_run_time(%x: tensor<?xf32>) -> tensor<?xf32> {
  %size = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %holds = stablehlo.compare GE, %size, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%holds) {has_side_effect = true} : (tensor<i1>) -> ()
  %length = stablehlo.reshape %size : (tensor<i32>) -> tensor<1xi32>
  %steps = stablehlo.dynamic_iota %length, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %sizes = stablehlo.concatenate %length, %two, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %pairs = stablehlo.dynamic_broadcast_in_dim %steps, %sizes, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %twice = stablehlo.add %length, %length : tensor<1xi32>
  %flat = stablehlo.dynamic_reshape %pairs, %twice : (tensor<?x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  %from = stablehlo.constant dense<0> : tensor<1xi32>
  %0 = stablehlo.real_dynamic_slice %flat, %from, %length, %two
      : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @spectrum(
// TFL: tfl.rfft2d
// TF: mhlo.fft
func.func @spectrum(%x: tensor<2x8xf32>) -> tensor<2x5xcomplex<f32>> {
  %0 = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<2x8xf32>) -> tensor<2x5xcomplex<f32>>
  return %0 : tensor<2x5xcomplex<f32>>
}

// CHECK-LABEL: @choice_in_a_loop(
// TFL: tfl.while
// TFL: tfl.if
// TFL: tfl.if
// TFL-NOT: mhlo
// TF: tf.WhileRegion
// TF: tf.IfRegion
// TF: tf.IfRegion
// TF-NOT: mhlo
func.func @choice_in_a_loop(%x: tensor<2xf32>, %which: tensor<i32>) -> (tensor<i32>, tensor<2xf32>) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %0:2 = stablehlo.while(%i = %one, %y = %x) : tensor<i32>, tensor<2xf32> cond {
    %more = stablehlo.compare LT, %i, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %z = "stablehlo.case"(%which) ({
      %a = stablehlo.sine %y : tensor<2xf32>
      stablehlo.return %a : tensor<2xf32>
    }, {
      %b = stablehlo.optimization_barrier %y : tensor<2xf32>
      stablehlo.return %b : tensor<2xf32>
    }, {
      %c = stablehlo.negate %y : tensor<2xf32>
      stablehlo.return %c : tensor<2xf32>
    }) : (tensor<i32>) -> tensor<2xf32>
    stablehlo.return %next, %z : tensor<i32>, tensor<2xf32>
  }
  return %0#0, %0#1 : tensor<i32>, tensor<2xf32>
}

// A stride of 2^32 + 1 must not become 1.
// CHECK-LABEL: @long_stride(
// TFL: tfl.minimum
// TFL: tfl.strided_slice
// TF: tf.StridedSlice
func.func @long_stride(%x: tensor<4xf32>, %is_long: tensor<1xi1>) -> tensor<?xf32> {
  %start = stablehlo.constant dense<0> : tensor<1xi64>
  %limit = stablehlo.constant dense<4> : tensor<1xi64>
  %long = stablehlo.constant dense<4294967297> : tensor<1xi64>
  %stride = stablehlo.select %is_long, %long, %limit : tensor<1xi1>, tensor<1xi64>
  %0 = stablehlo.real_dynamic_slice %x, %start, %limit, %stride
      : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @reversed(
// TFL: tfl.reverse_v2
// TF: tf.ReverseV2
func.func @reversed(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.reverse %x, dims = [1] : tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
