//! The table of layers. Lifting names a function after its row, and the library has a quantized function for each.

use relit_ir::OpDef;
use relit_layers::{BIAS, CASTS, Layer, WEIGHTS};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// The op at the heart of a layer.
pub struct Kind {
    /// As in the names of functions.
    pub name: &'static str,
    /// As in reports.
    pub title: &'static str,
    pub def: &'static OpDef,
    /// The attributes that its quantized form takes over.
    pub attrs: &'static [&'static str],
    /// The axis of the weights along which scales may differ.
    pub channel_axis: Option<usize>,
}

const fn kind(name: &'static str, title: &'static str, def: &'static OpDef, attrs: &'static [&'static str]) -> Kind {
    Kind { name, title, def, attrs, channel_axis: None }
}

const WINDOW_2D: &[&str] = &["strides", "padding", "explicit_paddings", "dilations"];
const GPU_WINDOW_2D: &[&str] = &["strides", "use_cudnn_on_gpu", "padding", "explicit_paddings", "dilations"];
const WINDOW_3D: &[&str] = &["strides", "padding", "dilations"];

pub static CONV_2D: Kind = Kind { channel_axis: Some(3), ..kind("conv2d", "Conv2D", tf::Conv2D::DEF, GPU_WINDOW_2D) };
pub static DEPTHWISE: Kind = Kind {
    channel_axis: Some(3),
    ..kind("depthwise_conv2d", "DepthwiseConv2D", tf::DepthwiseConv2dNative::DEF, WINDOW_2D)
};
pub static MATMUL: Kind = kind("matmul", "MatMul", tf::MatMul::DEF, &["transpose_a", "transpose_b"]);
pub static CONV_3D: Kind = Kind { channel_axis: Some(4), ..kind("conv3d", "Conv3D", tf::Conv3D::DEF, WINDOW_3D) };
pub static BATCH_MATMUL: Kind = kind("batch_matmul", "BatchMatMul", tf::BatchMatMulV2::DEF, &["adj_x", "adj_y"]);
pub static EINSUM: Kind = kind("einsum", "Einsum", tf::Einsum::DEF, &["equation"]);
pub static GATHER: Kind = kind("gather", "Gather", tf::GatherV2::DEF, &["batch_dims"]);

pub static PRODUCTS: [&Kind; 6] = [&CONV_2D, &DEPTHWISE, &MATMUL, &CONV_3D, &BATCH_MATMUL, &EINSUM];

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.def == other.def
    }
}

impl Kind {
    fn all() -> impl Iterator<Item = &'static Kind> {
        PRODUCTS.into_iter().chain([&GATHER])
    }

    /// The kind of `op`, if it has its channels last.
    pub fn of(op: Op, ir: &Ir) -> Option<&'static Kind> {
        Kind::all().find(|kind| kind.def == op.def(ir)).filter(|_| has_channels_last(op, ir))
    }

    /// The kind that the name of a layer's function starts with.
    pub fn named(name: &str) -> Option<&'static Kind> {
        let rest = name.strip_prefix(Layer::PREFIX)?;
        Kind::all().find(|kind| rest.starts_with(kind.name))
    }

    /// The operand that is quantized even if activations are not.
    pub fn weights(&self) -> usize {
        if *self == GATHER { 0 } else { WEIGHTS }
    }

    pub fn is_convolution(&self) -> bool {
        self.channel_axis.is_some()
    }

    /// The axis along which weights of the type `ty` can have a scale for each channel of the result. A depthwise
    /// convolution spreads those channels over two axes.
    pub fn scales_axis(&self, ty: Type) -> Option<usize> {
        let is_spread = *self == DEPTHWISE && ty.dim(2) != Some(1) && ty.dim(3) != Some(1);
        self.channel_axis.filter(|_| !is_spread)
    }
}

pub fn has_channels_last(op: Op, ir: &Ir) -> bool {
    op.read::<&str>(ir, "data_format").is_none_or(|format| format.ends_with('C'))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Relu,
    Relu6,
}

impl Activation {
    pub fn of(op: Op, ir: &Ir) -> Option<Activation> {
        if op.is::<tf::Relu>(ir) { Some(Activation::Relu) } else { op.is::<tf::Relu6>(ir).then_some(Activation::Relu6) }
    }

