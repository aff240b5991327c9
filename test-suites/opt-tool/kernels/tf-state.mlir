// Written by Inputs/record.py. The expected values are TensorFlow's.
// RUN: opt-tool --interpret --split-input-file %s

func.func @AssignAddVariableOp_1() {
  %v0 = arith.constant dense<[-0.25, 0.625]> : tensor<2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %v3 = arith.constant dense<[1.125, -0.875]> : tensor<2xf32>
  "tf.AssignAddVariableOp"(%v1, %v3) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %v5 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v5, dense<[0.875, -0.25]> : tensor<2xf32>
  return
}

// -----

func.func @AssignSubVariableOp_1() {
  %v0 = arith.constant dense<[-0.25, 0.625]> : tensor<2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %v3 = arith.constant dense<[1.125, -0.875]> : tensor<2xf32>
  "tf.AssignSubVariableOp"(%v1, %v3) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %v5 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %v5, dense<[-1.375, 1.5]> : tensor<2xf32>
  return
}

// -----

func.func @ResourceGather_1() {
  %v0 = arith.constant dense<[[-0.75, -1.25], [-1.75, 1.75], [-0.375, -0.25]]> : tensor<3x2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<3x2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3x2xf32>) -> ()
  %v3 = arith.constant dense<[2, 0]> : tensor<2xi32>
  %v4 = "tf.ResourceGather"(%v1, %v3) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<2xi32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v4, dense<[[-0.375, -0.25], [-0.75, -1.25]]> : tensor<2x2xf32>
  %v6 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3x2xf32>>>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v6, dense<[[-0.75, -1.25], [-1.75, 1.75], [-0.375, -0.25]]> : tensor<3x2xf32>
  return
}

// -----

func.func @ResourceScatterAdd_1() {
  %v0 = arith.constant dense<[[1.375, 2.0], [0.25, 0.375], [1.125, 1.0]]> : tensor<3x2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<3x2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3x2xf32>) -> ()
  %v3 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v4 = arith.constant dense<[[-1.5, -0.625], [1.0, 0.75], [-1.25, -1.5]]> : tensor<3x2xf32>
  "tf.ResourceScatterAdd"(%v1, %v3, %v4) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3xi32>, tensor<3x2xf32>) -> ()
  %v6 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3x2xf32>>>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v6, dense<[[2.375, 2.75], [0.25, 0.375], [-1.625, -1.125]]> : tensor<3x2xf32>
  return
}

// -----

func.func @ResourceScatterMin_1() {
  %v0 = arith.constant dense<[[1.375, 2.0], [0.25, 0.375], [1.125, 1.0]]> : tensor<3x2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<3x2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3x2xf32>) -> ()
  %v3 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v4 = arith.constant dense<[[-1.5, -0.625], [1.0, 0.75], [-1.25, -1.5]]> : tensor<3x2xf32>
  "tf.ResourceScatterMin"(%v1, %v3, %v4) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3xi32>, tensor<3x2xf32>) -> ()
  %v6 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3x2xf32>>>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v6, dense<[[1.0, 0.75], [0.25, 0.375], [-1.5, -1.5]]> : tensor<3x2xf32>
  return
}

// -----

func.func @ResourceScatterMul_1() {
  %v0 = arith.constant dense<[[1.375, 2.0], [0.25, 0.375], [1.125, 1.0]]> : tensor<3x2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<3x2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3x2xf32>) -> ()
  %v3 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  %v4 = arith.constant dense<[[-1.5, -0.625], [1.0, 0.75], [-1.25, -1.5]]> : tensor<3x2xf32>
  "tf.ResourceScatterMul"(%v1, %v3, %v4) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3xi32>, tensor<3x2xf32>) -> ()
  %v6 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3x2xf32>>>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v6, dense<[[1.375, 1.5], [0.25, 0.375], [2.109375, 0.9375]]> : tensor<3x2xf32>
  return
}

// -----

