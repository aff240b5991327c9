// RUN: opt-tool --verify-diagnostics --tfr-raise-to-tf %s | FileCheck %s

tfr.func @tf__mix_(!tfr.tensor<T>, !tfr.tensor<T>, !tfr.tensor<i64_>) -> !tfr.tensor<T> attributes {T, i64_}
tfr.func @tf__decode_(!tfr.tensor, !tfr.attr {tfr.name = "types"}) -> !tfr.tensor_list<types> attributes {types}
tfr.func @tf__sqrt_(!tfr.tensor<T>) -> !tfr.tensor<T> attributes {T}

// CHECK-LABEL: func.func @shared_names
// CHECK-NEXT: %[[B:.*]] = "tf.Cast"(%arg1) {{.*}} -> tensor<3xf16>
// CHECK-NEXT: %[[N:.*]] = "tf.Cast"(%arg1) {{.*}} -> tensor<3xi64>
// CHECK-NEXT: %[[MIX:.*]] = "tf.Mix"(%arg0, %[[B]], %[[N]]) : {{.*}} -> tensor<*xf16>
// CHECK-NEXT: return %[[MIX]]
func.func @shared_names(%a: tensor<2xf16>, %b: tensor<3xi8>) -> tensor<*xf16> {
  %0 = "tfr.cast"(%a) : (tensor<2xf16>) -> !tfr.tensor
  %1 = "tfr.cast"(%b) : (tensor<3xi8>) -> !tfr.tensor
  %2 = tfr.call @tf__mix(%0, %1, %1) : (!tfr.tensor, !tfr.tensor, !tfr.tensor) -> !tfr.tensor
  %3 = "tfr.cast"(%2) : (!tfr.tensor) -> tensor<*xf16>
  return %3 : tensor<*xf16>
}

// CHECK-LABEL: func.func @list_of_types
// CHECK-NEXT: %[[ALL:.*]]:2 = "tf.Decode"(%arg0) {types = [i8, f64]} : (tensor<i32>) -> (tensor<*xi8>, tensor<*xf64>)
// CHECK-NEXT: %[[ROOT:.*]] = "tf.Sqrt"(%[[ALL]]#1)
// CHECK-NEXT: return %[[ROOT]]
func.func @list_of_types(%x: tensor<i32>) -> tensor<*xf64> {
  %types = tfr.constant [i8, f64] -> !tfr.attr
  %one = arith.constant 1 : index
  %0 = "tfr.cast"(%x) : (tensor<i32>) -> !tfr.tensor
  %1 = tfr.call @tf__decode(%0, %types) : (!tfr.tensor, !tfr.attr) -> !tfr.tensor_list
  %2 = tfr.get_element %1[%one] : (!tfr.tensor_list, index) -> !tfr.tensor
  %3 = tfr.call @tf__sqrt(%2) : (!tfr.tensor) -> !tfr.tensor
  %4 = "tfr.cast"(%3) : (!tfr.tensor) -> tensor<*xf64>
  return %4 : tensor<*xf64>
}

// CHECK-LABEL: func.func @left_alone
// CHECK-COUNT-2: tfr.call @tf__sqrt
func.func @left_alone(%unknown: !tfr.tensor, %flag: tensor<i1>) {
  %0 = tfr.call @tf__sqrt(%unknown) : (!tfr.tensor) -> !tfr.tensor
  %1 = "tfr.cast"(%flag) : (tensor<i1>) -> !tfr.tensor
  // expected-error@+1 {{'tf.Sqrt' op operand #0 must be tensor of}}
  %2 = tfr.call @tf__sqrt(%1) : (!tfr.tensor) -> !tfr.tensor
  return
}
