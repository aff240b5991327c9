// A large constant becomes a variable, whose value comes from a checkpoint that the one graph of main can write.
// DEFINE: %{unfreeze} = opt-tool %s --quant-unfreeze-constants=size_threshold_in_bytes=8
// RUN: %{unfreeze} | FileCheck %s --check-prefix=VARIABLE
// RUN: %{unfreeze} --run --entry main | FileCheck %s --check-prefix=RESULT
// RUN: %{unfreeze} --quant-insert-restore-op --quant-insert-save-op --quant-remove-var-init-by-const -o %t
// RUN: FileCheck %s --check-prefix=FILES < %t
// RUN: opt-tool %t --tf-functional-to-executor-conversion --tf-executor-break-up-islands \
// RUN:   --quant-merge-initializer-function-ops-to-main --quant-merge-save-function-ops-to-main \
// RUN:   --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=MERGED
// RUN: echo 'module {}' | not opt-tool --quant-merge-save-function-ops-to-main 2>&1 | FileCheck %s --check-prefix=REFUSED

// VARIABLE: func @init_func_restore_op
// VARIABLE: shared_name = "kernel_0"
// VARIABLE: tf.AssignVariableOp
// VARIABLE: func @main
// VARIABLE: tf.ReadVariableOp
// VARIABLE: dense<2.000000e+00> : tensor<f32>

// RESULT: [2.0, 4.0, 6.0]

// FILES: func @init_func_restore_op(%arg0: tensor<!tf_type.string> {tf_saved_model.index_path = ["__tf_file_prefix"]})
// FILES-NOT: dense<[1.0
// FILES: "tf.RestoreV2"(%arg0,
// FILES: func private @tf_quant__save
// FILES: tf.SaveV2

// MERGED: initializers = []
// MERGED-NEXT: func @main({{.*}}inputs = "restore_op_0:0"
// MERGED: tf.RestoreV2
// MERGED: "tf.NoOp"{{.*}} loc("restore_op_init_func_restore_op")
// MERGED: tf.SaveV2
// MERGED-NEXT: "tf.Identity"(%arg0)
// MERGED-NOT: func.func

// REFUSED: error: Main function op not found.

module attributes {tf_saved_model.semantics} {
  func.func @main() -> (tensor<3xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "", outputs = "y:0"}, tf_saved_model.exported_names = ["main"]} {
    %w = "tf.Const"() {value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>} : () -> tensor<3xf32> loc("kernel")
    %two = "tf.Const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
    %0 = "tf.Mul"(%w, %two) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}
