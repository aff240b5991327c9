// RUN: opt-tool %s -tf-guarantee-all-funcs-one-use -split-input-file -verify-diagnostics | FileCheck %s

// CHECK:      func @main
// CHECK-NEXT:   f = @outer}
// CHECK-NEXT:   f = @outer_0}
// CHECK:      func private @outer()
// CHECK-NEXT:   call @inner()
// CHECK-LABEL: func.func private @inner() {
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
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

// -----

!b = tensor<i1>

// The outer call keeps the original, although the nested one comes first.
// CHECK-LABEL: func.func @nesting(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: tensor<i1>) {
// CHECK-NEXT:    "tf.IfRegion"(%[[ARG0]]) <{is_stateless = false}> ({
// CHECK-NEXT:      func.call @twice_0() : () -> ()
// CHECK-NEXT:      "tf.Yield"() : () -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"() : () -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> ()
// CHECK-NEXT:    call @twice() : () -> ()
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func @nesting(%p: !b) {
  "tf.IfRegion"(%p) ({
    func.call @twice() : () -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (!b) -> ()
  func.call @twice() : () -> ()
  return
}
// CHECK-LABEL: func.func private @twice() {
// CHECK-NEXT:    return{{$}}
// CHECK-NEXT:  }
func.func private @twice() {
  return
}
