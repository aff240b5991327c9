//! Ops whose result has a size that depends on data. XLA computes the most that it could be, and then notes the size.

use relit_core_dialects::tensor;
use relit_hlo::broadcast::is_bounded;
use relit_hlo::types::{self, Extent, extents};
use relit_tensorflow_dialects::tf::SliceMasks;

use crate::legalize::indexing::{scatter, take};
use crate::legalize::kit::*;

patterns! {
    pub static PATTERNS = [open_slice, open_strided_slice, set_size, unique];
}

/// The tensor with bounds that `value` is a cast of.
pub fn source(value: Value, ir: &Ir) -> Option<Value> {
    Some(ir.producer::<tensor::Cast>(value)?.operand(ir, 0)).filter(|source| is_bounded(source.ty(ir)))
}

/// `x` with its bounds, if an earlier rule has found some.
pub fn with_bounds(x: Term) -> Term {
    x.site().read(|_, ir| source(*x, ir)).map_or(x, |source| x.site().term(source))
}

/// Only the first `size` entries along `axis` count. A constant that is the whole size changes nothing.
fn sized<'a>(x: Term<'a>, axis: usize, size: Term<'a>) -> Term<'a> {
    let mut all = extents(x.ty());
    if size.int() != Some(all[axis].size) {
        all[axis] = Extent { size: DYNAMIC, bound: all[axis].limit().unwrap_or(DYNAMIC) };
    }
    let (size, ty) = (size.converted(Type::i32()), types::tensor(&all, x.element(), x.ty()));
    x.site().make(hlo::SetDimensionSize::new(*x, *size).dimension(axis as i64).result(ty))
}

fn set_size(op: Site<tf::XlaSetDynamicDimensionSize>) -> Rewrite {
    let [x, axis, size] = op.operands();
    let (x, axis) = (with_bounds(x), x.axis(axis.int()?)?);
    require(size.rank() == 0 && extents(x.ty())[axis].limit().is_some())?;
    finish(op, &[sized(x, axis, size)])
}

/// `x` with as many zeros after it along each axis, so that a window of its shape may start anywhere in it.
fn with_room(x: Term) -> Term {
    x.pad(x.scalar(0.0), &vec![0; x.rank()], x.dims())
}

/// A slice from a start that is known only at run time, with sizes that are too, or are -1 for all the rest.
fn open_slice(op: Site<tf::Slice>) -> Rewrite {
    let [mut x, begin, sizes] = op.operands();
    let (shape, known) = (x.static_dims()?, sizes.ints());
    require([begin, sizes].iter().all(|list| list.dims() == [x.rank() as i64]))?;
    let is_open = |known: &Vec<i64>| known.iter().zip(shape).all(|(size, whole)| (-1..=*whole).contains(size));
    require(known.as_ref().is_none_or(|known| begin.ints().is_none() && known.contains(&-1) && is_open(known)))?;
    let sizes: Vec<_> = (0..x.rank()).map(|axis| sizes.copied().entry(axis)).collect();
    for (axis, &whole) in shape.iter().enumerate() {
        x = sized(x, axis, op.int(Type::i32(), whole));
    }
    let roomy = with_room(x);
    let starts: Vec<_> = (0..x.rank()).map(|axis| begin.entry(axis)).collect();
    let mut window = op.make(hlo::DynamicSlice::new(*roomy, values(&starts)).slice_sizes(shape));
    let fixed = |axis: usize| known.as_ref().map(|known| known[axis]).filter(|&size| size != -1);
    let limits: Vec<_> = (0..x.rank()).map(|axis| fixed(axis).unwrap_or(shape[axis])).collect();
    window = window.slice(&vec![0; x.rank()], &limits, &vec![1; x.rank()]);
    for axis in (0..x.rank()).filter(|&axis| fixed(axis).is_none()) {
        let rest = op.int(begin.element(), shape[axis]) - starts[axis];
        window = sized(
            window,
            axis,
            if known.is_some() { rest } else { sizes[axis].equals(-1.0).select(rest, sizes[axis]) },
        );
    }
    finish(op, &[window])
}

