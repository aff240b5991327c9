// RUN: opt-tool --tf-xla-call-module-serialization %s -o %t
// RUN: FileCheck %s --check-prefix=PACKED --implicit-check-not=_from_xla_call_module < %t
// RUN: opt-tool --tf-shape-inference=enable-stablehlo-propagation --tf-xla-call-module-deserialization %t | FileCheck %s --check-prefix=REFINED
// RUN: opt-tool --run --args '[dense<[1.0, 2.0]> : tensor<2xf32>]' %t | FileCheck %s --check-prefix=RESULT
// RUN: sed 's/module = "ML/module = "XL/' %t | not opt-tool --tf-xla-call-module-deserialization 2>&1 | FileCheck %s --check-prefix=DAMAGED

// PACKED: function_list = [@on_host], module = "ML\EFR{{.*}}StableHLO_v1.1.0
// REFINED: func.func @main(%arg0: tensor<2xf32>) -> tensor<4xf32>
// REFINED-NEXT: _entry_function = @main_0, _stablehlo_module_attrs = {jax.uses_shape_polymorphism = true}, _stablehlo_version = "1.1.0"
// REFINED: func.func private @main_0(%arg0: tensor<i32>, %arg1: tensor<2xf32>) -> tensor<4xf32>
// REFINED: called_func = @on_host
// RESULT: [1.0, 2.0, 1.0, 2.0] : tensor<4xf32>
// DAMAGED: 'tf.XlaCallModule' op holds no valid program
module attributes {tf.versions = {producer = 1 : i32}} {
  func.func @main(%x: tensor<2xf32>) -> tensor<*xf32> {
    %0 = "tf.XlaCallModule"(%x) {Sout = [#tf_type.shape<*>], module = "", platforms = ["TPU", "CPU"], version = 9 : i64,
      _entry_function = @program, _stablehlo_module_attrs = {jax.uses_shape_polymorphism = true}, _stablehlo_version = "1.1.0"}
      : (tensor<2xf32>) -> tensor<*xf32>
    return %0 : tensor<*xf32>
  }

  func.func private @on_host(%x: tensor<i32>) {
    %0 = "tf.Cast"(%x) : (tensor<i32>) -> tensor<i1>
    "tf.Assert"(%0, %x) : (tensor<i1>, tensor<i32>) -> ()
    return
  }

  func.func private @program(%platform: tensor<i32>, %x: tensor<?xf32>) -> tensor<?xf32> attributes {_from_xla_call_module} {
    stablehlo.custom_call @tf.call_tf_function(%platform) {has_side_effect = true, tf.backend_config = {called_func = @on_host}} : (tensor<i32>) -> ()
    %0 = call @twice(%x) : (tensor<?xf32>) -> tensor<?xf32>
    return %0 : tensor<?xf32>
  }

  func.func private @twice(%x: tensor<?xf32>) -> tensor<?xf32> attributes {_from_xla_call_module} {
    %0 = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    return %0 : tensor<?xf32>
  }
}
