// RUN: opt-tool %s | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic | opt-tool | opt-tool | FileCheck %s

shape.function_library @library {
  func @same(%v: !shape.value_shape) -> !shape.shape {
    %0 = shape_of %v : !shape.value_shape -> !shape.shape
    return %0 : !shape.shape
  }
} mapping {demo.relu = @same}

func.func @irregular_syntax(%t: tensor<?xf32>, %s: !shape.shape, %holds: i1) {
  %0 = shape.const_shape {note} [7, 1] : tensor<2xindex>
  %1 = shape.const_size 9
  %2 = shape.meet %s, %0, error = "differs" : !shape.shape, tensor<2xindex> -> !shape.shape
  %3:2 = "shape.split_at"(%s, %1) : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)
  %4 = shape.reduce(%s, %1) : !shape.shape -> !shape.size {
  ^bb0(%axis: index, %extent: !shape.size, %sum: !shape.size):
    %next = shape.add %sum, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  %5 = shape.cstr_require %holds, "must hold"
  shape.assuming %5 {}
  %6 = shape.with_shape %t, %s : tensor<?xf32>, !shape.shape
  %7 = shape.value_of %6 : tensor<?xf32>
  return
}

// CHECK: module {
// CHECK-NEXT: shape.function_library @library {
// CHECK-NEXT: func @same(%arg0: !shape.value_shape) -> !shape.shape {
// CHECK-NEXT: %0 = shape_of %arg0 : !shape.value_shape -> !shape.shape
// CHECK-NEXT: return %0 : !shape.shape
// CHECK-NEXT: }
// CHECK-NEXT: } mapping {demo.relu = @same}
// CHECK-NEXT: func.func @irregular_syntax(%arg0: tensor<?xf32>, %arg1: !shape.shape, %arg2: i1) {
// CHECK-NEXT: %0 = shape.const_shape  {note}[7, 1] : tensor<2xindex>
// CHECK-NEXT: %c9 = shape.const_size 9
// CHECK-NEXT: %1 = shape.meet %arg1, %0, error = "differs" : !shape.shape, tensor<2xindex> -> !shape.shape
// CHECK-NEXT: %head, %tail = "shape.split_at"(%arg1, %c9) : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)
// CHECK-NEXT: %2 = shape.reduce(%arg1, %c9) : !shape.shape -> !shape.size {
// CHECK-NEXT: ^bb0(%arg3: index, %arg4: !shape.size, %arg5: !shape.size):
// CHECK-NEXT: %6 = shape.add %arg5, %arg4 : !shape.size, !shape.size -> !shape.size
// CHECK-NEXT: shape.yield %6 : !shape.size
// CHECK-NEXT: }
// CHECK-NEXT: %3 = shape.cstr_require %arg2, "must hold"
// CHECK-NEXT: shape.assuming %3 {
// CHECK-NEXT: }
// CHECK-NEXT: %4 = shape.with_shape %arg0, %arg1 : tensor<?xf32>, !shape.shape
// CHECK-NEXT: %5 = shape.value_of %4 : tensor<?xf32>
// CHECK-NEXT: return
// CHECK-NEXT: }
