// A pass that reports an error and goes on still fails the run, which writes nothing.
// RUN: rm -f %t
// RUN: not opt-tool %s --tf-executor-check-control-dependencies -o %t 2>&1 | FileCheck %s
// RUN: not ls %t
// CHECK: error: {{.*}}not suitable for checking control dependencies

// An option that would have no effect is refused.
// RUN: not opt-tool %s --tf-to-tfrt=tpu-use-core-selector=true 2>&1 | FileCheck %s --check-prefix=SELECTOR
// SELECTOR: tpu-use-core-selector
// RUN: not opt-tool %s --tf-device-launch-outlining=globally-unique-func-names=false 2>&1 | FileCheck %s --check-prefix=NAMES
// NAMES: globally-unique-func-names
// RUN: not opt-tool %s --tf-promote-resources-to-args=functions=typo 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: has no function 'typo'
func.func @no_graph() {
  return
}
