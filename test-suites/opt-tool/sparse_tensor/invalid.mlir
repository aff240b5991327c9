// RUN: opt-tool %s --split-input-file --verify-diagnostics

// expected-error@+1 {{unknown level format: packed}}
#a = #sparse_tensor.encoding<{map = (i) -> (i : packed)}>

// -----

// expected-error@+1 {{before singleton level}}
#a = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : singleton)}>

// -----

// expected-error@+1 {{unexpected coordinate bitwidth: 12}}
#a = #sparse_tensor.encoding<{map = (i) -> (i : dense), crdWidth = 12}>

// -----

// expected-error@+1 {{dimension-rank mismatch between encoding and tensor shape: 1 != 2}}
!t = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>
