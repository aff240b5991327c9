//! Running the regions of devices.

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::{Ir, Op};

use super::Replicate;
use crate::{tf, tf_type};

pub fn region(op: Op, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.run_region(op.region(ir, 0), Vec::new())
}

/// The results are those of all replicas for the first returned value, then for the second, and so on.
pub fn replicate(op: Replicate, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let shape = |arg, replica| args.tensor(op.replica_operand(ir, arg, replica)).ok().map(|tensor| tensor.shape());
    let is_uniform = |arg| (0..op.replicas(ir)).all(|replica| shape(arg, replica) == shape(arg, 0));
    (0..op.body_block(ir).args(ir).len())
        .all(is_uniform)
        .or_undefined("its replicas get inputs of different shapes")?;
    // Replicas run at once, so they race if they both read and change a variable that they share.
    let shared = op.captures(ir).into_iter().chain(op.split_args(ir).1.iter().copied());
    for handle in shared.filter(|it| op.replicas(ir) > 1 && tf_type::is_resource(it.ty(ir))) {
        let users = handle.users(ir).filter(|&user| user != *op && op.contains(ir, user));
        let (reads, others): (Vec<Op>, Vec<Op>) = users.partition(|user| user.is::<tf::ReadVariableOp>(ir));
        if let Some(&read) = reads.first().filter(|_| !others.is_empty()) {
            machine.note_unspecified(read);
        }
    }
    let run = |replica| {
        let inputs =
            (0..op.body_block(ir).args(ir).len()).map(|arg| args.datum(op.replica_operand(ir, arg, replica)).clone());
        machine.run_region(op.body(ir), inputs.collect())
    };
    let returned = (0..op.replicas(ir)).map(run).collect::<Result<Vec<_>>>()?;
    Ok((0..returned[0].len()).flat_map(|value| returned.iter().map(move |replica| replica[value].clone())).collect())
}
