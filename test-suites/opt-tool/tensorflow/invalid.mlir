// RUN: opt-tool %s --split-input-file --verify-diagnostics

// expected-error@+1 {{unknown type in TF graph dialect: strong}}
func.func private @f(!tf_type.strong)

// -----
func.func @f(%x: tensor<i1>) {
  // expected-error@+1 {{operand #0 must be tensor of floating-point values, but got 'tensor<i1>'}}
  %0 = "tf.Floor"(%x) : (tensor<i1>) -> tensor<i1>
  return
}

// -----
func.func @f(%x: tensor<5x3xf32>) {
  %shape = "tf.Const"() {value = dense<[2, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error@+1 {{number of elements be a multiple of 2, but got 15}}
  %0 = "tf.Reshape"(%x, %shape) : (tensor<5x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----
func.func @f(%x: tensor<1x9x9x2xf32>, %w: tensor<3x3x2x5xf32>) {
  // expected-error@+2 {{inferred type(s) 'tensor<1x4x7x5xf32>' are incompatible}}
  // expected-error@+1 {{failed to infer returned types}}
  %0 = "tf.Conv2D"(%x, %w) {padding = "VALID", strides = [1, 2, 1, 1]} : (tensor<1x9x9x2xf32>, tensor<3x3x2x5xf32>) -> tensor<1x5x7x5xf32>
  return
}

// -----
func.func @f(%x: tensor<2x3xf32>, %y: tensor<4x5xf32>, %axis: tensor<i32>) {
  // expected-error@+1 {{expected dimension at index 1: 3}}
  %0 = "tf.ConcatV2"(%x, %y, %axis) : (tensor<2x3xf32>, tensor<4x5xf32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----
func.func private @branch(tensor<3xf32>)
func.func @f(%flag: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error@+1 {{'then_branch' input type tensor<3xf32> is incompatible with input type tensor<2xf32> at index 0}}
  "tf.If"(%flag, %x) {then_branch = @branch, else_branch = @branch, is_stateless = true} : (tensor<i1>, tensor<2xf32>) -> ()
  return
}

// -----
func.func @f() {
  tf_executor.graph {
    // expected-error@+1 {{unallowed inside a tf_executor.graph region}}
    "tf.NoOp"() : () -> ()
  }
  return
}

// -----
func.func @f(%x: tensor<f32>) {
  // expected-error@+1 {{expects number of operands for replicated input 0 to be 'n' (4), got 1}}
  tf_device.replicate([%x] as %own: tensor<f32>) {n = 4 : i32} {}
  return
}

// -----
module attributes {tf_saved_model.semantics} {
  // expected-error@+1 {{non-exported function @helper should be private}}
  func.func @helper() {
    return
  }
}

// -----
// expected-error@+1 {{expects 1 returned values but tfg.return has 0 operands}}
tfg.func @f() -> (tensor<f32>) {
  return
}
