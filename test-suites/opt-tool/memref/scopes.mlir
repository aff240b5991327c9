// RUN: opt-tool %s --canonicalize --verify-results | FileCheck %s

// CHECK-LABEL: func @nothing_on_the_stack(
// CHECK-NEXT: memref.store %arg1, %arg0[] : memref<f32>
// CHECK-NEXT: %[[V0:.*]] = memref.load %arg0[] : memref<f32>
// CHECK-NEXT: return %[[V0]]
func.func @nothing_on_the_stack(%m: memref<f32>, %x: f32) -> f32 {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  }
  %0 = memref.load %m[] : memref<f32>
  return %0 : f32
}

// CHECK-LABEL: func @scope_that_frees_early_stays(
// CHECK-NEXT: memref.alloca_scope  {
// CHECK-NEXT: %[[ALLOCA:.*]] = memref.alloca() : memref<f32>
// CHECK-NEXT: memref.copy %arg0, %[[ALLOCA]] : memref<f32> to memref<f32>
// CHECK-NEXT: memref.copy %[[ALLOCA]], %arg0 : memref<f32> to memref<f32>
// CHECK-NEXT: }
// CHECK-NEXT: %[[V0:.*]] = memref.load %arg0[] : memref<f32>
// CHECK-NEXT: return %[[V0]]
func.func @scope_that_frees_early_stays(%m: memref<f32>) -> f32 {
  memref.alloca_scope {
    %cell = memref.alloca() : memref<f32>
    memref.copy %m, %cell : memref<f32> to memref<f32>
    memref.copy %cell, %m : memref<f32> to memref<f32>
  }
  %0 = memref.load %m[] : memref<f32>
  return %0 : f32
}
