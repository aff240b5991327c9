// RUN: opt-tool --stablehlo-aggressive-simplification=fold-op-element-limit=8 --verify-results %s | FileCheck %s

!v = tensor<4xi32>
!f = tensor<4xf32>

// CHECK-LABEL: func.func @identities(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<0> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.xor %[[ARG0]], %[[ARG1]] {mhlo.frontend_attributes = {stream = "1"}} : tensor<4xi32>
// CHECK-NEXT:    return %[[ARG0]], %[[V0]], %[[C]], %[[C]], %[[ARG0]] : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
// CHECK-NEXT:  }
func.func @identities(%x: !v, %y: !v) -> (!v, !v, !v, !v, !v) {
  %zero = stablehlo.constant dense<0> : !v
  %one = stablehlo.constant dense<1> : !v
  %sum = stablehlo.add %zero, %x : !v
  %hinted = stablehlo.xor %x, %y : !v
  %product = stablehlo.multiply %one, %hinted {mhlo.frontend_attributes = {stream = "1"}} : !v
  %nothing = stablehlo.multiply %x, %zero : !v
  %difference = stablehlo.subtract %y, %y : !v
  %both = stablehlo.and %x, %x : !v
  %either = stablehlo.or %both, %zero : !v
  %same = stablehlo.convert %either : !v
  return %sum, %product, %nothing, %difference, %same : !v, !v, !v, !v, !v
}

// NaN times 0, and NaN less itself, are NaN.
// CHECK-LABEL: func.func @floats_stay(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xi1>) {
// CHECK-NEXT:    %[[CST:[^ ,]+]] = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.multiply %[[ARG0]], %[[CST]] : tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.subtract %[[ARG0]], %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.compare  EQ, %[[ARG0]], %[[ARG0]] : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]] : tensor<4xf32>, tensor<4xf32>, tensor<4xi1>
// CHECK-NEXT:  }
func.func @floats_stay(%x: !f) -> (!f, !f, tensor<4xi1>) {
  %zero = stablehlo.constant dense<0.0> : !f
  %0 = stablehlo.multiply %x, %zero : !f
  %1 = stablehlo.subtract %x, %x : !f
  %2 = stablehlo.compare EQ, %x, %x : (!f, !f) -> tensor<4xi1>
  return %0, %1, %2 : !f, !f, tensor<4xi1>
}

// CHECK-LABEL: func.func @choices(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<4xi32>, %[[ARG2:[^ ,]+]]: tensor<i1>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<[1, 5, 5, 4]> : tensor<4xi32>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<5> : tensor<4xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.compare  GT, %[[ARG0]], %[[C_0]] : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.select %[[V0]], %[[ARG1]], %[[ARG0]] : tensor<4xi1>, tensor<4xi32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.broadcast_in_dim %[[ARG2]], dims = [] : (tensor<i1>) -> tensor<4xi1>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.select %[[V2]], %[[ARG1]], %[[ARG0]] : tensor<4xi1>, tensor<4xi32>
// CHECK-NEXT:    return %[[V1]], %[[ARG0]], %[[C]], %[[V3]] : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
// CHECK-NEXT:  }
func.func @choices(%x: !v, %y: !v, %p: tensor<i1>) -> (!v, !v, !v, !v) {
  %five = stablehlo.constant dense<5> : !v
  %less = stablehlo.compare LT, %five, %x : (!v, !v) -> tensor<4xi1>
  %not = stablehlo.not %less : tensor<4xi1>
  %0 = stablehlo.select %not, %x, %y : tensor<4xi1>, !v
  %always = stablehlo.compare GE, %x, %x : (!v, !v) -> tensor<4xi1>
  %1 = stablehlo.select %always, %x, %y : tensor<4xi1>, !v
  %mask = stablehlo.constant dense<[true, false, false, true]> : tensor<4xi1>
  %steps = stablehlo.constant dense<[1, 2, 3, 4]> : !v
  %2 = stablehlo.select %mask, %steps, %five : tensor<4xi1>, !v
  %q = stablehlo.not %p : tensor<i1>
  %spread = stablehlo.broadcast_in_dim %q, dims = [] : (tensor<i1>) -> tensor<4xi1>
  %3 = stablehlo.select %spread, %x, %y : tensor<4xi1>, !v
  return %0, %1, %2, %3 : !v, !v, !v, !v
}

