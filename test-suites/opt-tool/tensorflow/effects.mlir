// RUN: opt-tool %s --cse | FileCheck %s --check-prefix=CSE
// RUN: opt-tool %s --inline | FileCheck %s --check-prefix=INLINE

// Of ops without a definition, only those known to be stateless are merged, and none that is given a reference.
// CSE-LABEL: @merging
// CSE-NEXT: "tf.StringLength"
// CSE-NEXT: "tf.Mystery"
// CSE-NEXT: "tf.Mystery"
// CSE-NEXT: "tf.AssignAdd"
// CSE-NEXT: "tf.AssignAdd"
func.func @merging(%text: tensor<!tf_type.string>, %counter: tensor<!tf_type.int32ref>) {
  %0 = "tf.StringLength"(%text) : (tensor<!tf_type.string>) -> tensor<i32>
  %1 = "tf.StringLength"(%text) : (tensor<!tf_type.string>) -> tensor<i32>
  %2 = "tf.Mystery"(%0) : (tensor<i32>) -> tensor<i32>
  %3 = "tf.Mystery"(%1) : (tensor<i32>) -> tensor<i32>
  %4 = "tf.AssignAdd"(%counter, %2) : (tensor<!tf_type.int32ref>, tensor<i32>) -> tensor<!tf_type.int32ref>
  %5 = "tf.AssignAdd"(%counter, %2) : (tensor<!tf_type.int32ref>, tensor<i32>) -> tensor<!tf_type.int32ref>
  return
}

func.func private @grow(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Exp"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func private @opaque(%x: tensor<*xf32>) -> tensor<*xf32> attributes {tf._noinline = true} {
  return %x : tensor<*xf32>
}

func.func private @in_graph() {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.Mystery"() : () -> ()
    %second = tf_executor.island(%first) wraps "tf.Mystery"() : () -> ()
  }
  return
}

// INLINE-LABEL: @calls_that_stay
// INLINE-NEXT: "tf_device.cluster_func"(%arg0) <{func = @grow}>
// INLINE-NEXT: "tf.StatefulPartitionedCall"() {{.*}} f = @in_graph
func.func @calls_that_stay(%x: tensor<*xf32>) {
  %0 = "tf_device.cluster_func"(%x) {func = @grow} : (tensor<*xf32>) -> tensor<*xf32>
  "tf.StatefulPartitionedCall"() {f = @in_graph, config = "", config_proto = "", executor_type = ""} : () -> ()
  return
}

// INLINE-LABEL: @calls(
// INLINE-NEXT: "tf.Cast"(%arg0)
// INLINE-NEXT: "tf.Exp"(%0) {device = "/CPU:0"}
// INLINE-NEXT: "tf.PartitionedCall"(%1) <{f = @opaque}>
func.func @calls(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.PartitionedCall"(%x) {f = @grow, device = "/CPU:0"} : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.PartitionedCall"(%0) {f = @opaque} : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
