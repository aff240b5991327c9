//! Batch normalization.

use BinaryOp::{Add, Div, Mul, Sub};

use super::prelude::*;
use crate::stablehlo::{BatchNormGrad, BatchNormInference, BatchNormTraining};

type Maybe = Option<Tensor<'static>>;

/// An operand, and arithmetic on its features.
struct Features<'a> {
    x: &'a Tensor<'static>,
    axis: usize,
    epsilon: f64,
}

impl<'a> Features<'a> {
    fn of(op: Op, ir: &Ir, args: &'a Operands) -> Result<Features<'a>> {
        let op = BatchNormInference::wrap(op);
        Ok(Features { x: args.tensor(op.operand(ir))?, axis: op.feature_index(ir) as usize, epsilon: op.epsilon(ir) })
    }

    /// Combines each element with the value of its feature.
    fn apply(&self, x: &Tensor, operator: BinaryOp, values: &Tensor) -> Maybe {
        let mut shape = vec![1; self.x.rank() - self.axis];
        shape[0] = self.x.shape()[self.axis];
        x.binary(operator, &values.borrowed().reshape(&shape)?)
    }

    fn number(&self, value: f64) -> Maybe {
        Tensor::scalar(&self.x.element().of_f64(value))
    }

    fn sum(&self, x: &Tensor) -> Maybe {
        x.reduce(Add, &(0..x.rank()).filter(|&axis| axis != self.axis).collect::<Vec<_>>(), false)
    }

    fn averaged(&self, sum: &Tensor) -> Maybe {
        sum.binary(Div, &self.number(self.x.len() as f64 / self.x.shape()[self.axis] as f64)?)
    }

    fn deviation(&self, variance: &Tensor) -> Maybe {
        variance.binary(Add, &self.number(self.epsilon)?)?.unary(UnaryOp::Sqrt)
    }

    fn standardized(&self, mean: &Tensor, variance: &Tensor) -> Maybe {
        self.apply(&self.apply(self.x, Sub, mean)?, Div, &self.deviation(variance)?)
    }

    fn normalized(&self, [scale, offset, mean, variance]: [&Tensor; 4]) -> Maybe {
        self.apply(&self.apply(&self.standardized(mean, variance)?, Mul, scale)?, Add, offset)
    }
}

pub fn inference(op: BatchNormInference, ir: &Ir, args: &Operands) -> Computed {
    let (scale, offset) = (args.tensor(op.scale(ir))?, args.tensor(op.offset(ir))?);
    let (mean, variance) = (args.tensor(op.mean(ir))?, args.tensor(op.variance(ir))?);
    Features::of(*op, ir, args)?.normalized([scale, offset, mean, variance]).or_undefined(MISFIT)
}

pub fn training(op: BatchNormTraining, ir: &Ir, args: &Operands) -> Result<[Tensor<'static>; 3]> {
    let (it, scale, offset) = (Features::of(*op, ir, args)?, args.tensor(op.scale(ir))?, args.tensor(op.offset(ir))?);
    let compute = || {
        let mean = it.averaged(&it.sum(it.x)?)?;
        let variance = it.averaged(&it.sum(&it.apply(it.x, Sub, &mean)?.unary(UnaryOp::Square)?)?)?;
        Some([it.normalized([scale, offset, &mean, &variance])?, mean, variance])
    };
    compute().or_undefined(MISFIT)
}

pub fn gradient(op: BatchNormGrad, ir: &Ir, args: &Operands) -> Result<[Tensor<'static>; 3]> {
    let (it, scale, given) =
        (Features::of(*op, ir, args)?, args.tensor(op.scale(ir))?, args.tensor(op.grad_output(ir))?);
    let (mean, variance) = (args.tensor(op.mean(ir))?, args.tensor(op.variance(ir))?);
    let compute = || {
        let standardized = it.standardized(mean, variance)?;
        let (of_scale, of_offset) = (it.sum(&given.binary(Mul, &standardized)?)?, it.sum(given)?);
        let through_variance = it.apply(&standardized, Mul, &it.averaged(&of_scale)?)?;
        let centered = it.apply(given, Sub, &it.averaged(&of_offset)?)?.binary(Sub, &through_variance)?;
        Some([it.apply(&centered, Mul, &scale.binary(Div, &it.deviation(variance)?)?)?, of_scale, of_offset])
    };
    compute().or_undefined(MISFIT)
}