func.func @ResourceScatterUpdate_1() {
  %v0 = arith.constant dense<[[-0.125, 1.5], [1.75, 0.625], [1.375, -1.375]]> : tensor<3x2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<3x2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3x2xf32>) -> ()
  %v3 = arith.constant dense<[1]> : tensor<1xi32>
  %v4 = arith.constant dense<5.0> : tensor<f32>
  "tf.ResourceScatterUpdate"(%v1, %v3, %v4) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<1xi32>, tensor<f32>) -> ()
  %v6 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3x2xf32>>>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v6, dense<[[-0.125, 1.5], [5.0, 5.0], [1.375, -1.375]]> : tensor<3x2xf32>
  return
}

// -----

func.func @ResourceScatterNdSub_1() {
  %v0 = arith.constant dense<[[-1.0, 0.25], [1.75, 1.0]]> : tensor<2x2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "ref"} : () -> (tensor<!tf_type.resource<tensor<2x2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<2x2xf32>>>, tensor<2x2xf32>) -> ()
  %v3 = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %v4 = arith.constant dense<[-0.5]> : tensor<1xf32>
  "tf.ResourceScatterNdSub"(%v1, %v3, %v4) : (tensor<!tf_type.resource<tensor<2x2xf32>>>, tensor<1x2xi32>, tensor<1xf32>) -> ()
  %v6 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<2x2xf32>>>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %v6, dense<[[-1.0, 0.25], [2.25, 1.0]]> : tensor<2x2xf32>
  return
}

// -----

func.func @ResourceStridedSliceAssign_1() {
  %v0 = arith.constant dense<[[0.625, 1.5, 0.875, 1.5, 0.5], [1.125, -1.375, 0.875, -1.5, 0.5]]> : tensor<2x5xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "ref"} : () -> (tensor<!tf_type.resource<tensor<2x5xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<2x5xf32>>>, tensor<2x5xf32>) -> ()
  %v3 = arith.constant dense<[-1, 0, 0]> : tensor<3xi32>
  %v4 = arith.constant dense<[0, 0, 0]> : tensor<3xi32>
  %v5 = arith.constant dense<[1, 1, -2]> : tensor<3xi32>
  %v6 = arith.constant dense<[[-0.375, 1.625]]> : tensor<1x2xf32>
  "tf.ResourceStridedSliceAssign"(%v1, %v3, %v4, %v5, %v6) {begin_mask = 4, ellipsis_mask = 0, new_axis_mask = 2, shrink_axis_mask = 1} : (tensor<!tf_type.resource<tensor<2x5xf32>>>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<1x2xf32>) -> ()
  %v8 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<2x5xf32>>>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %v8, dense<[[0.625, 1.5, 0.875, 1.5, 0.5], [1.125, -1.375, 1.625, -1.5, -0.375]]> : tensor<2x5xf32>
  return
}

// -----

