// A failing chunk is reported with its line in the whole file, and the others still print.
// RUN: not opt-tool --split-input-file %s 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < %t.err
// RUN: not opt-tool --split-input-file --output-split-marker='// cut' %s | FileCheck %s --check-prefix=MARKER

// MARKER-COUNT-2: {{^}}// cut
// CHECK: @same_name(i1)
func.func private @same_name(i1)

// -----

// CHECK-NOT: @broken
// ERROR: split-input-file.mlir:[[@LINE+1]]:27: error: expected non-function type
func.func private @broken(int)

// -----

// CHECK: @same_name(i8)
func.func private @same_name(i8)
