//! The steps of the optimizers. Each rule gives the new value of one weight and of its slots, from its gradient.

use relit_numerics::formulas;

use super::*;

/// The variables that a step changes, and their gradient. A sparse gradient has slices for some `rows` only.
pub struct Step<'a, const N: usize> {
    variables: [&'a Variable; N],
    gradient: &'a Tensor<'a>,
    rows: Option<Vec<i64>>,
}

pub fn dense<'a, const N: usize>(variables: [&'a Variable; N], gradient: &'a Tensor) -> Step<'a, N> {
    Step { variables, gradient, rows: None }
}

pub fn sparse<'a, const N: usize>(variables: [&'a Variable; N], gradient: &'a Tensor, rows: Vec<i64>) -> Step<'a, N> {
    Step { variables, gradient, rows: Some(rows) }
}

impl<const N: usize> Step<'_, N> {
    /// `rule` gets the variables and then the gradient, so `M` is `N + 1`.
    fn run<const M: usize>(self, rule: impl Fn([f64; M]) -> [f64; N]) -> Result<()> {
        let stepped = |old: &[Tensor], gradient: &Tensor| {
            require(old.iter().all(|old| old.shape() == gradient.shape()))?;
            formulas(std::array::from_fn(|at| old.get(at).unwrap_or(gradient)), &rule).map(Vec::from)
        };
        let step = |values: &[Tensor]| match &self.rows {
            None => stepped(values, self.gradient),
            Some(rows) => by_rows(values, self.gradient, rows, &stepped),
        };
        let is_repeated = |at: usize| self.variables[..at].iter().any(|earlier| earlier.is(self.variables[at]));
        (!(0..N).any(is_repeated)).or_undefined("one variable has two roles")?;
        let held: Vec<Datum> = self.variables.iter().map(|variable| variable.read()).collect::<Result<_>>()?;
        let values: Vec<Tensor> = held.iter().map(|datum| Ok(datum.tensor()?.borrowed())).collect::<Result<_>>()?;
        self.variables.iter().zip(step(&values).valid()?).for_each(|(variable, new)| variable.assign(new));
        Ok(())
    }
}

type Stepped<'a> = &'a dyn Fn(&[Tensor], &Tensor) -> Option<Vec<Tensor<'static>>>;

/// A row that is named again takes another step, so each round ends before a repeat.
fn by_rows(values: &[Tensor], gradient: &Tensor, rows: &[i64], stepped: Stepped) -> Option<Vec<Tensor<'static>>> {
    require(gradient.shape().first() == Some(&(rows.len() as i64)))?;
    let (mut values, mut start): (Vec<_>, _) = (values.iter().map(|it| it.borrowed().into_owned()).collect(), 0);
    while start < rows.len() {
        let mut seen = relit_ir::Set::new();
        let end = start + rows[start..].iter().take_while(|&&row| seen.insert(row)).count();
        let (indices, slices) = (vector(&rows[start..end], Element::I64)?, Vec::from_iter(start as i64..end as i64));
        let old: Vec<_> = values.iter().map(|all| all.gather(&indices, 0, 0)).collect::<Option<_>>()?;
        for (all, new) in values.iter_mut().zip(stepped(&old, &picked(gradient, &slices, 0)?)?) {
            *all = scatter_rows(all, &indices, &new, None)?;
        }
        start = end;
    }
    Some(values)
}

fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

/// Moves a weight toward zero by its L1 and L2 penalties.
fn shrunk(weight: f64, rate: f64, [l1, l2]: [f64; 2]) -> f64 {
    let moved = if l1 > 0.0 && !weight.is_nan() { sign(weight) * (weight.abs() - rate * l1).max(0.0) } else { weight };
    moved / (1.0 + rate * l2)
}

/// Moves an average toward `value`, keeping the share `decay` of it.
fn decayed(average: f64, value: f64, decay: f64) -> f64 {
    average + (value - average) * (1.0 - decay)
}

impl Step<'_, 1> {
    pub fn descend(self, rate: f64) -> Result<()> {
        self.run(|[weight, gradient]| [weight - rate * gradient])
    }

    pub fn proximal_descend(self, rate: f64, penalties: [f64; 2]) -> Result<()> {
        self.run(|[weight, gradient]| [shrunk(weight - rate * gradient, rate, penalties)])
    }
}

