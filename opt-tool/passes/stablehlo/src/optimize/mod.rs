//! Folding and simplification, each by itself and both together.

mod folder;
mod reductions;
mod simplification;

use relit_core_dialects::func::Func;
use relit_hlo::simplify::{Constants, replace_with_fold};
use relit_rewrite::prelude::*;
use relit_rewrite::{Outcome, Simplify};

pub static FOLDER: Pass<Options> = pass!("stablehlo-aggressive-folder", "Evaluate ops of constants", fold);

pub static SIMPLIFICATION: Pass<Options> =
    pass!("stablehlo-aggressive-simplification", "Replace ops with simpler ones", simplify);

pub static BOTH: Pass<Options> =
    pass!("stablehlo-target-independent-optimization", "Fold and simplify until nothing changes", fold_and_simplify);

options! {
    pub struct Options {
        /// Calls and unknown ops have no effects
        assume_no_undeclared_side_effects: bool,
        /// The most elements that a new constant may have, unless they are all alike
        fold_op_element_limit: i64 = 1,
        /// Evaluate floats too, which the target might round otherwise
        optimize_float: bool = true,
    }
}

patterns! {
    static ALL for Options = [..folder::PATTERNS, ..simplification::PATTERNS];
}

fn apply(patterns: &relit_rewrite::StatefulSet<Options>, function: Func, ir: &mut Ir, options: &Options) -> Verdict {
    let driver = Greedy { top_down: true, simplify: Simplify::Normal, ..Greedy::default() };
    driver.run(ir, function, patterns.with(&mut options.clone())).map(drop)
}

fn fold(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    apply(&folder::PATTERNS, function, ir, cx)
}

fn simplify(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    apply(&simplification::PATTERNS, function, ir, cx)
}

fn fold_and_simplify(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    apply(&ALL, function, ir, cx)
}

impl Options {
    /// Replaces `op` with what a folder makes of it, unless that has a constant that these options rule out.
    fn fold<V: View>(&self, op: V, ir: &mut Ir, folder: impl FnOnce(V, Constants, &mut Ir) -> Fold) -> Rewrite {
        let constants: Vec<_> = op.op().operands(ir).iter().map(|operand| operand.constant(ir)).collect();
        let folded = folder(op, &constants, ir)?;
        let is_allowed = |outcome: &Outcome| match outcome {
            Outcome::Constant(constant) => constant.as_dense().is_some_and(|dense| {
                (dense.is_splat() || dense.len() as i64 <= self.fold_op_element_limit)
                    && (self.optimize_float || dense.has_ints())
            }),
            Outcome::Value(_) => true,
        };
        if let Folded::Results(outcomes) = &folded {
            require(outcomes.iter().all(is_allowed))?;
        }
        replace_with_fold(op.op(), folded, ir)
    }

    /// Whether anything in `region` may have an effect.
    fn has_effects(&self, region: Region, ir: &Ir) -> bool {
        let has_own = |op: &Op| match op.effects(ir) {
            Some(effects) => !effects.is_empty(),
            None => !self.assume_no_undeclared_side_effects && !op.has(ir, Flags::RECURSIVE_EFFECTS),
        };
        region.walk::<Op>(ir).iter().any(has_own)
    }
}

/// A pattern for the op `$op` from one of the folders that `mhlo` shares, with any further arguments for that.
macro_rules! folding {
    ($op:ty, $folder:path $(, $argument:expr)*) => {
        |options: &Options, op: $op, ir: &mut Ir| {
            options.fold(op, ir, |op, constants, ir| $folder(View::wrap(*op), constants, ir $(, $argument)*))
        }
    };
}
use folding;
