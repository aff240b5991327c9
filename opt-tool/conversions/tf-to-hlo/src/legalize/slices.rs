//! Ops that cut tensors, or replace a part.

use relit_tensorflow_dialects::tf::SliceMasks;

use super::kit::*;

patterns! {
    pub static PATTERNS = [dynamic_slice, dynamic_update, indexed, slice, split, split_unevenly, strided, unpack];
}

/// Stands for a dynamic size while a slice is planned. No real size is as large.
const ANY_SIZE: i64 = 1 << 60;

/// The entries of a vector that has one for each axis of `x`.
fn starts<'a>(x: Term<'a>, vector: Term<'a>) -> Option<Vec<Value>> {
    require(vector.static_dims()? == [x.rank() as i64])?;
    Some((0..x.rank()).map(|axis| *vector.entry(axis)).collect())
}

fn window(op: Site, sizes: &[i64]) -> Rewrite {
    let [x, begin] = op.operands();
    let fits = |(&size, &whole): (&i64, &i64)| size >= 0 && (size <= whole || whole == DYNAMIC);
    require(sizes.len() == x.rank() && sizes.iter().zip(x.dims()).all(fits))?;
    finish(op, &[op.make(hlo::DynamicSlice::new(*x, starts(x, begin)?).slice_sizes(sizes))])
}

fn dynamic_slice(op: Site<tf::XlaDynamicSlice>) -> Rewrite {
    let [_, _, sizes] = op.operands();
    window(op.untyped(), &sizes.ints()?)
}

fn dynamic_update(op: Site<tf::XlaDynamicUpdateSlice>) -> Rewrite {
    let [x, update, begin] = op.operands();
    finish(op, &[op.make(hlo::DynamicUpdateSlice::new(*x, *update, starts(x, begin)?))])
}

/// A size of -1 takes the rest of an axis.
fn slice(op: Site<tf::Slice>) -> Rewrite {
    let [x, begin, sizes] = op.operands();
    let sizes = sizes.ints()?;
    let Some(begin) = begin.ints() else { return window(op.untyped(), &sizes) };
    require(begin.len() == x.rank() && sizes.len() == x.rank())?;
    let limit = |axis: usize| match (begin[axis], sizes[axis], x.dims()[axis]) {
        (0, -1, DYNAMIC) => Some(DYNAMIC),
        (start @ 0.., -1, whole) => (start <= whole).then_some(whole),
        (start @ 0.., size @ 0.., whole) => start.checked_add(size).filter(|&limit| whole == DYNAMIC || limit <= whole),
        _ => None,
    };
    let limits = (0..x.rank()).map(limit).collect::<Option<Vec<_>>>()?;
    finish(op, &[x.slice(&begin, &limits, &vec![1; x.rank()])])
}

/// An axis that is walked backwards is reversed first. A dynamic one must be taken whole.
fn strided(op: Site<tf::StridedSlice>) -> Rewrite {
    let [mut x, begin, end, strides] = op.operands();
    let shape: Vec<_> = x.dims().iter().map(|&size| if size == DYNAMIC { ANY_SIZE } else { size }).collect();
    let plan = op.untyped().read(SliceMasks::of).plan(&shape, &begin.ints()?, &end.ints()?, &strides.ints()?)?;
    let (mut backwards, mut starts, mut limits, mut steps) = (vec![], vec![], vec![], vec![]);
    for (axis, (range, size)) in plan.ranges.iter().zip(shape).enumerate() {
        require(size != ANY_SIZE || range.count == size && range.step == 1)?;
        let (start, step) = match range.count {
            0 => (0, 1),
            1 => (range.start, 1),
            _ if range.step > 0 => (range.start, range.step),
            _ => {
                backwards.push(axis as i64);
                (size - 1 - range.start, -range.step)
            }
        };
        starts.push(start);
        limits.push(if size == ANY_SIZE { DYNAMIC } else { start + (range.count - 1) * step + 1 });
        steps.push(step);
    }
    if !backwards.is_empty() {
        x = x.reverse(&backwards);
    }
    // Only axes of size 1 come and go, so the others keep their order.
    let part = x.slice(&starts, &limits, &steps);
    let mut others = (0..part.rank()).filter(|&axis| part.dims()[axis] != 1);
    let sources: Vec<_> = plan.shape.iter().map(|&size| if size == 1 { None } else { others.next() }).collect();
    finish(op, &[part.with_axes(&sources)])
}

