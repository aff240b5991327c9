//! The singular value decomposition of a stack of real matrices. All steps work on `[batch, rows, columns]`.

use relit_hlo::DotDimensions;
use relit_ir::tensor::shape::product;

use crate::legalize::indexing::take;
use crate::legalize::kit::*;

/// `matrices` is `u * diag(s) * vᵀ`, with square `u` and `v`. That of a wide matrix is that of its transpose.
pub fn decompose(op: Site<tf::XlaSvd>) -> Rewrite {
    let [matrices] = op.operands();
    let (batch, &[rows, columns]) = matrices.static_dims()?.split_last_chunk()?;
    require(matrices.element().is_float() && rows > 0 && columns > 0)?;
    let (sweeps, epsilon) = (op.read(tf::XlaSvd::max_iter).min(i32::MAX.into()), op.read(tf::XlaSvd::epsilon));
    let stack = matrices.widened().reshape(&[product(batch), rows, columns]);
    let tall = if rows < columns { stack.transpose(&[0, 2, 1]) } else { stack };
    let (long, short) = (rows.max(columns), rows.min(columns));

    // What is done to the columns of the matrix is done to those of the identity below it, which so becomes `v`.
    let both = with_orthogonal_columns(concat(&[tall, identity(tall, short)], 1), long, sweeps, epsilon);
    let top = both.slice_along(1, 0, long);
    let [values, order] = sorted((top * top).reduce(BinaryOp::Add, &[1]).sqrt(), 1, Math::gt);
    let both = take(both, order, 2, 1);
    let (mut u, mut v) = (basis(both.slice_along(1, 0, long)), both.slice_along(1, long, long + short));
    if rows < columns {
        (u, v) = (v, u);
    }
    let unstacked = [values, u, v].map(|x| x.reshape(&[batch, &x.dims()[1..]].concat()).converted(matrices.element()));
    finish(op, &unstacked)
}

fn identity(like: Term, size: i64) -> Term {
    let [rows, columns] = [1, 2].map(|axis| iota(like.site(), &[like.dims()[0], size, size], Type::i32(), axis));
    rows.equals(columns).cast(like.element())
}

/// Where `x` is at the scalar `position` along an axis.
fn is_at<'a>(x: Term<'a>, axis: usize, position: Term<'a>) -> Term<'a> {
    iota(x.site(), x.dims(), Type::i32(), axis).equals(position.over(x))
}

/// The inner product of two stacks of vectors, repeated along `like`, which is such a stack too.
fn inner<'a>(a: Term<'a>, b: Term<'a>, like: Term<'a>) -> Term<'a> {
    (a * b).reduce(BinaryOp::Add, &[1]).spread(like.dims(), &[0])
}

/// Jacobi's method: turns pairs of columns until all are orthogonal in their first `rows` rows.
fn with_orthogonal_columns(x: Term, rows: i64, sweeps: i64, epsilon: f64) -> Term {
    let (op, columns) = (x.site(), x.dims()[2]);
    let number = |number: i64| op.int(Type::i32(), number);
    let precision = if x.element().is_f32() { f32::EPSILON.into() } else { f64::EPSILON };
    let [_, _, x] = looped(
        [number(0), op.int(Type::i1(), 1), x],
        |[sweep, has_turned, _]| has_turned & sweep.lt(number(sweeps)),
        |[sweep, _, x]| {
            let [_, _, has_turned, x] = looped(
                [number(0), number(1), op.int(Type::i1(), 0), x],
                |[_, second, _, _]| second.lt(number(columns)),
                |[first, second, has_turned, x]| {
                    let (x, turns) = turned(x, [first, second], rows, epsilon.max(precision));
                    let is_last = (first + 1.0).equals(second);
                    [
                        is_last.select(number(0), first + 1.0),
                        is_last.select(second + 1.0, second),
                        has_turned | turns,
                        x,
                    ]
                },
            );
            [sweep + 1.0, has_turned, x]
        },
    );
    x
}

/// Makes two columns orthogonal. Also tells whether in any matrix they were not.
fn turned<'a>(x: Term<'a>, pair: [Term<'a>; 2], rows: i64, epsilon: f64) -> (Term<'a>, Term<'a>) {
    let [a, b] = pair.map(|position| take(x, position, 2, 0));
    let [top_a, top_b] = [a, b].map(|column| column.slice_along(1, 0, rows));
    let (aa, bb, ab) = (inner(top_a, top_a, a), inner(top_b, top_b, a), inner(top_a, top_b, a));
    let (zero, one) = (a.filled(0.0), a.filled(1.0));
    let is_oblique = ab.abs().gt(aa.sqrt() * bb.sqrt() * a.filled(epsilon));
    let ratio = (bb - aa) / (ab + ab);
    let tangent = ratio.lt(zero).select(-one, one) / (ratio.abs() + (one + ratio * ratio).sqrt());
    let tangent = is_oblique.select(tangent, zero);
    let cosine = (one + tangent * tangent).unary(hlo::Rsqrt::new);
    let [a, b] = [cosine * (a - tangent * b), cosine * (b + tangent * a)].map(|new| new.spread(x.dims(), &[0, 1]));
    let x = is_at(x, 2, pair[0]).select(a, is_at(x, 2, pair[1]).select(b, x));
    (x, is_oblique.reduce(BinaryOp::Or, &[0, 1]))
}

/// `a` times `b`, summed along the second axis of each.
fn transposed_product<'a>(a: Term<'a>, b: Term<'a>) -> Term<'a> {
    let numbers = DotDimensions {
        lhs_batching_dimensions: vec![0],
        rhs_batching_dimensions: vec![0],
        lhs_contracting_dimensions: vec![1],
        rhs_contracting_dimensions: vec![1],
    };
    let ty = b.like(&[&b.dims()[..1], &b.dims()[2..]].concat());
    a.site().make(hlo::DotGeneral::new(*a, *b).dot_dimension_numbers(&numbers).result(ty))
}

/// An orthogonal matrix whose first columns point along those of `x`, which are orthogonal, and may end in zeros.
/// Householder's reflections make `x` diagonal, and the identity beside it the transpose of the result.
fn basis(x: Term) -> Term {
    let (op, rows, columns) = (x.site(), x.dims()[1], x.dims()[2]);
    let [_, both] = looped(
        [op.int(Type::i32(), 0), concat(&[x, identity(x, rows)], 2)],
        |[step, _]| step.lt(op.int(Type::i32(), columns)),
        |[step, both]| {
            let column = take(both, step, 2, 0);
            let (zero, is_pivot) = (column.filled(0.0), is_at(column, 1, step));
            let column = iota(op, column.dims(), Type::i32(), 1).ge(step.over(column)).select(column, zero);
            let (length, is_negative) = (inner(column, column, column).sqrt(), column.lt(zero));
            let normal = is_pivot.select(column + is_negative.select(-length, length), column);
            let square = inner(normal, normal, normal);
            let scaled = square.gt(zero).select((normal + normal) / square, zero).spread(both.dims(), &[0, 1]);
            let both = both - scaled * transposed_product(normal, both).spread(both.dims(), &[0, 2]);
            // The reflection has given the pivot the other sign, which must not be the negative one.
            let is_flipped = (is_pivot & is_negative.not()).spread(both.dims(), &[0, 1]);
            [step + 1.0, is_flipped.select(-both, both)]
        },
    );
    both.slice_along(2, columns, columns + rows).transpose(&[0, 2, 1])
}
