//! Moves the values of variables from constants in the graph to a checkpoint, which has no limit on its size.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use super::{FILE_PREFIX, SAVE, add_argument, file_prefix_attrs, restorer, string_type};

pub static RESTORE: Pass = pass!("quant-insert-restore-op", "Read the variables from a checkpoint", insert_restore);
pub static ADD_SAVE: Pass = pass!("quant-insert-save-op", "Add a function that writes a checkpoint", insert_save);
pub static DROP_CONSTANTS: Pass =
    pass!("quant-remove-var-init-by-const", "Stop giving variables their values from constants", drop_constants);

patterns! {
    static DROP = [
        drop_assignment = |op: tf::AssignVariableOp, ir: &mut Ir| set_to_constant(op, ir).and_then(|_| ir.erase(op)),
    ];
}

/// The variable that `op` gives a constant to.
fn set_to_constant(op: tf::AssignVariableOp, ir: &Ir) -> Option<tf::VarHandleOp> {
    ir.producer::<tf::Const>(op.value(ir))?;
    ir.producer(op.resource(ir))
}

fn held_type(variable: tf::VarHandleOp, ir: &Ir) -> Option<Type> {
    tf_type::only_subtype(variable.result_type(ir))
}

/// The names of variables, and for each that all of it is meant.
fn names_and_slices(variables: &[tf::VarHandleOp], ir: &mut Ir) -> [Value; 2] {
    let names: Vec<Name> = variables.iter().map(|variable| variable.shared_name(ir).into()).collect();
    let ty = string_type(&[names.len() as i64]);
    [names, vec!["".into(); variables.len()]].map(|strings| tf::constant(ir, Attr::dense_strings(ty, strings)))
}

fn insert_restore(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    restorer(module, ir).and_then(|function| restore(function.function(), ir));
    Ok(())
}

fn restore(function: Function, ir: &mut Ir) -> Rewrite {
    let body = function.body(ir).only_block(ir)?;
    let assigned = body.ops_of::<tf::AssignVariableOp>(ir).into_iter().filter_map(|op| set_to_constant(op, ir));
    let (variables, types): (Vec<_>, Vec<_>) = assigned.filter_map(|it| Some((it, held_type(it, ir)?))).unzip();
    let end = body.terminator(ir).filter(|_| !variables.is_empty())?;
    let prefix = add_argument(function, string_type(&[]), file_prefix_attrs(), FILE_PREFIX, ir)?;
    ir.cursor_before(end);
    let [names, slices] = names_and_slices(&variables, ir);
    let values = tf::RestoreV2::new(prefix, names, slices).results(types).insert(ir).results(ir).to_vec();
    for (variable, value) in variables.into_iter().zip(values) {
        // TensorFlow finds a variable in the checkpoint by the name of its node.
        ir.set_location(variable, Location::named(variable.shared_name(ir), Location::unknown()));
        tf::AssignVariableOp::new(variable.result(ir), value).validate_shape(false).insert(ir);
    }
    Some(())
}

fn insert_save(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let handles = restorer(module, ir).map(|function| function.walk::<tf::VarHandleOp>(ir)).unwrap_or_default();
    let (variables, types): (Vec<_>, Vec<_>) =
        handles.into_iter().filter_map(|it| Some((it, held_type(it, ir)?))).unzip();
    if variables.is_empty() {
        return Ok(());
    }
    ensure!(module, ir, ir.lookup_symbol(*module, SAVE.into()).is_none(), "already has a function '{SAVE}'");
    ir.set_cursor(Place::End(module.body_block(ir)));
    ir.set_cursor_location(Location::named(SAVE, Location::unknown()));
    let function = Func::declare(SAVE, Type::function([string_type(&[])], [])).insert(ir);
    ir.set_visibility(function, Visibility::Private);
    let body = ir.add_block(function.body(ir), &[string_type(&[])]);
    ir.set_cursor(Place::End(body));
    let handles: Vec<Value> = variables.iter().map(|&it| ir.clone_op(it, &mut Mapping::new()).result(ir)).collect();
    let read = |(handle, ty)| tf::ReadVariableOp::new(handle).result(ty).value(ir);
    let values: Vec<Value> = handles.into_iter().zip(types).map(read).collect();
    let [names, slices] = names_and_slices(&variables, ir);
    tf::SaveV2::new(body.arg(ir, 0), names, slices, values).insert(ir);
    Return::new([]).insert(ir);
    Ok(())
}

fn drop_constants(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    restorer(module, ir).map_or(Ok(()), |function| DROP.apply_greedily(ir, function))
}
