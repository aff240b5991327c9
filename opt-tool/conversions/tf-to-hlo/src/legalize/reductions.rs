//! Reductions along whole axes, and searches.

use relit_hlo::chlo;
use relit_hlo::types::other_axes;

use super::kit::*;

patterns! {
    pub static PATTERNS = [
        all = |op: Site<tf::All>| total(op.untyped(), BinaryOp::And),
        any = |op: Site<tf::Any>| total(op.untyped(), BinaryOp::Or),
        max = |op: Site<tf::Max>| total(op.untyped(), BinaryOp::Max),
        min = |op: Site<tf::Min>| total(op.untyped(), BinaryOp::Min),
        product = |op: Site<tf::Prod>| total(op.untyped(), BinaryOp::Mul),
        sum = |op: Site<tf::Sum>| total(op.untyped(), BinaryOp::Add),
        mean,
        arg_max = |op: Site<tf::ArgMax>| position(op.untyped(), BinaryOp::Max),
        arg_min = |op: Site<tf::ArgMin>| position(op.untyped(), BinaryOp::Min),
        top_k,
    ];
}

/// The reduced axes, each once and in order.
pub fn reduced_axes(op: Site) -> Option<Vec<i64>> {
    let [x, axes] = op.operands();
    let mut axes = axes.ints()?.iter().map(|&axis| Some(x.axis(axis)? as i64)).collect::<Option<Vec<_>>>()?;
    axes.sort_unstable();
    axes.dedup();
    Some(axes)
}

/// Finishes with the elements of the operand, and with the reduced axes back if the op keeps them.
pub fn finish_reduced(op: Site, reduced: Term, axes: &[i64]) -> Rewrite {
    let [x] = op.operands();
    let mut result = op.term(*reduced).cast(x.element());
    if op.read(|op, ir| op.cast::<tf::Reducing>(ir).is_some_and(|op| op.keep_dims(ir))) {
        let kept = other_axes(x.rank(), &[axes]);
        result = result.with_axes(&Vec::from_iter((0..x.rank() as i64).map(|axis| kept.binary_search(&axis).ok())));
    }
    finish(op, &[result])
}

fn total(op: Site, operator: BinaryOp) -> Rewrite {
    let ([x], axes) = (op.operands(), reduced_axes(op)?);
    require(x.element().as_complex().is_none() || matches!(operator, BinaryOp::Add | BinaryOp::Mul))?;
    let x = if matches!(operator, BinaryOp::Add | BinaryOp::Mul) { x.widened() } else { x };
    finish_reduced(op, x.reduce(operator, &axes), &axes)
}

/// Integers are summed in 64 bits, so that the sum overflows no sooner than the mean.
fn mean(op: Site<tf::Mean>) -> Rewrite {
    let (op, [x]) = (op.untyped(), op.operands());
    let axes = reduced_axes(op)?;
    let is_narrow_integer = x.element().is_integer() && x.element().bit_width() < Some(64);
    let sums = if is_narrow_integer { x.cast(Type::i64()) } else { x.widened() }.reduce(BinaryOp::Add, &axes);
    let (dynamic, known): (Vec<_>, Vec<_>) =
        axes.iter().map(|&axis| axis as usize).partition(|&axis| x.dims()[axis] == DYNAMIC);
    let count = sums.scalar(known.iter().map(|&axis| x.dims()[axis] as f64).product());
    let count = dynamic.iter().fold(count, |count, &axis| count * x.size(axis).reshape(&[]).cast(sums.element()));
    finish_reduced(op, sums / count, &axes)
}

/// The first index at which the best element stands. A NaN is never the best.
fn position(op: Site, operator: BinaryOp) -> Rewrite {
    let [x, axis] = op.operands();
    let (axis, shape) = (x.axis(axis.int()?)?, x.dims());
    require(x.element().as_complex().is_none())?;
    let (reduced, worst) = ([axis as i64], x.identity(operator));
    let sizes = x.static_dims().is_none().then(|| concat(&Vec::from_iter((0..x.rank()).map(|at| x.size(at))), 0));
    let spread = |part, axes: &[i64]| match sizes {
        Some(sizes) => Steps::spread_by(part, sizes, shape, axes),
        None => Steps::spread(part, shape, axes),
    };
    let x = if x.element().is_float() { x.equals(x).select(x, spread(worst, &[])) } else { x };
    let best = spread(x.reduce_from(worst, operator, &reduced), &other_axes(x.rank(), &[&reduced]));
    let indices = match sizes {
        Some(sizes) => {
            op.make(hlo::DynamicIota::new(*sizes).iota_dimension(axis as i64).result(Type::tensor(shape, Type::i32())))
        }
        None => iota(op, shape, Type::i32(), axis),
    };
    let candidates = x.equals(best).select(indices, spread(indices.identity(BinaryOp::Min), &[]));
    finish(op, &[candidates.reduce(BinaryOp::Min, &reduced).converted(op.result_type().element())])
}

fn top_k(op: Site<tf::TopKV2>) -> Rewrite {
    let [x, k] = op.operands();
    let (k, size) = (k.int()?, *x.dims().last()?);
    require(k >= 0 && (size == DYNAMIC || k <= size))?;
    let index = op.read(|op, ir| op.indices(ir).ty(ir).element());
    let best = op.make_all(chlo::TopK::new(*x).k(k));
    finish(op, &[best[0], best[1].converted(index)])
}
