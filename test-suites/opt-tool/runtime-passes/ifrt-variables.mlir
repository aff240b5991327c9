// RUN: opt-tool --lower-to-ifrt-restore-variable --sink-variable-as-named-array --split-input-file --verify-diagnostics %s | FileCheck %s

!s = tensor<!tf_type.string>
!two = tensor<2x!tf_type.string>
!half = tensor<!tf_type.resource<tensor<f16>>>
!int = tensor<!tf_type.resource<tensor<i32>>>

// The variables are assigned in the other order, and one through a cast.
// CHECK-LABEL: func @load
// CHECK-NEXT: %[[N:.*]] = "tf.VarHandleOp"
// CHECK-NEXT: %[[W:.*]] = "tf.VarHandleOp"
// CHECK-NEXT: "tf.IfrtRestoreVariableOp"(%arg0, %arg1, %arg1, %[[W]], %[[N]]) <{restored_dtypes = [f32, i32], truncate_in_cast = array<i1: true, false>}>
// CHECK-NEXT: return
func.func @load(%path: !s, %names: !two) {
  %0:2 = "tf.RestoreV2"(%path, %names, %names) : (!s, !two, !two) -> (tensor<f32>, tensor<i32>)
  %n = "tf.VarHandleOp"() {shared_name = "n"} : () -> !int
  "tf.AssignVariableOp"(%n, %0#1) : (!int, tensor<i32>) -> ()
  %w = "tf.VarHandleOp"() {shared_name = "w"} : () -> !half
  %1 = "tf.Cast"(%0#0) {Truncate = true} : (tensor<f32>) -> tensor<f16>
  "tf.AssignVariableOp"(%w, %1) : (!half, tensor<f16>) -> ()
  return
}

// A callee writes to `n`, so only `w` is loaded.
// CHECK-LABEL: func @serve
// CHECK: %[[COUNT:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: %[[KEY:.*]], %{{.*}} = "tf.IfrtLoadVariable"({{.*}}) <{used_by_host = false}>
// CHECK-NEXT: "tf.IfrtCall"(%[[KEY]], %arg0, %[[COUNT]], %[[KEY]]) <{program_id = 7 : i64, variable_arg_indices = [0 : i32, 1 : i32, 3 : i32]}>
func.func @serve(%key: !s) {
  %n = "tf.VarHandleOp"() {shared_name = "n"} : () -> !int
  %w = "tf.VarHandleOp"() {shared_name = "w"} : () -> !half
  %0 = "tf.ReadVariableOp"(%n) : (!int) -> tensor<i32>
  %1 = "tf.ReadVariableOp"(%w) : (!half) -> tensor<f16>
  "tf.IfrtCall"(%1, %key, %0, %1) {program_id = 7, variable_arg_indices = [1 : i32]} : (tensor<f16>, !s, tensor<i32>, tensor<f16>) -> ()
  return
}

func.func @count(%x: tensor<i32>) {
  %n = "tf.VarHandleOp"() {shared_name = "n"} : () -> !int
  call @add(%n, %x) : (!int, tensor<i32>) -> ()
  return
}

func.func private @add(%n: !int, %x: tensor<i32>) {
  "tf.AssignAddVariableOp"(%n, %x) : (!int, tensor<i32>) -> ()
  return
}

// -----

!two = tensor<2x!tf_type.string>
!r = tensor<!tf_type.resource<tensor<f32>>>
func.func @read_in_between(%path: tensor<!tf_type.string>, %names: !two, %a: !r, %b: !r) -> tensor<f32> {
  // expected-error@+1 {{cannot restore all its variables at once}}
  %0:2 = "tf.RestoreV2"(%path, %names, %names) : (tensor<!tf_type.string>, !two, !two) -> (tensor<f32>, tensor<f32>)
  "tf.AssignVariableOp"(%a, %0#0) : (!r, tensor<f32>) -> ()
  // expected-note@+1 {{this op must stay between}}
  %1 = "tf.ReadVariableOp"(%a) : (!r) -> tensor<f32>
  "tf.AssignVariableOp"(%b, %0#1) : (!r, tensor<f32>) -> ()
  return %1 : tensor<f32>
}

// -----

!two = tensor<2x!tf_type.string>
!r = tensor<!tf_type.resource<tensor<f32>>>
func.func @one_tensor_twice(%path: tensor<!tf_type.string>, %names: !two, %a: !r, %b: !r) {
  // expected-error@+1 {{expects each tensor to go to one variable}}
  %0:2 = "tf.RestoreV2"(%path, %names, %names) : (tensor<!tf_type.string>, !two, !two) -> (tensor<f32>, tensor<f32>)
  "tf.AssignVariableOp"(%a, %0#0) : (!r, tensor<f32>) -> ()
  "tf.AssignVariableOp"(%b, %0#0) : (!r, tensor<f32>) -> ()
  return
}

// -----

func.func @returned(%path: tensor<!tf_type.string>, %names: tensor<1x!tf_type.string>) -> tensor<f32> {
  %0 = "tf.RestoreV2"(%path, %names, %names) : (tensor<!tf_type.string>, tensor<1x!tf_type.string>, tensor<1x!tf_type.string>) -> tensor<f32>
  // expected-error@+1 {{is not a supported user of RestoreV2Op}}
  return %0 : tensor<f32>
}
