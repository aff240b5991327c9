// RUN: opt-tool --tfl-quantize-variables %s | FileCheck %s

!f = tensor<2xf32>
!q = tensor<2x!quant.uniform<i8:f32, 0.5:1>>
!handle = tensor<!tf_type.resource>

// CHECK-LABEL: @read(
// CHECK: %1 = "tfl.read_variable"(%0) : {{.*}} -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>
// CHECK-NEXT: "tfl.dequantize"(%1)
func.func @read() -> !q {
  %0 = "tfl.var_handle"() {shared_name = "state"} : () -> !handle
  %1 = "tfl.read_variable"(%0) : (!handle) -> !f
  %2 = "tfl.quantize"(%1) {qtype = !q} : (!f) -> !q
  return %2 : !q
}

// CHECK-LABEL: @write(
// CHECK: %[[Q:.*]] = "tfl.quantize"(%arg0)
// CHECK-NEXT: "tfl.assign_variable"(%0, %[[Q]])
// CHECK-NEXT: "tfl.assign_variable"(%1, %arg0)
func.func @write(%x: !f) {
  %0 = "tfl.var_handle"() {shared_name = "state"} : () -> !handle
  %1 = "tfl.var_handle"() {shared_name = "other"} : () -> !handle
  "tfl.assign_variable"(%0, %x) : (!handle, !f) -> ()
  "tfl.assign_variable"(%1, %x) : (!handle, !f) -> ()
  return
}
