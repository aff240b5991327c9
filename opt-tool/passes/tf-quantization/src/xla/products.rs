//! A matrix product or an einsum of widened bytes becomes `tf.XlaDotV2`.

use relit_ir::tensor::{permutation, shape};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::to_tf::equation;
use super::{Contraction, Factor, constant_offset, integer, integers, joined, size_at, sizes_of};

patterns! {
    pub static PATTERNS = [
        matrices = |op: tf::MatMul, ir: &mut Ir| multiply(*op, [op.transpose_a(ir), op.transpose_b(ir)], ir),
        batches = |op: tf::BatchMatMulV2, ir: &mut Ir| multiply(*op, [op.adj_x(ir), op.adj_y(ir)], ir),
        einsum,
    ];
}

/// The two sides of a product on integers, whose ranks are known.
fn factors(op: Op, ir: &Ir) -> Option<[Factor; 2]> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    require(op.result_type(ir).element() == Type::i32())?;
    let factor = |value| Factor::of(value, ir).filter(|factor| factor.bytes.ty(ir).rank().is_some());
    Some([factor(lhs)?, factor(rhs)?])
}

fn sizes(factor: Factor, ir: &Ir) -> &'static [i64] {
    factor.bytes.ty(ir).shape().unwrap_or_default()
}

fn multiply(op: Op, mut transposed: [bool; 2], ir: &mut Ir) -> Rewrite {
    let mut factors = factors(op, ir)?;
    let [lhs, rhs] = factors.map(|factor| sizes(factor, ir));
    let batch = shape::broadcast(&lhs[..lhs.len().checked_sub(2)?], &rhs[..rhs.len().checked_sub(2)?])?;
    let rank = batch.len() as i64 + 2;
    if op.is::<tf::BatchMatMulV2>(ir) {
        factors = factors.map(|factor| factor.unkept(ir));
        broadcast(&mut factors, &batch, ir);
    }
    // The sums of a side that has a part in the offset must line up with the result.
    for side in [0, 1] {
        if transposed[side] && (side == 1 || factors[1].zero_point != 0) {
            let order: Vec<i64> = (0..rank - 2).chain([rank - 1, rank - 2]).collect();
            let (bytes, ty) = (factors[side].bytes, factors[side].bytes.ty(ir));
            let new = tf::Kit::transposing(ir, bytes, &order).result(relit_rewrite::kit::transposed_type(ty, &order));
            (factors[side].bytes, transposed[side]) = (relit_rewrite::insert_or_fold(ir, new), false);
        }
    }
    let batch = Vec::from_iter(0..rank - 2);
    let summed = [vec![if transposed[0] { rank - 2 } else { rank - 1 }], vec![rank - 2]];
    let result =
        dot(factors, &Contraction { batch: [batch.clone(), batch], summed }, op.result_type(ir), summed_in_place, ir)?;
    ir.replace(op, [result])
}

/// Gives both sides the leading sizes `batch`, since XLA does not broadcast.
fn broadcast(factors: &mut [Factor; 2], batch: &[i64], ir: &mut Ir) {
    let wanted = |factor: Factor, ir: &Ir| [batch, &sizes(factor, ir)[sizes(factor, ir).len() - 2..]].concat();
    let targets = match factors.iter().all(|factor| factor.bytes.ty(ir).has_static_shape()) {
        true => factors.map(|it| (wanted(it, ir) != sizes(it, ir)).then(|| tf::Const::i64s(ir, &wanted(it, ir)))),
        false if batch.is_empty() => return,
        false => {
            let [lhs, rhs] = factors.map(|factor| {
                let (all, leading) = (sizes_of(factor.bytes, Type::i64(), ir), sizes(factor, ir).len() as i64 - 2);
                [(0, leading), (leading, 2)].map(|(start, count)| {
                    let [start, length] = [start, count].map(|number| tf::Const::indices(ir, &[number]));
                    tf::Slice::new(all, start, length).result(Type::tensor(&[count], Type::i64())).value(ir)
                })
            });
            let common = tf::BroadcastArgs::new(lhs[0], rhs[0])
                .result(Type::tensor(&[batch.len() as i64], Type::i64()))
                .value(ir);
            [lhs[1], rhs[1]].map(|matrix| Some(joined(&[common, matrix], ir)))
        }
    };
    for (factor, target) in factors.iter_mut().zip(targets) {
        if let Some(target) = target {
            let ty = factor.bytes.ty(ir).with_shape(&wanted(*factor, ir));
            factor.bytes = tf::BroadcastTo::new(factor.bytes, target).result(ty).value(ir);
        }
    }
}

