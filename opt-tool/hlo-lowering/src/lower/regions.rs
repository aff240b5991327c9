//! Loops and branches.

use relit_hlo::{mhlo, shape_assertion};
use relit_rewrite::prelude::*;

use super::Target;

/// Replaces `op` with `new`, which takes over its regions.
pub fn hand_over<T: Target>(op: Op, new: impl Build, ir: &mut Ir) -> Rewrite {
    let regions: Vec<Region> = op.regions(ir).to_vec().into_iter().map(|region| ir.take_region(region)).collect();
    for terminator in regions.iter().filter_map(|region| region.terminator(ir)).collect::<Vec<_>>() {
        ir.cursor_before(terminator);
        NewOp::new(T::Yield::DEF).operands(terminator.operands(ir)).replace(terminator, ir);
    }
    ir.cursor_before(op);
    new.regions(regions).replace(op, ir)
}

/// A choice by number is a chain of branches. Any number out of range means the last.
pub fn case_as_if(op: mhlo::Case, ir: &mut Ir) -> Rewrite {
    let (index, types) = (op.index(ir), op.result_types(ir));
    let (&last, others) = op.regions(ir).split_last().filter(|(_, others)| !others.is_empty())?;
    let others = others.to_vec();
    let branch = |ir: &mut Ir, number: usize, otherwise: Region| {
        let wanted = mhlo::Constant::of(Dense::from_i64s(index.ty(ir), [number as i64])).value(ir);
        let holds = mhlo::Compare::new(index, wanted).comparison_direction(mhlo::ComparisonDirection::Eq).value(ir);
        let then = ir.take_region(others[number]);
        mhlo::If::new(holds).regions([then, otherwise]).results(&types).insert(ir)
    };
    let mut otherwise = ir.take_region(last);
    for number in (1..others.len()).rev() {
        let region = ir.new_region();
        let block = ir.add_block(region, &[]);
        ir.at(Place::End(block), |ir| {
            let inner = branch(ir, number, otherwise);
            mhlo::Return::new(inner.results(ir)).insert(ir);
        });
        otherwise = region;
    }
    let first = branch(ir, 0, otherwise);
    ir.replace_with_op(op, first)
}

/// A program is defined only for the sizes that it asserts, and the targets cannot assert.
pub fn drop_shape_assertion(op: mhlo::CustomCall, ir: &mut Ir) -> Rewrite {
    require(op.call_target_name(ir) == shape_assertion::TARGET && op.results(ir).is_empty())?;
    ir.erase(op)
}

/// A barrier speaks only to XLA's optimizer.
pub fn drop_barrier(op: mhlo::OptimizationBarrier, ir: &mut Ir) -> Rewrite {
    let inputs = op.operands(ir).to_vec();
    require(op.operand_types(ir) == op.result_types(ir))?;
    ir.replace(op, inputs)
}
