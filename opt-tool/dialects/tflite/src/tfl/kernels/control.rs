//! Branches, loops and initializers.

use relit_eval::{Machine, Operands};
use relit_ir::{Name, Region, Set};

use super::*;
use crate::tfl::{ControlNode, If, While};

pub fn branch(op: If, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.run_region(if args.bool(op.cond(ir))? { op.then_region(ir) } else { op.else_region(ir) }, Vec::new())
}

/// A region takes as many of the loop's values as it has arguments. Those that the body does not yield stay as they are.
pub fn repeat(op: While, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut state = args.take_all();
    let mut run = |region: Region, state: &[Datum]| {
        let count = region.entry(ir).map_or(0, |block| block.args(ir).len());
        machine.run_region(region, state.iter().take(count).cloned().collect())
    };
    while run(op.cond(ir), &state)?.first().or_undefined("its condition gives nothing")?.bool()? {
        let next = run(op.body(ir), &state)?;
        state.iter_mut().zip(next).for_each(|(old, new)| *old = new);
    }
    state.truncate(op.output(ir).len());
    Ok(state)
}

pub fn first_region(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.run_region(*op.regions(ir).first().or_undefined("it has no region")?, args.take_all())
}

pub fn ordered(op: ControlNode, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<(Vec<Datum>, Datum)> {
    Ok((machine.run_region(op.body(ir), Vec::new())?, Datum::Token))
}

#[derive(Default)]
struct Initialized(Set<Name>);

pub fn call_once(op: Op, machine: &mut Machine, function: Name) -> Result<Vec<Datum>> {
    if machine.state::<Initialized>().0.insert(function) {
        machine.call_named(op, function, Vec::new())
    } else {
        Ok(Vec::new())
    }
}

pub fn table(machine: &mut Machine, id: i64) -> Option<Variable> {
    Some(machine.variable(&format!("table {id}"), None))
}
