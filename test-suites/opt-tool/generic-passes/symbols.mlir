// RUN: opt-tool --symbol-dce %s | FileCheck %s --implicit-check-not=func.func
// RUN: opt-tool --symbol-privatize=exclude=helper --symbol-dce %s | FileCheck %s --check-prefix=PRIVATE --implicit-check-not=func.func

// CHECK: func.func @main
func.func @main() attributes {uses = [{deep = @library::@used}]} {
  call @helper() : () -> ()
  return
}

// CHECK: func.func @helper
// PRIVATE: func.func @helper
func.func @helper() {
  return
}

// These two keep only each other alive.
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}

// CHECK: func.func nested @used
module @library attributes {sym_visibility = "private"} {
  func.func nested @used()
  func.func nested @unused()
}
