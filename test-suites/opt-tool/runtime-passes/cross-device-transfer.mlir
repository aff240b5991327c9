// RUN: opt-tool --tfrt-cross-device-transfer %s | FileCheck %s
// RUN: opt-tool --tfrt-cross-device-transfer --tfrt-cross-device-transfer %s | FileCheck %s

!h = !corert.tensorhandle

// Two spellings name one CPU. The second GPU gets each tensor once, and none whose device is unknown.
// CHECK-LABEL: func @spread
// CHECK-NEXT: %[[A:.*]] = corert.executeop(%arg0) "tf.Neg"(%arg1)
// CHECK-NEXT: %[[CHAIN:.*]] = tfrt.new.chain
// CHECK-NEXT: %[[GPU:.*]] = tfrt.get_device %[[CHAIN]] {device_name = "/GPU:1"}
// CHECK-NEXT: corert.get_dst_tensor_type %[[A]], %[[GPU]]
// CHECK-NEXT: %[[A1:.*]] = corert.transfer %[[A]], %[[GPU]]
// CHECK-NEXT: "tf.Sub"(%[[A1]], %arg2)
// CHECK-NEXT: corert.get_dst_tensor_type %arg1, %[[GPU]]
// CHECK-NEXT: %[[X1:.*]] = corert.transfer %arg1, %[[GPU]]
// CHECK-NEXT: "tf.Mul"(%[[A1]], %[[X1]])
func.func @spread(%on: !corert.ophandler, %x: !h {tfrt.device = "/job:localhost/replica:0/task:0/device:CPU:0"}, %y: !h) {
  %a = corert.executeop(%on) "tf.Neg"(%x) {device = "/cpu:0"} : 1
  %b = corert.executeop(%on) "tf.Sub"(%a, %y) {device = "/GPU:1"} : 1
  %c = corert.executeop(%on) "tf.Mul"(%a, %x) {device = "/device:GPU:1"} : 1
  tfrt.return
}
