// RUN: opt-tool --split-input-file --verify-diagnostics %s

func.func @returns(%x: i64) -> i32 {
  // expected-error@+1 {{doesn't match function result type}}
  tfrt.return %x : i64
}

// -----

func.func private @branch(i32)
func.func @branches(%c: i1, %x: f32) {
  // expected-error@+1 {{operand type mismatch: expected operand type 'i32', but provided 'f32'}}
  tfrt.cond %c @branch @branch(%x) : (f32) -> ()
  tfrt.return
}

// -----

func.func @calls() {
  // expected-error@+1 {{'missing' does not reference a valid function}}
  tfrt.call @missing() : () -> ()
  tfrt.return
}

// -----

func.func @region_results(%n: i32, %x: f32) {
  // expected-error@+1 {{region returns (), not ('f32')}}
  %0 = tfrt.repeat.i32 %n, %x : f32 {
    tfrt.return
  }
  tfrt.return
}

// -----

func.func @no_else(%c: i1, %x: f32) {
  %0 = tfrt.if %c, %x : (f32) -> (f32) {
    tfrt.return %x : f32
  }
  // expected-error@+1 {{expected 'else' in 'tfrt.if' with results}}
  tfrt.return
}

// -----

func.func @function_attrs(%h: !corert.ophandler) {
  // expected-error@+1 {{each op_func_attr should be a key-value pair, where the key is a string and the value is a string}}
  corert.executeop(%h) "tf.Run"() {} {f = 1}
  tfrt.return
}

// -----

func.func @result_count(%h: !corert.ophandler) {
  // expected-error@+1 {{cannot have 99999999999 results}}
  corert.executeop(%h) "tf.Run"() : 99999999999
  tfrt.return
}

// -----

func.func @conversions(%h: !corert.tensorhandle) {
  // expected-error@+1 {{each operand has a result}}
  tfrt_fallback_async.corert_tensorhandle_to_fallback_tensor %h {device = ""} : (!corert.tensorhandle) -> ()
  tfrt.return
}

// -----

// expected-error@+1 {{Undefined attributes are used: U, V}}
tfr.func @tf__op_(!tfr.tensor<T>, !tfr.tensor<U>) -> (!tfr.tensor<U>, !tfr.tensor<V>) attributes {T}

// -----

tfr.func @tf__op(%x: !tfr.tensor) -> !tfr.tensor {
  // expected-error@+1 {{it returns as many values as its function}}
  tfr.return
}
