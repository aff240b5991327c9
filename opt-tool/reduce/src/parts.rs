//! Taking parts off ops. Only those are tried that an op's definition may do without.

use relit_ir::def::{Arity, ValueDef};
use relit_ir::{Flags, Function, Ir, Name, Op, Set, View};

use crate::Choice;
use crate::cutting::{free_functions, refit};

/// Whether an op may have another number of the operands or results that `groups` describe.
fn is_open(op: Op, ir: &Ir, groups: &[ValueDef]) -> bool {
    op.has(ir, Flags::UNREGISTERED) || groups.iter().any(|group| group.arity != Arity::One)
}

/// Calls `change` once for each op among `places`, with the indices that are chosen for it.
fn by_op(places: &[(Op, usize)], mut change: impl FnMut(Op, Set<usize>)) {
    places.chunk_by(|a, b| a.0 == b.0).for_each(|run| change(run[0].0, run.iter().map(|&(_, index)| index).collect()));
}

pub fn operands(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let open = root.walk::<Op>(ir).into_iter().filter(|&op| is_open(op, ir, op.def(ir).operands));
    let places = choice.among(open.flat_map(|op| (0..op.operands(ir).len()).map(move |index| (op, index))));
    let free = free_functions(root, ir);
    by_op(&places, |op, unwanted| {
        if !op.has(ir, Flags::OPERAND_SEGMENTS) {
            return ir.erase_operands(op, |index| unwanted.contains(&index));
        }
        for group in (0..op.def(ir).operands.len()).rev() {
            let kept = op
                .operand_range(ir, group)
                .filter(|index| !unwanted.contains(index))
                .map(|index| op.operand(ir, index));
            ir.set_operand_group(op, group, &Vec::from_iter(kept));
        }
    });
    if !places.is_empty() {
        free.into_iter().for_each(|function| refit(function, ir));
    }
}

pub fn results(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let open = root.walk::<Op>(ir).into_iter().filter(|&op| is_open(op, ir, op.def(ir).results));
    let unused = open.flat_map(|op| op.results(ir).iter().filter(|it| it.is_unused(ir)).map(move |&it| (op, it)));
    let places = choice.among(unused.map(|(op, result)| (op, result.index(ir))));
    by_op(&places, |op, unwanted| ir.erase_results(op, |index| unwanted.contains(&index)));
}

pub fn arguments(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let functions = free_functions(root, ir);
    let unused = functions
        .iter()
        .flat_map(|function| function.args(ir).iter().filter(|it| it.is_unused(ir)).map(|&it| (**function, it)));
    let places = choice.among(unused.map(|(op, arg)| (op, arg.index(ir))));
    by_op(&places, |op, unwanted| Function::wrap(op).erase_args(ir, |index| unwanted.contains(&index)));
}

fn optional_attributes(op: Op, ir: &Ir) -> impl Iterator<Item = (Op, Name)> {
    let is_optional = move |name: &Name| op.def(ir).attr(name).is_none_or(|attr| attr.optional);
    op.attrs(ir).iter().map(|attr| attr.name).filter(is_optional).map(move |name| (op, name))
}

pub fn attributes(ir: &mut Ir, root: Op, choice: &mut Choice) {
    for (op, name) in choice.among(root.walk::<Op>(ir).into_iter().flat_map(|op| optional_attributes(op, ir))) {
        ir.remove_attr(op, &name);
    }
}
