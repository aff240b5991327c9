// RUN: split-file %s %t
// RUN: opt-tool %t/model.mlir --tf-saved-model-lower-variable-ops-to-mlprogram | FileCheck %s --check-prefix=VARIABLES
// RUN: opt-tool %t/model.mlir --tf-saved-model-lower-globals-to-mlprogram | FileCheck %s --check-prefix=GLOBALS
// RUN: opt-tool %t/model.mlir --run --args '[dense<[1.0, 2.0]> : tensor<2xf32>]' | FileCheck %s --check-prefix=VALUE
// RUN: opt-tool %t/model.mlir --tf-saved-model-lower-variable-ops-to-mlprogram --run --args '[dense<[1.0, 2.0]> : tensor<2xf32>]' | FileCheck %s --check-prefix=VALUE
// RUN: opt-tool %t/model.mlir --tf-saved-model-lower-globals-to-mlprogram --run --args '[dense<[1.0, 2.0]> : tensor<2xf32>]' | FileCheck %s --check-prefix=VALUE
// RUN: opt-tool %t/updated.mlir --tf-saved-model-lower-variable-ops-to-mlprogram | FileCheck %s --check-prefix=KEPT
// RUN: not opt-tool %t/updated.mlir --tf-saved-model-lower-globals-to-mlprogram 2>&1 | FileCheck %s --check-prefix=REFUSED

// VARIABLES:      ml_program.global public mutable @vars.total(dense<[1.000000e+01, 2.000000e+01]>
// VARIABLES:      ml_program.global_store @vars.total
// GLOBALS:        ml_program.global private mutable @global_ml_total(dense<[1.000000e+01, 2.000000e+01]>
// GLOBALS-NOT:    global_tensor
// GLOBALS:        func.func @main(%arg0: tensor<2xf32> {tf_saved_model.index_path = [0]}) ->
// GLOBALS:        ml_program.global_store @global_ml_total
// VALUE:          [11.0, 22.0]

// A load would not see what the update does.
// KEPT-NOT:       ml_program
// KEPT:           tf.ReadVariableOp
// REFUSED:        'tf.AssignAddVariableOp' op uses a global tensor, which can only be loaded and stored

//--- model.mlir
!v = tensor<2xf32>
!r = tensor<!tf_type.resource<tensor<2xf32>>>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", type = !v, value = dense<[10.0, 20.0]> : !v} : () -> ()
  func.func @main(%x: !v {tf_saved_model.index_path = [0]}, %r: !r {tf_saved_model.bound_input = @total})
      -> (!v {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["main"]} {
    func.call @add(%r, %x) : (!r, !v) -> ()
    %0 = "tf.ReadVariableOp"(%r) : (!r) -> !v
    return %0 : !v
  }
  func.func private @add(%r: !r, %x: !v) {
    %0 = "tf.ReadVariableOp"(%r) : (!r) -> !v
    %1 = "tf.AddV2"(%0, %x) : (!v, !v) -> !v
    "tf.AssignVariableOp"(%r, %1) : (!r, !v) -> ()
    return
  }
}

//--- updated.mlir
!v = tensor<2xf32>
!r = tensor<!tf_type.resource<tensor<2xf32>>>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", type = !v, value = dense<1.0> : !v} : () -> ()
  func.func @main(%x: !v {tf_saved_model.index_path = [0]}, %r: !r {tf_saved_model.bound_input = @total})
      -> (!v {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["main"]} {
    "tf.AssignAddVariableOp"(%r, %x) : (!r, !v) -> ()
    %0 = "tf.ReadVariableOp"(%r) : (!r) -> !v
    return %0 : !v
  }
}
