// RUN: opt-tool --stablehlo-composite-legalize-tfl-custom %s | FileCheck %s

// Unlike `odml.update_kv_cache`, this operator takes the caches too, and needs no number of its layer.
// CHECK: "tfl.custom"(%arg0, %arg1, %arg2) <{custom_code = "odml.update_external_kv_cache",
// CHECK-SAME: "0x6B0001030101010304022401"
func.func @main(%keys: tensor<2xf32>, %values: tensor<2xf32>, %new: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.composite "odml.update_external_kv_cache" %keys, %values, %new
      {composite_attributes = {k = 3}, decomposition = @update} : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func private @update(%keys: tensor<2xf32>, %values: tensor<2xf32>, %new: tensor<2xf32>) -> tensor<2xf32> {
  return %new : tensor<2xf32>
}
