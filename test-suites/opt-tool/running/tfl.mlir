// RUN: opt-tool %s --split-input-file --interpret --verify-diagnostics

!handle = tensor<!tf_type.resource>
func.func @main() {
  %zero = arith.constant dense<0> : tensor<i32>
  %three = arith.constant dense<3> : tensor<i32>
  %0 = "tfl.while"(%zero) ({
  ^bb0(%i: tensor<i32>):
    %more = tfl.less(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>):
    %count = func.call @count() : () -> tensor<i32>
    "tfl.yield"(%count) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  check.expect_eq %0, %three : tensor<i32>
  %false = arith.constant dense<false> : tensor<i1>
  %1 = "tfl.if"(%false) ({
    "tfl.yield"(%zero) : (tensor<i32>) -> ()
  }, {
    "tfl.yield"(%three) : (tensor<i32>) -> ()
  }) : (tensor<i1>) -> tensor<i32>
  check.expect_eq %1, %three : tensor<i32>
  return
}
func.func private @count() -> tensor<i32> {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %one = arith.constant dense<1> : tensor<i32>
  %handle = "tfl.var_handle"() {container = "", shared_name = "count"} : () -> !handle
  %0 = "tfl.read_variable"(%handle) : (!handle) -> tensor<i32>
  %1 = tfl.add %0, %one {fused_activation_function = "NONE"} : tensor<i32>
  "tfl.assign_variable"(%handle, %1) : (!handle, tensor<i32>) -> ()
  return %1 : tensor<i32>
}
func.func private @init() {
  %zero = arith.constant dense<0> : tensor<i32>
  %handle = "tfl.var_handle"() {container = "", shared_name = "count"} : () -> !handle
  "tfl.assign_variable"(%handle, %zero) : (!handle, tensor<i32>) -> ()
  return
}

// -----

// The state starts at zero, whatever its value says, and lasts from one call to the next.
func.func @main() {
  %0 = call @step() : () -> tensor<1x1x1xf32>
  %1 = call @step() : () -> tensor<1x1x1xf32>
  check.expect_eq_const %0, dense<5.0> : tensor<1x1x1xf32>
  check.expect_eq_const %1, dense<15.0> : tensor<1x1x1xf32>
  return
}
func.func private @step() -> tensor<1x1x1xf32> {
  %x = arith.constant dense<2.0> : tensor<1x1x1xf32>
  %weights = arith.constant dense<2.0> : tensor<1x1xf32>
  %bias = arith.constant dense<1.0> : tensor<1xf32>
  %state = "tfl.pseudo_const"() {tfl.is_variable, value = dense<9.0> : tensor<1x1xf32>} : () -> tensor<1x1xf32>
  %0 = "tfl.unidirectional_sequence_rnn"(%x, %weights, %weights, %bias, %state) {fused_activation_function = "NONE", time_major = true}
    : (tensor<1x1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>, tensor<1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

// -----

func.func @sparse_blocks() {
  %0 = "tfl.pseudo_sparse_const"() {compressed_data = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>, value = dense<0.0> : tensor<2x4xf32>,
    s_param = #tfl.sparsity_parameter<traversal_order = [0, 1, 2], block_map = [1], dim_metadata =
      #tfl.dimension_metadata<format = DENSE, dense_size = 2, segments = [], indices = []>,
      #tfl.dimension_metadata<format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [1, 0]>,
      #tfl.dimension_metadata<format = DENSE, dense_size = 2, segments = [], indices = []>>} : () -> tensor<2x4xf32>
  %1 = "tfl.densify"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  check.expect_eq_const %1, dense<[[0.0, 0.0, 1.0, 2.0], [3.0, 4.0, 0.0, 0.0]]> : tensor<2x4xf32>
  return
}

// -----

func.func @weights_of_another_depth() {
  %0 = arith.constant dense<1.0> : tensor<1x3xf32>
  %x = tensor.cast %0 : tensor<1x3xf32> to tensor<?x?xf32>
  %weights = arith.constant dense<1.0> : tensor<2x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @below {{an input of the shape [1, 3] does not fit weights of [2, 2]}}
  %1 = "tfl.fully_connected"(%x, %weights, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}
    : (tensor<?x?xf32>, tensor<2x2xf32>, none) -> tensor<?x2xf32>
  return
}

// -----

func.func @custom_op() {
  // expected-error @below {{'tfl.custom' op has no kernel}}
  "tfl.custom"() {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x">} : () -> ()
  return
}
