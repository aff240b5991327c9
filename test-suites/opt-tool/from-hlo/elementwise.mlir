// Ops on each element by itself.
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --prepare-hlo --tfl-legalize-hlo --verify-results \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TFL
// RUN: opt-tool %s --stablehlo-legalize-to-hlo --tf-legalize-hlo --verify-results | FileCheck %s --check-prefixes=CHECK,TF

!bools = tensor<8xi1>
!ints = tensor<8xi32>
!reals = tensor<8xf32>

// CHECK-LABEL: @roundings(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @roundings(%x: !reals) -> (!reals, !reals, !reals, !reals, !reals, !reals) {
  %0 = stablehlo.ceil %x : !reals
  %1 = stablehlo.floor %x : !reals
  %2 = stablehlo.round_nearest_even %x : !reals
  %3 = stablehlo.abs %x : !reals
  %4 = stablehlo.negate %x : !reals
  %5 = stablehlo.sign %x : !reals
  return %0, %1, %2, %3, %4, %5 : !reals, !reals, !reals, !reals, !reals, !reals
}

// CHECK-LABEL: @exponentials(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @exponentials(%x: !reals) -> (!reals, !reals, !reals, !reals, !reals, !reals) {
  %0 = stablehlo.exponential %x : !reals
  %1 = stablehlo.exponential_minus_one %x : !reals
  %2 = stablehlo.log %x : !reals
  %3 = stablehlo.log_plus_one %x : !reals
  %4 = stablehlo.logistic %x : !reals
  %5 = stablehlo.tanh %x : !reals
  return %0, %1, %2, %3, %4, %5 : !reals, !reals, !reals, !reals, !reals, !reals
}

// CHECK-LABEL: @roots_and_angles(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @roots_and_angles(%x: !reals, %y: !reals) -> (!reals, !reals, !reals, !reals, !reals, !reals) {
  %0 = stablehlo.sqrt %x : !reals
  %1 = stablehlo.rsqrt %x : !reals
  %2 = stablehlo.sine %x : !reals
  %3 = stablehlo.cosine %x : !reals
  %4 = stablehlo.tan %x : !reals
  %5 = stablehlo.atan2 %x, %y : !reals
  return %0, %1, %2, %3, %4, %5 : !reals, !reals, !reals, !reals, !reals, !reals
}

// CHECK-LABEL: @only_for_tflite(
// TFL-NOT: mhlo
// TF: mhlo.cbrt
// TF: mhlo.round_nearest_afz
func.func @only_for_tflite(%x: !reals) -> (!reals, !reals) {
  %0 = stablehlo.cbrt %x : !reals
  %1 = stablehlo.round_nearest_afz %x : !reals
  return %0, %1 : !reals, !reals
}

// CHECK-LABEL: @arithmetic(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @arithmetic(%x: !reals, %y: !reals) -> (!reals, !reals, !reals, !reals, !reals, !reals, !reals, !reals) {
  %0 = stablehlo.add %x, %y : !reals
  %1 = stablehlo.subtract %x, %y : !reals
  %2 = stablehlo.multiply %x, %y : !reals
  %3 = stablehlo.divide %x, %y : !reals
  %4 = stablehlo.power %x, %y : !reals
  %5 = stablehlo.maximum %x, %y : !reals
  %6 = stablehlo.minimum %x, %y : !reals
  %7 = stablehlo.remainder %x, %y : !reals
  return %0, %1, %2, %3, %4, %5, %6, %7 : !reals, !reals, !reals, !reals, !reals, !reals, !reals, !reals
}

// CHECK-LABEL: @comparisons(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @comparisons(%x: !reals, %y: !reals) -> (!bools, !bools, !bools, !bools, !bools, !bools, !bools) {
  %0 = stablehlo.compare EQ, %x, %y : (!reals, !reals) -> !bools
  %1 = stablehlo.compare NE, %x, %y : (!reals, !reals) -> !bools
  %2 = stablehlo.compare LT, %x, %y : (!reals, !reals) -> !bools
  %3 = stablehlo.compare LE, %x, %y : (!reals, !reals) -> !bools
  %4 = stablehlo.compare GT, %x, %y : (!reals, !reals) -> !bools
  %5 = stablehlo.compare GE, %x, %y : (!reals, !reals) -> !bools
  %6 = stablehlo.is_finite %x : (!reals) -> !bools
  return %0, %1, %2, %3, %4, %5, %6 : !bools, !bools, !bools, !bools, !bools, !bools, !bools
}

