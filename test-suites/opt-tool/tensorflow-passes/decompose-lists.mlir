// RUN: opt-tool %s --tf-tensor-list-ops-decomposition --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not=tf_type.variant
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-tensor-list-ops-decomposition --verify-results -o /dev/null 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: checked 4 of 4 changed functions: no difference

!v = tensor<2xf32>
!i = tensor<i32>
!shape = tensor<1xi32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>

// A loop and a branch carry the size, and a list that is not full is stacked up to it.
// CHECK-LABEL: func.func @growing(
// CHECK:         "tf.WhileRegion"
// CHECK:         }) : (tensor<5x2xf32>, tensor<1xi32>) -> (tensor<5x2xf32>, tensor<1xi32>)
// CHECK:         }) : (tensor<i1>) -> (tensor<5x2xf32>, tensor<1xi32>)
// CHECK:         "tf.Slice"{{.*}} -> tensor<?x2xf32>
func.func @growing(%x: !v, %p: tensor<i1>) -> tensor<?x2xf32> {
  %shape = "tf.Const"() {value = dense<2> : !shape} : () -> !shape
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %five = "tf.Const"() {value = dense<5> : !i} : () -> !i
  %empty = "tf.EmptyTensorList"(%shape, %five) : (!shape, !i) -> !l
  %filled = "tf.WhileRegion"(%empty) ({
  ^bb0(%l: !l):
    %length = "tf.TensorListLength"(%l) : (!l) -> !i
    %more = "tf.Less"(%length, %three) : (!i, !i) -> tensor<i1>
    "tf.Yield"(%more, %l) : (tensor<i1>, !l) -> ()
  }, {
  ^bb0(%l: !l):
    %longer = "tf.TensorListPushBack"(%l, %x) : (!l, !v) -> !l
    "tf.Yield"(%longer) : (!l) -> ()
  }) {is_stateless = true} : (!l) -> !l
  %chosen = "tf.IfRegion"(%p) ({
    %0:2 = "tf.TensorListPopBack"(%filled, %shape) : (!l, !shape) -> (!l, !v)
    "tf.Yield"(%0#0) : (!l) -> ()
  }, {
    "tf.Yield"(%filled) : (!l) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> !l
  %0 = "tf.TensorListStack"(%chosen, %shape) : (!l, !shape) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @fixed(
// CHECK:         "tf.TensorScatterUpdate"
// CHECK:         "tf.AddN"{{.*}} -> tensor<3x2xf32>
func.func @fixed(%rows: tensor<3x2xf32>, %two: tensor<2x2xf32>) -> (tensor<3x2xf32>, tensor<2x2xf32>, !v, !shape) {
  %shape = "tf.Const"() {value = dense<2> : !shape} : () -> !shape
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %ends = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a = "tf.TensorListFromTensor"(%rows, %shape) : (tensor<3x2xf32>, !shape) -> !l
  %b = "tf.TensorListScatterIntoExistingList"(%a, %two, %ends) : (!l, tensor<2x2xf32>, tensor<2xi32>) -> !l
  %sum = "tf.AddN"(%a, %b) : (!l, !l) -> !l
  %0 = "tf.TensorListStack"(%sum, %shape) : (!l, !shape) -> tensor<3x2xf32>
  %1 = "tf.TensorListGather"(%b, %ends, %shape) : (!l, tensor<2xi32>, !shape) -> tensor<2x2xf32>
  %2 = "tf.TensorListGetItem"(%sum, %one, %shape) : (!l, !i, !shape) -> !v
  %3 = "tf.TensorListElementShape"(%a) : (!l) -> !shape
  return %0, %1, %2, %3 : tensor<3x2xf32>, tensor<2x2xf32>, !v, !shape
}

// A callee may make the list.
// CHECK-LABEL: func.func @called(
// CHECK:       func.func private @make(%arg0: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<1xi32>)
func.func @called(%x: !v) -> tensor<2x2xf32> {
  %shape = "tf.Const"() {value = dense<2> : !shape} : () -> !shape
  %l = func.call @make(%x) : (!v) -> !l
  %0 = "tf.TensorListStack"(%l, %shape) : (!l, !shape) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
func.func private @make(%x: !v) -> !l {
  %shape = "tf.Const"() {value = dense<2> : !shape} : () -> !shape
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %two = "tf.Const"() {value = dense<2> : !i} : () -> !i
  %0 = "tf.TensorListReserve"(%shape, %two) : (!shape, !i) -> !l
  %1 = "tf.TensorListSetItem"(%0, %one, %x) : (!l, !i, !v) -> !l
  return %1 : !l
}

// -----

!l = tensor<!tf_type.variant<tensor<f32>>>
func.func @main(%p: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>, %shape: tensor<0xi32>) {
  // expected-error @+1 {{gives a tensor list whose buffer depends on the path taken}}
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.TensorListFromTensor"(%a, %shape) : (tensor<2xf32>, tensor<0xi32>) -> !l
    "tf.Yield"(%1) : (!l) -> ()
  }, {
    %1 = "tf.TensorListFromTensor"(%b, %shape) : (tensor<3xf32>, tensor<0xi32>) -> !l
    "tf.Yield"(%1) : (!l) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> !l
  return
}

// -----

!l = tensor<!tf_type.variant<tensor<f32>>>
func.func @main(%a: tensor<2xf32>, %shape: tensor<0xi32>, %n: tensor<i32>) {
  %0 = "tf.TensorListFromTensor"(%a, %shape) : (tensor<2xf32>, tensor<0xi32>) -> !l
  // expected-error @+1 {{takes a tensor list, which cannot be decomposed for it}}
  %1 = "tf.TensorListResize"(%0, %n) : (!l, tensor<i32>) -> !l
  return
}

// -----

!l = tensor<!tf_type.variant<tensor<f32>>>
func.func @main(%a: tensor<2xf32>, %shape: tensor<0xi32>) {
  %0 = "tf.TensorListFromTensor"(%a, %shape) : (tensor<2xf32>, tensor<0xi32>) -> !l
  // expected-error @+1 {{cannot pop on a fixed-size tensor list}}
  %1:2 = "tf.TensorListPopBack"(%0, %shape) : (!l, tensor<0xi32>) -> (!l, tensor<f32>)
  return
}
