//! Lets batch matrix products do the work of the transposes and reshapes around them.

use relit_core_dialects::arith::{self, Constant};
use relit_ir::tensor::shape::product;
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, BatchMatMul, Kit, Reshape, Transpose};

use super::remade;
use crate::{is_stored, swaps_last_two};

relit_ir::include_rules!("optimize/products");

patterns! {
    pub static RESHAPES = [flattened_rows, flattened_rows_and_columns];
}

patterns! {
    pub static LAST = [rotated_operand, rotated_product];
}

/// The kernel takes no more dimensions.
const MAX_RANK: usize = 5;

/// A product of a flattened value, `reshape(x) * y`, that only `op` uses.
struct Flattened {
    product: BatchMatMul,
    x: Value,
    sizes: &'static [i64],
    depth: i64,
    units: i64,
}

impl Flattened {
    fn before(op: Reshape, ir: &Ir) -> Option<Flattened> {
        let product = ir.producer::<BatchMatMul>(op.input(ir)).filter(|_| op.input(ir).has_one_use(ir))?;
        let x = ir.producer::<Reshape>(product.x(ir))?.input(ir);
        let (batch, _) = product.y(ir).ty(ir).static_shape()?.split_last_chunk::<2>()?;
        let (depth, units) =
            (*product.x(ir).ty(ir).static_shape()?.last()?, *op.input(ir).ty(ir).static_shape()?.last()?);
        require(!product.adj_x(ir) && batch.iter().all(|&size| size == 1))?;
        Some(Flattened { product, x, sizes: x.ty(ir).static_shape()?, depth, units })
    }

    /// Whether the product can be taken with rows of this shape.
    fn takes(&self, rows: &[i64], ir: &Ir) -> bool {
        self.product.y(ir).ty(ir).rank().is_some_and(|rank| (rank..=MAX_RANK).contains(&(rows.len() + 1)))
    }
}

/// The rows keep their dimensions through the product, so that the reshape after it goes.
fn flattened_rows(op: Reshape, ir: &mut Ir) -> Rewrite {
    let flat = Flattened::before(op, ir)?;
    let (units, rows) = op.result_type(ir).static_shape()?.split_last()?;
    let summed = flat.sizes.strip_prefix(rows)?;
    require(*units == flat.units && product(summed) == flat.depth && flat.takes(rows, ir))?;
    let x = if summed.len() == 1 { flat.x } else { Kit::reshape(ir, flat.x, &[rows, &[flat.depth]].concat()) };
    remade(flat.product, [x, flat.product.y(ir)], ir).replace(op, ir)
}

/// If the columns were flattened too, the reshape after the product stays, but that of the rows goes.
fn flattened_rows_and_columns(op: Reshape, ir: &mut Ir) -> Rewrite {
    let flat = Flattened::before(op, ir)?;
    let (depth, rows) = flat.sizes.split_last()?;
    require(*depth == flat.depth && flat.takes(rows, ir) && ir.producer::<Reshape>(flat.product.y(ir)).is_some())?;
    require(op.result_type(ir).shape()?.starts_with(rows))?;
    let ty = op.result_type(ir).with_shape(&[rows, &[flat.units]].concat());
    let product = remade(flat.product, [flat.x, flat.product.y(ir)], ir).result(ty).value(ir);
    op.set_input(ir, product);
    Some(())
}

/// A product transposes its operands by itself.
pub(super) fn transposed_operand(op: BatchMatMul, ir: &mut Ir) -> Rewrite {
    let source = |value: Value| {
        let transpose = ir.producer::<Transpose>(value).filter(|_| value.ty(ir).element().is_float())?;
        let order = ir.producer::<Constant>(transpose.perm(ir))?.result(ir);
        swaps_last_two(order, ir).then(|| transpose.input(ir))
    };
    if let Some(x) = source(op.x(ir)) {
        op.set_x(ir, x);
        op.set_adj_x(ir, !op.adj_x(ir));
    } else {
        let y = source(op.y(ir))?;
        op.set_y(ir, y);
        op.set_adj_y(ir, !op.adj_y(ir));
    }
    Some(())
}

/// How many of the axes after `batch` a transpose moves to the end, if that is all it does.
fn rotation(op: Transpose, batch: usize, ir: &Ir) -> Option<usize> {
    let order = op.perm(ir).ints(ir)?;
    let (batch, first, rank) = (batch as i64, *order.get(batch)?, order.len() as i64);
    (first > batch && order.into_iter().eq((0..batch).chain(first..rank).chain(batch..first)))
        .then_some((first - batch) as usize)
}

/// Matrices that are the transposes of some value's flattened ones. Gives that value and the sizes of their two sides.
fn rotated_matrix(matrices: Value, ir: &Ir) -> Option<(Value, &'static [i64], &'static [i64])> {
    let transpose = ir.producer::<Transpose>(ir.producer::<Reshape>(matrices)?.input(ir))?;
    let (x, (batch, matrix)) = (transpose.input(ir), matrices.ty(ir).static_shape()?.split_last_chunk::<2>()?);
    let (first, second) =
        x.ty(ir).static_shape()?.strip_prefix(batch)?.split_at_checked(rotation(transpose, batch.len(), ir)?)?;
    require(x.ty(ir).element().is_float() && *matrix == [product(second), product(first)])?;
    Some((x, first, second))
}

/// The product does the transposing.
pub(super) fn rotated_operand(op: BatchMatMul, ir: &mut Ir) -> Rewrite {
    let (y, first, second) = rotated_matrix(op.y(ir), ir)?;
    let (batch, _) = op.y(ir).ty(ir).shape()?.split_last_chunk::<2>()?;
    let matrices = Kit::reshape(ir, y, &[batch, &[product(first), product(second)]].concat());
    op.set_y(ir, matrices);
    op.set_adj_y(ir, !op.adj_y(ir));
    Some(())
}

/// `(w * x')'` is `x * w'`, where each transpose goes through a matrix.
fn rotated_product(op: Transpose, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Reshape>(op.input(ir))?.input(ir);
    let old = ir.producer::<BatchMatMul>(inner).filter(|old| inner.has_one_use(ir) && !old.adj_y(ir))?;
    let ((x, rows, summed), weights) = (rotated_matrix(old.y(ir), ir)?, old.x(ir));
    let &[units, _] = inner.ty(ir).static_shape()? else { return None };
    require(
        rotation(op, 0, ir)? == 1 && op.result_type(ir).shape()? == [rows, &[units]].concat() && rows.len() < MAX_RANK,
    )?;
    let x = if summed.len() == 1 { x } else { Kit::reshape(ir, x, &[rows, &[product(summed)]].concat()) };
    BatchMatMul::new(x, weights).inherit(old, ir).adj_x(false).adj_y(!old.adj_x(ir)).replace(op, ir)
}