/// `x[a:b, c:d]`, with ends that are known only at run time. They count from the back if negative, and are clamped.
fn open_strided_slice(op: Site<tf::StridedSlice>) -> Rewrite {
    let [x, begin, end, strides] = op.operands();
    let (masks, shape, strides) = (op.untyped().read(SliceMasks::of), x.static_dims()?, strides.ints()?);
    require(
        [masks.ellipsis, masks.new_axis, masks.shrink_axis] == [0; 3] && strides.iter().all(|&stride| stride == 1),
    )?;
    require(
        [begin, end].iter().all(|list| list.dims() == [strides.len() as i64]) && strides.len() <= x.rank().min(31),
    )?;
    require(begin.ints().is_none() || end.ints().is_none())?;
    let position = |list: Term<'_>, mask: i64, axis: usize| {
        (axis < strides.len() && mask >> axis & 1 == 0).then(|| {
            let (given, whole) = (op.term(*list).entry(axis), op.int(list.element(), shape[axis]));
            given.lt(given.scalar(0.0)).select(given + whole, given).clamp(given.scalar(0.0), whole)
        })
    };
    let ends: Vec<_> =
        (0..x.rank()).map(|axis| [position(begin, masks.begin, axis), position(end, masks.end, axis)]).collect();
    let starts: Vec<_> = ends.iter().map(|[start, _]| start.unwrap_or_else(|| begin.scalar(0.0))).collect();
    let mut window = op.make(hlo::DynamicSlice::new(*with_room(x), values(&starts)).slice_sizes(shape));
    for (axis, [start, limit]) in ends.into_iter().enumerate() {
        if start.is_some() || limit.is_some() {
            let limit = limit.unwrap_or_else(|| op.int(begin.element(), shape[axis]));
            window = sized(window, axis, (limit - starts[axis]).max(begin.scalar(0.0)));
        }
    }
    finish(op, &[window])
}

/// Sorting brings equal elements together. The first of each run came first in `x`, which is how they are numbered.
fn unique(op: Site<tf::Unique>) -> Rewrite {
    let [x] = op.operands();
    let &[count] = x.static_dims()?.as_array()?;
    require(count > 0 && x.element().as_complex().is_none())?;
    let running_count = |flags: Term| {
        let sums = tf::Cumsum::new(*flags.cast(Type::i32()), *op.int(Type::i32(), 0)).exclusive(false).reverse(false);
        let sums = op.make(sums.result(Type::tensor(&[count], Type::i32())));
        sums - sums.filled(1.0)
    };
    // Each NaN differs from all else, and goes last.
    let [keys, positions] = sorted(x, 0, |a, b| a.lt(b) | a.equals(a) & b.differs(b));
    let changes = keys.slice_along(0, 1, count).differs(keys.slice_along(0, 0, count - 1));
    let runs = running_count(changes.pad(op.int(Type::i1(), 1), &[1], &[0]));
    let heads = scatter([positions.filled(count as f64), runs, positions], 1, 1, Some(BinaryOp::Min));
    let firsts = scatter([positions, positions, take(heads, runs, 0, 0)], 1, 1, None);
    let is_first = firsts.equals(iota(op, &[count], Type::i32(), 0));
    let numbers = take(running_count(is_first), firsts, 0, 0);
    let sources = scatter([positions.filled(count as f64), numbers, firsts], 1, 1, Some(BinaryOp::Min));
    let distinct = sized(take(x, sources, 0, 0), 0, is_first.cast(Type::i32()).reduce(BinaryOp::Add, &[0]));
    finish(op, &[distinct, numbers.converted(op.read(|op, ir| op.idx(ir).ty(ir).element()))])
}
