// RUN: opt-tool %s | FileCheck %s
// RUN: opt-tool %s --mlir-print-op-generic --mlir-print-debuginfo | opt-tool | FileCheck %s

// CHECK: @types(!tf_type.resource<tensor<?xf32>, tensor<i1>>, !tf_type.variant, tensor<2x!tf_type.halfref>)
// CHECK-SAME: a = #tf_type.shape<?x0x3>, b = #tf_type.shape<*>, c = #tf_type.func<@f, {n = 1 : i64}>
// CHECK-SAME: d = #tf_type.full_type<product<tensor<float>, var "T">>, e = #tf_type<tensor_proto : "0x0AFF"> : tensor<f32>
func.func private @types(!tf_type.resource<tensor<?xf32>, tensor<i1>>, !tf_type.variant, tensor<2x!tf_type.halfref>) attributes {
  a = #tf_type.shape<? x 0 x 3>, b = #tf_type.shape<*>, c = #tf_type.func<@f, {n = 1}>,
  d = #tf_type.full_type<product<tensor<float>, var "T">>, e = #tf_type<tensor_proto : "0x0aff"> : tensor<f32>}

// CHECK-LABEL: @inherent_attributes
// CHECK: %values, %indices = "tf.TopKV2"(%arg0, %arg1) <{sorted = false}> {device = "d"}
// CHECK: "tf.NotDefinedHere"(%values) {sorted = false}
func.func @inherent_attributes(%x: tensor<8xf32>, %k: tensor<i32>) {
  %0:2 = "tf.TopKV2"(%x, %k) {device = "d", sorted = false} : (tensor<8xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
  "tf.NotDefinedHere"(%0#0) {sorted = false} : (tensor<?xf32>) -> ()
  return
}

// CHECK-LABEL: @loop
// CHECK: %output, %control = tf_executor.Enter %arg0 frame "f" parallel_iterations 3 : tensor<i1>
// CHECK: tf_executor.Merge %output, %output_0 : tensor<i1>
// CHECK: %falseOutput, %trueOutput, %[[DONE:.*]] = tf_executor.Switch
// CHECK: tf_executor.island(%[[DONE]]) wraps "tf.LogicalNot"(%trueOutput)
// CHECK: tf_executor.NextIteration.Sink[%token] %outputs : tensor<i1>
func.func @loop(%x: tensor<i1>) -> tensor<i1> {
  %0 = tf_executor.graph {
    %in:2 = tf_executor.Enter %x frame "f" parallel_iterations 3 : tensor<i1>
    %back:3 = tf_executor.NextIteration.Source : tensor<i1>
    %both:3 = tf_executor.Merge %in#0, %back#0 : tensor<i1>
    %go:2 = tf_executor.LoopCond %both#0 : tensor<i1>
    %way:3 = tf_executor.Switch %both#0, %go#0 : tensor<i1>
    %next:2 = tf_executor.island(%way#2) wraps "tf.LogicalNot"(%way#1) : (tensor<i1>) -> tensor<i1> loc("step")
    tf_executor.NextIteration.Sink[%back#1] %next#0 : tensor<i1>
    %out:2 = tf_executor.Exit %way#0 : tensor<i1>
    tf_executor.fetch %out#0 : tensor<i1>
  }
  return %0 : tensor<i1>
}

// Replicated arguments come before packed ones, however they are written.
// CHECK-LABEL: @replicas
// CHECK: %0:2 = tf_device.replicate([%arg0, %arg0] as %arg2: tensor<f32>, %arg1 as %arg3: tensor<i32>) {n = 2 : i32}
func.func @replicas(%x: tensor<f32>, %y: tensor<i32>) {
  %0:2 = tf_device.replicate(%y as %packed: tensor<i32>, [%x, %x] as %own: tensor<f32>) {n = 2 : i32} {
    tf_device.return %own : tensor<f32>
  }
  return
}

// CHECK-LABEL: tfg.func @nodes(%x: tensor<f32> {tfg.name = "x"})
// CHECK: %Neg, %ctl = Neg(%x) [%x.ctl] device("cpu") name("n") : (tensor<f32>) -> (tensor<f32>)
// CHECK: return(%Neg) [%ctl {tfg.name = "n"}] : tensor<f32>
tfg.func @nodes(%in: tensor<f32> {tfg.name = "x"}) -> (tensor<f32>) {
  %0:2 = Neg(%in) [%in.ctl] device("cpu") name("n") : (tensor<f32>) -> (tensor<f32>)
  return(%0#0) [%0#1 {tfg.name = "n"}] : tensor<f32>
}
