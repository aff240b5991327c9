//! TensorFlow Lite's variables. A function that runs once gives them their first values, which TOSA declares with them.

use std::collections::BTreeMap;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Return;
use relit_tflite_dialects::tfl::{AssignVariable, CallOnce, NoValue, QConst, ReadVariable, VarHandle};

use crate::build::*;
use crate::lower::reinterpret;

pub static PASS: Pass = pass!("tosa-legalize-tfl-stateful", "Lower TensorFlow Lite's variables to TOSA's", run);
pub static RETAIN: Pass = pass!(
    "tflite-retain-call-once-funcs",
    "Name each tfl.call_once's function by a symbol, so that it is kept",
    retain
);

fn retain(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in module.walk::<CallOnce>(ir) {
        ir.set_attr(op, "session_init_function_symbol", Attr::symbol(op.session_init_function(ir)));
    }
    Ok(())
}

fn name_of(handle: VarHandle, ir: &Ir) -> String {
    let (container, name) = (handle.container(ir), handle.shared_name(ir));
    if container.is_empty() { name.to_owned() } else { format!("{container}/{name}") }
}

/// The first value of each variable. `None` if an initializer does anything but assign constants.
fn initial_values(initializers: &[Function], ir: &Ir) -> Option<BTreeMap<String, Dense>> {
    let mut values = BTreeMap::new();
    for op in initializers.iter().flat_map(|function| function.body(ir).ops(ir)) {
        let Some(assign) = op.cast::<AssignVariable>(ir) else {
            let is_constant = op.constant(ir).is_some() || op.is::<QConst>(ir) || op.is::<NoValue>(ir);
            require(is_constant || op.is::<VarHandle>(ir) || op.is::<Return>(ir))?;
            continue;
        };
        let value = assign.value(ir);
        let initial = value.constant(ir).or_else(|| Some(ir.producer::<QConst>(value)?.value(ir)))?.as_dense()?;
        values.insert(name_of(ir.producer(assign.resource_id(ir))?, ir), initial);
    }
    Some(values)
}

/// The tensor that an op reads from a variable or writes to it.
fn accessed(op: Op, ir: &Ir) -> Option<Value> {
    op.cast::<AssignVariable>(ir).map(|it| it.value(ir)).or_else(|| op.is::<ReadVariable>(ir).then(|| op.result(ir)))
}

/// Whether the variable has a first value, and is only read and written, in the shape of that value.
fn is_declarable(handle: VarHandle, values: &BTreeMap<String, Dense>, ir: &Ir) -> bool {
    let name = name_of(handle, ir);
    let Some(held) = values.get(&name).map(|initial| initial.ty()) else { return false };
    let is_held = |tensor: Value| tensor.ty(ir).with_element(stored_type(tensor.ty(ir))) == held;
    let is_number = held.element().is_float() || held.element().is_integer();
    let is_free = ir.find_symbol::<Op>(handle, name.as_str()).is_none();
    is_number
        && is_free
        && held.element_count() > Some(0)
        && handle.users(ir).all(|user| accessed(user, ir).is_some_and(is_held))
}

/// Converts all variables, or else none.
fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (calls, handles) = (module.walk::<CallOnce>(ir), module.walk::<VarHandle>(ir));
    let initializers =
        calls.iter().map(|&call| ir.find_symbol(call, call.session_init_function(ir))).collect::<Option<Vec<_>>>();
    let Some(values) = initializers.and_then(|functions| initial_values(&functions, ir)) else { return Ok(()) };
    let is_own = |handle: VarHandle| handle.enclosing::<Module>(ir).is_some_and(|it| *it == *module);
    if !handles.iter().all(|&handle| is_own(handle) && is_declarable(handle, &values, ir)) {
        return Ok(());
    }
    let Some(body) = module.region(ir, 0).entry(ir) else { return Ok(()) };
    ir.set_cursor(Place::Start(body));
    ir.set_cursor_location(module.location(ir));
    for (name, &initial) in &values {
        let shape = Dense::int_vector(Type::index(), initial.ty().shape().unwrap_or_default());
        let variable = tosa::Variable::new().sym_name(name.as_str()).var_shape(shape).r#type(initial.element_type());
        variable.initial_value(initial).insert(ir);
    }
    for handle in handles {
        let name = name_of(handle, ir);
        for user in handle.users(ir).collect::<Vec<_>>() {
            lower_access(user, &name, values[&name].ty(), ir);
        }
        ir.erase(handle);
    }
    for call in calls {
        ir.erase(call);
    }
    Ok(())
}

/// A variable holds stored integers, whatever they stand for.
fn lower_access(op: Op, name: &str, held: Type, ir: &mut Ir) -> Rewrite {
    let retyped = |x: Value, ty: Type, ir: &mut Ir| if x.ty(ir) == ty { x } else { reinterpret(x, ty, ir) };
    let tensor = accessed(op, ir)?;
    ir.cursor_before(op);
    if op.is::<AssignVariable>(ir) {
        return tosa::VariableWrite::new(retyped(tensor, held, ir)).name(name).replace(op, ir);
    }
    let read = tosa::VariableRead::new().name(name).result(held).value(ir);
    let read = retyped(read, tensor.ty(ir), ir);
    ir.replace(op, [read])
}
