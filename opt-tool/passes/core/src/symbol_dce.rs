//! Erases the symbols that nothing outside can see and nothing live refers to.

use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("symbol-dce", "Erase private symbols that nothing live refers to", run).titled("SymbolDCE");

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_table = root.has(ir, Flags::SYMBOL_TABLE);
    ensure!(root, ir, is_table, " was scheduled to run under SymbolDCE, but does not define a symbol table");
    let mut live = Set::new();
    let is_hidden = root.parent(ir).is_none() || !is_symbol(ir, root) || root.visibility(ir) == Visibility::Private;
    find_live(ir, root, is_hidden, &mut live)?;
    for table in root.walk::<Op>(ir).into_iter().filter(|op| op.has(ir, Flags::SYMBOL_TABLE)).collect::<Vec<_>>() {
        for dead in table.children(ir).filter(|&op| is_symbol(ir, op) && !live.contains(&op)).collect::<Vec<_>>() {
            ir.erase(dead);
        }
    }
    Ok(())
}

fn is_symbol(ir: &Ir, op: Op) -> bool {
    op.has(ir, Flags::SYMBOL) && op.symbol_name(ir).is_some()
}

/// Adds the live ops of `table` to `live`. If the table `is_hidden` from outside, so are its `nested` symbols.
fn find_live(ir: &Ir, table: Op, is_hidden: bool, live: &mut Set<Op>) -> Verdict {
    let is_root = |&op: &Op| match op.visibility(ir) {
        _ if !is_symbol(ir, op) => true,
        Visibility::Public => true,
        Visibility::Nested => !is_hidden,
        Visibility::Private => false,
    };
    let mut pending: Vec<Op> = table.children(ir).filter(is_root).filter(|&op| live.insert(op)).collect();
    while let Some(op) = pending.pop() {
        let mut failure = Ok(());
        op.visit_preorder(ir, &mut |inner| {
            let is_table = inner.has(ir, Flags::SYMBOL_TABLE);
            if is_table && failure.is_ok() {
                let is_private = !is_symbol(ir, inner) || inner.visibility(ir) == Visibility::Private;
                failure = find_live(ir, inner, is_hidden || is_private, live);
            }
            !is_table
        });
        failure?;

        let mut references = Vec::new();
        op.for_each_symbol_ref(ir, &mut |reference| references.push(reference));
        if !op.has(ir, Flags::SYMBOL_TABLE) {
            let opaque = || {
                op.plain_error(ir, "operation contains potentially unknown symbol table, meaning that we can't reliable compute symbol uses")
            };
            references.extend(op.symbol_uses(ir).ok_or_else(opaque)?.iter().map(|found| found.reference));
        }
        // A nested reference keeps every symbol along its path.
        let symbols = references.into_iter().filter_map(|reference| ir.resolve_symbol_in(op.parent(ir)?, reference));
        let paths =
            symbols.flat_map(|symbol| symbol.self_and_ancestors(ir).take_while(|&step| Some(step) != op.parent(ir)));
        pending.extend(paths.filter(|&symbol| live.insert(symbol)));
    }
    Ok(())
}
