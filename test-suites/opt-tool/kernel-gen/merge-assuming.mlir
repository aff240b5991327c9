// RUN: opt-tool %s --chlo-legalize-to-stablehlo --mhlo-merge-assuming-ops --verify-results 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=VERIFIED < %t
// VERIFIED: checked 6 of 6 changed functions: no difference

// Each broadcasting op gets a region, whose constraint is on the result of the one before.
// CHECK-LABEL: func @chain
// CHECK: shape.cstr_broadcastable %{{[0-9]+}}, %{{[0-9]+}} :
// CHECK-COUNT-2: shape.cstr_broadcastable %{{[0-9]+}}, %{{[0-9]+}}, %{{[0-9]+}} :
// CHECK: %[[ALL:.*]] = shape.assuming_all %{{.*}}, %{{.*}}, %{{.*}}
// CHECK-NEXT: shape.assuming %[[ALL]]
// CHECK-NEXT: stablehlo.abs %arg0
// CHECK: stablehlo.add
// CHECK: stablehlo.negate
// CHECK: stablehlo.multiply
// CHECK: stablehlo.subtract
// CHECK-NEXT: stablehlo.not
// CHECK-NEXT: shape.assuming_yield
// CHECK-NOT: shape.assuming
// CHECK: return
func.func @chain(%a: tensor<?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> (tensor<?x?xi32>, tensor<?x?xi32>) {
  %0 = stablehlo.abs %a : tensor<?xi32>
  %1 = chlo.broadcast_add %0, %b : (tensor<?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  %2 = stablehlo.negate %1 : tensor<?x?xi32>
  %3 = chlo.broadcast_multiply %2, %c : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  %4 = chlo.broadcast_subtract %3, %1 : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  %5 = stablehlo.not %4 : tensor<?x?xi32>
  return %2, %5 : tensor<?x?xi32>, tensor<?x?xi32>
}

// The shape of a reversal is not restated, so the second constraint has to wait for it.
// CHECK-LABEL: func @kept_apart
// CHECK: shape.assuming
// CHECK: stablehlo.reverse
// CHECK: shape.cstr_broadcastable
// CHECK: shape.assuming
func.func @kept_apart(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %0 = chlo.broadcast_add %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %1 = stablehlo.reverse %0, dims = [0] : tensor<?xi32>
  %2 = chlo.broadcast_add %1, %0 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %2 : tensor<?xi32>
}

// CHECK-LABEL: func @inside_a_conditional
// CHECK: scf.if
// CHECK: shape.assuming %
// CHECK-NOT: shape.assuming %
// CHECK: else
func.func @inside_a_conditional(%c: i1, %a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xindex> {
  %0 = scf.if %c -> tensor<?xindex> {
    %1 = chlo.broadcast_or %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    %2 = chlo.broadcast_xor %1, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    %3 = shape.shape_of %2 : tensor<?xi32> -> tensor<?xindex>
    scf.yield %3 : tensor<?xindex>
  } else {
    %4 = shape.shape_of %a : tensor<?xi32> -> tensor<?xindex>
    scf.yield %4 : tensor<?xindex>
  }
  return %0 : tensor<?xindex>
}
