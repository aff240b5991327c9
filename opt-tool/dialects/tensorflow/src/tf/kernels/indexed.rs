//! Ops that are best described by where each element of the result comes from.

use relit_ir::tensor::{BinaryOp, Scalar};

use super::*;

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

/// Combines each slice of `updates` with the slice of `x` that a row of `indices` names.
fn scatter(
    x: &Tensor,
    indices: &Tensor,
    updates: &Tensor,
    combine: &dyn Fn(&Scalar, &Scalar) -> Option<Scalar>,
) -> Output {
    let numbered = Tensor::iota(&[x.len() as i64], Element::I64, 0)?.reshape(x.shape())?;
    let targets = numbered.gather_nd(indices).filter(|targets| targets.shape() == updates.shape())?;
    let mut values: Vec<Scalar> = x.iter().collect();
    for (target, update) in targets.to_i64s()?.into_iter().zip(updates.iter()) {
        values[target as usize] = combine(&values[target as usize], &update)?;
    }
    Tensor::from_scalars(x.shape(), x.element(), values)
}

/// The `count` largest elements of each row in order, and their positions. Of equal ones the earlier comes first.
pub fn largest(node: Node, x: &Tensor, count: i64) -> Option<Vec<Tensor<'static>>> {
    let (&width, batch) = x.shape().split_last().filter(|&(&width, _)| width > 0 && (0..=width).contains(&count))?;
    let exact = x.element().part_width() <= 32 && x.len() <= relit_ir::tensor::MAX_ELEMENTS && node.flag("sorted");
    let keys: Vec<f64> = exact.then(|| x.iter().map(|value| value.to_f64() + 0.0).collect())?;
    let best_of = |row: &[f64]| {
        let mut order: Vec<i64> = (0..width).collect();
        order.sort_by(|&a, &b| row[b as usize].total_cmp(&row[a as usize]));
        order.into_iter().take(count as usize)
    };
    let index = node.op.results(node.ir).get(1)?.ty(node.ir).element().as_element()?;
    let positions =
        Tensor::from_i64s(&[batch, &[count]].concat(), index, keys.chunks(width as usize).flat_map(best_of))?;
    Some(vec![x.gather(&positions, batch.len(), batch.len())?, positions])
}
