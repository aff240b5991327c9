// RUN: opt-tool %s --tf-executor-check-control-dependencies --verify-diagnostics

!v = tensor<f32>
!r = tensor<!tf_type.resource<!v>>

// Writes to one variable need their order, and a write to another does not.
func.func @writes(%a: !r {tf._resource_arg_unique_id = 0}, %b: !r {tf._resource_arg_unique_id = 1}, %x: !v) {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    // expected-warning @below {{unexpected control dependency path: path 0, node 0 (source)}}
    %second = tf_executor.island(%first) wraps "tf.AssignVariableOp"(%a, %x) : (!r, !v) -> ()
    // expected-warning @below {{unexpected control dependency path: path 0, node 1 (intermediate)}}
    %gathered = tf_executor.island(%second) wraps "tf.NoOp"() : () -> ()
    // expected-warning @below {{unexpected control dependency path: path 0, node 2 (target)}}
    %other = tf_executor.island(%gathered) wraps "tf.AssignVariableOp"(%b, %x) : (!r, !v) -> ()
    tf_executor.fetch
  }
  return
}
