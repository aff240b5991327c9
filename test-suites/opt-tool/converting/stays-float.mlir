// RUN: opt-tool %s --quantize=int8 --input-ranges='-1|1' 2>&1 | FileCheck %s
// RUN: not opt-tool %s --quantize=int8 --input-ranges='-1|1' --integer-only 2>&1 | FileCheck %s --check-prefix=REFUSED
!v = tensor<4xf32>
func.func @main(%x: !v) -> !v {
  %0 = "tf.Tanh"(%x) : (!v) -> !v
  // CHECK: These ops stay in floats:
  // CHECK-NEXT: tfl.sin at line [[@LINE+3]]
  // CHECK-NEXT: module
  // REFUSED: [[@LINE+1]]:8: error: 'tfl.sin' op stays in floats, which --integer-only forbids
  %1 = "tf.Sin"(%0) : (!v) -> !v
  return %1 : !v
}
