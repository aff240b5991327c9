// RUN: opt-tool %s --split-input-file --interpret --verify-diagnostics

!handle = tensor<!tf_type.resource<tensor<f32>>>
func.func @handles_of_one_name_share_a_variable() {
  %one = arith.constant dense<1.0> : tensor<f32>
  %a = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> !handle
  %again = "tf.VarHandleOp"() {container = "", shared_name = "a"} : () -> !handle
  %other = "tf.VarHandleOp"() {container = "c", shared_name = "a"} : () -> !handle
  "tf.AssignVariableOp"(%a, %one) : (!handle, tensor<f32>) -> ()
  %before = "tf.ReadVariableOp"(%a) : (!handle) -> tensor<f32>
  "tf.AssignAddVariableOp"(%again, %one) : (!handle, tensor<f32>) -> ()
  %after = "tf.ReadVariableOp"(%a) : (!handle) -> tensor<f32>
  check.expect_eq_const %before, dense<1.0> : tensor<f32>
  check.expect_eq_const %after, dense<2.0> : tensor<f32>
  // expected-error @below {{it reads a variable that has no value}}
  %none = "tf.ReadVariableOp"(%other) : (!handle) -> tensor<f32>
  return
}

// -----

!ref = tensor<!tf_type.f32ref>
func.func @references() {
  %two = arith.constant dense<2.0> : tensor<f32>
  %variable = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> !ref
  %assigned = "tf.Assign"(%variable, %two) : (!ref, tensor<f32>) -> !ref
  %copy = "tf.Identity"(%assigned) : (!ref) -> tensor<f32>
  %added = "tf.AssignAdd"(%variable, %two) : (!ref, tensor<f32>) -> !ref
  %product = "tf.Mul"(%variable, %copy) : (!ref, tensor<f32>) -> tensor<f32>
  check.expect_eq_const %product, dense<8.0> : tensor<f32>
  return
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "v", is_mutable, type = tensor<f32>, value = dense<3.0> : tensor<f32>} : () -> ()
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init(%v: !handle {tf_saved_model.bound_input = @v}) attributes {tf_saved_model.exported_names = ["init"]} {
    %0 = arith.constant dense<1.0> : tensor<f32>
    "tf.AssignAddVariableOp"(%v, %0) : (!handle, tensor<f32>) -> ()
    return
  }
  func.func @main(%v: !handle {tf_saved_model.bound_input = @v}) attributes {tf_saved_model.exported_names = ["main"]} {
    %0 = "tf.ReadVariableOp"(%v) : (!handle) -> tensor<f32>
    check.expect_eq_const %0, dense<4.0> : tensor<f32>
    return
  }
}

// -----

!list = tensor<!tf_type.variant<tensor<?xf32>>>
func.func @lists() {
  %shape = arith.constant dense<-1> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %item = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %reserved = "tf.TensorListReserve"(%shape, %two) : (tensor<1xi32>, tensor<i32>) -> !list
  %set = "tf.TensorListSetItem"(%reserved, %one, %item) : (!list, tensor<i32>, tensor<2xf32>) -> !list
  %pushed = "tf.TensorListPushBack"(%set, %item) : (!list, tensor<2xf32>) -> !list
  %sum = "tf.AddN"(%pushed, %pushed) : (!list, !list) -> !list
  // The item that was never set is zeros, of the others' shape.
  %stacked = "tf.TensorListStack"(%sum, %shape) : (!list, tensor<1xi32>) -> tensor<3x2xf32>
  check.expect_eq_const %stacked, dense<[[0.0, 0.0], [2.0, 4.0], [2.0, 4.0]]> : tensor<3x2xf32>
  %rest, %last = "tf.TensorListPopBack"(%pushed, %shape) : (!list, tensor<1xi32>) -> (!list, tensor<2xf32>)
  %length = "tf.TensorListLength"(%rest) : (!list) -> tensor<i32>
  check.expect_eq %length, %two : tensor<i32>
  // expected-error @below {{a list of 2 items has no item 2}}
  %beyond = "tf.TensorListGetItem"(%set, %two, %shape) : (!list, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

!handle = tensor<!tf_type.resource>
func.func @arrays_and_stacks() {
  %one = arith.constant dense<1> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %x = arith.constant dense<1.5> : tensor<f32>
  %order = arith.constant dense<[1, 0]> : tensor<2xi32>
  %rows = arith.constant dense<[5.0, 6.0]> : tensor<2xf32>
  %stack = "tf.StackV2"(%two) {elem_type = f32} : (tensor<i32>) -> !handle
  %0 = "tf.StackPushV2"(%stack, %x) : (!handle, tensor<f32>) -> tensor<f32>
  %popped = "tf.StackPopV2"(%stack) : (!handle) -> tensor<f32>
  check.expect_eq %popped, %x : tensor<f32>

  %array, %flow = "tf.TensorArrayV3"(%two) {dtype = f32} : (tensor<i32>) -> (!handle, tensor<f32>)
  %1 = "tf.TensorArrayScatterV3"(%array, %order, %rows, %flow) : (!handle, tensor<2xi32>, tensor<2xf32>, tensor<f32>) -> tensor<f32>
  %read = "tf.TensorArrayReadV3"(%array, %one, %1) : (!handle, tensor<i32>, tensor<f32>) -> tensor<f32>
  check.expect_eq_const %read, dense<5.0> : tensor<f32>
  // An array of gradients adds up what is written to it.
  %gradients, %2 = "tf.TensorArrayGradV3"(%array, %1) {source = "g"} : (!handle, tensor<f32>) -> (!handle, tensor<f32>)
  %3 = "tf.TensorArrayWriteV3"(%gradients, %one, %x, %2) : (!handle, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  %4 = "tf.TensorArrayWriteV3"(%gradients, %one, %x, %3) : (!handle, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  %sums = "tf.TensorArrayGatherV3"(%gradients, %order, %4) : (!handle, tensor<2xi32>, tensor<f32>) -> tensor<2xf32>
  check.expect_eq_const %sums, dense<[3.0, 0.0]> : tensor<2xf32>
  // expected-error @below {{item 1 of the array is written twice}}
  %5 = "tf.TensorArrayWriteV3"(%array, %one, %x, %4) : (!handle, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

!handle = tensor<!tf_type.resource>
!words = tensor<2x!tf_type.string>
func.func @tables() {
  %keys = "tf.Const"() {value = dense<["a", "b"]> : !words} : () -> !words
  %wanted = "tf.Const"() {value = dense<["b", "c"]> : !words} : () -> !words
  %values = arith.constant dense<[1, 2]> : tensor<2xi64>
  %default = arith.constant dense<-1> : tensor<i64>
  %table = "tf.HashTableV2"() {key_dtype = !tf_type.string, value_dtype = i64} : () -> !handle
  "tf.LookupTableImportV2"(%table, %keys, %values) : (!handle, !words, tensor<2xi64>) -> ()
  %found = "tf.LookupTableFindV2"(%table, %wanted, %default) : (!handle, !words, tensor<i64>) -> tensor<2xi64>
  check.expect_eq_const %found, dense<[2, -1]> : tensor<2xi64>
  return
}
