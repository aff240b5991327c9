// RUN: opt-tool %s --canonicalize | FileCheck %s

!fine = !quant.uniform<i8:f32, 0.125>
!coarse = !quant.uniform<i8:f32, 4.0>

// CHECK-LABEL: @round_trips
// CHECK-NEXT: return %arg0, %arg1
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
