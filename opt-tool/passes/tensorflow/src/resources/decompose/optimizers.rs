//! The update rules of TensorFlow's optimizers.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::formula::update;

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
    update(op, ir, |f, [var, alpha, delta]| f.assign(var, f.read(var) - alpha * delta))
}

fn momentum(op: tf::ResourceApplyMomentum, ir: &mut Ir) -> Rewrite {
    let nesterov = op.use_nesterov(ir);
    update(op, ir, |f, [var, accum, lr, grad, momentum]| {
        let sum = f.read(accum) * momentum + grad;
        f.assign(accum, sum);
        let step = if nesterov { grad * lr + sum * (momentum * lr) } else { sum * lr };
        f.assign(var, f.read(var) - step);
    })
}

fn keras_momentum(op: tf::ResourceApplyKerasMomentum, ir: &mut Ir) -> Rewrite {
    let nesterov = op.use_nesterov(ir);
    update(op, ir, |f, [var, accum, lr, grad, momentum]| {
        let (kept, descent) = (f.read(accum) * momentum, grad * lr);
        let velocity = kept - descent;
        f.assign(accum, velocity);
        let step = if nesterov { velocity * momentum - descent } else { velocity };
        f.assign(var, f.read(var) + step);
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
    op.update_slots(ir).then_some(())?;
    update(op, ir, |f, [var, accum, lr, epsilon, grad]| {
        let sum = f.read(accum) + grad * grad;
        let step = lr * grad / (sum.sqrt() + epsilon);
        f.assign(var, f.read(var) - step);
        f.assign(accum, sum);
    })
}

fn proximal_adagrad(op: tf::ResourceApplyProximalAdagrad, ir: &mut Ir) -> Rewrite {
    update(op, ir, |f, [var, accum, lr, l1, l2, grad]| {
        let (one, zero) = (f.number(1), f.number(0));
        let sum = f.read(accum) + grad.square();
        let rate = lr * f.op::<tf::Rsqrt>(&[sum]);
        let moved = f.read(var) - grad * rate;
        let shrunk = f.op::<tf::Sign>(&[moved]) * f.op::<tf::Maximum>(&[f.op::<tf::Abs>(&[moved]) - rate * l1, zero]);
        let chosen = f.op_like::<tf::SelectV2>(1, [f.op::<tf::Greater>(&[l1, zero]), shrunk, moved]);
        f.assign(var, chosen / f.op::<tf::Add>(&[one, rate * l2]));
        f.assign(accum, sum);
    })
}

fn adam(op: tf::ResourceApplyAdam, ir: &mut Ir) -> Rewrite {
    let nesterov = op.use_nesterov(ir);
    update(op, ir, |f, [var, m, v, beta1_power, beta2_power, lr, beta1, beta2, epsilon, grad]| {
        let one = f.number(1);
        let rate = lr * ((one - beta2_power).sqrt() / (one - beta1_power));
        let mean = beta1 * f.read(m) + (one - beta1) * grad;
        let variance = beta2 * f.read(v) + (one - beta2) * grad.square();
        let direction = if nesterov { mean * beta1 + (one - beta1) * grad } else { mean };
        let step = rate * direction / (variance.sqrt() + epsilon);
        f.assign(var, f.read(var) - step);
        f.assign(m, mean);
        f.assign(v, variance);
    })
}

fn rms_prop(op: tf::ResourceApplyRMSProp, ir: &mut Ir) -> Rewrite {
    update(op, ir, |f, [var, ms, mom, lr, rho, momentum, epsilon, grad]| {
        let one = f.number(1);
        let mean_square = f.read(ms) * rho + grad.square() * (one - rho);
        f.assign(ms, mean_square);
        let step = momentum * f.read(mom) + lr * grad / (mean_square + epsilon).sqrt();
        f.assign(mom, step);
        f.assign(var, f.read(var) - step);
    })
}

fn centered_rms_prop(op: tf::ResourceApplyCenteredRMSProp, ir: &mut Ir) -> Rewrite {
    update(op, ir, |f, [var, mg, ms, mom, lr, rho, momentum, epsilon, grad]| {
        let one = f.number(1);
        let mean_square = grad * grad * (one - rho) + f.read(ms) * rho;
        f.assign(ms, mean_square);
        let mean = grad * (one - rho) + f.read(mg) * rho;
        f.assign(mg, mean);
        let step = momentum * f.read(mom) + lr * grad / (mean_square - mean.square() + epsilon).sqrt();
        f.assign(mom, step);
        f.assign(var, f.read(var) - step);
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
        let two = f.number(2);
        let times_lr = |term| if scaled { term * lr } else { term };
        let over_lr = |term| if scaled { term } else { term / lr };
        let shrunk = grad + two * (shrinkage * f.read(var));
        let sum = f.read(accum) + grad.square();
        let change = times_lr(shrunk) - over_lr(sum.pow(-lr_power) - f.read(accum).pow(-lr_power)) * f.read(var);
        f.assign(linear, f.read(linear) + change);
        let quadratic = over_lr(sum.pow(-lr_power)) + times_lr(two * l2);
        let lowest = -times_lr(l1);
        let clipped = f.op_like::<tf::ClipByValue>(0, [f.read(linear), lowest, times_lr(l1)]);
        f.assign(var, (clipped - f.read(linear)) / quadratic);
        f.assign(accum, sum);
    })
}

fn zero_like(value: Value, ir: &mut Ir) -> Option<Value> {
    let zero = tf::splat(Type::tensor(&[], value.ty(ir).element()), 0)?;
    Some(tf::constant(ir, zero))
}
