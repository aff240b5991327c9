// RUN: opt-tool %s --split-input-file --verify-diagnostics

// expected-error@+1 {{immutable global must have an initial value}}
ml_program.global private @bias : f32

// -----

ml_program.global private @bias(1.0 : f32) : f32
ml_program.func @train(%x: f32) {
  // expected-error@+1 {{cannot store to an immutable global @bias}}
  ml_program.global_store @bias = %x : f32
  ml_program.return
}

// -----

ml_program.global private mutable @step : i64
ml_program.func @count() {
  // expected-error@+1 {{cannot load from global typed 'i64' as 'i32'}}
  %0 = ml_program.global_load @step : i32
  ml_program.return
}

// -----

ml_program.subgraph @identity(%x: f32) -> f32 {
  // expected-error@+1 {{has 0 operands, but enclosing function (@identity) outputs 1}}
  ml_program.output
}
