// From a broadcasting op to buffers, with every step checked by running it. Nothing leaks in the end.
// RUN: opt-tool %s --chlo-legalize-to-stablehlo --mhlo-merge-assuming-ops --canonicalize --cse \
// RUN:   --mhlo-broadcast-propagation --shape-simplification --hlo-legalize-to-linalg --empty-tensor-to-alloc-tensor \
// RUN:   --computeop-and-func-bufferize --canonicalize --shape-to-descriptors --canonicalize --kernelgen-final-bufferize \
// RUN:   --promote-buffers-to-stack --buffer-reuse --copy-cleanup --buffer-deallocation --verify-results -o %t.mlir
// RUN: opt-tool %t.mlir --run --args '[dense<[[1], [2]]> : tensor<2x1xi32>, dense<[10, 20, 30]> : tensor<3xi32>]' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=leak
// RUN: opt-tool %t.mlir --embed-tf-framework --rewrite-tf-framework-assert | FileCheck %s --check-prefix=EMBEDDED

// CHECK{LITERAL}: [[-110, -420, -930], [-120, -440, -960]]
// EMBEDDED: tf_framework.alloc({{.*}} output_index = 0
// EMBEDDED: tf_framework.report_error %arg0, INVALID_ARGUMENT
func.func @main(%a: tensor<?x?xi32>, %b: tensor<?xi32>) -> tensor<?x?xi32> attributes {tf_entry} {
  %0 = chlo.broadcast_add %a, %b : (tensor<?x?xi32>, tensor<?xi32>) -> tensor<?x?xi32>
  %1 = stablehlo.negate %0 : tensor<?x?xi32>
  %2 = chlo.broadcast_multiply %1, %b : (tensor<?x?xi32>, tensor<?xi32>) -> tensor<?x?xi32>
  return %2 : tensor<?x?xi32>
}
