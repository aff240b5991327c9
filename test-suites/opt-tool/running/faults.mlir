// RUN: opt-tool %s --split-input-file --allow-unregistered-dialect --run --max-steps 100000 --max-memory 10000 --verify-diagnostics

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  // expected-error @below {{'arith.divsi' op has undefined behavior: it divides by zero}}
  %0 = arith.divsi %zero, %zero : i32
  return %0 : i32
}

// -----

func.func @main() {
  %no = arith.constant false
  // expected-error @below {{'cf.assert' op failed: out of luck}}
  cf.assert %no, "out of luck"
  return
}

// -----

func.func @main() {
  %0 = ub.poison : i1
  // expected-error @below {{has undefined behavior: it reads poison}}
  scf.if %0 {
  }
  return
}

// -----

func.func @main(%x: tensor<?xi32>) -> tensor<3xi32> {
  // expected-error @below {{a value of type tensor<3xi32> has the shape [1]}}
  %0 = tensor.cast %x : tensor<?xi32> to tensor<3xi32>
  return %0 : tensor<3xi32>
}

// -----

func.func @main() -> i32 {
  %0 = memref.alloc() : memref<i32>
  memref.dealloc %0 : memref<i32>
  // expected-error @below {{'memref.load' op has undefined behavior}}
  %1 = memref.load %0[] : memref<i32>
  return %1 : i32
}

// -----

func.func @main() {
  // expected-error @below {{'my.op' op has no kernel}}
  "my.op"() : () -> ()
  return
}

// -----

func.func private @outside()

func.func @main() {
  // expected-error @below {{has no kernel for @outside, which has no body}}
  call @outside() : () -> ()
  return
}

// -----

func.func @main() {
  %yes = arith.constant true
  // expected-error @below {{passed the limit of 100000 steps}}
  scf.while : () -> () {
    scf.condition(%yes)
  } do {
    scf.yield
  }
  return
}

// -----

func.func @main() {
  // expected-error @below {{passed the limit of 10000 nested calls and regions}}
  call @main() : () -> ()
  return
}

// -----

func.func @main() -> tensor<10000xi32> {
  // expected-error @below {{passed the limit of 10000 bytes}}
  %0 = stablehlo.iota dim = 0 : tensor<10000xi32>
  return %0 : tensor<10000xi32>
}

// -----

// Each value is freed after its last use, so the chain fits.
func.func @main() {
  %0 = stablehlo.iota dim = 0 : tensor<2000xi32>
  %1 = stablehlo.negate %0 : tensor<2000xi32>
  %2 = stablehlo.negate %1 : tensor<2000xi32>
  return
}

// -----

func.func @wait(%token: !stablehlo.token) {
  // expected-error @below {{it waits for data that nothing sends}}
  %0:2 = "stablehlo.recv"(%token) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>, is_host_transfer = true}
    : (!stablehlo.token) -> (tensor<i32>, !stablehlo.token)
  return
}

func.func @main() {
  %0 = stablehlo.after_all : !stablehlo.token
  "interpreter.run_parallel"(%0, %0) {programs = [[@wait], [@wait]]} : (!stablehlo.token, !stablehlo.token) -> ()
  return
}
