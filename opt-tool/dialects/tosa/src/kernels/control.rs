//! Branches, loops and variables.

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::{Ir, Name, Set};

use crate::{Accessing, If, Variable, VariableWrite, While};

pub fn branch(op: If, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let region = if args.bool(op.condition(ir))? { op.then_graph(ir) } else { op.else_graph(ir) };
    machine.run_region(region, args.data(op.input_list(ir)))
}

pub fn repeat(op: While, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut state = args.take_all();
    while machine.run_region(op.cond_graph(ir), state.clone())?.first().valid()?.bool()? {
        state = machine.run_region(op.body_graph(ir), state)?;
    }
    Ok(state)
}

/// The variables that have been given their initial value.
#[derive(Default)]
struct Initialized(Set<Name>);

fn variable(op: Accessing, ir: &Ir, machine: &mut Machine) -> Result<relit_eval::Variable> {
    let name = op.name(ir);
    let declared: Variable = ir.find_symbol(op, name).valid()?;
    let variable = machine.variable(&name, Some(declared.held_type(ir)));
    if let Some(initial) = declared.initial_value(ir).filter(|_| machine.state::<Initialized>().0.insert(name)) {
        variable.assign(relit_eval::datum_of(initial).or_unsupported("this kind of initial value")?);
    }
    Ok(variable)
}

pub fn read(op: Accessing, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<Datum> {
    variable(op, ir, machine)?.read()
}

pub fn write(op: VariableWrite, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<()> {
    variable(relit_ir::View::wrap(*op), ir, machine)?.assign(args.datum(op.input1(ir)).clone());
    Ok(())
}
