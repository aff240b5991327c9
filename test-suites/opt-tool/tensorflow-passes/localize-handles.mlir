// RUN: opt-tool %s --tf-localize-var-handles --verify-results | FileCheck %s

!v = tensor<2xf32>
!r = tensor<!tf_type.resource<tensor<2xf32>>>

// CHECK-LABEL: func.func private @known(
// CHECK-NEXT:    %[[LOCAL:.*]] = "tf.VarHandleOp"() <{container = "c", shared_name = "w"}>
// CHECK-NEXT:    "tf.AssignVariableOp"(%[[LOCAL]], %arg1)
func.func private @known(%r: !r, %x: !v) {
  "tf.AssignVariableOp"(%r, %x) : (!r, !v) -> ()
  return
}

// One caller passes a handle from outside.
// CHECK-LABEL: func.func private @either(
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1)
func.func private @either(%r: !r, %x: !v) {
  "tf.AssignVariableOp"(%r, %x) : (!r, !v) -> ()
  return
}

// A second op would make a second anonymous variable.
// CHECK-LABEL: func.func private @anonymous(
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1)
func.func private @anonymous(%r: !r, %x: !v) {
  "tf.AssignVariableOp"(%r, %x) : (!r, !v) -> ()
  return
}

// CHECK-LABEL: func.func @main(
func.func @main(%other: !r, %x: !v) -> !v {
  %w = "tf.VarHandleOp"() {container = "c", shared_name = "w"} : () -> !r
  %own = "tf.VarHandleOp"() {shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> !r
  %same = "tf.Identity"(%w) : (!r) -> !r
  func.call @known(%same, %x) : (!r, !v) -> ()
  func.call @either(%w, %x) : (!r, !v) -> ()
  func.call @either(%other, %x) : (!r, !v) -> ()
  func.call @anonymous(%own, %x) : (!r, !v) -> ()
  %0 = "tf.ReadVariableOp"(%own) : (!r) -> !v
  return %0 : !v
}
