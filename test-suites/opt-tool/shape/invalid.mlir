// RUN: opt-tool %s --split-input-file --verify-diagnostics

func.func @f(%a: !shape.size, %b: index) {
  // expected-error@+1 {{the result must be of type `size` to propagate them}}
  %0 = shape.div %b, %a : index, !shape.size -> index
  return
}

// -----

func.func @f(%a: !shape.shape) {
  // expected-error@+1 {{the result must be of type `shape` to propagate them}}
  %0 = shape.broadcast %a : !shape.shape -> tensor<?xindex>
  return
}

// -----

func.func @f(%a: tensor<2xindex>) {
  // expected-error@+1 {{required at least 2 input shapes}}
  %0 = shape.cstr_broadcastable %a : tensor<2xindex>
  return
}

// -----

func.func @f(%a: !shape.shape) {
  // expected-error@+1 {{ReduceOp body is expected to have 2 arguments}}
  shape.reduce(%a) : !shape.shape { shape.yield }
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{has more extents than the limit of 65536}}
  %0 = "shape.const_shape"() <{shape = dense<1> : tensor<1000000000000xindex>}> : () -> !shape.shape
  return
}

// -----

// expected-error@+1 {{shape function library @absent not found}}
module attributes {shape.lib = @absent} {}
