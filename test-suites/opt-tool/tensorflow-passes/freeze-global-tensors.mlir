// RUN: opt-tool %s --tf-saved-model-freeze-global-tensors --split-input-file --verify-diagnostics | FileCheck %s

// An immutable global becomes a constant, also in callees. A mutable one is refused.

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "weights", type = !v, value = dense<1.5> : !v} : () -> ()
  // CHECK:       module attributes {tf_saved_model.semantics} {
  // CHECK-LABEL: func.func @serve() -> (tensor<4xf32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["serve"]} {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.PartitionedCall"() <{config = "", config_proto = "", executor_type = "", f = @load}> : () -> tensor<4xf32>
  // CHECK-NEXT:    return %[[V0]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func @serve(%w: !r {tf_saved_model.bound_input = @weights}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.PartitionedCall"(%w) {config = "", config_proto = "", executor_type = "", f = @load} : (!r) -> !v
    return %0 : !v
  }
  // CHECK-LABEL: func.func private @load() -> tensor<4xf32> {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<1.500000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
  // CHECK-NEXT:    return %[[CST]] : tensor<4xf32>
  // CHECK-NEXT:  }
  func.func private @load(%w: !r) -> !v {
    %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
    return %0 : !v
  }
}

// -----

!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{is not immutable}}
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "weights", type = !v, value = dense<1.5> : !v} : () -> ()
  func.func @serve(%w: !r {tf_saved_model.bound_input = @weights}) -> (!v {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.PartitionedCall"(%w) {config = "", config_proto = "", executor_type = "", f = @load} : (!r) -> !v
    return %0 : !v
  }
  func.func private @load(%w: !r) -> !v {
    %0 = "tf.ReadVariableOp"(%w) : (!r) -> !v
    return %0 : !v
  }
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// Handles are followed into the functions of branches and loops.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "g", type = !v, value = dense<2.0> : !v} : () -> ()
  // CHECK-LABEL: func.func @functional(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["functional"]} {
  // CHECK-NEXT:    %[[V0:[^ ,]+]] = "tf.If"(%[[ARG0]], %[[ARG0]]) <{else_branch = @test, is_stateless = true, then_branch = @test}> : (tensor<i1>, tensor<i1>) -> tensor<i1>
  // CHECK-NEXT:    %[[V1:[^ ,]+]] = "tf.While"(%[[V0]]) <{body = @step, cond = @test, is_stateless = true}> : (tensor<i1>) -> tensor<i1>
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
  // CHECK-NEXT:    return{{$}}
  // CHECK-NEXT:  }
  func.func @functional(%c: !b {tf_saved_model.index_path = [0]}, %g: !r {tf_saved_model.bound_input = @g})
      attributes {tf_saved_model.exported_names = ["functional"]} {
    %0 = "tf.If"(%c, %c, %g) {then_branch = @test, else_branch = @test, is_stateless = true} : (!b, !b, !r) -> !b
    %1:2 = "tf.While"(%0, %g) {cond = @test, body = @step, is_stateless = true} : (!b, !r) -> (!b, !r)
    %2 = "tf.ReadVariableOp"(%1#1) : (!r) -> !v
    return
  }
  // CHECK-LABEL: func.func private @test(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>) -> tensor<i1> {
  // CHECK-NEXT:    %[[CST:[^ ,]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
  // CHECK-NEXT:    return %[[ARG0]] : tensor<i1>
  // CHECK-NEXT:  }
  func.func private @test(%c: !b, %g: !r) -> !b {
    %0 = "tf.ReadVariableOp"(%g) : (!r) -> !v
    return %c : !b
  }
  // CHECK-LABEL: func.func private @step(
  // CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>) -> tensor<i1> {
  // CHECK-NEXT:    return %[[ARG0]] : tensor<i1>
  // CHECK-NEXT:  }
  func.func private @step(%c: !b, %g: !r) -> (!b, !r) {
    return %c, %g : !b, !r
  }
}

// -----

!v = tensor<4xf32>
!b = tensor<i1>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "g", type = !v, value = dense<2.0> : !v} : () -> ()
  func.func @aliased(%c: !b {tf_saved_model.index_path = [0]}, %g: !r {tf_saved_model.bound_input = @g})
      attributes {tf_saved_model.exported_names = ["aliased"]} {
    // expected-error @+1 {{could not rewrite use of immutable bound input}}
    %0 = "tf.Identity"(%g) : (!r) -> !r
    return
  }
}