    pub fn title(self) -> &'static str {
        if self == Activation::Relu { "Relu" } else { "Relu6" }
    }
}

/// The steps of a layer.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub kind: &'static Kind,
    /// The product is reshaped before its bias is added.
    pub reshapes: bool,
    pub has_bias: bool,
    pub activation: Option<Activation>,
}

impl Recipe {
    pub fn plain(kind: &'static Kind) -> Recipe {
        Recipe { kind, reshapes: false, has_bias: false, activation: None }
    }

    /// What the function of `layer` does, and its product. `None` if that is anything else, whatever its name says.
    pub fn of(layer: Layer, ir: &Ir) -> Option<(Recipe, Op)> {
        let function = layer.function.function();
        let &[returned] = function.body(ir).only_block(ir)?.terminator(ir)?.operands(ir) else { return None };
        let producer = |value: Value| unmarked(value, ir).defining_op(ir);
        let is_passed = |value: Value, index: usize| {
            let position = function.args(ir).iter().position(|&arg| arg == unmarked(value, ir));
            let passed = |at: usize| layer.call.operands(ir).get(at).copied();
            position.and_then(passed).is_some_and(|operand| passed(index) == Some(operand))
        };

        let mut op = producer(returned)?;
        let activation = Activation::of(op, ir);
        if activation.is_some() {
            op = producer(op.operand(ir, 0))?;
        }
        let bias = op.cast::<tf::BiasAdd>(ir);
        if let Some(add) = bias {
            require(has_channels_last(op, ir) && is_passed(add.bias(ir), BIAS))?;
            op = producer(add.value(ir))?;
        }
        let reshape = op.cast::<tf::Reshape>(ir);
        if let Some(reshape) = reshape {
            require(is_passed(reshape.shape(ir), BIAS + 1))?;
            op = producer(reshape.tensor(ir))?;
        }
        let kind = Kind::of(op, ir)?;
        // Preprocessing passes depthwise weights flat, and has the function shape them again.
        let unshaped =
            |value: Value| ir.producer::<tf::Reshape>(value).filter(|_| *kind == DEPTHWISE).map(|it| it.tensor(ir));
        require(op.operands(ir).iter().enumerate().all(|(at, &it)| is_passed(unshaped(it).unwrap_or(it), at)))?;
        let count = op.operands(ir).len() + usize::from(bias.is_some()) + usize::from(reshape.is_some());
        require(count == layer.call.operands(ir).len())?;
        Some((Recipe { kind, reshapes: reshape.is_some(), has_bias: bias.is_some(), activation }, op))
    }

    /// The names of its ops.
    pub fn titles(self) -> Vec<&'static str> {
        let steps = [self.reshapes.then_some("Reshape"), self.has_bias.then_some("BiasAdd")];
        [self.kind.title]
            .into_iter()
            .chain(steps.into_iter().flatten())
            .chain(self.activation.map(Activation::title))
            .collect()
    }

    /// Such as `conv2d_with_bias_and_relu`.
    pub fn name(self) -> String {
        let steps: Vec<String> =
            self.titles()[1..].iter().map(|title| title.trim_end_matches("Add").to_lowercase()).collect();
        if steps.is_empty() {
            self.kind.name.into()
        } else {
            format!("{}_with_{}", self.kind.name, steps.join("_and_"))
        }
    }
}

/// `value` before any marks and statistics.
pub fn unmarked(mut value: Value, ir: &Ir) -> Value {
    let is_mark =
        |op: &Op| CASTS.is_quantize(*op, ir) || CASTS.is_dequantize(*op, ir) || CASTS.stats(*op, ir).is_some();
    while let Some(mark) = value.defining_op(ir).filter(is_mark) {
        value = mark.operand(ir, 0);
    }
    value
}

/// The operand that holds the weights of an op that is worth quantizing.
pub fn weights_operand(op: Op, ir: &Ir) -> Option<usize> {
    let lookups = [tf::Gather::DEF, tf::GatherV2::DEF, tf::ResourceGather::DEF, tf::XlaGather::DEF];
    let mut products = PRODUCTS.iter().map(|kind| kind.def).chain([tf::XlaConvV2::DEF, tf::XlaDotV2::DEF]);
    if lookups.contains(&op.def(ir)) { Some(0) } else { products.any(|def| def == op.def(ir)).then_some(WEIGHTS) }
}
