// Each op is written here as mlir-opt 22 prints it, and must come back so, also by way of the generic form and of bytecode.
// RUN: grep '^[^/]' %s > %t
// RUN: opt-tool %s | grep . | diff -w - %t
// RUN: opt-tool %s --mlir-print-op-generic | opt-tool | grep . | diff -w - %t
// RUN: opt-tool %s --emit-bytecode | opt-tool | grep . | diff -w - %t

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<(d0)[s0] -> (d0 + s0)>
#map3 = affine_map<()[s0] -> (s0, 3)>
#map4 = affine_map<(d0) -> (d0, 0)>
module {
  llvm.mlir.global private thread_local unnamed_addr constant @g("ab\00") {addr_space = 0 : i32, alignment = 8 : i64, section = "x"}
  llvm.mlir.global external @h(1 : i32) {addr_space = 0 : i32} : i32
  llvm.mlir.global external hidden @e() {addr_space = 0 : i32, dso_local} : !llvm.struct<packed (i32, array<2 x ptr<1>>)>
  llvm.mlir.global internal @r() {addr_space = 0 : i32} : i64 {
    %0 = llvm.mlir.constant(1 : i64) : i64
    llvm.return %0 : i64
  }
  llvm.func @v(i32 {llvm.noundef}, ...) -> (i32 {llvm.signext})
  llvm.func internal hidden local_unnamed_addr fastcc @w(%arg0: !llvm.struct<"n", (i32)>, %arg1: !llvm.struct<"o", opaque>) vscale_range(1, 2) attributes {no_inline, sym_visibility = "private"} {
    llvm.unreachable
  }
  llvm.func @f(%arg0: i32, %arg1: !llvm.ptr, %arg2: f32, %arg3: i1, %arg4: !llvm.struct<(i32, array<2 x f32>)>, %arg5: vector<2xi32>) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> {x} : i32
    %1 = llvm.udiv exact %arg0, %arg0 : i32
    %2 = llvm.or disjoint %arg0, %arg0 : i32
    %3 = llvm.fadd %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan, ninf>} : f32
    %4 = llvm.sub %arg0, %arg0 : i32
    %5 = llvm.mul %arg0, %arg0 : i32
    %6 = llvm.shl %arg0, %arg0 : i32
    %7 = llvm.sdiv %arg0, %arg0 : i32
    %8 = llvm.lshr %arg0, %arg0 : i32
    %9 = llvm.ashr %arg0, %arg0 : i32
    %10 = llvm.urem %arg0, %arg0 : i32
    %11 = llvm.srem %arg0, %arg0 : i32
    %12 = llvm.and %arg0, %arg0 : i32
    %13 = llvm.xor %arg0, %arg0 : i32
    %14 = llvm.fsub %arg2, %arg2 : f32
    %15 = llvm.fmul %arg2, %arg2 : f32
    %16 = llvm.fdiv %arg2, %arg2 : f32
    %17 = llvm.frem %arg2, %arg2 : f32
    %18 = llvm.sext %arg0 : i32 to i64
    %19 = llvm.fpext %arg2 : f32 to f64
    %20 = llvm.fptrunc %arg2 : f32 to f16
    %21 = llvm.sitofp %arg0 : i32 to f32
    %22 = llvm.uitofp nneg %arg0 : i32 to f32
    %23 = llvm.fptosi %arg2 : f32 to i8
    %24 = llvm.fptoui %arg2 : f32 to i8
    %25 = llvm.ptrtoint %arg1 : !llvm.ptr to i64
    %26 = llvm.bitcast %arg2 : f32 to i32
    %27 = llvm.mlir.undef : i1
    %28 = llvm.mlir.poison : f16
    %29 = llvm.mlir.zero : !llvm.ptr<3>
    %30 = llvm.mlir.constant(dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>) : !llvm.array<2 x f32>
    %31 = llvm.fneg %arg2 : f32
    %32 = llvm.icmp "slt" %arg5, %arg5 : vector<2xi32>
    %33 = llvm.fcmp "_false" %arg2, %arg2 : f32
    %34 = llvm.select %arg3, %arg0, %arg0 : i1, i32
    %35 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
    %36 = llvm.zext nneg %arg0 : i32 to i64
    %37 = llvm.alloca inalloca %arg0 x f32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %38 = llvm.alloca %arg0 x f32 : (i32) -> !llvm.ptr
    %39 = llvm.load volatile %arg1 atomic syncscope("s") acquire invariant invariant_group {alignment = 4 : i64, nontemporal} : !llvm.ptr -> i32
    %40 = llvm.load %arg1 dereferenceable<bytes = 4, mayBeNull = true> : !llvm.ptr -> !llvm.ptr
    llvm.store volatile %arg0, %arg1 atomic release invariant_group {alignment = 4 : i64} : i32, !llvm.ptr
    llvm.store %arg0, %arg1 : i32, !llvm.ptr
    %41 = llvm.getelementptr inbounds|nuw %arg1[%arg0, 1, %arg0] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
    %42 = llvm.getelementptr nusw %arg1[1] : (!llvm.ptr) -> !llvm.ptr, f32
    %43 = llvm.getelementptr %arg1[1] : (!llvm.ptr) -> !llvm.ptr, f32
    %44 = llvm.insertvalue %arg2, %arg4[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
    %45 = llvm.extractvalue %arg4[1] : !llvm.struct<(i32, array<2 x f32>)>
    %46 = llvm.call fastcc tail @v(%arg0, %arg2) vararg(!llvm.func<i32 (i32, ...)>) ["a"(%arg0 : i32), "b"()] {no_unwind} : (i32 {llvm.noundef}, f32) -> (i32 {llvm.signext})
    llvm.call %arg1(%arg0) : !llvm.ptr, (i32) -> ()
    %47 = llvm.mlir.addressof @g : !llvm.ptr
    %48 = llvm.inttoptr %arg0 dereferenceable<bytes = 4> : i32 to !llvm.ptr
    "llvm.intr.memcpy"(%arg1, %arg1, %arg0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    llvm.cond_br %arg3 weights([1, 2]), ^bb1(%arg0 : i32), ^bb2
  ^bb1(%49: i32):  // pred: ^bb0
    llvm.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    llvm.return
  }
  module attributes {gpu.container_module} {
    gpu.module @m attributes {a} {
      llvm.func @k(%arg0: i32) attributes {gpu.kernel} {
        llvm.return
      }
    }
    gpu.module @n {
    }
    func.func @l(%arg0: index, %arg1: i32, %arg2: !gpu.async.token, %arg3: !llvm.ptr) {
      %0 = gpu.launch_func async [%arg2] @m::@k clusters in (%arg0, %arg0, %arg0) blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  dynamic_shared_memory_size %arg1 args(%arg1 : i32) {x}
      gpu.launch_func <%arg3 : !llvm.ptr> @m::@k blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i32 args(%arg1 : i32)
      %1 = gpu.launch_func async @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)
      gpu.launch_func [%arg2] @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)
      return
    }
  }
  func.func @b(%arg0: tensor<?xf32>, %arg1: memref<?xf32>, %arg2: index, %arg3: f32, %arg4: complex<f32>) {
    %0 = bufferization.alloc_tensor(%arg2) size_hint=%arg2 {memory_space = 1 : i64} : tensor<?xf32>
    %1 = bufferization.alloc_tensor() copy(%arg0) : tensor<?xf32>
    %2 = bufferization.clone %arg1 : memref<?xf32> to memref<?xf32>
    %3 = bufferization.to_buffer %arg0 read_only : tensor<?xf32> to memref<?xf32>
    %4 = bufferization.to_tensor %arg1 restrict writable : memref<?xf32> to tensor<?xf32>
    %5:2 = linalg.generic {doc = "d", indexing_maps = [#map, #map1, #map, #map], iterator_types = ["parallel"], library_call = "l"} ins(%arg0, %arg3 : tensor<?xf32>, f32) outs(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) attrs =  {x, y} {
    ^bb0(%in: f32, %in_0: f32, %out: f32, %out_1: f32):
      %31 = linalg.index 0 : index
      linalg.yield %in, %in_0 : f32, f32
    } -> (tensor<?xf32>, tensor<?xf32>)
    %6 = affine.apply #map2(%arg2)[%arg2]
    %7 = affine.min #map3()[%arg2] {x}
    %cst = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
    %8 = complex.add %arg4, %arg4 fastmath<nnan> : complex<f32>
    %9 = complex.re %arg4 : complex<f32>
    %10 = complex.create %arg3, %arg3 : complex<f32>
    %11 = complex.abs %arg4 : complex<f32>
    %12 = complex.im %arg4 : complex<f32>
    %13 = complex.cos %arg4 : complex<f32>
    %14 = complex.exp %arg4 : complex<f32>
    %15 = complex.expm1 %arg4 : complex<f32>
    %16 = complex.log %arg4 : complex<f32>
    %17 = complex.log1p %arg4 : complex<f32>
    %18 = complex.neg %arg4 : complex<f32>
    %19 = complex.rsqrt %arg4 : complex<f32>
    %20 = complex.sign %arg4 : complex<f32>
    %21 = complex.sin %arg4 : complex<f32>
    %22 = complex.sqrt %arg4 : complex<f32>
    %23 = complex.tanh %arg4 : complex<f32>
    %24 = complex.sub %arg4, %arg4 : complex<f32>
    %25 = complex.mul %arg4, %arg4 : complex<f32>
    %26 = complex.div %arg4, %arg4 : complex<f32>
    %27 = complex.pow %arg4, %arg4 : complex<f32>
    %28 = complex.neq %arg4, %arg4 : complex<f32>
    %29 = affine.max #map4(%arg2)
    %30 = complex.eq %arg4, %arg4 : complex<f32>
    return
  }
}
