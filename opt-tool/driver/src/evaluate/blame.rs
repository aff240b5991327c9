//! Finding the pattern or fold that changed what a function computes, by running the pass again and bisecting.

use std::any::Any;

use relit_ir::{Ir, Op, RewriteObserver, verify};
use relit_rewrite::pass::{PassManager, Pipeline, Unobserved};
use relit_validate::{Finding, Module, Options, compare_function};

use crate::registry::PASSES;

/// Counts the moments just before each attempt at a rewrite and just after each that succeeds.
struct Recorder {
    root: Op,
    moment: usize,
    /// The op of the latest attempt, and where it is.
    site: (&'static str, relit_ir::Location),
    /// For each rewrite, the moment after it and its description.
    rewrites: Vec<(usize, String)>,
    /// The moment at which to copy the module.
    wanted: Option<usize>,
    copy: Option<(Ir, Vec<Op>)>,
}

impl Recorder {
    fn tick(&mut self, ir: &Ir) {
        self.moment += 1;
        if self.wanted == Some(self.moment) {
            self.copy = Some(ir.extract_bare(&[self.root]));
        }
    }
}

impl RewriteObserver for Recorder {
    fn before(&mut self, ir: &Ir, op: Op, _: &[Op]) {
        self.site = (op.name(ir), op.location(ir));
        self.tick(ir);
    }

    fn after(&mut self, ir: &Ir, _: Op, pattern: Option<&'static str>, _: &[Op]) {
        self.tick(ir);
        let (name, location) = self.site;
        let place = location.file_position().map_or(String::new(), |(_, line, _)| format!(" in line {line}"));
        self.rewrites.push((self.moment, format!("{}, on the '{name}'{place}", pattern.unwrap_or("the folder"))));
    }
}

fn replay(before: Module, pipeline: &Pipeline, wanted: Option<usize>) -> Option<Recorder> {
    let (mut ir, roots) = before.ir.extract_bare(&[before.root]);
    let (root, site) = (roots[0], ("", relit_ir::Location::unknown()));
    ir.swap_observer(Some(Box::new(Recorder { root, moment: 0, site, rewrites: Vec::new(), wanted, copy: None })));
    PassManager::new(PASSES, false, &mut Unobserved).run(pipeline, &mut ir, root).ok()?;
    (ir.swap_observer(None)? as Box<dyn Any>).downcast().ok().map(|recorder| *recorder)
}

/// A rewrite of `pipeline` before which `function` computes what it did, and after which it does not.
/// `None` if the pass makes the change in another way, or the module is invalid around it.
pub fn guilty_rewrite(before: Module, pipeline: &Pipeline, function: &str, options: Options) -> Option<String> {
    let finding_at = |moment| {
        let (ir, roots) = replay(before, pipeline, Some(moment))?.copy?;
        verify::verify(&ir, roots[0]).ok()?;
        compare_function(before, Module { ir: &ir, root: roots[0] }, function, options)
    };
    let rewrites = replay(before, pipeline, None)?.rewrites;
    let first = rewrites.partition_point(|&(moment, _)| !matches!(finding_at(moment), Some(Finding::Differs(_))));
    let (moment, description) = rewrites.into_iter().nth(first)?;
    matches!(finding_at(moment - 1)?, Finding::Same { .. }).then_some(description)
}
