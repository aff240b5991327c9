// RUN: opt-tool %s --tf-extract-outside-compilation --split-input-file --verify-diagnostics | FileCheck %s
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-extract-outside-compilation --verify-results -o /dev/null

// The host's ops run beside the cluster, and repeat the loops and branches that they are in.

// CHECK-LABEL: func.func @in_loop(
// CHECK: %0 = "tf_device.parallel_execute"() ({
// CHECK: "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %1 = "tf._XlaCompileMlirPlaceholderProgramKey"()
// CHECK: "tf.WhileRegion"() <{is_stateless = false, parallel_iterations = 10 : i64}> ({
// CHECK: %2 = "tf._XlaRecvAtHost"(%1) <{device_ordinal = 0 : i64, key = "while_condition_channel_1"}> {_xla_has_host_transfer = true}
// CHECK: "tf.Yield"(%2)
// CHECK: }, {
// CHECK: %2 = "tf._XlaRecvAtHost"(%1) <{device_ordinal = 0 : i64, key = "if_predicate_channel_2"}> {_xla_has_host_transfer = true}
// CHECK: "tf.IfRegion"(%arg1) <{is_stateless = false}> ({
// CHECK: %3 = "tf.Sin"(%2)
// CHECK: "tf._XlaSendFromHost"(%3, %1) <{device_ordinal = 0 : i64, key = "host_compute_channel_0_retvals"}> {_xla_has_host_transfer = true}
// CHECK: "tf.Yield"()
// CHECK: }, {
// CHECK: "tf.Yield"()
// CHECK: "tf.Yield"()
// CHECK: tf_device.return
// CHECK: tf_device.return
// CHECK: }, {
// CHECK: %1 = "tf_device.cluster"() ({
// CHECK: %cst = "tf.Const"() <{value = dense<3>
// CHECK: %2:2 = "tf.WhileRegion"(%cst, %arg0) <{is_stateless = false}> ({
// CHECK: ^bb0(%arg2{{.*}}, %arg3{{.*}}):
// CHECK: %cst_0 = "tf.Const"() <{value = dense<0>
// CHECK: %3 = "tf.Greater"(%arg2, %cst_0)
// CHECK: "tf.XlaSendToHost"(%3) <{key = "while_condition_channel_1"}>
// CHECK: "tf.Yield"(%3)
// CHECK: }, {
// CHECK: ^bb0(%arg2{{.*}}, %arg3{{.*}}):
// CHECK: %cst_0 = "tf.Const"() <{value = dense<1>
// CHECK: %3 = "tf.Sub"(%arg2, %cst_0)
// CHECK: "tf._XlaHostComputeMlir"(%arg3) <{host_mlir_module = "", recv_key = "host_compute_channel_2_retvals", send_key = "if_predicate_channel_2"}>
// CHECK: %4 = "tf.IfRegion"(%arg1) <{is_stateless = false}> ({
// CHECK: %5 = "tf._XlaHostComputeMlir"() <{host_mlir_module = "", recv_key = "host_compute_channel_0_retvals", send_key = "host_compute_channel_0_args"}>
// CHECK: %6 = "tf.Mul"(%5, %arg3)
// CHECK: "tf.Yield"(%6)
// CHECK: }, {
// CHECK: %5 = "tf.Cos"(%arg3)
// CHECK: "tf.Yield"(%5)
// CHECK: "tf.Yield"(%3, %4)
// CHECK: tf_device.return %2#1
// CHECK: }) {device_assignment = [], num_cores_per_replica = 1 : i64, topology = ""}
// CHECK: tf_device.return %1
// CHECK: return %0
// CHECK-LABEL: func.func @shares_a_variable(
// CHECK: %0 = "tf_device.parallel_execute"() ({
// CHECK: "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %1 = "tf._XlaCompileMlirPlaceholderProgramKey"()
// CHECK: %cst = "tf.Const"() <{value = dense<0>
// CHECK: %2 = "tf._XlaRecvAtHost"(%1) <{device_ordinal = 0 : i64, key = "host_compute_channel_0_args"}> {_xla_has_host_transfer = true}
// CHECK: "tf.AssignSubVariableOp"(%arg1, %arg0)
// CHECK: "tf._XlaSendFromHost"(%cst, %1) <{device_ordinal = 0 : i64, key = "host_compute_channel_0_retvals"}> {_xla_has_host_transfer = true}
// CHECK: tf_device.return
// CHECK: tf_device.return
// CHECK: }, {
// CHECK: %1 = "tf_device.cluster"() ({
// CHECK: "tf.AssignAddVariableOp"(%arg1, %arg0)
// CHECK: %cst = "tf.Const"() <{value = dense<0>
// CHECK: %2 = "tf._XlaHostComputeMlir"(%cst) <{host_mlir_module = "", recv_key = "host_compute_channel_0_retvals", send_key = "host_compute_channel_0_args"}>
// CHECK: %3 = "tf.ReadVariableOp"(%arg1)
// CHECK: tf_device.return %3
// CHECK: }) {device_assignment = [], num_cores_per_replica = 1 : i64, topology = ""}
// CHECK: tf_device.return %1
// CHECK: return %0
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>
!b = tensor<i1>
!i = tensor<i32>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @in_loop(%x: !v, %c: !b) -> !v {
    %all = "tf_device.cluster"() ({
      %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
      %w:2 = "tf.WhileRegion"(%three, %x) ({
        ^bb0(%n: !i, %y: !v):
        %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
        %more = "tf.Greater"(%n, %zero) : (!i, !i) -> !b
        "tf.Yield"(%more) : (!b) -> ()
      }, {
        ^bb0(%n: !i, %y: !v):
        %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
        %less = "tf.Sub"(%n, %one) : (!i, !i) -> !i
        %z = "tf.IfRegion"(%c) ({
          %a = "tf.Sin"(%y) {_xla_outside_compilation = "0"} : (!v) -> !v
          %b = "tf.Mul"(%a, %y) : (!v, !v) -> !v
          "tf.Yield"(%b) : (!v) -> ()
        }, {
          %a = "tf.Cos"(%y) : (!v) -> !v
          "tf.Yield"(%a) : (!v) -> ()
        }) {is_stateless = true} : (!b) -> !v
        "tf.Yield"(%less, %z) : (!i, !v) -> ()
      }) {is_stateless = true} : (!i, !v) -> (!i, !v)
      tf_device.return %w#1 : !v
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> !v
    return %all : !v
  }
  func.func @shares_a_variable(%x: !v, %r: !r) -> !v {
    %all = "tf_device.cluster"() ({
      "tf.AssignAddVariableOp"(%r, %x) : (!r, !v) -> ()
      "tf.AssignSubVariableOp"(%r, %x) {_xla_outside_compilation = "0"} : (!r, !v) -> ()
      %a = "tf.ReadVariableOp"(%r) : (!r) -> !v
      tf_device.return %a : !v
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> !v
    return %all : !v
  }
}

// -----

!v = tensor<4xf32>

module attributes {tf.devices = []} {
  func.func @no_host(%x: !v) {
    // expected-error @below {{has ops for the host, but 'tf.devices' lists no CPU:0}}
    "tf_device.cluster"() ({
      %a = "tf.Sin"(%x) {_xla_outside_compilation = "0"} : (!v) -> !v
      tf_device.return
    }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
    return
  }
}
