// RUN: opt-tool --composite-lowering --stablehlo-composite-legalize-tfl-custom --symbol-dce %s | FileCheck %s

// CHECK-LABEL: func.func @hard_swish(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.hard_swish"(%[[ARG0]]) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<?xf32>
// CHECK-NEXT:  }
func.func @hard_swish(%x0: tensor<?xf32>) -> (tensor<?xf32>) {
  %r0 = mhlo.composite "aten.hardswish.default" %x0 {composite_attributes = {}, decomposition = @hard_swish.impl} : (tensor<?xf32>) -> (tensor<?xf32>)
  return %r0 : tensor<?xf32>
}
func.func private @hard_swish.impl(tensor<?xf32>) -> (tensor<?xf32>)

// CHECK-LABEL: func.func @doubles_stay(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf64>) -> tensor<3xf64> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "aten.hardswish.default" %[[ARG0]] {decomposition = @doubles_stay.impl} : (tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT:    return %[[V0]] : tensor<3xf64>
// CHECK-NEXT:  }
func.func @doubles_stay(%x0: tensor<3xf64>) -> (tensor<3xf64>) {
  %r0 = stablehlo.composite "aten.hardswish.default" %x0 {composite_attributes = {}, decomposition = @doubles_stay.impl} : (tensor<3xf64>) -> (tensor<3xf64>)
  return %r0 : tensor<3xf64>
}
// CHECK-LABEL: func.func private @doubles_stay.impl(tensor<3xf64>) -> tensor<3xf64>
func.func private @doubles_stay.impl(tensor<3xf64>) -> (tensor<3xf64>)

// CHECK-LABEL: func.func @gelu(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.gelu"(%[[ARG0]]) <{approximate = true}> : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @gelu(%x0: tensor<3xf32>) -> (tensor<3xf32>) {
  %r0 = stablehlo.composite "aten.gelu.default" %x0 {composite_attributes = {approximate = "tanh"}, decomposition = @gelu.impl} : (tensor<3xf32>) -> (tensor<3xf32>)
  return %r0 : tensor<3xf32>
}
func.func private @gelu.impl(tensor<3xf32>) -> (tensor<3xf32>)

// CHECK-LABEL: func.func @unknown_gelu_stays(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "aten.gelu.default" %[[ARG0]] {composite_attributes = {approximate = "sigmoid"}, decomposition = @unknown_gelu_stays.impl} : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @unknown_gelu_stays(%x0: tensor<3xf32>) -> (tensor<3xf32>) {
  %r0 = stablehlo.composite "aten.gelu.default" %x0 {composite_attributes = {approximate = "sigmoid"}, decomposition = @unknown_gelu_stays.impl} : (tensor<3xf32>) -> (tensor<3xf32>)
  return %r0 : tensor<3xf32>
}
// CHECK-LABEL: func.func private @unknown_gelu_stays.impl(tensor<3xf32>) -> tensor<3xf32>
func.func private @unknown_gelu_stays.impl(tensor<3xf32>) -> (tensor<3xf32>)

// CHECK-LABEL: func.func @aligned_corners(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x3x2x2xf32>) -> tensor<1x3x4x5xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.transpose"(%[[ARG0]], %[[CST]]) : (tensor<1x3x2x2xf32>, tensor<4xi32>) -> tensor<1x2x2x3xf32>
// CHECK-NEXT:    %[[CST_0:[^ ,]+]] = arith.constant dense<[4, 5]> : tensor<2xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.resize_bilinear"(%[[V0]], %[[CST_0]]) <{align_corners = true, half_pixel_centers = false}> : (tensor<1x2x2x3xf32>, tensor<2xi32>) -> tensor<1x4x5x3xf32>
// CHECK-NEXT:    %[[CST_1:[^ ,]+]] = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.transpose"(%[[V1]], %[[CST_1]]) : (tensor<1x4x5x3xf32>, tensor<4xi32>) -> tensor<1x3x4x5xf32>
// CHECK-NEXT:    return %[[V2]] : tensor<1x3x4x5xf32>
// CHECK-NEXT:  }
func.func @aligned_corners(%x0: tensor<1x3x2x2xf32>) -> (tensor<1x3x4x5xf32>) {
  %r0 = stablehlo.composite "odml.upsample_bilinear2d" %x0 {composite_attributes = {align_corners = true, is_nchw_op = true, size = dense<[4, 5]> : tensor<2xi64>}, decomposition = @aligned_corners.impl} : (tensor<1x3x2x2xf32>) -> (tensor<1x3x4x5xf32>)
  return %r0 : tensor<1x3x4x5xf32>
}
func.func private @aligned_corners.impl(tensor<1x3x2x2xf32>) -> (tensor<1x3x4x5xf32>)

