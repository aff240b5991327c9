// Passes neither merge the states of ops nor take them for constants.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite | FileCheck %s
// RUN: opt-tool %t.tflite --cse --canonicalize --sccp --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s

!row = tensor<1x4xf32>
!square = tensor<4x4xf32>
// CHECK-LABEL: func.func @main
func.func @main(%x: !row, %w: !square, %t: tensor<4x1xf32>) -> (!row, !row) {
  %none = "tfl.no_value"() {value} : () -> none
  %zeros = arith.constant dense<0.0> : !row
  // CHECK:      %[[FIRST:.*]] = "tfl.pseudo_const"() {{.*}}dense<0.0{{.*}} {tfl.is_variable}
  // CHECK:      "tfl.svdf"({{.*}}, %[[FIRST]])
  // CHECK-NEXT: %[[SECOND:.*]] = "tfl.pseudo_const"() {{.*}}dense<1.0{{.*}} {tfl.is_variable}
  // CHECK-NEXT: "tfl.svdf"({{.*}}, %[[SECOND]])
  // CHECK-NEXT: %[[ZEROS:.*]] = "tfl.pseudo_const"() {{.*}}dense<0.0{{.*}}}> :
  // CHECK-NEXT: return {{.*}}, %[[ZEROS]]
  %0 = "tfl.svdf"(%x, %w, %t, %none, %zeros) {fused_activation_function = "NONE", rank = 1 : i32}
    : (!row, !square, tensor<4x1xf32>, none, !row) -> !row
  %1 = "tfl.svdf"(%0, %w, %t, %none, %zeros) {fused_activation_function = "NONE", rank = 1 : i32}
    : (!row, !square, tensor<4x1xf32>, none, !row) -> !row
  return %1, %zeros : !row, !row
}

// CHECK-LABEL: func.func private @computed
func.func private @computed(%x: !row, %w: !square, %t: tensor<4x1xf32>, %half: tensor<1x4xf16>) -> !row {
  %none = "tfl.no_value"() {value} : () -> none
  // CHECK-COUNT-2: "tfl.dequantize"(%arg3) :
  %state = "tfl.dequantize"(%half) : (tensor<1x4xf16>) -> !row
  %0 = "tfl.svdf"(%x, %w, %t, %none, %state) {fused_activation_function = "NONE", rank = 1 : i32}
    : (!row, !square, tensor<4x1xf32>, none, !row) -> !row
  %1 = "tfl.svdf"(%0, %w, %t, %none, %state) {fused_activation_function = "NONE", rank = 1 : i32}
    : (!row, !square, tensor<4x1xf32>, none, !row) -> !row
  return %1 : !row
}

// CHECK-LABEL: func.func private @shared_on_purpose
func.func private @shared_on_purpose(%x: !row, %w: !square, %t: tensor<4x1xf32>, %half: tensor<1x4xf16>) -> (!row, !row, !row) {
  %none = "tfl.no_value"() {value} : () -> none
  // CHECK:      %[[NOTED:.*]] = "tfl.dequantize"(%arg3) {tfl.file = {outputs = [{is_variable = true}]}}
  // CHECK:      "tfl.svdf"({{.*}}, %[[NOTED]])
  // CHECK-NEXT: %[[MARKED:.*]] = "tfl.pseudo_const"() {{.*}} {tfl.is_variable}
  // CHECK-NEXT: "tfl.svdf"({{.*}}, %[[MARKED]])
  // CHECK-NEXT: %[[NEGATED:.*]] = "tfl.neg"(%[[MARKED]])
  // CHECK-NEXT: return {{.*}}, %[[NOTED]], %[[NEGATED]]
  %noted = "tfl.dequantize"(%half) {tfl.file = {outputs = [{is_variable = true}]}} : (tensor<1x4xf16>) -> !row
  %marked = "tfl.pseudo_const"() {value = dense<0.0> : !row, tfl.is_variable} : () -> !row
  %0 = "tfl.svdf"(%x, %w, %t, %none, %noted) {fused_activation_function = "NONE", rank = 1 : i32}
    : (!row, !square, tensor<4x1xf32>, none, !row) -> !row
  %1 = "tfl.svdf"(%0, %w, %t, %none, %marked) {fused_activation_function = "NONE", rank = 1 : i32}
    : (!row, !square, tensor<4x1xf32>, none, !row) -> !row
  %2 = "tfl.neg"(%marked) : (!row) -> !row
  return %1, %noted, %2 : !row, !row, !row
}

// There are more of these than their type has values.
// CHECK-LABEL: func.func private @many
// CHECK-COUNT-3: "tfl.pseudo_const"() {{.*}} {tfl.is_variable
func.func private @many() -> (tensor<i1>, tensor<i1>, tensor<i1>) {
  %0 = "tfl.pseudo_const"() {value = dense<false> : tensor<i1>, tfl.is_variable} : () -> tensor<i1>
  %1 = "tfl.pseudo_const"() {value = dense<false> : tensor<i1>, tfl.is_variable} : () -> tensor<i1>
  %2 = "tfl.pseudo_const"() {value = dense<false> : tensor<i1>, tfl.is_variable} : () -> tensor<i1>
  return %0, %1, %2 : tensor<i1>, tensor<i1>, tensor<i1>
}
