// RUN: opt-tool %s --split-input-file --interpret --verify-diagnostics --verify-roundtrip

func.func @unequal() {
  %0 = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  // expected-error @below {{element [1, 0] is 3, but 5 was expected}}
  check.expect_eq_const %0, dense<[[1, 2], [5, 4]]> : tensor<2x2xi32>
  return
}

// -----

func.func @beyond_tolerance() {
  %0 = stablehlo.constant dense<1.0> : tensor<f32>
  check.expect_almost_eq_const %0, dense<1.25> : tensor<f32> {tolerance = 0.5 : f64}
  // expected-error @below {{is 1.0, but 1.25 was expected}}
  check.expect_almost_eq_const %0, dense<1.25> : tensor<f32>
  return
}

// -----

func.func @nan_is_near_nothing_else() {
  %0 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
  %1 = stablehlo.constant dense<0.0> : tensor<f32>
  check.expect_almost_eq %0, %0 : tensor<f32>
  // expected-error @below {{is NaN, but 0.0 was expected}}
  check.expect_almost_eq %0, %1, tolerance = 1000.0 : tensor<f32>
  return
}

// -----

func.func @last_places() {
  %0 = stablehlo.constant dense<0x3F800000> : tensor<f32>
  %1 = stablehlo.constant dense<0x3F800004> : tensor<f32>
  check.expect_close %0, %1, max_ulp_difference = 4, min_ulp_difference = 4 : tensor<f32>, tensor<f32>
  // expected-error @below {{is 1.0, but 1.0000005 was expected}}
  stablehlo.custom_call @check.expect_close(%0, %1) : (tensor<f32>, tensor<f32>) -> ()
  return
}

// -----

func.func @probed() {
  %0 = stablehlo.constant dense<1> : tensor<i32>
  %1 = interpreter.probe %0, probe_id = "p" : tensor<i32>
  check.expect_serialized_eq %1, probe_id = "p" : tensor<i32>
  // expected-error @below {{the probe has not run that often}}
  check.expect_serialized_eq %1, probe_id = "p", iter = 1 : tensor<i32>
  return
}