fn einsum(op: tf::Einsum, ir: &mut Ir) -> Rewrite {
    let (axes, order) = Contraction::of_equation(op.equation(ir))?;
    let factors = factors(*op, ir)?.map(|factor| factor.unkept(ir));
    let [lhs, rhs] = factors.map(|factor| sizes(factor, ir));
    let shared = axes.batch[0].len() + axes.summed[0].len();
    require(lhs.len() + rhs.len() == order.len() + 2 * shared - axes.batch[0].len())?;
    let known = |sizes: &[i64], axes: &[i64]| {
        axes.iter().map(|&it| sizes.get(it as usize).copied()).collect::<Option<Vec<_>>>()
    };
    // An einsum broadcasts its batches, and the sums of the offset need their sizes.
    require(known(lhs, &axes.batch[0])? == known(rhs, &axes.batch[1])?)?;
    let summed = known(rhs, &axes.summed[1])?;
    require(known(lhs, &axes.summed[0])? == summed && !summed.contains(&DYNAMIC))?;

    let ty = relit_rewrite::kit::transposed_type(op.result_type(ir), &permutation::inverse(&order));
    let result = dot(factors, &axes, ty, summed_by_einsum, ir)?;
    let result = if permutation::is_identity(&order) { result } else { tf::Kit::transpose(ir, result, &order) };
    ir.replace(op, [result])
}

/// Sums one side over the axes that the product does, to the shape given, and multiplies by the other's zero point.
type Summing = fn([Factor; 2], usize, &Contraction, &[i64], &mut Ir) -> Value;

/// The product, less its offset.
fn dot(factors: [Factor; 2], axes: &Contraction, ty: Type, summing: Summing, ir: &mut Ir) -> Option<Value> {
    let new = tf::XlaDotV2::new(factors[0].bytes, factors[1].bytes).precision_config("");
    let sums = new.attrs([NamedAttr::new("dimension_numbers", axes.message())]).result(ty).value(ir);
    let parts = [0, 1]
        .map(|side| (factors[1 - side].zero_point != 0).then(|| part(factors, side, axes, summing, ir)).flatten());
    let offset = match parts {
        [Some(lhs), Some(rhs)] => {
            let overlap = overlap(factors, axes, ir);
            tf::Sub::new(tf::Add::new(lhs, rhs).value(ir), overlap).value(ir)
        }
        [Some(part), None] | [None, Some(part)] => part,
        [None, None] => return Some(sums),
    };
    Some(tf::Sub::new(sums, offset).result(ty).value(ir))
}

/// What one side adds to the offset. It has the axes of the result, with size 1 for those of the other side.
fn part(factors: [Factor; 2], side: usize, axes: &Contraction, summing: Summing, ir: &mut Ir) -> Option<Value> {
    let (own, free) = (sizes(factors[side], ir), [0, 1].map(|side| axes.free(side, sizes(factors[side], ir).len())));
    let mut shape = permutation::pick(own, &axes.batch[side]);
    for (of, free) in free.iter().enumerate() {
        shape.extend(if of == side { permutation::pick(own, free) } else { vec![1; free.len()] });
    }
    let constant = factors[side].bytes.dense(ir).and_then(|bytes| {
        let order =
            [&axes.batch[side], &free[side], &axes.summed[side]].into_iter().flatten().map(|&axis| axis as usize);
        let sums = constant_offset(bytes, &axes.summed[side], factors[1 - side].zero_point)?;
        sums.transpose(&Vec::from_iter(order))?.reshape(&shape)
    });
    match constant {
        Some(constant) => integers(constant, ir),
        None => Some(summing(factors, side, axes, &shape, ir)),
    }
}

