// RUN: opt-tool %s --quant-lift-hashtable-ops-as-args | FileCheck %s

!table = tensor<!tf_type.resource>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@fill]} : () -> ()
  func.func @fill() attributes {tf_saved_model.exported_names = ["fill"], tf_saved_model.initializer_type = "init_op"} {
    %keys = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi64>} : () -> tensor<2xi64>
    %0 = "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> !table
    "tf.LookupTableImportV2"(%0, %keys, %keys) : (!table, tensor<2xi64>, tensor<2xi64>) -> ()
    return
  }

  // CHECK: func private @sizes(%arg0: tensor<!tf_type.resource>)
  // CHECK-NEXT: shared_name = "never_filled"
  // CHECK-NEXT: "tf.LookupTableSizeV2"(%arg0)
  func.func private @sizes() -> tensor<i64> {
    %0 = "tf.HashTableV2"() {shared_name = "words", key_dtype = i64, value_dtype = i64} : () -> !table
    %1 = "tf.HashTableV2"() {shared_name = "never_filled", key_dtype = i64, value_dtype = i64} : () -> !table
    %2 = "tf.LookupTableSizeV2"(%0) : (!table) -> tensor<i64>
    %3 = "tf.LookupTableSizeV2"(%1) : (!table) -> tensor<i64>
    %4 = "tf.AddV2"(%2, %3) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    return %4 : tensor<i64>
  }

  // CHECK: func @main()
  // CHECK-NEXT: %[[TABLE:[0-9]+]] = {{.*}}shared_name = "words"
  // CHECK-NEXT: "tf.PartitionedCall"(%[[TABLE]])
  func.func @main() -> (tensor<i64> {tf_saved_model.index_path = ["y"]}) attributes {tf_saved_model.exported_names = ["main"]} {
    %0 = "tf.PartitionedCall"() {f = @sizes} : () -> tensor<i64>
    return %0 : tensor<i64>
  }
}
