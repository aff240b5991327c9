// RUN: opt-tool --verify-diagnostics --tfrt-convert-ref-variables %s | FileCheck %s

!ref = tensor<2x!tf_type.f32ref>

// The result of an assignment is the variable again, and one variable may be assigned to another.
// CHECK-LABEL: @chained
// CHECK-NEXT: %[[A:.*]] = "tf.VarHandleOp"() <{container = "c", shared_name = "a"}> {device = "cpu"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK-NEXT: %[[B:.*]] = "tf.VarHandleOp"() <{container = "", shared_name = "b"}>
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"(%[[B]])
// CHECK-NEXT: "tf.AssignVariableOp"(%[[A]], %[[OLD]])
// CHECK-NEXT: %[[NEW:.*]] = "tf.ReadVariableOp"(%[[A]])
// CHECK-NEXT: "tf.Neg"(%[[NEW]])
func.func @chained() -> tensor<2xf32> {
  %a = "tf.VariableV2"() {container = "c", shared_name = "a", shape = #tf_type.shape<2>, device = "cpu"} : () -> !ref
  %b = "tf.VariableV2"() {shared_name = "b", shape = #tf_type.shape<2>} : () -> !ref
  %0 = "tf.Assign"(%a, %b) : (!ref, !ref) -> !ref
  %1 = "tf.Neg"(%0) : (!ref) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// One user that needs the reference keeps every op of that name.
// CHECK-LABEL: @reader
// CHECK-NEXT: tf.VariableV2
func.func @reader() -> tensor<2xf32> {
  %0 = "tf.VariableV2"() {shared_name = "kept", shape = #tf_type.shape<2>} : () -> !ref
  %1 = "tf.Identity"(%0) : (!ref) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

func.func @updater() {
  %0 = "tf.VariableV2"() {shared_name = "kept", shape = #tf_type.shape<2>} : () -> !ref
  // expected-error@+1 {{'tf.Scramble' op keeps a reference variable as it is}}
  "tf.Scramble"(%0) : (!ref) -> ()
  return
}
