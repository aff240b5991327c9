// RUN: opt-tool --tfrt-insert-fallback-tensor-copy --tfrt-remove-device-attribute %s | FileCheck %s

!t = !tfrt_fallback.tf_tensor

// Each user has a thread. The first two have enough uses for a copy together, and so have the next two.
// The last is left over.
// CHECK-LABEL: @shared
// CHECK-NEXT: %[[COPY:.*]]:2 = tfrt_fallback_async.copy_if_small %arg0
// CHECK-NEXT: "tf.A"(%[[COPY]]#0)
// CHECK-NEXT: "tf.B"(%[[COPY]]#0,
// CHECK-NEXT: "tf.C"(%[[COPY]]#1,
// CHECK-NEXT: "tf.D"(%[[COPY]]#1,
// CHECK-NEXT: "tf.E"(%arg0)
func.func @shared(%x: !t) {
  tfrt_fallback_async.executeop key(0) cost(5) device("cpu") "tf.A"(%x)
  tfrt_fallback_async.executeop key(1) cost(5) device("cpu") "tf.B"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x)
  tfrt_fallback_async.executeop key(2) cost(5) device("cpu") "tf.C"(%x, %x, %x, %x, %x, %x, %x, %x)
  tfrt_fallback_async.executeop key(3) cost(5) device("cpu") "tf.D"(%x, %x, %x, %x, %x, %x, %x, %x)
  tfrt_fallback_async.executeop key(4) cost(5) device("cpu") "tf.E"(%x)
  tfrt.return
}

// CHECK-LABEL: @one_thread
// CHECK-NOT: copy_if_small
func.func @one_thread(%x: !t) attributes {tfrt.cost_threshold = 100} {
  tfrt_fallback_async.executeop key(0) cost(5) device("cpu") "tf.A"(%x)
  tfrt_fallback_async.executeop key(1) cost(5) device("cpu") "tf.B"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x)
  tfrt.return
}

// CHECK-LABEL: @placed
// CHECK-NEXT: "tf.Print"() {z = 1 : i64, a = 2 : i64}
func.func @placed(%handler: !corert.ophandler, %chain: !tfrt.chain) {
  %0 = corert.executeop.seq(%handler, %chain) "tf.Print"() {z = 1, device = "gpu", a = 2}
  tfrt.return
}
