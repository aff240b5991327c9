//! Works out shapes with `stablehlo` ops, and asserts that two shapes broadcast. The regions that assumed so stay.

use relit_core_dialects::func::Func;
use relit_core_dialects::shape;
use relit_hlo::shape_assertion;
use relit_hlo::stablehlo::{Constant, CustomCall, Site, Slice};
use relit_rewrite::prelude::*;

use super::legalize::{aligned_shapes, legalize};

pub static PASS: Pass = pass!(
    "tf-stablehlo-convert-shape-to-stablehlo-with-constraints",
    "Work out shapes with stablehlo ops, and turn constraints into assertions",
    run
);

patterns! {
    static PATTERNS = [assert_each_axis];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let may_stay = |op: Op, ir: &Ir| {
        op.is::<shape::ConstWitness>(ir) || op.is::<shape::Assuming>(ir) || op.is::<shape::AssumingYield>(ir)
    };
    legalize(function, Some(&PATTERNS), may_stay, ir)
}

/// Two sizes broadcast if they are equal, or if either is 1.
fn assert_each_axis(op: Site<shape::CstrBroadcastable>) -> Rewrite {
    require(op.all_operands().len() == 2)?;
    let &[a, b] = &aligned_shapes(op)?[..] else { return None };
    let ty = a.ty();
    let ones = op.build(|ir| Constant::splat(ir, ty, 1.0));
    let fits = a.equals(ones) | b.equals(ones) | a.equals(b);
    let flag = fits.like(&[1]);
    let mut holds = op.build(|ir| Constant::splat(ir, flag, 1.0));
    for axis in 0..relit_hlo::types::dims(a.ty())[0] {
        let slice = Slice::new(*fits).start_indices(&[axis]).limit_indices(&[axis + 1]).strides(&[1]);
        holds = holds & op.make(slice.result(flag));
    }
    let holds = holds.reshape(&[]);
    op.edit(|op, ir| {
        let assertion = CustomCall::new([*holds]).call_target_name(shape_assertion::TARGET).has_side_effect(true);
        assertion.annotate("error_message", "Shape assertion failed").insert(ir);
        shape::ConstWitness::new().passing(true).replace(op, ir)
    })
}
