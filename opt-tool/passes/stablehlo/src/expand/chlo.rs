//! Lowers `chlo`.

use relit_core_dialects::func::Func;
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;

use crate::shapes::legalize;

pub static PASS: Pass = pass!("chlo-legalize-to-stablehlo", "Lower chlo to stablehlo and shape ops", run);

pub static PIPELINE: Pass =
    relit_rewrite::pipeline!("chlo-pre-serialization-pipeline", "Lower chlo to nothing but stablehlo", stages);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    relit_hlo::chlo::lower(ir, function)
}

fn stages(_: &(), pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add(&PASS).add_with(&legalize::PASS, legalize::Options { legalize_constraints: true });
}
