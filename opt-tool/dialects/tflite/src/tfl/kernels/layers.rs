//! Layers with weights, pools, and the activations that are fused into them.

use relit_core_dialects::quant::Quantized;
use relit_eval::{FromOperand, Group};
use relit_numerics::{Layout, matmul, softmax};

use super::*;
use crate::tfl::WeightsFormat;

impl Activation {
    /// The bounds within which it holds values, if that is all that it does.
    pub(super) fn limits(self) -> Option<[f32; 2]> {
        match self {
            Activation::None => Some([f32::NEG_INFINITY, f32::INFINITY]),
            Activation::Relu => Some([0.0, f32::INFINITY]),
            Activation::Relu6 => Some([0.0, 6.0]),
            Activation::ReluN1To1 => Some([-1.0, 1.0]),
            Activation::Tanh | Activation::SignBit => None,
        }
    }

    pub(in crate::tfl) fn apply(self, x: Output) -> Output {
        match (self, self.limits()) {
            (Activation::None, _) => x,
            (_, Some([low, high])) => clamp(x?, low.into(), high.into()),
            (Activation::Tanh, _) => x?.unary(UnaryOp::Tanh),
            _ => x?.map_f64(&|x| x.is_sign_negative().into()),
        }
    }

    /// Adds a bias along the last dimension first. Floats take one pass, in place.
    fn apply_biased(self, sums: Tensor<'static>, bias: Option<&Tensor>) -> Output {
        let Some(bias) = bias else { return self.apply(Some(sums)) };
        match (self.limits(), sums.shape().last()) {
            (Some([low, high]), Some(&depth)) if sums.element() == Element::F32 && bias.len() as i64 == depth => {
                relit_numerics::add_and_clamp(sums, &bias.values()?, low, high)
            }
            _ => self.apply(sums.binary(BinaryOp::Add, &bias.cast(sums.element())?)),
        }
    }
}

/// The windows of an image with its channels last. The lists have only the spatial dimensions.
pub fn sliding<const N: usize>(strides: [i64; N], dilations: [i64; N], padding: tf::Padding) -> Sliding {
    Sliding::new(whole_image(strides), padding, Channels::Last).dilated(whole_image(dilations))
}

/// Spatial sizes, with 1 for the batch and the channels.
pub fn whole_image<const N: usize>(spatial: [i64; N]) -> Vec<i64> {
    [&[1], &spatial[..], &[1]].concat()
}

/// Sums products of an input and weights, adds a bias along the last dimension, and applies an activation.
pub struct Layer<'a> {
    pub input: Input<'a>,
    pub weights: Typed<'a>,
    pub bias: Option<Typed<'a>>,
    pub activation: Activation,
    pub output: Type,
}

/// The input of a layer, and whether floats are to be quantized on the fly beside quantized weights.
pub struct Input<'a>(pub Typed<'a>, bool);

impl<'a> FromOperand<'a> for Input<'a> {
    fn from_operand(group: Group<'a>) -> Result<Input<'a>> {
        let follows_runtime = group.follows_runtime;
        Ok(Input(Typed::from_operand(group)?, follows_runtime))
    }
}

/// The sums of a layer, from its input and its weights.
pub type Product<'a> = &'a dyn Fn(&Tensor, &Tensor) -> Output;