impl Step<'_, 2> {
    pub fn momentum(self, rate: f64, momentum: f64, is_nesterov: bool) -> Result<()> {
        self.run(|[weight, speed, gradient]| {
            let speed = speed * momentum + gradient;
            [weight - rate * if is_nesterov { gradient + speed * momentum } else { speed }, speed]
        })
    }

    pub fn keras_momentum(self, rate: f64, momentum: f64, is_nesterov: bool) -> Result<()> {
        self.run(|[weight, speed, gradient]| {
            let speed = speed * momentum - rate * gradient;
            [weight + if is_nesterov { speed * momentum - rate * gradient } else { speed }, speed]
        })
    }

    pub fn adagrad(self, rate: f64, epsilon: f64, updates_slot: bool) -> Result<()> {
        self.run(|[weight, squares, gradient]| {
            let squares = if updates_slot { squares + gradient * gradient } else { squares };
            [weight - rate * gradient / (squares.sqrt() + epsilon), squares]
        })
    }

    pub fn proximal_adagrad(self, rate: f64, penalties: [f64; 2]) -> Result<()> {
        self.run(|[weight, squares, gradient]| {
            let squares = squares + gradient * gradient;
            let rate = rate / squares.sqrt();
            [shrunk(weight - rate * gradient, rate, penalties), squares]
        })
    }

    pub fn add_sign(self, rate: f64, alpha: f64, sign_decay: f64, decay: f64) -> Result<()> {
        self.run(|[weight, mean, gradient]| {
            let mean = decayed(mean, gradient, decay);
            [weight - rate * (alpha + sign_decay * sign(gradient) * sign(mean)) * gradient, mean]
        })
    }

    pub fn power_sign(self, rate: f64, log_base: f64, sign_decay: f64, decay: f64) -> Result<()> {
        self.run(|[weight, mean, gradient]| {
            let mean = decayed(mean, gradient, decay);
            [weight - rate * (log_base * sign_decay * sign(gradient) * sign(mean)).exp() * gradient, mean]
        })
    }
}

impl Step<'_, 3> {
    pub fn adam(self, rate: f64, decays: [f64; 2], powers: [f64; 2], epsilon: f64, is_nesterov: bool) -> Result<()> {
        let rate = rate * (1.0 - powers[1]).sqrt() / (1.0 - powers[0]);
        self.run(|[weight, mean, square, gradient]| {
            let (mean, square) = (decayed(mean, gradient, decays[0]), decayed(square, gradient * gradient, decays[1]));
            let direction = if is_nesterov { decayed(mean, gradient, decays[0]) } else { mean };
            [weight - rate * direction / (square.sqrt() + epsilon), mean, square]
        })
    }

    pub fn adamax(self, rate: f64, decays: [f64; 2], power: f64, epsilon: f64) -> Result<()> {
        self.run(|[weight, mean, peak, gradient]| {
            let (mean, peak) = (decayed(mean, gradient, decays[0]), (decays[1] * peak).max(gradient.abs()));
            [weight - rate / (1.0 - power) * mean / (peak + epsilon), mean, peak]
        })
    }

    pub fn adadelta(self, rate: f64, decay: f64, epsilon: f64) -> Result<()> {
        self.run(|[weight, square, moves, gradient]| {
            let square = decayed(square, gradient * gradient, decay);
            let update = ((moves + epsilon) / (square + epsilon)).sqrt() * gradient;
            [weight - rate * update, square, decayed(moves, update * update, decay)]
        })
    }

    pub fn dual_averaging(self, rate: f64, [l1, l2]: [f64; 2], steps: f64) -> Result<()> {
        self.run(|[_, sum, squares, gradient]| {
            let (sum, squares) = (sum + gradient, squares + gradient * gradient);
            [-rate * shrunk(sum, steps, [l1, 0.0]) / (l2 * steps * rate + squares.sqrt()), sum, squares]
        })
    }

    pub fn rms_prop(self, rate: f64, decay: f64, momentum: f64, epsilon: f64) -> Result<()> {
        self.run(|[weight, square, speed, gradient]| {
            let square = decayed(square, gradient * gradient, decay);
            let speed = speed * momentum + rate * gradient / (square + epsilon).sqrt();
            [weight - speed, square, speed]
        })
    }

    /// With `scales_linear`, the linear slot is kept multiplied by the rate.
    pub fn ftrl(self, rate: f64, [l1, l2, shrinkage]: [f64; 3], power: f64, scales_linear: bool) -> Result<()> {
        let has_rate = rate > 0.0 || scales_linear && rate == 0.0;
        (has_rate && [l1, l2, shrinkage, -power].iter().all(|&setting| setting >= 0.0))
            .or_trap("a setting has the wrong sign")?;
        let scale = if scales_linear { rate } else { 1.0 };
        self.run(|[weight, squares, linear, gradient]| {
            let new_squares = squares + gradient * gradient;
            let (old, new) = (squares.powf(-power) * (scale / rate), new_squares.powf(-power) * (scale / rate));
            let linear = linear + scale * (gradient + 2.0 * shrinkage * weight) - (new - old) * weight;
            let weight = if linear.abs() > l1 * scale || linear.is_nan() {
                (sign(linear) * l1 * scale - linear) / (new + 2.0 * l2 * scale)
            } else {
                0.0
            };
            [weight, new_squares, linear]
        })
    }
}

impl Step<'_, 4> {
    pub fn centered_rms_prop(self, rate: f64, decay: f64, momentum: f64, epsilon: f64) -> Result<()> {
        self.run(|[weight, mean, square, speed, gradient]| {
            let (mean, square) = (decayed(mean, gradient, decay), decayed(square, gradient * gradient, decay));
            let speed = speed * momentum + rate * gradient / (square - mean * mean + epsilon).sqrt();
            [weight - speed, mean, square, speed]
        })
    }
}
