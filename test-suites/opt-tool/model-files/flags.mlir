// A flag of a format that is neither read nor written is an error.
// RUN: not opt-tool %s --emit-custom-ops 2>&1 | FileCheck %s --check-prefix=WRITING
// RUN: not opt-tool %s --emit-custom-ops -o %t.pb 2>&1 | FileCheck %s --check-prefix=WRITING
// RUN: not opt-tool %s --input-arrays=x 2>&1 | FileCheck %s --check-prefix=READING
// RUN: not opt-tool %s --mlir-to-graphdef --mlir-to-tflite-flatbuffer 2>&1 | FileCheck %s --check-prefix=BOTH
// RUN: not opt-tool %s --mlir-to-graphdef --tf-graph-as-function=false 2>&1 | FileCheck %s --check-prefix=CLOSED

// WRITING: --emit-custom-ops has no effect without --mlir-to-tflite-flatbuffer
// READING: --input-arrays has no effect on MLIR text
// BOTH: --mlir-to-tflite-flatbuffer and --mlir-to-graphdef cannot both be given
// CLOSED: only a graph that is a function has arguments and results
func.func @main(%x: tensor<f32>) {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
