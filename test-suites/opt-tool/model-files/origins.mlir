// An op without a kernel that came from a model file is written back, since a delegate may run it.
// RUN: opt-tool %s --check-kernels=false -o %t.tflite
// RUN: opt-tool %t.tflite | opt-tool -o %t.again.tflite

// A message about a model names the subgraph, operator and tensor.
// RUN: not opt-tool %t.tflite --tfl-runtime-verify 2>&1 | FileCheck %s --implicit-check-not=unknown
// RUN: not opt-tool %t.tflite --canonicalize --tfl-runtime-verify 2>&1 | FileCheck %s --implicit-check-not=unknown
// CHECK: .tflite:0:0: error: in subgraph 0 ('main'), operator 1 (SIN), tensor 2 ('wave'): 'tfl.sin' op operand #0
!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func @main(%x: !q) -> !q {
  %0 = "tfl.abs"(%x) : (!q) -> !q
  %1 = "tfl.sin"(%0) : (!q) -> !q loc("wave")
  return %1 : !q
}
