// RUN: opt-tool %s --tf-mlrt-assign-op-key --tf-to-mlrt | FileCheck %s

!t = tensor<f32>

func.func private @first(%x: !t) -> !t {
  return %x : !t
}

func.func private @second(%x: !t) -> !t {
  %0 = "tf.Neg"(%x) : (!t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @branch(
// CHECK-NEXT: %[[V0:.*]] = tf_mlrt.predicate %arg0
// CHECK-NEXT: %[[V1:.*]] = mlrt.cond %[[V0]] @first @second(%arg1) : (!tf_mlrt.tensor) -> (!tf_mlrt.tensor)
// CHECK-NEXT: return %[[V1]]
func.func @branch(%c: tensor<i1>, %x: !t) -> !t {
  %0 = "tf.If"(%c, %x) {then_branch = @first, else_branch = @second, is_stateless = true} : (tensor<i1>, !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @case(
// CHECK-NEXT: %[[V0:.*]] = tf_mlrt.tensor_to_int32 %arg0
// CHECK-NEXT: %[[V1:.*]] = mlrt.case %[[V0]] [@second, @first](%arg1) : (!tf_mlrt.tensor) -> (!tf_mlrt.tensor)
// CHECK-NEXT: return %[[V1]]
func.func @case(%i: tensor<i32>, %x: !t) -> !t {
  %0 = "tf.Case"(%i, %x) {branches = [@second, @first], is_stateless = true} : (tensor<i32>, !t) -> !t
  return %0 : !t
}
