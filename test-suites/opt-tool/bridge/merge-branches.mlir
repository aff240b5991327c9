// RUN: opt-tool %s --tf-merge-control-flow | FileCheck %s
// RUN: opt-tool %s --tf-merge-control-flow --verify-results -o /dev/null

// Branches on one condition merge, unless an op must run between them.

// CHECK-LABEL: func.func @main(
// CHECK: %0 = "tf_device.cluster"() ({
// CHECK: %1:2 = "tf.IfRegion"(%arg1) <{is_stateless = false}> ({
// CHECK: %5 = "tf.Sin"(%arg0)
// CHECK: "tf.Yield"(%5, %5)
// CHECK: }, {
// CHECK: "tf.AssignVariableOp"(%arg2, %arg0)
// CHECK: "tf.Yield"(%arg0, %arg0)
// CHECK: %2 = "tf.ReadVariableOp"(%arg2)
// CHECK: %3 = "tf.IfRegion"(%arg1) <{is_stateless = false}> ({
// CHECK: "tf.AssignVariableOp"(%arg2, %arg0)
// CHECK: "tf.Yield"(%1#1)
// CHECK: }, {
// CHECK: "tf.Yield"(%1#0)
// CHECK: %4 = "tf.AddV2"(%3, %2)
// CHECK: tf_device.return %4
// CHECK: return %0
!v = tensor<4xf32>
!r = tensor<!tf_type.resource<tensor<4xf32>>>
!b = tensor<i1>

func.func @main(%x: !v, %c: !b, %r: !r) -> !v {
  %all = "tf_device.cluster"() ({
    %a = "tf.IfRegion"(%c) ({
      %t = "tf.Sin"(%x) : (!v) -> !v
      "tf.Yield"(%t) : (!v) -> ()
    }, {
      "tf.Yield"(%x) : (!v) -> ()
    }) {is_stateless = true} : (!b) -> !v
    %b = "tf.IfRegion"(%c) ({
      "tf.Yield"(%a) : (!v) -> ()
    }, {
      "tf.AssignVariableOp"(%r, %a) : (!r, !v) -> ()
      "tf.Yield"(%x) : (!v) -> ()
    }) {is_stateless = false} : (!b) -> !v
    %between = "tf.ReadVariableOp"(%r) : (!r) -> !v
    %d = "tf.IfRegion"(%c) ({
      "tf.AssignVariableOp"(%r, %x) : (!r, !v) -> ()
      "tf.Yield"(%b) : (!v) -> ()
    }, {
      "tf.Yield"(%a) : (!v) -> ()
    }) {is_stateless = false} : (!b) -> !v
    %sum = "tf.AddV2"(%d, %between) : (!v, !v) -> !v
    tf_device.return %sum : !v
  }) : () -> !v
  return %all : !v
}
