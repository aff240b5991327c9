// RUN: opt-tool %s --tf-rewrite-tpu-embedding-ops | FileCheck %s

// A receive and a send share the data for removing duplicates.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf.XlaRecvTPUEmbeddingDeduplicationData"() <{config = "table"}>
// CHECK: %1 = "tf.XlaRecvTPUEmbeddingActivations"(%0) <{config = "table"}>
// CHECK: "tf.XlaSendTPUEmbeddingGradients"(%1, %0) <{config = "table", operandSegmentSizes = array<i32: 1, 0, 1>}>
// CHECK: return
!v = tensor<4xf32>

func.func @main() {
  %a = "tf.RecvTPUEmbeddingActivations"() {config = "table"} : () -> !v
  "tf.SendTPUEmbeddingGradients"(%a) {config = "table", operandSegmentSizes = array<i32: 1, 0>} : (!v) -> ()
  return
}
