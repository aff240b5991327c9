//! Wrong rewrites that the test suites of upstream tools require. They are off unless an [`Ir`](crate::Ir) has them on.

#[doc(hidden)]
pub use linkme;

/// What one [`upstream_fault!`](crate::upstream_fault) says.
pub struct UpstreamFault {
    pub name: &'static str,
    pub what_goes_wrong: &'static str,
}

/// Every mark in the program, in no order. The linker gathers them, so they cost nothing at start-up.
#[linkme::distributed_slice]
pub static UPSTREAM_FAULTS: [UpstreamFault];

/// Marks a wrong rewrite, and says whether to make it.
///
/// ```
/// # use relit_ir::{Ir, upstream_fault};
/// fn may_negate_comparison(ir: &Ir, has_nans: bool) -> bool {
///     !has_nans || upstream_fault!(ir, "negated-comparison", "not(a < b) becomes a >= b, which differs for NaN")
/// }
/// ```
#[macro_export]
macro_rules! upstream_fault {
    ($ir:expr, $name:literal, $what_goes_wrong:literal $(,)?) => {{
        #[$crate::faults::linkme::distributed_slice($crate::faults::UPSTREAM_FAULTS)]
        #[linkme(crate = $crate::faults::linkme)]
        static MARK: $crate::faults::UpstreamFault =
            $crate::faults::UpstreamFault { name: $name, what_goes_wrong: $what_goes_wrong };
        $ir.has_upstream_faults()
    }};
}
