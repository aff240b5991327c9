//! Ops that sort, search and count.

use relit_ir::{Map, Set};

use super::*;

/// Integers that compare as the elements do. `None` for a NaN, which has no place in the order.
fn keys(x: &Tensor) -> Option<Vec<i128>> {
    require(x.len() <= relit_ir::tensor::MAX_ELEMENTS)?;
    x.iter().map(|value| key(&value)).collect()
}

fn key(value: &Scalar) -> Option<i128> {
    match value {
        Scalar::Float(number) if number.is_nan() => None,
        Scalar::Float(number) => Some(number.abs().bits() as i128 * if number.is_negative() { -1 } else { 1 }),
        Scalar::Int { value, signed: false } => value.checked_u64().map(i128::from),
        _ => value.to_i64().map(i128::from),
    }
}

/// The indices of the elements that are not zero.
pub fn nonzero(x: &Tensor) -> Output {
    let flags = x.cast(Element::Bool)?.to_i64s()?;
    let found: Vec<_> = shape::indices(x.shape()).zip(flags).filter(|(_, flag)| *flag != 0).map(|(at, _)| at).collect();
    Tensor::from_values(&[found.len() as i64, x.rank() as i64], Element::I64, &found.concat())
}

pub fn bucketize(x: &Tensor, bounds: Vec<f64>) -> Output {
    require(bounds.is_sorted() && !x.has_nan())?;
    x.map(Element::I32, |value| Some(Element::I32.of_i64(bounds.partition_point(|&it| it <= value.to_f64()) as i64)))
}

/// Where each of a row's values would go in that row of `sorted`: before its equals, or after them if `is_upper`.
pub fn search_sorted(sorted: &Tensor, x: &Tensor, is_upper: bool, element: Element) -> Output {
    let (&[rows, width], &[queries, count]) = (sorted.shape(), x.shape()) else { return None };
    let (bounds, values) = (keys(sorted)?, keys(x).filter(|_| rows == queries)?);
    require(bounds.chunks(width.max(1) as usize).all(|row| row.is_sorted()))?;
    let place = |(at, key): (i64, i128)| {
        let row = &bounds[(at / count * width) as usize..][..width as usize];
        row.partition_point(|&bound| bound < key || is_upper && bound == key) as i64
    };
    Tensor::from_i64s(x.shape(), element, (0..).zip(values).map(place))
}

/// The elements of `x` that `y` lacks, and their positions.
pub fn list_difference(x: &Tensor, y: &Tensor, index: Element) -> Outputs<2> {
    let removed: Set<i128> = keys(y)?.into_iter().collect();
    let kept: Vec<i64> = (0..).zip(keys(x)?).filter(|(_, key)| !removed.contains(key)).map(|(at, _)| at).collect();
    Some([picked(x, &kept, 0)?, vector(&kept, index)?])
}

/// The `count` largest elements of each row in order, and their positions. Of equal ones the earlier comes first.
pub fn top_k(x: &Tensor, count: i64, index: Element) -> UnspecifiedIf<Outputs<2>> {
    let best = || {
        // Adding zero makes the two zeros one.
        let [_, positions] = relit_numerics::top_k(&x.binary(BinaryOp::Add, &number(x, 0.0)?)?, count, true)?;
        Some([x.gather(&positions, x.rank() - 1, x.rank() - 1)?, positions.cast(index)?])
    };
    UnspecifiedIf(x.has_nan(), best())
}

/// Whether fewer than `count` predictions of each row beat its target's, all being finite.
pub fn in_top_k(predictions: &Tensor, targets: Vec<i64>, count: i64) -> Output {
    let &[rows, width] = predictions.shape() else { return None };
    let values = predictions.values::<f64>().filter(|_| targets.len() as i64 == rows)?;
    let is_in = |(row, &target): (usize, &i64)| {
        let row = &values[row * width as usize..][..width as usize];
        let rank = row.get(target as usize).map(|own| row.iter().filter(|&other| other > own).count() as i64);
        Scalar::Bool(rank.is_some_and(|rank| rank < count) && row.iter().all(|value| value.is_finite()))
    };
    Tensor::from_scalars(&[rows], Element::Bool, targets.iter().enumerate().map(is_in))
}

