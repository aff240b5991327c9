// Flags in OPT_TOOL_OPTS come last, so they win, and their passes run after the others.
// RUN: env OPT_TOOL_OPTS="--mlir-print-op-generic=false '--cse'" opt-tool %s --mlir-print-op-generic --canonicalize \
// RUN:   --dump-pass-pipeline 2>&1 | FileCheck %s
// CHECK: canonicalize{{.*}}cse
// CHECK: func.func private @f()

// RUN: not env OPT_TOOL_OPTS="'--cse" opt-tool %s 2>&1 | FileCheck %s --check-prefix=QUOTE
// QUOTE: OPT_TOOL_OPTS has an unclosed quote
func.func private @f()
