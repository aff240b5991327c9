// RUN: opt-tool --tfl-tac-filter='filters=skip-op:^head/,skip-function:coder,include-function:^de' %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
// RUN: not opt-tool --tfl-tac-filter=filters=coder %s 2>&1 | FileCheck %s --check-prefix=BAD
// REMARK: remark: all ops filtered by tac filter (2): "tfl.sin"
// BAD: filter 'coder' must start with

func.func @encoder(%x: tensor<4xf32>) {
  // CHECK: "tfl.exp"(%arg0) {tac.skip_target_annotation}
  %0 = "tfl.exp"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @decoder(%x: tensor<4xf32>) {
  // CHECK: "tfl.cos"(%arg0) : (
  %0 = "tfl.cos"(%x) : (tensor<4xf32>) -> tensor<4xf32> loc("body/cos")
  // CHECK: "tfl.sin"(%arg0) {tac.skip_target_annotation}
  %1 = "tfl.sin"(%x) : (tensor<4xf32>) -> tensor<4xf32> loc("head/sin")
  return
}