/// `x[i, :, j]`, with indices that are known only at run time. A negative one counts from the end.
fn indexed(op: Site<tf::StridedSlice>) -> Rewrite {
    let [x, begin, _, strides] = op.operands();
    let (masks, strides, mut sizes) = (op.untyped().read(SliceMasks::of), strides.ints()?, x.static_dims()?.to_vec());
    let has = |mask: i64, axis: usize| axis < strides.len() && mask >> axis & 1 == 1;
    let is_simple = |axis| strides[axis] == 1 && has(masks.shrink_axis | masks.begin & masks.end, axis);
    require(
        begin.ints().is_none()
            && begin.static_dims()? == [strides.len() as i64]
            && strides.len() <= sizes.len().min(31),
    )?;
    require(masks.ellipsis == 0 && masks.new_axis == 0 && (0..strides.len()).all(is_simple) && !sizes.contains(&0))?;
    let (mut starts, mut kept) = (Vec::new(), Vec::new());
    for (axis, size) in sizes.iter_mut().enumerate() {
        let zero = begin.scalar(0.0);
        if has(masks.shrink_axis, axis) {
            let index = begin.entry(axis);
            starts.push(*index.lt(zero).select(index + op.int(begin.element(), *size), index));
            *size = 1;
        } else {
            starts.push(*zero);
            kept.push(*size);
        }
    }
    finish(op, &[op.make(hlo::DynamicSlice::new(*x, starts).slice_sizes(&sizes)).reshape(&kept)])
}

/// Neighbouring pieces of these sizes, which must make up the axis. Each is made when it is asked for.
fn pieces<'a>(x: Term<'a>, axis: usize, sizes: Vec<i64>) -> Option<impl Iterator<Item = Term<'a>>> {
    let total = sizes.iter().try_fold(0_i64, |total, &size| total.checked_add(size).filter(|_| size >= 0))?;
    require([total, DYNAMIC].contains(&x.dims()[axis]))?;
    let mut end = 0;
    Some(sizes.into_iter().map(move |size| {
        end += size;
        x.slice_along(axis, end - size, end)
    }))
}

fn result_count<V: View>(op: Site<V>) -> usize {
    op.read(|op, ir| op.op().results(ir).len())
}

fn split(op: Site<tf::Split>) -> Rewrite {
    let [axis, x] = op.operands();
    let (axis, count) = (x.axis(axis.int()?)?, result_count(op));
    let size = Some(x.dims()[axis]).filter(|&size| size != DYNAMIC)?.checked_div(count as i64)?;
    finish(op, &Vec::from_iter(pieces(x, axis, vec![size; count])?))
}

/// A size of -1 takes what the others leave.
fn split_unevenly(op: Site<tf::SplitV>) -> Rewrite {
    let [x, sizes, axis] = op.operands();
    let (axis, mut sizes) = (x.axis(axis.int()?)?, sizes.ints().filter(|sizes| sizes.len() == result_count(op))?);
    if let Some(open) = sizes.iter().position(|&size| size == -1) {
        let whole = Some(x.dims()[axis]).filter(|&size| size != DYNAMIC)?;
        sizes[open] = sizes.iter().try_fold(whole - 1, |rest, &size| rest.checked_sub(size))?;
    }
    finish(op, &Vec::from_iter(pieces(x, axis, sizes)?))
}

fn unpack(op: Site<tf::Unpack>) -> Rewrite {
    let [x] = op.operands();
    let axis = x.axis(op.read(tf::Unpack::axis))?;
    let others: Vec<_> = (0..x.rank()).filter(|&other| other != axis).map(Some).collect();
    finish(op, &Vec::from_iter(pieces(x, axis, vec![1; result_count(op)])?.map(|piece| piece.with_axes(&others))))
}
