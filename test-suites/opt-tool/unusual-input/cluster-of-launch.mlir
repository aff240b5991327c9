// RUN: opt-tool %s --tf-device-cluster-formation --verify-diagnostics | FileCheck %s

// An op that needs its device keeps it in a cluster.

// CHECK-COUNT-2: "tf_device.launch"() <{device = "cpu"}>
func.func @f() {
  "tf_device.launch"() <{device = "cpu"}> ({ tf_device.return }) : () -> ()
  return
}
