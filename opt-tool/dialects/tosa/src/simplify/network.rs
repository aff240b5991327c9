//! Convolutions, pools, resizing and reductions.

use relit_ir::tensor::BinaryOp;

use super::*;
use crate::*;

/// The greatest padding that TOSA's level `8k` allows.
const MAX_PADDING: i64 = 8192;

pub fn reduction(op: Reducing, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(op.input(ir).ty(ir).dim(op.axis(ir) as usize)? == 1)?;
    same(*op, op.input(ir), ir)
}

pub fn argmax(op: ArgMax, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(op.input(ir).ty(ir).dim(op.axis(ir) as usize)? == 1)?;
    filled(*op, &false.into(), ir)
}

/// A scale of 1 without offset or border changes nothing. Interpolated integers are multiplied by the numerators.
pub fn resize(op: Resize, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let &[y_n, y_d, x_n, x_d] = &op.scale(ir).ints(ir)?[..] else { return None };
    require(y_n == y_d && x_n == x_d && op.offset(ir).ints(ir)? == [0, 0] && op.border(ir).ints(ir)? == [0, 0])?;
    require(
        op.mode(ir) == ResizeMode::NearestNeighbor || op.result_type(ir).element().is_float() || [y_n, x_n] == [1, 1],
    )?;
    same(*op, op.input(ir), ir)
}

pub fn pool_of_one_pixel(op: MaxPool2D, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    require(op.input(ir).ty(ir) == ty && ty.static_shape()?[1..3] == [1, 1])?;
    ir.replace(op, [op.input(ir)])
}

/// The image before `input` padded it with `filler`, and the sum of that padding and `own`.
fn unpadded(input: Value, filler: &Scalar, own: Vec<i64>, ir: &Ir) -> Option<(Value, Vec<i64>)> {
    let pad = ir.producer::<Pad>(input).filter(|pad| splat(pad.pad_const(ir), ir).as_ref() == Some(filler))?;
    let &[0, 0, top, bottom, left, right, 0, 0] = &pad.padding(ir).ints(ir)?[..] else { return None };
    let sum = |(own, added): (i64, i64)| own.checked_add(added).filter(|&sum| added >= 0 && sum <= MAX_PADDING);
    Some((pad.input1(ir), own.into_iter().zip([top, bottom, left, right]).map(sum).collect::<Option<_>>()?))
}

/// A convolution pads with its zero point itself.
pub fn convolution_of_pad(op: Convolving, ir: &mut Ir) -> Rewrite {
    let (image, pads) = unpadded(op.input(ir), &splat(op.input_zp(ir), ir)?, op.pad(ir), ir)?;
    op.set_input(ir, image);
    op.set_pad(ir, &pads);
    Some(())
}

/// The least integer never wins. The least finite float would, over an infinity.
pub fn max_pool_of_pad(op: MaxPool2D, ir: &mut Ir) -> Rewrite {
    let element = Some(stored_type(op.result_type(ir))).filter(|element| element.is_integer())?.as_element()?;
    let (image, pads) = unpadded(op.input(ir), &BinaryOp::Max.identity(element)?, op.pad(ir), ir)?;
    require(relit_eval::types::element(op.result_type(ir))? == element)?;
    require(pads.chunks(2).zip(op.kernel(ir)).all(|(sides, size)| sides.iter().all(|&pad| pad < size)))?;
    op.set_input(ir, image);
    op.set_pad(ir, &pads);
    Some(())
}
