// RUN: opt-tool --tf-mlrt-fuse %s | FileCheck %s

!m = !tf_mlrt.tensor

// CHECK-LABEL: @waits
// CHECK-NEXT: mlrt.await_all_control %arg0, %arg1
// CHECK-NEXT: %[[BOTH:.*]]:2 = tf_mlrt.await_all %arg1, %arg0
// CHECK-NEXT: mlrt.await_control %arg0
// CHECK-NEXT: tf_mlrt.promise %arg2, %[[BOTH]]#0
// CHECK-NEXT: tf_mlrt.promise_return %arg2, %[[BOTH]]#1
// CHECK-NEXT: }
func.func @waits(%f: !mlrt.future, %g: !mlrt.future, %p: !mlrt.promise) {
  mlrt.await_control %f
  mlrt.await_control %g
  %0 = tf_mlrt.await %g
  %1 = tf_mlrt.await %f
  mlrt.await_control %f
  tf_mlrt.promise %p, %0
  tf_mlrt.promise %p, %1
  return
}

// CHECK-LABEL: @store_between
// CHECK-NEXT: %[[OLD:.*]]:3 = tf_mlrt.get_resource {indices = [5, 6, 7]}
// CHECK-NEXT: tf_mlrt.set_resource %[[OLD]]#2
// CHECK-NEXT: tf_mlrt.get_resource {indices = [8]}
func.func @store_between() -> !m {
  %0:2 = tf_mlrt.get_resource {indices = [5, 6]} : !m, !m
  %1 = tf_mlrt.get_resource {indices = [7]} : !m
  tf_mlrt.set_resource %1 {index = 8}
  %2 = tf_mlrt.get_resource {indices = [8]} : !m
  return %2 : !m
}
