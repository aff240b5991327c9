// RUN: opt-tool --tfl-target-annotation=device-specs=GPU %s | FileCheck %s
// RUN: not opt-tool --tfl-target-annotation=device-specs=DSP %s 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: unknown device 'DSP'

!q = !quant.uniform<u8:f32, 0.5>

func.func @f(%x: tensor<4xf32>, %q: tensor<4x!q>) {
  // CHECK: tfl.exp{{.*}} {tac.device = "GPU", tac.inference_type = "FLOAT"}
  %0 = "tfl.exp"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK: tfl.floor{{.*}} {tac.device = "CPU", tac.inference_type = "FLOAT"}
  %1 = "tfl.floor"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK: tfl.relu{{.*}} {tac.device = "CPU", tac.inference_type = "QUANTIZED_UINT8"}
  %2 = "tfl.relu"(%q) : (tensor<4x!q>) -> tensor<4x!q>
  // CHECK-NOT: tac.device
  %3 = "tfl.dequantize"(%q) : (tensor<4x!q>) -> tensor<4xf32>
  %4 = "tfl.exp"(%x) {tac.skip_target_annotation} : (tensor<4xf32>) -> tensor<4xf32>
  return
}
