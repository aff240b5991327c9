// RUN: opt-tool %s | opt-tool | FileCheck %s
// RUN: opt-tool --mlir-print-op-generic %s | opt-tool | FileCheck %s

!t = !tfrt_fallback.tf_tensor
!m = !tf_mlrt.tensor

func.func private @step(!tfrt.chain, i32) -> (!tfrt.chain, i32)
func.func private @block(i32, i32, f32) -> !tfrt.chain

// CHECK-LABEL: @scalars
// CHECK-NEXT: %0 = tfrt.constant.i32 -7
// CHECK-NEXT: tfrt.constant.i1 true
// CHECK-NEXT: tfrt.constant.ui64 18446744073709551615
// CHECK-NEXT: tfrt.constant.bf16 1.500000e+00
// CHECK-NEXT: tfrt.constant.complex64 1.000000e+00, -2.000000e+00
// CHECK-NEXT: %5:2 = tfrt.div.i32 %0, %0
// CHECK-NEXT: tfrt.equal.i32 %5#0, %5#1
// CHECK-NEXT: tfrt.print.i32 %0, %arg0
func.func @scalars(%chain: !tfrt.chain) {
  %n = tfrt.constant.i32 -7
  %yes = tfrt.constant.i1 true
  %big = tfrt.constant.ui64 18446744073709551615
  %half = tfrt.constant.bf16 1.5
  %z = tfrt.constant.complex64 1.0, -2.0
  %q, %r = tfrt.div.i32 %n, %n
  %same = tfrt.equal.i32 %q, %r
  %done = tfrt.print.i32 %n, %chain
  tfrt.return
}

// CHECK-LABEL: @through_functions
// CHECK-NEXT: tfrt.cond %arg1 @step @step(%arg0, %arg2) : (!tfrt.chain, i32) -> (!tfrt.chain, i32)
// CHECK-NEXT: tfrt.case %arg2 [@step](%arg0, %arg2) : (!tfrt.chain, i32) -> (!tfrt.chain, i32)
// CHECK-NEXT: tfrt.while %arg1 @step(%arg2) parallel_iterations(4) : (i32) -> (i32)
// CHECK-NEXT: tfrt.parallel_call.i32 %arg2 to %arg2 fixed %arg2 @block(%arg3) : f32
func.func @through_functions(%chain: !tfrt.chain, %c: i1, %n: i32, %x: f32) {
  %0:2 = tfrt.cond %c @step @step(%chain, %n) : (!tfrt.chain, i32) -> (!tfrt.chain, i32)
  %1:2 = tfrt.case %n [@step] (%chain, %n) : (!tfrt.chain, i32) -> (!tfrt.chain, i32)
  %2 = tfrt.while %c @step(%n) parallel_iterations(4) : (i32) -> (i32)
  %3 = tfrt.parallel_call.i32 %n to %n fixed %n @block(%x) : f32
  tfrt.return
}

// Inside a region, the name of an operand means the argument. After it, the operand again.
// CHECK-LABEL: @through_regions
// CHECK-NEXT: tfrt.if %arg0, %arg1 : (i32) -> (i32) {
// CHECK-NEXT: ^bb0(%[[X:.*]]: i32):
// CHECK-NEXT: tfrt.add.i32 %[[X]], %[[X]]
// CHECK: } else {
// CHECK: tfrt.if %arg0 : () -> () {
// CHECK-NOT: else
// CHECK: tfrt.repeat.i32 %arg1, %arg2 : i32 {
// CHECK: tfrt.parallel_for.i32 %arg1 to %arg2 fixed %arg1, %arg3 : !tfrt.chain {
// CHECK-NEXT: ^bb0(%{{.*}}: i32, %{{.*}}: i32, %{{.*}}: !tfrt.chain):
// CHECK: tfrt_test.do.async %arg1 : (i32) -> (i32) {
// CHECK: tfrt_test.benchmark "sum"(%arg1 : i32) duration_secs = 2, max_count = 5 {
func.func @through_regions(%c: i1, %n: i32, %m: i32, %chain: !tfrt.chain) {
  %0 = tfrt.if %c, %n : (i32) -> (i32) {
    %twice = tfrt.add.i32 %n, %n
    tfrt.return %twice : i32
  } else {
    tfrt.return %n : i32
  }
  tfrt.if %c : () -> () {
    tfrt.return
  }
  %1 = tfrt.repeat.i32 %n, %m : i32 {
    tfrt.return %m : i32
  }
  %2 = tfrt.parallel_for.i32 %n to %m fixed %n, %chain : !tfrt.chain {
    tfrt.return %chain : !tfrt.chain
  }
  %3 = tfrt_test.do.async %n : (i32) -> (i32) {
    tfrt.return %n : i32
  }
  tfrt_test.benchmark "sum"(%n : i32) max_count = 5, duration_secs = 2 {
    tfrt.return %n : i32
  }
  tfrt.return
}

