//! What reduces a sliding window: pools and running totals.

use relit_hlo::chlo::BroadcastDivide;
use relit_numerics::Window;
use relit_tensorflow_dialects::tf::kernels::Sliding;
use relit_tensorflow_dialects::tf::{AvgPool, AvgPool3D, MaxPool, MaxPool3D, MaxPool3DGrad, MaxPoolGrad};

use super::kit::*;

patterns! {
    pub static PATTERNS = [
        average [AvgPool, AvgPool3D],
        maximum [MaxPool, MaxPool3D],
        maximum_gradient [MaxPoolGrad, MaxPool3DGrad],
        running_product = |op: Site<tf::Cumprod>| running(op.untyped(), BinaryOp::Mul),
        running_sum = |op: Site<tf::Cumsum>| running(op.untyped(), BinaryOp::Add),
    ];
}

fn windows_of(op: Site, x: Term) -> Option<Vec<Window>> {
    op.read(Sliding::of)?.windows(x.dims(), &op.read(|op, ir| op.read::<Vec<i64>>(ir, "ksize"))?)
}

fn each(windows: &[Window], field: fn(&Window) -> i64) -> Vec<i64> {
    windows.iter().map(field).collect()
}

pub fn sides(windows: &[Window]) -> Dense {
    padding(windows.iter().map(|window| [window.low, window.high]))
}

/// `None` if there is no padding.
fn needed_sides(windows: &[Window]) -> Option<Dense> {
    windows.iter().any(|window| window.low != 0 || window.high != 0).then(|| sides(windows))
}

fn reduce<'a>(x: Term<'a>, operator: BinaryOp, windows: &[Window], sides: Option<Dense>) -> Term<'a> {
    let (start, element) = (if operator == BinaryOp::Add { x.scalar(0.0) } else { x.identity(operator) }, x.element());
    let body = x.site().edit(|_, ir| combiner(Some(operator), element, ir));
    let new = hlo::ReduceWindow::new([*x], [*start]).window_dimensions(&each(windows, |window| window.size));
    let new = new.window_strides(&each(windows, |window| window.stride)).given(sides, |new, sides| new.padding(sides));
    x.site().make(new.regions([body]))
}

fn maximum(op: Site) -> Rewrite {
    let [x] = op.operands();
    let windows = windows_of(op, x)?;
    finish(op, &[reduce(x, BinaryOp::Max, &windows, needed_sides(&windows))])
}

/// Padding does not count, so with it the divisors are a pool of ones.
fn average(op: Site) -> Rewrite {
    let [x] = op.operands();
    let windows = windows_of(op, x)?;
    let sides = needed_sides(&windows);
    let pooled = x.dims().iter().zip(&windows).map(|(&size, &window)| if window == Window::new(1) { 1 } else { size });
    let pooled: Vec<_> = pooled.collect();
    require(sides.is_none() || !pooled.contains(&DYNAMIC))?;
    let sums = reduce(x.widened(), BinaryOp::Add, &windows, sides);
    let counts = match sides {
        Some(_) => reduce(sums.scalar(1.0).spread(&pooled, &[]), BinaryOp::Add, &windows, sides),
        None => sums.scalar(windows.iter().map(|window| window.size as f64).product()),
    };
    finish(op, &[sums.with::<BroadcastDivide>(counts).converted(x.element())])
}

fn maximum_gradient(op: Site) -> Rewrite {
    scatter_to_maxima(op, needed_sides)
}

/// The first maximum of each window gets its gradient. `sides` spells the padding.
pub fn scatter_to_maxima(op: Site, sides: fn(&[Window]) -> Option<Dense>) -> Rewrite {
    let [x, _, gradient] = op.operands();
    let (windows, element) = (windows_of(op, x)?, x.element());
    require(gradient.element() == element)?;
    let new = hlo::SelectAndScatter::new(*x, *gradient, *x.scalar(0.0))
        .window_dimensions(&each(&windows, |window| window.size))
        .window_strides(&each(&windows, |window| window.stride))
        .given(sides(&windows), |new, sides| new.padding(sides));
    let regions = op.edit(|_, ir| {
        let select = ir.new_region();
        fill_body(select, &[element; 2], ir, |pair, ir| compare(pair[0], Direction::Ge, pair[1]).value(ir));
        [select, combiner(Some(BinaryOp::Add), element, ir)]
    });
    finish(op, &[op.make(new.regions(regions).result(x.ty()))])
}

/// A window as long as the axis slides in from the padding. Starting one step earlier leaves each element out.
fn running(op: Site, operator: BinaryOp) -> Rewrite {
    let [x, axis] = op.operands();
    let (axis, how) = (x.axis(axis.int()?)?, op.read(|op, ir| op.cast::<tf::Cumulative>(ir))?);
    let (is_exclusive, is_reversed) = op.read(|_, ir| (how.exclusive(ir), how.reverse(ir)));
    let size = Some(x.dims()[axis]).filter(|&size| size != DYNAMIC)?;
    if size == 0 {
        return finish(op, &[x]);
    }
    let (mut windows, margin) = (vec![Window::new(1); x.rank()], size - 1 + i64::from(is_exclusive));
    let (low, high) = if is_reversed { (0, margin) } else { (margin, 0) };
    windows[axis] = Window { low, high, ..Window::new(size) };
    let mut totals = reduce(x.widened(), operator, &windows, Some(sides(&windows)));
    if is_exclusive {
        totals = totals.slice_along(axis, i64::from(is_reversed), size + i64::from(is_reversed));
    }
    finish(op, &[totals.cast(x.element())])
}
