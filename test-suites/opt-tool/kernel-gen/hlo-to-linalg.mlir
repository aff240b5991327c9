// RUN: opt-tool %s --hlo-legalize-to-linalg --verify-results 2> %t | FileCheck %s --implicit-check-not=hlo.
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// VERIFIED: checked 9 of 9 changed functions: no difference

// CHECK-LABEL: func @floats
// CHECK: tensor.dim %arg0
// CHECK: linalg.generic
// CHECK: arith.maximumf
// CHECK: arith.cmpf une
func.func @floats(%a: tensor<?xf32>, %b: tensor<?xf32>, %bound: tensor<f32>)
    -> (tensor<?xf32>, tensor<?xi1>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xi1>) {
  %0 = mhlo.maximum %a, %b : tensor<?xf32>
  %1 = stablehlo.compare NE, %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xi1>
  %2 = mhlo.sign %a : tensor<?xf32>
  %3 = stablehlo.logistic %b : tensor<?xf32>
  %4 = mhlo.clamp %bound, %a, %b : (tensor<f32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %5 = mhlo.is_finite %a : (tensor<?xf32>) -> tensor<?xi1>
  return %0, %1, %2, %3, %4, %5 : tensor<?xf32>, tensor<?xi1>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xi1>
}

// CHECK-LABEL: func @division
// CHECK: arith.divsi
// CHECK: arith.remsi
func.func @division(%a: tensor<2xi4>, %b: tensor<2xi4>) -> (tensor<2xi4>, tensor<2xi4>) {
  %0 = stablehlo.divide %a, %b : tensor<2xi4>
  %1 = stablehlo.remainder %a, %b : tensor<2xi4>
  return %0, %1 : tensor<2xi4>, tensor<2xi4>
}

// CHECK-LABEL: func @bits
// CHECK: arith.shli
// CHECK: arith.shrui
// CHECK: arith.shrsi
func.func @bits(%a: tensor<2xi8>, %b: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %0 = mhlo.shift_left %a, %b : tensor<2xi8>
  %1 = mhlo.shift_right_logical %a, %b : tensor<2xi8>
  %2 = mhlo.shift_right_arithmetic %a, %b : tensor<2xi8>
  %3 = mhlo.not %a : tensor<2xi8>
  %4 = mhlo.negate %3 : tensor<2xi8>
  %5 = mhlo.sign %b : tensor<2xi8>
  return %0, %1, %2, %4, %5 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: func @unsigned_and_bools
// CHECK: arith.divui
// CHECK: arith.cmpi ult
// CHECK: arith.ori
func.func @unsigned_and_bools(%a: tensor<2xui8>, %p: tensor<2xi1>, %c: tensor<i1>) -> (tensor<2xui8>, tensor<2xi1>) {
  %k = mhlo.constant dense<[200, 3]> : tensor<2xui8>
  %0 = mhlo.divide %k, %a : tensor<2xui8>
  %1 = mhlo.compare LT, %a, %k : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  %2 = stablehlo.add %1, %p : tensor<2xi1>
  %3 = mhlo.select %c, %0, %a : tensor<i1>, tensor<2xui8>
  return %3, %2 : tensor<2xui8>, tensor<2xi1>
}

// CHECK-LABEL: func @conversions
// CHECK: arith.extui
// CHECK: arith.uitofp
// CHECK: arith.extf
// CHECK-NEXT: arith.truncf
// CHECK: complex.create
func.func @conversions(%u: tensor<2xui8>, %h: tensor<2xf16>, %z: tensor<2xcomplex<f32>>)
    -> (tensor<2xi32>, tensor<2xf32>, tensor<2xbf16>, tensor<2xi1>, tensor<2xcomplex<f64>>, tensor<2xi4>) {
  %0 = stablehlo.convert %u : (tensor<2xui8>) -> tensor<2xi32>
  %1 = stablehlo.convert %u : (tensor<2xui8>) -> tensor<2xf32>
  %2 = stablehlo.convert %h : (tensor<2xf16>) -> tensor<2xbf16>
  %3 = stablehlo.convert %h : (tensor<2xf16>) -> tensor<2xi1>
  %4 = stablehlo.convert %z : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f64>>
  %5 = stablehlo.convert %0 : (tensor<2xi32>) -> tensor<2xi4>
  return %0, %1, %2, %3, %4, %5 : tensor<2xi32>, tensor<2xf32>, tensor<2xbf16>, tensor<2xi1>, tensor<2xcomplex<f64>>, tensor<2xi4>
}

// CHECK-LABEL: func @complex
// CHECK: complex.mul
// CHECK: complex.abs
// CHECK: complex.eq
func.func @complex(%re: tensor<2xf32>, %z: tensor<2xcomplex<f32>>) -> (tensor<2xf32>, tensor<2xi1>) {
  %0 = mhlo.complex %re, %re : tensor<2xcomplex<f32>>
  %turned = mhlo.cosine %0 : tensor<2xcomplex<f32>>
  %quotient = mhlo.divide %turned, %z : tensor<2xcomplex<f32>>
  %1 = mhlo.multiply %quotient, %z : tensor<2xcomplex<f32>>
  %2 = mhlo.abs %1 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %3 = mhlo.compare EQ, %0, %z : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xi1>
  return %2, %3 : tensor<2xf32>, tensor<2xi1>
}

// CHECK-LABEL: func @movement
// CHECK: tensor.extract_slice %{{.*}}[0, 1, 0] [3, 2, 1] [1, 2, 2]
// CHECK: tensor.reshape
// CHECK: linalg.index 1
func.func @movement(%a: tensor<2x1xi32>) -> tensor<2x3xi32> {
  %0 = stablehlo.broadcast_in_dim %a, dims = [0, 2] : (tensor<2x1xi32>) -> tensor<2x3x4xi32>
  %1 = stablehlo.transpose %0, dims = [1, 2, 0] : (tensor<2x3x4xi32>) -> tensor<3x4x2xi32>
  %2 = stablehlo.slice %1 [0:3, 1:4:2, 0:2:2] : (tensor<3x4x2xi32>) -> tensor<3x2x1xi32>
  %3 = stablehlo.reshape %2 : (tensor<3x2x1xi32>) -> tensor<2x3xi32>
  %4 = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %5 = stablehlo.add %3, %4 : tensor<2x3xi32>
  return %5 : tensor<2x3xi32>
}

// CHECK-LABEL: func @dynamic_broadcast
// CHECK: linalg.index 1
// CHECK-NEXT: arith.select
// CHECK-NEXT: tensor.extract %arg0
func.func @dynamic_broadcast(%a: tensor<?xf32>, %like: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %sizes = shape.shape_of %like : tensor<?x?xf32> -> tensor<2xindex>
  %0 = stablehlo.dynamic_broadcast_in_dim %a, %sizes, dims = [1] : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %1 = stablehlo.dynamic_reshape %0, %sizes : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: func @reduction
// CHECK: iterator_types = ["reduction", "parallel"]
func.func @reduction(%a: tensor<3x?xi32>, %b: tensor<3x?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %least = stablehlo.constant dense<-2147483648> : tensor<i32>
  %0:2 = stablehlo.reduce(%a init: %zero), (%b init: %least) across dimensions = [0]
      : (tensor<3x?xi32>, tensor<3x?xi32>, tensor<i32>, tensor<i32>) -> (tensor<?xi32>, tensor<?xi32>)
    reducer(%sum: tensor<i32>, %x: tensor<i32>) (%most: tensor<i32>, %y: tensor<i32>) {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %term = stablehlo.multiply %x, %one : tensor<i32>
    %1 = stablehlo.add %sum, %term : tensor<i32>
    %2 = stablehlo.maximum %most, %y : tensor<i32>
    stablehlo.return %1, %2 : tensor<i32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<?xi32>, tensor<?xi32>
}
