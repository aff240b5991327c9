// RUN: opt-tool %s --canonicalize | FileCheck %s

!host = !tfrt_tensor.tensor
!tf = !tfd.tf_tensor
!chain = !tfrt.chain

// A tensor that goes to TensorFlow and straight back is itself.
// CHECK-LABEL: @round_trip(
// CHECK-NEXT: return %arg0, %arg1 :
func.func @round_trip(%x: !host, %start: !chain) -> (!host, !chain) {
  %moved:2 = "tfd.move_dht_to_tft"(%x, %start) : (!host, !chain) -> (!tf, !chain)
  %back:2 = "tfd.convert_tft_to_dht"(%moved#0, %moved#1) : (!tf, !chain) -> (!host, !chain)
  return %back#0, %back#1 : !host, !chain
}

// The way back waits for something else.
// CHECK-LABEL: @other_chain(
// CHECK-NEXT: %[[V0:.*]]:2 = "tfd.move_dht_to_tft"(%arg0, %arg1)
// CHECK-NEXT: %[[V1:.*]]:2 = "tfd.convert_tft_to_dht"(%[[V0]]#0, %arg2)
// CHECK-NEXT: return %[[V1]]#0, %[[V1]]#1 :
func.func @other_chain(%x: !host, %start: !chain, %other: !chain) -> (!host, !chain) {
  %moved:2 = "tfd.move_dht_to_tft"(%x, %start) : (!host, !chain) -> (!tf, !chain)
  %back:2 = "tfd.convert_tft_to_dht"(%moved#0, %other) : (!tf, !chain) -> (!host, !chain)
  return %back#0, %back#1 : !host, !chain
}
