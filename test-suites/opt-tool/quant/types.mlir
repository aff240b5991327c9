// RUN: opt-tool %s | opt-tool | FileCheck %s

// CHECK: @per_tensor(!quant.uniform<i8:f32, 5.000000e-01:-3>, !quant.uniform<u4<1:15>:f16, 2.500000e-01>)
func.func private @per_tensor(!quant.uniform<i8<-128:127>:f32, 0.5:-3>, !quant.uniform<ui4<1:15>:f16, 0.25:0>)

// CHECK: @per_axis(tensor<3x2x!quant.uniform<i8<-127:127>:f32:1, {1.250000e-01,3.000000e+00:7}>>)
func.func private @per_axis(tensor<3x2x!quant.uniform<i8<-127:127>:f32:1, {0.125, 3.0:7}>>)

// Scales are rounded to the expressed type, and zero points print as signed.
// CHECK{LITERAL}: @sub_channel(!quant.uniform<u8:f32:{0:1, 1:4}, {{1.000000e+00:-56, 0.123456791}, {2.000000e+00, 4.000000e+00:1}}>)
func.func private @sub_channel(!quant.uniform<u8:f32:{0:1,1:4}, {{1.0:200, 0.123456789012}, {2.0, 4.0:1}}>)

// CHECK: @others(!quant.any<i16>, !quant.any<u8<1:255>:bf16>, memref<2x!quant.calibrated<f32<-1.500000e+00:6.000000e+00>>>)
func.func private @others(!quant.any<i16>, !quant.any<u8<1:255>:bf16>, memref<2x!quant.calibrated<f32<-1.5:6.0>>>)
