// RUN: opt-tool %s --split-input-file --interpret --verify-diagnostics

func.func @main() {
  %0 = arith.constant dense<0> : tensor<i32>
  %1 = arith.constant dense<1.0> : tensor<f32>
  %2:2 = "tf.While"(%0, %1) {cond = @below_3, body = @double, is_stateless = true}
    : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  check.expect_eq_const %2#1, dense<8.0> : tensor<f32>
  // A tensor that is not empty is true, even if it holds zeros.
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %3:2 = "tf.If"(%zeros, %0, %1) {then_branch = @double, else_branch = @keep, is_stateless = true}
    : (tensor<2xi32>, tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  check.expect_eq_const %3#1, dense<2.0> : tensor<f32>
  // An index out of range takes the last branch.
  %negative = arith.constant dense<-1> : tensor<i32>
  %4:2 = "tf.Case"(%negative, %0, %1) {branches = [@double, @keep], is_stateless = true}
    : (tensor<i32>, tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  check.expect_eq_const %4#1, dense<1.0> : tensor<f32>
  %5:2 = "tf.WhileRegion"(%0, %1) ({
  ^bb0(%i: tensor<i32>, %x: tensor<f32>):
    %more = "tf.PartitionedCall"(%i, %x) {f = @below_3} : (tensor<i32>, tensor<f32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %x: tensor<f32>):
    %next:2 = func.call @double(%i, %x) : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
    "tf.Yield"(%next#0, %next#1) : (tensor<i32>, tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  check.expect_eq_const %5#1, dense<8.0> : tensor<f32>
  return
}
func.func private @below_3(%i: tensor<i32>, %x: tensor<f32>) -> tensor<i1> {
  %0 = arith.constant dense<3> : tensor<i32>
  %1 = "tf.Less"(%i, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %1 : tensor<i1>
}
func.func private @double(%i: tensor<i32>, %x: tensor<f32>) -> (tensor<i32>, tensor<f32>) {
  %0 = arith.constant dense<1> : tensor<i32>
  %1 = arith.addi %i, %0 : tensor<i32>
  %2 = arith.addf %x, %x : tensor<f32>
  return %1, %2 : tensor<i32>, tensor<f32>
}
func.func private @keep(%i: tensor<i32>, %x: tensor<f32>) -> (tensor<i32>, tensor<f32>) {
  return %i, %x : tensor<i32>, tensor<f32>
}

// -----

func.func @only_the_taken_branch_and_what_is_fetched_run() {
  %false = arith.constant dense<false> : tensor<i1>
  %x = arith.constant dense<3> : tensor<i32>
  %0:2 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %false : tensor<i32>
    %never, %c1 = tf_executor.island {
      "tf.Assert"(%false, %yes) : (tensor<i1>, tensor<i32>) -> ()
      tf_executor.yield %yes : tensor<i32>
    }
    %unfetched = tf_executor.island wraps "tf.Assert"(%false) : (tensor<i1>) -> ()
    %negated, %c2 = tf_executor.island wraps "tf.Neg"(%no) : (tensor<i32>) -> tensor<i32>
    %merged, %index, %c3 = tf_executor.Merge %never, %negated : tensor<i32>
    tf_executor.fetch %merged, %index : tensor<i32>, tensor<i32>
  }
  check.expect_eq_const %0#0, dense<-3> : tensor<i32>
  check.expect_eq_const %0#1, dense<1> : tensor<i32>
  return
}

// -----

func.func @main() {
  %true = arith.constant dense<true> : tensor<i1>
  %false = arith.constant dense<false> : tensor<i1>
  %0 = call @double_up_to_20(%true) : (tensor<i1>) -> tensor<i32>
  check.expect_eq_const %0, dense<24> : tensor<i32>
  %1 = call @double_up_to_20(%false) : (tensor<i1>) -> tensor<i32>
  check.expect_eq_const %1, dense<-3> : tensor<i32>
  return
}
// The loop is in a branch, so it may be dead throughout. The result waits until that is known.
func.func private @double_up_to_20(%loops: tensor<i1>) -> tensor<i32> {
  %start = arith.constant dense<3> : tensor<i32>
  %limit = arith.constant dense<20> : tensor<i32>
  %0 = tf_executor.graph {
    %skipped, %entering, %c0 = tf_executor.Switch %start, %loops : tensor<i32>
    %again, %token, %c1 = tf_executor.NextIteration.Source : tensor<i32>
    %first, %c2 = tf_executor.Enter %entering frame "loop" : tensor<i32>
    %bound, %c3 = tf_executor.Enter %limit frame "loop" constant : tensor<i32>
    %x, %index, %c4 = tf_executor.Merge %first, %again : tensor<i32>
    %less, %c5 = tf_executor.island wraps "tf.Less"(%x, %bound) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %more, %c6 = tf_executor.LoopCond %less : tensor<i1>
    %done, %going, %c7 = tf_executor.Switch %x, %more : tensor<i32>
    %twice, %c8 = tf_executor.island wraps "tf.AddV2"(%going, %going) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tf_executor.NextIteration.Sink [%token] %twice : tensor<i32>
    %last, %c9 = tf_executor.Exit %done : tensor<i32>
    %negated, %c10 = tf_executor.island wraps "tf.Neg"(%skipped) : (tensor<i32>) -> tensor<i32>
    %result, %which, %c11 = tf_executor.Merge %last, %negated : tensor<i32>
    %ended = tf_executor.ControlTrigger %c9
    tf_executor.fetch %result, %ended : tensor<i32>, !tf_executor.control
  }
  return %0 : tensor<i32>
}

// -----

func.func @fetches_a_dead_value() {
  %true = arith.constant dense<true> : tensor<i1>
  // expected-error @below {{it fetches from a branch that was not taken}}
  %0 = tf_executor.graph {
    %no, %yes, %control = tf_executor.Switch %true, %true : tensor<i1>
    tf_executor.fetch %no : tensor<i1>
  }
  return
}

// -----

func.func @replicas() {
  %a = arith.constant dense<1> : tensor<i32>
  %b = arith.constant dense<2> : tensor<i32>
  %0:4 = tf_device.replicate([%a, %b] as %own: tensor<i32>, %b as %all: tensor<i32>) {n = 2 : i32} {
    %sum = "tf_device.launch"() ({
      %1 = arith.addi %own, %all : tensor<i32>
      tf_device.return %1 : tensor<i32>
    }) {device = "CPU:0"} : () -> tensor<i32>
    tf_device.return %sum, %own : tensor<i32>, tensor<i32>
  }
  check.expect_eq_const %0#1, dense<4> : tensor<i32>
  check.expect_eq_const %0#2, dense<1> : tensor<i32>
  return
}

// -----

func.func @failed_assertion() {
  %false = arith.constant dense<false> : tensor<i1>
  // expected-error @below {{'tf.Assert' op failed: its condition is false}}
  "tf.Assert"(%false) : (tensor<i1>) -> ()
  return
}

// -----

func.func @index_out_of_range() {
  %0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  // expected-error @below {{it has no result for these operands, whose shapes are [3], [3]}}
  %1 = "tf.Gather"(%0, %0) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @singular() {
  %0 = arith.constant dense<1.0> : tensor<2x2xf32>
  // expected-error @below {{its matrix has no inverse}}
  %1 = "tf.MatrixInverse"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @op_without_a_definition_lacks_an_operand() {
  // expected-error @below {{it has the wrong number of operands}}
  %0 = "tf.MatrixDeterminant"() : () -> tensor<f32>
  return
}