// CHECK-LABEL: func.func @parts(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<4xcomplex<f32>>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xcomplex<f32>>) {
// CHECK-NEXT:    return %[[ARG1]], %[[ARG0]], %[[ARG2]] : tensor<4xf32>, tensor<4xf32>, tensor<4xcomplex<f32>>
// CHECK-NEXT:  }
func.func @parts(%a: !f, %b: !f, %z: tensor<4xcomplex<f32>>) -> (!f, !f, tensor<4xcomplex<f32>>) {
  %0 = stablehlo.complex %a, %b : tensor<4xcomplex<f32>>
  %1 = stablehlo.real %0 : (tensor<4xcomplex<f32>>) -> !f
  %2 = stablehlo.imag %0 : (tensor<4xcomplex<f32>>) -> !f
  %3 = stablehlo.real %z : (tensor<4xcomplex<f32>>) -> !f
  %4 = stablehlo.imag %z : (tensor<4xcomplex<f32>>) -> !f
  %5 = stablehlo.complex %3, %4 : tensor<4xcomplex<f32>>
  return %2, %1, %5 : !f, !f, tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @movement(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<6xf32>, tensor<3x4x2xf32>, tensor<2x3xi32>, tensor<1xi32>, tensor<i32>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<3> : tensor<i32>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<0> : tensor<1xi32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.reshape %[[ARG0]] : (tensor<2x3xf32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.broadcast_in_dim %[[ARG0]], dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x4x2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.iota dim = 0 : tensor<3xi32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.broadcast_in_dim %[[V2]], dims = [1] : (tensor<3xi32>) -> tensor<2x3xi32>
// CHECK-NEXT:    return %[[ARG0]], %[[V0]], %[[V1]], %[[V3]], %[[C_0]], %[[C]] : tensor<2x3xf32>, tensor<6xf32>, tensor<3x4x2xf32>, tensor<2x3xi32>, tensor<1xi32>, tensor<i32>
// CHECK-NEXT:  }
func.func @movement(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<6xf32>, tensor<3x4x2xf32>, tensor<2x3xi32>, tensor<1xi32>, tensor<i32>) {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<6x1xf32>
  %4 = stablehlo.transpose %3, dims = [1, 0] : (tensor<6x1xf32>) -> tensor<1x6xf32>
  %5 = stablehlo.reshape %4 : (tensor<1x6xf32>) -> tensor<6xf32>
  %6 = stablehlo.broadcast_in_dim %x, dims = [0, 1] : (tensor<2x3xf32>) -> tensor<2x3x4xf32>
  %7 = stablehlo.transpose %6, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %8 = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %9 = stablehlo.iota dim = 0 : tensor<1xi32>
  %size = stablehlo.get_dimension_size %x, dim = 1 : (tensor<2x3xf32>) -> tensor<i32>
  return %2, %5, %7, %8, %9, %size : tensor<2x3xf32>, tensor<6xf32>, tensor<3x4x2xf32>, tensor<2x3xi32>, tensor<1xi32>, tensor<i32>
}

// CHECK-LABEL: func.func @slices(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<0xf32>, %[[ARG3:[^ ,]+]]: tensor<f32>) -> (tensor<4xf32>, tensor<2xf32>, tensor<4xf32>, tensor<2xf32>, tensor<f32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.slice %[[ARG0]] [2:4] : (tensor<4xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.broadcast_in_dim %[[ARG3]], dims = [] : (tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.slice %[[ARG0]] [3:4] : (tensor<4xf32>) -> tensor<1xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.reshape %[[V2]] : (tensor<1xf32>) -> tensor<f32>
// CHECK-NEXT:    return %[[ARG1]], %[[V0]], %[[ARG0]], %[[V1]], %[[V3]] : tensor<4xf32>, tensor<2xf32>, tensor<4xf32>, tensor<2xf32>, tensor<f32>
// CHECK-NEXT:  }
func.func @slices(%x: !f, %y: !f, %empty: tensor<0xf32>, %fill: tensor<f32>) -> (!f, tensor<2xf32>, !f, tensor<2xf32>, tensor<f32>) {
  %0 = stablehlo.concatenate %x, %empty, dim = 0 : (!f, tensor<0xf32>) -> !f
  %1 = stablehlo.concatenate %0, %y, dim = 0 : (!f, !f) -> tensor<8xf32>
  %2 = stablehlo.concatenate %1, %x, dim = 0 : (tensor<8xf32>, !f) -> tensor<12xf32>
  %3 = stablehlo.slice %2 [4:8] : (tensor<12xf32>) -> !f
  %beyond = stablehlo.constant dense<9> : tensor<i32>
  %4 = stablehlo.dynamic_slice %x, %beyond, sizes = [2] : (!f, tensor<i32>) -> tensor<2xf32>
  %5 = stablehlo.dynamic_update_slice %x, %empty, %beyond : (!f, tensor<0xf32>, tensor<i32>) -> !f
  %6 = stablehlo.pad %5, %fill, low = [0], high = [0], interior = [0] : (!f, tensor<f32>) -> !f
  %7 = stablehlo.pad %empty, %fill, low = [1], high = [1], interior = [0] : (tensor<0xf32>, tensor<f32>) -> tensor<2xf32>
  %8 = "stablehlo.gather"(%x, %beyond) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0]>, slice_sizes = array<i64: 1>} : (!f, tensor<i32>) -> tensor<f32>
  return %3, %4, %6, %7, %8 : !f, tensor<2xf32>, !f, tensor<2xf32>, tensor<f32>
}

// CHECK-LABEL: func.func @known_shapes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<?xf32>) -> (tensor<?x4xf32>, tensor<2x2xf32>, tensor<4xi32>, tensor<?xf32>, tensor<1xindex>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.broadcast_in_dim %[[ARG0]], dims = [1] : (tensor<4xf32>) -> tensor<3x4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.convert %[[V0]] : (tensor<3x4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = stablehlo.reshape %[[ARG0]] : (tensor<4xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = stablehlo.iota dim = 0 : tensor<4xi32>
// CHECK-NEXT:    %[[V4:[^ ,]+]] = shape.shape_of %[[ARG1]] : tensor<?xf32> -> tensor<1xindex>
// CHECK-NEXT:    %[[V5:[^ ,]+]] = stablehlo.dynamic_reshape %[[ARG1]], %[[V4]] : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
// CHECK-NEXT:    return %[[V1]], %[[V2]], %[[V3]], %[[V5]], %[[V4]] : tensor<?x4xf32>, tensor<2x2xf32>, tensor<4xi32>, tensor<?xf32>, tensor<1xindex>
// CHECK-NEXT:  }
func.func @known_shapes(%x: !f, %y: tensor<?xf32>) -> (tensor<?x4xf32>, tensor<2x2xf32>, !v, tensor<?xf32>, tensor<1xindex>) {
  %wide = stablehlo.constant dense<[3, 4]> : tensor<2xi32>
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %wide, dims = [1] : (!f, tensor<2xi32>) -> tensor<?x4xf32>
  %square = stablehlo.constant dense<2> : tensor<2xi32>
  %1 = stablehlo.dynamic_reshape %x, %square : (!f, tensor<2xi32>) -> tensor<2x2xf32>
  %four = stablehlo.constant dense<4> : tensor<1xi32>
  %2 = stablehlo.dynamic_iota %four, dim = 0 : (tensor<1xi32>) -> !v
  %own = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %3 = stablehlo.dynamic_broadcast_in_dim %y, %own, dims = [0] : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %4 = stablehlo.dynamic_reshape %3, %own : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %5 = stablehlo.dynamic_reshape %4, %own : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %6 = shape.shape_of %5 : tensor<?xf32> -> tensor<1xindex>
  return %0, %1, %2, %5, %6 : tensor<?x4xf32>, tensor<2x2xf32>, !v, tensor<?xf32>, tensor<1xindex>
}

// CHECK-LABEL: func.func @unused_reduction(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<4xi32>) -> tensor<i32> {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.reduce(%[[ARG1]] init: %[[C]]) applies stablehlo.maximum across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    return %[[V0]] : tensor<i32>
// CHECK-NEXT:  }
func.func @unused_reduction(%x: !v, %y: !v) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.reduce(%x init: %zero), (%y init: %zero) across dimensions = [0] : (!v, !v, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    reducer(%a: tensor<i32>, %b: tensor<i32>) (%c: tensor<i32>, %d: tensor<i32>) {
      %sum = stablehlo.add %a, %b : tensor<i32>
      %most = stablehlo.maximum %c, %d : tensor<i32>
      stablehlo.return %sum, %most : tensor<i32>, tensor<i32>
    }
  return %0#1 : tensor<i32>
}

// The second result reads the first accumulator, and the last reduction adds its init value.
// CHECK-LABEL: func.func @reductions_stay(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<4xi32>) -> (tensor<i32>, tensor<4xi32>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = stablehlo.reduce(%[[ARG0]] init: %[[C]]), (%[[ARG1]] init: %[[C]]) across dimensions = [0] : (tensor<4xi32>, tensor<4xi32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
// CHECK-NEXT:     reducer(%[[ARG2:[^ ,]+]]: tensor<i32>, %[[ARG4:[^ ,]+]]: tensor<i32>) (%[[ARG3:[^ ,]+]]: tensor<i32>, %[[ARG5:[^ ,]+]]: tensor<i32>)  {
// CHECK-NEXT:      %[[V2:[^ ,]+]] = stablehlo.add %[[ARG2]], %[[ARG4]] : tensor<i32>
// CHECK-NEXT:      %[[V3:[^ ,]+]] = stablehlo.maximum %[[ARG2]], %[[ARG4]] : tensor<i32>
// CHECK-NEXT:      stablehlo.return %[[V2]], %[[V3]] : tensor<i32>, tensor<i32>
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[V1:[^ ,]+]] = stablehlo.reduce(%[[ARG0]] init: %[[C]]) applies stablehlo.add across dimensions = [] : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
// CHECK-NEXT:    return %[[V0]]#1, %[[V1]] : tensor<i32>, tensor<4xi32>
// CHECK-NEXT:  }
func.func @reductions_stay(%x: !v, %y: !v) -> (tensor<i32>, !v) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %0:2 = stablehlo.reduce(%x init: %one), (%y init: %one) across dimensions = [0] : (!v, !v, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    reducer(%a: tensor<i32>, %b: tensor<i32>) (%c: tensor<i32>, %d: tensor<i32>) {
      %sum = stablehlo.add %a, %b : tensor<i32>
      %most = stablehlo.maximum %a, %b : tensor<i32>
      stablehlo.return %sum, %most : tensor<i32>, tensor<i32>
    }
  %1 = stablehlo.reduce(%x init: %one) applies stablehlo.add across dimensions = [] : (!v, tensor<i32>) -> !v
  return %0#1, %1 : tensor<i32>, !v
}

