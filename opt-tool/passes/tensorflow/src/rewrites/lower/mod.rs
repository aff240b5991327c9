//! Lowers composite ops to simpler ops of the same dialect, so that a backend has fewer to implement.
//! An op stays if its rule needs a rank, a size or a constant that is not known.

mod arrays;
mod blocks;
mod math;
mod nn;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

use super::lower_quantized;
use crate::formula::{apply, with_rules};

pub static PASS: Pass = pass!("test-tf-lower-tf", "Lower composite ops to simpler TensorFlow ops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    patterns().apply_greedily(ir, function);
    Ok(())
}

pub fn patterns() -> Patterns<'static> {
    let mut patterns = with_rules(with_rules(lower_quantized::patterns(), arrays::MOVES), blocks::MOVES);
    // These compute, which strings, variants, references and quantized numbers cannot.
    for &(root, rule) in [math::RULES, nn::RULES, arrays::RULES, blocks::RULES].into_iter().flatten() {
        patterns = patterns.with_root(root, move |op, ir| {
            let mut values = op.operands(ir).iter().chain(op.results(ir));
            require(values.all(|value| value.ty(ir).element().as_element().is_some()))?;
            apply(rule, op, ir)
        });
    }
    patterns
}
