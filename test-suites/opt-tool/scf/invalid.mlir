// RUN: opt-tool %s --split-input-file --verify-diagnostics --convert-scf-to-cf

func.func @one_sided(%c: i1) {
  // expected-error @+1 {{must have an else block if defining values}}
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @too_few_yielded(%c: i1) {
  // expected-error @+1 {{region control flow edge from Region #1 to parent results: source has 0 operands, but target successor needs 1}}
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  } else {
  }
  return
}

// -----

func.func @wrong_type_for_the_test(%c: i1, %x: i32) {
  // expected-error @+1 {{along control flow edge from Region #1 to Region #0: source type #0 'i32' should match input type #0 'i1'}}
  scf.while (%a = %c) : (i1) -> () {
    scf.condition(%a)
  } do {
    scf.yield %x : i32
  }
  return
}

// -----

func.func @wrong_type_carried(%n: index, %x: i32) {
  // expected-error @+1 {{0-th region iter_arg and 0-th yielded value have different type: 'i32' != 'index'}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    scf.yield %i : index
  }
  return
}

// -----

// The bounds are checked before the region.
func.func @mixed_bounds(%n: index, %x: i32) {
  // expected-error @+1 {{all of {lowerBound, upperBound, step} have same type}}
  "scf.for"(%n, %n, %x) ({}) : (index, index, i32) -> ()
  return
}

// -----

func.func @repeated_case(%i: index) {
  // expected-error @+1 {{has duplicate case value: 3}}
  scf.index_switch %i
  case 3 { scf.yield }
  case 3 { scf.yield }
  default { }
  return
}

// -----

func.func @standing_still(%n: index) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{constant step operand must be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%c0) {
  }
  return
}

// -----

func.func @insertion_elsewhere(%t: tensor<1xf32>) {
  scf.forall (%i) in (1) {
    scf.forall.in_parallel {
      // expected-error @+1 {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [1] [1] : tensor<1xf32> into tensor<1xf32>
    }
  }
  return
}

// -----

func.func @tensors_cannot_be_lowered(%t: tensor<1xf32>) {
  // expected-error @+1 {{failed to legalize operation 'scf.forall'}}
  %0 = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<1xf32> {
  }
  return
}
