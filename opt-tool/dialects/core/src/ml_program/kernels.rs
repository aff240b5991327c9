//! Globals at run time.

use relit_eval::{Datum, Machine, Operands, OrFault, Result, Variable, datum_of};
use relit_ir::{Attr, Ir, Op};

use super::{Global, GlobalLoad, GlobalStore};

fn variable(user: Op, name: Attr, ir: &Ir, machine: &mut Machine) -> Result<Variable> {
    let global: Global = ir.resolve_symbol(user, name).and_then(|global| global.cast(ir)).valid()?;
    let initial = global.value(ir).and_then(datum_of);
    let variable = machine.variable(&name.to_string(), initial.is_none().then(|| global.r#type(ir)));
    if let (None, Some(initial)) = (variable.content(), initial) {
        variable.assign(initial);
    }
    Ok(variable)
}

pub(super) fn load(op: GlobalLoad, ir: &Ir, _: &Operands, machine: &mut Machine) -> Result<Datum> {
    variable(*op, op.global(ir), ir, machine)?.read()
}

pub(super) fn store(op: GlobalStore, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<()> {
    variable(*op, op.global(ir), ir, machine)?.assign(args.datum(op.value(ir)).clone());
    Ok(())
}
