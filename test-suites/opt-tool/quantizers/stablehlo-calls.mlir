// DEFINE: %{wrap} = opt-tool %s --tf-stablehlo-replace-stablehlo-ops-in-main-function-with-xla-call-module-ops
// RUN: %{wrap} --verify-results | FileCheck %s --check-prefix=WRAP
// RUN: %{wrap} --tf-stablehlo-unwrap-xla-call-module-op --symbol-dce --verify-results | FileCheck %s --check-prefix=UNWRAP
// RUN: opt-tool %s --tf-stablehlo-lift-quantizable-spots-as-functions \
// RUN:   --tf-stablehlo-replace-stablehlo-ops-in-main-function-with-xla-call-module-ops --tf-xla-call-module-serialization \
// RUN:   --tf-stablehlo-convert-xla-call-module-op-to-bfloat16 --tf-xla-call-module-deserialization \
// RUN:   --tf-stablehlo-restore-function-name | FileCheck %s --check-prefix=BF16
// RUN: not %{wrap} --tf-stablehlo-convert-xla-call-module-op-to-bfloat16 2>&1 | FileCheck %s --check-prefix=REFUSED

// WRAP: func private @_stablehlo_main_1(%arg0: tensor<i32>, %arg1: tensor<2xf32>)
// WRAP-NEXT: stablehlo.negate %arg1
// WRAP: func private @_stablehlo_main_0(
// WRAP-NEXT: stablehlo.abs
// WRAP-NEXT: stablehlo.add
// WRAP: func @main
// WRAP-NEXT: @_stablehlo_main_1
// WRAP-NEXT: tf.Identity
// WRAP-NEXT: @_stablehlo_main_0

// UNWRAP-NOT: tf.XlaCallModule
// UNWRAP: stablehlo.negate %arg0
// UNWRAP-NEXT: tf.Identity
// UNWRAP-NEXT: stablehlo.abs %arg0

// BF16: "tf.Cast"{{.*}} -> tensor<2xbf16>
// BF16: _entry_function = @composite_add_fn_1
// BF16-NEXT: "tf.Cast"{{.*}} -> tensor<2xf32>
// BF16: func private @composite_add_fn_1(%arg0: tensor<2xbf16>,

// REFUSED: has no artifact; serialize it first

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.abs %x : tensor<2xf32>
  %1 = stablehlo.negate %x : tensor<2xf32>
  %2 = "tf.Identity"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  %3 = stablehlo.add %2, %0 : tensor<2xf32>
  return %3 : tensor<2xf32>
}