func.func @ResourceApplyAdaMax_1() {
  %v0 = arith.constant dense<[0.375, 1.625, 0.375]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[1.5, 0.875, 1.625]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "m"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[2.0, 1.0, 0.25]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<0.5> : tensor<f32>
  %v10 = arith.constant dense<0.25> : tensor<f32>
  %v11 = arith.constant dense<0.75> : tensor<f32>
  %v12 = arith.constant dense<0.875> : tensor<f32>
  %v13 = arith.constant dense<0.125> : tensor<f32>
  %v14 = arith.constant dense<[-1.375, 0.375, -1.0]> : tensor<3xf32>
  "tf.ResourceApplyAdaMax"(%v1, %v4, %v7, %v9, %v10, %v11, %v12, %v13, %v14) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v16 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v16, dense<[0.166667, 1.25, -0.055556]> : tensor<3xf32>
  %v18 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v18, dense<[0.78125, 0.75, 0.96875]> : tensor<3xf32>
  %v20 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v20, dense<[1.75, 0.875, 1.0]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyAdadelta_1() {
  %v0 = arith.constant dense<[2.0, 0.625, 0.125]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.625, 1.625, 1.625]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[0.125, 1.375, 0.75]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "accum_update"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<0.5> : tensor<f32>
  %v10 = arith.constant dense<0.75> : tensor<f32>
  %v11 = arith.constant dense<0.125> : tensor<f32>
  %v12 = arith.constant dense<[1.75, 1.25, -0.25]> : tensor<3xf32>
  "tf.ResourceApplyAdadelta"(%v1, %v4, %v7, %v9, %v10, %v11, %v12) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v14 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v14, dense<[1.624761, 0.043762, 0.225287]> : tensor<3xf32>
  %v16 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v16, dense<[1.234375, 1.609375, 1.234375]> : tensor<3xf32>
  %v18 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v18, dense<[0.234555, 1.369088, 0.572557]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyAdagrad_1() {
  %v0 = arith.constant dense<[1.75, 1.375, 1.875]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[1.25, 0.75, 1.625]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<[1.125, -0.125, 1.625]> : tensor<3xf32>
  "tf.ResourceApplyAdagrad"(%v1, %v4, %v6, %v7) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<3xf32>) -> ()
  %v9 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v9, dense<[1.39535, 1.446429, 1.481602]> : tensor<3xf32>
  %v11 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v11, dense<[2.515625, 0.765625, 4.265625]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyAdagradDA_1() {
  %v0 = arith.constant dense<[0.75, 1.625, 1.625]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[2.0, 1.625, 1.25]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "gradient_accumulator"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[2.0, 1.0, 0.375]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "gradient_squared_accumulator"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<[-0.625, -1.75, 1.125]> : tensor<3xf32>
  %v10 = arith.constant dense<0.5> : tensor<f32>
  %v11 = arith.constant dense<0.25> : tensor<f32>
  %v12 = arith.constant dense<0.125> : tensor<f32>
  %v13 = arith.constant dense<3> : tensor<i64>
  "tf.ResourceApplyAdagradDA"(%v1, %v4, %v7, %v9, %v10, %v11, %v12, %v13) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<i64>) -> ()
  %v15 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v15, dense<[-0.180254, 0.0, -0.553335]> : tensor<3xf32>
  %v17 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v17, dense<[1.375, -0.125, 2.375]> : tensor<3xf32>
  %v19 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v19, dense<[2.390625, 4.0625, 1.640625]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyAdagradV2_1() {
  %v0 = arith.constant dense<[0.625, 0.125, 2.0]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.75, 0.5, 1.25]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<0.125> : tensor<f32>
  %v8 = arith.constant dense<[0.5, -2.0, -2.0]> : tensor<3xf32>
  "tf.ResourceApplyAdagradV2"(%v1, %v4, %v6, %v7, %v8) {update_slots = false} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v10 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v10, dense<[0.372736, 1.326769, 2.804483]> : tensor<3xf32>
  %v12 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v12, dense<[0.75, 0.5, 1.25]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyAdam_1() {
  %v0 = arith.constant dense<[0.625, 0.25, 1.875]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.5, 0.625, 0.25]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "m"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[0.875, 2.0, 0.5]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<0.5> : tensor<f32>
  %v10 = arith.constant dense<0.25> : tensor<f32>
  %v11 = arith.constant dense<0.5> : tensor<f32>
  %v12 = arith.constant dense<0.75> : tensor<f32>
  %v13 = arith.constant dense<0.875> : tensor<f32>
  %v14 = arith.constant dense<0.125> : tensor<f32>
  %v15 = arith.constant dense<[-0.25, 0.875, -1.875]> : tensor<3xf32>
  "tf.ResourceApplyAdam"(%v1, %v4, %v7, %v9, %v10, %v11, %v12, %v13, %v14, %v15) {use_nesterov = false} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v17 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v17, dense<[0.355567, -0.151325, 2.104467]> : tensor<3xf32>
  %v19 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v19, dense<[0.3125, 0.6875, -0.28125]> : tensor<3xf32>
  %v21 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v21, dense<[0.773438, 1.845703, 0.876953]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyAdam_2() {
  %v0 = arith.constant dense<[0.125, 0.125, 1.625]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[1.125, 1.375, 1.5]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "m"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[0.75, 0.375, 1.25]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<0.5> : tensor<f32>
  %v10 = arith.constant dense<0.25> : tensor<f32>
  %v11 = arith.constant dense<0.5> : tensor<f32>
  %v12 = arith.constant dense<0.75> : tensor<f32>
  %v13 = arith.constant dense<0.875> : tensor<f32>
  %v14 = arith.constant dense<0.125> : tensor<f32>
  %v15 = arith.constant dense<[-1.375, -1.375, -0.25]> : tensor<3xf32>
  "tf.ResourceApplyAdam"(%v1, %v4, %v7, %v9, %v10, %v11, %v12, %v13, %v14, %v15) {use_nesterov = true} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v17 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v17, dense<[0.099702, -0.04486, 1.083528]> : tensor<3xf32>
  %v19 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v19, dense<[0.5, 0.6875, 1.0625]> : tensor<3xf32>
  %v21 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v21, dense<[0.892578, 0.564453, 1.101562]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyAddSign_1() {
  %v0 = arith.constant dense<[1.0, 0.375, 1.5]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.125, 1.125, 0.5]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "m"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<0.75> : tensor<f32>
  %v8 = arith.constant dense<0.25> : tensor<f32>
  %v9 = arith.constant dense<0.875> : tensor<f32>
  %v10 = arith.constant dense<[0.875, 1.0, -0.25]> : tensor<3xf32>
  "tf.ResourceApplyAddSign"(%v1, %v4, %v6, %v7, %v8, %v9, %v10) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v12 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v12, dense<[0.5625, -0.125, 1.5625]> : tensor<3xf32>
  %v14 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v14, dense<[0.21875, 1.109375, 0.40625]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyPowerSign_1() {
  %v0 = arith.constant dense<[1.0, 0.375, 1.5]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.125, 1.125, 0.5]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "m"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<0.75> : tensor<f32>
  %v8 = arith.constant dense<0.25> : tensor<f32>
  %v9 = arith.constant dense<0.875> : tensor<f32>
  %v10 = arith.constant dense<[0.875, 1.0, -0.25]> : tensor<3xf32>
  "tf.ResourceApplyPowerSign"(%v1, %v4, %v6, %v7, %v8, %v9, %v10) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v12 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v12, dense<[0.472274, -0.228115, 1.603629]> : tensor<3xf32>
  %v14 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v14, dense<[0.21875, 1.109375, 0.40625]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyCenteredRMSProp_1() {
  %v0 = arith.constant dense<[1.75, 0.75, 0.125]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.875, 0.125, 1.5]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "mg"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[5.125, 4.25, 5.25]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "ms"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<[0.875, 0.5, 0.625]> : tensor<3xf32>
  %v10 = "tf.VarHandleOp"() {container = "", shared_name = "mom"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v10, %v9) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v12 = arith.constant dense<0.5> : tensor<f32>
  %v13 = arith.constant dense<0.75> : tensor<f32>
  %v14 = arith.constant dense<0.25> : tensor<f32>
  %v15 = arith.constant dense<0.125> : tensor<f32>
  %v16 = arith.constant dense<[1.0, -1.125, 1.375]> : tensor<3xf32>
  "tf.ResourceApplyCenteredRMSProp"(%v1, %v4, %v7, %v10, %v12, %v13, %v14, %v15, %v16) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v18 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v18, dense<[1.259986, 0.921721, -0.477084]> : tensor<3xf32>
  %v20 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v20, dense<[0.90625, -0.1875, 1.46875]> : tensor<3xf32>
  %v22 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v22, dense<[4.09375, 3.503906, 4.410156]> : tensor<3xf32>
  %v24 = "tf.ReadVariableOp"(%v10) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v24, dense<[0.490014, -0.171721, 0.602084]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyFtrl_1() {
  %v0 = arith.constant dense<[0.75, 1.25, 2.0]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.75, 0.375, 0.125]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[0.875, 0.125, 0.875]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "linear"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<[-0.875, -1.375, -1.75]> : tensor<3xf32>
  %v10 = arith.constant dense<0.5> : tensor<f32>
  %v11 = arith.constant dense<0.25> : tensor<f32>
  %v12 = arith.constant dense<0.125> : tensor<f32>
  %v13 = arith.constant dense<-0.5> : tensor<f32>
  "tf.ResourceApplyFtrl"(%v1, %v4, %v7, %v9, %v10, %v11, %v12, %v13) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  %v15 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v15, dense<[0.109734, 0.99131, 1.662573]> : tensor<3xf32>
  %v17 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v17, dense<[1.515625, 2.265625, 3.1875]> : tensor<3xf32>
  %v19 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v19, dense<[-0.547623, -3.482067, -6.602215]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyFtrlV2_1() {
  %v0 = arith.constant dense<[1.875, 0.125, 0.875]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[1.25, 1.875, 1.75]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[0.375, 0.125, 0.375]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "linear"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<[1.125, 2.0, -1.125]> : tensor<3xf32>
  %v10 = arith.constant dense<0.5> : tensor<f32>
  %v11 = arith.constant dense<0.25> : tensor<f32>
  %v12 = arith.constant dense<0.125> : tensor<f32>
  %v13 = arith.constant dense<0.375> : tensor<f32>
  %v14 = arith.constant dense<-0.25> : tensor<f32>
  "tf.ResourceApplyFtrlV2"(%v1, %v4, %v7, %v9, %v10, %v11, %v12, %v13, %v14) {multiply_linear_by_lr = true} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  %v16 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v16, dense<[-0.821178, -0.593708, 0.0]> : tensor<3xf32>
  %v18 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v18, dense<[2.515625, 5.875, 3.015625]> : tensor<3xf32>
  %v20 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v20, dense<[1.261833, 1.123538, -0.006043]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyGradientDescent_1() {
  %v0 = arith.constant dense<[1.25, 0.75, 0.625]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<0.5> : tensor<f32>
  %v4 = arith.constant dense<[-1.75, -0.875, -0.625]> : tensor<3xf32>
  "tf.ResourceApplyGradientDescent"(%v1, %v3, %v4) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<3xf32>) -> ()
  %v6 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v6, dense<[2.125, 1.1875, 0.9375]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyKerasMomentum_1() {
  %v0 = arith.constant dense<[0.5, 1.375, 1.0]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.625, 0.5, 1.75]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<[0.5, 0.5, -0.875]> : tensor<3xf32>
  %v8 = arith.constant dense<0.75> : tensor<f32>
  "tf.ResourceApplyKerasMomentum"(%v1, %v4, %v6, %v7, %v8) {use_nesterov = false} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<3xf32>, tensor<f32>) -> ()
  %v10 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v10, dense<[0.71875, 1.5, 2.75]> : tensor<3xf32>
  %v12 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v12, dense<[0.21875, 0.125, 1.75]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyMomentum_1() {
  %v0 = arith.constant dense<[0.5, 1.375, 1.0]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.625, 0.5, 1.75]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<[0.5, 0.5, -0.875]> : tensor<3xf32>
  %v8 = arith.constant dense<0.75> : tensor<f32>
  "tf.ResourceApplyMomentum"(%v1, %v4, %v6, %v7, %v8) {use_nesterov = false} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<3xf32>, tensor<f32>) -> ()
  %v10 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v10, dense<[0.015625, 0.9375, 0.78125]> : tensor<3xf32>
  %v12 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v12, dense<[0.96875, 0.875, 0.4375]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyKerasMomentum_2() {
  %v0 = arith.constant dense<[1.0, 0.625, 1.875]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.75, 1.25, 1.875]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<[1.125, 0.375, 0.0]> : tensor<3xf32>
  %v8 = arith.constant dense<0.75> : tensor<f32>
  "tf.ResourceApplyKerasMomentum"(%v1, %v4, %v6, %v7, %v8) {use_nesterov = true} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<3xf32>, tensor<f32>) -> ()
  %v10 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v10, dense<[0.4375, 1.0, 2.929688]> : tensor<3xf32>
  %v12 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v12, dense<[0.0, 0.75, 1.40625]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyMomentum_2() {
  %v0 = arith.constant dense<[1.0, 0.625, 1.875]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.75, 1.25, 1.875]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<[1.125, 0.375, 0.0]> : tensor<3xf32>
  %v8 = arith.constant dense<0.75> : tensor<f32>
  "tf.ResourceApplyMomentum"(%v1, %v4, %v6, %v7, %v8) {use_nesterov = true} : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<3xf32>, tensor<f32>) -> ()
  %v10 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v10, dense<[-0.195312, -0.054688, 1.347656]> : tensor<3xf32>
  %v12 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v12, dense<[1.6875, 1.3125, 1.40625]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyProximalAdagrad_1() {
  %v0 = arith.constant dense<[1.625, 1.75, 0.375]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.25, 0.625, 1.625]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<0.25> : tensor<f32>
  %v8 = arith.constant dense<0.125> : tensor<f32>
  %v9 = arith.constant dense<[-1.5, -1.625, 0.375]> : tensor<3xf32>
  "tf.ResourceApplyProximalAdagrad"(%v1, %v4, %v6, %v7, %v8, %v9) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v11 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v11, dense<[1.943462, 2.059223, 0.133539]> : tensor<3xf32>
  %v13 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v13, dense<[2.5, 3.265625, 1.765625]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyProximalGradientDescent_1() {
  %v0 = arith.constant dense<[0.75, 0.875, 1.375]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<0.5> : tensor<f32>
  %v4 = arith.constant dense<0.25> : tensor<f32>
  %v5 = arith.constant dense<0.125> : tensor<f32>
  %v6 = arith.constant dense<[-1.0, -0.5, 1.0]> : tensor<3xf32>
  "tf.ResourceApplyProximalGradientDescent"(%v1, %v3, %v4, %v5, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v8 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v8, dense<[1.058824, 0.941176, 0.705882]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceApplyRMSProp_1() {
  %v0 = arith.constant dense<[0.5, 0.5, 0.375]> : tensor<3xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v3 = arith.constant dense<[0.875, 1.25, 1.125]> : tensor<3xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "ms"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v6 = arith.constant dense<[1.0, 0.875, 1.5]> : tensor<3xf32>
  %v7 = "tf.VarHandleOp"() {container = "", shared_name = "mom"} : () -> (tensor<!tf_type.resource<tensor<3xf32>>>)
  "tf.AssignVariableOp"(%v7, %v6) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<3xf32>) -> ()
  %v9 = arith.constant dense<0.5> : tensor<f32>
  %v10 = arith.constant dense<0.75> : tensor<f32>
  %v11 = arith.constant dense<0.25> : tensor<f32>
  %v12 = arith.constant dense<0.125> : tensor<f32>
  %v13 = arith.constant dense<[-0.375, -0.625, 0.625]> : tensor<3xf32>
  "tf.ResourceApplyRMSProp"(%v1, %v4, %v7, %v9, %v10, %v11, %v12, %v13) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>) -> ()
  %v15 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v15, dense<[0.457514, 0.571379, -0.302614]> : tensor<3xf32>
  %v17 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v17, dense<[0.691406, 1.035156, 0.941406]> : tensor<3xf32>
  %v19 = "tf.ReadVariableOp"(%v7) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %v19, dense<[0.042486, -0.071379, 0.677614]> : tensor<3xf32>
  return
}

