//! Shrinks a module while a test keeps holding of it.
//!
//! A [`Step`] lists the places where it could make the module smaller. The search tries it on all of them at once, then
//! on halves, and so on down to single ones, each time in a copy. Steps need not know what is valid, as the verifier
//! and the test judge each copy. So this crate knows no dialect, and it does no I/O.

mod cutting;
mod data;
mod parts;
mod regions;

use std::ops::Range;

use relit_ir::{ConstantScope, Ir, Op, verify};

pub struct Step {
    /// What it takes away, for showing progress.
    pub name: &'static str,
    apply: fn(&mut Ir, Op, &mut Choice),
}

const DEAD_OPS: Step = Step { name: "unused ops", apply: cutting::unused_ops };

/// All steps, with those first that take most away.
pub const THOROUGH: &[Step] = &[
    Step { name: "functions", apply: cutting::symbols },
    DEAD_OPS,
    Step { name: "ops", apply: cutting::bypass_ops },
    Step { name: "ops", apply: cutting::cut_ops },
    Step { name: "operands", apply: parts::operands },
    Step { name: "regions", apply: regions::unwrap },
    Step { name: "blocks", apply: regions::flatten },
    Step { name: "results", apply: parts::results },
    Step { name: "arguments", apply: parts::arguments },
    Step { name: "attributes", apply: parts::attributes },
    Step { name: "sizes", apply: data::sizes },
    Step { name: "constants", apply: data::constants },
];

/// The steps that keep every function and its signature, as `mlir-reduce` does.
pub const CAUTIOUS: &[Step] = &[DEAD_OPS, Step { name: "repeated ops", apply: cutting::repeated_ops }];

/// Which of its places a step is to change.
struct Choice {
    range: Range<usize>,
    /// How many it has.
    total: usize,
}

impl Choice {
    fn among<T>(&mut self, places: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut places = Vec::from_iter(places);
        self.total = places.len();
        places.truncate(self.range.end);
        places.split_off(self.range.start.min(places.len()))
    }
}

/// Says whether a smaller module, which this step made, is still wanted. An error ends the search.
pub type Test<'a, E> = &'a mut dyn FnMut(&Step, &Ir, Op) -> Result<bool, E>;

/// Runs `steps` until none helps. The last module that `test` accepts is the result.
pub fn reduce<E>(ir: &Ir, root: Op, steps: &[Step], test: Test<E>) -> Result<(), E> {
    let mut search = Search { best: copy_of(ir, root), must_verify: verify::verify(ir, root).is_ok(), test };
    // All steps try large pieces before any tries small ones, which costs an attempt for each place.
    let mut pieces = 1;
    loop {
        let (mut has_helped, mut are_single) = (false, true);
        for step in steps {
            let total = search.count(step);
            let size = total.div_ceil(pieces).max(1);
            // From the end, so that a success leaves the numbers of the places that are yet to be tried.
            for end in (1..=total).rev().step_by(size) {
                has_helped |= search.attempt(step, end.saturating_sub(size)..end)?;
            }
            are_single &= size == 1;
        }
        match (has_helped, are_single) {
            (false, true) => return Ok(()),
            (false, false) => pieces *= 2,
            (true, _) => pieces = pieces.max(2),
        }
    }
}

fn copy_of(ir: &Ir, root: Op) -> (Ir, Op) {
    let (copy, roots) = ir.extract_bare(&[root]);
    (copy, roots[0])
}

struct Search<'a, E> {
    best: (Ir, Op),
    /// False if the module was invalid to begin with, which may be what the test is about.
    must_verify: bool,
    test: Test<'a, E>,
}

impl<E> Search<'_, E> {
    fn count(&mut self, step: &Step) -> usize {
        let mut nothing = Choice { range: 0..0, total: 0 };
        (step.apply)(&mut self.best.0, self.best.1, &mut nothing);
        nothing.total
    }

    fn attempt(&mut self, step: &Step, range: Range<usize>) -> Result<bool, E> {
        let (constants, (mut ir, root)) = (ConstantScope::enter(), copy_of(&self.best.0, self.best.1));
        let revision = ir.revision();
        (step.apply)(&mut ir, root, &mut Choice { range, total: 0 });
        constants.sweep(&mut ir);
        let is_candidate = ir.revision() != revision && (!self.must_verify || verify::verify(&ir, root).is_ok());
        let is_better = is_candidate && (self.test)(step, &ir, root)?;
        if is_better {
            self.best = (ir, root);
        }
        Ok(is_better)
    }
}
