//! Products, convolutions, solvers and Fourier transforms.

use relit_ir::tensor::Predicate;
use relit_numerics::{self as numerics, Layout, Triangular};

use super::prelude::*;
use crate::rules::{convolution::window_of, window::padding_pairs};
use crate::stablehlo::{
    Cholesky, Convolution, Dot, DotGeneral, DynamicConv, Einsum, Fft, FftType, Transposition, TriangularSolve,
};
use crate::{DotDimensions, NestedRaggedDimensions, chlo, mhlo};

/// What `multiply` makes of both operands, in a kind that holds them and the result, and then as the result.
fn product(
    op: Op,
    ir: &Ir,
    args: &Operands,
    multiply: impl FnOnce(&Tensor, &Tensor) -> Option<Tensor<'static>>,
) -> Computed {
    let (op, wanted) = (Dot::wrap(op), real_element(Dot::wrap(op).result(ir), ir, args)?);
    let (lhs, rhs) = (args.tensor(op.lhs(ir))?, args.tensor(op.rhs(ir))?);
    let breadth =
        |element: &Element| (element.is_complex(), matches!(element.part(), Element::Float(_)), element.size());
    let common = [lhs.element(), rhs.element(), wanted].into_iter().max_by_key(breadth).unwrap_or(wanted);
    let [lhs, rhs] = [lhs, rhs].map(|x| if x.element() == common { Some(x.borrowed()) } else { x.cast(common) });
    multiply(&lhs.valid()?, &rhs.valid()?).or_undefined(MISFIT)?.into_element(wanted).valid()
}

impl From<&DotDimensions> for numerics::DotDimensions {
    fn from(dimensions: &DotDimensions) -> numerics::DotDimensions {
        numerics::DotDimensions {
            batch: [axes(&dimensions.lhs_batching_dimensions), axes(&dimensions.rhs_batching_dimensions)],
            contracting: [axes(&dimensions.lhs_contracting_dimensions), axes(&dimensions.rhs_contracting_dimensions)],
        }
    }
}

pub fn dot(op: Op, ir: &Ir, args: &Operands) -> Computed {
    product(op, ir, args, |lhs, rhs| {
        let contracting = [vec![lhs.rank().checked_sub(1)?], vec![0]];
        numerics::dot_general(lhs, rhs, &numerics::DotDimensions { batch: Default::default(), contracting })
    })
}

pub fn dot_general(op: DotGeneral, ir: &Ir, args: &Operands) -> Computed {
    product(*op, ir, args, |lhs, rhs| numerics::dot_general(lhs, rhs, &(&op.dot_dimension_numbers(ir)).into()))
}

pub fn einsum(op: Einsum, ir: &Ir, args: &Operands) -> Computed {
    numerics::einsum(op.einsum_config(ir), &args.tensors(op.operands(ir))?).or_undefined(MISFIT)
}

pub fn ragged_dot(op: chlo::RaggedDot, ir: &Ir, args: &Operands) -> Computed {
    ragged(op, ir, args, &op.ragged_dot_dimension_numbers(ir).into())
}

pub fn nested_ragged_dot(op: mhlo::RaggedDot, ir: &Ir, args: &Operands) -> Computed {
    ragged(chlo::RaggedDot::wrap(*op), ir, args, &op.ragged_dot_dimension_numbers(ir))
}

/// Groups along a contracted axis give a result each, of both operands with all else zeroed. Those along a free axis
/// each meet their own part of `rhs`, and give their stretch of the result.
fn ragged(op: chlo::RaggedDot, ir: &Ir, args: &Operands, dimensions: &NestedRaggedDimensions) -> Computed {
    let (sizes, plain) = (args.tensor(op.group_sizes(ir))?, &dimensions.dot_dimension_numbers);
    let (&ragged, last) = dimensions.lhs_ragged_dimensions.first().zip(sizes.rank().checked_sub(1)).valid()?;
    let mut how = numerics::DotDimensions::from(plain);
    let group_axis = dimensions.rhs_group_dimensions.first().map(|&axis| axis as usize);
    for axis in how.batch[1].iter_mut().chain(&mut how.contracting[1]) {
        *axis -= usize::from(group_axis.is_some_and(|group_axis| group_axis < *axis));
    }
    let is_contracted = plain.lhs_contracting_dimensions.contains(&ragged);
    product(*op, ir, args, |lhs, rhs| {
        if plain.lhs_batching_dimensions.contains(&ragged) {
            return numerics::dot_general(lhs, rhs, &how);
        }
        // The sizes may differ along the batch axes, and along the axes of its kind that come before the ragged one.
        let zero = Tensor::scalar(&lhs.element().of_i64(0))?;
        let (mut start, mut products) = (Tensor::scalar(&Element::I64.of_i64(0))?, Vec::new());
        for group in 0..sizes.shape()[last] {
            let size = part(sizes, last, group, 1).ok()?.cast(Element::I64)?.reshape(&sizes.shape()[..last])?;
            let bounds = [start.broadcast_to(size.shape())?, start.binary(BinaryOp::Add, &size)?];
            let masked = |x: &Tensor, order: &[i64], at: usize| {
                let index = Tensor::iota(x.shape(), Element::I64, *order.get(at)? as usize)?;
                let [start, end] =
                    bounds.each_ref().map(|it| it.broadcast_in_dim(x.shape(), &axes(order.get(..last)?)));
                let (from, until) = (index.compare(Predicate::Ge, &start?)?, index.compare(Predicate::Lt, &end?)?);
                from.binary(BinaryOp::And, &until)?.select(x, &zero)
            };
            let one = if let Some(axis) = group_axis {
                let own = part(rhs, axis, group, 1).ok()?;
                let own = own.reshape(&[&rhs.shape()[..axis], &rhs.shape()[axis + 1..]].concat())?;
                let whole = numerics::dot_general(lhs, &own, &how)?;
                let kept = [&plain.lhs_batching_dimensions[..], &plain.lhs_free_dimensions(lhs.rank())].concat();
                masked(&whole, &Vec::from_iter(0..whole.rank() as i64), kept.iter().position(|&it| it == ragged)?)?
            } else {
                let [lhs_order, rhs_order] = plain.paired_dimensions();
                let at = lhs_order.iter().position(|&it| it == ragged)?;
                numerics::dot_general(&masked(lhs, &lhs_order, at)?, &masked(rhs, &rhs_order, at)?, &how)?
            };
            let stacked = [&[1], one.shape()].concat();
            products.push(one.reshape(&stacked)?);
            [_, start] = bounds;
        }
        let all = Tensor::concat(&products, 0)?;
        if is_contracted { Some(all) } else { all.reduce(BinaryOp::Add, &[0], false) }
    })
}

