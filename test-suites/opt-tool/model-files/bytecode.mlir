// An operator for an NPU names its bytecode by an offset in the file, which follows it. The two operators share one.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite | FileCheck %s --implicit-check-not=appendix
// RUN: opt-tool %t.tflite --use-buffer-offset --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s
// CHECK: bytecodes = [{data = dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi8>, offset = 4096 : i64, size = 8 : i64}]
// CHECK-COUNT-2: "0x62797465636F64655F6F66667365740062797465636F64655F73697A65000000020000000000000028000000000000002000000000000000100000000000000008000000000000000200000000000000001000000000000008000000000000000B0B122701"

// RUN: sed 's/bytecodes = .*}]/appendix = dense<1> : tensor<8xi8>/' %s \
// RUN:   | not opt-tool --mlir-to-tflite-flatbuffer 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: error: a DISPATCH_OP would not find its bytecode
!f = tensor<2xf32>
#options = #tfl<const_bytes : "0x62797465636F64655F6F66667365740062797465636F64655F73697A65000000020000000000000028000000000000002000000000000000100000000000000008000000000000000200000000000000003000000000000008000000000000000B0B122701">
module attributes {tfl.file = {bytecodes = [{data = dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi8>, offset = 12288, size = 8}]}} {
  func.func @main(%x: !f) -> !f {
    %0 = "tfl.custom"(%x) {custom_code = "DISPATCH_OP", custom_option = #options} : (!f) -> !f
    %1 = "tfl.custom"(%0) {custom_code = "DISPATCH_OP", custom_option = #options} : (!f) -> !f
    return %1 : !f
  }
}
