//! Reductions, which TOSA makes along one axis at a time.

use relit_ir::OpDef;
use relit_ir::tensor::shape;

use super::{pad, widened};
use crate::build::*;

/// The axes that are reduced, and the shape that is left.
pub struct Reduction {
    axes: Vec<usize>,
    shape: Vec<i64>,
    /// How many elements go into each result.
    pub count: i64,
}

impl Reduction {
    /// `None` unless `axes` is a constant.
    pub fn new(x: Value, axes: Value, keeps_axes: bool, ir: &Ir) -> Option<Reduction> {
        let input = shape_of(x, ir)?;
        let mut axes = axes.ints(ir)?.into_iter().map(|axis| axis_of(x, axis, ir)).collect::<Option<Vec<_>>>()?;
        axes.sort_unstable();
        axes.dedup();
        let size =
            |(axis, &size): (usize, &i64)| if axes.contains(&axis) { keeps_axes.then_some(1) } else { Some(size) };
        let (shape, count) =
            (input.iter().enumerate().filter_map(size).collect(), axes.iter().map(|&axis| input[axis]));
        Some(Reduction { count: shape::product(&count.collect::<Vec<_>>()), axes, shape })
    }

    pub fn apply(&self, def: &'static OpDef, x: Value, ir: &mut Ir) -> Value {
        let reduced = self.axes.iter().fold(x, |x, &axis| reduce_along(def, x, axis, ir));
        reshape(reduced, &self.shape, ir)
    }

    pub fn mean(&self, x: Value, ir: &mut Ir) -> Option<Value> {
        require(self.count != DYNAMIC)?;
        let (element, count) = (element_of(x, ir), self.count as f64);
        // A sum can overflow where the mean does not.
        let mean = if element.is_float() {
            let wide = if element.bit_width() < Some(32) { cast(x, Type::f32(), ir) } else { x };
            mul(self.apply(tosa::ReduceSum::DEF, wide, ir), count.recip(), ir)
        } else {
            let fits_i32 = element.bit_width().is_some_and(|bits| bits < 32 && self.count < 1 << (31 - bits));
            let wide = cast(x, if fits_i32 { Type::i32() } else { Type::i64() }, ir);
            binary(tosa::IntDiv::DEF, self.apply(tosa::ReduceSum::DEF, wide, ir), count, ir)
        };
        Some(cast(mean, element, ir))
    }
}

/// The first index of the greatest or the least element along `axis`, which must be a constant.
pub fn arg_best(x: Value, axis: Value, wants_least: bool, index: Type, ir: &mut Ir) -> Option<Value> {
    let axis = axis_of(x, axis.single_int(ir)?, ir)?;
    let element = element_of(x, ir);
    let x = if element.is_unsigned() || element.is_int(1) { widened(x, ir)? } else { x };
    // `-1 - x` reverses the order of integers, and unlike `-x` never overflows.
    let ordered = match wants_least {
        true if element.is_float() => negate(x, ir),
        true => sub(-1.0, cast(x, stored_type(x.ty(ir)), ir), ir),
        false => x,
    };
    let found = if index.is_int(64) { Type::i32() } else { index };
    Some(cast(tosa::ArgMax::new(ordered).axis(axis as i64).element(found).value(ir), index, ir))
}

/// Each step adds the sums that lie twice as far back as in the step before.
pub fn cumulative_sum(x: Value, axis: Value, is_exclusive: bool, is_reversed: bool, ir: &mut Ir) -> Option<Value> {
    let axis = axis_of(x, axis.single_int(ir)?, ir)?;
    let (size, rank) = (x.ty(ir).dim(axis)?, x.ty(ir).rank()?);
    let delayed = |x: Value, distance: i64, ir: &mut Ir| {
        let mut pads = vec![0; 2 * rank];
        pads[2 * axis + usize::from(is_reversed)] = distance;
        slice_along(pad(x, &pads, None, ir)?, axis, if is_reversed { distance } else { 0 }, size, ir)
    };
    let first = if is_exclusive { delayed(x, 1, ir)? } else { x };
    let mut distances = (0..62).map(|step| 1 << step).take_while(|&distance| distance < size);
    distances.try_fold(first, |sums, distance| Some(add(sums, delayed(sums, distance, ir)?, ir)))
}
