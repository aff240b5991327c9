// RUN: opt-tool --tfl-legalize-hashtables-tf %s | FileCheck %s

// CHECK-LABEL: func.func @words(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<2x!tf_type.string>, %[[ARG1:[^ ,]+]]: tensor<2xi64>) -> (tensor<2xi64>, tensor<i64>) {
// CHECK-NEXT:    %[[SCALAR:[^ ,]+]] = arith.constant dense<> : tensor<0xi32>
// CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<-1> : tensor<i64>}> : () -> tensor<i64>
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tfl.hashtable"() <{key_dtype = !tf_type.string, table_id = -1905727128 : i32, value_dtype = i64}> : () -> tensor<1x!tf_type.resource>
// CHECK-NEXT:    "tfl.hashtable_import"(%[[V0]], %[[ARG0]], %[[ARG1]]) : (tensor<1x!tf_type.resource>, tensor<2x!tf_type.string>, tensor<2xi64>) -> ()
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tfl.hashtable_find"(%[[V0]], %[[ARG0]], %[[CST]]) : (tensor<1x!tf_type.resource>, tensor<2x!tf_type.string>, tensor<i64>) -> tensor<2xi64>
// CHECK-NEXT:    %[[V2:[^ ,]+]] = "tfl.hashtable_size"(%[[V0]]) : (tensor<1x!tf_type.resource>) -> tensor<1xi64>
// CHECK-NEXT:    %[[V3:[^ ,]+]] = "tfl.reshape"(%[[V2]], %[[SCALAR]]) : (tensor<1xi64>, tensor<0xi32>) -> tensor<i64>
// CHECK-NEXT:    return %[[V1]], %[[V3]] : tensor<2xi64>, tensor<i64>
// CHECK-NEXT:  }
func.func @words(%keys: tensor<2x!tf_type.string>, %values: tensor<2xi64>) -> (tensor<2xi64>, tensor<i64>) {
  %0 = "tf.HashTableV2"() {key_dtype = !tf_type.string, shared_name = "words", value_dtype = i64} : () -> tensor<!tf_type.resource>
  "tf.LookupTableImportV2"(%0, %keys, %values) : (tensor<!tf_type.resource>, tensor<2x!tf_type.string>, tensor<2xi64>) -> ()
  %1 = "tf.Const"() {value = dense<-1> : tensor<i64>} : () -> tensor<i64>
  %2 = "tf.LookupTableFindV2"(%0, %keys, %1) : (tensor<!tf_type.resource>, tensor<2x!tf_type.string>, tensor<i64>) -> tensor<2xi64>
  %3 = "tf.LookupTableSizeV2"(%0) : (tensor<!tf_type.resource>) -> tensor<i64>
  return %2, %3 : tensor<2xi64>, tensor<i64>
}
