//! Reductions over windows: pools, averages and running totals.

use relit_hlo::stablehlo::{ReduceWindow, Transpose};
use relit_hlo::twins::producer;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;

use super::reduction::combiner;
use super::slide::{Margin, Slide};
use super::values::{Spread, is_identity_of, uniform_number};

/// Dense windows of one tensor, each reduced by one operator from its identity.
pub struct Pool {
    pub input: Value,
    pub start: Value,
    pub operator: BinaryOp,
    pub slides: Vec<Slide>,
    pub ty: Type,
}

impl Pool {
    pub fn of(op: impl View, ir: &Ir) -> Option<Pool> {
        let op = ReduceWindow::wrap(op.op());
        let &[input, start] = op.operands(ir) else { return None };
        let (operator, slides, ty) = (combiner(op.body(ir), ir)?, Slide::of_window(op, ir)?, op.result_type(ir));
        require(is_identity_of(start, operator, ir) && input.ty(ir).element() == ty.element())?;
        require(slides.iter().all(|slide| slide.spread == 1 && slide.dilation == 1))?;
        Some(Pool { input, start, operator, slides, ty })
    }

    fn summing(value: Value, ir: &Ir) -> Option<Pool> {
        Pool::of(producer::<ReduceWindow>(value, ir)?, ir).filter(|pool| pool.operator == BinaryOp::Add)
    }

    /// Whether it leaves the first and the last axis alone.
    pub fn has_channels_last(&self) -> bool {
        matches!(self.slides[..], [batch, _, .., channels] if batch.is_idle() && channels.is_idle())
    }

    /// Whether it leaves the first two axes alone.
    pub fn has_channels_first(&self) -> bool {
        matches!(self.slides[..], [batch, channels, _, ..] if batch.is_idle() && channels.is_idle())
    }

    /// The elements of a window.
    pub fn area(&self) -> f64 {
        self.slides.iter().map(|slide| slide.window as f64).product()
    }

    /// The axis along which it is a running total, and whether that runs backwards.
    pub fn running_axis(&self) -> Option<(i64, bool)> {
        let mut moving = self.slides.iter().zip(0..).filter(|(slide, _)| !slide.is_idle());
        let (slide, axis) = moving.next()?;
        require(moving.next().is_none() && slide.window == slide.input && slide.stride == 1)?;
        let before = slide.window - 1;
        [[before, 0], [0, before]].iter().position(|&padding| padding == slide.padding).map(|at| (axis, at == 1))
    }
}

/// Sums over windows, each divided by how many elements it has that are not padding.
pub struct Average {
    pub sums: Pool,
    /// How the sums are transposed before the division.
    pub order: Vec<i64>,
}

impl Average {
    pub fn of(dividend: Value, divisor: Value, ir: &Ir) -> Option<Average> {
        let transpose = producer::<Transpose>(dividend, ir);
        let sums = Pool::summing(transpose.map_or(dividend, |op| op.operand(ir)), ir)?;
        let order = transpose.map_or_else(|| (0..sums.slides.len() as i64).collect(), |op| op.permutation(ir));
        let average = Average { sums, order };
        let is_divided = match Margin::of(&average.sums.slides) {
            Margin::Valid if uniform_number(divisor, ir) == Some(average.sums.area()) => true,
            Margin::Valid | Margin::Same => average.is_counted_by(divisor, ir),
            Margin::Explicit => false,
        };
        (is_divided && average.sums.ty.element().is_float()).then_some(average)
    }

    /// Whether `divisor` sums ones over the same windows.
    fn is_counted_by(&self, divisor: Value, ir: &Ir) -> bool {
        let Spread { source, axes } = Spread::of(divisor, ir);
        let Some(counts) = Pool::summing(source, ir) else { return false };
        let agrees = |(&own, counted): (&i64, &Option<usize>)| {
            let slide = self.sums.slides[own as usize];
            counted.map_or(slide.is_idle(), |axis| counts.slides[axis] == slide)
        };
        let is_seen = |(axis, slide): (usize, &Slide)| slide.is_idle() || axes.contains(&Some(axis));
        uniform_number(counts.input, ir) == Some(1.0)
            && self.order.iter().zip(&axes).all(agrees)
            && counts.slides.iter().enumerate().all(is_seen)
    }
}
