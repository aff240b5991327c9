//! Removes each chain of `unrealized_conversion_cast`s that ends in the types it started from, and each unused cast.

use relit_core_dialects::builtin::UnrealizedConversionCast;
use relit_rewrite::conversion::reconcile_casts;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("reconcile-unrealized-casts", "Remove conversion casts that cancel out", run);

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    let casts: Vec<Op> = root.walk::<UnrealizedConversionCast>(ir).into_iter().map(View::op).collect();
    reconcile_casts(ir, &casts);
    Ok(())
}
