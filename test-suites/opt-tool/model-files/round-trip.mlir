// A model is recognized by its content and written by its extension. Reading and writing it again changes nothing.
// RUN: opt-tool %s -o %t.tflite
// RUN: opt-tool %t.tflite --disable-vhlo-to-stablehlo | FileCheck %s
// RUN: opt-tool %t.tflite -o %t.again.tflite 2>&1 | count 0
// RUN: opt-tool %t.tflite --diff-with %t.again.tflite
// RUN: opt-tool %t.tflite --tflite-flatbuffer-to-string | FileCheck %s --check-prefix=TABLES
// RUN: opt-tool %t.tflite --output-arrays=padded --experimental-prune-unreachable-nodes-unconditionally \
// RUN:   | FileCheck %s --check-prefix=PRUNED

// CHECK: tfl.metadata = {author = "me", min_runtime_version = "2.
// TABLES:      version: 2,
// TABLES-NEXT: builtin_code: MIRROR_PAD
// TABLES:      shape: [ 1, 2 ],
// TABLES:      shape_signature: [ -1, 2 ],
// TABLES:      builtin_options_type: MirrorPadOptions,
// TABLES-NEXT: builtin_options: {
// TABLES-NEXT:   mode: SYMMETRIC
// TABLES:      output_type: INT64
// PRUNED-LABEL: @main
// PRUNED:       %[[PADDED:.*]] = "tfl.mirror_pad"
// PRUNED-NEXT:  return %[[PADDED]]
!q = !quant.uniform<i8:f32, 0.5:3>
module attributes {tfl.metadata = {author = "me"}} {
  // CHECK-LABEL: func.func @main
  // CHECK-SAME:    tf.entry_function = {inputs = "x", outputs = "best"}
  func.func @main(%x: tensor<?x2x!q>) -> tensor<?xi64> attributes {tf.entry_function = {inputs = "x", outputs = "best"}} {
    // CHECK: value = dense<{{\[}}[0, 0], [1, 1]]> : tensor<2x2xi32>
    // CHECK: <{mode = #tfl<mirror_pad_attr SYMMETRIC>}> : (tensor<?x2x!quant.uniform<i8:f32, 5.000000e-01:3>>,
    // CHECK: "tfl.arg_max"({{.*}}) : {{.*}} -> tensor<?xi64>
    %pads = arith.constant dense<[[0, 0], [1, 1]]> : tensor<2x2xi32>
    %axis = arith.constant dense<1> : tensor<i32>
    %0 = "tfl.mirror_pad"(%x, %pads) {mode = #tfl<mirror_pad_attr SYMMETRIC>} : (tensor<?x2x!q>, tensor<2x2xi32>) -> tensor<?x4x!q> loc("padded")
    %1 = "tfl.arg_max"(%0, %axis) : (tensor<?x4x!q>, tensor<i32>) -> tensor<?xi64>
    return %1 : tensor<?xi64>
  }

  // CHECK-LABEL: func.func private @constants
  // CHECK: dense<["", "ab", "c"]> : tensor<3x!tf_type.string>
  // CHECK: dense<[-8, 7, -1]> : tensor<3xi4>
  // CHECK: dense<> : tensor<0xf32>
  func.func @constants() -> (tensor<3x!tf_type.string>, tensor<3xi4>, tensor<0xf32>) {
    %0 = "tfl.pseudo_const"() {value = dense<["", "ab", "c"]> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
    %1 = arith.constant dense<[-8, 7, -1]> : tensor<3xi4>
    %2 = arith.constant dense<> : tensor<0xf32>
    return %0, %1, %2 : tensor<3x!tf_type.string>, tensor<3xi4>, tensor<0xf32>
  }

  // CHECK-LABEL: func.func private @ordered
  // CHECK: %{{.*}}, %[[FIRST:.*]] = tfl.control_node controls "tfl.sin"
  // CHECK: tfl.control_node(%[[FIRST]]) controls "tfl.cos"
  func.func @ordered(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
    %0, %first = tfl.control_node controls "tfl.sin"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %1, %second = tfl.control_node(%first) controls "tfl.cos"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    return %0, %1 : tensor<2xf32>, tensor<2xf32>
  }

  // CHECK-LABEL: func.func private @hlo
  // CHECK: rng_algorithm = #vhlo<rng_algorithm_v1 PHILOX>
  // CHECK: #vhlo.dict_v1<{#vhlo.string_v1<"eps"> = #vhlo.float_v1<5.000000e-01 : !vhlo.f32_v1>,
  // CHECK-SAME: #vhlo.array_v1<[#vhlo.integer_v1<-70000 : i64>, #vhlo.bool_v1<true>]>}>, decomposition = #vhlo.string_v1<"ordered">
  // CHECK: "vhlo.case_v1"
  // CHECK-NEXT: dense<4> : tensor<i32>
  // CHECK-NEXT: "vhlo.return_v1"
  func.func @hlo(%state: tensor<2xui64>, %x: tensor<2xf32>, %i: tensor<i32>) -> tensor<i32> {
    %0:2 = "vhlo.rng_bit_generator_v1"(%state) {rng_algorithm = #vhlo<rng_algorithm_v1 PHILOX>} : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui32>)
    %1:2 = "vhlo.composite_v1"(%x) {
      name = #vhlo.string_v1<"my.op">, decomposition = #vhlo.string_v1<"ordered">, version = #vhlo.integer_v1<2 : i64>,
      composite_attributes = #vhlo.dict_v1<{
        #vhlo.string_v1<"list"> = #vhlo.array_v1<[#vhlo.integer_v1<-70000 : i64>, #vhlo.bool_v1<true>]>,
        #vhlo.string_v1<"eps"> = #vhlo.float_v1<0.5 : !vhlo.f32_v1>}>
    } : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
    %2 = "vhlo.case_v1"(%i) ({
      %four = arith.constant dense<4> : tensor<i32>
      "vhlo.return_v1"(%four) : (tensor<i32>) -> ()
    }) : (tensor<i32>) -> tensor<i32>
    return %2 : tensor<i32>
  }
}
