// RUN: opt-tool --split-input-file --tfrt-optimize-tf-control-flow-side-effect %s | FileCheck %s --check-prefix=MARK
// RUN: opt-tool --split-input-file --tfrt-reorder-tf-assert %s | FileCheck %s --check-prefix=ASSERT

!b = tensor<i1>

func.func private @recurses(%c: !b) -> !b {
  %0 = "tf.PartitionedCall"(%c) {f = @recurses} : (!b) -> !b
  return %0 : !b
}

func.func private @checks(%c: !b) -> !b {
  "tf.Assert"(%c, %c) : (!b, !b) -> ()
  return %c : !b
}

func.func private @calls_checks(%c: !b) -> !b {
  %0 = "tf.PartitionedCall"(%c) {f = @checks} : (!b) -> !b
  return %0 : !b
}

func.func private @external(!b) -> !b

// MARK-LABEL: @main
// MARK-NEXT: branches = [@recurses], is_stateless = true
// MARK-NEXT: is_stateless = false
// MARK-NEXT: is_stateless = false
// MARK-NEXT: is_stateless = false
// An op whose result is used cannot move, nor one that may do anything else.
// ASSERT-LABEL: @main
// ASSERT-NEXT: tf.Case
// ASSERT-NEXT: then_branch = @checks
// ASSERT-NEXT: then_branch = @external
// ASSERT-NEXT: then_branch = @calls_checks
func.func @main(%i: tensor<i32>, %c: !b) -> !b {
  %0 = "tf.Case"(%i, %c) {branches = [@recurses], is_stateless = false} : (tensor<i32>, !b) -> !b
  %1 = "tf.If"(%c, %c) {then_branch = @calls_checks, else_branch = @recurses, is_stateless = false} : (!b, !b) -> !b
  %2 = "tf.If"(%c, %c) {then_branch = @checks, else_branch = @recurses, is_stateless = false} : (!b, !b) -> !b
  %3 = "tf.If"(%c, %c) {then_branch = @external, else_branch = @checks, is_stateless = false} : (!b, !b) -> !b
  return %2 : !b
}

// -----

!table = tensor<!tf_type.resource>
!n = tensor<i64>

func.func private @size(%table: !table) -> !n {
  %0 = "tf.LookupTableSizeV2"(%table) : (!table) -> !n
  return %0 : !n
}

// MARK-LABEL: @table_changes
// MARK: is_stateless = false
func.func @table_changes(%c: tensor<i1>, %table: !table, %n: !n) -> !n {
  "tf.LookupTableInsertV2"(%table, %n, %n) : (!table, !n, !n) -> ()
  %0 = "tf.If"(%c, %table) {then_branch = @size, else_branch = @size, is_stateless = false} : (tensor<i1>, !table) -> !n
  return %0 : !n
}
