//! Makes every symbol directly in a symbol table private, but for those listed.

use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("symbol-privatize", "Make symbols private", run)
    .titled("SymbolPrivatize")
    .with_options(&[PassOption::list("exclude", "The symbols to leave as they are")]);

fn run(root: Op, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let excluded: Set<&str> = cx.list("exclude").into_iter().collect();
    let is_wanted =
        |op: &Op| op.has(ir, Flags::SYMBOL) && op.symbol_name(ir).is_some_and(|name| !excluded.contains(name.as_str()));
    for symbol in root.children(ir).filter(is_wanted).collect::<Vec<_>>() {
        ir.set_visibility(symbol, Visibility::Private);
    }
    Ok(())
}
