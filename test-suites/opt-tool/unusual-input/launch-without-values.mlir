// RUN: opt-tool %s --tf-launch-to-device-attribute --verify-diagnostics

// A launch cannot be dissolved unless its body gives each result that is used.

func.func @f() -> tensor<f32> {
  // expected-error @+1 {{has 1 results, but its body returns 0}}
  %0 = "tf_device.launch"() <{device = "cpu"}> ({ tf_device.return }) : () -> tensor<f32>
  return %0 : tensor<f32>
}
