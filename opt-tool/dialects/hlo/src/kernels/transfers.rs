//! Transfers to and from the host or another process.

use relit_eval::Effect;

use super::grid::{Grid, Route};
use super::prelude::*;
use crate::mhlo::Trace;
use crate::stablehlo::{Outfeed, Recv, Send};

/// The results of an op that reaches outside the module, if the host stands in for what is there.
pub(super) fn external(op: Op, name: &str, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let results = machine.stand_in(op, name, args.take_all());
    results.or_unsupported(format_args!("{name}, which is outside the module"))
}

fn record(name: String, values: &[Value], ir: &Ir, args: &Operands, machine: &mut Machine) {
    machine.record(Effect { name, data: ir.types_of(values).into_iter().zip(args.data(values)).collect() });
}

/// The next message on `route` and a token. A process that runs alone gets them from outside.
fn receive(op: Op, route: Route, name: &str, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    match machine.state::<Grid>().receive(route) {
        Err(_) if machine.state::<Grid>().size == [1, 1] => external(op, name, args, machine),
        message => Ok([message?, vec![Datum::Token]].concat()),
    }
}

pub fn infeed(op: Op, _: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    receive(op, Route::Infeed, "the infeed", args, machine)
}

pub fn recv(op: Recv, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let channel = op.channel_handle(ir).handle;
    receive(*op, Route::Channel(channel), &format!("channel {channel}"), args, machine)
}

pub fn outfeed(op: Outfeed, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    record("the outfeed".into(), op.inputs(ir), ir, args, machine);
    Ok(Datum::Token)
}

pub fn send(op: Send, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    let channel = op.channel_handle(ir).handle;
    machine.state::<Grid>().send(Route::Channel(channel), args.data(op.inputs(ir)));
    record(format!("channel {channel}"), op.inputs(ir), ir, args, machine);
    Ok(Datum::Token)
}

pub fn trace(op: Trace, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<()> {
    record(format!("trace {}", op.tag(ir)), &[op.operand(ir)], ir, args, machine);
    Ok(())
}
