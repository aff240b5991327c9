// RUN: opt-tool --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{integer constant out of range for attribute}}
"t.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([3]) does not match type ([2])}}
"t.op"() {a = dense<[1, 2, 3]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'a'}}
"t.op"() {a = 1, a = 1} : () -> ()

// -----

// expected-error @+1 {{expected '"' in string literal}}
"t.op"() {a = "open} : () -> ()

// -----

// expected-error @+1 {{unbalanced '(' character}}
"t.op"() : () -> !t.type<(>

// -----

// expected-note @+1 {{prior use here}}
%a = "t.op"() : () -> i1
// expected-error @+1 {{expects different type than prior uses: 'i8' vs 'i1'}}
"t.op"(%a) : (i8) -> ()

// -----

func.func @too_early() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "t.op"(%a) : (i1) -> ()
  // expected-note @+1 {{operand defined here (op in the same block)}}
  %a = "t.op"() : () -> i1
  return
}

// -----

%outer = "t.op"() : () -> i1
// expected-note @+1 {{required by region isolation constraints}}
func.func @captures() -> i1 {
  // expected-error @+1 {{using value defined outside the region}}
  return %outer : i1
}

// -----

// Each function reports its own first error.
func.func @first() -> i1 {
  // expected-error @+1 {{has 0 operands, but enclosing function (@first) returns 1}}
  return
}
func.func @second() {
  // expected-error @+1 {{block with no terminator}}
  %0 = arith.constant 1 : i8
}

// -----

func.func @caller() {
  // expected-error @+1 {{'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

// expected-note @+1 {{see existing symbol definition here}}
func.func private @twin()
// expected-error @+1 {{redefinition of symbol named 'twin'}}
func.func private @twin()
