// RUN: opt-tool %s --tf-tensor-array-ops-decomposition --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not=tf.TensorArray
// RUN: sed '/^\/\/ -----/,$d' %s | opt-tool --tf-tensor-array-ops-decomposition --verify-results -o /dev/null 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: checked 4 of 4 changed functions: no difference

!f = tensor<f32>
!i = tensor<i32>
!a = tensor<2x!tf_type.resource>

// Without a @main, each public function is decomposed. The shape of an element comes from what is scattered.
// CHECK-LABEL: func.func @scattered(
// CHECK:         "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<3x2xf32>>>
// CHECK-COUNT-3: "tf.XlaDynamicUpdateSlice"
// CHECK:         "tf.GatherV2"
func.func @scattered(%rows: tensor<2x2xf32>, %x: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, !i) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %ends = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a, %f0 = "tf.TensorArrayV3"(%three) {dtype = f32, clear_after_read = false} : (!i) -> (!a, !f)
  %f1 = "tf.TensorArrayScatterV3"(%a, %ends, %rows, %f0) : (!a, tensor<2xi32>, tensor<2x2xf32>, !f) -> !f
  %f2 = "tf.TensorArrayWriteV3"(%a, %one, %x, %f1) : (!a, !i, tensor<2xf32>, !f) -> !f
  %0 = "tf.TensorArrayGatherV3"(%a, %ends, %f2) : (!a, tensor<2xi32>, !f) -> tensor<2x2xf32>
  %1 = "tf.TensorArrayReadV3"(%a, %one, %f2) : (!a, !i, !f) -> tensor<2xf32>
  %2 = "tf.TensorArraySizeV3"(%a, %f2) : (!a, !f) -> !i
  "tf.TensorArrayCloseV3"(%a) : (!a) -> ()
  return %0, %1, %2 : tensor<2x2xf32>, tensor<2xf32>, !i
}

// Rows that follow each other are one slice, and a result of a looser type gets a cast.
// CHECK-LABEL: func.func @split(
// CHECK:         "tf.Slice"
// CHECK:         tensor.cast %{{.*}} : tensor<6xf32> to tensor<?xf32>
func.func @split(%x: tensor<6xf32>) -> (tensor<2x2xf32>, tensor<?xf32>, tensor<3xi64>) {
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %lengths = "tf.Const"() {value = dense<2> : tensor<3xi64>} : () -> tensor<3xi64>
  %last = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %a, %f0 = "tf.TensorArrayV3"(%three) {dtype = f32, clear_after_read = false} : (!i) -> (!a, !f)
  %f1 = "tf.TensorArraySplitV3"(%a, %x, %lengths, %f0) : (!a, tensor<6xf32>, tensor<3xi64>, !f) -> !f
  %0 = "tf.TensorArrayGatherV3"(%a, %last, %f1) : (!a, tensor<2xi32>, !f) -> tensor<2x2xf32>
  %1:2 = "tf.TensorArrayConcatV3"(%a, %f1) : (!a, !f) -> (tensor<?xf32>, tensor<3xi64>)
  return %0, %1#0, %1#1 : tensor<2x2xf32>, tensor<?xf32>, tensor<3xi64>
}

// A gradient is made outside the call that first asks for it, and each write adds to it.
// CHECK-LABEL: func.func @gradient(
// CHECK:         %[[ARRAY:.*]] = "tf.MlirLocalVarOp"
// CHECK:         %[[GRADIENT:.*]] = "tf.MlirLocalVarOp"
// CHECK-COUNT-2: call @accumulate(%[[ARRAY]], %arg0, %{{.*}}, %[[GRADIENT]])
func.func @gradient(%x: !f) -> !f {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %a, %f0 = "tf.TensorArrayV3"(%one) {dtype = f32, element_shape = #tf_type.shape<>} : (!i) -> (!a, !f)
  %f1 = func.call @accumulate(%a, %x, %f0) : (!a, !f, !f) -> !f
  %f2 = func.call @accumulate(%a, %x, %f1) : (!a, !f, !f) -> !f
  %g, %f3 = "tf.TensorArrayGradV3"(%a, %f2) {source = "loss"} : (!a, !f) -> (!a, !f)
  %0 = "tf.TensorArrayReadV3"(%g, %zero, %f3) : (!a, !i, !f) -> !f
  return %0 : !f
}
func.func private @accumulate(%a: !a, %x: !f, %flow: !f) -> !f {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %g, %f0 = "tf.TensorArrayGradV3"(%a, %flow) {source = "loss"} : (!a, !f) -> (!a, !f)
  %f1 = "tf.TensorArrayWriteV3"(%g, %zero, %x, %f0) : (!a, !i, !f, !f) -> !f
  return %f1 : !f
}

// -----

func.func @main() {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{unknown max element count, since the array may grow}}
  %a:2 = "tf.TensorArrayV3"(%one) {dtype = f32, element_shape = #tf_type.shape<>, dynamic_size = true} : (tensor<i32>) -> (tensor<2x!tf_type.resource>, tensor<f32>)
  return
}

// -----

func.func @main() {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{holds elements of type '!tf_type.string', which has no zero}}
  %a:2 = "tf.TensorArrayV3"(%one) {dtype = !tf_type.string, element_shape = #tf_type.shape<>} : (tensor<i32>) -> (tensor<2x!tf_type.resource>, tensor<f32>)
  return
}

// -----

func.func @main(%a: tensor<2x!tf_type.resource>, %flow: tensor<f32>) -> tensor<i32> {
  // expected-error @+1 {{unknown tensor array}}
  %0 = "tf.TensorArraySizeV3"(%a, %flow) : (tensor<2x!tf_type.resource>, tensor<f32>) -> tensor<i32>
  return %0 : tensor<i32>
}
