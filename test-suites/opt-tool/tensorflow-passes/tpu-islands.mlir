// RUN: opt-tool %s --tf-executor-tpu-v1-island-outlining --tf-executor-tpu-v1-island-inlining --split-input-file --verify-diagnostics | FileCheck %s

// Outlining TPU islands and inlining them again keeps their ops.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @step(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf.Sin"(%[[ARG0]]) {_xla_compile_device_type = "TPU"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        %[[V2:[^ ,]+]] = "tf.Cos"(%[[V1]]) {_xla_compile_device_type = "TPU"} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V2]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS]] : tensor<4xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @step(%x: !v) -> !v {
  %out = tf_executor.graph {
    %y, %done = tf_executor.island {
      %0 = "tf.Sin"(%x) {_xla_compile_device_type = "TPU"} : (!v) -> !v
      %1 = "tf.Cos"(%0) {_xla_compile_device_type = "TPU"} : (!v) -> !v
      tf_executor.yield %1 : !v
    }
    tf_executor.fetch %y : !v
  }
  return %out : !v
}
