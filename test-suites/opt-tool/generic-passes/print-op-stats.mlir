// RUN: opt-tool %s --print-op-stats -o /dev/null 2>&1 | FileCheck %s --strict-whitespace
// RUN: opt-tool %s --print-op-stats=json -o /dev/null 2>&1 | FileCheck %s --check-prefix=JSON
// CHECK: Operations encountered:
// CHECK: {{^}}    arith.addi   , 2
// CHECK-NEXT: {{^}}  builtin.module , 1
// JSON: "arith.addi" : 2,

func.func @f(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %0, %x : i32
  return %1 : i32
}
