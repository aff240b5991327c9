//! Variables.

use relit_eval::{Machine, Operands, types};
use relit_ir::{Ir, Op, Type, Value};

use super::*;
use crate::tf_type;

/// The shared name that asks for a new variable each time.
pub const ANONYMOUS: &str = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

/// The variable of this name, for a handle or a reference of type `ty`.
pub fn named(machine: &mut Machine, container: &str, name: &str, ty: Type) -> Option<Variable> {
    if name == ANONYMOUS {
        return Some(Variable::default());
    }
    let name = if container.is_empty() { name.to_owned() } else { format!("{container}/{name}") };
    let content = if tf_type::is_resource(ty) { tf_type::only_subtype(ty) } else { Some(tf_type::drop_ref(ty)) };
    Some(machine.variable(&name, content))
}

/// Like [`named`], for a handle whose type need not say what it holds. An op that reads it does.
pub fn named_by_use(machine: &mut Machine, container: &str, name: &str, handle: Value, ir: &Ir) -> Option<Variable> {
    let is_read = |user: &Op| user.operands(ir).len() == 1 && user.results(ir).len() == 1;
    let read = handle.users(ir).filter(is_read).map(|user| user.result_type(ir)).find(|&ty| !tf_type::is_resource(ty));
    named(
        machine,
        container,
        name,
        read.filter(|_| tf_type::only_subtype(handle.ty(ir)).is_none()).unwrap_or(handle.ty(ir)),
    )
}

/// A variable of TensorFlow 1, which flows as a reference. Without a shared name, it belongs to its op.
pub fn reference(op: Op, machine: &mut Machine, container: &str, name: &str, ty: Type) -> Option<Variable> {
    if name.is_empty() { Some(own(op, machine)) } else { named(machine, container, name, ty) }
}

/// The variable that belongs to one op.
pub fn own(op: Op, machine: &mut Machine) -> Variable {
    machine.state::<relit_ir::Map<Op, Variable>>().entry(op).or_default().clone()
}

/// What a reference refers to, or any other datum itself.
pub fn dereferenced(datum: Datum) -> Result<Datum> {
    if let Datum::Variable(variable) = &datum { variable.read() } else { Ok(datum) }
}

/// Hands on each operand. A reference whose result is a plain tensor is read.
pub fn identity(op: Op, ir: &Ir, args: &mut Operands) -> Result<Vec<Datum>> {
    let pass = |(datum, ty): (Datum, &relit_ir::Value)| match datum {
        Datum::Variable(_) if types::element(ty.ty(ir)).is_some() && !tf_type::is_ref(ty.ty(ir)) => dereferenced(datum),
        _ => Ok(datum),
    };
    args.take_all().into_iter().zip(op.results(ir)).map(pass).collect()
}

pub fn assign(variable: &Variable, value: Datum) -> Result<()> {
    variable.assign(dereferenced(value)?);
    Ok(())
}

/// Assigns through a reference, and hands it on.
pub fn assign_reference(variable: &Variable, value: Datum) -> Result<Variable> {
    assign(variable, value).map(|()| variable.clone())
}

/// A function of what a variable holds.
pub fn with<T>(variable: &Variable, function: impl FnOnce(&Tensor) -> Result<Option<T>>) -> Result<T> {
    function(variable.read()?.tensor()?)?.valid()
}

/// Replaces what a variable holds with a function of it, of the same shape.
pub fn update(variable: &Variable, function: impl FnOnce(&Tensor) -> Result<Output>) -> Result<()> {
    variable.assign(with(variable, |old| Ok(function(old)?.filter(|new| new.shape() == old.shape())))?);
    Ok(())
}

pub fn gather_batches(x: &Tensor, indices: &Tensor, batch_dims: i64) -> Output {
    gather(x, indices, if batch_dims < 0 { batch_dims + indices.rank() as i64 } else { batch_dims }, batch_dims)
}
