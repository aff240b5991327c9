// RUN: opt-tool %s --propagate-tf-abi-knowledge-to-kernels | FileCheck %s --check-prefixes=CHECK,ABI
// RUN: opt-tool %s --propagate-shape-knowledge-to-kernels | FileCheck %s --check-prefixes=CHECK,SIZES

// Each kernel passes all its arguments to @use, which shows what has become of them.
module attributes {gpu.container_module} {
  func.func @entry(%ctx: !tf_framework.op_kernel_context, %in: memref<?xf32>, %other: memref<?xf32>) attributes {tf_entry} {
    %c0 = arith.constant 0 : index
    %n = memref.dim %in, %c0 : memref<?xf32>
    %new = tf_framework.alloc(%ctx, %n) : memref<?xf32>
    gpu.launch_func @kernels::@once blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%in : memref<?xf32>, %new : memref<?xf32>)

    gpu.launch_func @kernels::@twice blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%in : memref<?xf32>, %new : memref<?xf32>)
    gpu.launch_func @kernels::@twice blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%in : memref<?xf32>, %other : memref<?xf32>)

    %view = memref.reinterpret_cast %new to offset: [2], sizes: [%n], strides: [%n]
        : memref<?xf32> to memref<?xf32, strided<[?], offset: 2>>
    gpu.launch_func @kernels::@aliased blocks in (%n, %n, %n) threads in (%n, %n, %n)
        args(%view : memref<?xf32, strided<[?], offset: 2>>, %new : memref<?xf32>)
    return
  }

  func.func @no_entry(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) {
    gpu.launch_func @kernels::@unknown blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%a : memref<?xf32>, %b : memref<?xf32>)
    return
  }

  gpu.module @kernels {
    llvm.func @use(!llvm.ptr, i64, i64, i64, !llvm.ptr, i64, i64, i64)

    // CHECK-LABEL: llvm.func @once
    // ABI-SAME: %arg1: !llvm.ptr {llvm.align = 16 : index}, {{.*}} %arg6: !llvm.ptr {llvm.align = 16 : index, llvm.noalias}
    // ABI-NEXT: %0 = llvm.mlir.constant(0 : index)
    // ABI-NEXT: %1 = llvm.mlir.constant(1 : index)
    // ABI-NEXT: @use(%arg1, %0, %arg3, %1, %arg6, %0, %arg8, %1)
    // SIZES-NEXT: @use(%arg0, %arg2, %arg3, %arg4, %arg5, %arg7, %arg3, %arg4)
    llvm.func @once(%0: !llvm.ptr, %1: !llvm.ptr, %2: i64, %3: i64, %4: i64, %5: !llvm.ptr, %6: !llvm.ptr, %7: i64, %8: i64, %9: i64)
        attributes {gpu.kernel} {
      llvm.call @use(%0, %2, %3, %4, %5, %7, %8, %9) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, i64, i64, i64) -> ()
      llvm.return
    }

    // Only what holds for both launches.
    // CHECK-LABEL: llvm.func @twice
    // ABI-NOT: noalias
    // ABI: @use(%arg1, %0, %arg3, %1, %arg6, %0, %arg8, %1)
    // SIZES-NEXT: @use(%arg0, %arg2, %arg3, %arg4, %arg5, %arg7, %arg8, %arg9)
    llvm.func @twice(%0: !llvm.ptr, %1: !llvm.ptr, %2: i64, %3: i64, %4: i64, %5: !llvm.ptr, %6: !llvm.ptr, %7: i64, %8: i64, %9: i64)
        attributes {gpu.kernel} {
      llvm.call @use(%0, %2, %3, %4, %5, %7, %8, %9) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, i64, i64, i64) -> ()
      llvm.return
    }

    // CHECK-LABEL: llvm.func @aliased
    // ABI-NOT: noalias
    // ABI: %0 = llvm.mlir.constant(2 : index)
    // ABI: @use(%arg1, %0, %arg3, %arg4, %arg6, %1, %arg8, %2)
    // SIZES-NEXT: @use(%arg0, %arg2, %arg3, %arg4, %arg5, %arg7, %arg3, %arg9)
    llvm.func @aliased(%0: !llvm.ptr, %1: !llvm.ptr, %2: i64, %3: i64, %4: i64, %5: !llvm.ptr, %6: !llvm.ptr, %7: i64, %8: i64, %9: i64)
        attributes {gpu.kernel} {
      llvm.call @use(%0, %2, %3, %4, %5, %7, %8, %9) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, i64, i64, i64) -> ()
      llvm.return
    }

    // CHECK-LABEL: llvm.func @unknown
    // CHECK-NOT: llvm.align
    // CHECK: @use(%arg0, %arg2, %arg3, %arg4, %arg5, %arg7, %arg8, %arg9)
    llvm.func @unknown(%0: !llvm.ptr, %1: !llvm.ptr, %2: i64, %3: i64, %4: i64, %5: !llvm.ptr, %6: !llvm.ptr, %7: i64, %8: i64, %9: i64)
        attributes {gpu.kernel} {
      llvm.call @use(%0, %2, %3, %4, %5, %7, %8, %9) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, i64, i64, i64) -> ()
      llvm.return
    }
  }
}
