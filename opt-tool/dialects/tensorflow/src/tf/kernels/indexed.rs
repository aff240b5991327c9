//! Ops that are best described by where each element of the result comes from.

use relit_ir::tensor::{BinaryOp, Scalar};

use super::*;
use crate::tf::SliceMasks;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    let first = inputs.first()?;
    let (element, rank, zero) = (first.element(), first.rank(), first.element().of_i64(0));
    match (node.name, inputs) {
        ("Diag", [x]) if rank > 0 => Tensor::from_fn(&x.shape().repeat(2), element, |index| {
            if index[..rank] == index[rank..] { x.get(&index[..rank]) } else { Some(zero.clone()) }
        }),
        ("DiagPart", [x]) if x.shape()[..rank / 2] == x.shape()[rank / 2..] => {
            Tensor::from_fn(&x.shape()[..rank / 2], element, |index| x.get(&index.repeat(2)))
        }
        ("MatrixDiag", [x]) => Tensor::from_fn(&[x.shape(), &[*x.shape().last()?]].concat(), element, |index| {
            if index[rank - 1] == index[rank] { x.get(&index[..rank]) } else { Some(zero.clone()) }
        }),
        ("MatrixDiagV2" | "MatrixDiagV3", [x, which, rows, columns, padding]) => {
            let (offset, padding, (&length, batch)) = (int(which)?, padding.get(&[])?, x.shape().split_last()?);
            let least = [length.checked_sub(offset.min(0))?, length.checked_add(offset.max(0))?];
            let sizes = match [int(rows)?, int(columns)?] {
                [-1, -1] => [least[0].max(least[1]); 2],
                given => [0, 1].map(|axis| if given[axis] == -1 { least[axis] } else { given[axis] }),
            };
            require((sizes[0] - least[0]).min(sizes[1] - least[1]) == 0)?;
            Tensor::from_fn(&[batch, &sizes].concat(), element, |index| {
                let (batch, &[row, column]) = index.split_last_chunk()?;
                if column - row == offset {
                    x.get(&[batch, &[row.min(column)]].concat())
                } else {
                    Some(padding.clone())
                }
            })
        }
        ("MatrixDiagPartV2" | "MatrixDiagPartV3", [x, which, _]) => diagonal_of(x, int(which)?),
        ("ReverseSequence", [x, lengths]) => {
            let [batch, along] = ["batch_dim", "seq_dim"].map(|name| shape::axis(node.attr(name)?, rank));
            let (batch, along, lengths) = (batch?, along?, lengths.to_i64s()?);
            Tensor::from_fn(x.shape(), element, |index| {
                let (mut source, length) = (index.to_vec(), *lengths.get(index[batch] as usize)?);
                if index[along] < length {
                    source[along] = length - 1 - index[along];
                }
                x.get(&source)
            })
        }
        ("StridedSliceGrad", [dims, begin, end, strides, gradient]) => {
            let (dims, masks) = (dims.to_i64s()?, SliceMasks::of(node.op, node.ir));
            let plan = masks.plan(&dims, &begin.to_i64s()?, &end.to_i64s()?, &strides.to_i64s()?)?;
            let zeros = Tensor::splat(&dims, &gradient.element().of_i64(0))?;
            let targets = positions(&zeros)?.slice(&plan.ranges)?.reshape(&plan.shape)?;
            write_at(&zeros, &targets, gradient, &|_, new| Some(new.clone()))
        }
        ("MatrixSetDiagV2" | "MatrixSetDiagV3", [x, diagonal, which]) => {
            let targets = diagonal_of(&positions(x)?, int(which)?)?;
            write_at(x, &targets, diagonal, &|_, new| Some(new.clone()))
        }
        ("UnsortedSegmentSum", [x, segments, count]) => by_segment(x, segments, int(count)?, BinaryOp::Add),
        ("UnsortedSegmentProd", [x, segments, count]) => by_segment(x, segments, int(count)?, BinaryOp::Mul),
        ("MatrixBandPart", [x, lower, upper]) => {
            let (lower, upper) = (int(lower)?, int(upper)?);
            Tensor::from_fn(x.shape(), element, |index| {
                let &[row, column] = index.last_chunk()?;
                let is_kept = (lower < 0 || row - column <= lower) && (upper < 0 || column - row <= upper);
                if is_kept { x.get(index) } else { Some(zero.clone()) }
            })
        }
        ("MirrorPad", [x, sides]) => mirror(x, &sides.to_i64s()?, node.attr("mode") == Some("REFLECT")),
        ("LinSpace", [start, stop, count]) => {
            let count = int(count).filter(|&count| count > 1)?;
            let step = stop.binary(BinaryOp::Sub, start)?.binary(BinaryOp::Div, &number(start, (count - 1) as f64)?)?;
            let steps = Tensor::iota(&[count - 1], element, 0)?.binary(BinaryOp::Mul, &step)?;
            Tensor::concat(&[steps.binary(BinaryOp::Add, start)?, reshaped(stop, &[1])?], 0)
        }
        ("Roll", [x, shifts, along]) if shifts.shape() == along.shape() => {
            let moves: Vec<(usize, i64)> = axes(along, rank)?.into_iter().zip(shifts.to_i64s()?).collect();
            Tensor::from_fn(x.shape(), element, |index| {
                let mut source = index.to_vec();
                for &(axis, shift) in &moves {
                    source[axis] = (source[axis] - shift % x.shape()[axis]).rem_euclid(x.shape()[axis]);
                }
                x.get(&source)
            })
        }
        ("TensorScatterUpdate", [x, indices, updates]) => scatter(x, indices, updates, &|_, new| Some(new.clone())),
        ("TensorScatterAdd", [x, indices, updates]) => {
            scatter(x, indices, updates, &|old, new| BinaryOp::Add.apply(old, new))
        }
        ("ScatterNd", [indices, updates, dims]) => {
            let zeros = Tensor::splat(&dims.to_i64s()?, &updates.element().of_i64(0))?;
            scatter(&zeros, indices, updates, &|old, new| BinaryOp::Add.apply(old, new))
        }
        _ => None,
    }
}

