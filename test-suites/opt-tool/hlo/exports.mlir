// RUN: opt-tool %s | opt-tool --run

// What today's JAX exports beyond the specification. The expected values are worked out on paper.

sdy.mesh @mesh = <["row"=2, "column"=2]>

func.func @main() {
  call @shards() : () -> ()
  call @scan() : () -> ()
  call @lapack() : () -> ()
  call @windows() : () -> ()
  return
}

// Each device sums with the other one of its row, and adds its own number.
func.func private @shards() {
  %x = sdy.constant dense<[[1, 2], [30, 40]]> : tensor<2x2xui32>
  %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"row"}, {"column"}]>] out_shardings=[<@mesh, [{"column", "row"}, {}]>]
      manual_axes={"row", "column"} (%shard: tensor<1x1xui32>) {
    %future = "stablehlo.async_start"(%shard) ({
    ^bb0(%own: tensor<1x1xui32>):
      %all = "stablehlo.all_reduce"(%own) ({
      ^bb0(%a: tensor<ui32>, %b: tensor<ui32>):
        %c = stablehlo.add %a, %b : tensor<ui32>
        stablehlo.return %c : tensor<ui32>
      }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}
        : (tensor<1x1xui32>) -> tensor<1x1xui32>
      stablehlo.return %all : tensor<1x1xui32>
    }) : (tensor<1x1xui32>) -> !stablehlo.future<tensor<1x1xui32>>
    %sum = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<1x1xui32>>) -> tensor<1x1xui32>
    %device = stablehlo.partition_id : tensor<ui32>
    %marked = chlo.broadcast_add %sum, %device : (tensor<1x1xui32>, tensor<ui32>) -> tensor<1x1xui32>
    sdy.return %marked : tensor<1x1xui32>
  } : (tensor<2x2xui32>) -> tensor<4x1xui32>
  %1 = sdy.sharding_constraint %0 <@mesh, [{}, {}]> : tensor<4x1xui32>
  check.expect_eq_const %1, dense<[[3], [72], [4], [73]]> : tensor<4x1xui32>
  return
}

func.func private @scan() {
  %x = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
  %start = stablehlo.constant dense<10> : tensor<i32>
  %0:2 = chlo.scan(%x) inits (%start) dimension=0 attributes {is_reverse = true} {
  ^bb0(%next: tensor<i32>, %sum: tensor<i32>):
    %new = stablehlo.add %next, %sum : tensor<i32>
    stablehlo.return %sum, %new : tensor<i32>, tensor<i32>
  } : (tensor<3xi32>, tensor<i32>) -> (tensor<3xi32>, tensor<i32>)
  check.expect_eq_const %0#0, dense<[15, 13, 10]> : tensor<3xi32>
  check.expect_eq_const %0#1, dense<16> : tensor<i32>
  return
}

func.func private @lapack() {
  %a = stablehlo.constant dense<[[3.0, 1.0], [4.0, 2.0]]> : tensor<2x2xf32>
  %lu:3 = stablehlo.custom_call @lapack_sgetrf_ffi(%a) : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xi32>, tensor<i32>)
  check.expect_almost_eq_const %lu#0, dense<[[4.0, 2.0], [0.75, -0.5]]> : tensor<2x2xf32>
  check.expect_eq_const %lu#1, dense<2> : tensor<2xi32>
  %qr:2 = stablehlo.custom_call @lapack_sgeqrf_ffi(%a) : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>)
  check.expect_almost_eq_const %qr#0, dense<[[-5.0, -2.2], [0.5, 0.4]]> : tensor<2x2xf32>
  %q = stablehlo.custom_call @lapack_sorgqr_ffi(%qr#0, %qr#1) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  check.expect_almost_eq_const %q, dense<[[-0.6, -0.8], [-0.8, 0.6]]> : tensor<2x2xf32>
  // Read from its lower triangle, the matrix is not positive definite.
  %cholesky:2 = stablehlo.custom_call @lapack_spotrf_ffi(%a) {mhlo.backend_config = {uplo = 76 : ui8}} : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<i32>)
  check.expect_eq_const %cholesky#1, dense<1> : tensor<i32>
  return
}

// Each step of the sum is rounded, so the ones get lost.
func.func private @windows() {
  %x = stablehlo.constant dense<[256.0, 1.0, 1.0]> : tensor<3xbf16>
  %zero = stablehlo.constant dense<0.0> : tensor<bf16>
  %size = stablehlo.constant dense<3> : tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %padding = stablehlo.constant dense<[[0, 2]]> : tensor<1x2xi32>
  %0 = stablehlo.custom_call @stablehlo.dynamic_reduce_window(%x, %zero, %size, %one, %one, %one, %padding) {called_computations = [@add]}
    : (tensor<3xbf16>, tensor<bf16>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<3xbf16>
  check.expect_eq_const %0, dense<[256.0, 2.0, 1.0]> : tensor<3xbf16>
  return
}

func.func private @add(%a: tensor<bf16>, %b: tensor<bf16>) -> tensor<bf16> {
  %0 = stablehlo.add %a, %b : tensor<bf16>
  return %0 : tensor<bf16>
}
