//! The update rules of TensorFlow's optimizers.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Abs, Add, Greater, Maximum, Pow, Rsqrt, SelectV2, Sign, Sqrt, Square};

use super::update::update;

pub fn patterns() -> Patterns<'static> {
    Patterns::new()
        .with(gradient_descent)
        .with(momentum)
        .with(keras_momentum)
        .with(adagrad)
        .with(adagrad_v2)
        .with(proximal_adagrad)
        .with(adam)
        .with(rms_prop)
        .with(centered_rms_prop)
        .with(ftrl)
        .with(ftrl_v2)
}

fn gradient_descent(op: tf::ResourceApplyGradientDescent, ir: &mut Ir) -> Rewrite {
    update(op, ir, |f, [var, alpha, delta]| f.store(var, f.load(var) - alpha * delta))
}

fn momentum(op: tf::ResourceApplyMomentum, ir: &mut Ir) -> Rewrite {
    let nesterov = op.use_nesterov(ir);
    update(op, ir, |f, [var, accum, lr, grad, momentum]| {
        let sum = f.load(accum) * momentum + grad;
        f.store(accum, sum);
        let step = if nesterov { grad * lr + sum * (momentum * lr) } else { sum * lr };
        f.store(var, f.load(var) - step);
    })
}

fn keras_momentum(op: tf::ResourceApplyKerasMomentum, ir: &mut Ir) -> Rewrite {
    let nesterov = op.use_nesterov(ir);
    update(op, ir, |f, [var, accum, lr, grad, momentum]| {
        let (kept, descent) = (f.load(accum) * momentum, grad * lr);
        let velocity = kept - descent;
        f.store(accum, velocity);
        let step = if nesterov { velocity * momentum - descent } else { velocity };
        f.store(var, f.load(var) + step);
    })
}

/// Adagrad is its second version with an epsilon of zero.
fn adagrad(op: tf::ResourceApplyAdagrad, ir: &mut Ir) -> Rewrite {
    let attrs = tf::attrs_with_defaults(*op, ir);
    let mut operands = op.operands(ir).to_vec();
    operands.insert(3, zero_like(op.grad(ir), ir)?);
    tf::ResourceApplyAdagradV2::build().operands(operands).attrs(attrs).replace(op, ir)
}

fn adagrad_v2(op: tf::ResourceApplyAdagradV2, ir: &mut Ir) -> Rewrite {
    require(op.update_slots(ir))?;
    update(op, ir, |f, [var, accum, lr, epsilon, grad]| {
        let sum = f.load(accum) + grad * grad;
        let step = lr * grad / (sum.unary::<Sqrt>() + epsilon);
        f.store(var, f.load(var) - step);
        f.store(accum, sum);
    })
}

fn proximal_adagrad(op: tf::ResourceApplyProximalAdagrad, ir: &mut Ir) -> Rewrite {
    update(op, ir, |f, [var, accum, lr, l1, l2, grad]| {
        let (one, zero) = (f.number(1.0), f.number(0.0));
        let sum = f.load(accum) + grad.unary::<Square>();
        let rate = lr * sum.unary::<Rsqrt>();
        let moved = f.load(var) - grad * rate;
        let shrunk = moved.unary::<Sign>() * (moved.unary::<Abs>() - rate * l1).binary::<Maximum>(zero);
        let chosen = f.typed::<SelectV2>(&[l1.binary::<Greater>(zero), shrunk, moved], shrunk.ty());
        f.store(var, chosen / one.binary::<Add>(rate * l2));
        f.store(accum, sum);
    })
}

fn adam(op: tf::ResourceApplyAdam, ir: &mut Ir) -> Rewrite {
    let nesterov = op.use_nesterov(ir);
    update(op, ir, |f, [var, m, v, beta1_power, beta2_power, lr, beta1, beta2, epsilon, grad]| {
        let one = f.number(1.0);
        let rate = lr * ((one - beta2_power).unary::<Sqrt>() / (one - beta1_power));
        let mean = beta1 * f.load(m) + (one - beta1) * grad;
        let variance = beta2 * f.load(v) + (one - beta2) * grad.unary::<Square>();
        let direction = if nesterov { mean * beta1 + (one - beta1) * grad } else { mean };
        let step = rate * direction / (variance.unary::<Sqrt>() + epsilon);
        f.store(var, f.load(var) - step);
        f.store(m, mean);
        f.store(v, variance);
    })
}

fn rms_prop(op: tf::ResourceApplyRMSProp, ir: &mut Ir) -> Rewrite {
    update(op, ir, |f, [var, ms, mom, lr, rho, momentum, epsilon, grad]| {
        let one = f.number(1.0);
        let mean_square = f.load(ms) * rho + grad.unary::<Square>() * (one - rho);
        f.store(ms, mean_square);
        let step = momentum * f.load(mom) + lr * grad / (mean_square + epsilon).unary::<Sqrt>();
        f.store(mom, step);
        f.store(var, f.load(var) - step);
    })
}

fn centered_rms_prop(op: tf::ResourceApplyCenteredRMSProp, ir: &mut Ir) -> Rewrite {
    update(op, ir, |f, [var, mg, ms, mom, lr, rho, momentum, epsilon, grad]| {
        let one = f.number(1.0);
        let mean_square = grad * grad * (one - rho) + f.load(ms) * rho;
        f.store(ms, mean_square);
        let mean = grad * (one - rho) + f.load(mg) * rho;
        f.store(mg, mean);
        let step =
            momentum * f.load(mom) + lr * grad / (mean_square - mean.unary::<Square>() + epsilon).unary::<Sqrt>();
        f.store(mom, step);
        f.store(var, f.load(var) - step);
    })
}

/// FTRL is its second version with no shrinkage.
fn ftrl(op: tf::ResourceApplyFtrl, ir: &mut Ir) -> Rewrite {
    let attrs = tf::attrs_with_defaults(*op, ir);
    let mut operands = op.operands(ir).to_vec();
    operands.insert(7, zero_like(op.grad(ir), ir)?);
    tf::ResourceApplyFtrlV2::build().operands(operands).attrs(attrs).replace(op, ir)
}

fn ftrl_v2(op: tf::ResourceApplyFtrlV2, ir: &mut Ir) -> Rewrite {
    let scaled = op.multiply_linear_by_lr(ir);
    update(op, ir, |f, [var, accum, linear, grad, lr, l1, l2, shrinkage, lr_power]| {
        let two = f.number(2.0);
        let times_lr = |term| if scaled { term * lr } else { term };
        let over_lr = |term| if scaled { term } else { term / lr };
        let shrunk = grad + two * (shrinkage * f.load(var));
        let sum = f.load(accum) + grad.unary::<Square>();
        let change = times_lr(shrunk)
            - over_lr(sum.binary::<Pow>(-lr_power) - f.load(accum).binary::<Pow>(-lr_power)) * f.load(var);
        f.store(linear, f.load(linear) + change);
        let quadratic = over_lr(sum.binary::<Pow>(-lr_power)) + times_lr(two * l2);
        let lowest = -times_lr(l1);
        let clipped = f.load(linear).clip(lowest, times_lr(l1));
        f.store(var, (clipped - f.load(linear)) / quadratic);
        f.store(accum, sum);
    })
}

fn zero_like(value: Value, ir: &mut Ir) -> Option<Value> {
    let zero = tf::splat(Type::tensor(&[], value.ty(ir).element()), 0)?;
    Some(tf::constant(ir, zero))
}
