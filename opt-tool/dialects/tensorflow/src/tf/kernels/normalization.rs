//! Biases, normalizations and losses.

use relit_numerics::{Window, pool, softmax};

use super::*;

pub fn bias_add(x: Tensor<'static>, bias: &Tensor, channels: Channels) -> Output {
    x.binary(BinaryOp::Add, &channels.spread(bias, &x)?)
}

pub fn bias_gradient(gradient: &Tensor, channels: Channels) -> Output {
    reduce(gradient, BinaryOp::Add, channels.others(gradient)?, false)
}

/// What a batch normalization is given, beside its tensors.
pub struct BatchNorm {
    pub epsilon: f64,
    pub channels: Channels,
    pub is_training: bool,
}

/// The running statistics of a batch normalization, and how much a batch moves them.
pub struct Moments<'a> {
    pub mean: &'a Tensor<'a>,
    pub variance: &'a Tensor<'a>,
    pub update_weight: f64,
}

impl BatchNorm {
    fn by_channel(&self, x: &Tensor, op: BinaryOp, values: &Tensor) -> Output {
        x.binary(op, &self.channels.spread(&values.cast(x.element())?, x)?)
    }

    fn average(&self, x: &Tensor) -> Output {
        mean(x, self.channels.others(x)?, false)
    }

    fn factor(&self, scale: &Tensor, variance: &Tensor) -> Output {
        formula([scale, variance], |[scale, variance]| scale / (variance + self.epsilon).sqrt())
    }

    /// Normalizes with the statistics that are given.
    pub fn apply(&self, x: &Tensor, [scale, offset, mean, variance]: [&Tensor; 4]) -> Output {
        widened(x, |x| {
            let centered = self.by_channel(x, BinaryOp::Sub, mean)?;
            self.by_channel(
                &self.by_channel(&centered, BinaryOp::Mul, &self.factor(scale, variance)?)?,
                BinaryOp::Add,
                offset,
            )
        })
    }

    /// The normalized tensor, the new running mean and variance, and the two that were used. A sixth result is unused.
    pub fn forward(
        &self,
        x: &Tensor,
        scale: &Tensor,
        offset: &Tensor,
        running: Moments,
        count: usize,
    ) -> Option<Vec<Tensor<'static>>> {
        let (mut used, mut updated) = ([running.mean, running.variance].map(|it| it.borrowed().into_owned()), None);
        if self.is_training {
            let wide = x.cast(Element::F32)?;
            let mean = self.average(&wide)?;
            let variance = self.average(&self.by_channel(&wide, BinaryOp::Sub, &mean)?.unary(UnaryOp::Square)?)?;
            let (samples, weight) = ((x.len() / mean.len().max(1)) as f64, running.update_weight);
            let unbiased = variance.map_f64(&|variance| variance * samples / (samples - 1.0).max(1.0))?;
            let blend = |new: &Tensor, old| match weight {
                1.0 => new.cast(scale.element()),
                _ => formula([old, new], |[old, new]| (1.0 - weight) * old + weight * new),
            };
            updated = Some([blend(&mean, running.mean)?, blend(&unbiased, running.variance)?]);
            used = [mean.cast(scale.element())?, variance.cast(scale.element())?];
        }
        let y = self.apply(x, [scale, offset, &used[0], &used[1]])?;
        let statistics = updated.unwrap_or_else(|| used.clone()).into_iter().chain(used);
        Some(std::iter::once(y).chain(statistics).chain(number(scale, 0.0)).take(count).collect())
    }

    /// The gradients for the input, the scale and the offset, and two unused results.
    pub fn backward(&self, gradient: &Tensor, x: &Tensor, [scale, mean, variance]: [&Tensor; 3]) -> Outputs<5> {
        let (dy, centered) =
            (gradient.cast(Element::F32)?, self.by_channel(&x.cast(Element::F32)?, BinaryOp::Sub, mean)?);
        let products = dy.binary(BinaryOp::Mul, &centered)?;
        let for_scale = self.factor(&bias_gradient(&products, self.channels)?, variance)?;
        let for_offset = bias_gradient(&dy, self.channels)?;
        let mut direction = dy;
        if self.is_training {
            let slope =
                formula([&self.average(&products)?, variance], |[it, variance]| it / (variance + self.epsilon))?;
            let level = self.by_channel(&direction, BinaryOp::Sub, &self.average(&direction)?)?;
            direction = level.binary(BinaryOp::Sub, &self.by_channel(&centered, BinaryOp::Mul, &slope)?)?;
        }
        let for_input =
            self.by_channel(&direction, BinaryOp::Mul, &self.factor(scale, variance)?)?.into_element(x.element())?;
        let unused = zeros(vec![0], Element::F32)?;
        Some([for_input, for_scale, for_offset, unused.clone(), unused])
    }
}

pub fn global_batch_norm(
    x: &Tensor,
    [scale, offset, mean, variance]: [&Tensor; 4],
    epsilon: f64,
    scales: bool,
) -> Output {
    let (ones, norm) = (fill_like(scale, 1)?, BatchNorm { epsilon, channels: Channels::Last, is_training: false });
    norm.apply(x, [if scales { scale } else { &ones }, offset, mean, variance])
}

