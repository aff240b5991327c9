// What a partial dialect lacks is kept, as that of an unknown dialect is. Its symbols may be referred to.
// RUN: opt-tool %s --allow-unregistered-dialect --canonicalize | FileCheck %s
// RUN: opt-tool %s --allow-unregistered-dialect --emit-bytecode -o %t
// RUN: opt-tool %t --allow-unregistered-dialect | FileCheck %s
// RUN: not opt-tool %t 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: only part of the dialect '{{.*}}' is supported

// CHECK: "llvm.mlir.alias"() <{sym_name = "other"}>
"llvm.mlir.alias"() <{sym_name = "other"}> : () -> ()

// CHECK: func @f(%arg0: memref<f32>, %arg1: !llvm.token, %arg2: f32) attributes {space = #gpu.address_space<global>}
// CHECK-NEXT: "linalg.fill"(%arg2, %arg0)
// CHECK: linalg.yield
// CHECK: llvm.call @other()
func.func @f(%buffer: memref<f32>, %token: !llvm.token, %x: f32) attributes {space = #gpu.address_space<global>} {
  "linalg.fill"(%x, %buffer) ({
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }) : (f32, memref<f32>) -> ()
  llvm.call @other() : () -> ()
  return
}
