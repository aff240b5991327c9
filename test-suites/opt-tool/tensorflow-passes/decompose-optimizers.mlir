// RUN: opt-tool %s --tf-device-decompose-resource-ops --verify-results | FileCheck %s

// Each optimizer's step becomes its formula. Some start from usual settings and averages: for infinite ones, or where a
// divisor is zero, the formula and the kernel disagree on which results are NaN.

!v = tensor<4xf32>
!s = tensor<f32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>

// accum = accum * momentum + grad; var -= accum * lr
// CHECK-LABEL: @momentum(
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%[[V0]], %arg4)
// CHECK-NEXT: %[[V2:.*]] = "tf.AddV2"(%[[V1]], %arg3)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V2]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V3:.*]] = "tf.Mul"(%[[V2]], %arg2)
// CHECK-NEXT: %[[V4:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V5:.*]] = "tf.Sub"(%[[V4]], %[[V3]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V5]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @momentum(%var: !r, %accum: !r, %lr: !s, %grad: !v, %momentum: !s) {
  "tf.ResourceApplyMomentum"(%var, %accum, %lr, %grad, %momentum) : (!r, !r, !s, !v, !s) -> ()
  return
}

// accum = accum * momentum + grad; var -= grad * lr + accum * momentum * lr
// CHECK-LABEL: @nesterov(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<3.750000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<7.500000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%[[V0]], %[[CST_1]])
// CHECK-NEXT: %[[V2:.*]] = "tf.AddV2"(%[[V1]], %arg2)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V2]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V3:.*]] = "tf.Mul"(%arg2, %[[CST_0]])
// CHECK-NEXT: %[[V4:.*]] = "tf.Mul"(%[[V2]], %[[CST]])
// CHECK-NEXT: %[[V5:.*]] = "tf.AddV2"(%[[V3]], %[[V4]])
// CHECK-NEXT: %[[V6:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V7:.*]] = "tf.Sub"(%[[V6]], %[[V5]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V7]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @nesterov(%var: !r, %accum: !r, %grad: !v) {
  %lr = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %momentum = "tf.Const"() {value = dense<0.75> : !s} : () -> !s
  "tf.ResourceApplyMomentum"(%var, %accum, %lr, %grad, %momentum) {use_nesterov = true} : (!r, !r, !s, !v, !s) -> ()
  return
}

// accum = accum * momentum - grad * lr; var += accum
// CHECK-LABEL: @keras_momentum(
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%[[V0]], %arg4)
// CHECK-NEXT: %[[V2:.*]] = "tf.Mul"(%arg3, %arg2)
// CHECK-NEXT: %[[V3:.*]] = "tf.Sub"(%[[V1]], %[[V2]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V3]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V4:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V5:.*]] = "tf.AddV2"(%[[V4]], %[[V3]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V5]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @keras_momentum(%var: !r, %accum: !r, %lr: !s, %grad: !v, %momentum: !s) {
  "tf.ResourceApplyKerasMomentum"(%var, %accum, %lr, %grad, %momentum) : (!r, !r, !s, !v, !s) -> ()
  return
}

// accum += grad^2; var -= lr * grad / sqrt(accum)
// CHECK-LABEL: @adagrad(
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%arg3, %arg3)
// CHECK-NEXT: %[[V2:.*]] = "tf.AddV2"(%[[V0]], %[[V1]])
// CHECK-NEXT: %[[V3:.*]] = "tf.Mul"(%arg2, %arg3)
// CHECK-NEXT: %[[V4:.*]] = "tf.Sqrt"(%[[V2]])
// CHECK-NEXT: %[[V5:.*]] = "tf.Div"(%[[V3]], %[[V4]])
// CHECK-NEXT: %[[V6:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V7:.*]] = "tf.Sub"(%[[V6]], %[[V5]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V7]]) <{validate_shape = false}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V2]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @adagrad(%var: !r, %accum: !r, %lr: !s, %grad: !v) {
  "tf.ResourceApplyAdagrad"(%var, %accum, %lr, %grad) : (!r, !r, !s, !v) -> ()
  return
}