/// The ops that a remapper has fused behind a convolution or a matrix product.
pub struct Fused<'a> {
    pub names: Vec<&'a str>,
    pub args: Vec<Tensor<'a>>,
    pub epsilon: f64,
    pub slope: f64,
    pub channels: Channels,
}

impl Fused<'_> {
    pub fn apply(&self, x: Output) -> Result<Tensor<'static>> {
        self.names.iter().try_fold(x.valid()?, |x, &name| {
            let result = match (name, &self.args[..]) {
                ("BiasAdd", [bias, ..]) => bias_add(x, bias, self.channels),
                ("Add", [.., addend]) => x.binary(BinaryOp::Add, addend),
                ("FusedBatchNorm", [scale, offset, mean, variance]) => {
                    let norm = BatchNorm { epsilon: self.epsilon, channels: self.channels, is_training: false };
                    norm.apply(&x, [scale, offset, mean, variance])
                }
                ("Identity", _) => Some(x),
                ("Relu", _) => clamp(x, 0.0, f64::INFINITY),
                ("Relu6", _) => clamp(x, 0.0, 6.0),
                ("Elu", _) => x.map_f64(&elu),
                ("LeakyRelu", _) => leaky_relu(&x, self.slope),
                ("Tanh", _) => x.unary(UnaryOp::Tanh),
                ("Sigmoid", _) => x.unary(UnaryOp::Logistic),
                ("GeluExact" | "GeluApproximate", _) => gelu(&x, name == "GeluApproximate"),
                _ => return Err(relit_eval::Fault::unsupported(format_args!("a fused {name}"))),
            };
            result.valid()
        })
    }
}

/// Adds the side inputs to the first result of a batch normalization, and applies an activation.
pub fn activate_first(
    results: Option<Vec<Tensor<'static>>>,
    sides: Vec<Tensor>,
    activation: &str,
) -> Result<Vec<Tensor<'static>>> {
    let mut results = results.valid()?;
    let names = sides.iter().map(|_| "Add").chain([activation]).collect();
    let first = Fused { names, args: sides, epsilon: 0.0, slope: 0.0, channels: Channels::Last }
        .apply(Some(results.remove(0)))?;
    results.insert(0, first);
    Ok(results)
}

pub fn gelu(x: &Tensor, is_approximate: bool) -> Output {
    use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};
    if is_approximate {
        return x.map_f64(&|x| 0.5 * x * (1.0 + (FRAC_2_PI.sqrt() * (x + 0.044715 * x.powi(3))).tanh()));
    }
    let tail = relit_numerics::Function::Erfc.apply(&x.binary(BinaryOp::Mul, &number(x, -FRAC_1_SQRT_2)?)?)?;
    x.binary(BinaryOp::Mul, &number(x, 0.5)?)?.binary(BinaryOp::Mul, &tail)
}

/// Local response normalization, across neighbouring channels.
pub struct LocalResponse {
    pub radius: i64,
    pub bias: f64,
    pub alpha: f64,
    pub beta: f64,
}

impl LocalResponse {
    fn neighbour_sums(&self, x: &Tensor) -> Output {
        let (radius, mut windows) = (self.radius.clamp(-1, *x.shape().last()?), vec![Window::new(1); x.rank()]);
        *windows.last_mut()? = Window { low: radius, high: radius, ..Window::new(2 * radius + 1) };
        pool(x, BinaryOp::Add, &windows, &x.element().of_i64(0))
    }

    fn norms(&self, x: &Tensor) -> Output {
        self.neighbour_sums(&x.cast(Element::F32)?.unary(UnaryOp::Square)?)?
            .map_f64(&|sum| self.bias + self.alpha * sum)
    }

    pub fn forward(&self, x: &Tensor) -> Output {
        formula([x, &self.norms(x)?], |[x, norm]| x * norm.powf(-self.beta))
    }

    pub fn backward(&self, gradient: &Tensor, x: &Tensor, y: &Tensor) -> Output {
        let norms = self.norms(x)?;
        let shared = self.neighbour_sums(&formula([&norms, gradient, y], |[norm, dy, y]| dy * y / norm)?)?;
        formula([gradient, x, &norms, &shared], |[dy, x, norm, shared]| {
            dy * norm.powf(-self.beta) - 2.0 * self.alpha * self.beta * x * shared
        })
    }
}

/// The loss of each row, and its gradient for the logits.
pub fn cross_entropy(logits: &Tensor, labels: &Tensor) -> Outputs<2> {
    let logits = logits.broadcast_to(&shape::broadcast(logits.shape(), labels.shape())?)?;
    let terms = softmax(&logits, true)?.unary(UnaryOp::Neg)?.binary(BinaryOp::Mul, labels)?;
    Some([reduce(&terms, BinaryOp::Add, vec![-1], false)?, softmax(&logits, false)?.binary(BinaryOp::Sub, labels)?])
}

pub fn sparse_cross_entropy(logits: &Tensor, labels: &Tensor) -> Outputs<2> {
    let (&[_, classes], element) = (logits.shape().as_array()?, logits.element());
    let loss = softmax(logits, true)?.gather(labels, 1, 1)?.unary(UnaryOp::Neg)?;
    let truth = one_hot(labels, classes, element.of_i64(1), element.of_i64(0), -1)?;
    Some([loss, softmax(logits, false)?.binary(BinaryOp::Sub, &truth)?])
}
