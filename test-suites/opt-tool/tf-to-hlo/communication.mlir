// RUN: opt-tool --xla-legalize-tf-communication --split-input-file --verify-diagnostics %s | FileCheck %s

// The token goes into the branch that has a transfer, through a copy of the public callee, and on to the next transfer.
// CHECK-LABEL: @main(
// CHECK: %[[START:.+]] = mhlo.create_token
// CHECK: %[[CASE:.+]] = "mhlo.case"
// CHECK: %[[CALLED:.+]] = func.call @[[COPY:report.+]](%arg1, %[[START]])
// CHECK: mhlo.return %[[CALLED]]
// CHECK: mhlo.return %[[START]]
// CHECK: "mhlo.recv"(%[[CASE]]) {{.*}} "answer_htod_0"
func.func @main(%index: tensor<i32>, %x: tensor<f32>) -> tensor<f32> {
  "mhlo.case"(%index) ({
    func.call @report(%x) : (tensor<f32>) -> ()
    mhlo.return
  }, {
    mhlo.return
  }) : (tensor<i32>) -> ()
  %0 = "tf.XlaRecvFromHost"() {key = "answer", shape = #tf_type.shape<>} : () -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK: func.func @report(%arg0: tensor<f32>) {
// CHECK: func.func private @[[COPY]](%arg0: tensor<f32>, %arg1: !mhlo.token) -> !mhlo.token
// CHECK-NEXT: "mhlo.send"(%arg0, %arg1) {{.*}} "value_dtoh_0"
func.func @report(%x: tensor<f32>) {
  "tf.XlaSendToHost"(%x) {key = "value"} : (tensor<f32>) -> ()
  return
}

// -----

func.func @in_a_comparator(%x: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "mhlo.sort"(%x) ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    // expected-error @+1 {{expects ancestor(s) to be of}}
    "tf.XlaSendToHost"(%a) {key = "a"} : (tensor<i1>) -> ()
    mhlo.return %b : tensor<i1>
  }) : (tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}
