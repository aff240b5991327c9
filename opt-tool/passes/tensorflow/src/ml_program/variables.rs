//! Gives each variable a global named `vars.NAME`. It starts as the global tensor of that name, or else as zeros.
//!
//! A variable stays as it is unless every use of it is a read or a write that can be of no other. The handles stay.

use relit_analysis::HandleSources;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::ml_program::Global;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::GlobalTensor;
use relit_tensorflow_dialects::{tf, tf_type};

use super::{is_access, lower_access, uses_of_resources};
use crate::resources::{VariableName, variable_name};

pub static PASS: Pass =
    pass!("tf-saved-model-lower-variable-ops-to-mlprogram", "Lower reads and writes of variables to ml_program", run);

fn name_of(source: Op, ir: &Ir) -> VariableName {
    match (source.cast::<tf::VarHandleOp>(ir), source.cast::<GlobalTensor>(ir)) {
        (Some(handle), _) => variable_name(handle, ir),
        (_, Some(global)) => VariableName::Shared("".into(), global.sym_name(ir)),
        _ => VariableName::Own(source),
    }
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let sources = HandleSources::new(module, ir);
    let (mut order, mut accesses, mut kept) = (Vec::new(), Map::<VariableName, Vec<Op>>::new(), Set::new());
    for operand in uses_of_resources(*module, &sources, ir) {
        let sources = sources.of(operand.value(ir));
        match sources.only().filter(|_| is_access(operand, ir)) {
            Some(source) => {
                let accesses = accesses.entry(name_of(source, ir)).or_default();
                order.extend(accesses.is_empty().then_some(source));
                accesses.push(operand.user(ir));
            }
            None => kept.extend(sources.known.iter().map(|&source| name_of(source, ir))),
        }
    }
    let (mut symbols, first) = (SymbolInserter::new(module), module.body_block(ir).first_op(ir));
    for source in order {
        let variable = name_of(source, ir);
        let VariableName::Shared(container, name) = variable else { continue };
        let tensor = ir.find_symbol::<GlobalTensor>(module, name).filter(|_| container.is_empty());
        let Some((ty, value)) = contents(source, tensor, ir).filter(|_| !kept.contains(&variable)) else { continue };
        let accesses = &accesses[&variable];
        let global = Global::new().sym_name(format!("vars.{name}")).r#type(ty).with_value(value);
        let is_stored = accesses.iter().any(|access| access.is::<tf::AssignVariableOp>(ir));
        let global = global.is_mutable(is_stored).at(source.location(ir)).detached(ir);
        let name = symbols.insert(ir, global, first.map(Place::Before));
        accesses.iter().for_each(|&access| lower_access(access, name, ty, ir));
    }
    Ok(())
}

/// The type of a variable, and its first value.
fn contents(source: Op, tensor: Option<GlobalTensor>, ir: &Ir) -> Option<(Type, Attr)> {
    let ty = tensor.map(|it| it.r#type(ir)).or_else(|| tf_type::only_subtype(source.results(ir).first()?.ty(ir)))?;
    let zeros = || tf::splat(ty, 0).map(Attr::from);
    let nothing = || {
        upstream_fault!(ir, "global-of-no-tensor", "a variable whose elements have no zero starts as an empty list")
            .then(|| Attr::i64_list(&[]))
    };
    Some((ty, tensor.and_then(|it| it.value(ir)).or_else(zeros).or_else(nothing)?))
}
