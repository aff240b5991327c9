// RUN: opt-tool %s --embed-tf-framework -o %t.embedded
// RUN: FileCheck %s < %t.embedded
// RUN: opt-tool %t.embedded --rewrite-tf-framework-assert --verify-results -o %t.branching
// RUN: FileCheck %s --check-prefix=BRANCH < %t.branching
// RUN: opt-tool %t.branching --run --entry failing | FileCheck %s --check-prefix=REPORT

// CHECK-LABEL: func @checked(%arg0: !tf_framework.op_kernel_context, %arg1: i1 {tf.name = "c"})
// CHECK-NEXT: %[[A:.*]] = tf_framework.alloc(%arg0) {input_indices = [2 : i32], output_index = 0 : i32}
// CHECK-NEXT: %[[VALID:.*]] = tf_framework.is_valid_memref(%[[A]])
// CHECK-NEXT: tf_framework.assert %arg0, %[[VALID]], RESOURCE_EXHAUSTED
// CHECK-NEXT: tf_framework.assert %arg0, %arg1, INVALID_ARGUMENT, "must hold"

// BRANCH-LABEL: func @checked
// BRANCH: cf.cond_br %{{.*}}, ^bb1, ^bb3
// BRANCH: cf.cond_br %arg1, ^bb2, ^bb4
// BRANCH: ^bb4:
// BRANCH-NEXT: tf_framework.report_error %arg0, INVALID_ARGUMENT, "must hold"
// BRANCH-NEXT: %[[NULL:.*]] = tf_framework.null_memref : memref<2xi8>
// BRANCH-NEXT: %[[POISON:.*]] = ub.poison : i1
// BRANCH-NEXT: return %[[NULL]], %[[POISON]]

func.func @checked(%c: i1 {tf.name = "c"}) -> (memref<2xi8>, i1) attributes {tf_entry} {
  %a = memref.alloc() {reuse_input_candidates = [2 : i32], reuse_output = 0 : i32} : memref<2xi8>
  cf.assert %c, "must hold"
  return %a, %c : memref<2xi8>, i1
}

// CHECK-LABEL: func @failing(%arg0: !tf_framework.op_kernel_context)
// CHECK: call @checked(%arg0, %false)
// REPORT: error INVALID_ARGUMENT "must hold"
func.func @failing() attributes {tf_entry} {
  %false = arith.constant false
  %0:2 = call @checked(%false) : (i1) -> (memref<2xi8>, i1)
  return
}

// CHECK-LABEL: func @compiling
// CHECK-NEXT: tf_framework.jit_compile_from_str %arg0, "code"
// CHECK-NEXT: tf_framework.jit_execute ctx(%arg0)
// CHECK-NEXT: tf_framework.dealloc(%arg0,
func.func @compiling(%in: memref<*xf32>) attributes {tf_entry} {
  %0 = tf_framework.jit_compile_from_str "code"
      {tileSizes = [], unrollFactors = [], enableFtz = true, index64Bit = false, cpuCodegen = false}
  %1 = tf_framework.jit_execute %0(%in) : memref<*xf32> -> memref<*xf32>
  memref.dealloc %1 : memref<*xf32>
  return
}

// CHECK-LABEL: func @no_entry()
// CHECK-NEXT: memref.alloc
func.func @no_entry() -> memref<i8> {
  %a = memref.alloc() : memref<i8>
  return %a : memref<i8>
}
