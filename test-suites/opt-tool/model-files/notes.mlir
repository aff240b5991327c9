// What a model holds beyond its ops and types is written from `tfl.file`, and is read back into it, also through text.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite --tflite-flatbuffer-to-string | FileCheck %s --check-prefix=TABLES
// RUN: opt-tool %t.tflite | FileCheck %s
// RUN: opt-tool %t.tflite | opt-tool --mlir-to-tflite-flatbuffer | opt-tool | FileCheck %s

// TABLES:      custom_code: "Mine",
// TABLES-NEXT: version: 3,
// TABLES:      builtin_code: RNN
// TABLES:      shape: [ 8, 2 ],
// TABLES:      name: "a,b",
// TABLES:      shape_signature: [ -1, 2 ],
// TABLES:      type: INT64,
// TABLES:      name: "spare"
// TABLES:      mutating_variable_inputs: [ true ]
// TABLES:      name: "primary"
// TABLES:      data: [ 254, 255, 255, 255, 255, 255, 255, 255 ]
// TABLES:      metadata_buffer: [

// CHECK:      needed_runtime = "2.17.0", unnamed_metadata = [{data = dense<[4, 5]> : tensor<2xi8>}]
// CHECK-SAME: unused_buffers = [{data = dense<[1, 2, 3]> : tensor<3xi8>}]
// CHECK-SAME: unused_codes = [{builtin_code = "RNN", deprecated_builtin_code = 24 : i64}]
// CHECK-SAME: min_runtime_version = "1.0"
// CHECK-LABEL: func.func @main
!q = !quant.uniform<i8:f32, 0.5>
!bias = tensor<1x!quant.uniform<i32:f32, 0.25>>
module attributes {
  tfl.metadata = {min_runtime_version = "1.0"},
  tfl.file = {
    needed_runtime = "2.17.0",
    unnamed_metadata = [{data = dense<[4, 5]> : tensor<2xi8>}],
    unused_buffers = [{data = dense<[1, 2, 3]> : tensor<3xi8>}],
    unused_codes = [{builtin_code = "RNN", deprecated_builtin_code = 24}]
  }
} {
  // CHECK-SAME: tf.entry_function = {inputs = "tensor_0,q,y"}
  // CHECK-SAME: inputs = [{name = "a,b", shape = [8, 2], shape_signature = [-1, 2]}, {}, {is_variable = true}], name = "primary"
  // CHECK-SAME: unused_tensors = [{data = dense<[7, 8]> : tensor<2xi8>, name = "spare", shape = [2], type = "INT8"}]
  func.func @main(%x: tensor<?x2xf32>, %q: tensor<2x!q>, %y: tensor<2x2xf32>) attributes {
    tf.entry_function = {inputs = "x,q,y"},
    tfl.file = {
      name = "primary",
      inputs = [{name = "a,b", shape = [8, 2], shape_signature = [-1, 2]}, {}, {is_variable = true}],
      unused_tensors = [{name = "spare", shape = [2], type = "INT8", data = dense<[7, 8]> : tensor<2xi8>}]
    }
  } {
    // CHECK: "tfl.custom"
    // CHECK-SAME: {tfl.file = {custom_options_format = 1 : i64, intermediates = [{name = "inner"}], mutating_variable_inputs = [1], needed_version = 1 : i64, operator = "CUSTOM", version = 3 : i64}}
    %0 = "tfl.custom"(%y) {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00">, tfl.file = {
      custom_options_format = 1, intermediates = [{name = "inner"}], mutating_variable_inputs = [1], version = 3
    }} : (tensor<2x2xf32>) -> tensor<2x2xf32>

    // A version below the needed one stands while the op needs what it did.
    // CHECK: "tfl.tanh"(%arg1) {tfl.file = {needed_version = 2 : i64, operator = "TANH", outputs = [{quantization = {max = [1.000000e+00 : f32], min = [-1.000000e+00 : f32], scale = [5.000000e-01 : f32], zero_point = [0]}}], version = 1 : i64}}
    %1 = "tfl.tanh"(%q) {tfl.file = {needed_version = 2, version = 1,
      outputs = [{quantization = {min = [-1.0], max = [1.0], scale = [0.5], zero_point = [0]}}]
    }} : (tensor<2x!q>) -> tensor<2x!q>

    // Notes from before a pass changed the types are left out.
    // CHECK: "tfl.relu"(%arg1) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
    %2 = "tfl.relu"(%q) {tfl.file = {needed_version = 1, version = 1,
      outputs = [{quantization = {scale = [4.0], zero_point = [0]}, shape = [5], shape_signature = [-1]}]
    }} : (tensor<2x!q>) -> tensor<2x!q>

    // So is one from another kind of operator.
    // CHECK: "tfl.neg"(%arg2) :
    %negated = "tfl.neg"(%y) {tfl.file = {operator = "ADD", needed_version = 1, version = 4}} : (tensor<2x2xf32>) -> tensor<2x2xf32>

    // CHECK: value = dense<-2> : tensor<1xi32>}> {tfl.file = {outputs = [{type = "INT64"}]}}
    %wide = "tfl.pseudo_qconst"() {qtype = !bias, value = dense<-2> : tensor<1xi32>, tfl.file = {outputs = [{type = "INT64"}]}} : () -> !bias
    "tfl.custom"(%wide) {custom_code = "Other", custom_option = #tfl<const_bytes : "0x00">} : (!bias) -> ()

    // CHECK: "tfl.fully_connected"({{.*}} {tfl.file = {input_count = 2 : i64, operator = "FULLY_CONNECTED"}}
    %none = "tfl.no_value"() {value} : () -> none
    %3 = "tfl.fully_connected"(%0, %0, %none) {
      fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT", tfl.file = {input_count = 2}
    } : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>

    // CHECK: "tfl.cast"(%{{.*}}) {tfl.file = {builtin_options = {CastOptions = {out_data_type = "INT32"}}, operator = "CAST"}}
    %4 = "tfl.cast"(%3) {tfl.file = {builtin_options = {CastOptions = {out_data_type = "INT32"}}}} : (tensor<2x2xf32>) -> tensor<2x2xi32>

    // The list [1, 2] as a typed vector.
    // CHECK: stablehlo.composite {{.*}} {composite_attributes = {k = [1, 2]}, decomposition = @inner, tfl.file = {attribute_bytes = dense<[107, 0, 2, 1, 2, 1, 6, 1, 1, 1, 7, 44, 2, 36, 1]>
    stablehlo.composite "my.op" %3 {composite_attributes = {k = [1, 2]}, decomposition = @inner, tfl.file = {
      attribute_bytes = dense<[107, 0, 2, 1, 2, 1, 6, 1, 1, 1, 7, 44, 2, 36, 1]> : tensor<15xi8>
    }} : (tensor<2x2xf32>) -> ()

    // CHECK: stablehlo.reduce{{.*}} {tfl.file = {regions = [{name = "sum"}]}}
    %zero = arith.constant dense<0.0> : tensor<f32>
    %5 = stablehlo.reduce(%3 init: %zero) applies stablehlo.add across dimensions = [0] {tfl.file = {regions = [{name = "sum"}]}}
      : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
    return
  }

  // CHECK-LABEL: func.func private @inner
  // CHECK-SAME: {tfl.file = {inputs = [{name = "given"}]}}
  func.func private @inner(%x: tensor<2x2xf32>) attributes {tfl.file = {inputs = [{name = "given"}]}} {
    return
  }
}
