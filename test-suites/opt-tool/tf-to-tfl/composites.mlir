// RUN: opt-tool --tfl-prepare-composite-funcs-tf --verify-diagnostics %s | FileCheck %s
!v = tensor<2xf32>

// CHECK-LABEL: func.func @embedding(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<5x2xf32>, %[[ARG1:[^ ,]+]]: tensor<3xi32>) -> tensor<3x2xf32> attributes {tf._implements = "embedding_lookup"} {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.embedding_lookup"(%[[ARG1]], %[[ARG0]]) : (tensor<3xi32>, tensor<5x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @embedding(%table: tensor<5x2xf32>, %ids: tensor<3xi32>) -> tensor<3x2xf32> attributes {tf._implements = "embedding_matmul"} {
  %0 = "tf.Gather"(%table, %ids) : (tensor<5x2xf32>, tensor<3xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @fusable(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tf._implements = #tf_type.func<@mine, {k = 7 : i64, tfl_fusable_op = true}>} {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.custom"(%[[ARG0]]) <{custom_code = "mine", custom_option = #tfl<const_bytes : "0x6B0001030101010704022401">}> : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @fusable(%x: !v) -> !v attributes {tf._implements = #tf_type.func<@mine, {tfl_fusable_op = true, k = 7}>} {
  return %x : !v
}

// CHECK-LABEL: func.func @not_fusable(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tf._implements = #tf_type.func<@mine, {k = 7 : i64}>} {
// CHECK-NEXT:    return %[[ARG0]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @not_fusable(%x: !v) -> !v attributes {tf._implements = #tf_type.func<@mine, {k = 7}>} {
  return %x : !v
}

// CHECK-LABEL: func.func @embedding_without_ids(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tf._implements = "embedding_matmul"} {
// CHECK-NEXT:    return %[[ARG0]] : tensor<2xf32>
// CHECK-NEXT:  }
// expected-warning @+1 {{Invalid number of arguments}}
func.func @embedding_without_ids(%x: !v) -> !v attributes {tf._implements = "embedding_matmul"} {
  return %x : !v
}
