//! What the ops on futures compute, before their tensors are lowered. Loops run one iteration after another.

use std::iter::once;

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::tensor::Element;
use relit_rewrite::prelude::*;

use super::tf_mlrt::{TfAsyncWhile, TfMapFn};
use super::threads::Future;

/// Promises, and then the future of each.
pub fn allocate(op: Op, ir: &Ir, _: &mut Operands, _: &mut Machine) -> Result<Vec<Datum>> {
    let promises: Vec<Datum> = op.result_group(ir, 0).iter().map(|_| Datum::custom(Future::default())).collect();
    Ok([promises.clone(), promises].concat())
}

/// Gives the future's content, if the op has a result.
pub fn wait(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let content = args.all()[0].downcast::<Future>()?.wait(ir, machine)?;
    Ok(vec![content; op.results(ir).len()])
}

/// The operands are the promise and, unless it is only a signal, its content.
pub fn fulfil(_: Op, _: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<()> {
    args.all()[0].downcast::<Future>()?.fulfil(args.all().get(1).cloned().unwrap_or(Datum::Token), machine)
}

/// Makes a promise for each of `state`, and returns them with the arguments of an iteration: each future and promise.
fn hand_over(state: Vec<Datum>) -> (Vec<Future>, Vec<Datum>) {
    let next: Vec<Future> = state.iter().map(|_| Future::default()).collect();
    let pairs = state.into_iter().zip(&next).flat_map(|(old, new)| [Future::holding(old), new.clone()]);
    let arguments = pairs.map(Datum::custom).collect();
    (next, arguments)
}

fn wait_for_all(futures: &[Future], ir: &Ir, machine: &mut Machine) -> Result<Vec<Datum>> {
    futures.iter().map(|future| future.wait(ir, machine)).collect()
}

/// The body takes the promise of the next condition, each changing value's future and promise, and the invariants.
pub fn repeat(op: TfAsyncWhile, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let (mut condition, mut state) = (args.datum(op.cond(ir)).clone(), args.data(op.arguments(ir)));
    let changing = usize::try_from(op.invariant_size(ir)).ok().and_then(|count| state.len().checked_sub(count));
    let invariants = state.split_off(changing.or_undefined("it has fewer operands than invariants")?);
    while condition.bool()? {
        let (answer, (next, pairs)) = (Future::default(), hand_over(state));
        let arguments = [vec![Datum::custom(answer.clone())], pairs, invariants.clone()].concat();
        machine.call_named(*op, op.body_fn(ir), arguments)?;
        (condition, state) = (answer.wait(ir, machine)?, wait_for_all(&next, ir, machine)?);
    }
    Ok(once(condition).chain(state).chain(invariants).map(Future::holding).map(Datum::custom).collect())
}

/// The body takes each list's future and promise, the number of the iteration twice, and the invariants.
pub fn map(op: TfMapFn, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut lists = args.data(op.tensor_list_or_flow_in(ir));
    for iteration in 0..args.int(op.max_iterations(ir))? {
        let (counter, (next, pairs)) = (Datum::from(Element::I32.of_i64(iteration)), hand_over(lists));
        machine.call_named(
            *op,
            op.body_fn(ir),
            [pairs, vec![counter; 2], args.data(op.invariant_args(ir))].concat(),
        )?;
        lists = wait_for_all(&next, ir, machine)?;
    }
    Ok(lists)
}
