//! Matrix products.

use relit_core_dialects::{arith, shape};
use relit_hlo::broadcast::last_axes;
use relit_hlo::{DotDimensions, chlo};
use relit_ir::tensor::shape::broadcast;
use relit_rewrite::kit::transposed_type;
use relit_tensorflow_dialects::tf::{
    BatchMatMul, BatchMatMulV2, BatchMatMulV3, Einsum, MatMul, SparseMatMul, XlaEinsum,
};

use super::kit::*;

patterns! {
    pub static PATTERNS = [
        batched_by_shapes [BatchMatMul, BatchMatMulV2, BatchMatMulV3],
        einsum [Einsum, XlaEinsum],
        matrices [MatMul, SparseMatMul],
    ];
}

patterns! {
    /// They need no op of `shape`.
    pub static PORTABLE = [batched_by_sizes [BatchMatMul, BatchMatMulV2, BatchMatMulV3]];
}

fn matrices(op: Site) -> Rewrite {
    let [a, b] = op.operands();
    require(a.rank() == 2 && b.rank() == 2)?;
    let [a, b] = [(a, "transpose_a"), (b, "transpose_b")].map(|(x, flag)| {
        let x = x.converted(op.result_type().element());
        let order = if op.read(|op, ir| op.read(ir, flag)) == Some(true) { [1, 0] } else { [0, 1] };
        op.make(tf::Transpose::new(*x, *op.i64s(&order)).result(transposed_type(x.ty(), &order)))
    });
    op.replace_with(hlo::Dot::new(*a, *b))
}

fn batched_by_shapes(op: Site) -> Rewrite {
    batched(op, broadcast_by_shapes)
}

fn batched_by_sizes(op: Site) -> Rewrite {
    batched(op, broadcast_by_sizes)
}

/// Brings two stacks of matrices to their common batch, of which the slice is what is known.
type Batching = for<'a> fn([Term<'a>; 2], &[i64]) -> [Term<'a>; 2];

/// The batch axes broadcast, and an adjoint is also conjugated.
fn batched(op: Site, with_batch: Batching) -> Rewrite {
    let ([a, b], how) = (op.operands(), op.read(|op, ir| op.cast::<tf::BatchProduct>(ir))?);
    let are_adjoint = op.read(|_, ir| [how.adj_x(ir), how.adj_y(ir)]);
    let batch = broadcast(a.dims().split_last_chunk::<2>()?.0, b.dims().split_last_chunk::<2>()?.0)?;
    let operands = [(a, are_adjoint[0]), (b, are_adjoint[1])].map(|(x, is_adjoint)| {
        let x = x.converted(op.result_type().element());
        if is_adjoint && x.element().as_complex().is_some() { x.unary(chlo::Conj::new) } else { x }
    });
    let [a, b] = with_batch(operands, &batch);
    let ([a_batch, b_batch], axes) = ([a, b].map(|x| x.rank() as i64 - 2), Vec::from_iter(0..b.rank() as i64 - 2));
    let numbers = DotDimensions {
        lhs_batching_dimensions: axes.clone(),
        rhs_batching_dimensions: axes,
        lhs_contracting_dimensions: vec![a_batch + i64::from(!are_adjoint[0])],
        rhs_contracting_dimensions: vec![b_batch + i64::from(are_adjoint[1])],
    };
    op.replace_with(hlo::DotGeneral::new(*a, *b).dot_dimension_numbers(&numbers))
}

/// A single matrix on the right stays one, since a product can have several free axes on the left.
fn broadcast_by_sizes<'a>(operands: [Term<'a>; 2], batch: &[i64]) -> [Term<'a>; 2] {
    if operands[1].rank() == 2 {
        return operands;
    }
    let rank = batch.len() + 2;
    let size = |axis: usize| {
        let own = operands.iter().filter_map(|x| Some(x.size((axis + x.rank()).checked_sub(rank)?)));
        own.reduce(|a, b| a.equals(1.0).select(b, a)).expect("one operand has each axis")
    };
    operands.map(|x| {
        let (shape, axes) = ([batch, &x.dims()[x.rank() - 2..]].concat(), last_axes(x.rank(), rank));
        if x.dims() == shape && !batch.contains(&DYNAMIC) {
            return x;
        }
        let sizes: Vec<_> = (0..batch.len()).map(size).chain([x.size(x.rank() - 2), x.size(x.rank() - 1)]).collect();
        x.spread_by(concat(&sizes, 0), &shape, &axes)
    })
}

fn broadcast_by_shapes<'a>(operands: [Term<'a>; 2], batch: &[i64]) -> [Term<'a>; 2] {
    let (op, any_shape) = (operands[0].site(), Type::dialect(&shape::SHAPE_TYPE, []));
    let (shapes, at) = (operands.map(Steps::shape_of), op.make(arith::Constant::of(Attr::index(-2))));
    let parts = shapes.map(|sizes| op.make_all(shape::SplitAt::new(*sizes, *at).results([any_shape; 2])));
    let common = op.make(shape::Broadcast::new([*parts[0][0], *parts[1][0]]).result(any_shape));
    [0, 1].map(|at| {
        let (x, rank) = (operands[at], batch.len() + 2);
        let sizes = op.make(shape::Concat::new(*common, *parts[at][1]).result(any_shape)).extents(rank);
        let shape = [batch, &x.dims()[x.rank() - 2..]].concat();
        let has_batch = x.dims() == shape && !shape.contains(&DYNAMIC);
        if has_batch { x } else { x.spread_by(sizes, &shape, &last_axes(x.rank(), rank)) }
    })
}

/// With one operand, the other is a 1.
fn einsum(op: Site) -> Rewrite {
    let equation = op.read(|op, ir| op.attr(ir, "equation"))?.as_str()?;
    match op.all_operands()[..] {
        [x] => op.replace_with(hlo::Einsum::new(*x.scalar(1.0), *x).einsum_config(format!(",{equation}").as_str())),
        [a, b] => op.replace_with(hlo::Einsum::new(*a, *b).einsum_config(equation)),
        _ => None,
    }
}
