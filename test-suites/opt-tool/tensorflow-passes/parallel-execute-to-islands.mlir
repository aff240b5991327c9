// RUN: opt-tool %s --tf-parallel-execute-to-islands --split-input-file --verify-diagnostics | FileCheck %s

// Each region gets an island, and one whose results go unused is still fetched.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @branches(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = tf_executor.graph {
// CHECK-NEXT:      %[[OUTPUTS:[^ ,]+]], %[[CONTROL:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf.Sin"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V1]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      %[[OUTPUTS_0:[^ ,]+]], %[[CONTROL_1:[^ ,]+]] = tf_executor.island {
// CHECK-NEXT:        %[[V1:[^ ,]+]] = "tf.Cos"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:        tf_executor.yield %[[V1]] : tensor<4xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %[[OUTPUTS_0]], %[[CONTROL]] : tensor<4xf32>, !tf_executor.control{{$}}
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @branches(%x: !v) -> !v {
  %out = tf_executor.graph {
    %y:3 = tf_executor.island {
      %z:2 = "tf_device.parallel_execute"() ({
        %0 = "tf.Sin"(%x) : (!v) -> !v
        tf_device.return %0 : !v
      }, {
        %0 = "tf.Cos"(%x) : (!v) -> !v
        tf_device.return %0 : !v
      }) : () -> (!v, !v)
      tf_executor.yield %z#0, %z#1 : !v, !v
    }
    tf_executor.fetch %y#1 : !v
  }
  return %out : !v
}

// -----

// Every island must wrap one op.

func.func @coarse() {
  tf_executor.graph {
    // expected-error @+1 {{must perfectly wrap a single op}}
    tf_executor.island {
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