// accum += grad^2; var -= lr * grad / (sqrt(accum) + epsilon)
// CHECK-LABEL: @adagrad_v2(
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%arg4, %arg4)
// CHECK-NEXT: %[[V2:.*]] = "tf.AddV2"(%[[V0]], %[[V1]])
// CHECK-NEXT: %[[V3:.*]] = "tf.Mul"(%arg2, %arg4)
// CHECK-NEXT: %[[V4:.*]] = "tf.Sqrt"(%[[V2]])
// CHECK-NEXT: %[[V5:.*]] = "tf.AddV2"(%[[V4]], %arg3)
// CHECK-NEXT: %[[V6:.*]] = "tf.Div"(%[[V3]], %[[V5]])
// CHECK-NEXT: %[[V7:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V8:.*]] = "tf.Sub"(%[[V7]], %[[V6]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V8]]) <{validate_shape = false}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V2]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @adagrad_v2(%var: !r, %accum: !r, %lr: !s, %epsilon: !s, %grad: !v) {
  "tf.ResourceApplyAdagradV2"(%var, %accum, %lr, %epsilon, %grad) : (!r, !r, !s, !s, !v) -> ()
  return
}

// The formula writes the accumulator, so a step that must not do so stays.
// CHECK-LABEL: @frozen_accumulator(
// CHECK-NEXT: "tf.ResourceApplyAdagradV2"(%arg0, %arg1, %arg2, %arg3, %arg4) <{update_slots = false}>
// CHECK-NEXT: return
func.func @frozen_accumulator(%var: !r, %accum: !r, %lr: !s, %epsilon: !s, %grad: !v) {
  "tf.ResourceApplyAdagradV2"(%var, %accum, %lr, %epsilon, %grad) {update_slots = false} : (!r, !r, !s, !s, !v) -> ()
  return
}

// A step of Adagrad, which `l1` then moves towards zero and `l2` scales down.
// CHECK-LABEL: @proximal_adagrad(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<true> : tensor<i1>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[CST_2:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_3:.*]] = "tf.Const"() <{value = dense<1.250000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_4:.*]] = "tf.Const"() <{value = dense<2.500000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_5:.*]] = "tf.Const"() <{value = dense<[5.000000e-01, 1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<4xf32>}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[CST_5]])
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Square"(%arg2)
// CHECK-NEXT: %[[V2:.*]] = "tf.AddV2"(%[[V0]], %[[V1]])
// CHECK-NEXT: %[[V3:.*]] = "tf.Rsqrt"(%[[V2]])
// CHECK-NEXT: %[[V4:.*]] = "tf.Mul"(%[[V3]], %[[CST_2]])
// CHECK-NEXT: %[[V5:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V6:.*]] = "tf.Mul"(%arg2, %[[V4]])
// CHECK-NEXT: %[[V7:.*]] = "tf.Sub"(%[[V5]], %[[V6]])
// CHECK-NEXT: %[[V8:.*]] = "tf.Sign"(%[[V7]])
// CHECK-NEXT: %[[V9:.*]] = "tf.Abs"(%[[V7]])
// CHECK-NEXT: %[[V10:.*]] = "tf.Mul"(%[[V4]], %[[CST_3]])
// CHECK-NEXT: %[[V11:.*]] = "tf.Sub"(%[[V9]], %[[V10]])
// CHECK-NEXT: %[[V12:.*]] = "tf.Maximum"(%[[V11]], %[[CST_0]])
// CHECK-NEXT: %[[V13:.*]] = "tf.Mul"(%[[V8]], %[[V12]])
// CHECK-NEXT: %[[V14:.*]] = "tf.SelectV2"(%[[CST]], %[[V13]], %[[V7]])
// CHECK-NEXT: %[[V15:.*]] = "tf.Mul"(%[[V4]], %[[CST_4]])
// CHECK-NEXT: %[[V16:.*]] = "tf.Add"(%[[CST_1]], %[[V15]])
// CHECK-NEXT: %[[V17:.*]] = "tf.Div"(%[[V14]], %[[V16]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V17]]) <{validate_shape = false}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V2]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @proximal_adagrad(%var: !r, %accum: !r, %grad: !v) {
  %lr = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %l1 = "tf.Const"() {value = dense<0.125> : !s} : () -> !s
  %l2 = "tf.Const"() {value = dense<0.25> : !s} : () -> !s
  %old_accum = "tf.Const"() {value = dense<[0.5, 1.0, 2.0, 4.0]> : !v} : () -> !v
  "tf.AssignVariableOp"(%accum, %old_accum) : (!r, !v) -> ()
  "tf.ResourceApplyProximalAdagrad"(%var, %accum, %lr, %l1, %l2, %grad) : (!r, !r, !s, !s, !s, !v) -> ()
  return
}