// -----

func.func @ResourceSparseApplyAdagrad_1() {
  %v0 = arith.constant dense<[[2.0, 1.0], [0.625, 0.375], [0.625, 1.5]]> : tensor<3x2xf32>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "var"} : () -> (tensor<!tf_type.resource<tensor<3x2xf32>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3x2xf32>) -> ()
  %v3 = arith.constant dense<[[1.5, 0.625], [1.25, 1.5], [2.0, 0.25]]> : tensor<3x2xf32>
  %v4 = "tf.VarHandleOp"() {container = "", shared_name = "accum"} : () -> (tensor<!tf_type.resource<tensor<3x2xf32>>>)
  "tf.AssignVariableOp"(%v4, %v3) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<3x2xf32>) -> ()
  %v6 = arith.constant dense<0.5> : tensor<f32>
  %v7 = arith.constant dense<[[-0.5, -1.875], [-1.0, 1.125], [1.25, -0.125]]> : tensor<3x2xf32>
  %v8 = arith.constant dense<[2, 0, 2]> : tensor<3xi32>
  "tf.ResourceSparseApplyAdagrad"(%v1, %v4, %v6, %v7, %v8) : (tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<!tf_type.resource<tensor<3x2xf32>>>, tensor<f32>, tensor<3x2xf32>, tensor<3xi32>) -> ()
  %v10 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3x2xf32>>>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v10, dense<[[2.316228, 0.590909], [0.625, 0.375], [0.471575, 2.015259]]> : tensor<3x2xf32>
  %v12 = "tf.ReadVariableOp"(%v4) : (tensor<!tf_type.resource<tensor<3x2xf32>>>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %v12, dense<[[2.5, 1.890625], [1.25, 1.5], [3.8125, 3.78125]]> : tensor<3x2xf32>
  return
}

