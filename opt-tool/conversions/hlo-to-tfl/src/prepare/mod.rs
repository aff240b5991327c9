//! Brings `mhlo` ops to the layouts and forms that TFLite's ops have.

mod spectra;
mod windows;

use relit_core_dialects::func::Func;
use relit_hlo::mhlo;
use relit_hlo_lowering::lower::kit::{self, can_crop, convert, finish, slice, split_padding};
use relit_hlo_lowering::lower::movement::sides_of;
use relit_hlo_lowering::lower::slices::starts_type;
use relit_hlo_lowering::lower::{has_plain_types, regions};
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("prepare-hlo", "Bring mhlo ops to the forms that TFLite's ops have", run);

options! {
    pub struct Options {
        /// Leave convolutions their padding, which may then become SAME
        keep_padding: bool,
    }
}

patterns! {
    static PATTERNS = [
        windows::second_spatial_axis,
        windows::convolution_layout,
        windows::transposed_groups,
        windows::second_pooled_axis,
        windows::pool_layout,
        spectra::second_axis,
        negative_padding,
        signed_starts [mhlo::DynamicSlice, mhlo::DynamicUpdateSlice],
        regions::case_as_if,
        regions::drop_barrier,
        regions::drop_shape_assertion,
    ];
}

patterns! {
    static PADDING = [windows::separate_padding];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    (&PATTERNS, (!cx.keep_padding).then_some(&PADDING)).only_where(has_plain_types).apply_greedily(ir, function)
}

/// Negative padding is a slice before the rest.
fn negative_padding(op: mhlo::Pad, ir: &mut Ir) -> Rewrite {
    let (input, gaps, sides) = (op.operand(ir), op.interior_padding(ir), sides_of(op, ir));
    let (shape, [added, cut]) = (input.ty(ir).static_shape()?, split_padding(&sides));
    require(sides.as_flattened().iter().all(|&amount| i32::try_from(amount).is_ok()))?;
    require(added != sides && gaps.iter().all(|&gap| gap == 0) && can_crop(shape, &cut))?;
    let (starts, limits): (Vec<i64>, Vec<i64>) =
        shape.iter().zip(&cut).map(|(size, [low, high])| (*low, size - high)).unzip();
    let (rest, filler) = (slice(ir, input, &starts, &limits), op.padding_value(ir));
    let result = kit::pad(ir, rest, filler, &added, &gaps);
    finish(op, result, ir)
}

/// A slice or an update starts at an `i32` or an `i64` along each axis.
fn signed_starts(op: Op, ir: &mut Ir) -> Rewrite {
    let mut operands = op.operands(ir).to_vec();
    let starts = &mut operands[if op.is::<mhlo::DynamicSlice>(ir) { 1 } else { 2 }..];
    let element = starts_type(starts, ir).filter(|&element| element != starts[0].ty(ir).element())?;
    starts.iter_mut().for_each(|start| *start = convert(ir, *start, element));
    ir.set_operands(op, operands);
    Some(())
}
