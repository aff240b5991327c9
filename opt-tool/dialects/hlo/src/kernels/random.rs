//! Random numbers. The specification leaves their values open, so they are not those of XLA.

use fastrand::Rng as Generator;

use super::prelude::*;
use crate::mhlo::XlaRngGetAndUpdateState;
use crate::stablehlo::{Rng, RngBitGenerator, RngDistribution};

/// How many times a run has asked for numbers.
#[derive(Default)]
struct Counter(u64);

pub fn rng(op: Rng, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    args.note_unspecified();
    let (a, b, element) = (args.scalar(op.a(ir))?, args.scalar(op.b(ir))?, args.element(op.result(ir))?);
    let Counter(count) = machine.state();
    *count += 1;
    let (mut generator, (low, high)) = (Generator::with_seed(*count), (a.to_f64(), b.to_f64()));
    let mut draw = || match (op.rng_distribution(ir), element) {
        (RngDistribution::Normal, _) => {
            let radius = (-2.0 * (1.0 - generator.f64()).ln()).sqrt();
            element.of_f64(low + high * radius * (std::f64::consts::TAU * generator.f64()).cos())
        }
        (_, Element::Float(_)) => element.of_f64(low + (high - low) * generator.f64()),
        _ => element.of_f64((low + (high - low) * generator.f64()).floor()),
    };
    // Rounding may reach the upper bound of a uniform distribution, which is left out.
    let is_uniform = op.rng_distribution(ir) == RngDistribution::Uniform;
    let value = |_: &[i64]| Some(draw()).map(|value| if is_uniform && value == b { a.clone() } else { value });
    Tensor::from_fn(&args.ints(op.shape(ir))?, element, value).or_undefined(MISFIT)
}

fn random_bits(shape: &[i64], element: Element, generator: &mut Generator) -> Computed {
    let bits = Element::Int { width: element.part_width(), signed: true };
    Tensor::from_fn(shape, bits, |_| Some(bits.of_i64(generator.i64(..))))
        .and_then(|bits| bits.bitcast(element))
        .valid()
}

pub fn rng_bit_generator(op: RngBitGenerator, ir: &Ir, args: &Operands) -> Result<[Tensor<'static>; 2]> {
    args.note_unspecified();
    let state = args.tensor(op.initial_state(ir))?;
    let stir = |seed: u64, &byte: &u8| Generator::with_seed(seed ^ u64::from(byte)).u64(..);
    let mut generator = Generator::with_seed(state.expanded_data().valid()?.iter().fold(0, stir));
    let shape = op.output(ir).ty(ir).shape().valid()?;
    let next_state = random_bits(state.shape(), state.element(), &mut generator)?;
    Ok([next_state, random_bits(shape, args.element(op.output(ir))?, &mut generator)?])
}

pub fn advance_state(op: XlaRngGetAndUpdateState, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    args.note_unspecified();
    let Counter(count) = machine.state();
    let before = std::mem::replace(count, count.wrapping_add(op.delta(ir) as u64));
    Tensor::from_i64s(&[2], args.element(op.result(ir))?, [before as i64, 0]).valid()
}
