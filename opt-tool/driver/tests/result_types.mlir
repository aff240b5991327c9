// The builder of an op with `test.given` is told its element type.
func.func @f(
    %image: tensor<?x9x8x3xf32>,
    %m: tensor<4x6xf32>,
    %w: tensor<5x6xf32>,
    %row: tensor<6xf32>,
    %batch: tensor<2x4x6xf32>,
    %mask: tensor<4x6xi1>,
    %ids: tensor<7xi32>,
    %filter: tensor<1x3x2x6xf32>,
    %hwio: tensor<3x2x3x1xf32>,
    %any: tensor<*xf32>) {
  %one = arith.constant dense<1> : tensor<i32>
  %swap = arith.constant dense<[1, 0]> : tensor<2xi32>
  %sizes = arith.constant dense<[2, 3]> : tensor<2xi32>
  %pads = arith.constant dense<[[1, 2], [0, 3]]> : tensor<2x2xi32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  "tfl.add"(%row, %m) {fused_activation_function = "NONE"} : (tensor<6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  "tfl.less"(%m, %row) : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4x6xi1>
  "tfl.relu"(%any) : (tensor<*xf32>) -> tensor<*xf32>
  "tfl.select_v2"(%mask, %zero, %row) : (tensor<4x6xi1>, tensor<f32>, tensor<6xf32>) -> tensor<4x6xf32>
  "tfl.cast"(%m) {test.given} : (tensor<4x6xf32>) -> tensor<4x6xi32>
  "tfl.sum"(%m, %one) {keep_dims = true} : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x1xf32>
  "tfl.arg_max"(%m, %one) {test.given} : (tensor<4x6xf32>, tensor<i32>) -> tensor<4xi64>
  "tfl.transpose"(%m, %swap) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  "tfl.pad"(%m, %pads) : (tensor<4x6xf32>, tensor<2x2xi32>) -> tensor<7x9xf32>
  "tfl.tile"(%m, %sizes) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<8x18xf32>
  "tfl.slice"(%m, %swap, %sizes) : (tensor<4x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  "tfl.fill"(%sizes, %zero) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  "tfl.expand_dims"(%m, %one) : (tensor<4x6xf32>, tensor<i32>) -> tensor<4x1x6xf32>
  "tfl.gather"(%m, %ids) {axis = 1 : i32} : (tensor<4x6xf32>, tensor<7xi32>) -> tensor<4x7xf32>
  "tfl.embedding_lookup"(%ids, %m) : (tensor<7xi32>, tensor<4x6xf32>) -> tensor<7x6xf32>
  "tfl.concatenation"(%m, %w) {axis = 0 : i32, fused_activation_function = "NONE"}
      : (tensor<4x6xf32>, tensor<5x6xf32>) -> tensor<9x6xf32>
  "tfl.pack"(%m, %m) {axis = 2 : i32, values_count = 2 : i32} : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  "tfl.fully_connected"(%batch, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}
      : (tensor<2x4x6xf32>, tensor<5x6xf32>, none) -> tensor<8x5xf32>
  "tfl.fully_connected"(%batch, %w, %none) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}
      : (tensor<2x4x6xf32>, tensor<5x6xf32>, none) -> tensor<2x4x5xf32>
  "tfl.batch_matmul"(%batch, %w) {adj_y = true} : (tensor<2x4x6xf32>, tensor<5x6xf32>) -> tensor<2x4x5xf32>
  "tfl.max_pool_2d"(%image) {filter_height = 3 : i32, filter_width = 3 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 3 : i32,
      fused_activation_function = "NONE"}
      : (tensor<?x9x8x3xf32>) -> tensor<?x5x3x3xf32>
  "tfl.depthwise_conv_2d"(%image, %filter, %row) {depth_multiplier = 2 : i32, dilation_h_factor = 2 : i32, dilation_w_factor = 1 : i32,
      padding = "VALID", stride_h = 2 : i32, stride_w = 3 : i32, fused_activation_function = "NONE"}
      : (tensor<?x9x8x3xf32>, tensor<1x3x2x6xf32>, tensor<6xf32>) -> tensor<?x3x3x6xf32>
  "tfl.resize_bilinear"(%image, %sizes) {align_corners = false} : (tensor<?x9x8x3xf32>, tensor<2xi32>) -> tensor<?x2x3x3xf32>
  "tf.MatMul"(%m, %w) {transpose_b = true} : (tensor<4x6xf32>, tensor<5x6xf32>) -> tensor<4x5xf32>
  "tf.Sum"(%m, %one) : (tensor<4x6xf32>, tensor<i32>) -> tensor<4xf32>
  "tf.Transpose"(%m, %swap) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  "tf.ConcatV2"(%m, %m, %one) : (tensor<4x6xf32>, tensor<4x6xf32>, tensor<i32>) -> tensor<4x12xf32>
  "tf.Cast"(%m) {test.given} : (tensor<4x6xf32>) -> tensor<4x6xi32>
  "tf.Shape"(%image) {test.given} : (tensor<?x9x8x3xf32>) -> tensor<4xi64>
  "tf.IsNan"(%m) : (tensor<4x6xf32>) -> tensor<4x6xi1>
  "tf.Fill"(%sizes, %zero) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  "tf.GatherV2"(%m, %ids, %one) : (tensor<4x6xf32>, tensor<7xi32>, tensor<i32>) -> tensor<4x7xf32>
  "tf.Select"(%mask, %m, %m) : (tensor<4x6xi1>, tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  "tf.Size"(%m) {test.given} : (tensor<4x6xf32>) -> tensor<i32>
  "tf.AvgPool"(%image) {ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]}
      : (tensor<?x9x8x3xf32>) -> tensor<?x4x4x3xf32>
  "tf.SparseSoftmaxCrossEntropyWithLogits"(%any, %ids) : (tensor<*xf32>, tensor<7xi32>) -> (tensor<7xf32>, tensor<7x?xf32>)
  return
}
