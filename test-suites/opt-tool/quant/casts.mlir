// RUN: opt-tool %s --canonicalize | FileCheck %s
// RUN: opt-tool %s --canonicalize --upstream-faults | FileCheck %s --check-prefix=FAULT

!fine = !quant.uniform<i8:f32, 0.125>
!coarse = !quant.uniform<i8:f32, 4.0>

// Quantizing rounds and clamps, so only the stored value comes back as it was.
// CHECK-LABEL: @round_trips
// CHECK-NEXT: %0 = quant.qcast %arg0
// CHECK-NEXT: %1 = quant.dcast %0
// CHECK-NEXT: return %1, %arg1
// FAULT-LABEL: @round_trips
// FAULT-NEXT: return %arg0, %arg1
func.func @round_trips(%real: f32, %stored: i8) -> (f32, i8) {
  %0 = quant.qcast %real : f32 to !fine
  %1 = quant.dcast %0 : !fine to f32
  %2 = quant.scast %stored : i8 to !fine
  %3 = quant.scast %2 : !fine to i8
  return %1, %3 : f32, i8
}

// CHECK-LABEL: @requantize
// CHECK-NEXT: quant.dcast
// CHECK-NEXT: quant.qcast
func.func @requantize(%x: !fine) -> !coarse {
  %0 = quant.dcast %x : !fine to f32
  %1 = quant.qcast %0 : f32 to !coarse
  return %1 : !coarse
}

!wide = !quant.uniform<i32:f32, 0.125>

// An `f32` holds every level of 8 bits, but not of 32.
// CHECK-LABEL: @through_floats
// CHECK-NEXT: %0 = quant.dcast %arg1
// CHECK-NEXT: %1 = quant.qcast %0
// CHECK-NEXT: return %arg0, %1
func.func @through_floats(%x: !fine, %y: !wide) -> (!fine, !wide) {
  %0 = quant.dcast %x : !fine to f32
  %1 = quant.qcast %0 : f32 to !fine
  %2 = quant.dcast %y : !wide to f32
  %3 = quant.qcast %2 : f32 to !wide
  return %1, %3 : !fine, !wide
}
