//! The ops that XLA's kernels spell in another way than their own rules do.

use relit_hlo::broadcast::last_axes;
use relit_hlo::stablehlo::RngDistribution;
use relit_hlo::types::other_axes;
use relit_hlo::{DotDimensions, chlo};
use relit_ir::tensor::permutation::{inverse, pick};
use relit_ir::tensor::shape::broadcast;
use relit_tensorflow_dialects::tf::{BatchMatMul, BatchMatMulV2, BatchMatMulV3, MaxPool3DGrad, MaxPoolGrad};

use crate::legalize::kit::*;
use crate::legalize::pools::{scatter_to_maxima, sides};
use crate::legalize::reductions::{finish_reduced, reduced_axes};
use crate::legalize::transfers::{is_unseeded, random};

patterns! {
    pub static PRODUCTS = [batched [BatchMatMul, BatchMatMulV2, BatchMatMulV3]];
}

patterns! {
    pub static PATTERNS = [maximum_gradient [MaxPoolGrad, MaxPool3DGrad], remainder, sum, uniform];
}

patterns! {
    /// Static operands tell the shape of the result, so that may lack a rank.
    pub static BROADCASTS = [pairwise];
}

/// Nothing is broadcast. A batch axis that only one side has is one of its free axes, and the other side drops its 1.
fn batched(op: Site) -> Rewrite {
    let ([a, b], how) = (op.operands(), op.read(|op, ir| op.cast::<tf::BatchProduct>(ir))?);
    let are_adjoint = op.read(|_, ir| [how.adj_x(ir), how.adj_y(ir)]);
    let batches = [a.static_dims()?.split_last_chunk::<2>()?.0, b.static_dims()?.split_last_chunk::<2>()?.0];
    let (batch, element) = (broadcast(batches[0], batches[1])?, op.result_type().element());
    require([a, b].iter().all(|x| x.element() == element) && element.as_complex().is_none())?;
    // For each side, the axes of the result that it keeps.
    let kept = batches.map(|own| {
        let axes = last_axes(own.len(), batch.len()).into_iter().zip(own);
        Vec::from_iter(axes.filter(|&(axis, &size)| size == batch[axis as usize]).map(|(axis, _)| axis))
    });
    let [a, b] = [(a, &kept[0]), (b, &kept[1])].map(|(x, kept)| {
        let axes = (0..).zip(last_axes(x.rank() - 2, batch.len()));
        let units: Vec<i64> = axes.filter(|(_, axis)| !kept.contains(axis)).map(|(own, _)| own).collect();
        if units.is_empty() { x } else { x.reduce_from(x.scalar(0.0), BinaryOp::Add, &units) }
    });
    let shared: Vec<i64> = kept[0].iter().copied().filter(|axis| kept[1].contains(axis)).collect();
    let places = |kept: &[i64]| (0..).zip(kept).filter(|(_, axis)| shared.contains(axis)).map(|(at, _)| at).collect();
    let numbers = DotDimensions {
        lhs_batching_dimensions: places(&kept[0]),
        rhs_batching_dimensions: places(&kept[1]),
        lhs_contracting_dimensions: vec![kept[0].len() as i64 + i64::from(!are_adjoint[0])],
        rhs_contracting_dimensions: vec![kept[1].len() as i64 + i64::from(are_adjoint[1])],
    };
    let [left, right] = kept.map(|kept| Vec::from_iter(kept.into_iter().filter(|axis| !shared.contains(axis))));
    let (rows, columns) = (batch.len() as i64, batch.len() as i64 + 1);
    let order = [&shared[..], &left, &[rows], &right, &[columns]].concat();
    let sizes =
        [a.dims()[a.rank() - 2 + usize::from(are_adjoint[0])], b.dims()[b.rank() - 1 - usize::from(are_adjoint[1])]];
    let product = hlo::DotGeneral::new(*a, *b).dot_dimension_numbers(&numbers).precision_config(default_precision());
    let product = op.make(product.result(a.like(&pick(&[&batch[..], &sizes].concat(), &order))));
    finish(op, &[product.transpose(&inverse(&order))])
}

/// An operand of lower rank first gets the leading axes. Axes of size 1 that must grow are then dropped, and put back.
fn grown<'a>(mut x: Term<'a>, shape: &[i64]) -> Term<'a> {
    if x.rank() < shape.len() {
        x = x.spread(&[&shape[..shape.len() - x.rank()], x.dims()].concat(), &last_axes(x.rank(), shape.len()));
    }
    let growing: Vec<i64> =
        (0..shape.len()).filter(|&axis| x.dims()[axis] != shape[axis]).map(|it| it as i64).collect();
    let kept = other_axes(shape.len(), &[&growing]);
    if growing.is_empty() { x } else { x.reshape(&pick(shape, &kept)).spread(shape, &kept) }
}

/// A constant with one number everywhere is a broadcast scalar.
fn imported(x: Term) -> Term {
    let splat = x.site().read(|_, ir| x.dense(ir)).filter(|value| value.is_splat() && value.len() > 1);
    splat.map_or(x, |value| x.site().constant(value.with_type(x.like(&[]))).over(x))
}

fn pairwise(op: Site<chlo::BroadcastBinary>) -> Rewrite {
    let [a, b] = op.operands();
    let shape = broadcast(a.static_dims()?, b.static_dims()?)?;
    require(op.read(chlo::unusual_axes).is_none())?;
    let operands = [a, b].map(|x| *grown(imported(x), &shape));
    let ty = Type::tensor(&shape, op.result_type().element());
    let result = op.read(|op, ir| chlo::pointwise(op.op(), &operands, ir)).result(ty);
    finish(op, &[op.make(result)])
}

/// A scalar divisor takes its shape from the dividend.
fn remainder(op: Site<tf::Mod>) -> Rewrite {
    let [a, b] = op.operands();
    require(b.rank() == 0 && a.rank() > 0)?;
    finish(op, &[a.rem(b.spread_by(a.shape_of(), a.dims(), &[]))])
}

fn sum(op: Site<tf::Sum>) -> Rewrite {
    let (op, [x]) = (op.untyped(), op.operands());
    let axes = reduced_axes(op)?;
    let wide = x.widened();
    finish_reduced(op, wide.reduce_from(x.scalar(0.0).cast(wide.element()), BinaryOp::Add, &axes), &axes)
}

fn maximum_gradient(op: Site) -> Rewrite {
    scatter_to_maxima(op, |windows| Some(sides(windows)))
}

/// The kernel reads each size as a scalar, in case it is dynamic.
fn uniform(op: Site<tf::RandomUniform>) -> Rewrite {
    let [sizes] = op.operands();
    let count = sizes.ints()?.len();
    require(op.result_type().has_static_shape() && is_unseeded(op.untyped()))?;
    let sizes = sizes.copied();
    for axis in 0..count {
        sizes.entry(axis).cast(Type::i32());
    }
    random(op.untyped(), RngDistribution::Uniform)
}
