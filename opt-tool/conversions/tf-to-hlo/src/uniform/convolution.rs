//! The attributes of `mhlo.convolution`, from those of TensorFlow's uniform convolutions.

use prost::encoding::{DecodeContext, decode_key, int64};
use relit_hlo::{ConvDimensions, mhlo};
use relit_rewrite::prelude::*;

pub fn describe(op: Op, operands: [Value; 2], ir: &Ir) -> Option<NewOp> {
    let [input, kernel] = operands.map(|operand| operand.ty(ir));
    let attr = |name| op.attr_or_default(ir, name);
    let axes = dimensions(attr("dimension_numbers")?.as_name()?.as_bytes(), input.rank()? as i64)?;
    let count = axes.input_spatial_dimensions.len();
    let list = |name| {
        let values: Vec<i64> = attr(name)?.read()?;
        Some(if values.is_empty() { vec![1; count] } else { values }).filter(|it| it.len() == count)
    };
    let (strides, input_dilation, kernel_dilation) =
        (list("window_strides")?, list("lhs_dilation")?, list("rhs_dilation")?);

    let same_padding = |at: usize| {
        let extent = |ty: Type, axes: &[i64], dilation: &[i64]| {
            let size = ty.dim(usize::try_from(*axes.get(at)?).ok()?).filter(|&size| size > 0)?;
            (size - 1).checked_mul(dilation[at])?.checked_add(1)
        };
        let size = extent(input, &axes.input_spatial_dimensions, &input_dilation)?;
        let window = extent(kernel, &axes.kernel_spatial_dimensions, &kernel_dilation)?;
        let total = window.checked_sub((size - 1).checked_rem(strides[at])? + 1)?.max(0);
        Some([total / 2, total - total / 2])
    };
    let padding: Vec<i64> = match attr("padding")?.as_str()? {
        "VALID" => vec![0; 2 * count],
        "SAME" => (0..count).map(same_padding).collect::<Option<Vec<_>>>()?.concat(),
        "EXPLICIT" => attr("explicit_padding")?.read().filter(|it: &Vec<i64>| it.len() == 2 * count)?,
        _ => return None,
    };
    let convolution = mhlo::Convolution::new(operands[0], operands[1])
        .dimension_numbers(axes.attr(&mhlo::DIALECT))
        .padding(Dense::from_i64s(Type::tensor(&[count as i64, 2], Type::i64()), padding))
        .window_strides(&strides)
        .lhs_dilation(&input_dilation)
        .rhs_dilation(&kernel_dilation)
        .batch_group_count(attr("batch_group_count")?.as_i64()?)
        .feature_group_count(attr("feature_group_count")?.as_i64()?);
    Some(convolution.untyped())
}

/// Reads the protocol buffer whose fields 1 to 9 are the parts of the three layouts. Empty means NCHW and OIHW.
fn dimensions(mut message: &[u8], rank: i64) -> Option<ConvDimensions> {
    if message.is_empty() {
        let (image, kernel) = (Vec::from_iter(0..rank), Vec::from_iter([1, 0].into_iter().chain(2..rank)));
        return ConvDimensions::from_layouts(&image, &kernel, &image);
    }
    let mut fields: [Vec<i64>; 9] = Default::default();
    while !message.is_empty() {
        let (number, wire_type) = decode_key(&mut message).ok()?;
        let field = fields.get_mut(number as usize - 1)?;
        int64::merge_repeated(wire_type, field, &mut message, DecodeContext::default()).ok()?;
    }
    // A single number that is zero is left out.
    let single = |at: usize| fields[at].last().copied().unwrap_or(0);
    let [input, kernel, output] = [0, 3, 6].map(|at| [&[single(at), single(at + 1)], &fields[at + 2][..]].concat());
    ConvDimensions::from_layouts(&input, &kernel, &output)
}
