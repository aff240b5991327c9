//! StableHLO's own passes. What other crates need too is in `relit_hlo`: the lowering of `chlo`, shape refinement,
//! and the simplifications that `mhlo` shares.

pub mod composites;
pub mod expand;
pub mod optimize;
pub mod quantized;
pub mod shapes;
pub mod testing;
pub mod twins;

use relit_hlo::stablehlo::{Add, Return};
use relit_rewrite::prelude::*;

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &composites::TO_CALL,
    &composites::WRAP,
    &expand::chlo::PASS,
    &expand::chlo::PIPELINE,
    &expand::compatibility::PASS,
    &expand::complex_math::PASS,
    &expand::deprecated::PASS,
    &optimize::BOTH,
    &optimize::FOLDER,
    &optimize::SIMPLIFICATION,
    &quantized::qdq::COMPOSE,
    &quantized::qdq::DECOMPOSE,
    &quantized::to_math::PASS,
    &shapes::assertions::PASS,
    &shapes::dynamism::PASS,
    &shapes::constraints::PASS,
    &shapes::legalize::PASS,
    &shapes::refine::ARGUMENTS,
    &shapes::refine::SHAPES,
    &testing::broadcast::PASS,
    &testing::infer::PASS,
    &testing::speculation::PASS,
    &twins::FROM_MHLO,
    &twins::TO_MHLO,
];

/// The body of a reduction that adds such elements.
fn sum_region(element: Type, ir: &mut Ir) -> Region {
    let region = ir.new_region();
    let body = ir.add_block(region, &[Type::tensor(&[], element); 2]);
    ir.at(Place::End(body), |ir| {
        let sum = Add::new(body.arg(ir, 0), body.arg(ir, 1)).value(ir);
        Return::new([sum]).insert(ir);
    });
    region
}
