// RUN: opt-tool %s --tf-replicate-to-island --split-input-file --verify-diagnostics | FileCheck %s

// Each replica gets an island, on its own device.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @replicas(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>, %[[ARG2:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]]:2 = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf_device.launch"() <{device = "/GPU:0"}> ({
// CHECK-NEXT:          %[[V2:[^ ,]+]] = "tf.Exp"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:          tf_device.return %[[V2]] : tensor<4xf32>
// CHECK-NEXT:        }) : () -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V1]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[OUTPUTS_0:[^ ,]+]], %[[CONTROL_1:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf_device.launch"() <{device = "/GPU:1"}> ({
// CHECK-NEXT:          %[[V2:[^ ,]+]] = "tf.Exp"(%[[ARG1]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:          tf_device.return %[[V2]] : tensor<4xf32>
// CHECK-NEXT:        }) : () -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V1]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[OUTPUTS_2:[^ ,]+]], %[[CONTROL_3:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf_device.launch"() <{device = "/GPU:2"}> ({
// CHECK-NEXT:          %[[V2:[^ ,]+]] = "tf.Exp"(%[[ARG2]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:          tf_device.return %[[V2]] : tensor<4xf32>
// CHECK-NEXT:        }) : () -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V1]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS_2]], %[[OUTPUTS]], %[[CONTROL_1]] : tensor<4xf32>, tensor<4xf32>, !tf_executor.control{{$}}
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]]#0, %[[V0]]#1 : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
func.func @replicas(%a: !v, %b: !v, %d: !v) -> (!v, !v) {
  %out:2 = tf_executor.graph {
    %y:4 = tf_executor.island {
      %z:3 = tf_device.replicate([%a, %b, %d] as %x: !v) {n = 3 : i32, devices = {CORE = ["/GPU:0", "/GPU:1", "/GPU:2"]}} {
        %0 = "tf_device.launch"() ({
          %1 = "tf.Exp"(%x) : (!v) -> !v
          tf_device.return %1 : !v
        }) {device = "CORE"} : () -> !v
        tf_device.return %0 : !v
      }
      tf_executor.yield %z#0, %z#1, %z#2 : !v, !v, !v
    }
    tf_executor.fetch %y#2, %y#0 : !v, !v
  }
  return %out#0, %out#1 : !v, !v
}