// CHECK-LABEL: @integers(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @integers(%x: !ints, %y: !ints, %z: !ints) -> (!ints, !ints, !ints, !ints, !ints, !reals, tensor<8xui32>) {
  %0 = stablehlo.remainder %x, %y : !ints
  %1 = stablehlo.xor %x, %y : !ints
  %2 = stablehlo.shift_right_arithmetic %x, %y : !ints
  %3 = stablehlo.not %x : !ints
  %4 = stablehlo.clamp %y, %x, %z : !ints
  %5 = stablehlo.convert %x : (!ints) -> !reals
  %6 = stablehlo.bitcast_convert %x : (!ints) -> tensor<8xui32>
  return %0, %1, %2, %3, %4, %5, %6 : !ints, !ints, !ints, !ints, !ints, !reals, tensor<8xui32>
}

// CHECK-LABEL: @bits(
// TFL: mhlo.and
// TFL: mhlo.or
// TFL: mhlo.shift_left
// TFL: mhlo.popcnt
// TF-NOT: mhlo
func.func @bits(%x: !ints, %y: !ints) -> (!ints, !ints, !ints, !ints) {
  %0 = stablehlo.and %x, %y : !ints
  %1 = stablehlo.or %x, %y : !ints
  %2 = stablehlo.shift_left %x, %y : !ints
  %3 = stablehlo.popcnt %x : !ints
  return %0, %1, %2, %3 : !ints, !ints, !ints, !ints
}

// CHECK-LABEL: @logical_shift_of_signed(
// TFL: mhlo.shift_right_logical
// TF: mhlo.shift_right_logical
func.func @logical_shift_of_signed(%x: !ints, %y: !ints) -> !ints {
  %0 = stablehlo.shift_right_logical %x, %y : !ints
  return %0 : !ints
}

// CHECK-LABEL: @logical_shift(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @logical_shift(%x: tensor<8xui32>, %y: tensor<8xui32>) -> tensor<8xui32> {
  %0 = stablehlo.shift_right_logical %x, %y : tensor<8xui32>
  return %0 : tensor<8xui32>
}

// CHECK-LABEL: @unknown_integer_exponent(
// TFL: mhlo.power
// TF: mhlo.power
func.func @unknown_integer_exponent(%x: !ints, %y: !ints) -> !ints {
  %0 = stablehlo.power %x, %y : !ints
  return %0 : !ints
}

// CHECK-LABEL: @logic(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @logic(%x: !bools, %y: !bools) -> (!bools, !bools, !bools, !bools, !bools, !bools, !bools, !bools) {
  %0 = stablehlo.and %x, %y : !bools
  %1 = stablehlo.or %x, %y : !bools
  %2 = stablehlo.xor %x, %y : !bools
  %3 = stablehlo.add %x, %y : !bools
  %4 = stablehlo.multiply %x, %y : !bools
  %5 = stablehlo.maximum %x, %y : !bools
  %6 = stablehlo.minimum %x, %y : !bools
  %7 = stablehlo.not %x : !bools
  return %0, %1, %2, %3, %4, %5, %6, %7 : !bools, !bools, !bools, !bools, !bools, !bools, !bools, !bools
}

// CHECK-LABEL: @complex(
// TFL-NOT: mhlo
// TF-NOT: mhlo
func.func @complex(%x: tensor<8xcomplex<f32>>) -> (!reals, !reals, !reals) {
  %0 = stablehlo.abs %x : (tensor<8xcomplex<f32>>) -> !reals
  %1 = stablehlo.real %x : (tensor<8xcomplex<f32>>) -> !reals
  %2 = stablehlo.imag %x : (tensor<8xcomplex<f32>>) -> !reals
  return %0, %1, %2 : !reals, !reals, !reals
}

// CHECK-LABEL: @total_order(
// TFL: mhlo.compare
// TF: mhlo.compare
func.func @total_order(%x: !reals, %y: !reals) -> !bools {
  %0 = stablehlo.compare LT, %x, %y, TOTALORDER : (!reals, !reals) -> !bools
  return %0 : !bools
}