// CHECK-LABEL: func.func @nearest(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x3xf32>) -> tensor<1x4x5x3xf32> {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = arith.constant dense<[4, 5]> : tensor<2xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.resize_nearest_neighbor"(%[[ARG0]], %[[CST]]) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x2x2x3xf32>, tensor<2xi32>) -> tensor<1x4x5x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x4x5x3xf32>
// CHECK-NEXT:  }
func.func @nearest(%x0: tensor<1x2x2x3xf32>) -> (tensor<1x4x5x3xf32>) {
  %r0 = stablehlo.composite "tfl.resize_nearest_neighbor" %x0 {composite_attributes = {is_nchw_op = false, size = dense<[4, 5]> : tensor<2xi64>}, decomposition = @nearest.impl} : (tensor<1x2x2x3xf32>) -> (tensor<1x4x5x3xf32>)
  return %r0 : tensor<1x4x5x3xf32>
}
func.func private @nearest.impl(tensor<1x2x2x3xf32>) -> (tensor<1x4x5x3xf32>)

// CHECK-LABEL: func.func @wrong_size_stays(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1x2x2x3xf32>) -> tensor<1x4x5x3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "tfl.resize_nearest_neighbor" %[[ARG0]] {composite_attributes = {is_nchw_op = false, size = dense<[5, 4]> : tensor<2xi64>}, decomposition = @wrong_size_stays.impl} : (tensor<1x2x2x3xf32>) -> tensor<1x4x5x3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<1x4x5x3xf32>
// CHECK-NEXT:  }
func.func @wrong_size_stays(%x0: tensor<1x2x2x3xf32>) -> (tensor<1x4x5x3xf32>) {
  %r0 = stablehlo.composite "tfl.resize_nearest_neighbor" %x0 {composite_attributes = {is_nchw_op = false, size = dense<[5, 4]> : tensor<2xi64>}, decomposition = @wrong_size_stays.impl} : (tensor<1x2x2x3xf32>) -> (tensor<1x4x5x3xf32>)
  return %r0 : tensor<1x4x5x3xf32>
}
// CHECK-LABEL: func.func private @wrong_size_stays.impl(tensor<1x2x2x3xf32>) -> tensor<1x4x5x3xf32>
func.func private @wrong_size_stays.impl(tensor<1x2x2x3xf32>) -> (tensor<1x4x5x3xf32>)

// CHECK-LABEL: func.func @lookup(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xi32>, %[[ARG1:[^ ,]+]]: tensor<9x4xf32>) -> tensor<2x4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.embedding_lookup"(%[[ARG0]], %[[ARG1]]) : (tensor<2xi32>, tensor<9x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2x4xf32>
// CHECK-NEXT:  }
func.func @lookup(%x0: tensor<2xi32>, %x1: tensor<9x4xf32>) -> (tensor<2x4xf32>) {
  %r0 = stablehlo.composite "odml.embedding_lookup" %x0, %x1 {composite_attributes = {}, decomposition = @lookup.impl} : (tensor<2xi32>, tensor<9x4xf32>) -> (tensor<2x4xf32>)
  return %r0 : tensor<2x4xf32>
}
func.func private @lookup.impl(tensor<2xi32>, tensor<9x4xf32>) -> (tensor<2x4xf32>)

