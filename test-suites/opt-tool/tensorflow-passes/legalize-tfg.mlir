// RUN: opt-tool %s --tfe-legalize-tfg --split-input-file --verify-diagnostics | FileCheck %s

// Each node comes right after its last input. Devices are completed, but for those of V1 control flow.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @main()
// CHECK:      wraps "tf.Source"() {_mlir_name = "a", device = "/job:w/device:CPU:0"}
// CHECK-NEXT: tf_executor.Exit {{.*}} {_mlir_device = "/CPU:0", _mlir_name = "c"}
// CHECK-NEXT: wraps "tf.Source"() {_mlir_name = "b", f = #tf_type.func<@g, {}>}
// CHECK-NEXT: tf_executor.fetch
tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %c, %c_done = Exit(%a) device("/CPU:0") name("c") : (!v) -> (!v)
  %a, %a_done = Source device("/job:w") name("a") : () -> (!v)
  %b, %b_done = Source name("b") {f = #tf_type.func<@g, {}>} : () -> (!v)
}

// -----

// A back edge becomes a source and a sink.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @main()
// CHECK:      %[[BACK:[^ ]+]], %[[TOKEN:[^ ]+]], {{.*}} = tf_executor.NextIteration.Source
// CHECK-NEXT: %[[MERGED:[^ ]+]], {{.*}} = tf_executor.Merge {{.*}}, %[[BACK]] :
// CHECK-NEXT: tf_executor.NextIteration.Sink[%[[TOKEN]]] %[[MERGED]]
tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %a, %a_done = Source name("a") : () -> (!v)
  %m:2, %m_done = Merge(%a, %n) name("m") : (!v, !v) -> (!v, tensor<i32>)
  %n, %n_done = NextIteration(%m#0) name("n") : (!v) -> (!v)
}

// -----

// It can wait for nothing else.

!v = tensor<4xf32>

tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %a, %a_done = Source name("a") : () -> (!v)
  // expected-error @+1 {{cannot be converted with control inputs}}
  %n, %n_done = NextIteration(%a) [%a_done] name("n") : (!v) -> (!v)
}

// -----

// No other cycle has an order.

!v = tensor<4xf32>

// expected-error @+1 {{has a cycle that does not pass through a NextIteration}}
tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %a, %a_done = Neg(%b) name("a") : (!v) -> (!v)
  %b, %b_done = Neg(%a) name("b") : (!v) -> (!v)
}

// -----

// Nothing may be left but TensorFlow's ops.

func.func @foreign(%x: f32) -> f32 {
  // expected-error @+1 {{failed to legalize operation 'arith.negf'}}
  %0 = arith.negf %x : f32
  return %0 : f32
}
