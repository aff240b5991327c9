// The output's name chooses the form, and passes may first make a graph of a plain function.
// DEFINE: %{export} = opt-tool %s --tf-functional-to-executor-conversion --tf-executor-break-up-islands

// RUN: %{export} -o %t.pbtxt
// RUN: FileCheck %s < %t.pbtxt
// CHECK:      name: "main"
// CHECK-NEXT: op: "_Arg"
// CHECK-NEXT: attr {
// CHECK-NEXT:   key: "T"
// CHECK-NEXT:   value {
// CHECK-NEXT:     type: DT_FLOAT
// CHECK:      key: "index"
// CHECK-NEXT: value {
// CHECK-NEXT:   i: 0
// CHECK:      name: "n"
// CHECK-NEXT: op: "Neg"
// CHECK-NEXT: input: "main"
// CHECK-NEXT: attr {
// CHECK-NEXT:   key: "T"
// CHECK-NEXT:   value {
// CHECK-NEXT:     type: DT_FLOAT
// CHECK:      name: "main1"
// CHECK-NEXT: op: "_Retval"
// CHECK-NEXT: input: "n"
// CHECK-NEXT: attr {
// CHECK-NEXT:   key: "T"
// CHECK-NEXT:   value {
// CHECK-NEXT:     type: DT_FLOAT
// CHECK:      key: "index"
// CHECK-NEXT: value {
// CHECK-NEXT:   i: 0

// RUN: %{export} -o %t.pb
// RUN: od -An -v -tx1 %t.pb | tr -d '\n' | FileCheck %s --check-prefix=BINARY
// The name `n`, the op `Neg`, the input `main`, and `T` = DT_FLOAT. At the end, an empty library and the producer.
// BINARY:      0a 01 6e 12 03 4e 65 67 1a 04 6d 61 69 6e 2a 07 0a 01 54 12 02 30 01
// BINARY-SAME: 12 00 22 03 08 aa 13{{$}}

// A failed export leaves the file as it was.
// RUN: not opt-tool %s -o %t.pbtxt
// RUN: FileCheck %s < %t.pbtxt

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("n")
  return %y : tensor<f32>
}
