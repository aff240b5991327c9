use super::{Dialects, compile};
use crate::source::with_prelude;

const DIALECT: &str = "\
dialect t
attr Mode = one_of(UP, DOWN)
op add: SameOperandsAndResultType
  in x, y: Any
  out z: Any
op round
  in x: Any
  out y: Any
  attr mode: Mode
";

fn code(rules: &str) -> crate::Result<String> {
    let mut dialects = Dialects::default();
    dialects.add(with_prelude("t.ops", DIALECT)?)?;
    Ok(compile(&with_prelude("t.rules", rules)?, &mut dialects)?.as_set())
}

#[test]
fn tables_and_either_multiply_the_readings() {
    let code = code("rule r for m in [UP, DOWN]: t.add(either(t.round(a) {mode: m}, b)) => t.add(a, b)\n").unwrap();
    assert_eq!((code.matches("pub fn r_").count(), code.matches("as u64 == 1").count()), (4, 2));
}

#[test]
fn ops_are_made_from_left_to_right_after_all_matching() {
    let code = code("rule r: t.add(a, b)\n  if wanted(a)\n  => t.add(t.add(b, b), one(ir))\n").unwrap();
    let steps = ["wanted(a)", "let ir = changeable", "t::Add::new(b, b)", "one(ir)", ".replace(op, ir)"];
    assert!(steps.map(|step| code.find(step).unwrap()).is_sorted());
}

#[test]
fn mistakes_name_their_line() {
    let mistakes = [
        ("t.sub(a, b)\n  => a", "2: there is no op `t.sub`"),
        ("t.add(a, b)\n  => u.add(b, a)", "3: `u` is neither a dialect nor a name in the rule"),
        ("t.add(a)\n  => a", "2: `t.add` has the operands (x, y), but 1 are given"),
        ("t.add(a, b)\n  => t.add(a, b, b)", "3: `t.add` has the operands (x, y), but 3 are given"),
        ("t.round(a) {mood: UP}\n  => a", "2: `t.round` has no attribute `mood`; it has: mode"),
        ("t.round(a)\n  => op {mode: LEFT}", "3: `mode` cannot be `LEFT`; it can be: UP, DOWN"),
        ("t.add(a, b)\n  => t.round(a)", "3: `t.round` needs the attribute `mode`"),
        ("t.round(a)\n  => t.add(a, op(a))", "3: `t.round` cannot infer its type; give it after a colon"),
        ("t.add(a: tensor<F33>, b)\n  => a", "2: unknown constraint `F33`"),
        ("t.add(a, b)\n  => a, b", "3: `t.add` has 1 results, but 2 are given"),
        ("t.add(a, b)\n  => halve(ir, a)?", "3: a `?` comes too late here; put it in a `let`"),
        ("t.add(a, b)\n  make c = t.add(a, a)\n  if late\n  => c", "4: all matching comes before the first `make`"),
        ("t.add(a, b)", "1: the rule has no `=>`"),
    ];
    for (body, message) in mistakes {
        assert_eq!(code(&format!("rule r:\n  {body}\n")).unwrap_err(), format!("t.rules:{message}"));
    }
}
