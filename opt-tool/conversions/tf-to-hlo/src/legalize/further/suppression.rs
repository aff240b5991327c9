//! Non-max suppression.

use crate::legalize::indexing::take;
use crate::legalize::kit::*;

/// The low and high ends of all boxes along one axis. A box may have its corners in either order.
fn ends(boxes: Term, axis: i64) -> [Term; 2] {
    let [a, b] = [axis, axis + 2].map(|at| boxes.slice_along(1, at, at + 1).reshape(&boxes.dims()[..1]));
    [a.min(b), a.max(b)]
}

/// The intersection over the union of each box with the one at `chosen`. It is zero if either has no area.
fn overlaps<'a>(sides: [[Term<'a>; 2]; 2], chosen: Term<'a>) -> Term<'a> {
    let own = |all: Term<'a>| take(all, chosen, 0, 0).over(all);
    let [heights, widths] = sides.map(|[low, high]| high - low);
    let (areas, zeros) = (heights * widths, heights.filled(0.0));
    let [down, across] = sides.map(|[low, high]| (high.min(own(high)) - low.max(own(low))).max(zeros));
    let common = down * across;
    (areas.gt(zeros) & own(areas).gt(zeros)).select(common / (areas + own(areas) - common), zeros)
}

/// Takes the best box that is left, drops those that overlap it too much, and repeats. The list is padded with zeros.
pub fn padded(op: Site<tf::NonMaxSuppressionV4>) -> Rewrite {
    let [boxes, scores, most, overlap, least] = op.operands();
    let (most, &[count]) = (most.int().filter(|&most| most >= 0)?, scores.static_dims()?.as_array()?);
    require(op.read(tf::NonMaxSuppressionV4::pad_to_max_output_size) && boxes.dims() == [count, 4] && count > 0)?;
    require(overlap.rank() == 0 && least.rank() == 0)?;
    let (boxes, scores) = (boxes.widened(), scores.widened());
    let [overlap, least] = [overlap, least].map(|threshold| threshold.widened().over(scores));
    let sides = [0, 1].map(|axis| ends(boxes, axis));
    let [places, slots] = [count, most].map(|size| iota(op, &[size], Type::i32(), 0));
    let [found, list, _] = looped(
        [op.int(Type::i32(), 0), slots.filled(0.0), scores.gt(least)],
        |[found, _, is_left]| found.lt(op.int(Type::i32(), most)) & is_left.reduce(BinaryOp::Or, &[0]),
        |[found, list, is_left]| {
            let best = is_left.select(scores, scores.filled(f64::NEG_INFINITY)).reduce(BinaryOp::Max, &[0]);
            let candidates = (is_left & scores.equals(best.over(scores))).select(places, places.filled(count as f64));
            let chosen = candidates.reduce(BinaryOp::Min, &[0]);
            let is_dropped = overlaps(sides, chosen).gt(overlap) | places.equals(chosen.over(places));
            let list = slots.equals(found.over(slots)).select(chosen.over(slots), list);
            [found + 1.0, list, is_left & is_dropped.not()]
        },
    );
    finish(op, &[list, found])
}