fn widened(factor: Factor, ir: &mut Ir) -> Value {
    tf::cast(ir, factor.bytes, factor.bytes.ty(ir).with_element(Type::i32()))
}

fn summed_in_place(factors: [Factor; 2], side: usize, axes: &Contraction, shape: &[i64], ir: &mut Ir) -> Value {
    let (summed, zero_point) = (tf::Const::i64s(ir, &axes.summed[side]), integer(factors[1 - side].zero_point, ir));
    let sums =
        tf::Sum::new(widened(factors[side], ir), summed).keep_dims(true).result(Type::tensor(shape, Type::i32()));
    tf::Mul::new(sums.value(ir), zero_point).value(ir)
}

/// The same product, with ones in place of the other side.
fn summed_by_einsum(factors: [Factor; 2], side: usize, axes: &Contraction, shape: &[i64], ir: &mut Ir) -> Value {
    let (own, other) = (sizes(factors[side], ir), 1 - side);
    let (free, summed) =
        (vec![1; axes.free(other, sizes(factors[other], ir).len()).len()], permutation::pick(own, &axes.summed[side]));
    let (ones, first_summed) =
        if side == 0 { ([&summed[..], &free].concat(), 0) } else { ([&free[..], &summed].concat(), free.len()) };

    // Each axis is labeled by its place among those of both operands, or by that of its partner.
    let starts = if side == 0 { [0, own.len()] } else { [ones.len(), 0] };
    let mut labels: Vec<usize> = (0..own.len() + ones.len()).collect();
    for (index, &axis) in axes.summed[side].iter().enumerate() {
        labels[starts[1] + first_summed + index] = starts[0] + axis as usize;
    }
    let of_own = |axes: &[i64]| axes.iter().map(|&axis| starts[0] + axis as usize).collect::<Vec<_>>();
    let of_ones =
        Vec::from_iter((0..free.len()).map(|index| starts[1] + index + if side == 0 { summed.len() } else { 0 }));
    let mut frees = [of_own(&axes.free(side, own.len())), of_ones];
    frees.rotate_left(side);
    let (lhs, rhs) = labels.split_at(starts[0] + starts[1]);
    let text = equation(lhs, rhs, &[of_own(&axes.batch[side]), frees.concat()].concat()).unwrap_or_default();

    let zero_point = integer(factors[other].zero_point, ir);
    let mut operands = [widened(factors[side], ir), tf::Const::splat(ir, Type::tensor(&ones, Type::i32()), 1.0)];
    operands.rotate_left(side);
    let sums =
        tf::Einsum::new(operands).equation(text.as_str()).annotate("__tf_quant_created_einsum", Attr::bool(true));
    tf::Mul::new(sums.result(Type::tensor(shape, Type::i32())).value(ir), zero_point).value(ir)
}

/// What both parts of the offset count: the product of the zero points, for each pair of factors.
fn overlap([lhs, rhs]: [Factor; 2], axes: &Contraction, ir: &mut Ir) -> Value {
    let own = sizes(rhs, ir);
    let (unknown, known): (Vec<i64>, Vec<i64>) =
        axes.summed[1].iter().partition(|&&axis| own[axis as usize] == DYNAMIC);
    let count = shape::product(&permutation::pick(own, &known));
    let mut total = integer(count.wrapping_mul(lhs.zero_point * rhs.zero_point), ir);
    for axis in unknown {
        let size = size_at(sizes_of(rhs.bytes, Type::i64(), ir), axis, false, ir);
        total = tf::Mul::new(tf::cast(ir, size, Type::tensor(&[1], Type::i32())), total).value(ir);
    }
    total
}
