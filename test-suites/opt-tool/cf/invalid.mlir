// RUN: opt-tool %s --split-input-file --verify-diagnostics

func.func @weights(%c: i1) {
  // expected-error @+1 {{expects number of branch weights to match number of successors: 3 vs 2}}
  cf.cond_br %c weights([1, 2, 3]), ^end, ^end
^end:
  return
}

// -----

func.func @case_operand(%x: i32) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #1}}
  cf.switch %x : i32, [default: ^a, 0: ^b(%x : i32)]
^a:
  return
^b(%y: i64):
  return
}

// -----

func.func @segments(%x: i32) {
  // expected-error @+1 {{count (0) does not match with the total size (2) specified in attribute 'case_operand_segments'}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 2>, case_values = dense<0> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}

// -----

func.func @case_type(%x: i32) {
  // expected-error @+1 {{'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<0> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
