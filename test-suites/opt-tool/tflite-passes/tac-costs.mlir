// RUN: opt-tool --tfl-get-op-cost %s | FileCheck %s --check-prefix=OP
// RUN: opt-tool --tfl-compute-cost %s | FileCheck %s --check-prefix=SUM

// SUM: func @part{{.*}}tac.cost = 1.001000e+04
func.func @part(%x: tensor<50xf32>, %open: tensor<?xf32>) attributes {tac.device = "GPU", tac.interface_name = "part"} {
  // OP: tfl.add{{.*}}tac.cost = 5.000000e+01
  %0 = tfl.add %x, %x {fused_activation_function = "NONE", tac.device = "CPU"} : tensor<50xf32>
  // OP: tfl.mul{{.*}}tac.cost = 1.000000e+04
  %1 = tfl.mul %open, %open {fused_activation_function = "NONE", tac.device = "GPU"} : tensor<?xf32>
  // OP: tfl.exp{{.*}}tac.cost = 1.000000e+06
  %2 = "tfl.exp"(%x) {tac.device = "CPU"} : (tensor<50xf32>) -> tensor<50xf32>
  return
}