/// The distinct slices along `axis` in the order in which they first appear, and where each slice is among them.
pub fn unique(x: &Tensor, axis: Vec<i64>, index: Element) -> Outputs<2> {
    let axis = axis.first().map_or((x.rank() == 1).then_some(0), |&axis| shape::axis(axis, x.rank()))?;
    let order: Vec<_> = std::iter::once(axis).chain((0..x.rank()).filter(|&other| other != axis)).collect();
    let (keys, size) = (keys(&x.transpose(&order)?)?, x.shape()[axis]);
    let (mut places, mut firsts, run) = (Map::new(), Vec::new(), x.len() / size.max(1) as usize);
    let place = |position: i64| {
        *places.entry(&keys[position as usize * run..][..run]).or_insert_with(|| {
            firsts.push(position);
            firsts.len() as i64 - 1
        })
    };
    let indices = Tensor::from_i64s(&[size], index, (0..size).map(place))?;
    Some([picked(x, &firsts, axis)?, indices])
}

/// What non-maximum suppression is given, beside its boxes and scores.
pub struct Suppression {
    pub limit: i64,
    pub overlap_threshold: f64,
    pub score_threshold: f64,
    /// If positive, overlaps lower a score instead of removing its box.
    pub sigma: f64,
    /// Whether the results are padded with zeros to the limit.
    pub is_padded: bool,
}

impl Suppression {
    /// The indices of the boxes that stay, their scores and their count.
    pub fn select(&self, boxes: &Tensor, scores: &Tensor) -> Outputs<3> {
        require(boxes.shape() == [scores.len() as i64, 4] && self.limit >= 0)?;
        let (corners, threshold) = (boxes.values::<f32>()?, self.score_threshold as f32);
        let corners = corners.as_chunks::<4>().0;
        let mut candidates: Vec<(i64, f32)> = (0..).zip(scores.values::<f32>()?.iter().copied()).collect();
        let (mut indices, mut kept) = (Vec::new(), Vec::new());
        while (indices.len() as i64) < self.limit {
            candidates.retain(|&(_, score)| score > threshold);
            let Some(best) = (0..candidates.len()).rev().max_by(|&a, &b| candidates[a].1.total_cmp(&candidates[b].1))
            else {
                break;
            };
            let (index, score) = candidates.remove(best);
            indices.push(index);
            kept.push(score);
            for (other, score) in &mut candidates {
                match overlap(corners[index as usize], corners[*other as usize]) {
                    ratio if self.sigma > 0.0 => *score *= (-0.5 / self.sigma as f32 * ratio * ratio).exp(),
                    ratio if ratio > self.overlap_threshold as f32 => *score = f32::NEG_INFINITY,
                    _ => {}
                }
            }
        }
        let count = indices.len() as i64;
        let padded = |x: Tensor| pad(&x, vec![0, if self.is_padded { self.limit - count } else { 0 }], None);
        let kept = padded(Tensor::from_values(&[count], scores.element(), &kept)?)?;
        Some([padded(vector(&indices, Element::I32)?)?, kept, Tensor::scalar(&Element::I32.of_i64(count))?])
    }

    /// Like [`Suppression::select`], without the scores.
    pub fn select_indices(&self, boxes: &Tensor, scores: &Tensor) -> Outputs<2> {
        self.select(boxes, scores).map(|[indices, _, count]| [indices, count])
    }
}

/// The intersection of two boxes over their union.
fn overlap(a: [f32; 4], b: [f32; 4]) -> f32 {
    let [a, b] = [a, b].map(|it| [0, 1].map(|axis| (it[axis].min(it[axis + 2]), it[axis].max(it[axis + 2]))));
    let area = |sides: [(f32, f32); 2]| sides.iter().map(|(low, high)| (high - low).max(0.0)).product::<f32>();
    let common = area([0, 1].map(|axis| (a[axis].0.max(b[axis].0), a[axis].1.min(b[axis].1))));
    if common > 0.0 { common / (area(a) + area(b) - common) } else { 0.0 }
}
