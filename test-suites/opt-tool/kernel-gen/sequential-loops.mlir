// RUN: opt-tool %s --parallel-loops-to-sequential --verify-results | FileCheck %s --implicit-check-not=scf.parallel

// CHECK-LABEL: func @nested_with_a_reduction
// CHECK: scf.for {{.*}} iter_args
// CHECK-NEXT: scf.for {{.*}} iter_args
// CHECK-NEXT: scf.for {{.*}} iter_args
// CHECK: arith.addi
// CHECK: arith.maxsi
func.func @nested_with_a_reduction(%in: memref<2x3x2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %most = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%zero) -> i32 {
    %sum = scf.parallel (%j, %k) = (%c0, %c0) to (%c3, %c2) step (%c2, %c1) init (%zero) -> i32 {
      %x = memref.load %in[%i, %j, %k] : memref<2x3x2xi32>
      scf.reduce(%x : i32) {
      ^bb0(%a: i32, %b: i32):
        %both = arith.addi %a, %b : i32
        scf.reduce.return %both : i32
      }
    }
    scf.reduce(%sum : i32) {
    ^bb0(%a: i32, %b: i32):
      %greater = arith.maxsi %a, %b : i32
      scf.reduce.return %greater : i32
    }
  }
  return %most : i32
}
