// RUN: opt-tool %s -tf-functional-control-flow-to-regions | FileCheck %s --check-prefix=REGIONS
// RUN: opt-tool %s -tf-functional-control-flow-to-regions -tf-region-control-flow-to-functional | FileCheck %s --check-prefix=BACK
// RUN: opt-tool %s -tf-functional-control-flow-to-regions -convert-tf-control-flow-to-scf | FileCheck %s --check-prefix=SCF
// RUN: opt-tool %s -tf-functional-control-flow-to-cfg | FileCheck %s --check-prefix=CFG

func.func private @halve(tensor<?xf32>) -> tensor<?xf32>
func.func private @double(tensor<?xf32>) -> tensor<?xf32>
func.func private @is_large(tensor<?xf32>) -> tensor<i32>

// REGIONS-LABEL: func @branch
// REGIONS-NEXT: %[[FLAG:.*]] = "tf.ToBool"(%arg0)
// REGIONS-NEXT: "tf.IfRegion"(%[[FLAG]]) <{_else_func_name = "double", _then_func_name = "halve", is_stateless = true}>
// REGIONS-NEXT:   "tf.Cast"(%arg1)
// REGIONS-NEXT:   func.call @halve
// REGIONS:        func.call @double
// REGIONS:      {device = "cpu"}

// BACK-LABEL: func @branch
// BACK-NEXT: "tf.If"(%arg0, %arg1) <{else_branch = @double, is_stateless = true, then_branch = @halve}>

// SCF-LABEL: func @branch
// SCF:      %[[FLAG:.*]] = tensor.extract
// SCF-NEXT: scf.if %[[FLAG]] -> (tensor<3xf32>)
// SCF:        %[[HALF:.*]] = func.call @halve
// SCF-NEXT:   %[[CAST:.*]] = "tf.Cast"(%[[HALF]])
// SCF-NEXT:   scf.yield %[[CAST]] : tensor<3xf32>

// CFG-LABEL: func @branch
// CFG:      cf.cond_br %{{.*}}, ^bb1, ^bb2
// CFG:      ^bb1:
// CFG:        call @halve
// CFG:      ^bb2:
// CFG:        call @double
// CFG:      ^bb3(%[[MERGED:.*]]: tensor<3xf32>):
// CFG-NEXT:   return %[[MERGED]]
func.func @branch(%count: tensor<i32>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.If"(%count, %x) {then_branch = @halve, else_branch = @double, is_stateless = true, device = "cpu"}
      : (tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// REGIONS-LABEL: func @loop
// REGIONS-NEXT: "tf.WhileRegion"(%arg0) <{is_stateless = false, parallel_iterations = 3 : i64}>
// REGIONS:        func.call @is_large
// REGIONS-NEXT:   "tf.ToBool"
// REGIONS:        func.call @halve

// BACK-LABEL: func @loop
// BACK-NEXT: "tf.While"(%arg0) <{body = @halve, cond = @is_large, is_stateless = false, parallel_iterations = 3 : i64}>

// SCF-LABEL: func @loop
// SCF-NEXT: scf.while (%[[X:.*]] = %arg0)
// SCF:        scf.condition(%{{.*}}) %[[X]]

// CFG-LABEL: func @loop
// CFG-NEXT: cf.br ^bb1(%arg0
// CFG:        call @is_large
// CFG:        cf.cond_br %{{.*}}, ^bb2({{.*}}), ^bb3(
// CFG:        %[[NEXT:.*]] = call @halve
// CFG-NEXT:   cf.br ^bb1(%[[NEXT]]
func.func @loop(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "tf.While"(%x) {cond = @is_large, body = @halve, is_stateless = false, parallel_iterations = 3}
      : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
