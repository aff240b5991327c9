// RUN: opt-tool --mlir-to-graphdef %s | FileCheck %s

func.func @main() {
  tf_executor.graph {
    %c = tf_executor.island wraps "tf.NoOp"() {
      // CHECK-LABEL: key: "_a"
      // CHECK:       int_val: -3
      _a = dense<-3> : tensor<1000000000xi8>,
      // CHECK-LABEL: key: "_b"
      // CHECK:       tensor_content: "\001\000\377\377"
      _b = dense<[1, -1]> : tensor<2xi16>,
      // CHECK-LABEL: key: "_c"
      // CHECK:       float_val: -0{{$}}
      _c = dense<-0.0> : tensor<f32>,
      // CHECK-LABEL: key: "_d"
      // CHECK:       uint64_val: 18446744073709551615
      _d = dense<18446744073709551615> : tensor<ui64>,
      // CHECK-LABEL: key: "_e"
      // CHECK:       string_val: "a\"b"
      // CHECK-NEXT:  string_val: "\303\251"
      _e = dense<["a\"b", "é"]> : tensor<2x!tf_type.string>,
      // CHECK-LABEL: key: "_f"
      // CHECK:       name: "Sin"
      // CHECK:       key: "T"
      // CHECK:       type: DT_HALF
      _f = @Sin, _f.T = f16,
      // CHECK-LABEL: key: "_g"
      // CHECK:       size: -1
      // CHECK:       unknown_rank: true
      _g = ["tfshape$dim { size: -1 }", #tf_type.shape<*>],
      // CHECK-LABEL: key: "_h"
      // CHECK:       type: DT_FLOAT_REF
      // CHECK-NEXT:  type: DT_QINT8
      _h = [!tf_type.f32ref, "tfdtype$DT_QINT8"],
      // CHECK-LABEL: key: "_i"
      // CHECK:       f: 0.1{{$}}
      // CHECK-NEXT:  f: 1e+10
      _i = [0.1 : f32, 1.0e10 : f32],
      // The text is `tftensor$dtype: DT_QINT8 int_val: [7, -8]`.
      // CHECK-LABEL: key: "_j"
      // CHECK:       dtype: DT_QINT8
      // CHECK-NEXT:  int_val: 7
      // CHECK-NEXT:  int_val: -8
      _j = #tf_type<tensor_proto : "0x746674656E736F722464747970653A2044545F51494E543820696E745F76616C3A205B372C202D385D"> : tensor<2x!tf_type.qint8>,
      // CHECK-LABEL: key: "_k"
      // CHECK:       placeholder: "T"
      _k = #tf_type.placeholder<"T">
    } : () -> ()
    tf_executor.fetch
  }
  return
}
