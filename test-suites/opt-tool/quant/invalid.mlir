// RUN: opt-tool %s --split-input-file --verify-diagnostics

// expected-error@+1 {{illegal storage type size: 40}}
!t = !quant.uniform<u40:f32, 1.0>

// -----

// expected-error@+1 {{illegal storage type maximum: 16}}
!t = !quant.any<u4<0:16>>

// -----

// expected-error@+1 {{illegal storage min and storage max: (5:-5)}}
!t = !quant.any<i8<5:-5>>

// -----

// expected-error@+1 {{scale 0.000000e+00 out of expressed type range [1.401298e-45, 3.402823e+38]}}
!t = !quant.uniform<i8:f32, 0.0>

// -----

// expected-error@+1 {{ranks are not consistent}}
!t = !quant.uniform<i8:f32:{0:1}, {{1.0}, 2.0}>

// -----

// expected-error@+1 {{illegal min and max: (3.000000e+00:2.500000e-01)}}
!t = !quant.calibrated<f32<3.0:0.25>>

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error@+1 {{quantized dimension size does not match number of scales}}
  %0 = quant.qcast %x : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
  return
}

// -----

func.func @f(%x: tensor<6xf32>) {
  // expected-error@+1 {{tensor dimension size 6 at axis 0 must be divisible by the corresponding block size 4}}
  %0 = quant.qcast %x : tensor<6xf32> to tensor<6x!quant.uniform<i8:f32:{0:4}, {1.0}>>
  return
}

// -----

func.func @f(%x: i16) {
  // expected-error@+1 {{storage type in quantized type expected to match integer type}}
  %0 = quant.scast %x : i16 to !quant.uniform<i8:f32, 1.0>
  return
}
