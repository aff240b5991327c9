// RUN: opt-tool --mlir-to-graphdef --split-input-file --verify-diagnostics %s

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{attribute '_a': a GraphDef has no form f}}
    %c = tf_executor.island wraps "tf.NoOp"() {_a = {b = 1}} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{the members of a list must be of one kind}}
    %c = tf_executor.island wraps "tf.NoOp"() {_a = [1, "b"]} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{TensorFlow has no data type for 'i7'}}
    %c = tf_executor.island wraps "tf.NoOp"() {_a = i7} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{malformed shape: 'size' has no valid value}}
    %c = tf_executor.island wraps "tf.NoOp"() {_a = "tfshape$dim { size: x }"} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{malformed shape: the text ends inside a message}}
    %c = tf_executor.island wraps "tf.NoOp"() {_a = "tfshape$dim {"} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    // expected-error @+1 {{it is not a TensorFlow op}}
    %v, %c = tf_executor.island wraps "arith.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    tf_executor.fetch
  }
  return
}

// -----

// expected-error @+1 {{entry function `main` must be present}}
module {}

// -----

func.func @main() {
  // expected-error @+1 {{first op in function is not a tf_executor.graph}}
  return
}

// -----

// expected-error @+1 {{it has 1 inputs, but its tf.entry_function names 2}}
func.func @main(%x: tensor<f32>) attributes {tf.entry_function = {inputs = "a,b"}} {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
// expected-error @+1 {{argument #0: a FunctionDef has no place for 'tf.device'}}
func.func @placed(%x: tensor<f32> {tf.device = "/CPU:0"}) {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

// -----

func.func @main() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
func.func @custom() -> tensor<f32> {
  %r = tf_executor.graph {
    // expected-error @+1 {{a function must name the outputs that it uses}}
    %v, %c = tf_executor.island wraps "tf.MyOwnOp"() : () -> tensor<f32>
    tf_executor.fetch %v : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

func.func @main() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
// expected-error @+1 {{a GraphDef holds only functions}}
module {}