// -----

func.func @StatelessRandomNormal_1() {
  %v0 = arith.constant dense<[9]> : tensor<1xi32>
  %v1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %v2 = "tf.StatelessRandomNormal"(%v0, %v1) : (tensor<1xi32>, tensor<2xi32>) -> (tensor<9xf32>)
  check.expect_almost_eq_const %v2, dense<[0.54411, 0.20738, 0.073564, 0.046435, -1.30159, -0.953857, 0.841729, 1.939687, 0.651258]> : tensor<9xf32>
  return
}

// -----

func.func @StatelessRandomUniform_1() {
  %v0 = arith.constant dense<[9]> : tensor<1xi32>
  %v1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %v2 = "tf.StatelessRandomUniform"(%v0, %v1) : (tensor<1xi32>, tensor<2xi32>) -> (tensor<9xf32>)
  check.expect_almost_eq_const %v2, dense<[0.84406, 0.192045, 0.996223, 0.160387, 0.27199, 0.649346, 0.106944, 0.065162, 0.439351]> : tensor<9xf32>
  return
}

// -----

func.func @StatelessTruncatedNormal_1() {
  %v0 = arith.constant dense<[9]> : tensor<1xi32>
  %v1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %v2 = "tf.StatelessTruncatedNormal"(%v0, %v1) : (tensor<1xi32>, tensor<2xi32>) -> (tensor<9xf32>)
  check.expect_almost_eq_const %v2, dense<[0.54411, 0.20738, 0.073564, 0.046435, 0.168206, -1.685033, 0.242029, 1.70345, 1.106068]> : tensor<9xf32>
  return
}

