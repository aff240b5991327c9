//! Ops whose results follow from constants.

use relit_hlo::simplify::{constants, regions, shapes, slices, splat_of};
use relit_hlo::stablehlo::{self, *};
use relit_hlo::{chlo, twins};

use super::*;
use relit_hlo::types::dims;

patterns! {
    pub static PATTERNS for Options = [
        evaluate,
        dimension_size = folding!(GetDimensionSize, shapes::get_dimension_size),
        same_dimension_size = folding!(SetDimensionSize, shapes::set_dimension_size),
        slice_of_splat = folding!(DynamicSlice, slices::slice_of_splat),
        constant_reduction = folding!(Reduce, regions::reduce),
        regions::constant_bool_inputs,
        regions::constant_condition,
        adjacent_splats,
        constant_case,
        loop_that_never_runs,
    ];
}

fn evaluate(options: &Options, op: Op, ir: &mut Ir) -> Rewrite {
    require(twins::is_stablehlo(op, ir) || op.def(ir).dialect == Some(&chlo::DIALECT))?;
    require(options.optimize_float || op.operand_types(ir).iter().all(|ty| ty.element().is_integer()))?;
    options.fold(op, ir, |op, known, ir| constants::evaluate(op, known, ir, options.fold_op_element_limit))
}

/// Neighbours in a concatenation that are splats of one number are one splat.
fn adjacent_splats(op: Concatenate, ir: &mut Ir) -> Rewrite {
    let (inputs, axis) = (op.inputs(ir).to_vec(), op.dimension(ir) as usize);
    let number = |value: &Value| splat_of(value.constant(ir)).filter(|splat| splat.ty() == value.ty(ir))?.splat_value();
    let runs: Vec<_> = inputs.chunk_by(|a, b| number(a).is_some() && number(a) == number(b)).collect();
    require(runs.len() < inputs.len())?;
    let merged = |run: &[Value]| {
        let (first, mut shape) = (run[0].dense(ir)?, dims(run[0].ty(ir)).to_vec());
        shape[axis] = run.iter().try_fold(0i64, |sum, part| sum.checked_add(dims(part.ty(ir))[axis]))?;
        (run.len() > 1).then(|| first.with_type(first.ty().with_shape(&shape)))
    };
    let merged: Vec<_> = runs.iter().map(|run| (run[0], merged(run))).collect();
    let input = |(first, splat): (Value, Option<Dense>)| splat.map_or(first, |splat| Constant::of(splat).value(ir));
    let inputs: Vec<_> = merged.into_iter().map(input).collect();
    Concatenate::new(inputs).inherit(op, ir).replace(op, ir)
}

/// A `case` on a constant is that branch. If the others have effects the op stays too, with nothing in that branch,
/// because their custom calls may be all that refers to functions outside the module.
fn constant_case(options: &Options, op: Case, ir: &mut Ir) -> Rewrite {
    let (branch, types) = (regions::chosen_branch(op, ir)?, op.result_types(ir));
    let can_fill = |ty: &Type| ty.is(&TOKEN_TYPE) || ty.has_static_shape() && ty.element().as_element().is_some();
    let keeps_others = op.branches(ir).iter().any(|&other| other != branch && options.has_effects(other, ir));
    if !keeps_others || !types.iter().all(can_fill) {
        return regions::inline_branch(op, branch, ir);
    }
    require(!op.is_unused(ir) || options.has_effects(branch, ir))?;
    let (block, last) = (branch.entry(ir)?, branch.terminator(ir)?);
    for inner in block.ops_before_terminator(ir).collect::<Vec<_>>() {
        ir.move_op(inner, Place::Before(*op));
    }
    let results = last.operands(ir).to_vec();
    ir.replace_results(*op, &results);
    ir.cursor_before(last);
    let filler = |ty: Type| if ty.is_tensor() { Constant::splat(ir, ty, 0.0) } else { AfterAll::new([]).value(ir) };
    let fillers: Vec<_> = types.into_iter().map(filler).collect();
    stablehlo::Return::new(fillers).replace(last, ir)
}

/// A loop whose condition is false returns its operands. One with effects stays, as a `case` does.
fn loop_that_never_runs(options: &Options, op: While, ir: &mut Ir) -> Rewrite {
    options.fold(op, ir, |op, known, ir| {
        regions::loop_that_never_runs(op, known, ir).filter(|_| !options.has_effects(op.body(ir), ir))
    })
}
