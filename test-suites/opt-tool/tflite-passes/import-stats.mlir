// RUN: opt-tool %s --quant-import-stats --quant-test-stats='entries { name: "a:1" params { min_max { min: -1 max: 2 } } } \
// RUN:   entries { name_regex: "^[ab]" params { min_max { max: 6 } } }' | FileCheck %s
// RUN: not opt-tool %s --quant-import-stats --quant-test-stats='entries { name: "a" params { min_max { min: 1 } } }' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REVERSED
// REVERSED: error: invalid statistics: the range of 'a' is reversed
// CHECK-NOT: quantfork.stats
// CHECK: "quantfork.stats"(%0#1) <{layerStats = dense<[-1.000000e+00, 2.000000e+00]>
// CHECK-NEXT: "tfl.abs"(%0#0)
// CHECK-NEXT: "quantfork.stats"{{.*}}dense<[0.000000e+00, 6.000000e+00]>
// CHECK-NOT: quantfork.stats
!v = tensor<2xf32>

func.func @main(%x: tensor<2x2xf32>) -> (!v, !v) {
  %0:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32} : (tensor<2x2xf32>) -> (!v, !v) loc("a")
  %1 = "tfl.abs"(%0#0) : (!v) -> !v loc("b")
  %2 = "tfl.abs"(%0#1) : (!v) -> !v loc("c")
  return %1, %2 : !v, !v
}
