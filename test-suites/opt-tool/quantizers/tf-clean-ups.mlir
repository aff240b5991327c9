// RUN: opt-tool %s --quant-optimize --verify-results | FileCheck %s --check-prefix=STEPS
// RUN: opt-tool %s --quant-cast-bf16-ops-to-f32 --verify-results | FileCheck %s --check-prefix=WIDE
// RUN: opt-tool %s --quant-convert-tpu-model-to-cpu | FileCheck %s --check-prefix=CPU --implicit-check-not=TPU
// RUN: opt-tool %s --quant-duplicate-shape-determining-constants | FileCheck %s --check-prefix=COPY
// RUN: opt-tool %s --mark-functions-noinline=noinline-functions=on_device | FileCheck %s --check-prefix=KEPT

!i = tensor<i32>
!f = tensor<2xf32>
!h = tensor<2xbf16>

// STEPS-LABEL: func @steps
// STEPS: %[[CLIPPED:.*]] = "tf.ClipByValue"
// STEPS-NEXT: "tf.Cast"(%[[CLIPPED]]){{.*}} -> tensor<f32>
// STEPS-NEXT: "tf.ClipByValue"
// STEPS-NEXT: tensor<i8>
// STEPS-NEXT: tensor<f32>
// STEPS-NEXT: "tf.Sub"(%arg0,
// STEPS-NEXT: return
func.func @steps(%x: !i) -> (tensor<f32>, tensor<f32>, !i) {
  %low = "tf.Const"() {value = dense<-100> : !i} : () -> !i
  %high = "tf.Const"() {value = dense<127> : !i} : () -> !i
  %beyond = "tf.Const"() {value = dense<200> : !i} : () -> !i
  %0 = "tf.ClipByValue"(%x, %low, %high) : (!i, !i, !i) -> !i
  %1 = "tf.Cast"(%0) : (!i) -> tensor<i8>
  %2 = "tf.Cast"(%1) : (tensor<i8>) -> tensor<f32>
  %3 = "tf.ClipByValue"(%x, %low, %beyond) : (!i, !i, !i) -> !i
  %4 = "tf.Cast"(%3) : (!i) -> tensor<i8>
  %5 = "tf.Cast"(%4) : (tensor<i8>) -> tensor<f32>
  %6 = "tf.AddV2"(%x, %low) : (!i, !i) -> !i
  %7 = "tf.Sub"(%6, %high) : (!i, !i) -> !i
  %8 = "tf.Sub"(%7, %beyond) : (!i, !i) -> !i
  return %2, %5, %8 : tensor<f32>, tensor<f32>, !i
}

// WIDE-LABEL: func @halves
// WIDE: "tf.Neg"(%arg0) : (tensor<2xf32>)
// WIDE: "tf.Bitcast"{{.*}} : (tensor<2xbf16>)
func.func @halves(%x: !f) -> (!f, tensor<2xi16>) {
  %0 = "tf.Cast"(%x) : (!f) -> !h
  %1 = "tf.Neg"(%0) : (!h) -> !h
  %2 = "tf.Cast"(%1) : (!h) -> !f
  %3 = "tf.Bitcast"(%0) : (!h) -> tensor<2xi16>
  return %2, %3 : !f, tensor<2xi16>
}

// CPU-LABEL: func @caller
// CPU-NEXT: "tf.PartitionedCall"(%arg0){{.*}}@on_device
// KEPT: func @caller({{.*}}> {{[{]$}}
func.func @caller(%x: !f) -> !f {
  %core = "tf.TPUOrdinalSelector"() : () -> tensor<?xi32>
  %0 = "tf.TPUPartitionedCall"(%x, %core) {f = @on_device} : (!f, tensor<?xi32>) -> !f
  return %0 : !f
}

// CPU: "tf.Neg"(%arg0) :
// KEPT: func private @on_device({{.*}} attributes {tf._noinline = true}
func.func private @on_device(%x: !f) -> !f {
  %0 = "tf.TPUReplicatedInput"(%x) : (!f) -> !f
  %1 = "tf.Neg"(%0) {_tpu_replicate = "cluster"} : (!f) -> !f
  return %1 : !f
}

// COPY-LABEL: func @shared_axis
// COPY-NEXT: %[[SHARED:.*]] = "tf.Const"
// COPY-NEXT: %[[OWN:.*]] = "tf.Const"
// COPY-NEXT: %[[SUM:.*]] = "tf.Sum"(%arg0, %[[OWN]])
// COPY-NEXT: return %[[SUM]], %[[SHARED]]
func.func @shared_axis(%x: !f) -> (tensor<f32>, !i) {
  %axis = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %0 = "tf.Sum"(%x, %axis) : (!f, !i) -> tensor<f32>
  return %0, %axis : tensor<f32>, !i
}