// -----

func.func @StatelessRandomNormalV2_1() {
  %v0 = arith.constant dense<[5]> : tensor<1xi32>
  %v1 = arith.constant dense<[5]> : tensor<1xui64>
  %v2 = arith.constant dense<[1, 2]> : tensor<2xui64>
  %v3 = arith.constant dense<1> : tensor<i32>
  %v4 = "tf.StatelessRandomNormalV2"(%v0, %v1, %v2, %v3) : (tensor<1xi32>, tensor<1xui64>, tensor<2xui64>, tensor<i32>) -> (tensor<5xf64>)
  check.expect_almost_eq_const %v4, dense<[-1.748564, 1.113328, 0.452154, 1.362818, -2.41703]> : tensor<5xf64>
  return
}

// -----

func.func @StatelessRandomUniformV2_1() {
  %v0 = arith.constant dense<[5]> : tensor<1xi32>
  %v1 = arith.constant dense<[5]> : tensor<1xui64>
  %v2 = arith.constant dense<[1, 2]> : tensor<2xui64>
  %v3 = arith.constant dense<1> : tensor<i32>
  %v4 = "tf.StatelessRandomUniformV2"(%v0, %v1, %v2, %v3) : (tensor<1xi32>, tensor<1xui64>, tensor<2xui64>, tensor<i32>) -> (tensor<5xf64>)
  check.expect_almost_eq_const %v4, dense<[0.11666, 0.840237, 0.356701, 0.050985, 0.053879]> : tensor<5xf64>
  return
}

