// RUN: opt-tool %s --split-input-file | FileCheck %s
// RUN: opt-tool %s --split-input-file --mlir-print-op-generic | opt-tool --split-input-file | FileCheck %s

// The optional parts of the custom syntax of arith, math and ub.

// CHECK-LABEL: @flags(
// CHECK-NEXT:   %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
// CHECK-NEXT:   %1 = arith.divsi %arg0, %arg0 exact : i32
// CHECK-NEXT:   %2 = arith.mulf %arg1, %arg1 fastmath<nnan,ninf> : f32
// CHECK-NEXT:   %3 = arith.truncf %arg1 toward_zero fastmath<fast> : f32 to f16
// CHECK-NEXT:   %4 = arith.scaling_extf %3, %arg4 : f16, f8E8M0FNU to f32
// CHECK-NEXT:   %5 = arith.cmpi ule, %arg0, %arg0 : i32
// CHECK-NEXT:   %6 = arith.select %arg2, %arg3, %arg3 : vector<4xi1>, vector<4xf32>
// CHECK-NEXT:   %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
// CHECK-NEXT:   %sin, %cos = math.sincos %arg1 : f32
// CHECK-NEXT:   %7 = math.clampf %arg1 to [%arg1, %2] : f32
// CHECK-NEXT:   %8 = math.fpowi %arg1, %arg0 : f32, i32
// CHECK-NEXT:   %9 = math.isnan %arg3 : vector<4xf32>
// CHECK-NEXT:   %10 = ub.poison : i8
// CHECK-NEXT:   ub.unreachable
func.func @flags(%i: i32, %f: f32, %v: vector<4xi1>, %w: vector<4xf32>, %s: f8E8M0FNU) {
  %0 = arith.addi %i, %i overflow<nsw, nuw> : i32
  %1 = arith.divsi %i, %i exact : i32
  %2 = arith.mulf %f, %f fastmath<nnan,ninf> : f32
  %3 = arith.truncf %f toward_zero fastmath<fast> : f32 to f16
  %4 = arith.scaling_extf %3, %s : f16, f8E8M0FNU to f32
  %5 = arith.cmpi "ule", %i, %i : i32
  %6 = arith.select %v, %w, %w : vector<4xi1>, vector<4xf32>
  %7:2 = arith.addui_extended %i, %i : i32, i1
  %8:2 = math.sincos %f : f32
  %9 = math.clampf %f to [%f, %2] : f32
  %10 = math.fpowi %f, %i : f32, i32
  %11 = math.isnan %w : vector<4xf32>
  %12 = ub.poison <#ub.poison> : i8
  ub.unreachable
}
