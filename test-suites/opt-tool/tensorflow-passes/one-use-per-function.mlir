// RUN: opt-tool %s -tf-guarantee-all-funcs-one-use -split-input-file -verify-diagnostics | FileCheck %s

// CHECK:      func @main
// CHECK-NEXT:   f = @outer}
// CHECK-NEXT:   f = @outer_0}
// CHECK:      func private @outer()
// CHECK-NEXT:   call @inner()
// CHECK:      func private @outer_0()
// CHECK-NEXT:   call @inner_1()
// CHECK:      func private @inner_1()
func.func @main() {
  "tf.LegacyCall"() {f = @outer} : () -> ()
  "tf.LegacyCall"() {f = @outer} : () -> ()
  return
}
func.func private @outer() {
  call @inner() : () -> ()
  return
}
func.func private @inner() {
  return
}

// -----

// expected-error @below {{recursive call graph cannot be transformed}}
module {
  func.func @again() {
    "tf.LegacyCall"() {f = @again} : () -> ()
    return
  }
}
