//! Packs the functions that each op names into its artifact.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::{SymbolInserter, Visibility};

use super::*;

pub static PASS: Pass = pass!("tf-xla-call-module-serialization", "Pack the programs of tf.XlaCallModule", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in module.walk::<XlaCallModule>(ir) {
        if artifact_of(op, ir).is_none() {
            serialize(op, ir)?;
        }
    }
    let (packed, others): (Vec<_>, Vec<_>) = module.children(ir).partition(|op| op.has_attr(ir, FROM_ARTIFACT));
    let needed: Set<_> = with_dependencies(others, ir).into_iter().collect();
    for symbol in packed.into_iter().filter(|symbol| !needed.contains(symbol)) {
        ir.erase(symbol);
    }
    Ok(())
}

/// These ops, and then the symbols that they refer to at any remove. Callbacks into TensorFlow do not count.
fn with_dependencies(mut ops: Vec<Op>, ir: &Ir) -> Vec<Op> {
    let (mut seen, mut next): (Set<_>, _) = (ops.iter().copied().collect(), 0);
    while let Some(&op) = ops.get(next) {
        for found in op.symbol_uses(ir).unwrap_or_default() {
            let is_callback =
                found.user.attr(ir, CONFIG).and_then(|it| it.get(CALLED_FUNCTION)) == Some(found.reference);
            ops.extend(
                ir.resolve_symbol(found.user, found.reference).filter(|&symbol| !is_callback && seen.insert(symbol)),
            );
        }
        next += 1;
    }
    ops
}

fn serialize(op: XlaCallModule, ir: &mut Ir) -> Verdict {
    let entry =
        op.attr(ir, ENTRY_FUNCTION).and_then(|name| ir.resolve_symbol(*op, name)).filter(|it| it.is::<Func>(ir));
    let entry =
        entry.ok_or_else(|| op.error(ir, format_args!("has neither a module nor a function in {ENTRY_FUNCTION}")))?;
    let version =
        op.read(ir, VERSION).ok_or_else(|| op.error(ir, format_args!("does not have the attribute {VERSION}")))?;
    let version = Version::target(version).map_err(|problem| op.error(ir, problem))?;

    let attrs = op.attr(ir, MODULE_ATTRS).and_then(Attr::as_dictionary).unwrap_or_default();
    let program = *Module::new().attrs(attrs).at(op.location(ir)).detached(ir);
    ir.add_block(program.region(ir, 0), &[]);
    let (mut table, mut names) = (SymbolInserter::new(program), Map::new());
    for symbol in with_dependencies(vec![entry], ir) {
        let copy = ir.clone_detached(symbol, &mut Mapping::new());
        ir.remove_attr(copy, FROM_ARTIFACT);
        if symbol == entry {
            ir.set_attr(copy, relit_ir::symbols::SYMBOL_NAME, "main");
            ir.set_visibility(copy, Visibility::Public);
        }
        names.insert(symbol.symbol_name(ir), table.insert(ir, copy, None));
    }

    let mut functions = Vec::new();
    for (call, config) in callbacks(program, ir) {
        let Some(function) = config.get(CALLED_FUNCTION) else { continue };
        if !functions.contains(&function) {
            functions.push(function);
        }
        let index = functions.iter().position(|&known| known == function).map(|index| Attr::i64(index as i64));
        ir.set_attr(call, CONFIG, config.with_entry(CALLED_FUNCTION, None).with_entry(CALLED_INDEX, index));
    }
    ir.rename_symbol_uses(program, &|old| names.get(&Some(old)).copied());

    let artifact = write(program, version, op.use_shardy_partitioner(ir), ir)?;
    ir.erase(program);
    ir.set_attr(op, "module", artifact);
    op.set_function_list(ir, Attr::array(functions));
    for name in [ENTRY_FUNCTION, MODULE_ATTRS, VERSION] {
        ir.remove_attr(op, name);
    }
    Ok(())
}
