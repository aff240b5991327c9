//! Moves the functions of each artifact into the module.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::{SymbolInserter, Visibility};

use super::*;

pub static PASS: Pass = pass!("tf-xla-call-module-deserialization", "Unpack the programs of tf.XlaCallModule", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    deserialize_all(*module, ir)
}

pub fn has_artifacts(root: Op, ir: &Ir) -> bool {
    root.walk::<XlaCallModule>(ir).into_iter().any(|op| artifact_of(op, ir).is_some())
}

/// Unpacks every artifact in `root`.
pub fn deserialize_all(root: Op, ir: &mut Ir) -> Verdict {
    let mut tables = Map::new();
    for op in root.walk::<XlaCallModule>(ir) {
        if let Some((artifact, table)) = artifact_of(op, ir).zip(op.nearest_symbol_table(ir)) {
            deserialize(op, artifact, tables.entry(table).or_insert_with(|| SymbolInserter::new(table)), ir)?;
        }
    }
    Ok(())
}

fn deserialize(op: XlaCallModule, artifact: Name, table: &mut SymbolInserter, ir: &mut Ir) -> Verdict {
    let refuse = |error: Diagnostic, ir: &Ir| op.error(ir, format_args!("holds no valid program: {}", error.message));
    let (program, version) = read(artifact, ir).map_err(|error| refuse(error, ir))?;
    let has_main = ir.lookup_symbol(program, "main".into()).is_some_and(|main| main.is::<Func>(ir));
    ensure!(op, ir, has_main, "holds a program without a function @main");

    let (symbols, mut names): (Vec<_>, _) = (program.children(ir).collect(), Map::new());
    for &symbol in &symbols {
        let old =
            symbol.symbol_name(ir).ok_or_else(|| op.error(ir, "holds a program with an op outside its functions"))?;
        names.insert(old, table.insert(ir, symbol, None));
        ir.set_attr(symbol, FROM_ARTIFACT, Attr::unit());
        if symbol.is::<Func>(ir) {
            ir.set_visibility(symbol, Visibility::Private);
        }
    }
    let functions = op.function_list(ir);
    for symbol in symbols {
        ir.rename_symbol_uses(symbol, &|old| names.get(&old).copied());
        for (call, config) in callbacks(symbol, ir) {
            let Some(index) = config.get(CALLED_INDEX).and_then(Attr::as_i64) else { continue };
            let function = usize::try_from(index).ok().and_then(|index| functions.get(index));
            let function =
                function.ok_or_else(|| op.error(ir, format_args!("has no entry {index} in its function_list")))?;
            ir.set_attr(
                call,
                CONFIG,
                config.with_entry(CALLED_INDEX, None).with_entry(CALLED_FUNCTION, Some(*function)),
            );
        }
    }

    op.set_module(ir, "");
    ir.remove_attr(op, "function_list");
    ir.set_attr(op, ENTRY_FUNCTION, Attr::symbol(names[&Name::from("main")]));
    ir.set_attr(op, MODULE_ATTRS, Attr::dictionary(program.attrs(ir).iter().copied()));
    if let Some(version) = version {
        ir.set_attr(op, VERSION, Attr::string(version.to_string().as_str()));
    }
    ir.erase(program);
    Ok(())
}
