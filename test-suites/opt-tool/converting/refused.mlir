// RUN: rm -f %t.tflite
// RUN: not opt-tool %s -o %t.tflite 2>&1 | FileCheck %s
// RUN: not ls %t.tflite
// RUN: opt-tool %s -o %t.tflite --emit-select-tf-ops --emit-custom-ops
// RUN: opt-tool %t.tflite | FileCheck %s --check-prefix=ALLOWED
// ALLOWED: custom_code = "FlexMatrixInverse"
// ALLOWED: custom_code = "Mine"
!m = tensor<2x2xf32>

func.func @main(%x: !m) -> !m {
  // CHECK: model.py:7:3: error: cannot convert tf.MatrixInverse 'solve/inverse' on (tensor<2x2xf32>); with --emit-select-tf-ops
  %0 = "tf.MatrixInverse"(%x) : (!m) -> !m loc("solve/inverse"("model.py":7:3))
  // CHECK: refused.mlir:[[@LINE+1]]:8: error: cannot convert tf.Mine on (tensor<2x2xf32>); with --emit-custom-ops
  %1 = "tf.Mine"(%0) : (!m) -> !m
  return %1 : !m
}
