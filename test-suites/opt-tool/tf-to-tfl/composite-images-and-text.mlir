// The composite functions for images and text.
// RUN: opt-tool --tfl-prepare-composite-funcs-tf=fuse-tftext=true --verify-diagnostics %s | FileCheck %s
// RUN: opt-tool --tfl-prepare-composite-funcs-tf %s | not grep 'custom_code = "tftext'

// CHECK-LABEL: @suppression(
// CHECK-NEXT: "tfl.non_max_suppression_v4"(%arg0, %arg1, %arg2, %arg3, %arg4)
func.func @suppression(%a: tensor<6x4xf32>, %b: tensor<6xf32>, %c: tensor<i32>, %d: tensor<f32>, %e: tensor<f32>, %f: tensor<i1>, %g: tensor<i1>, %h: tensor<i1>, %i: tensor<i32>)
    -> (tensor<?xi32>, tensor<i32>)
    attributes {tf._implements = "non_max_suppression_padded_v2"} {
  %0:2 = "tf.Opaque"() : () -> (tensor<?xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<?xi32>, tensor<i32>
}

// CHECK-LABEL: @batched_suppression(
// CHECK-NEXT: tf.Opaque
// expected-warning @+1 {{does not support batched input}}
func.func @batched_suppression(%a: tensor<2x6x4xf32>, %b: tensor<6xf32>, %c: tensor<i32>, %d: tensor<f32>, %e: tensor<f32>, %f: tensor<i1>, %g: tensor<i1>, %h: tensor<i1>, %i: tensor<i32>)
    -> (tensor<?xi32>, tensor<i32>)
    attributes {tf._implements = "non_max_suppression_padded_v2"} {
  %0:2 = "tf.Opaque"() : () -> (tensor<?xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<?xi32>, tensor<i32>
}

// CHECK-LABEL: @detection(
// CHECK-NEXT: "tfl.custom"(%arg0{{.*}}custom_code = "TFLite_Detection_PostProcess"
// CHECK-SAME: 6E756D5F636C6173736573
func.func @detection(%a: tensor<1x6x4xf32>, %b: tensor<1x6x3xf32>, %c: tensor<6x4xf32>)
    -> (tensor<1x5x4xf32>, tensor<1x5xf32>, tensor<1x5xf32>, tensor<1xf32>)
    attributes {tf._implements = #tf_type.func<@"TFLite_Detection_PostProcess", {max_detections = 5, max_classes_per_detection = 1,
      num_classes = 3, nms_score_threshold = 0.5 : f32, nms_iou_threshold = 0.5 : f32, use_regular_nms = false,
      y_scale = 1.0 : f32, x_scale = 1.0 : f32, h_scale = 1.0 : f32, w_scale = 1.0 : f32}>} {
  %0:4 = "tf.Opaque"() : () -> (tensor<1x5x4xf32>, tensor<1x5xf32>, tensor<1x5xf32>, tensor<1xf32>)
  return %0#0, %0#1, %0#2, %0#3 : tensor<1x5x4xf32>, tensor<1x5xf32>, tensor<1x5xf32>, tensor<1xf32>
}

// CHECK-LABEL: @detection_without_scale(
// CHECK-NEXT: tf.Opaque
// expected-warning @+1 {{w_scale attribute is not set}}
func.func @detection_without_scale(%a: tensor<1x6x4xf32>, %b: tensor<1x6x3xf32>, %c: tensor<6x4xf32>)
    -> (tensor<1x5x4xf32>, tensor<1x5xf32>, tensor<1x5xf32>, tensor<1xf32>)
    attributes {tf._implements = #tf_type.func<@"TFLite_Detection_PostProcess", {max_detections = 5, max_classes_per_detection = 1,
      num_classes = 3, nms_score_threshold = 0.5 : f32, nms_iou_threshold = 0.5 : f32, use_regular_nms = false,
      y_scale = 1.0 : f32, x_scale = 1.0 : f32, h_scale = 1.0 : f32}>} {
  %0:4 = "tf.Opaque"() : () -> (tensor<1x5x4xf32>, tensor<1x5xf32>, tensor<1x5xf32>, tensor<1xf32>)
  return %0#0, %0#1, %0#2, %0#3 : tensor<1x5x4xf32>, tensor<1x5xf32>, tensor<1x5xf32>, tensor<1xf32>
}

// CHECK-LABEL: @unpooling(
// CHECK-NEXT: "tfl.custom"(%arg0{{.*}}custom_code = "MaxUnpooling2D"
// CHECK-SAME: 0x020000000300000002000000050000000400000000
func.func @unpooling(%a: tensor<1x4x4x2xf32>, %b: tensor<1x4x4x2xi32>)
    -> (tensor<1x8x12x2xf32>)
    attributes {tf._implements = #tf_type.func<@"addons:MaxUnpooling2D", {padding = "VALID", pool_size = [4, 5], strides = [2, 3]}>} {
  %0:1 = "tf.Opaque"() : () -> (tensor<1x8x12x2xf32>)
  return %0#0 : tensor<1x8x12x2xf32>
}

