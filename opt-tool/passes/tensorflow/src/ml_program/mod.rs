//! Lowering variables to the globals of `ml_program`, with loads and stores for their reads and writes.

pub mod global_tensors;
pub mod variables;

use relit_analysis::HandleSources;
use relit_core_dialects::ml_program::{GlobalLoad, GlobalStore};
use relit_ir::Use;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

/// Each operand in `root` that does something with a resource other than pass it on.
fn uses_of_resources(root: Op, sources: &HandleSources, ir: &Ir) -> Vec<Use> {
    let operands = root.walk::<Op>(ir).into_iter().flat_map(|op| op.operand_uses(ir));
    operands.filter(|&it| tf_type::is_resource(it.value(ir).ty(ir)) && !sources.is_passed_on(it)).collect()
}

/// Whether the operand is the variable of a read or a write.
fn is_access(operand: Use, ir: &Ir) -> bool {
    let user = operand.user(ir);
    operand.index(ir) == 0 && (user.is::<tf::ReadVariableOp>(ir) || user.is::<tf::AssignVariableOp>(ir))
}

/// Replaces a read or a write with a load or a store of the global `name`, which has this type.
fn lower_access(access: Op, name: Name, ty: Type, ir: &mut Ir) {
    let converted =
        |value: Value, ty: Type, ir: &mut Ir| if value.ty(ir) == ty { value } else { tf::cast(ir, value, ty) };
    ir.cursor_before(access);
    if let Some(write) = access.cast::<tf::AssignVariableOp>(ir) {
        let value = converted(write.value(ir), ty, ir);
        GlobalStore::new(value).global(Attr::symbol(name)).replace(write, ir);
    } else {
        let loaded = GlobalLoad::new().global(Attr::symbol(name)).result(ty).value(ir);
        let value = converted(loaded, access.result_type(ir), ir);
        ir.replace(access, [value]);
    }
}
