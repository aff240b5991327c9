// Metadata that we do not know may refer to tensors and buffers by index, so those keep their places.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite --tflite-flatbuffer-to-string > %t.tables
// RUN: opt-tool %t.tflite --mlir-to-tflite-flatbuffer | opt-tool --tflite-flatbuffer-to-string | diff - %t.tables
// RUN: opt-tool %t.tflite --mlir-print-debuginfo | opt-tool --canonicalize --mlir-to-tflite-flatbuffer \
// RUN:   | opt-tool --tflite-flatbuffer-to-string | grep -v 'name: ' > %t.moved
// RUN: grep -v 'name: ' %t.tables | diff - %t.moved

// A plan of memory holds for one graph.
// RUN: not opt-tool %t.tflite --tfl-default-quant --tfl-quantize -o %t.other.tflite 2>&1 | FileCheck %s
// CHECK: warning: {{.*}} in the metadata 'Mine' is stale
// CHECK: error: {{.*}} for which 'OfflineMemoryAllocation' places the tensors
!f = tensor<2xf32>
module attributes {tfl.metadata = {Mine = "2", OfflineMemoryAllocation = "plan"}} {
  func.func @main(%x: !f) -> !f {
    %late = arith.constant dense<[1.0, 2.0]> : !f
    %early = arith.constant dense<[3.0, 4.0]> : !f
    %0 = tfl.add %x, %early {fused_activation_function = "NONE"} : !f
    %1 = tfl.mul %0, %late {fused_activation_function = "NONE"} : !f
    return %1 : !f
  }
}
