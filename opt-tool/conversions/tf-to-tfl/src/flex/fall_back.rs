//! Turns the TensorFlow ops that a quantizer does not handle into flex operators, so that they stay as they are.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_rewrite::rules::is_scalar;
use relit_tensorflow_dialects::tf;
use relit_tflite_format::flex_operator;

use crate::custom::custom;

pub static PASS: Pass<Options> =
    pass!("quant-raise-flex-fallback", "Turn ops that are not quantized into flex ones", run);

choices! {
    pub enum Mode {
        Default = "DEFAULT",
        LegacyInteger = "LEGACY_INTEGER",
    }
}

options! {
    pub struct Options {
        /// Which ops stay: the layers, or all that TFLite's first integer quantizer handles
        mode: Mode,
    }
}

/// The ops that stay in any mode.
const LAYERS: &str = "BiasAdd Const Conv2D Conv2DBackpropInput DepthwiseConv2dNative FakeQuantWithMinMaxVars \
    FakeQuantWithMinMaxVarsPerChannel FusedBatchNormV3 GatherV2 Identity MatMul Relu Relu6";
const INTEGER_OPS: &str = "Abs Add AddV2 ArgMax AvgPool Bucketize ConcatV2 LeakyRelu MaxPool Maximum Mean Minimum Mul \
    Pad PadV2 Reshape Rsqrt Sigmoid Softmax Sqrt Squeeze StridedSlice Sub Tanh Transpose";
/// On an op that a layer will take in.
const NO_FALLBACK: &str = "no_fallback";

patterns! {
    static PATTERNS = [constant_through_identity];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    PATTERNS.apply_greedily(ir, function)?;
    let lists = if cx.mode == Mode::LegacyInteger { &[LAYERS, INTEGER_OPS][..] } else { &[LAYERS] };
    let fused: Set<Op> =
        function.walk::<Op>(ir).into_iter().filter_map(|op| fused_with_layer(op, ir)).flatten().collect();
    for op in function.walk::<Op>(ir) {
        let is_listed = lists.iter().flat_map(|list| list.split(' ')).any(|name| name == op.def(ir).mnemonic());
        let is_plain = tf::is_tf_op(op, ir) && op.regions(ir).is_empty() && !op.has(ir, Flags::TERMINATOR);
        if fused.contains(&op) && is_listed {
            ir.set_attr(op, NO_FALLBACK, Attr::unit());
        } else if is_plain && !is_listed && !fused.contains(&op) && !op.has(ir, Flags::UNREGISTERED) {
            let (code, options) = flex_operator(op, ir)?;
            ir.cursor_before(op);
            custom(&code, &options, op.operands(ir)).replace(op, ir);
        }
    }
    Ok(())
}

/// What uses a constant can then fold, before it becomes opaque.
fn constant_through_identity(op: tf::Identity, ir: &mut Ir) -> Rewrite {
    tf::Const::of(op.input(ir).constant(ir)?).replace(op, ir)
}

/// The ops up to `op` that are a bias of a transposed convolution, or a clamp to ±1.
fn fused_with_layer(op: Op, ir: &Ir) -> Option<Vec<Op>> {
    let &[input, constant] = op.operands(ir) else { return None };
    let inner = input.defining_op(ir)?;
    if [tf::Add::DEF, tf::AddV2::DEF, tf::Sub::DEF].contains(&op.def(ir)) {
        let is_bias = constant.constant(ir).is_some() && constant.ty(ir).rank() == Some(1);
        return (is_bias && inner.is::<tf::Conv2DBackpropInput>(ir)).then(|| vec![op]);
    }
    let limits = |op: Op, def, limit| op.def(ir) == def && is_scalar(op.operands(ir)[1], ir, limit);
    let clamps = |upper, lower| limits(upper, tf::Minimum::DEF, 1.0) && limits(lower, tf::Maximum::DEF, -1.0);
    (clamps(op, inner) || clamps(inner, op)).then(|| vec![inner, op])
}
