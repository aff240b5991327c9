//! Makes every symbol directly in a symbol table private, but for those listed.

use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("symbol-privatize", "Make symbols private", run).titled("SymbolPrivatize");

options! {
    pub struct Options {
        /// The symbols to leave as they are
        exclude: Vec<String>,
    }
}

fn run(root: Op, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let excluded: Set<&str> = cx.exclude.iter().map(String::as_str).collect();
    let is_wanted =
        |op: &Op| op.has(ir, Flags::SYMBOL) && op.symbol_name(ir).is_some_and(|name| !excluded.contains(name.as_str()));
    for symbol in root.children(ir).filter(is_wanted).collect::<Vec<_>>() {
        ir.set_visibility(symbol, Visibility::Private);
    }
    Ok(())
}
