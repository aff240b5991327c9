// RUN: opt-tool %s --inline | FileCheck %s

// Inlined ops take from the call's device what their own leaves open. A name that is no device counts for nothing.

!b = tensor<i1>

// CHECK-LABEL: func.func @placed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>) -> tensor<i1> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.LogicalNot"(%[[ARG0]]) {device = "/job:a/task:2/device:GPU:1"} : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.IfRegion"(%[[V0]]) <{is_stateless = true}> ({
// CHECK-NEXT:      %[[V2:[^ ,]+]] = "tf.LogicalNot"(%[[ARG0]]) {device = "elsewhere"} : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:      "tf.Yield"(%[[V2]]) {device = "/job:a/cpu:1"} : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%[[ARG0]]) {device = "/job:a/cpu:1"} : (tensor<i1>) -> ()
// CHECK-NEXT:    }) {device = "/job:a/cpu:1"} : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:    return %[[V1]] : tensor<i1>
// CHECK-NEXT:  }
func.func @placed(%x: !b) -> !b {
  %0 = "tf.PartitionedCall"(%x) {f = @body, device = "/job:a/cpu:1"} : (!b) -> !b
  return %0 : !b
}

// CHECK-LABEL: func.func @misplaced(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>) -> tensor<i1> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.LogicalNot"(%[[ARG0]]) {device = "/task:2/GPU:*"} : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.IfRegion"(%[[V0]]) <{is_stateless = true}> ({
// CHECK-NEXT:      %[[V2:[^ ,]+]] = "tf.LogicalNot"(%[[ARG0]]) {device = "elsewhere"} : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:      "tf.Yield"(%[[V2]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:    return %[[V1]] : tensor<i1>
// CHECK-NEXT:  }
func.func @misplaced(%x: !b) -> !b {
  %0 = "tf.PartitionedCall"(%x) {f = @body, device = "anywhere"} : (!b) -> !b
  return %0 : !b
}

func.func private @body(%x: !b) -> !b {
  %0 = "tf.LogicalNot"(%x) {device = "/task:2/GPU:*"} : (!b) -> !b
  %1 = "tf.IfRegion"(%0) ({
    %2 = "tf.LogicalNot"(%x) {device = "elsewhere"} : (!b) -> !b
    "tf.Yield"(%2) : (!b) -> ()
  }, {
    "tf.Yield"(%x) : (!b) -> ()
  }) {is_stateless = true} : (!b) -> !b
  return %1 : !b
}