// One side has to keep the whole shape.
// CHECK-LABEL: @broadcasts(
// TFL: tfl.add{{.*}}(tensor<3xf32>, tensor<2x3xf32>)
// TFL: tfl.mul{{.*}}tensor<f32>)
// TFL: "tfl.select_v2"(%arg2, {{.*}}, %arg1)
// TF: tf.AddV2{{.*}}(tensor<3xf32>, tensor<2x3xf32>)
// TF: "tf.SelectV2"(%arg2, {{.*}}, %arg1)
func.func @broadcasts(%x: tensor<3xf32>, %y: tensor<3xf32>, %p: tensor<3xi1>) -> tensor<2x3xf32> {
  %a = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %b = stablehlo.broadcast_in_dim %y, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %c = stablehlo.broadcast_in_dim %p, dims = [1] : (tensor<3xi1>) -> tensor<2x3xi1>
  %two = stablehlo.constant dense<2.0> : tensor<2x3xf32>
  %sum = stablehlo.add %a, %b : tensor<2x3xf32>
  %twice = stablehlo.multiply %sum, %two : tensor<2x3xf32>
  %0 = stablehlo.select %c, %twice, %b : tensor<2x3xi1>, tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @to_even(
// TFL: tfl.round
// TF: tf.Round
func.func @to_even(%x: !reals) -> !reals {
  %half = stablehlo.constant dense<0.5> : !reals
  %one = stablehlo.constant dense<1.0> : !reals
  %two = stablehlo.constant dense<2.0> : !reals
  %whole = stablehlo.floor %x : !reals
  %part = stablehlo.subtract %x, %whole : !reals
  %over = stablehlo.compare GT, %part, %half : (!reals, !reals) -> !bools
  %tie = stablehlo.compare EQ, %part, %half : (!reals, !reals) -> !bools
  %halved = stablehlo.multiply %half, %x : !reals
  %pairs = stablehlo.floor %halved : !reals
  %even = stablehlo.multiply %two, %pairs : !reals
  %rest = stablehlo.subtract %whole, %even : !reals
  %odd = stablehlo.compare EQ, %rest, %one : (!reals, !reals) -> !bools
  %odd_tie = stablehlo.and %odd, %tie : !bools
  %up = stablehlo.or %odd_tie, %over : !bools
  %next = stablehlo.add %one, %whole : !reals
  %0 = stablehlo.select %up, %next, %whole : !bools, !reals
  return %0 : !reals
}

// CHECK-LABEL: @to_odd(
// TFL-NOT: tfl.round
// TF-NOT: tf.Round
func.func @to_odd(%x: !reals) -> !reals {
  %half = stablehlo.constant dense<0.5> : !reals
  %one = stablehlo.constant dense<1.0> : !reals
  %two = stablehlo.constant dense<2.0> : !reals
  %whole = stablehlo.floor %x : !reals
  %part = stablehlo.subtract %x, %whole : !reals
  %over = stablehlo.compare GT, %part, %half : (!reals, !reals) -> !bools
  %tie = stablehlo.compare EQ, %part, %half : (!reals, !reals) -> !bools
  %halved = stablehlo.multiply %half, %x : !reals
  %pairs = stablehlo.floor %halved : !reals
  %even = stablehlo.multiply %two, %pairs : !reals
  %rest = stablehlo.subtract %whole, %even : !reals
  %odd = stablehlo.compare NE, %rest, %one : (!reals, !reals) -> !bools
  %odd_tie = stablehlo.and %odd, %tie : !bools
  %up = stablehlo.or %odd_tie, %over : !bools
  %next = stablehlo.add %one, %whole : !reals
  %0 = stablehlo.select %up, %next, %whole : !bools, !reals
  return %0 : !reals
}

// CHECK-LABEL: @modulus(
// TFL: "tfl.floor_mod"(%arg0, %arg1)
// TF: tf.FloorMod
func.func @modulus(%x: !reals, %y: !reals) -> !reals {
  %zero = stablehlo.constant dense<0.0> : !reals
  %rest = stablehlo.remainder %x, %y : !reals
  %some = stablehlo.compare NE, %rest, %zero : (!reals, !reals) -> !bools
  %below = stablehlo.compare LT, %rest, %zero : (!reals, !reals) -> !bools
  %down = stablehlo.compare LT, %y, %zero : (!reals, !reals) -> !bools
  %unlike = stablehlo.compare NE, %down, %below : (!bools, !bools) -> !bools
  %off = stablehlo.and %some, %unlike : !bools
  %moved = stablehlo.add %y, %rest : !reals
  %0 = stablehlo.select %off, %moved, %rest : !bools, !reals
  return %0 : !reals
}

// CHECK-LABEL: @modulus_of_a_negative(
// TFL: tfl.select
// TF: tf.Select
func.func @modulus_of_a_negative(%x: !reals) -> !reals {
  %zero = stablehlo.constant dense<0.0> : !reals
  %y = stablehlo.constant dense<-3.0> : !reals
  %rest = stablehlo.remainder %x, %y : !reals
  %some = stablehlo.compare NE, %rest, %zero : (!reals, !reals) -> !bools
  %below = stablehlo.compare LT, %rest, %zero : (!reals, !reals) -> !bools
  %off = stablehlo.and %some, %below : !bools
  %moved = stablehlo.add %y, %rest : !reals
  %0 = stablehlo.select %off, %moved, %rest : !bools, !reals
  return %0 : !reals
}
