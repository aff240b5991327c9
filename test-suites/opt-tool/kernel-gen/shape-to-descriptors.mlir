// RUN: opt-tool %s --shape-to-descriptors --verify-results 2> %t | FileCheck %s --implicit-check-not=shape.
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// VERIFIED: checked 7 of 8 changed functions: no difference

// With known ranks there is no loop.
// CHECK-LABEL: func @ranked
// CHECK-NOT: scf.
// CHECK: cf.assert %{{.*}}, "required broadcastable shapes"
// CHECK-NOT: scf.
// CHECK: tensor.from_elements
func.func @ranked(%a: tensor<?x1x?xf32>, %b: memref<?x?xf32>) -> tensor<?xindex> {
  %0 = shape.shape_of %a : tensor<?x1x?xf32> -> tensor<3xindex>
  %1 = shape.shape_of %b : memref<?x?xf32> -> tensor<2xindex>
  %fit = shape.cstr_broadcastable %0, %1 : tensor<3xindex>, tensor<2xindex>
  %2 = shape.assuming %fit -> tensor<?xindex> {
    %3 = shape.broadcast %0, %1 : tensor<3xindex>, tensor<2xindex> -> tensor<?xindex>
    shape.assuming_yield %3 : tensor<?xindex>
  }
  return %2 : tensor<?xindex>
}

// CHECK-LABEL: func @unranked_tests
// CHECK: tensor.generate
// CHECK: scf.for
func.func @unranked_tests(%a: tensor<*xf32>, %b: tensor<*xf32>, %c: tensor<?x2xf32>) -> (i1, i1, index) {
  %0 = shape.shape_of %a : tensor<*xf32> -> tensor<?xindex>
  %1 = shape.shape_of %b : tensor<*xf32> -> tensor<?xindex>
  %2 = shape.shape_of %c : tensor<?x2xf32> -> tensor<2xindex>
  %fit = shape.is_broadcastable %0, %1, %2 : tensor<?xindex>, tensor<?xindex>, tensor<2xindex>
  %same = shape.shape_eq %0, %1 : tensor<?xindex>, tensor<?xindex>
  %count = shape.num_elements %0 : tensor<?xindex> -> index
  return %fit, %same, %count : i1, i1, index
}

// CHECK-LABEL: func @unranked_results
func.func @unranked_results(%a: tensor<*xf32>, %b: tensor<*xf32>) -> (tensor<?xindex>, tensor<?xindex>, tensor<?xindex>) {
  %0 = shape.shape_of %a : tensor<*xf32> -> !shape.shape
  %1 = shape.shape_of %b : tensor<*xf32> -> !shape.shape
  %both = shape.broadcast %0, %1 : !shape.shape, !shape.shape -> !shape.shape
  %seven = shape.const_shape [7] : !shape.shape
  %longer = shape.concat %seven, %both : !shape.shape, !shape.shape -> !shape.shape
  %sizes = shape.to_extent_tensor %longer : !shape.shape -> tensor<?xindex>
  %last = arith.constant -1 : index
  %head, %tail = "shape.split_at"(%sizes, %last) : (tensor<?xindex>, index) -> (tensor<?xindex>, tensor<?xindex>)
  return %sizes, %head, %tail : tensor<?xindex>, tensor<?xindex>, tensor<?xindex>
}

// CHECK-LABEL: func @sizes
// CHECK: arith.muli
// CHECK: arith.maxsi
func.func @sizes(%a: tensor<?x?xf32>, %any: tensor<*xf32>) -> tensor<?xindex> {
  %one = shape.const_size 1
  %0 = shape.shape_of %any : tensor<*xf32> -> !shape.shape
  %rank = shape.rank %0 : !shape.shape -> !shape.size
  %width = shape.dim %a, %one : tensor<?x?xf32>, !shape.size -> !shape.size
  %product = shape.mul %rank, %width : !shape.size, !shape.size -> !shape.size
  %most = shape.max %product, %one : !shape.size, !shape.size -> !shape.size
  %1 = shape.from_extents %most, %rank : !shape.size, !shape.size
  %first = shape.get_extent %1, %one : !shape.shape, !shape.size -> !shape.size
  %2 = shape.from_extents %most, %first : !shape.size, !shape.size
  %3 = shape.to_extent_tensor %2 : !shape.shape -> tensor<?xindex>
  return %3 : tensor<?xindex>
}

// CHECK-LABEL: func @reduction
// CHECK: scf.for
func.func @reduction(%any: tensor<*xf32>) -> index {
  %0 = shape.shape_of %any : tensor<*xf32> -> !shape.shape
  %zero = shape.const_size 0
  %sum = shape.reduce(%0, %zero) : !shape.shape -> !shape.size {
  ^bb0(%axis: index, %size: !shape.size, %so_far: !shape.size):
    %next = shape.add %so_far, %size : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  %1 = shape.size_to_index %sum : !shape.size
  return %1 : index
}

// CHECK-LABEL: func @constraints
// CHECK: cf.assert %arg1, "its own words"
// CHECK: cf.assert %{{.*}}, "required constraints on shapes"
func.func @constraints(%a: tensor<?xf32>, %c: i1, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = shape.shape_of %a : tensor<?xf32> -> tensor<1xindex>
  %1 = shape.shape_of %b : tensor<?xf32> -> tensor<1xindex>
  %given = shape.cstr_require %c, "its own words"
  %equal = shape.cstr_eq %0, %1 : tensor<1xindex>, tensor<1xindex>
  %both = shape.assuming_all %given, %equal
  %2 = shape.assuming %given -> tensor<?xf32> {
    %3 = shape.assuming %both -> tensor<?xf32> {
      %4 = arith.addf %a, %b : tensor<?xf32>
      shape.assuming_yield %4 : tensor<?xf32>
    }
    shape.assuming_yield %3 : tensor<?xf32>
  }
  return %2 : tensor<?xf32>
}

// A division by zero and an axis past the rank are errors that nothing looks at.
// CHECK-LABEL: func @errors_do_not_trap
// CHECK: scf.if
func.func @errors_do_not_trap(%a: tensor<?x?xf32>, %n: index, %c: i1) -> (index, index, i1) {
  %size = shape.index_to_size %n
  %0 = shape.div %size, %size : !shape.size, !shape.size -> !shape.size
  %1 = shape.dim %a, %size : tensor<?x?xf32>, !shape.size -> !shape.size
  %quotient = shape.size_to_index %0 : !shape.size
  %extent = shape.size_to_index %1 : !shape.size
  return %quotient, %extent, %c : index, index, i1
}

// CHECK-LABEL: func @signature(%arg0: tensor<?xindex>, %arg1: i1) -> (tensor<?xindex>, i1)
func.func @signature(%sizes: !shape.shape, %w: !shape.witness) -> (!shape.shape, !shape.witness) {
  return %sizes, %w : !shape.shape, !shape.witness
}
