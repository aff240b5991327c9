//! Finds the dilated convolutions that TensorFlow spells as a plain one between `tf.SpaceToBatchND` and
//! `tf.BatchToSpaceND`.

use relit_core_dialects::func::Func;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{
    self, BatchToSpaceND, BiasAdd, Conv2D, Convolving, DataFormat, DepthwiseConv2dNative, ExpandDims, Pad, Padding,
    SpaceToBatchND, Squeeze,
};

pub static PASS: Pass = pass!("tfl-identify-dilated-conv", "Turn convolutions of blocks into dilated ones", run);

patterns! {
    pub(crate) static PATTERNS = [dilate];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// The ops from the blocks to the result, in order.
struct Chain {
    blocks: SpaceToBatchND,
    expansion: Option<ExpandDims>,
    convolution: Convolving,
    filter: Value,
    squeeze: Option<Squeeze>,
    pad: Option<Pad>,
    bias: Option<BiasAdd>,
}

/// Steps back from `value` to the first operand of its producer, if that is a `V` with no other user.
fn step_back<V: View>(value: &mut Value, ir: &Ir) -> Option<V> {
    let op = ir.producer::<V>(*value).filter(|_| value.has_one_use(ir))?;
    *value = *op.op().operands(ir).first()?;
    Some(op)
}

impl Chain {
    fn ending_at(end: BatchToSpaceND, ir: &Ir) -> Option<Chain> {
        let mut value = end.input(ir);
        let (bias, pad) = (step_back(&mut value, ir), step_back(&mut value, ir));
        let (squeeze, convolution) = (step_back(&mut value, ir), step_back::<Convolving>(&mut value, ir)?);
        let (expansion, blocks) = (step_back(&mut value, ir), ir.producer(value)?);
        let (filter, format) = match convolution.cast::<Conv2D>(ir) {
            Some(op) => (op.filter(ir), op.data_format(ir)),
            None => convolution.cast::<DepthwiseConv2dNative>(ir).map(|op| (op.filter(ir), op.data_format(ir)))?,
        };
        let is_plain = convolution.strides(ir).into_iter().chain(convolution.dilations(ir)).all(|step| step == 1);
        require(is_plain && format == DataFormat::Nhwc && convolution.padding(ir) == Padding::Valid)?;
        Some(Chain { blocks, expansion, convolution, filter, squeeze, pad, bias })
    }

    /// The axis that is added for the convolution and then removed, if any. The outer `None` is a mismatch.
    fn added_axis(&self, ir: &Ir) -> Option<Option<usize>> {
        let (expansion, squeeze) = match (self.expansion, self.squeeze) {
            (None, None) => return Some(None),
            both => (both.0?, both.1?),
        };
        let axis = shape::axis(expansion.dim(ir).single_int(ir)?, 4)?;
        let [removed] = squeeze.squeeze_dims(ir)[..] else { return None };
        (shape::axis(removed, 4)? == axis).then_some(Some(axis))
    }

    /// The padding of a dilated convolution with the same result. `extents` are those of its window.
    fn padding(&self, end: BatchToSpaceND, factors: &[i64], extents: &[i64], ir: &Ir) -> Option<Padding> {
        let (before, mut crops) = (self.blocks.paddings(ir).ints(ir)?, end.crops(ir).ints(ir)?);
        require(before.len() == 2 * factors.len() && crops.len() == before.len())?;
        let is_unpadded = before == crops;
        if let Some(pad) = self.pad {
            // Zeros around the blocks' results do no harm if they are cropped again.
            let zeros = pad.paddings(ir).ints(ir)?;
            let inner = zeros.get(2..2 + crops.len())?;
            require(inner.iter().sum::<i64>() == zeros.iter().sum())?;
            for (index, crop) in crops.iter_mut().enumerate() {
                *crop -= inner[index] * factors[index / 2];
            }
        }
        let net: Vec<i64> = before.iter().zip(&crops).map(|(added, cropped)| added - cropped).collect();
        let same: Vec<i64> = extents.iter().flat_map(|extent| [(extent - 1) / 2, extent / 2]).collect();
        if crops.iter().any(|&crop| crop < 0) {
            let fault = upstream_fault!(ir, "dilated-padding", "zeros around the result become padding of the input");
            (fault && is_unpadded).then_some(Padding::Same)
        } else if net.iter().all(|&count| count == 0) {
            Some(Padding::Valid)
        } else {
            (net == same).then_some(Padding::Same)
        }
    }
}

fn dilate(end: BatchToSpaceND, ir: &mut Ir) -> Rewrite {
    let chain = Chain::ending_at(end, ir)?;
    let (input, ty) = (chain.blocks.input(ir), end.result_type(ir));
    let (sizes, factors) = (input.ty(ir).shape()?, end.block_shape(ir).ints(ir)?);
    require(
        [Type::f32(), Type::f16(), Type::bf16()].contains(&ty.element())
            && chain.blocks.block_shape(ir).ints(ir)? == factors,
    )?;
    let &[batch, _, _, channels] = chain.convolution.result_type(ir).shape()? else { return None };
    require(batch != DYNAMIC && channels != DYNAMIC)?;
    let added = chain.added_axis(ir)?;
    let axes: &[usize] = match (added, factors.len(), sizes.len()) {
        (None, 2, 4) | (Some(3), 2, 3) => &[1, 2],
        (Some(1), 1, 3) => &[2],
        (Some(2), 1, 3) => &[1],
        _ => return None,
    };
    let (mut dilations, mut extents) = ([1; 4], Vec::new());
    for (&axis, &factor) in axes.iter().zip(&factors) {
        dilations[axis] = factor;
        let size = chain.filter.ty(ir).dim(axis - 1).filter(|&size| size != DYNAMIC)?;
        extents.push((size - 1) * factor + 1);
    }
    let padding = chain.padding(end, &factors, &extents, ir)?;
    if let Some(bias) = chain.bias {
        require(bias.data_format(ir) == DataFormat::Nhwc && chain.pad.is_none())?;
        require(
            added != Some(3) || upstream_fault!(ir, "dilated-bias", "a bias along a spatial axis leaves its block"),
        )?;
    }
    let expanded = |ty: Type| match (added, ty.shape()) {
        (Some(axis), Some(sizes)) if axis <= sizes.len() => {
            ty.with_shape(&[&sizes[..axis], &[1], &sizes[axis..]].concat())
        }
        _ => ty,
    };

    let mut value = input;
    if let Some(expansion) = chain.expansion {
        value = ExpandDims::new(value, expansion.dim(ir))
            .attrs(expansion.attrs(ir))
            .result(expanded(input.ty(ir)))
            .value(ir);
    }
    let convolution = NewOp::new(chain.convolution.def(ir)).operands([value, chain.filter]);
    value = convolution.attrs(chain.convolution.attrs(ir)).result(expanded(ty)).value(ir);
    let convolution = ir.producer::<tf::Convolving>(value)?;
    convolution.set_dilations(ir, &dilations);
    convolution.set_padding(ir, padding);
    if let Some(squeeze) = chain.squeeze {
        value = Squeeze::new(value).attrs(squeeze.attrs(ir)).result(ty).value(ir);
    }
    if let Some(bias) = chain.bias {
        value = BiasAdd::new(value, bias.bias(ir)).attrs(bias.attrs(ir)).result(ty).value(ir);
    }
    ir.replace(end, [value])
}
