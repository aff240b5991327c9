use relit_ir_diff::{Ir, Step, Style, html_report, read_log};
use std::time::Duration;

fn function(name: &str, value: u32) -> String {
    format!("func.func @{name}() {{\n  a.op {value}\n}}\n")
}

fn module(functions: &[(&str, u32)]) -> String {
    let body: String = functions.iter().map(|&(name, value)| function(name, value)).collect();
    format!("module {{\n{}}}\n", body.lines().map(|line| format!("  {line}\n")).collect::<String>())
}

/// The headings that a log of `dumps`, with other output between them, is shown under.
fn headings(dumps: &[(&str, String)]) -> Vec<String> {
    let dumps = dumps
        .iter()
        .map(|(title, ir)| format!("// -----// IR Dump {title} //----- //\n{ir}\nx.mlir:1:1: remark: {{\n"));
    let mut text = String::new();
    read_log(&dumps.collect::<String>()).iter().for_each(|step| step.write_terminal(Style::Plain, &mut text));
    text.lines().filter_map(|line| line.strip_prefix("// ")).map(String::from).collect()
}

#[test]
fn a_change_belongs_to_the_pass_that_made_it() {
    let dumps = [
        ("After A (a)", module(&[("f", 1), ("g", 1)])),
        ("After B (b)", function("g", 2)),
        ("After B (b)", function("f", 1)),
        ("After C (c)", module(&[("f", 1), ("g", 2)])),
        ("After D Failed (d)", module(&[("f", 3), ("g", 2)])),
    ];
    let expected = [
        "A (a): no earlier dump to compare with",
        "B (b) on @g: -1 +1",
        "B (b) on @f: no change",
        "C (c): no change",
        "D (d) FAILED: -1 +1",
    ];
    assert_eq!(headings(&dumps), expected);
}

#[test]
fn the_first_module_is_compared_with_the_functions_seen_so_far() {
    let dumps = [("After A", function("f", 1)), ("After A", function("g", 1)), ("After B", module(&[("g", 1)]))];
    assert_eq!(headings(&dumps)[2], "B: -3 +0, as far as earlier dumps show");
}

#[test]
fn dumps_before_passes_give_the_start() {
    let dumps = [
        ("Before A (a) ('func.func' operation: @f)", module(&[("f", 1)])),
        ("After A (a) ('func.func' operation: @f)", module(&[("f", 2)])),
        ("Before B (b) ('builtin.module' operation)", module(&[("f", 2)])),
        ("After B (b) ('builtin.module' operation)", module(&[("f", 2)])),
    ];
    assert_eq!(headings(&dumps), ["Starting IR", "A (a) on @f: -1 +1", "B (b): no change"]);
    assert_eq!(headings(&[dumps[0].clone(), dumps[2].clone()]), ["Starting IR", "Up to B (b): -1 +1"]);
    assert!(read_log("module {\n}\n").is_empty());
}

#[test]
fn resources_are_part_of_a_dump() {
    let dump = |blob| ("After A", format!("module {{\n}}\n\n{{-#\n  blob: \"{blob}\"\n#-}}\n"));
    assert_eq!(headings(&[dump("0x01"), dump("0x02")])[1], "A: -1 +1");
}

#[test]
fn the_report_counts_ops_and_keeps_markup_as_text() {
    let start = Step::start(Ir::new(&module(&[("f", 1)])));
    let pass = start.then("<script>", Ir::new(&module(&[("f", 1), ("\"<script>\"", 1)])));
    let page = html_report("<script>", "<script>", &[start, Step { time: Some(Duration::from_micros(1500)), ..pass }]);
    assert!(page.contains("<td class=figure>3 → 5</td><td class=figure>1.500 ms</td>"), "{page}");
    assert_eq!(page.matches("<script").count(), 1, "only the page's own");
}
