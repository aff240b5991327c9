//! The `interpreter` dialect: running programs side by side, and looking at values.

use relit_eval::{Datum, Effect, Machine, Operands, OrFault, Result};
use relit_rewrite::prelude::*;

use crate::kernels::grid::{Grid, Route};

relit_ir::include_ops!("interpreter");

/// The name of the effect of `interpreter.print`.
pub const PRINT: &str = "print";
/// What the name of a probe's effect starts with. Its id follows.
pub const PROBE: &str = "probe ";

/// What each probe has seen, in order.
#[derive(Default)]
pub(crate) struct Probed(pub Map<&'static str, Vec<Datum>>);

fn verify_grid(op: RunParallel, ir: &Ir) -> Verdict {
    let programs = op.programs(ir);
    let is_grid =
        programs.first().is_some_and(|first| programs.iter().all(|row| !row.is_empty() && row.len() == first.len()));
    ensure!(op, ir, is_grid, "needs a program for each partition of each replica");
    Ok(())
}

/// Each program takes the next of the inputs.
fn run_parallel(op: RunParallel, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let programs = op.programs(ir);
    let mut grid = Grid::new([programs.len() as i64, programs[0].len() as i64]);
    for source in op.infeed(ir).unwrap_or_default() {
        grid.send(Route::Infeed, machine.call_named(*op, source, Vec::new())?);
    }
    let mut inputs = args.all();
    let mut call = |name| {
        let function: Function = ir.find_symbol(op, name).or_trap(format_args!("there is no function @{name}"))?;
        Ok((function, inputs.split_off(..function.inputs(ir).len()).or_trap("it has too few inputs")?))
    };
    let calls = programs.concat().into_iter().map(&mut call).collect::<Result<Vec<_>>>()?;
    grid.run_all(machine, |number, machine| machine.call(calls[number].0, calls[number].1.to_vec()))
}

fn probe(op: Probe, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    let (datum, id) = (args.datum(op.operand(ir)), op.probe_id(ir));
    machine.state::<Probed>().0.entry(id).or_default().push(datum.clone());
    machine.record(Effect { name: format!("{PROBE}{id}"), data: vec![(op.result_type(ir), datum.clone())] });
    Ok(datum.clone())
}

fn print(op: Print, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<()> {
    let operand = op.operand(ir);
    machine.record(Effect { name: PRINT.into(), data: vec![(operand.ty(ir), args.datum(operand).clone())] });
    Ok(())
}
