// RUN: opt-tool --split-input-file --verify-diagnostics --tfr-decompose %s | FileCheck %s

// A list comes first here, and the attribute `N` says where it ends. The loop takes every other member.
tfr.func @tf__sum_even(%all: !tfr.tensor_list<N>, %start: !tfr.tensor) -> !tfr.tensor attributes {N} {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %length = "tfr.get_length"(%all) : (!tfr.tensor_list<N>) -> index
  %sum = scf.for %i = %zero to %length step %two iter_args(%so_far = %start) -> !tfr.tensor {
    %member = tfr.get_element %all[%i] : (!tfr.tensor_list<N>, index) -> !tfr.tensor
    %next = tfr.call @tf__add(%so_far, %member) : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
    scf.yield %next : !tfr.tensor
  }
  tfr.return %sum : !tfr.tensor
}

// CHECK-LABEL: func.func @list_first
// CHECK-NEXT: %[[A:.*]] = "tfr.cast"(%arg0)
// CHECK-NEXT: %[[C:.*]] = "tfr.cast"(%arg2)
// CHECK-NEXT: %[[START:.*]] = "tfr.cast"(%arg3)
// CHECK-NEXT: %[[FIRST:.*]] = tfr.call @tf__add(%[[START]], %[[A]]) {device = "gpu"}
// CHECK-NEXT: tfr.call @tf__add(%[[FIRST]], %[[C]]) {device = "gpu"}
// CHECK-NEXT: "tfr.cast"
// CHECK-NEXT: return
func.func @list_first(%a: tensor<i8>, %b: tensor<i8>, %c: tensor<i8>, %start: tensor<i8>) -> tensor<i8> {
  %0 = "tf.SumEven"(%a, %b, %c, %start) {N = 3, device = "gpu"} : (tensor<i8>, tensor<i8>, tensor<i8>, tensor<i8>) -> tensor<i8>
  return %0 : tensor<i8>
}

// -----

// It calls itself until a constant runs out. The attribute is wider than the argument.
tfr.func @tf__square_often(%x: !tfr.tensor, %times: i32 {tfr.name = "times"}) -> !tfr.tensor {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %times, %zero : i32
  %result = scf.if %done -> !tfr.tensor {
    scf.yield %x : !tfr.tensor
  } else {
    %square = tfr.call @tf__square(%x) : (!tfr.tensor) -> !tfr.tensor
    %fewer = arith.subi %times, %one : i32
    %rest = tfr.call @tf__square_often(%square, %fewer) : (!tfr.tensor, i32) -> !tfr.tensor
    scf.yield %rest : !tfr.tensor
  }
  tfr.return %result : !tfr.tensor
}

// CHECK-LABEL: func.func @recursion
// CHECK-COUNT-3: tfr.call @tf__square(
// CHECK-NOT: tfr.call
// CHECK: return
func.func @recursion(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.SquareOften"(%x) {times = 3 : i64} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @misfits
// CHECK-COUNT-3: "tf.SquareOften"
func.func @misfits(%x: tensor<f32>) {
  // expected-error@+1 {{@tf__square_often needs an attribute 'times' of type 'i32'}}
  %0 = "tf.SquareOften"(%x) {times = 4294967296} : (tensor<f32>) -> tensor<f32>
  // expected-error@+1 {{the operands do not fit @tf__square_often}}
  %1 = "tf.SquareOften"(%x, %x) {times = 1} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  // expected-error@+1 {{the results do not fit @tf__square_often}}
  "tf.SquareOften"(%x) {times = 1} : (tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @clamped_range
// CHECK-DAG: arith.constant -128 : i32
// CHECK-DAG: arith.constant 100 : i32
func.func @clamped_range() -> (!tfr.tensor, !tfr.tensor) {
  %act = tfr.constant "RELU_N1_TO_1" -> !tfr.attr
  %scale = arith.constant 0.005 : f32
  %zero_point = arith.constant -100 : i64
  %0:2 = tfr.quant_act_range(%act, %scale, %zero_point) : (!tfr.attr, f32, i64) -> (!tfr.tensor, !tfr.tensor)
  return %0#0, %0#1 : !tfr.tensor, !tfr.tensor
}

// -----

tfr.func @tf__endless(%x: !tfr.tensor) -> !tfr.tensor {
  %0 = tfr.call @tf__endless(%x) : (!tfr.tensor) -> !tfr.tensor
  tfr.return %0 : !tfr.tensor
}

// expected-error@+1 {{has compositions that nest more than 64 deep}}
func.func @endless(%x: tensor<f32>) {
  %0 = "tf.Endless"(%x) : (tensor<f32>) -> tensor<f32>
  return
}
