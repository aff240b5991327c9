// RUN: opt-tool --canonicalize %s | FileCheck %s

// CHECK-LABEL: @two_reshapes(
// CHECK-NEXT: %0 = "tfl.reshape"(%arg0, %arg1) : (tensor<6xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT: return %0 : tensor<3x2xf32>
func.func @two_reshapes(%x: tensor<6xf32>, %s: tensor<2xi32>) -> tensor<3x2xf32> {
  %a = "tfl.reshape"(%x, %s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %r = "tfl.reshape"(%a, %s) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: @repacked(
// CHECK-NEXT: return %arg0 : tensor<2x3xf32>
func.func @repacked(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32} : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  %r = "tfl.pack"(%a#0, %a#1) {axis = 0 : i32, values_count = 2 : i32} : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @repacked_in_another_order(
// CHECK-NEXT: %0:2 = "tfl.unpack"(%arg0) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
// CHECK-NEXT: %1 = "tfl.pack"(%0#1, %0#0) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %1 : tensor<2x3xf32>
func.func @repacked_in_another_order(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32} : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  %r = "tfl.pack"(%a#1, %a#0) {axis = 0 : i32, values_count = 2 : i32} : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @pack_of_one(
// CHECK-NEXT: %cst = arith.constant dense<[3, 1]> : tensor<2xi32>
// CHECK-NEXT: %0 = "tfl.reshape"(%arg0, %cst) : (tensor<3xf32>, tensor<2xi32>) -> tensor<3x1xf32>
// CHECK-NEXT: return %0 : tensor<3x1xf32>
func.func @pack_of_one(%x: tensor<3xf32>) -> tensor<3x1xf32> {
  %r = "tfl.pack"(%x) {axis = 1 : i32, values_count = 1 : i32} : (tensor<3xf32>) -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// CHECK-LABEL: @broadcast_without_copies(
// CHECK-NEXT: %0 = "tfl.cast"(%arg1) : (tensor<2xi64>) -> tensor<2xi32>
// CHECK-NEXT: %1 = "tfl.reshape"(%arg0, %0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<1x3xf32>
// CHECK-NEXT: return %1 : tensor<1x3xf32>
func.func @broadcast_without_copies(%x: tensor<3xf32>, %s: tensor<2xi64>) -> tensor<1x3xf32> {
  %r = "tfl.broadcast_to"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}

// CHECK-LABEL: @narrow_paddings(
// CHECK-NEXT{LITERAL}: %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
// CHECK-NEXT: %0 = "tfl.pad"(%arg0, %cst) : (tensor<3xf32>, tensor<1x2xi32>) -> tensor<6xf32>
// CHECK-NEXT: return %0 : tensor<6xf32>
func.func @narrow_paddings(%x: tensor<3xf32>) -> tensor<6xf32> {
  %p = arith.constant dense<[[1, 2]]> : tensor<1x2xi64>
  %r = "tfl.pad"(%x, %p) : (tensor<3xf32>, tensor<1x2xi64>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @wide_sizes_stay(
// CHECK: dense<5000000000> : tensor<1xi64>
// CHECK: "tfl.slice"{{.*}} : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>)
func.func @wide_sizes_stay(%x: tensor<?xf32>) -> tensor<?xf32> {
  %b = arith.constant dense<1> : tensor<1xi64>
  %s = arith.constant dense<5000000000> : tensor<1xi64>
  %r = "tfl.slice"(%x, %b, %s) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @zero_bias(
// CHECK-NEXT: %0 = "tfl.no_value"() <{value}> : () -> none
// CHECK-NEXT: %1 = "tfl.fully_connected"(%arg0, %arg1, %0) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3xf32>, tensor<2x3xf32>, none) -> tensor<2xf32>
// CHECK-NEXT: return %1 : tensor<2xf32>
func.func @zero_bias(%x: tensor<3xf32>, %w: tensor<2x3xf32>) -> tensor<2xf32> {
  %b = arith.constant dense<0.0> : tensor<2xf32>
  %r = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @seven_dimensions(
// CHECK-NEXT: %cst = arith.constant dense<[5, 1, 2, 1, 3, 1, 1]> : tensor<7xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
// CHECK-NEXT: %cst_1 = arith.constant dense<[2, 3, 5]> : tensor<3xi32>
// CHECK-NEXT: %0 = "tfl.reshape"(%arg0, %cst_1) : (tensor<1x2x1x3x1x1x5xf32>, tensor<3xi32>) -> tensor<2x3x5xf32>
// CHECK-NEXT: %1 = "tfl.transpose"(%0, %cst_0) : (tensor<2x3x5xf32>, tensor<3xi32>) -> tensor<5x2x3xf32>
// CHECK-NEXT: %2 = "tfl.reshape"(%1, %cst) : (tensor<5x2x3xf32>, tensor<7xi32>) -> tensor<5x1x2x1x3x1x1xf32>
// CHECK-NEXT: return %2 : tensor<5x1x2x1x3x1x1xf32>
func.func @seven_dimensions(%x: tensor<1x2x1x3x1x1x5xf32>) -> tensor<5x1x2x1x3x1x1xf32> {
  %p = arith.constant dense<[6, 0, 1, 2, 3, 4, 5]> : tensor<7xi32>
  %r = "tfl.transpose"(%x, %p) : (tensor<1x2x1x3x1x1x5xf32>, tensor<7xi32>) -> tensor<5x1x2x1x3x1x1xf32>
  return %r : tensor<5x1x2x1x3x1x1xf32>
}

// CHECK-LABEL: @idle_loop_values(
// CHECK-NEXT: %0 = "tfl.while"(%arg0) ({
// CHECK-NEXT: ^bb0(%arg2: tensor<3xf32>):
// CHECK-NEXT: "tfl.yield"(%arg1) : (tensor<i1>) -> ()
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%arg2: tensor<3xf32>):
// CHECK-NEXT: %cst = arith.constant dense<2.000000e+00> : tensor<3xf32>
// CHECK-NEXT: %1 = tfl.pow %arg0, %cst : tensor<3xf32>
// CHECK-NEXT: %2 = tfl.pow %arg2, %1 : tensor<3xf32>
// CHECK-NEXT: "tfl.yield"(%2) : (tensor<3xf32>) -> ()
// CHECK-NEXT: }) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @idle_loop_values(%x: tensor<3xf32>, %go: tensor<i1>) -> tensor<3xf32> {
  %r, %same, %unread = "tfl.while"(%x, %x, %x) ({
  ^bb0(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>):
    %two = arith.constant dense<2.0> : tensor<3xf32>
    %d = tfl.pow %b, %two : tensor<3xf32>
    %e = tfl.pow %a, %d : tensor<3xf32>
    "tfl.yield"(%e, %b, %e) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> ()
  }) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  %unused = "tfl.neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @random_numbers_stay(
// CHECK-NEXT: %0 = "tfl.random_uniform"(%arg0) : (tensor<1xi32>) -> tensor<?xf32>
// CHECK-NEXT: %1 = "tfl.random_uniform"(%arg0) : (tensor<1xi32>) -> tensor<?xf32>
// CHECK-NEXT: return %1 : tensor<?xf32>
func.func @random_numbers_stay(%s: tensor<1xi32>) -> tensor<?xf32> {
  %a = "tfl.random_uniform"(%s) : (tensor<1xi32>) -> tensor<?xf32>
  %r = "tfl.random_uniform"(%s) : (tensor<1xi32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
