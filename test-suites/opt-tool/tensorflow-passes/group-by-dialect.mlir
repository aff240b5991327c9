// RUN: opt-tool %s --tf-order-by-dialect --tf-group-by-dialect --split-input-file --verify-diagnostics | FileCheck %s

// Each run of one dialect becomes a function.

!v = tensor<4xf32>

// CHECK-LABEL: func.func @mixed(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = call @tf1(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = call @mhlo2(%[[ARG0]], %[[V0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func @tf1(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> attributes {dialect = "tf"} {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.Sin"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.Cos"(%[[V0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
// CHECK-LABEL: func.func @mhlo2(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<4xf32>, %[[ARG1:[^ ,]+]]: tensor<4xf32>) -> tensor<4xf32> attributes {dialect = "mhlo"} {
// CHECK-NEXT:    %[[V0:[^ ,]+]] = mhlo.negate %[[ARG0]] : tensor<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,]+]] = mhlo.add %[[V0]], %[[ARG1]] : tensor<4xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @mixed(%x: !v) -> (!v, !v) {
  %0 = "tf.Sin"(%x) : (!v) -> !v
  %1 = mhlo.negate %x : !v
  %2 = "tf.Cos"(%0) : (!v) -> !v
  %3 = mhlo.add %1, %2 : !v
  return %2, %3 : !v, !v
}

// -----

// Numbers run on through the module, and each block takes one.

// CHECK-LABEL: func.func @first(
// CHECK-NEXT:    call @tf1
// CHECK-LABEL: func.func @second(
// CHECK-NEXT:    call @tf3
func.func @first() {
  "tf.NoOp"() : () -> ()
  return
}
func.func @second() {
  "tf.NoOp"() : () -> ()
  return
}

// -----

// A branch cannot move into a function.

func.func @branches() {
  // expected-error @+1 {{cannot become a call, as it ends its block}}
  cf.br ^next
^next:
  return
}

// -----

// The new functions are public, which a SavedModel allows only for those that it exports.

module attributes {tf_saved_model.semantics} {
  func.func private @helper() {
    // expected-error @+1 {{cannot go into a public function of a SavedModel}}
    "tf.NoOp"() : () -> ()
    return
  }
}

// -----

// The new functions go into the outer module.

module {
  module {
    func.func @inner() {
      // expected-error @+1 {{may hide the module's functions}}
      "tf.NoOp"() : () -> ()
      return
    }
  }
}