fn convolve(op: Convolution, ir: &Ir, args: &Operands, padding: Vec<[i64; 2]>) -> Computed {
    let mut window = window_of(op, ir, padding).ok().or_undefined(MISFIT)?;
    let layout = |all: &[i64], [outer, feature]: [usize; 2]| Layout {
        outer: all[outer] as usize,
        feature: all[feature] as usize,
        spatial: axes(&all[2..]),
    };
    let [input, filter, output] = op.dimension_numbers(ir).layouts();
    let (input, filter, output) = (layout(&input, [0, 1]), layout(&filter, [1, 0]), layout(&output, [0, 1]));
    product(*op, ir, args, |lhs, rhs| {
        window.sizes = filter.spatial.iter().map(|&axis| rhs.shape()[axis]).collect();
        let reversed: Vec<_> =
            filter.spatial.iter().zip(&window.reversal).filter_map(|(&axis, &is)| is.then_some(axis)).collect();
        let rhs = if reversed.is_empty() { rhs.borrowed() } else { rhs.reverse(&reversed)? };
        let (feature_groups, batch_groups) = (op.feature_group_count(ir), op.batch_group_count(ir));
        let windows = window.along_each_axis();
        numerics::convolve(
            lhs,
            &rhs,
            &numerics::Convolution { windows, feature_groups, batch_groups, input, filter, output },
        )
    })
}

pub fn convolution(op: Convolution, ir: &Ir, args: &Operands) -> Computed {
    convolve(op, ir, args, padding_pairs(op.padding(ir)).ok().valid()?)
}

pub fn dynamic_conv(op: DynamicConv, ir: &Ir, args: &Operands) -> Computed {
    convolve(Convolution::wrap(*op), ir, args, args.ints(op.padding(ir))?.as_chunks().0.to_vec())
}

pub fn cholesky(op: Cholesky, ir: &Ir, args: &Operands) -> Computed {
    numerics::cholesky(args.tensor(op.a(ir))?, op.lower(ir)).or_undefined(MISFIT)
}

pub fn triangular_solve(op: TriangularSolve, ir: &Ir, args: &Operands) -> Computed {
    let how = Triangular {
        left_side: op.left_side(ir),
        lower: op.lower(ir),
        unit_diagonal: op.unit_diagonal(ir),
        transpose: op.transpose_a(ir) != Transposition::NoTranspose,
        conjugate: op.transpose_a(ir) == Transposition::Adjoint,
    };
    numerics::triangular_solve(args.tensor(op.a(ir))?, args.tensor(op.b(ir))?, how).or_undefined(MISFIT)
}

pub fn fft(op: Fft, ir: &Ir, args: &Operands) -> Computed {
    let (x, mut lengths) = (args.tensor(op.operand(ir))?, op.fft_length(ir));
    let kind = match op.fft_type(ir) {
        FftType::Fft => numerics::Fft::Forward,
        FftType::Ifft => numerics::Fft::Inverse,
        FftType::Rfft => numerics::Fft::Real,
        FftType::Irfft => numerics::Fft::InverseReal,
    };
    // Between complex numbers, only the number of lengths counts.
    if matches!(op.fft_type(ir), FftType::Fft | FftType::Ifft) {
        lengths = x.shape()[x.rank().saturating_sub(lengths.len())..].to_vec();
    }
    numerics::fft(x, kind, &lengths).or_undefined(MISFIT)
}
