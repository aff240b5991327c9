// RUN: opt-tool %s --tf-tpu-variable-runtime-reformatting | FileCheck %s
// RUN: opt-tool %s --tf-tpu-variable-runtime-reformatting --verify-results -o /dev/null

// A loop's variables take the program's format inside it, and their own again behind it.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.VarHandleOp"() <{container = "", shared_name = "VariablesFormatState_11160318154034397263_0_0"}> {device =
// CHECK: %1 = "tf.VarHandleOp"() <{container = "", shared_name = "VariablesFormatState_11160318154034397263_0_1"}> {device =
// CHECK: "tf.WhileRegion"() <{is_stateless = false}> ({
// CHECK: "tf.Yield"(%arg2)
// CHECK: }, {
// CHECK: %2:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK: %compilation_status, %program = "tf._TPUCompileMlir"() <{metadata = "\0A\04\08\010\02\18\02 \01", mlir_module = ""}>
// CHECK: tf_device.return %compilation_status, %program
// CHECK: tf_device.replicate([%arg0, %arg1] as %arg3{{.*}}, [%0, %1] as %arg4{{.*}}) {devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0",
// CHECK: "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK: "tf.TPUReshardVariables"(%arg3, %2#1, %arg4)
// CHECK: tf_device.return
// CHECK: "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK: "tf.TPUExecuteAndUpdateVariables"(%arg3, %2#1) <{device_var_reads_indices = [0], device_var_updates_indices = [0]}>
// CHECK: tf_device.return
// CHECK: tf_device.return
// CHECK: "tf.Yield"()
// CHECK: %cst = "tf.Const"() <{value = dense<"">
// CHECK: tf_device.replicate([%arg0, %arg1] as %arg3{{.*}}, [%0, %1] as %arg4{{.*}}) {devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0",
// CHECK: "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK: "tf.TPUReshardVariables"(%arg3, %cst, %arg4)
// CHECK: tf_device.return
// CHECK: tf_device.return
// CHECK: return
!r = tensor<!tf_type.resource<tensor<4xf32>>>
!b = tensor<i1>
!s = tensor<!tf_type.string>
!key = tensor<3x!tf_type.string>

module attributes {tf.versions = {producer = 888 : i32}, tf.devices = [
    "/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0",
    "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @main(%p: !r, %q: !r, %c: !b) {
    "tf.WhileRegion"() ({
      "tf.Yield"(%c) : (!b) -> ()
    }, {
      %k:2 = "tf_device.launch"() ({
        %made:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01\18\02 \01", mlir_module = ""} : () -> (!s, !key)
        tf_device.return %made#0, %made#1 : !s, !key
      }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (!s, !key)
      tf_device.replicate([%p, %q] as %own: !r) {n = 2 : i32, _mirrored_variable_indices = [0], devices = {TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]}} {
        "tf_device.launch"() ({
          "tf.TPUExecuteAndUpdateVariables"(%own, %k#1) {device_var_reads_indices = [0],
              device_var_updates_indices = [0]} : (!r, !key) -> ()
          tf_device.return
        }) {device = "TPU_REPLICATED_CORE_0"} : () -> ()
        tf_device.return
      }
      "tf.Yield"() : () -> ()
    }) {is_stateless = false} : () -> ()
    return
  }
}