// var -= lr * sqrt(1 - power2) / (1 - power1) * m / (sqrt(v) + epsilon), with the new averages m and v
// CHECK-LABEL: @adam(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<1.250000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<2.500000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<[5.000000e-01, 1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<4xf32>}>
// CHECK-NEXT: %[[CST_2:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_3:.*]] = "tf.Const"() <{value = dense<7.500000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_4:.*]] = "tf.Const"() <{value = dense<8.750000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_5:.*]] = "tf.Const"() <{value = dense<6.250000e-02> : tensor<f32>}>
// CHECK-NEXT: %[[CST_6:.*]] = "tf.Const"() <{value = dense<[5.000000e-01, -1.000000e+00, 0.000000e+00, 1.500000e+00]> : tensor<4xf32>}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[CST_6]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %[[CST_1]])
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%[[V0]], %[[CST_3]])
// CHECK-NEXT: %[[V2:.*]] = "tf.Mul"(%arg3, %[[CST_0]])
// CHECK-NEXT: %[[V3:.*]] = "tf.AddV2"(%[[V1]], %[[V2]])
// CHECK-NEXT: %[[V4:.*]] = "tf.ReadVariableOp"(%arg2)
// CHECK-NEXT: %[[V5:.*]] = "tf.Mul"(%[[V4]], %[[CST_4]])
// CHECK-NEXT: %[[V6:.*]] = "tf.Square"(%arg3)
// CHECK-NEXT: %[[V7:.*]] = "tf.Mul"(%[[V6]], %[[CST]])
// CHECK-NEXT: %[[V8:.*]] = "tf.AddV2"(%[[V5]], %[[V7]])
// CHECK-NEXT: %[[V9:.*]] = "tf.Mul"(%[[V3]], %[[CST_2]])
// CHECK-NEXT: %[[V10:.*]] = "tf.Sqrt"(%[[V8]])
// CHECK-NEXT: %[[V11:.*]] = "tf.AddV2"(%[[V10]], %[[CST_5]])
// CHECK-NEXT: %[[V12:.*]] = "tf.Div"(%[[V9]], %[[V11]])
// CHECK-NEXT: %[[V13:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V14:.*]] = "tf.Sub"(%[[V13]], %[[V12]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V14]]) <{validate_shape = false}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V3]]) <{validate_shape = false}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %[[V8]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @adam(%var: !r, %m: !r, %v: !r, %grad: !v) {
  %power1 = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %power2 = "tf.Const"() {value = dense<0.75> : !s} : () -> !s
  %lr = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %beta1 = "tf.Const"() {value = dense<0.75> : !s} : () -> !s
  %beta2 = "tf.Const"() {value = dense<0.875> : !s} : () -> !s
  %epsilon = "tf.Const"() {value = dense<0.0625> : !s} : () -> !s
  %old_m = "tf.Const"() {value = dense<[0.5, -1.0, 0.0, 1.5]> : !v} : () -> !v
  "tf.AssignVariableOp"(%m, %old_m) : (!r, !v) -> ()
  %old_v = "tf.Const"() {value = dense<[0.5, 1.0, 2.0, 4.0]> : !v} : () -> !v
  "tf.AssignVariableOp"(%v, %old_v) : (!r, !v) -> ()
  "tf.ResourceApplyAdam"(%var, %m, %v, %power1, %power2, %lr, %beta1, %beta2, %epsilon, %grad)
      : (!r, !r, !r, !s, !s, !s, !s, !s, !s, !v) -> ()
  return
}

