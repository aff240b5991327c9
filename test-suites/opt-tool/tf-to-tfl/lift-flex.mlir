// RUN: opt-tool --tfl-lift-tflite-flex-ops --verify-diagnostics %s | FileCheck %s

// CHECK-COUNT-3: "tfl.custom"
func.func @left_alone() {
  "tfl.custom"() {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x">} : () -> ()
  // expected-warning @+1 {{can't find registered TF op for Mine}}
  "tfl.custom"() {custom_code = "FlexMine", custom_option = #tfl<const_bytes : "0x">} : () -> ()
  // expected-warning @+1 {{the options of the Flex operator hold no node}}
  "tfl.custom"() {custom_code = "FlexNoOp", custom_option = #tfl<const_bytes : "0xFFFF2801">} : () -> ()
  return
}
