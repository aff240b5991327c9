// RUN: opt-tool --tfrt-fuse-tpu-compile-and-execute-ops --split-input-file --verify-diagnostics %s | FileCheck %s

!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>
!whole = tensor<6xf32>
!part = tensor<2xf32>

// Three cores take shards and a shared input. One result is joined, and the other is taken from the last core.
// CHECK-LABEL: func @three_cores
// CHECK: , %[[R:.*]]:2 = "tf.TPUCompileMlirAndExecute"(%arg0, %arg1)
// CHECK-SAME: metadata = "m", mlir_module = "p", {{.*}} producer_name = "me"
// CHECK-SAME: -> (tensor<3x!tf_type.string>, tensor<6xf32>, tensor<2xf32>)
// CHECK-NEXT: return %[[R]]#0, %[[R]]#1
func.func @three_cores(%x: !whole, %y: !part) -> (!whole, !part) {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %status, %p:3 = "tf._TPUCompileMlir"() {metadata = "m", mlir_module = "p"} : () -> (!s, !key, !key, !key)
  %in:3 = "tf.Split"(%axis, %x) : (tensor<i32>, !whole) -> (!part, !part, !part)
  %c:2 = "tf.TPUExecute"(%in#2, %y, %p#2) : (!part, !part, !key) -> (!part, !part)
  %a:2 = "tf.TPUExecute"(%in#0, %y, %p#0) {_producer_name = "me"} : (!part, !part, !key) -> (!part, !part)
  %b:2 = "tf.TPUExecute"(%in#1, %y, %p#1) : (!part, !part, !key) -> (!part, !part)
  %0 = "tf.Concat"(%axis, %a#0, %b#0, %c#0) : (tensor<i32>, !part, !part, !part) -> !whole
  return %0, %c#1 : !whole, !part
}

// One program feeds another, through a bound of 32 bits.
// CHECK-LABEL: func @chained
// CHECK-NEXT: , %[[FIRST:.*]] = "tf.TPUCompileMlirAndExecute"(%arg0) <{metadata = "first"
// CHECK-NEXT: %[[BOUND:.*]] = "tf.Cast"(%arg1)
// CHECK-NEXT: "tf.TPUCompileMlirAndExecute"(%arg0, %[[FIRST]], %[[BOUND]])
// CHECK-SAME: operands_with_static_shape = [1 : i32]
// CHECK-NEXT: return
func.func @chained(%x: tensor<?xf32>, %bound: tensor<1xi32>) -> tensor<?xf32> {
  %s1, %p1 = "tf._TPUCompileMlir"() {metadata = "second"} : () -> (!s, !key)
  %s0, %p0 = "tf._TPUCompileMlir"() {metadata = "first"} : () -> (!s, !key)
  "tf.TPUCompileSucceededAssert"(%s0) : (!s) -> ()
  %0 = "tf.TPUExecute"(%x, %p0) : (tensor<?xf32>, !key) -> tensor<?xf32>
  %1 = "tf.SetStaticDimensionBounds"(%0, %bound) : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  %2 = "tf.TPUExecute"(%x, %1, %p1) : (tensor<?xf32>, tensor<?xf32>, !key) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// CHECK-LABEL: func @never_run
// CHECK-NEXT: "tf._TPUCompileMlir"
func.func @never_run() -> !s {
  %status, %p = "tf._TPUCompileMlir"() {metadata = "m"} : () -> (!s, !key)
  return %status : !s
}

// -----

!key = tensor<3x!tf_type.string>
func.func @different_inputs(%x: tensor<f32>, %y: tensor<f32>) {
  %status, %p:2 = "tf._TPUCompileMlir"() {metadata = "m"} : () -> (tensor<!tf_type.string>, !key, !key)
  // expected-error@+1 {{has input 0 that is neither the same on all cores nor split among them}}
  "tf.TPUExecute"(%x, %p#0) : (tensor<f32>, !key) -> ()
  "tf.TPUExecute"(%y, %p#1) : (tensor<f32>, !key) -> ()
  return
}

// -----

!key = tensor<3x!tf_type.string>
func.func @separate_results() -> (tensor<f32>, tensor<f32>) {
  %status, %p:2 = "tf._TPUCompileMlir"() {metadata = "m"} : () -> (tensor<!tf_type.string>, !key, !key)
  // expected-error@+1 {{has result 0 that is used from several cores, but not concatenated}}
  %0 = "tf.TPUExecute"(%p#0) : (!key) -> tensor<f32>
  %1 = "tf.TPUExecute"(%p#1) : (!key) -> tensor<f32>
  return %0, %1 : tensor<f32>, tensor<f32>
}

// -----

!key = tensor<3x!tf_type.string>
func.func @run_twice() {
  // expected-error@+1 {{needs just one 'tf.TPUExecute' of each program}}
  %status, %p = "tf._TPUCompileMlir"() {metadata = "m"} : () -> (tensor<!tf_type.string>, !key)
  "tf.TPUExecute"(%p) : (!key) -> ()
  "tf.TPUExecute"(%p) : (!key) -> ()
  return
}

// -----

!key = tensor<3x!tf_type.string>
!r = tensor<!tf_type.resource<tensor<f32>>>
func.func @write_in_between(%v: !r, %x: tensor<f32>) {
  // expected-error@+1 {{cannot be fused at the first use of its programs}}
  %status, %p = "tf._TPUCompileMlir"() {metadata = "m"} : () -> (tensor<!tf_type.string>, !key)
  "tf._XlaSendFromHost"(%x, %p) {device_ordinal = 0, key = "k"} : (tensor<f32>, !key) -> ()
  // expected-note@+1 {{the run must follow this later op}}
  "tf.AssignVariableOp"(%v, %x) : (!r, tensor<f32>) -> ()
  "tf.TPUExecute"(%v, %p) : (!r, !key) -> ()
  return
}
