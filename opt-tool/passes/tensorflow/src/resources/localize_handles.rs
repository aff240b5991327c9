//! Gives each op that reads or writes a variable, or runs an iterator, a handle that is made just before it, wherever
//! the module shows which resource it gets.

use relit_analysis::{ANONYMOUS, HandleSources, Sources};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::GlobalTensor;
use relit_tensorflow_dialects::{tf, tf_type};

use super::{VariableName, is_resource, variable_name};

pub static PASS: Pass = pass!("tf-localize-var-handles", "Make the handle of a variable next to each of its uses", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let sources = HandleSources::new(module, ir);
    for op in module.walk::<Op>(ir).into_iter().filter(|&op| is_access(op, ir)).collect::<Vec<_>>() {
        let Some(operand) = op.operand_uses(ir).find(|it| is_resource(it.value(ir), ir)) else { continue };
        let (old, mut sources) = (operand.value(ir), sources.of(operand.value(ir)));
        if sources.unknown.is_some()
            && sources.known.len() == 1
            && upstream_fault!(
                ir,
                "unknown-handles-ignored",
                "A handle that may be some other resource counts as the known one"
            )
        {
            sources = Sources { unknown: None, ..sources };
        }
        let Some(source) = sources.only().filter(|&source| old.defining_op(ir) != Some(source)) else { continue };
        ir.cursor_before(op);
        local_handle(source, old.ty(ir), ir).into_iter().for_each(|handle| ir.set_use(operand, handle));
    }
    Ok(())
}

fn is_access(op: Op, ir: &Ir) -> bool {
    op.is::<tf::ReadVariableOp>(ir)
        || op.is::<tf::AssignVariableOp>(ir)
        || op.is::<tf::MakeIterator>(ir)
        || op.is::<tf::IteratorGetNext>(ir)
}

/// `None` for a resource without a name, of which a second op would make a second one.
fn local_handle(source: Op, ty: Type, ir: &mut Ir) -> Option<Value> {
    if let Some(iterator) = source.cast::<tf::IteratorOp>(ir) {
        require(!["", ANONYMOUS].contains(&iterator.shared_name(ir)))?;
        return Some(tf::IteratorOp::new().inherit(iterator, ir).result(iterator.result_type(ir)).value(ir));
    }
    let (container, name) = match source.cast::<tf::VarHandleOp>(ir).map(|handle| variable_name(handle, ir)) {
        Some(VariableName::Shared(container, name)) => (container, name),
        Some(VariableName::Own(_)) => return None,
        None => ("".into(), source.cast::<GlobalTensor>(ir)?.sym_name(ir)),
    };
    // The type of a new handle must say what it holds.
    let stated = source.results(ir).first().map(|it| it.ty(ir)).filter(|_| tf_type::only_subtype(ty).is_none());
    Some(tf::VarHandleOp::new().container(container).shared_name(name).result(stated.unwrap_or(ty)).value(ir))
}
