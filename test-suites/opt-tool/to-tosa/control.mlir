// Branches, loops, calls and variables.
// RUN: opt-tool --tf-tfl-to-tosa-pipeline --verify-results %s 2>%t | FileCheck %s --implicit-check-not='"tf'
// RUN: FileCheck %s --check-prefix=SAME < %t
// SAME: no difference

// The constants of a region are its own, and all else that it uses is passed to it.
// RUN: opt-tool --tf-tfl-to-tosa-pipeline --tosa-isolate-regions --verify-results %s | FileCheck %s --check-prefix=ISOLATED
// ISOLATED-LABEL: @lite_loop(
// ISOLATED: tosa.while_loop (%arg2 = %{{.*}}, %arg3 = %arg0, %arg4 = %arg1)
// ISOLATED-NEXT: dense<3>
// ISOLATED: tosa.cond_if %arg4 (%arg5 = %arg3)

!q = !quant.uniform<i8:f32, 0.5:3>

// CHECK: tosa.variable @total = dense<7> : tensor<2xi8>
// CHECK-LABEL: @accumulate(
// CHECK: tosa.variable_read @total : tensor<2xi8>
// CHECK: tosa.variable_write @total
func.func @accumulate(%a: tensor<2x!q>) -> tensor<2x!q> {
  "tfl.call_once"() {session_init_function = "start"} : () -> ()
  %0 = "tfl.var_handle"() {container = "", shared_name = "total"} : () -> tensor<!tf_type.resource>
  %1 = "tfl.read_variable"(%0) : (tensor<!tf_type.resource>) -> tensor<2x!q>
  %2 = tfl.add %1, %a {fused_activation_function = "NONE"} : tensor<2x!q>
  "tfl.assign_variable"(%0, %a) : (tensor<!tf_type.resource>, tensor<2x!q>) -> ()
  return %2 : tensor<2x!q>
}

// CHECK-NOT: @start
func.func private @start() {
  %0 = "tfl.var_handle"() {container = "", shared_name = "total"} : () -> tensor<!tf_type.resource>
  %1 = "tfl.pseudo_qconst"() {qtype = tensor<2x!q>, value = dense<7> : tensor<2xi8>} : () -> tensor<2x!q>
  "tfl.assign_variable"(%0, %1) : (tensor<!tf_type.resource>, tensor<2x!q>) -> ()
  return
}

// CHECK-LABEL: @lite_loop(
// CHECK: tosa.while_loop
// CHECK: tosa.cond_if
func.func @lite_loop(%a: tensor<2xf32>, %c: tensor<i1>) -> tensor<2xf32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %three = arith.constant dense<3> : tensor<i32>
  %0:2 = "tfl.while"(%zero, %a) ({
  ^bb0(%i: tensor<i32>, %x: tensor<2xf32>):
    %more = tfl.less(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %x: tensor<2xf32>):
    %next = tfl.add %i, %one {fused_activation_function = "NONE"} : tensor<i32>
    %y = "tfl.if"(%c) ({
      %1 = "tfl.tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      "tfl.yield"(%1) : (tensor<2xf32>) -> ()
    }, {
      %1 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      "tfl.yield"(%1) : (tensor<2xf32>) -> ()
    }) : (tensor<i1>) -> tensor<2xf32>
    "tfl.yield"(%next, %y) : (tensor<i32>, tensor<2xf32>) -> ()
  }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}

// CHECK-LABEL: @tf_loop(
// CHECK: tosa.while_loop
// CHECK: tosa.cond_if
func.func @tf_loop(%a: tensor<2xf32>, %c: tensor<i1>) -> tensor<2xf32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.WhileRegion"(%zero, %a) ({
  ^bb0(%i: tensor<i32>, %x: tensor<2xf32>):
    %more = "tf.LessEqual"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %x: tensor<2xf32>):
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %y = "tf.IfRegion"(%c) ({
      %1 = "tf.Sin"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      "tf.Yield"(%1) : (tensor<2xf32>) -> ()
    }, {
      "tf.Yield"(%x) : (tensor<2xf32>) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> tensor<2xf32>
    "tf.Yield"(%next, %y) : (tensor<i32>, tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}