// -----

func.func @StatelessRandomUniformIntV2_1() {
  %v0 = arith.constant dense<[5]> : tensor<1xi32>
  %v1 = arith.constant dense<[5]> : tensor<1xui64>
  %v2 = arith.constant dense<[1, 2]> : tensor<2xui64>
  %v3 = arith.constant dense<1> : tensor<i32>
  %v4 = arith.constant dense<-3> : tensor<i32>
  %v5 = arith.constant dense<9> : tensor<i32>
  %v6 = "tf.StatelessRandomUniformIntV2"(%v0, %v1, %v2, %v3, %v4, %v5) : (tensor<1xi32>, tensor<1xui64>, tensor<2xui64>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<5xi32>)
  check.expect_eq_const %v6, dense<[4, 0, 1, 7, 4]> : tensor<5xi32>
  return
}

// -----

func.func @StatelessRandomUniformFullIntV2_1() {
  %v0 = arith.constant dense<[2]> : tensor<1xi32>
  %v1 = arith.constant dense<[5]> : tensor<1xui64>
  %v2 = arith.constant dense<[1, 2]> : tensor<2xui64>
  %v3 = arith.constant dense<1> : tensor<i32>
  %v4 = "tf.StatelessRandomUniformFullIntV2"(%v0, %v1, %v2, %v3) : (tensor<1xi32>, tensor<1xui64>, tensor<2xui64>, tensor<i32>) -> (tensor<2xi64>)
  check.expect_eq_const %v4, dense<[5704845317768338903, 6162861916808901020]> : tensor<2xi64>
  return
}

