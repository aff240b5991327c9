// RUN: opt-tool --allow-unregistered-dialect %s | FileCheck %s
// RUN: opt-tool --allow-unregistered-dialect %s | opt-tool --allow-unregistered-dialect | FileCheck %s

// CHECK: #[[DISTINCT:.*]] = distinct[0]<1 : i32>
// CHECK: #[[SET:.*]] = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 mod 2 == 0)>

// CHECK: {a = -1 : i8, b = 255 : ui8, c = 18446744073709551616 : i128, d = true, e = [1, 2 : i32]}
"t.integers"() {a = 255 : i8, b = 0xff : ui8, c = 18446744073709551616 : i128, d = 1 : i1, e = [1, 2 : i32]} : () -> ()

// CHECK: {a = 1.000000e-01 : f32, b = 0.123456791 : f32, c = 0x7FC00000 : f32, d = -0.000000e+00 : f64}
"t.floats"() {a = 0.1 : f32, b = 0.123456789 : f32, c = 0x7fc00000 : f32, d = -0.0} : () -> ()

// Entries are sorted, and bytes outside printable ASCII are escaped.
// CHECK: {"a b", ref = @outer::@"in ner", text = "caf\C3\A9\0A\22\\"}
"t.names"() {text = "café\n\"\\", "a b" = unit, ref = @outer::@"in ner"} : () -> ()

// CHECK: a = dense<7> : tensor<2x2xi32>
// CHECK-SAME{LITERAL}: b = dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>
// CHECK-SAME: c = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>
// CHECK-SAME: d = dense<> : tensor<0x2xf32>
// CHECK-SAME: e = dense<["x", "y>"]> : tensor<2x!t.string>
// CHECK-SAME: f = dense<[true, false, true]> : vector<3xi1>
"t.dense"() {a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi32>, b = dense<"0x0100020003000400"> : tensor<2x2xi16>,
             c = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>, d = dense<> : tensor<0x2xf32>,
             e = dense<["x", // a comment with a >
                        "y>"]> : tensor<2x!t.string>, f = dense<"0x05"> : vector<3xi1>} : () -> ()

// A splat takes no room, however large.
// CHECK: dense<1.000000e+00> : tensor<1000000x1000000x1000000xf32>
"t.huge"() {a = dense<1.0> : tensor<1000000x1000000x1000000xf32>} : () -> ()

// CHECK{LITERAL}: {a = sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>, b = array<i8: -1, 2>, c = array<f32>}
"t.other"() {a = sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>, b = array<i8: 255, 2>, c = array<f32>} : () -> ()

// CHECK: {a = #[[DISTINCT]], b = #[[DISTINCT]], c = distinct[1]<>, d = #[[SET]]}
"t.aliased"() {a = distinct[9]<1 : i32>, b = distinct[9]<1 : i32>, c = distinct[4]<>,
               d = affine_set<(i)[n] : (i <= n, i mod 2 == 0)>} : () -> ()

// CHECK: "t.properties"() <[1, "two"]> {kept = dense_resource<weights> : tensor<1xi32>}
"t.properties"() <[1, "two"]> {kept = dense_resource<weights> : tensor<1xi32>} : () -> ()

// Only the resources that are used are printed.
// CHECK:      builtin: {
// CHECK-NEXT:   weights: "0x040000002A000000"
// CHECK-NEXT: }
// CHECK:      notes: {
// CHECK-NEXT:   checked: true
{-#
  dialect_resources: { builtin: { weights: "0x040000002a000000", unused: "0x0100000000" } },
  external_resources: { notes: { checked: true } }
#-}
