// A loop ends at the limit even if all that it calls is outside the module.
// RUN: opt-tool %s --tf-functional-control-flow-to-regions --verify-results -o /dev/null 2>&1 | FileCheck %s
// CHECK: checked 1 of 1 changed function: no difference

func.func private @more(tensor<f32>) -> tensor<i1>
func.func private @step(tensor<f32>) -> tensor<f32>

func.func @loop(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.While"(%x) {cond = @more, body = @step, is_stateless = false} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
