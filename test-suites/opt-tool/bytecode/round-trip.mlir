// Every kind of attribute, type, location and region comes back from each version of the format as it was.

// DEFINE: %{opt} = opt-tool --allow-unregistered-dialect --mlir-print-debuginfo
// RUN: %{opt} %s > %t.text
// RUN: FileCheck %s < %t.text
// RUN: %{opt} %s --emit-bytecode --emit-bytecode-version=0 | %{opt} | diff - %t.text
// RUN: %{opt} %s --emit-bytecode --emit-bytecode-version=1 | %{opt} | diff - %t.text
// RUN: %{opt} %s --emit-bytecode --emit-bytecode-version=2 | %{opt} | diff - %t.text
// RUN: %{opt} %s --emit-bytecode --emit-bytecode-version=3 | %{opt} | diff - %t.text
// RUN: %{opt} %s --emit-bytecode --emit-bytecode-version=4 | %{opt} | diff - %t.text
// RUN: %{opt} %s --emit-bytecode --emit-bytecode-version=5 | %{opt} | diff - %t.text
// RUN: %{opt} %s -o %t.mlirbc && %{opt} %t.mlirbc | diff - %t.text
// RUN: %{opt} %t.mlirbc --diff-with %s

// RUN: %{opt} %s --emit-bytecode --elide-resource-data-from-bytecode | %{opt} | FileCheck %s --check-prefix=ELIDED
// ELIDED:     dense_resource<weights>
// ELIDED-NOT: dialect_resources

// RUN: %{opt} %s --debug-only=chlo-bytecode -o %t.mlirbc 2>&1 | FileCheck %s --check-prefix=TEXT --implicit-check-not=stored
// TEXT: stored as text in bytecode: #chlo<precision HIGH>

// CHECK: "x.attributes"
"x.attributes"() {
  numbers = [1 : i1, -3 : i7, 200 : ui8, -5 : si16, -1 : i64, 7 : index, -170141183460469231731687303715884105728 : i128, 0 : i65],
  floats = [1.5 : bf16, -0.0 : f16, 0x7FC00001 : f32, 0.1 : f64, 0.5 : f80, -2.0 : f128, 1.5 : f8E4M3FN, 3.0 : tf32],
  strings = ["", "a\00\FF", "typed" : i32, @flat, @outer::@inner::@last, unit],
  arrays = [array<i1: true, false>, array<i64>, array<f32: 1.0, 2.0>, array<i16: -1>],
  constants = [dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>, dense<true> : tensor<20xi1>,
    dense<> : tensor<0x3xf32>, dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, dense<[-8, 7]> : vector<2xi4>,
    dense<["a", "b"]> : tensor<2x!x.string>, dense<"same"> : tensor<5x!x.string>,
    sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>, dense_resource<weights> : tensor<2xi32>, dense_resource<absent> : tensor<1xi8>],
  text = [affine_map<(d0)[s0] -> (d0 + s0)>, affine_set<(d0) : (d0 >= 0)>, strided<[2, ?], offset: 3>, #x.opaque<1, "y"> : i8,
    #arith.fastmath<nnan, ninf>, #chlo<precision HIGH>],
  distinct = [distinct[0]<1>, distinct[1]<1>, distinct[0]<1>],
  nested = {inner = {place = loc("a":1:2)}}
} : () -> () loc(fused<"why">[callsite("f"("a":1:2 to :9) at "b":3:4 to 5:6), fused["c", "d"]])

// CHECK: "x.types"
"x.types"() {
  builtin = [none, (i32, f32) -> (), tuple<>, tuple<si3, complex<f64>>, tensor<*xf32>, tensor<?x3xf32, "encoded">, vector<2x[4]xi8>,
    memref<2xf32>, memref<?xf32, strided<[2]>, 3>, memref<*xi8>, memref<*xi8, 1>],
  quantized = [!quant.any<i8<-3:5>>, !quant.any<u8:f32>, !quant.calibrated<f32<-1.0:2.0>>, !quant.uniform<i8:f32, 0.25:-4>,
    !quant.uniform<u8:f32:1, {2.0:4, 3.0:7}>, !quant.uniform<i8:f32:{0:1, 1:2}, {{2.0:1, 3.0:2}}>],
  hlo = [!stablehlo.token, !mhlo.async_bundle<f32, i32>, tensor<?xf32, #stablehlo.bounds<8>>, tensor<?xf32, #mhlo.type_extensions<bounds = [8]>>,
    #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, f, 0]>, #mhlo.channel_handle<handle = 1, type = 2>, #chlo<comparison_direction GT>,
    #mhlo.result_alias<tuple_indices = [1], result_index = [2, 3], must_alias>,
    #stablehlo.result_accuracy<atol = 1.0, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>]
} : () -> () loc(unknown)

// CHECK: func.func @branches
func.func @branches(%flag: i1 loc(unknown), %n: index loc("n"), %buffer: memref<?x4xf32>) -> index attributes {x.note} {
  cf.br ^later
^earlier(%a: index):
  %sum = arith.addi %a, %defined_later overflow<nsw> : index
  cf.cond_br %flag, ^earlier(%sum : index), ^end
^later:
  %defined_later = arith.muli %n, %n : index
  %view = memref.subview %buffer[%n, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<1x4xf32, strided<[4, 1], offset: ?>>
  %loop:2 = scf.for %i = %n to %defined_later step %n iter_args(%x = %n, %y = %n) -> (index, index) {
    scf.yield %y, %n : index, index
  }
  cf.br ^earlier(%loop#1 : index)
^end:
  %pair:2 = "x.regions"() ({}, {
  ^bb0(%own: i32):
    "x.use"(%own, %own) : (i32, i32) -> ()
  }) : () -> (index, index)
  "x.use"(%pair#1, %pair#0, %pair#1, %pair#0, %n, %n, %n) : (index, index, index, index, index, index, index) -> ()
  return %defined_later : index
}

// CHECK: weights: "0x100000000100000002000000"
// CHECK: flag: true
{-#
  dialect_resources: { builtin: { weights: "0x100000000100000002000000" } },
  external_resources: { tool: { flag: true, note: "kept", blob: "0x08000000CAFE" } }
#-}
