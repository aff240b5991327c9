//! The update rules of TensorFlow's optimizers.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Steps};
use relit_tensorflow_dialects::tf::{self, Abs, Add, Greater, Heir, Maximum, Pow, Rsqrt, SelectV2, Sign, Sqrt, Square};

use super::update::update;

patterns! {
    pub static PATTERNS = [
        gradient_descent,
        momentum,
        keras_momentum,
        adagrad,
        adagrad_v2,
        proximal_adagrad,
        adam,
        rms_prop,
        centered_rms_prop,
        ftrl,
        ftrl_v2,
    ];
}

fn gradient_descent(op: Site<tf::ResourceApplyGradientDescent>) -> Rewrite {
    update(op, |f, [var, alpha, delta]| f.store(var, f.load(var) - alpha * delta))
}

fn momentum(op: Site<tf::ResourceApplyMomentum>) -> Rewrite {
    let nesterov = op.read(|op, ir| op.use_nesterov(ir));
    update(op, |f, [var, accum, lr, grad, momentum]| {
        let sum = f.load(accum) * momentum + grad;
        f.store(accum, sum);
        let step = if nesterov { grad * lr + sum * (momentum * lr) } else { sum * lr };
        f.store(var, f.load(var) - step);
    })
}

fn keras_momentum(op: Site<tf::ResourceApplyKerasMomentum>) -> Rewrite {
    let nesterov = op.read(|op, ir| op.use_nesterov(ir));
    update(op, |f, [var, accum, lr, grad, momentum]| {
        let (kept, descent) = (f.load(accum) * momentum, grad * lr);
        let velocity = kept - descent;
        f.store(accum, velocity);
        let step = if nesterov { velocity * momentum - descent } else { velocity };
        f.store(var, f.load(var) + step);
    })
}

/// Adagrad is its second version with an epsilon of zero.
fn adagrad(op: tf::ResourceApplyAdagrad, ir: &mut Ir) -> Rewrite {
    let epsilon = zero_like(op.grad(ir), ir)?;
    let new = tf::ResourceApplyAdagradV2::new(op.var(ir), op.accum(ir), op.lr(ir), epsilon, op.grad(ir));
    new.inherit_with_defaults(op, ir).replace(op, ir)
}

fn adagrad_v2(op: Site<tf::ResourceApplyAdagradV2>) -> Rewrite {
    require(op.read(|op, ir| op.update_slots(ir)))?;
    update(op, |f, [var, accum, lr, epsilon, grad]| {
        let sum = f.load(accum) + grad * grad;
        let step = lr * grad / (sum.unary(Sqrt::new) + epsilon);
        f.store(var, f.load(var) - step);
        f.store(accum, sum);
    })
}

fn proximal_adagrad(op: Site<tf::ResourceApplyProximalAdagrad>) -> Rewrite {
    update(op, |f, [var, accum, lr, l1, l2, grad]| {
        let (one, zero) = (f.number(1.0), f.number(0.0));
        let sum = f.load(accum) + grad.unary(Square::new);
        let rate = lr * sum.unary(Rsqrt::new);
        let moved = f.load(var) - grad * rate;
        let shrunk = moved.unary(Sign::new) * (moved.unary(Abs::new) - rate * l1).binary(Maximum::new, zero);
        let chosen = op.make(SelectV2::new(*l1.binary(Greater::new, zero), *shrunk, *moved).result(shrunk.ty()));
        f.store(var, chosen / one.binary(Add::new, rate * l2));
        f.store(accum, sum);
    })
}

