//! Scatter.

use relit_ir::tensor::{Scalar, shape};
use relit_rewrite::{Outcome, fold_with};

use super::*;
use crate::mhlo::Scatter;
use crate::types::other_axes;

/// What a block returns for these arguments, if each of its ops folds to a constant.
fn run(block: Block, arguments: [Attr; 2], ir: &mut Ir) -> Option<Attr> {
    let mut known: Map<Value, Attr> = block.args(ir).iter().copied().zip(arguments).collect();
    let value_of = |value: Value, known: &Map<Value, Attr>, ir: &Ir| known.get(&value).copied().or(value.constant(ir));
    for op in block.ops_before_terminator(ir).collect::<Vec<_>>() {
        let operands: Vec<_> = op.operands(ir).iter().map(|&operand| value_of(operand, &known, ir)).collect();
        require(operands.iter().all(Option::is_some))?;
        let Folded::Results(outcomes) = fold_with(ir, op, &operands)? else { return None };
        for (&result, outcome) in op.results(ir).iter().zip(outcomes) {
            let constant = match outcome {
                Outcome::Constant(constant) => constant,
                Outcome::Value(value) => value_of(value, &known, ir)?,
            };
            known.insert(result, constant);
        }
    }
    value_of(*block.terminator(ir)?.operands(ir).first()?, &known, ir)
}

/// Folds a scatter of constants into one input, if every update lands inside it.
pub fn evaluate(op: Scatter, constants: Constants, ir: &mut Ir) -> Fold {
    let &[input, indices, updates] = constants else { return None };
    let (input, indices, updates) = (tensor_of(input)?, tensor_of(indices)?, tensor_of(updates)?);
    let (ty, axes, body) = (op.result_type(ir), op.scatter_dimension_numbers(ir), op.update_computation(ir).entry(ir)?);
    let scalar = ty.with_shape(&[]);
    require(ty == op.inputs(ir)[0].ty(ir) && body.arg_types(ir) == [scalar; 2])?;
    require(input.len().max(updates.len()) <= MAX_FOLDED_ELEMENTS as usize)?;

    let batch_axes = other_axes(updates.rank(), &[&axes.update_window_dims]);
    let window_axes = other_axes(input.rank(), &[&axes.inserted_window_dims, &axes.input_batching_dims]);
    let (vector_axis, mut elements) = (axes.index_vector_dim as usize, input.iter().collect::<Vec<_>>());
    for (index, update) in shape::indices(updates.shape()).zip(updates.iter()) {
        let (mut target, mut source) = (vec![0; input.rank()], pick(&index, &batch_axes));
        source.insert(vector_axis, 0);
        for (entry, &axis) in (0..).zip(&axes.scatter_dims_to_operand_dims) {
            source[vector_axis] = entry;
            target[axis as usize] = indices.get(&source[..indices.rank()])?.to_i64().filter(|&start| start >= 0)?;
        }
        let batches = axes.input_batching_dims.iter().zip(pick(&source, &axes.scatter_indices_batching_dims));
        for (&axis, offset) in batches.chain(window_axes.iter().zip(pick(&index, &axes.update_window_dims))) {
            target[axis as usize] = target[axis as usize].checked_add(offset)?;
        }
        let element = &mut elements[shape::linear_index(input.shape(), &target)?];
        let attr = |value: &Scalar| Some(Dense::from_tensor(Tensor::scalar(value)?, scalar)?.attr());
        *element = tensor_of(run(body, [attr(element)?, attr(&update)?], ir))?.get_linear(0)?;
    }
    computed(op, ir, || Tensor::from_scalars(input.shape(), input.element(), elements))
}

/// A scatter without indices, whose one update covers the whole input, is a map over both.
pub fn full_replacement(op: Scatter, ir: &mut Ir) -> Rewrite {
    let &[input, indices, updates] = op.operands(ir) else { return None };
    require(input.ty(ir) == updates.ty(ir) && input.ty(ir) == op.result_type(ir) && dims_of(indices, ir) == [0])?;
    require(op.update_computation(ir).args(ir).iter().all(|arg| arg.ty(ir) == input.ty(ir).with_shape(&[])))?;
    let axes: Vec<_> = (0..dims(input.ty(ir)).len() as i64).collect();
    let body = ir.take_region(op.update_computation(ir));
    mhlo::Map::new([input, updates]).dimensions(&axes).regions([body]).replace(op, ir)
}