// mom = mom * momentum + lr * grad / sqrt(ms + epsilon), with the new average ms; var -= mom
// CHECK-LABEL: @rms_prop(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<1.250000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<8.750000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_2:.*]] = "tf.Const"() <{value = dense<7.500000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_3:.*]] = "tf.Const"() <{value = dense<6.250000e-02> : tensor<f32>}>
// CHECK-NEXT: %[[CST_4:.*]] = "tf.Const"() <{value = dense<[5.000000e-01, 1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<4xf32>}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[CST_4]])
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%[[V0]], %[[CST_1]])
// CHECK-NEXT: %[[V2:.*]] = "tf.Square"(%arg3)
// CHECK-NEXT: %[[V3:.*]] = "tf.Mul"(%[[V2]], %[[CST]])
// CHECK-NEXT: %[[V4:.*]] = "tf.AddV2"(%[[V1]], %[[V3]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V4]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V5:.*]] = "tf.ReadVariableOp"(%arg2)
// CHECK-NEXT: %[[V6:.*]] = "tf.Mul"(%[[V5]], %[[CST_2]])
// CHECK-NEXT: %[[V7:.*]] = "tf.Mul"(%arg3, %[[CST_0]])
// CHECK-NEXT: %[[V8:.*]] = "tf.AddV2"(%[[V4]], %[[CST_3]])
// CHECK-NEXT: %[[V9:.*]] = "tf.Sqrt"(%[[V8]])
// CHECK-NEXT: %[[V10:.*]] = "tf.Div"(%[[V7]], %[[V9]])
// CHECK-NEXT: %[[V11:.*]] = "tf.AddV2"(%[[V6]], %[[V10]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %[[V11]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V12:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V13:.*]] = "tf.Sub"(%[[V12]], %[[V11]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V13]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @rms_prop(%var: !r, %ms: !r, %mom: !r, %grad: !v) {
  %lr = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %rho = "tf.Const"() {value = dense<0.875> : !s} : () -> !s
  %momentum = "tf.Const"() {value = dense<0.75> : !s} : () -> !s
  %epsilon = "tf.Const"() {value = dense<0.0625> : !s} : () -> !s
  %old_ms = "tf.Const"() {value = dense<[0.5, 1.0, 2.0, 4.0]> : !v} : () -> !v
  "tf.AssignVariableOp"(%ms, %old_ms) : (!r, !v) -> ()
  "tf.ResourceApplyRMSProp"(%var, %ms, %mom, %lr, %rho, %momentum, %epsilon, %grad)
      : (!r, !r, !r, !s, !s, !s, !s, !v) -> ()
  return
}

// The same, with ms - mg^2 in place of ms.
// CHECK-LABEL: @centered_rms_prop(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<1.250000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<[5.000000e-01, 1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<4xf32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_2:.*]] = "tf.Const"() <{value = dense<8.750000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_3:.*]] = "tf.Const"() <{value = dense<7.500000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_4:.*]] = "tf.Const"() <{value = dense<6.250000e-02> : tensor<f32>}>
// CHECK-NEXT: %[[CST_5:.*]] = "tf.Const"() <{value = dense<[5.000000e-01, -5.000000e-01, 0.000000e+00, 1.000000e+00]> : tensor<4xf32>}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[CST_5]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %[[CST_0]])
// CHECK-NEXT: %[[V0:.*]] = "tf.Mul"(%arg4, %arg4)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%[[V0]], %[[CST]])
// CHECK-NEXT: %[[V2:.*]] = "tf.ReadVariableOp"(%arg2)
// CHECK-NEXT: %[[V3:.*]] = "tf.Mul"(%[[V2]], %[[CST_2]])
// CHECK-NEXT: %[[V4:.*]] = "tf.AddV2"(%[[V1]], %[[V3]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %[[V4]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V5:.*]] = "tf.Mul"(%arg4, %[[CST]])
// CHECK-NEXT: %[[V6:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V7:.*]] = "tf.Mul"(%[[V6]], %[[CST_2]])
// CHECK-NEXT: %[[V8:.*]] = "tf.AddV2"(%[[V5]], %[[V7]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V8]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V9:.*]] = "tf.ReadVariableOp"(%arg3)
// CHECK-NEXT: %[[V10:.*]] = "tf.Mul"(%[[V9]], %[[CST_3]])
// CHECK-NEXT: %[[V11:.*]] = "tf.Mul"(%arg4, %[[CST_1]])
// CHECK-NEXT: %[[V12:.*]] = "tf.Square"(%[[V8]])
// CHECK-NEXT: %[[V13:.*]] = "tf.Sub"(%[[V4]], %[[V12]])
// CHECK-NEXT: %[[V14:.*]] = "tf.AddV2"(%[[V13]], %[[CST_4]])
// CHECK-NEXT: %[[V15:.*]] = "tf.Sqrt"(%[[V14]])
// CHECK-NEXT: %[[V16:.*]] = "tf.Div"(%[[V11]], %[[V15]])
// CHECK-NEXT: %[[V17:.*]] = "tf.AddV2"(%[[V10]], %[[V16]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg3, %[[V17]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V18:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V19:.*]] = "tf.Sub"(%[[V18]], %[[V17]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V19]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @centered_rms_prop(%var: !r, %mg: !r, %ms: !r, %mom: !r, %grad: !v) {
  %lr = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %rho = "tf.Const"() {value = dense<0.875> : !s} : () -> !s
  %momentum = "tf.Const"() {value = dense<0.75> : !s} : () -> !s
  %epsilon = "tf.Const"() {value = dense<0.0625> : !s} : () -> !s
  %old_mg = "tf.Const"() {value = dense<[0.5, -0.5, 0.0, 1.0]> : !v} : () -> !v
  "tf.AssignVariableOp"(%mg, %old_mg) : (!r, !v) -> ()
  %old_ms = "tf.Const"() {value = dense<[0.5, 1.0, 2.0, 4.0]> : !v} : () -> !v
  "tf.AssignVariableOp"(%ms, %old_ms) : (!r, !v) -> ()
  "tf.ResourceApplyCenteredRMSProp"(%var, %mg, %ms, %mom, %lr, %rho, %momentum, %epsilon, %grad)
      : (!r, !r, !r, !r, !s, !s, !s, !s, !v) -> ()
  return
}

