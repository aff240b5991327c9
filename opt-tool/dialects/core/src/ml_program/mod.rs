//! The `ml_program` dialect: the functions and global variables of a whole model.

mod kernels;
mod syntax;

use relit_rewrite::prelude::*;
use relit_syntax::SuggestName;

relit_ir::include_ops!("ml_program");

/// Checks a terminator against the results of its function, which `verb` them.
fn verify_signature(op: Op, ir: &Ir, verb: &str) -> Verdict {
    let Some(function) = op.enclosing::<Function>(ir) else { return Ok(()) };
    let (given, wanted, name) = (op.operand_types(ir), function.outputs(ir), function.sym_name(ir));
    let (count, needed) = (given.len(), wanted.len());
    ensure!(op, ir, count == needed, "has {count} operands, but enclosing function (@{name}) {verb} {needed}");
    let Some(at) = (0..count).find(|&at| given[at] != wanted[at]) else { return Ok(()) };
    let (role, given, wanted) = (op.def(ir).mnemonic(), given[at], wanted[at]);
    let message = format_args!(
        "type of {role} operand {at} ('{given}') doesn't match function result type ('{wanted}') in function @{name}"
    );
    Err(op.plain_error(ir, message))
}

fn verify_global(op: Global, ir: &Ir) -> Verdict {
    ensure!(op, ir, op.is_mutable(ir) || op.value(ir).is_some(), "immutable global must have an initial value");
    Ok(())
}

/// The global that `op` names, in the nearest symbol table around it that has one, and the reference itself.
fn accessed(op: Accessing, ir: &Ir) -> Result<(Global, Attr), Diagnostic> {
    let reference = op.global(ir);
    let mut tables = op.ancestors(ir).filter(|outer| outer.has(ir, Flags::SYMBOL_TABLE));
    let global = tables.find_map(|table| ir.resolve_symbol_in(table, reference)?.cast(ir));
    Ok((global.ok_or_else(|| op.error(ir, format_args!("undefined global: {reference}")))?, reference))
}

fn verify_load(op: Accessing, ir: &Ir) -> Verdict {
    let (global, reference) = accessed(op, ir)?;
    let may_load = !(op.is::<GlobalLoadConst>(ir) && global.is_mutable(ir));
    ensure!(op, ir, may_load, "cannot load as const from mutable global {reference}");
    let (declared, loaded) = (global.r#type(ir), op.result_type(ir));
    ensure!(op, ir, declared == loaded, "cannot load from global typed '{declared}' as '{loaded}'");
    Ok(())
}

fn verify_store(op: Accessing, ir: &Ir) -> Verdict {
    let (global, reference) = accessed(op, ir)?;
    ensure!(op, ir, global.is_mutable(ir), "cannot store to an immutable global {reference}");
    let (declared, stored) = (global.r#type(ir), Storing::wrap(*op).value(ir).ty(ir));
    ensure!(op, ir, declared == stored, "cannot store to a global typed '{declared}' from '{stored}'");
    Ok(())
}

fn name_after_global(op: Op, ir: &Ir, name: SuggestName) {
    if let Some(AttrKind::SymbolRef(root, nested)) = op.attr(ir, "global").map(Attr::kind) {
        name(op.result(ir), nested.last().unwrap_or(root));
    }
}
