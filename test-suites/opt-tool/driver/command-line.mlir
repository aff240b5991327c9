// Flags take one dash or two, and passes run in the order given.
// RUN: opt-tool -cse --symbol-dce -canonicalize="top-down=false" -dump-pass-pipeline %s 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: builtin.module(cse,symbol-dce,canonicalize{{.*}} top-down=false})

// RUN: opt-tool -p 'builtin.module(func.func(cse), func.func(canonicalize))' --mlir-print-ir-after-all %s 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=DUMP
// DUMP:      IR Dump After CSE (cse)
// DUMP-NEXT: func.func @f() {
// DUMP-NEXT:   return
// DUMP-NEXT: }
// DUMP:      IR Dump After Canonicalizer (canonicalize)
// DUMP-NEXT: func.func @f() {
// DUMP-NEXT:   return
// DUMP-NEXT: }

// RUN: opt-tool --symbol-dce --cse --mlir-print-ir-after-all --mlir-print-ir-after-change %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHANGE --implicit-check-not='IR Dump'
// CHANGE:      IR Dump After CSE
// CHANGE-NEXT: module {
// CHANGE-NEXT:   func.func @f() {
// CHANGE-NEXT:     return
// CHANGE-NEXT:   }

// RUN: rm -rf %t.dumps && opt-tool -p 'builtin.module(func.func(cse))' --mlir-print-ir-before=cse --mlir-print-ir-tree-dir=%t.dumps %s
// RUN: FileCheck %s --check-prefix=TREE < %t.dumps/builtin_module_no-symbol-name/func_func_f/0_0_cse.mlir
// TREE:      IR Dump Before CSE
// TREE-NEXT: func.func @f() {
// TREE-NEXT:   arith.constant dense<[1, 2]> : tensor<2xi8>
// TREE-NEXT:   return
// TREE-NEXT: }

// RUN: opt-tool --cse --mlir-timing %s 2>&1 | FileCheck %s --check-prefix=TIME
// TIME: %) Parser
// TIME: %) CSE
// TIME: (100.0%) Total

// RUN: not opt-tool -canonicalise %s 2>&1 | FileCheck %s --check-prefix=TYPO
// RUN: not opt-tool -p 'builtin.module(canonicalise)' %s 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: did you mean 'canonicalize'?

// RUN: not opt-tool --canonicalize=speed=3 %s 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: no such option speed
// RUN: not opt-tool --canonicalize=max-iterations=many %s 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: 'many' is not an integer
// RUN: not opt-tool -p 'func.func(cse)' %s 2>&1 | FileCheck %s --check-prefix=ANCHOR
// ANCHOR: can't run 'func.func' pass manager on 'builtin.module' op

// RUN: opt-tool --list-passes | FileCheck %s --check-prefix=LIST
// LIST:      --canonicalize - Fold ops
// LIST-NEXT:   --top-down=true -
// LIST-NEXT:   --region-simplify=normal -
// LIST-NEXT:   --max-iterations=10 -
// LIST-NEXT:   --max-num-rewrites=-1 -
// LIST-NEXT:   --test-convergence=false -
// RUN: opt-tool --show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: Available Dialects: {{.*}}builtin,

// RUN: opt-tool --mlir-elide-elementsattrs-if-larger=1 --mlir-print-value-users --verify-roundtrip %s | FileCheck %s --check-prefix=ELIDE
// ELIDE:      func.func @f() {
// ELIDE-NEXT:   arith.constant dense_resource<__elided__> : tensor<2xi8> // unused
// ELIDE-NEXT:   return
// RUN: opt-tool --mlir-print-elementsattrs-with-hex-if-larger=1 %s | FileCheck %s --check-prefix=HEX
// HEX:      func.func @f() {
// HEX-NEXT:   arith.constant dense<"0x0102"> : tensor<2xi8>
// HEX-NEXT:   return
func.func @f() {
  %unused = arith.constant dense<[1, 2]> : tensor<2xi8>
  return
}
