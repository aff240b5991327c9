//! Running the regions of devices.

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::{Ir, Op};

use super::Replicate;

/// Gives what all regions return, in order.
pub fn regions(op: Op, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let returned = op.regions(ir).iter().map(|&region| machine.run_region(region, Vec::new()));
    Ok(returned.collect::<Result<Vec<_>>>()?.concat())
}

/// The results are those of all replicas for the first returned value, then for the second, and so on.
pub fn replicate(op: Replicate, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let shape = |arg, replica| args.tensor(op.replica_operand(ir, arg, replica)).ok().map(|tensor| tensor.shape());
    let is_uniform = |arg| (0..op.replicas(ir)).all(|replica| shape(arg, replica) == shape(arg, 0));
    (0..op.body_block(ir).args(ir).len())
        .all(is_uniform)
        .or_undefined("its replicas get inputs of different shapes")?;
    let run = |replica| {
        let inputs =
            (0..op.body_block(ir).args(ir).len()).map(|arg| args.datum(op.replica_operand(ir, arg, replica)).clone());
        machine.run_region(op.body(ir), inputs.collect())
    };
    let returned = (0..op.replicas(ir)).map(run).collect::<Result<Vec<_>>>()?;
    Ok((0..returned[0].len()).flat_map(|value| returned.iter().map(move |replica| replica[value].clone())).collect())
}
