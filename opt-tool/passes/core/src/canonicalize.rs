//! Folds, erases dead code and applies every op's canonicalization patterns, until nothing changes.

use relit_rewrite::pass::for_each_isolated;
use relit_rewrite::prelude::*;
use relit_rewrite::{Pattern, Simplify};

pub static PASS: Pass<Options> =
    pass!("canonicalize", "Fold ops and rewrite them to their canonical forms", run).titled("Canonicalizer");

options! {
    pub struct Options {
        /// Start with the first op rather than the last
        top_down: bool = true,
        /// How much to tidy control flow
        region_simplify: Simplify,
        /// Rounds over the IR, or -1 for no limit
        max_iterations: i64 = 10,
        /// Pattern applications in one round, or -1 for no limit
        max_num_rewrites: i64 = -1,
        /// Fail if the last round still changed something
        test_convergence: bool,
        /// Names of patterns not to apply
        disable_patterns: Vec<String>,
        /// Names of the only patterns to apply
        enable_patterns: Vec<String>,
    }
}

fn run(root: Op, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let (options, limit) = (&**cx, |count| usize::try_from(count).unwrap_or(usize::MAX));
    let driver = Greedy {
        top_down: options.top_down,
        max_iterations: limit(options.max_iterations),
        max_rewrites: limit(options.max_num_rewrites),
        simplify: options.region_simplify,
        ..Greedy::default()
    };
    let canonicalize = |ir: &mut Ir, op: Op| {
        let converged = driver.run(ir, op, Canonicalization::only(|_, pattern| options.allows(pattern)))?;
        ensure!(op, ir, converged || !options.test_convergence, "did not converge in {} rounds", driver.max_iterations);
        Ok(())
    };
    // A limit on rewrites is for all functions together.
    if driver.max_rewrites == usize::MAX { for_each_isolated(ir, root, &canonicalize) } else { canonicalize(ir, root) }
}

impl Options {
    fn allows(&self, pattern: &Pattern) -> bool {
        let is_in = |names: &[String]| names.iter().any(|name| name == pattern.name());
        !is_in(&self.disable_patterns) && (self.enable_patterns.is_empty() || is_in(&self.enable_patterns))
    }
}
