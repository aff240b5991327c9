// RUN: opt-tool --tfl-pin-ops-with-side-effects %s | FileCheck %s

// CHECK-LABEL: func.func @write_then_read(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<!tf_type.resource>, %[[ARG1:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.abs"(%[[ARG1]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[CONTROL:[^ ,]+]] = tfl.control_node controls "tfl.assign_variable"(%[[ARG0]], %[[V0]]) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
// CHECK-NEXT:    %[[OUTPUTS:[^ ,]+]], %[[CONTROL_0:[^ ,]+]] = tfl.control_node(%[[CONTROL]]) controls "tfl.read_variable"(%[[ARG0]]) : (tensor<!tf_type.resource>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[OUTPUTS]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @write_then_read(%v: tensor<!tf_type.resource>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  "tfl.assign_variable"(%v, %0) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %1 = "tfl.read_variable"(%v) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @without_effects(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @without_effects(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
