use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relit_ir_diff::{Comparison, Ir, Style};

/// The removed and added lines of the diff.
fn changes(old: &str, new: &str) -> Vec<String> {
    let mut text = String::new();
    Comparison::new(&Ir::new(old), &Ir::new(new)).write_terminal(Style::Brackets, &mut text);
    text.lines().filter(|line| line.starts_with(['-', '+'])).map(String::from).collect()
}

const LOOP: &str = r#"#map = affine_map<(d0) -> (d0 + 1)>
func.func @f(%arg0: i32, %arg1: i32) {
  %0 = a.sub %arg0, %arg1 {note = "%0 {"}
  %1:2 = a.for %arg2 = %0 {
    %2 = a.apply #map(%arg2, %later)
  } else {
    a.use %arg2
  }
  a.br ^bb1(%1#0), ^bb2
^bb1(%3: i32):  // pred: ^bb0
  %later = a.use %3
^bb2:  // pred: ^bb0
  return
}
"#;

#[test]
fn names_and_layout_are_not_changes() {
    let renamed = LOOP.replace("%arg", "%x").replace("%1", "%7").replace("^bb1", "^next").replace("#map", "#map3");
    assert_eq!(changes(LOOP, &format!("\u{feff}{}", renamed.replace('\n', "\r\n").trim_end())), [""; 0]);
    let inlined = LOOP.split_once('\n').unwrap().1.replace("#map", "affine_map<(d0) -> (d0 + 1)>");
    assert_eq!(changes(LOOP, &inlined), [""; 0]);
    assert_eq!(changes("a.op loc(#loc1)\n#loc1 = loc(unknown)", "a.op loc(unknown)"), [""; 0]);
}

#[test]
fn a_region_may_open_on_the_next_line() {
    let text = "a.while(%x, %y)\ncond {\n  a.use %x\n} do {\n  a.use %y\n}\n";
    assert_eq!(changes(text, &text.replace("%x", "%z")), [""; 0]);
    assert_eq!(changes(text, &text.replace("use %y", "use %x")).len(), 2);
}

#[test]
fn each_real_edit_is_one_changed_line() {
    for (from, to, expected) in [
        ("%arg0, %arg1 {", "%arg0, %arg0 {", "a.sub %arg0, {+%arg0+}"),
        ("a.sub", "a.add", "%0 = a.{+add+} %arg0"),
        ("%1#0", "%1#1", "%1#{+1+}"),
        ("), ^bb2", "), ^bb1", "{+^bb1+}"),
        ("d0 + 1", "d0 + 2", "d0 + {+2+}"),
        ("\"%0", "\"%1", "\"%{+1+}"),
        ("use %arg2", "use %0", "use {+%0+}"),
        ("%arg1: i32", "%arg1: i64", "{+i64+}"),
    ] {
        let lines = changes(LOOP, &LOOP.replace(from, to));
        assert!(lines.len() == 2 && lines[1].contains(expected), "{lines:?}");
    }
}

#[test]
fn a_changed_signature_does_not_hide_swapped_operands() {
    let new = LOOP.replace("i32) {", "i32) attributes {x} {").replace("%arg0, %arg1 {", "%arg1, %arg0 {");
    assert_eq!(changes(LOOP, &new).len(), 4);
}

#[test]
fn syntax_that_is_not_understood_hides_nothing() {
    assert!(!changes("a.op #a<http://x>", "a.op #a<http://y>").is_empty());
    assert!(!changes("a.op %x", "a.op %y").is_empty());
    assert!(!changes("#a = [#b]\n#b = 1\na.op #a", "#a = [#b]\n#b = 2\na.op #a").is_empty());
    assert!(
        !changes("a.op(%x, %y) {\n}\nthen {\n  a.use %x\n}", "a.op(%y, %x) {\n}\nthen {\n  a.use %x\n}").is_empty()
    );
}

#[test]
fn nested_aliases_do_not_blow_up() {
    let module = |name: &str, leaf: u32| {
        let levels = (1..80).map(|n| format!("#{name}{n} = [#{name}{0}, #{name}{0}]\n", n - 1));
        format!("#{name}0 = {leaf}\n{}a.op #{name}79\n", levels.collect::<String>())
    };
    assert!(changes(&module("a", 1), &module("b", 1)).is_empty());
    assert!(!changes(&module("a", 1), &module("a", 2)).is_empty());
}

/// For each op, its kind and the values that it uses. Value 0 is the argument.
type Program = Vec<(u8, usize, usize)>;

fn program() -> impl Strategy<Value = Program> {
    prop::collection::vec((0..2u8, 0..3usize, 0..40usize), 1..30).prop_map(|ops| {
        ops.into_iter()
            .enumerate()
            .map(|(at, (kind, near, far))| (kind, at.saturating_sub(near), far % (at + 1)))
            .collect()
    })
}

fn print(program: &Program, first: usize) -> String {
    let ops = program
        .iter()
        .enumerate()
        .map(|(at, (kind, a, b))| format!("  %{} = a.op{kind} %{}, %{}\n", first + at + 1, first + a, first + b));
    format!("func.func @f(%{first}: i32) {{\n{}}}\n", ops.collect::<String>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn only_equal_programs_are_the_same(old in program(), at in 0..30usize, operand in 0..30usize) {
        let mut new = old.clone();
        let at = at % old.len();
        new[at].2 = operand % (at + 1);
        prop_assert_eq!(changes(&print(&old, 0), &print(&new, 5)).len(), if old == new { 0 } else { 2 });
    }

    #[test]
    fn inserting_one_op_shows_one_line(old in program(), at in 0..30usize, kind in 0..2u8) {
        let at = at % old.len();
        let shift = |value| value + usize::from(value > at);
        let mut new: Program = old.iter().map(|&(kind, a, b)| (kind, shift(a), shift(b))).collect();
        new.insert(at, (kind, at, 0));
        let lines = changes(&print(&old, 0), &print(&new, 0));
        prop_assert_eq!(lines.len(), 1, "{:?}", lines);
    }

    #[test]
    fn any_text_can_be_compared(text in "(%a|%a = |\\^b:|#c = |#c|[{}\"<>é \n\n\\\\]|//){0,30}") {
        assert!(changes(&text, &format!("{text}\n\n")).is_empty());
        assert!(!changes(&text, &format!("a.op\n{text}")).is_empty());
    }
}

#[test]
fn large_constants_are_short_and_still_differ() {
    let constant = |last: &str| format!("%0 = a.constant dense<\"0x{}{last}\"> : tensor<100xi8>\n", "AB".repeat(99));
    assert!(changes(&constant("00"), &constant("00")).is_empty());
    let lines = changes(&constant("00"), &constant("01"));
    assert_eq!(lines.len(), 2);
    assert!(lines.iter().all(|line| line.contains("dense<\"100 bytes, digest ") && line.len() < 90), "{lines:?}");
}
