// RUN: opt-tool --tfrt-merge-tf-if-ops %s | FileCheck %s

!t = tensor<f32>

func.func private @sine(%x: !t) -> !t {
  %0 = "tf.Sin"(%x) : (!t) -> !t
  return %0 : !t
}

func.func private @keep(%x: !t) -> !t {
  return %x : !t
}

// CHECK-LABEL: func private @interleaved_merged_if_0_0_then
// CHECK-NEXT: %[[SINE:.*]] = "tf.Sin"(%arg0)
// CHECK-NEXT: return %[[SINE]], %arg0, %[[SINE]]
// CHECK-LABEL: func @interleaved(
// CHECK-NEXT: %[[ALL:.*]]:3 = "tf.If"(%arg0, %arg1) {{.*}} is_stateless = true
// CHECK-NEXT: %[[OTHER:.*]] = "tf.If"(%arg0, %[[ALL]]#0)
// CHECK-NEXT: return %[[OTHER]], %[[ALL]]#1, %[[ALL]]#2
func.func @interleaved(%c: tensor<i1>, %x: !t) -> (!t, !t, !t) {
  %0 = "tf.If"(%c, %x) {then_branch = @sine, else_branch = @keep, is_stateless = true} : (tensor<i1>, !t) -> !t
  %1 = "tf.If"(%c, %0) {then_branch = @sine, else_branch = @keep, is_stateless = true} : (tensor<i1>, !t) -> !t
  %2 = "tf.If"(%c, %x) {then_branch = @keep, else_branch = @sine, is_stateless = true} : (tensor<i1>, !t) -> !t
  %3 = "tf.If"(%c, %x) {then_branch = @sine, else_branch = @sine, is_stateless = true} : (tensor<i1>, !t) -> !t
  return %1, %2, %3 : !t, !t, !t
}

// CHECK-LABEL: func @effect_between(
// CHECK-NEXT: "tf.If"{{.*}} then_branch = @sine
// CHECK-NEXT: "tf.Log2File"
// CHECK-NEXT: :2 = "tf.If"{{.*}} is_stateless = false
// CHECK-NEXT: return
func.func @effect_between(%c: tensor<i1>, %x: !t) {
  %0 = "tf.If"(%c, %x) {then_branch = @sine, else_branch = @keep, is_stateless = false} : (tensor<i1>, !t) -> !t
  "tf.Log2File"() : () -> ()
  %1 = "tf.If"(%c, %x) {then_branch = @sine, else_branch = @keep, is_stateless = false} : (tensor<i1>, !t) -> !t
  %2 = "tf.If"(%c, %x) {then_branch = @keep, else_branch = @keep, is_stateless = false} : (tensor<i1>, !t) -> !t
  return
}
