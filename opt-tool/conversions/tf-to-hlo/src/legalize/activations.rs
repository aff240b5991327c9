//! Biases, activation functions and their gradients.

use relit_hlo::chlo::{BroadcastAdd, BroadcastDivide, BroadcastMaximum, BroadcastMultiply, BroadcastSubtract};
use relit_tensorflow_dialects::tf::kernels::Channels;

use super::arithmetic::{constant_like, folded_like};
use super::kit::*;

patterns! {
    pub static PATTERNS = [
        bias_add, elu, elu_grad, leaky_relu, leaky_relu_grad, relu, relu6, relu6_grad, relu_grad, sigmoid_grad,
        softplus, softplus_grad, softsign, softsign_grad,
    ];
}

/// The axis of the channels of `x`, by the op's `data_format`.
pub fn channel_axis<V: View>(op: Site<V>, x: Term) -> Option<usize> {
    let channels: Channels = op.read(|op, ir| op.op().attr_or_default(ir, "data_format"))?.read()?;
    Some(channels.layout(x.rank())?.feature)
}

fn bias_add(op: Site<tf::BiasAdd>) -> Rewrite {
    let [x, bias] = op.operands();
    let axis = channel_axis(op, x)?;
    finish(op, &[x + bias.along(x, axis)])
}

fn relu(op: Site<tf::Relu>) -> Rewrite {
    let [x] = op.operands();
    finish(op, &[x.scalar(0.0).with::<BroadcastMaximum>(x)])
}

fn relu_grad(op: Site<tf::ReluGrad>) -> Rewrite {
    let [gradient, x] = op.operands();
    finish(op, &[x.gt(x.filled(0.0)).select(gradient, gradient.filled(0.0))])
}

fn relu6(op: Site<tf::Relu6>) -> Rewrite {
    let [x] = op.operands();
    finish(op, &[x.clamp(x.scalar(0.0), x.scalar(6.0))])
}

fn relu6_grad(op: Site<tf::Relu6Grad>) -> Rewrite {
    let [gradient, x] = op.operands();
    finish(op, &[(x.gt(x.filled(0.0)) & x.lt(x.filled(6.0))).select(gradient, gradient.filled(0.0))])
}

/// `value` where `x` is positive, and `alpha` times that elsewhere.
fn leaking<'a>(value: Term<'a>, x: Term<'a>, alpha: f64) -> Term<'a> {
    let (alpha, zero) = (constant_like(x, alpha), constant_like(x, 0.0));
    let leaked = value * alpha;
    x.is(Direction::Gt, zero).select(value, leaked)
}

fn leaky_relu(op: Site<tf::LeakyRelu>) -> Rewrite {
    let [x] = op.operands();
    finish(op, &[leaking(x, x, op.read(tf::LeakyRelu::alpha))])
}

fn leaky_relu_grad(op: Site<tf::LeakyReluGrad>) -> Rewrite {
    let [gradient, x] = op.operands();
    finish(op, &[leaking(gradient, x, op.read(tf::LeakyReluGrad::alpha))])
}

fn elu(op: Site<tf::Elu>) -> Rewrite {
    let [x] = op.operands();
    finish(op, &[x.is(Direction::Gt, folded_like(x, 0.0)).select(x, x.expm1())])
}

/// Below zero, the slope is the output plus one.
fn elu_grad(op: Site<tf::EluGrad>) -> Rewrite {
    let [gradient, y] = op.operands();
    let scaled = || gradient * y.with::<BroadcastAdd>(y.scalar(1.0));
    if op.read(|_, ir| upstream_fault!(ir, "elu-slope-of-nan", "a lowered tf.EluGrad gives NaN for an output of NaN")) {
        return finish(op, &[y.against(Direction::Gt, y.scalar(0.0)).select(gradient, scaled())]);
    }
    finish(op, &[y.against(Direction::Lt, y.scalar(0.0)).select(scaled(), gradient)])
}

/// `dy * y * (1 - y)`.
fn sigmoid_grad(op: Site<tf::SigmoidGrad>) -> Rewrite {
    let [y, dy] = op.operands();
    if y.static_dims().is_some() && y.ty() == dy.ty() {
        return finish(op, &[dy * y * (y.filled(1.0) - y)]);
    }
    let (one, scaled) = (y.scalar(1.0), dy.with::<BroadcastMultiply>(y));
    finish(op, &[scaled.with::<BroadcastMultiply>(one.with::<BroadcastSubtract>(y))])
}

/// `log(1 + exp(x))`, in a form that cannot overflow.
fn softplus(op: Site<tf::Softplus>) -> Rewrite {
    let [x] = op.operands();
    finish(op, &[x.max(x.filled(0.0)) + (-x.abs()).exp().log1p()])
}

fn softplus_grad(op: Site<tf::SoftplusGrad>) -> Rewrite {
    let [gradient, x] = op.operands();
    finish(op, &[gradient * x.unary(hlo::Logistic::new)])
}

fn softsign(op: Site<tf::Softsign>) -> Rewrite {
    let [x] = op.operands();
    finish(op, &[x / (x.filled(1.0) + x.abs())])
}

fn softsign_grad(op: Site<tf::SoftsignGrad>) -> Rewrite {
    let [gradient, x] = op.operands();
    let divisor = x.scalar(1.0).with::<BroadcastAdd>(x.abs());
    finish(op, &[gradient.with::<BroadcastDivide>(divisor * divisor)])
}
