// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

!v = tensor<3xf32>
!any = tensor<?xf32>
!flag = tensor<i1>
!count = tensor<i32>

func.func private @negate(%x: !v) -> !v {
  %0 = "tf.Neg"(%x) : (!v) -> !v
  return %0 : !v
}

func.func private @square(%x: !v) -> !v {
  %0 = "tf.Square"(%x) : (!v) -> !v
  return %0 : !v
}

// The call keeps the effects that the branch may have.
// CHECK-LABEL: @constant_if(
// CHECK-NEXT: %[[V0:.*]] = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @negate}>
// CHECK-NEXT: %[[V1:.*]] = "tf.StatefulPartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @square}>
// CHECK-NEXT: return %[[V0]], %[[V1]] :
func.func @constant_if(%x: !v) -> (!v, !v) {
  %yes = "tf.Const"() {value = dense<true> : !flag} : () -> !flag
  %no = "tf.Const"() {value = dense<false> : !flag} : () -> !flag
  %0 = "tf.If"(%yes, %x) {then_branch = @negate, else_branch = @square, is_stateless = true} : (!flag, !v) -> !v
  %1 = "tf.If"(%no, %x) {then_branch = @negate, else_branch = @square, is_stateless = false} : (!flag, !v) -> !v
  return %0, %1 : !v, !v
}

// CHECK-LABEL: @output_shapes(
// CHECK-NEXT: %[[V0:.*]] = "tf.If"(%arg0, %arg1) <{else_branch = @square, is_stateless = true, then_branch = @negate}>
// CHECK-NEXT: return %[[V0]] :
func.func @output_shapes(%flag: !flag, %x: !v) -> !v {
  %0 = "tf.If"(%flag, %x) {then_branch = @negate, else_branch = @square, is_stateless = true,
                           output_shapes = [#tf_type.shape<3>]} : (!flag, !v) -> !v
  return %0 : !v
}

// CHECK-LABEL: @constant_if_region(
// CHECK-NEXT: %[[V0:.*]] = "tf.Square"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Cast"(%[[V0]]) <{Truncate = false}> : (tensor<3xf32>) -> tensor<?xf32>
// CHECK-NEXT: return %[[V1]] :
func.func @constant_if_region(%x: !v) -> !any {
  %no = "tf.Const"() {value = dense<false> : !flag} : () -> !flag
  %0 = "tf.IfRegion"(%no) ({
    %1 = "tf.Neg"(%x) : (!v) -> !v
    "tf.Yield"(%1) : (!v) -> ()
  }, {
    %1 = "tf.Square"(%x) : (!v) -> !v
    "tf.Yield"(%1) : (!v) -> ()
  }) {is_stateless = true} : (!flag) -> !any
  return %0 : !any
}

// Both branches yield `%y` first.
// CHECK-LABEL: @common_result(
// CHECK-NEXT: %[[V0:.*]] = "tf.IfRegion"(%arg0) <{is_stateless = true}> ({
// CHECK-NEXT: %[[V1:.*]] = "tf.Neg"(%arg1)
// CHECK-NEXT: "tf.Yield"(%[[V1]])
// CHECK-NEXT: }, {
// CHECK-NEXT: "tf.Yield"(%arg1)
// CHECK-NEXT: })
// CHECK-NEXT: return %arg2, %[[V0]] :
func.func @common_result(%flag: !flag, %x: !v, %y: !v) -> (!v, !v) {
  %0:2 = "tf.IfRegion"(%flag) ({
    %1 = "tf.Neg"(%x) : (!v) -> !v
    "tf.Yield"(%y, %1) : (!v, !v) -> ()
  }, {
    "tf.Yield"(%y, %x) : (!v, !v) -> ()
  }) {is_stateless = true} : (!flag) -> (!v, !v)
  return %0#0, %0#1 : !v, !v
}

// CHECK-LABEL: @implicit_cast(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<[2, 0]> : tensor<2xi32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<2> : tensor<i32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<3xf32>) -> tensor<?xf32>
// CHECK-NEXT: %[[V1:.*]] = "tf.WhileRegion"(%[[V0]]) <{is_stateless = true, shape_invariant}> ({
// CHECK-NEXT: ^bb0(%arg1: tensor<?xf32>):
// CHECK-NEXT: %[[V2:.*]] = "tf.Size"(%arg1)
// CHECK-NEXT: %[[V3:.*]] = "tf.Greater"(%[[V2]], %[[CST_1]])
// CHECK-NEXT: "tf.Yield"(%[[V3]])
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%arg1: tensor<?xf32>):
// CHECK-NEXT: %[[V2:.*]] = "tf.GatherV2"(%arg1, %[[CST_0]], %[[CST]])
// CHECK-NEXT: "tf.Yield"(%[[V2]])
// CHECK-NEXT: })
// CHECK-NEXT: return %[[V1]] :
func.func @implicit_cast(%x: !v) -> !any {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%now: !any):
    %two = "tf.Const"() {value = dense<2> : !count} : () -> !count
    %size = "tf.Size"(%now) : (!any) -> !count
    %more = "tf.Greater"(%size, %two) : (!count, !count) -> !flag
    "tf.Yield"(%more) : (!flag) -> ()
  }, {
  ^bb0(%now: !any):
    %indices = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
    %axis = "tf.Const"() {value = dense<0> : !count} : () -> !count
    %next = "tf.GatherV2"(%now, %indices, %axis) : (!any, tensor<2xi32>, !count) -> !any
    "tf.Yield"(%next) : (!any) -> ()
  }) {is_stateless = true, shape_invariant} : (!v) -> !any
  return %0 : !any
}

// Only the assertion that may fail stays.
// CHECK-LABEL: @assertions(
// CHECK-NEXT: "tf.Assert"(%arg0, %arg1)
// CHECK-NEXT: return
func.func @assertions(%flag: !flag, %x: !v) {
  %yes = "tf.Const"() {value = dense<true> : !flag} : () -> !flag
  "tf.Assert"(%yes, %x) : (!flag, !v) -> ()
  "tf.Assert"(%flag, %x) : (!flag, !v) -> ()
  return
}