// The second version's formula, with a shrinkage of zero.
// CHECK-LABEL: @ftrl(
// CHECK-NEXT: %[[CST:.*]] = "tf.Const"() <{value = dense<-1.250000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_0:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_1:.*]] = "tf.Const"() <{value = dense<1.250000e-01> : tensor<f32>}>
// CHECK-NEXT: %[[CST_2:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[CST_3:.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}>
// CHECK-NEXT: %[[V0:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V1:.*]] = "tf.Mul"(%[[V0]], %[[CST_2]])
// CHECK-NEXT: %[[V2:.*]] = "tf.Mul"(%[[V1]], %[[CST_3]])
// CHECK-NEXT: %[[V3:.*]] = "tf.AddV2"(%arg3, %[[V2]])
// CHECK-NEXT: %[[V4:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V5:.*]] = "tf.Square"(%arg3)
// CHECK-NEXT: %[[V6:.*]] = "tf.AddV2"(%[[V4]], %[[V5]])
// CHECK-NEXT: %[[V7:.*]] = "tf.Pow"(%[[V6]], %[[CST_0]])
// CHECK-NEXT: %[[V8:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[V9:.*]] = "tf.Pow"(%[[V8]], %[[CST_0]])
// CHECK-NEXT: %[[V10:.*]] = "tf.Sub"(%[[V7]], %[[V9]])
// CHECK-NEXT: %[[V11:.*]] = "tf.Div"(%[[V10]], %[[CST_0]])
// CHECK-NEXT: %[[V12:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[V13:.*]] = "tf.Mul"(%[[V11]], %[[V12]])
// CHECK-NEXT: %[[V14:.*]] = "tf.Sub"(%[[V3]], %[[V13]])
// CHECK-NEXT: %[[V15:.*]] = "tf.ReadVariableOp"(%arg2)
// CHECK-NEXT: %[[V16:.*]] = "tf.AddV2"(%[[V15]], %[[V14]])
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %[[V16]]) <{validate_shape = false}>
// CHECK-NEXT: %[[V17:.*]] = "tf.Pow"(%[[V6]], %[[CST_0]])
// CHECK-NEXT: %[[V18:.*]] = "tf.Div"(%[[V17]], %[[CST_0]])
// CHECK-NEXT: %[[V19:.*]] = "tf.AddV2"(%[[V18]], %[[CST_0]])
// CHECK-NEXT: %[[V20:.*]] = "tf.ReadVariableOp"(%arg2)
// CHECK-NEXT: %[[V21:.*]] = "tf.ClipByValue"(%[[V20]], %[[CST]], %[[CST_1]])
// CHECK-NEXT: %[[V22:.*]] = "tf.ReadVariableOp"(%arg2)
// CHECK-NEXT: %[[V23:.*]] = "tf.Sub"(%[[V21]], %[[V22]])
// CHECK-NEXT: %[[V24:.*]] = "tf.Div"(%[[V23]], %[[V19]])
// CHECK-NEXT: %[[V25:[^ ,]+]] = "tf.Equal"(%[[V23]], %[[CST_2]]) <{incompatible_shape_error = true}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
// CHECK-NEXT: %[[V26:[^ ,]+]] = "tf.SelectV2"(%[[V25]], %[[V23]], %[[V24]]) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[V26]]) <{validate_shape = false}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[V6]]) <{validate_shape = false}>
// CHECK-NEXT: return
func.func @ftrl(%var: !r, %accum: !r, %linear: !r, %grad: !v) {
  %lr = "tf.Const"() {value = dense<0.5> : !s} : () -> !s
  %l1 = "tf.Const"() {value = dense<0.125> : !s} : () -> !s
  %l2 = "tf.Const"() {value = dense<0.25> : !s} : () -> !s
  %power = "tf.Const"() {value = dense<-0.5> : !s} : () -> !s
  "tf.ResourceApplyFtrl"(%var, %accum, %linear, %grad, %lr, %l1, %l2, %power)
      : (!r, !r, !r, !v, !s, !s, !s, !s) -> ()
  return
}