// CHECK-LABEL: @long_stride(
// CHECK-NEXT: tf.Opaque
// expected-warning @+1 {{'strides' attribute for MaxUnpooling2D does not contain}}
func.func @long_stride(%a: tensor<1x4x4x2xf32>, %b: tensor<1x4x4x2xi32>)
    -> (tensor<1x8x12x2xf32>)
    attributes {tf._implements = #tf_type.func<@"addons:MaxUnpooling2D", {padding = "SAME", pool_size = [2, 2], strides = [2, 4294967298]}>} {
  %0:1 = "tf.Opaque"() : () -> (tensor<1x8x12x2xf32>)
  return %0#0 : tensor<1x8x12x2xf32>
}

// CHECK-LABEL: @warp(
// CHECK-NEXT: "tfl.custom"(%arg0{{.*}}custom_code = "DenseImageWarp"
func.func @warp(%a: tensor<1x4x4x2xf32>, %b: tensor<1x4x4x2xf32>)
    -> (tensor<1x4x4x2xf32>)
    attributes {tf._implements = "addons:DenseImageWarp"} {
  %0:1 = "tf.Opaque"() : () -> (tensor<1x4x4x2xf32>)
  return %0#0 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: @flat_flow(
// CHECK-NEXT: tf.Opaque
// expected-warning @+1 {{Flow should be a 4D float tensor}}
func.func @flat_flow(%a: tensor<1x4x4x2xf32>, %b: tensor<4x2xf32>)
    -> (tensor<1x4x4x2xf32>)
    attributes {tf._implements = "addons:DenseImageWarp"} {
  %0:1 = "tf.Opaque"() : () -> (tensor<1x4x4x2xf32>)
  return %0#0 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: @tokens(
// CHECK-NEXT: "tfl.custom"(%arg0{{.*}}custom_code = "tftext:WhitespaceTokenizer"
func.func @tokens(%a: tensor<3x!tf_type.string>)
    -> (tensor<?x!tf_type.string>, tensor<4xi64>)
    attributes {tf._implements = #tf_type.func<@"tftext:WhitespaceTokenizer", {}>} {
  %0:2 = "tf.Opaque"() : () -> (tensor<?x!tf_type.string>, tensor<4xi64>)
  return %0#0, %0#1 : tensor<?x!tf_type.string>, tensor<4xi64>
}

// CHECK-LABEL: @tokens_without_offsets(
// CHECK-NEXT: tf.Opaque
// expected-warning @+1 {{Mismatched number of inputs and outputs}}
func.func @tokens_without_offsets(%a: tensor<3x!tf_type.string>)
    -> (tensor<?x!tf_type.string>)
    attributes {tf._implements = #tf_type.func<@"tftext:WhitespaceTokenizer", {}>} {
  %0:1 = "tf.Opaque"() : () -> (tensor<?x!tf_type.string>)
  return %0#0 : tensor<?x!tf_type.string>
}

// CHECK-LABEL: @ngrams(
// CHECK-NEXT: "tfl.custom"(%arg0{{.*}}custom_code = "tftext:Ngrams"
// CHECK-SAME: 535452494E475F4A4F494E
func.func @ngrams(%a: tensor<3x!tf_type.string>)
    -> (tensor<?x!tf_type.string>)
    attributes {tf._implements = #tf_type.func<@"tftext:Ngrams", {width = 2, string_separator = "-", axis = -1,
      reduction_type = "STRING_JOIN"}>} {
  %0:1 = "tf.Opaque"() : () -> (tensor<?x!tf_type.string>)
  return %0#0 : tensor<?x!tf_type.string>
}

// CHECK-LABEL: @ngrams_of_numbers(
// CHECK-NEXT: tf.Opaque
// expected-warning @+1 {{must be strings}}
func.func @ngrams_of_numbers(%a: tensor<3xi32>)
    -> (tensor<?xi32>)
    attributes {tf._implements = #tf_type.func<@"tftext:Ngrams", {}>} {
  %0:1 = "tf.Opaque"() : () -> (tensor<?xi32>)
  return %0#0 : tensor<?xi32>
}

// CHECK-LABEL: @projection(
// CHECK-NEXT: "tfl.custom"(%arg0{{.*}}custom_code = "tftext:custom:SgnnProjection"
func.func @projection(%a: tensor<?x!tf_type.string>, %b: tensor<?xi64>)
    -> (tensor<?x2xf64>)
    attributes {tf._implements = #tf_type.func<@"tftext:custom:SgnnProjection", {hash_seed = [1 : i32, 2 : i32], buckets = 7}>} {
  %0:1 = "tf.Opaque"() : () -> (tensor<?x2xf64>)
  return %0#0 : tensor<?x2xf64>
}