/// The diagonal of each matrix that is `offset` above the main one.
fn diagonal_of(x: &Tensor, offset: i64) -> Output {
    let (batch, &[rows, columns]) = x.shape().split_last_chunk()?;
    let length = Some((rows + offset.min(0)).min(columns - offset.max(0))).filter(|&length| length > 0)?;
    Tensor::from_fn(&[batch, &[length]].concat(), x.element(), |index| {
        let (&at, batch) = index.split_last()?;
        x.get(&[batch, &[at - offset.min(0), at + offset.max(0)]].concat())
    })
}

/// Combines the slices of `x` that `segments` gives the same number.
fn by_segment(x: &Tensor, segments: &Tensor, count: i64, op: BinaryOp) -> Output {
    let start =
        Tensor::splat(&[&[count], x.shape().strip_prefix(segments.shape())?].concat(), &op.identity(x.element())?)?;
    let indices = reshaped(segments, &[segments.shape(), &[1]].concat())?;
    scatter(&start, &indices, x, &|old, new| op.apply(old, new))
}

/// Pads with a mirror image, in which the edge itself is repeated unless it `reflects`.
fn mirror(x: &Tensor, sides: &[i64], reflects: bool) -> Output {
    let (skip, sides) = (i64::from(reflects), Some(sides.as_chunks::<2>().0).filter(|sides| sides.len() == x.rank())?);
    let padded = |(&size, &[low, high]): (&i64, &[i64; 2])| {
        [low, high]
            .iter()
            .all(|side| (0..=size - skip).contains(side))
            .then(|| size.saturating_add(low).saturating_add(high))
    };
    let shape: Vec<i64> = x.shape().iter().zip(sides).map(padded).collect::<Option<_>>()?;
    Tensor::from_fn(&shape, x.element(), |index| {
        let source = |axis: usize| match (index[axis] - sides[axis][0], x.shape()[axis]) {
            (at, _) if at < 0 => skip - at - 1,
            (at, size) if at >= size => 2 * size - at - 1 - skip,
            (at, _) => at,
        };
        x.get(&(0..x.rank()).map(source).collect::<Vec<_>>())
    })
}

type Combine<'a> = &'a dyn Fn(&Scalar, &Scalar) -> Option<Scalar>;

/// Where each element of `x` is in row-major order.
fn positions(x: &Tensor) -> Output {
    Tensor::iota(&[x.len() as i64], Element::I64, 0)?.reshape(x.shape())
}

/// Combines each slice of `updates` with the slice of `x` that a row of `indices` names.
fn scatter(x: &Tensor, indices: &Tensor, updates: &Tensor, combine: Combine) -> Output {
    write_at(x, &positions(x)?.gather_nd(indices)?, updates, combine)
}

/// Combines each of `updates` with the element of `x` at the matching one of the [`positions`] in `targets`.
fn write_at(x: &Tensor, targets: &Tensor, updates: &Tensor, combine: Combine) -> Output {
    require(targets.shape() == updates.shape())?;
    let mut values: Vec<Scalar> = x.iter().collect();
    for (target, update) in targets.to_i64s()?.into_iter().zip(updates.iter()) {
        values[target as usize] = combine(&values[target as usize], &update)?;
    }
    Tensor::from_scalars(x.shape(), x.element(), values)
}