// CHECK-LABEL: @kernels
// CHECK-NEXT: tfrt_fallback_async.executeop key(3) cost(9) device("cpu") "tf.Split"(%arg1) {z = 1 : i64, a = #corert.shape<2x?>} : 2
// CHECK-NEXT: %out_op_chain = tfrt_fallback_async.executeop.seq(%arg0) key(4) cost(1) device("cpu") "tf.Run"() {} {f = "g"} attributes {note}{{$}}
// CHECK-NEXT: tfrt_fallback_async.batch_function device("cpu") @step (%arg1) {T = [!corert.string]} : 1
// CHECK-NEXT: %[[HANDLER:.*]] = corert.get_op_handler %arg0 "gpu"
// CHECK-NEXT: corert.executeop.seq(%[[HANDLER]], %arg0) "tf.Next"() : 1
func.func @kernels(%chain: !tfrt.chain, %x: !t) {
  %0:2 = tfrt_fallback_async.executeop key(3) cost(9) device("cpu") "tf.Split"(%x) {z = 1, a = #corert.shape<2x?>} : 2
  %1 = tfrt_fallback_async.executeop.seq(%chain) key(4) cost(1) device("cpu") "tf.Run"() {} {f = "g"} attributes {note} : 0
  %2 = tfrt_fallback_async.batch_function device("cpu") @step (%x) {T = [!corert.string]} : 1
  %gpu = corert.get_op_handler %chain "gpu"
  %3:2 = corert.executeop.seq(%gpu, %chain) "tf.Next"() : 1
  tfrt.return
}

// CHECK-LABEL: @interpreted
// CHECK-NEXT: tf_mlrt.async_while @step(%arg0, %arg0) {invariant_size = 0 : i32} : (!tf_mlrt.tensor, !tf_mlrt.tensor) -> (!mlrt.future)
// CHECK-NEXT: tf_mlrt.map_fn(%arg0, %arg0) {body_fn = @step, num_tensor_list_or_flow_in = 1 : i32} :
// CHECK-NEXT: %[[HOST:.*]] = tf_mlrt_tpu.get_tpu_host_device
// CHECK-NEXT: tf_mlrt.executeop.device(%[[HOST]]) (%arg0) {node_def = "", op_key = 1 : i32} : (!tf_mlrt.tensor) -> ()
// CHECK-NEXT: mlrt.await_all_control %arg1, %arg1
func.func @interpreted(%x: !m, %f: !mlrt.future) {
  %0 = tf_mlrt.async_while @step(%x, %x) {invariant_size = 0 : i32} : (!m, !m) -> (!mlrt.future)
  %1 = tf_mlrt.map_fn(%x, %x) {body_fn = @step, num_tensor_list_or_flow_in = 1 : i32, operandSegmentSizes = array<i32: 1, 1, 0>} : (!m, !m) -> !m
  %host = tf_mlrt_tpu.get_tpu_host_device
  tf_mlrt.executeop.device(%host) (%x) {node_def = "", op_key = 1 : i32} : (!m) -> ()
  mlrt.await_all_control %f, %f
  return
}

// CHECK: tfr.func @tf__stack_(!tfr.tensor_list<N, T>, i64 {tfr.name = "axis"}) -> !tfr.tensor<T> attributes {N, T}
tfr.func @tf__stack_(!tfr.tensor_list<[N, T]>, i64 {tfr.name = "axis"}) -> !tfr.tensor<T> attributes {N, T}
