//! Folds, erases dead code and applies every op's canonicalization patterns, until nothing changes.

use relit_rewrite::Simplify;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("canonicalize", "Fold ops and rewrite them to their canonical forms", run)
    .titled("Canonicalizer")
    .with_options(&[
        PassOption::flag("top-down", true, "Start with the first op rather than the last"),
        PassOption::one_of("region-simplify", &["normal", "disabled", "aggressive"], "How much to tidy control flow"),
        PassOption::int("max-iterations", "10", "Rounds over the IR, or -1 for no limit"),
        PassOption::int("max-num-rewrites", "-1", "Pattern applications in one round, or -1 for no limit"),
        PassOption::flag("test-convergence", false, "Fail if the last round still changed something"),
        PassOption::list("disable-patterns", "Names of patterns not to apply"),
        PassOption::list("enable-patterns", "Names of the only patterns to apply"),
    ]);

fn run(root: Op, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let limit = |name| usize::try_from(cx.int(name)).unwrap_or(usize::MAX);
    let driver = Greedy {
        top_down: cx.flag("top-down"),
        max_iterations: limit("max-iterations"),
        max_rewrites: limit("max-num-rewrites"),
        simplify: match cx.text("region-simplify") {
            "disabled" => Simplify::Disabled,
            "normal" => Simplify::Normal,
            _ => Simplify::Aggressive,
        },
        ..Greedy::default()
    };
    let (disabled, enabled) = (cx.list("disable-patterns"), cx.list("enable-patterns"));
    let is_wanted = |_: &_, name: &str| !disabled.contains(&name) && (enabled.is_empty() || enabled.contains(&name));
    let patterns = Patterns::new().with_canonicalization(ir, is_wanted);
    let converged = driver.run(ir, root, &patterns);
    ensure!(
        root,
        ir,
        converged || !cx.flag("test-convergence"),
        "did not converge in {} rounds",
        driver.max_iterations
    );
    Ok(())
}
