// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// Old ops on tables and variables become their successors.

!table = tensor<*x!tf_type.stringref>
!text = tensor<!tf_type.string>
!id = tensor<i64>

// Each user gets a handle of its own, and the name makes them one table.
// CHECK-LABEL: @named_table(
// CHECK-NEXT: %[[V0:.*]] = "tf.HashTableV2"() <{container = "", key_dtype = !tf_type.string, shared_name = "words", use_node_name_sharing = false, value_dtype = i64}>
// CHECK-NEXT: "tf.InitializeTableFromTextFileV2"(%[[V0]], %arg0) <{delimiter = ",", key_index = -2 : i64, offset = 0 : i64, value_index = -1 : i64, vocab_size = -1 : i64}>
// CHECK-NEXT: %[[V1:.*]] = "tf.HashTableV2"() <{container = "", key_dtype = !tf_type.string, shared_name = "words", use_node_name_sharing = false, value_dtype = i64}>
// CHECK-NEXT: %[[V2:.*]] = "tf.LookupTableFindV2"(%[[V1]], %arg1, %arg2)
// CHECK-NEXT: %[[V3:.*]] = "tf.HashTableV2"() <{container = "", key_dtype = !tf_type.string, shared_name = "words", use_node_name_sharing = false, value_dtype = i64}>
// CHECK-NEXT: %[[V4:.*]] = "tf.LookupTableSizeV2"(%[[V3]])
// CHECK-NEXT: return %[[V2]], %[[V4]] :
func.func @named_table(%file: !text, %word: !text, %missing: !id) -> (!id, !id) {
  %table = "tf.HashTable"() {shared_name = "words", key_dtype = !tf_type.string, value_dtype = i64} : () -> !table
  "tf.InitializeTableFromTextFile"(%table, %file) {key_index = -2, value_index = -1, delimiter = ","} : (!table, !text) -> ()
  %0 = "tf.LookupTableFind"(%table, %word, %missing) : (!table, !text, !id) -> !id
  %1 = "tf.LookupTableSize"(%table) : (!table) -> !id
  return %0, %1 : !id, !id
}

// CHECK-LABEL: @unnamed_table(
// CHECK-NEXT: %[[V0:.*]] = "tf.HashTable"() <{key_dtype = !tf_type.string, value_dtype = i64}>
// CHECK-NEXT: %[[V1:.*]] = "tf.LookupTableSize"(%[[V0]])
// CHECK-NEXT: return %[[V1]] :
func.func @unnamed_table() -> !id {
  %table = "tf.HashTable"() {key_dtype = !tf_type.string, value_dtype = i64} : () -> !table
  %0 = "tf.LookupTableSize"(%table) : (!table) -> !id
  return %0 : !id
}

// CHECK-LABEL: @variable(
// CHECK-NEXT: %[[V0:.*]] = "tf.VariableV2"() <{container = "", shape = #tf_type.shape<2>, shared_name = "bias"}>
// CHECK-NEXT: return %[[V0]] :
func.func @variable() -> tensor<2x!tf_type.f32ref> {
  %0 = "tf.Variable"() {shape = #tf_type.shape<2>, shared_name = "bias"} : () -> tensor<2x!tf_type.f32ref>
  return %0 : tensor<2x!tf_type.f32ref>
}