impl Layer<'_> {
    /// `units` is the axis of the weights that becomes the last of the result. A `sample` of the input, if the runtime
    /// quantizes those on the fly, has that many elements.
    fn run(&self, units: usize, sample: Option<i64>, product: Product) -> Result<Tensor<'static>> {
        if let Some(stored) = self.on_integers(units, product) {
            return Ok(stored);
        }
        let (mut input, mut weights) = (self.input.0.real()?, self.weights.real()?);
        if self.input.1 && Quantized::of(self.weights.ty).is_some() && Quantized::of(self.input.0.ty).is_none() {
            input = sample.and_then(|size| rounded_to_bytes(&input, size)).unwrap_or(input);
        }
        if weights.element() != input.element() {
            weights = weights.cast(input.element()).valid()?;
        }
        let bias = self.bias.map(Typed::real).transpose()?;
        let result = product(&input, &weights).and_then(|sums| self.activation.apply_biased(sums, bias.as_ref()));
        let shapes =
            format_args!("an input of the shape {:?} does not fit weights of {:?}", input.shape(), weights.shape());
        types::from_real(self.output, result.or_trap(shapes)?)
    }

    fn image_size(&self) -> Option<i64> {
        Some(self.input.0.tensor.shape().get(1..)?.iter().product())
    }

    pub fn convolve(&self, how: Sliding) -> Result<Tensor<'static>> {
        // The runtime takes each pixel of a pointwise convolution for a row of a matrix product.
        let sample = match *self.weights.tensor.shape() {
            [_, 1, 1, depth] if how.has_unit_strides() => Some(depth),
            _ => self.image_size(),
        };
        self.run(0, sample, &|x, weights| how.convolve_with(x, weights, &Layout::channels_last(2)))
    }

    pub fn convolve_depthwise(&self, how: Sliding) -> Result<Tensor<'static>> {
        self.run(3, self.image_size(), &|x, weights| {
            how.convolve_with(x, weights, &Layout { outer: 3, feature: 0, spatial: vec![1, 2] })
        })
    }

    pub fn convolve_transposed(&self, how: Sliding, sizes: Vec<i64>) -> Result<Tensor<'static>> {
        self.run(0, self.image_size(), &|x, weights| {
            how.input_gradient(sizes.clone(), &weights.transpose(&[1, 2, 0, 3])?, x)
        })
    }

    pub fn convolve_3d(&self, how: Sliding) -> Result<Tensor<'static>> {
        self.run(4, None, &|x, weights| how.convolve(x, weights))
    }

    pub fn convolve_3d_transposed(&self, how: Sliding, sizes: Vec<i64>) -> Result<Tensor<'static>> {
        self.run(3, None, &|x, weights| how.input_gradient(sizes.clone(), weights, x))
    }

    /// The input is read as rows of the weights' depth, whatever its shape.
    pub fn connect(&self, keeps_rank: bool, format: WeightsFormat) -> Result<Tensor<'static>> {
        (format == WeightsFormat::Default).or_unsupported("shuffled weights")?;
        self.run(0, self.weights.tensor.shape().last().copied(), &|x, weights| {
            let &[units, depth] = weights.shape() else { return None };
            let rows = x.borrowed().reshape(&[(x.len() as i64).checked_div(depth)?, depth])?;
            let sums = matmul(&rows, weights, [false, true])?;
            // A vector may be declared to give a vector.
            if keeps_rank || x.rank() == 1 && self.output.rank() == Some(1) {
                sums.reshape(&[x.shape().split_last()?.1, &[units]].concat())
            } else {
                Some(sums)
            }
        })
    }
}

pub fn scaled_softmax(x: &Tensor, beta: f64) -> Output {
    if beta == 1.0 { softmax(x, false) } else { softmax(&x.binary(BinaryOp::Mul, &number(x, beta)?)?, false) }
}

pub fn hard_swish(x: &Tensor) -> Output {
    let gate = clamp(x.binary(BinaryOp::Add, &number(x, 3.0)?)?, 0.0, 6.0)?;
    x.binary(BinaryOp::Mul, &gate)?.binary(BinaryOp::Div, &number(x, 6.0)?)
}

/// Scales each row to the length 1.
pub fn l2_normalize(x: &Tensor) -> Output {
    let lengths = reduce(&x.unary(UnaryOp::Square)?, BinaryOp::Add, vec![-1], true)?.unary(UnaryOp::Sqrt)?;
    x.binary(BinaryOp::Div, &clamp(lengths, 1e-6, f64::INFINITY)?)
}