fn adam(op: Site<tf::ResourceApplyAdam>) -> Rewrite {
    let nesterov = op.read(|op, ir| op.use_nesterov(ir));
    update(op, |f, [var, m, v, beta1_power, beta2_power, lr, beta1, beta2, epsilon, grad]| {
        let one = f.number(1.0);
        let rate = lr * ((one - beta2_power).unary(Sqrt::new) / (one - beta1_power));
        let mean = beta1 * f.load(m) + (one - beta1) * grad;
        let variance = beta2 * f.load(v) + (one - beta2) * grad.unary(Square::new);
        let direction = if nesterov { mean * beta1 + (one - beta1) * grad } else { mean };
        let step = rate * direction / (variance.unary(Sqrt::new) + epsilon);
        f.store(var, f.load(var) - step);
        f.store(m, mean);
        f.store(v, variance);
    })
}

fn rms_prop(op: Site<tf::ResourceApplyRMSProp>) -> Rewrite {
    update(op, |f, [var, ms, mom, lr, rho, momentum, epsilon, grad]| {
        let one = f.number(1.0);
        let mean_square = f.load(ms) * rho + grad.unary(Square::new) * (one - rho);
        f.store(ms, mean_square);
        let step = momentum * f.load(mom) + lr * grad / (mean_square + epsilon).unary(Sqrt::new);
        f.store(mom, step);
        f.store(var, f.load(var) - step);
    })
}

fn centered_rms_prop(op: Site<tf::ResourceApplyCenteredRMSProp>) -> Rewrite {
    update(op, |f, [var, mg, ms, mom, lr, rho, momentum, epsilon, grad]| {
        let one = f.number(1.0);
        let mean_square = grad * grad * (one - rho) + f.load(ms) * rho;
        f.store(ms, mean_square);
        let mean = grad * (one - rho) + f.load(mg) * rho;
        f.store(mg, mean);
        let step =
            momentum * f.load(mom) + lr * grad / (mean_square - mean.unary(Square::new) + epsilon).unary(Sqrt::new);
        f.store(mom, step);
        f.store(var, f.load(var) - step);
    })
}

/// FTRL is its second version with no shrinkage.
fn ftrl(op: tf::ResourceApplyFtrl, ir: &mut Ir) -> Rewrite {
    let &[var, accum, linear, grad, lr, l1, l2, lr_power] = op.operands(ir) else { return None };
    let new = tf::ResourceApplyFtrlV2::new(var, accum, linear, grad, lr, l1, l2, zero_like(grad, ir)?, lr_power);
    new.inherit_with_defaults(op, ir).replace(op, ir)
}

fn ftrl_v2(op: Site<tf::ResourceApplyFtrlV2>) -> Rewrite {
    let scaled = op.read(|op, ir| op.multiply_linear_by_lr(ir));
    let always_divides = op.read(|_, ir| {
        upstream_fault!(ir, "ftrl-divides-zero", "a weight that FTRL sets to 0 becomes 0 / 0 before its first gradient")
    });
    update(op, |f, [var, accum, linear, grad, lr, l1, l2, shrinkage, lr_power]| {
        let two = f.number(2.0);
        let times_lr = |term| if scaled { term * lr } else { term };
        let over_lr = |term| if scaled { term } else { term / lr };
        let shrunk = grad + two * (shrinkage * f.load(var));
        let sum = f.load(accum) + grad.unary(Square::new);
        let change = times_lr(shrunk)
            - over_lr(sum.binary(Pow::new, -lr_power) - f.load(accum).binary(Pow::new, -lr_power)) * f.load(var);
        f.store(linear, f.load(linear) + change);
        let quadratic = over_lr(sum.binary(Pow::new, -lr_power)) + times_lr(two * l2);
        let lowest = -times_lr(l1);
        let clipped = f.load(linear).clip(lowest, times_lr(l1));
        let excess = clipped - f.load(linear);
        let weight = excess / quadratic;
        f.store(var, if always_divides { weight } else { excess.equals(0.0).select(excess, weight) });
        f.store(accum, sum);
    })
}

fn zero_like(value: Value, ir: &mut Ir) -> Option<Value> {
    let zero = tf::splat(Type::tensor(&[], value.ty(ir).element()), 0)?;
    Some(tf::constant(ir, zero))
}