// CHECK-LABEL: func.func @random(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<1xi32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.random_uniform"(%[[ARG0]]) <{seed = 3 : i64, seed2 = 4 : i64}> : (tensor<1xi32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @random(%x0: tensor<1xi32>) -> (tensor<4xf32>) {
  %r0 = stablehlo.composite "odml.random_uniform" %x0 {composite_attributes = {seed = 3, seed2 = 4}, decomposition = @random.impl} : (tensor<1xi32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}
func.func private @random.impl(tensor<1xi32>) -> (tensor<4xf32>)

// CHECK-LABEL: func.func @unpack(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3x2xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = "tfl.unpack"(%[[ARG0]]) <{axis = -1 : i32, num = 2 : i32}> : (tensor<3x2xi32>) -> (tensor<3xi32>, tensor<3xi32>)
// CHECK-NEXT:    return %[[V0]]#0, %[[V0]]#1 : tensor<3xi32>, tensor<3xi32>
// CHECK-NEXT:  }
func.func @unpack(%x0: tensor<3x2xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %r0, %r1 = stablehlo.composite "tfl.unpack" %x0 {composite_attributes = {axis = -1 : i32, num = 2 : i32}, decomposition = @unpack.impl} : (tensor<3x2xi32>) -> (tensor<3xi32>, tensor<3xi32>)
  return %r0, %r1 : tensor<3xi32>, tensor<3xi32>
}
func.func private @unpack.impl(tensor<3x2xi32>) -> (tensor<3xi32>, tensor<3xi32>)

// CHECK-LABEL: func.func @cache(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<8xf32>, %[[ARG1:[^ ,]+]]: tensor<8xf32>, %[[ARG2:[^ ,]+]]: tensor<1xi64>, %[[ARG3:[^ ,]+]]: tensor<1xf32>, %[[ARG4:[^ ,]+]]: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = "tfl.custom"(%[[ARG2]], %[[ARG3]], %[[ARG4]]) <{custom_code = "odml.update_kv_cache", custom_option = #tfl<const_bytes : "0x6B765F63616368655F6D6178006C617965725F696E646578006E756D5F6C6179657273000325190E030103080001040404062401">}> : (tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>)
// CHECK-NEXT:    return %[[V0]]#0, %[[V0]]#1 : tensor<8xf32>, tensor<8xf32>
// CHECK-NEXT:  }
func.func @cache(%x0: tensor<8xf32>, %x1: tensor<8xf32>, %x2: tensor<1xi64>, %x3: tensor<1xf32>, %x4: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %r0, %r1 = stablehlo.composite "odml.update_kv_cache" %x0, %x1, %x2, %x3, %x4 {composite_attributes = {kv_cache_max = 8}, decomposition = @cache.impl} : (tensor<8xf32>, tensor<8xf32>, tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>)
  return %r0, %r1 : tensor<8xf32>, tensor<8xf32>
}
func.func private @cache.impl(tensor<8xf32>, tensor<8xf32>, tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>)

// CHECK-LABEL: func.func @other_name_stays(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.composite "demo.gelu" %[[ARG0]] {decomposition = @other_name_stays.impl} : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @other_name_stays(%x0: tensor<3xf32>) -> (tensor<3xf32>) {
  %r0 = stablehlo.composite "demo.gelu" %x0 {composite_attributes = {}, decomposition = @other_name_stays.impl} : (tensor<3xf32>) -> (tensor<3xf32>)
  return %r0 : tensor<3xf32>
}
// CHECK-LABEL: func.func private @other_name_stays.impl(tensor<3xf32>) -> tensor<3xf32>
func.func private @other_name_stays.impl(tensor<3xf32>) -> (tensor<3xf32>)
