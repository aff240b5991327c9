// RUN: opt-tool --tfxla-device-specific-transforms=device-type=XLA_GPU_JIT --xla-legalize-tf-collective --xla-legalize-tf \
// RUN:   --infeed-ops-xla-adjust-layout --tfxla-verify-legalization --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @feeds(
// CHECK: "mhlo.infeed"{{.*}} layout = {{\[\[}}1, 0, 2]]
// CHECK: mhlo.custom_call @Sharding({{.*}}) {mhlo.sharding = "{replicated}"}
// CHECK: "mhlo.outfeed"
func.func @feeds() {
  %0 = "tf.InfeedDequeueTuple"() : () -> tensor<3x9x2xf32>
  %1 = "tf.XlaSharding"(%0) {_XlaSharding = "{replicated}"} : (tensor<3x9x2xf32>) -> tensor<3x9x2xf32>
  "tf.OutfeedEnqueueTuple"(%1) : (tensor<3x9x2xf32>) -> ()
  return
}

// CHECK-LABEL: @random(
// CHECK: distribution<UNIFORM>
// CHECK: distribution<NORMAL>
// CHECK: mhlo.constant dense<1> : tensor<i32>
func.func @random() -> (tensor<2xf32>, tensor<2xf32>, tensor<i32>) {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<2xf32>
  %1 = "tf.RandomStandardNormal"(%shape) : (tensor<1xi32>) -> tensor<2xf32>
  %2 = "tf.StatelessRandomGetAlg"() : () -> tensor<i32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<i32>
}

// -----

// The mean is over one group, not over all replicas.
// CHECK: tf2xla.collective_info.group_size = 6
// CHECK: %[[MEMBERS:.+]] = mhlo.constant dense<3.000000e+00>
// CHECK: %[[SUM:.+]] = "mhlo.all_reduce"
// CHECK: mhlo.divide %[[SUM]], %[[MEMBERS]]
func.func @mean(%x: tensor<f32>) -> tensor<f32> {
  %groups = "tf.Const"() {value = dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %0 = "tf.XlaAllReduce"(%x, %groups) {reduce_op = "Mean", mode = "CrossReplica"} : (tensor<f32>, tensor<2x3xi32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @unknown_groups(%x: tensor<f32>, %groups: tensor<1x2xi32>) -> tensor<f32> {
  // expected-error @+1 {{expects a ranked input, and constants for its group}}
  %0 = "tf.XlaAllReduce"(%x, %groups) {reduce_op = "Add", mode = "CrossReplica"} : (tensor<f32>, tensor<1x2xi32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @text(%x: tensor<f32>) -> tensor<!tf_type.string> {
  // expected-error @+1 {{Could not legalize op: tf.AsString}}
  %0 = "tf.AsString"(%x) : (tensor<f32>) -> tensor<!tf_type.string>
  return %0 : tensor<!tf_type.string>
}