// -----

func.func @StatelessRandomGetKeyCounter_1() {
  %v0 = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %v1, %v1_1 = "tf.StatelessRandomGetKeyCounter"(%v0) : (tensor<2xi32>) -> (tensor<1xui64>, tensor<2xui64>)
  check.expect_eq_const %v1, dense<[17920545180917238815]> : tensor<1xui64>
  check.expect_eq_const %v1_1, dense<[0, 139143306436182141]> : tensor<2xui64>
  return
}

// -----

func.func @StatelessMultinomial_1() {
  %v0 = arith.constant dense<[[0.625, 0.0, 0.5]]> : tensor<1x3xf32>
  %v1 = arith.constant dense<6> : tensor<i32>
  %v2 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %v3 = "tf.StatelessMultinomial"(%v0, %v1, %v2) : (tensor<1x3xf32>, tensor<i32>, tensor<2xi32>) -> (tensor<1x6xi64>)
  check.expect_eq_const %v3, dense<[[2, 2, 0, 2, 1, 1]]> : tensor<1x6xi64>
  return
}

// -----

func.func @RandomStandardNormal_1() {
  %v0 = arith.constant dense<[5]> : tensor<1xi32>
  %v1 = "tf.RandomStandardNormal"(%v0) {seed = 3, seed2 = 4} : (tensor<1xi32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.289622, -0.273451, -0.298659, 0.131094, -0.2824]> : tensor<5xf32>
  return
}

// -----

func.func @RandomUniform_1() {
  %v0 = arith.constant dense<[5]> : tensor<1xi32>
  %v1 = "tf.RandomUniform"(%v0) {seed = 3, seed2 = 4} : (tensor<1xi32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %v1, dense<[0.923737, 0.37043, 0.948198, 0.81583, 0.539564]> : tensor<5xf32>
  return
}

// -----

func.func @RngReadAndSkip_1() {
  %v0 = arith.constant dense<[1, 2, 3]> : tensor<3xi64>
  %v1 = "tf.VarHandleOp"() {container = "", shared_name = "resource"} : () -> (tensor<!tf_type.resource<tensor<3xi64>>>)
  "tf.AssignVariableOp"(%v1, %v0) : (tensor<!tf_type.resource<tensor<3xi64>>>, tensor<3xi64>) -> ()
  %v3 = arith.constant dense<1> : tensor<i32>
  %v4 = arith.constant dense<5> : tensor<ui64>
  %v5 = "tf.RngReadAndSkip"(%v1, %v3, %v4) : (tensor<!tf_type.resource<tensor<3xi64>>>, tensor<i32>, tensor<ui64>) -> (tensor<3xi64>)
  check.expect_eq_const %v5, dense<[1, 2, 3]> : tensor<3xi64>
  %v7 = "tf.ReadVariableOp"(%v1) : (tensor<!tf_type.resource<tensor<3xi64>>>) -> (tensor<3xi64>)
  check.expect_eq_const %v7, dense<[1281, 2, 3]> : tensor<3xi64>
  return
}