// CHECK-LABEL: func.func @reduction_of_nothing(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<0x4xi32>, %[[ARG1:[^ ,]+]]: tensor<4xi32>, %[[ARG2:[^ ,]+]]: tensor<i32>) -> (tensor<4xi32>, tensor<4xi32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.broadcast_in_dim %[[ARG2]], dims = [] : (tensor<i32>) -> tensor<4xi32>
// CHECK-NEXT:    return %[[V0]], %[[ARG1]] : tensor<4xi32>, tensor<4xi32>
// CHECK-NEXT:  }
func.func @reduction_of_nothing(%empty: tensor<0x4xi32>, %x: !v, %init: tensor<i32>) -> (!v, !v) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.reduce(%empty init: %init) applies stablehlo.add across dimensions = [0] : (tensor<0x4xi32>, tensor<i32>) -> !v
  %1 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [] : (!v, tensor<i32>) -> !v
  return %0, %1 : !v, !v
}

// CHECK-LABEL: func.func @regions_and_tuples(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xi32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xi32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[C:[^ ,]+]] = stablehlo.constant dense<1> : tensor<i32>
// CHECK-NEXT:    %[[C_0:[^ ,]+]] = stablehlo.constant dense<3> : tensor<i32>
// CHECK-NEXT:    %[[C_1:[^ ,]+]] = stablehlo.constant dense<0> : tensor<i32>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "stablehlo.sort"(%[[ARG0]]) <{dimension = 0 : i64, is_stable = false}> ({
// CHECK-NEXT:    ^[[BB0:[^ ,]+]](%[[ARG2:[^ ,]+]]: tensor<i32>, %[[ARG3:[^ ,]+]]: tensor<i32>):
// CHECK-NEXT:      %[[V2:[^ ,]+]] = stablehlo.compare  LT, %[[ARG2]], %[[ARG3]] : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:      stablehlo.return %[[V2]] : tensor<i1>
// CHECK-NEXT:    }) : (tensor<4xi32>) -> tensor<4xi32>
// CHECK-NEXT:    %[[V1:[^ ,]+]]:2 = stablehlo.while(%[[ITERARG:[^ ,]+]] = %[[C_1]], %[[ITERARG_2:[^ ,]+]] = %[[ARG1]]) : tensor<i32>, tensor<4xf32>
// CHECK-NEXT:    cond {
// CHECK-NEXT:      %[[V2:[^ ,]+]] = stablehlo.compare  LT, %[[ITERARG]], %[[C_0]] : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:      stablehlo.return %[[V2]] : tensor<i1>
// CHECK-NEXT:    } do {
// CHECK-NEXT:      %[[V2:[^ ,]+]] = stablehlo.add %[[ITERARG]], %[[C]] : tensor<i32>
// CHECK-NEXT:      %[[V3:[^ ,]+]] = stablehlo.add %[[ITERARG_2]], %[[ARG1]] : tensor<4xf32>
// CHECK-NEXT:      stablehlo.return %[[V2]], %[[V3]] : tensor<i32>, tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]], %[[V1]]#1 : tensor<4xi32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @regions_and_tuples(%x: !v, %y: !f) -> (!v, !f) {
  %pair = stablehlo.tuple %x, %y : tuple<!v, !f>
  %keys = stablehlo.get_tuple_element %pair[0] : (tuple<!v, !f>) -> !v
  %sorted:2 = "stablehlo.sort"(%keys, %y) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (!v, !f) -> (!v, !f)
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %loop:3 = stablehlo.while(%i = %zero, %step = %y, %sum = %y) : tensor<i32>, !f, !f
  cond {
    %more = stablehlo.compare LT, %i, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %added = stablehlo.add %sum, %step : !f
    stablehlo.return %next, %step, %added : tensor<i32>, !f, !f
  }
  return %sorted#0, %loop#2 : !v, !f
}

// CHECK-LABEL: func.func @configuration(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = stablehlo.custom_call @Sharding(%[[ARG0]]) {api_version = 4 : i32, backend_config = {level = 2 : i32}} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @configuration(%x: !f) -> !f {
  %0 = stablehlo.custom_call @Sharding(%x) {mhlo.backend_config = {level = 2 : i32}} : (!f) -> !f
  return %0 : !f
}
