// RUN: opt-tool --tfl-device-transform-gpu %s | FileCheck %s

// CHECK-LABEL: @pack_along_a_new_last_axis
// CHECK: tfl.concatenation{{.*}}axis = 3{{.*}} : (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x2xf32>
// CHECK-NEXT: tfl.reshape{{.*}} -> tensor<2x3x2xf32>
func.func @pack_along_a_new_last_axis(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3x2xf32> {
  %0 = "tfl.pack"(%a, %b) {axis = -1 : i32, values_count = 2 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: @split
// CHECK-DAG: %[[BEGIN:.*]] = "tf.Const"() <{value = dense<[0, 0, 3, 0]>
// CHECK-DAG: %[[SIZE:.*]] = "tf.Const"() <{value = dense<[1, 1, 3, -1]>
// CHECK: "tfl.slice"(%{{.*}}, %[[BEGIN]], %[[SIZE]]){{.*}} -> tensor<1x1x3x5xf32>
func.func @split(%x: tensor<6x5xf32>) -> tensor<3x5xf32> {
  %axis = arith.constant dense<-2> : tensor<i32>
  %0:2 = "tfl.split"(%axis, %x) {num_splits = 2 : i32} : (tensor<i32>, tensor<6x5xf32>) -> (tensor<3x5xf32>, tensor<3x5xf32>)
  return %0#1 : tensor<3x5xf32>
}

// CHECK-LABEL: @subtract
// CHECK: tfl.mul(%arg1, {{.*}}"NONE"
// CHECK-NEXT: tfl.add %arg0, {{.*}}"RELU"
// CHECK-NEXT: tfl.sub %arg2
func.func @subtract(%a: tensor<2xf32>, %b: tensor<2xf32>, %i: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %0 = tfl.sub %a, %b {fused_activation_function = "RELU"} : tensor<2xf32>
  %1 = tfl.sub %i, %i {fused_activation_function = "NONE"} : tensor<2xi32>
  return %0, %1 : tensor<2xf32>, tensor<2xi32>
}
