// RUN: opt-tool %s --split-input-file --tf-kernel-to-llvm=blob-annotation=code --reconcile-unrealized-casts \
// RUN:   | FileCheck %s --implicit-check-not=memref. --implicit-check-not=arith. --implicit-check-not=unrealized

// CHECK-LABEL: llvm.func @arithmetic(%arg0: i64, %arg1: i8, %arg2: f32) -> !llvm.struct<(i64, i1)>
// CHECK: llvm.sext %arg1 : i8 to i64
// CHECK: llvm.icmp "ult"
// CHECK: llvm.select
// CHECK: llvm.fcmp "une"
// CHECK: llvm.cond_br %{{.*}}, ^bb1(%{{.*}} : i64), ^bb2
// CHECK: llvm.br ^bb1
func.func @arithmetic(%n: index, %byte: i8, %x: f32) -> (index, i1) {
  %wide = arith.index_cast %byte : i8 to index
  %least = arith.minui %n, %wide : index
  %sum = arith.addi %least, %n : index
  %is_nan = arith.cmpf une, %x, %x : f32
  cf.cond_br %is_nan, ^end(%sum : index), ^other
^end(%result: index):
  %is_less = arith.cmpi slt, %result, %n : index
  return %result, %is_less : index, i1
^other:
  %seven = arith.constant 7 : index
  cf.br ^end(%seven : index)
}

// -----

// CHECK-LABEL: llvm.func @foreign(%arg0: i64) -> i64
// CHECK-NEXT: llvm.return %arg0
func.func @foreign(%n: index) -> i64 {
  %0 = builtin.unrealized_conversion_cast %n : index to i64
  return %0 : i64
}

// -----

// CHECK-DAG: llvm.func @malloc(i64) -> !llvm.ptr
// CHECK-DAG: llvm.func @free(!llvm.ptr)
// CHECK-DAG: llvm.mlir.global private constant @table(dense<[1, 2, 3, 4]> : tensor<4xi64>) {{.*}} : !llvm.array<4 x i64>
memref.global "private" constant @table : memref<2x2xindex> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: llvm.func @buffers
// CHECK: llvm.mlir.addressof @table
// CHECK: llvm.call @malloc
// CHECK: llvm.store
// CHECK: llvm.alloca %{{.*}} x i32
// CHECK: llvm.call @free
func.func @buffers(%i: index, %any: memref<*xf32>) -> index {
  %table = memref.get_global @table : memref<2x2xindex>
  %n = memref.load %table[%i, %i] : memref<2x2xindex>
  %new = memref.alloc(%n) : memref<?xindex>
  %rank = memref.rank %any : memref<*xf32>
  memref.store %rank, %new[%i] : memref<?xindex>
  %sizes = memref.alloca() : memref<2xi32>
  %matrix = memref.reshape %any(%sizes) : (memref<*xf32>, memref<2xi32>) -> memref<?x?xf32>
  %size = memref.dim %matrix, %i : memref<?x?xf32>
  %row = memref.reinterpret_cast %any to offset: [0], sizes: [%size], strides: [1] : memref<*xf32> to memref<?xf32>
  memref.dealloc %new : memref<?xindex>
  return %size : index
}

// -----

// CHECK-LABEL: llvm.func @_mlir_ciface_erase_rank(%arg0: !llvm.ptr, %arg1: !llvm.ptr)
// CHECK: %[[RESULT:.*]] = llvm.call @erase_rank
// CHECK-NEXT: llvm.store %[[RESULT]], %arg0
// CHECK-LABEL: llvm.func @caller
// CHECK: llvm.call @erase_rank(%{{.*}}) : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.struct<(i64, ptr)>
// CHECK: llvm.intr.memcpy
// CHECK: llvm.call @free
func.func @erase_rank(%in: memref<f32>) -> memref<*xf32> attributes {llvm.emit_c_interface} {
  %0 = memref.cast %in : memref<f32> to memref<*xf32>
  return %0 : memref<*xf32>
}

func.func @caller(%in: memref<f32>) -> memref<f32> {
  %0 = call @erase_rank(%in) : (memref<f32>) -> memref<*xf32>
  %1 = memref.cast %0 : memref<*xf32> to memref<f32>
  return %1 : memref<f32>
}

// -----

// Each message and each function of the runtime is declared once.
// CHECK-LABEL: llvm.mlir.global internal constant @error_message_1("second\00")
// CHECK-NEXT: llvm.func @_mlir_ciface_tf_report_error
// CHECK-NEXT: llvm.mlir.global internal constant @error_message_0("first\00")
// CHECK-NEXT: llvm.func @errors
// CHECK: llvm.mlir.constant(16 : i32)
func.func @errors() {
  %ctx = tf_framework.null_context : !tf_framework.op_kernel_context
  tf_framework.report_error %ctx, UNAUTHENTICATED, "first"
  tf_framework.report_error %ctx, INTERNAL, "second"
  tf_framework.report_error %ctx, INTERNAL, "first"
  return
}

// -----

// CHECK-LABEL: llvm.func @memory
// CHECK: %[[OUTPUT:.*]] = llvm.mlir.constant(3 : i32)
// CHECK-NEXT: %[[COUNT:.*]] = llvm.mlir.constant(2 : i32)
// CHECK-NEXT: %[[INPUTS:.*]] = llvm.alloca %[[COUNT]] x i32
// CHECK: llvm.call @_mlir_ciface_tf_alloc(%arg0, %{{.*}}, %{{.*}}, %[[OUTPUT]], %[[COUNT]], %[[INPUTS]])
// CHECK: llvm.call @_mlir_ciface_tf_jit_compile
// CHECK: llvm.call @_mlir_ciface_tf_jit_execute
// CHECK: llvm.call @_mlir_ciface_tf_dealloc
func.func @memory(%ctx: !tf_framework.op_kernel_context) -> (i1, memref<?xi8>, memref<*xi8>) {
  %0 = tf_framework.alloc(%ctx) {input_indices = [4 : i32, 5 : i32], output_index = 3 : i32} : memref<complex<f64>>
  %valid = tf_framework.is_valid_memref(%0) : memref<complex<f64>> -> i1
  %code = tf_framework.jit_compile_from_str %ctx, "code"
      {tileSizes = [], unrollFactors = [2], enableFtz = true, index64Bit = false, cpuCodegen = false}
  %1 = tf_framework.jit_execute ctx(%ctx) %code(%0, %0) : memref<complex<f64>>, memref<complex<f64>> -> memref<*xi8>
  tf_framework.dealloc(%ctx, %1) : memref<*xi8>
  %2 = tf_framework.null_memref : memref<?xi8>
  %3 = tf_framework.null_memref : memref<*xi8>
  return %valid, %2, %3 : i1, memref<?xi8>, memref<*xi8>
}

// -----

// CHECK-LABEL: module @launching
// CHECK-NOT: gpu.module
// CHECK: @device_blob("\00\01")
// CHECK: llvm.zext %arg1 : i32 to i64
// CHECK: llvm.alloca %{{.*}} x !llvm.struct<(f32, ptr, ptr, i64)>
// CHECK: llvm.call @_mlir_ciface_tf_launch_kernel(%arg0,
module @launching attributes {gpu.container_module} {
  gpu.module @device attributes {code = "\00\01"} {
    llvm.func @scale() attributes {gpu.kernel}
  }
  func.func @host(%ctx: !tf_framework.op_kernel_context, %n: i32, %x: f32, %data: memref<f32>) {
    gpu.launch_func @device::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n) : i32 args(%x : f32, %data : memref<f32>)
    return
  }
}
