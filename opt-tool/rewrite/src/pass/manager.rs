//! Runs a pipeline, verifying after each pass that changed something.

use std::any::Any;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use relit_ir::{ConstantScope, Diagnostic, Flags, Ir, Op, Place, Verdict, View, verify};

use super::functions::{in_order, in_parallel};
use super::{PassBody, PassDef, PassOptions, PassTable, Pipeline, Stage, own_options};

/// Sees each run of a pass, to print, compare or time it.
pub trait Observer: Send {
    /// Whether it wants the two calls below, in order. If not, passes may run on several functions at once.
    fn watches_passes(&self) -> bool;

    fn before(&mut self, pass: &'static PassDef, ir: &Ir, op: Op);

    /// If the pass failed, the IR may be invalid.
    fn after(&mut self, pass: &'static PassDef, ir: &Ir, op: Op, failed: bool);

    /// Text that a pass on modules reports for people to read.
    fn print(&mut self, text: &str);

    /// Where a file is that the IR or an option names.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

/// An observer that ignores all passes.
pub struct Unobserved;

impl Observer for Unobserved {
    fn watches_passes(&self) -> bool {
        false
    }

    fn before(&mut self, _: &'static PassDef, _: &Ir, _: Op) {}

    fn after(&mut self, _: &'static PassDef, _: &Ir, _: Op, _: bool) {}

    fn print(&mut self, _: &str) {}
}

pub struct PassManager<'a> {
    table: PassTable,
    verify_each: bool,
    is_watched: bool,
    observer: Mutex<&'a mut dyn Observer>,
}

/// What a running pass gets. It derefs to the pass's options.
pub struct PassContext<'a, 'b, O = ()> {
    options: &'a O,
    manager: &'a PassManager<'b>,
}

impl<'a> PassManager<'a> {
    pub fn new(table: PassTable, verify_each: bool, observer: &'a mut dyn Observer) -> PassManager<'a> {
        PassManager { table, verify_each, is_watched: observer.watches_passes(), observer: Mutex::new(observer) }
    }

    #[doc(hidden)]
    pub fn context<'b, O: Any>(&'b self, options: &'b dyn Any) -> PassContext<'b, 'a, O> {
        PassContext { options: own_options(options), manager: self }
    }

    fn tell(&self, call: impl FnOnce(&mut dyn Observer)) {
        call(*self.observer.lock().expect("an observer does not panic"));
    }

    /// Like [`PassManager::run`] on a top-level op, but between stages it drops the slots of erased ops once they are
    /// most of the arena. That gives `root` a new handle and voids all others.
    pub fn run_compacting(&self, pipeline: &Pipeline, ir: &mut Ir, root: &mut Op) -> Verdict {
        /// A smaller arena is not worth the copy.
        const LEAST_SLOTS: usize = 1 << 18;
        check_anchor(pipeline, ir, *root)?;
        pipeline.stages.iter().try_for_each(|stage| {
            let is_sparse = ir.op_capacity() > LEAST_SLOTS.max(3 * ir.op_count());
            if is_sparse && self.verify_each && !self.is_watched && !ir.is_observed() && !ir.has_reported() {
                *root = ir.compact(*root);
            }
            self.run_stage(stage, ir, *root)
        })
    }

    /// Runs `pipeline` on `op`, which has been verified.
    pub fn run(&self, pipeline: &Pipeline, ir: &mut Ir, op: Op) -> Verdict {
        check_anchor(pipeline, ir, op)?;
        pipeline.stages.iter().try_for_each(|stage| self.run_stage(stage, ir, op))
    }

    fn run_stage(&self, stage: &Stage, ir: &mut Ir, op: Op) -> Verdict {
        match stage {
            Stage::Pass(pass, options) => self.run_pass(pass, &**options, ir, op),
            Stage::Nested(nested) => self.run_nested(nested, ir, op),
        }
    }

    fn run_nested(&self, pipeline: &Pipeline, ir: &mut Ir, parent: Op) -> Verdict {
        let fits = |op: &Op| match pipeline.anchor.as_str() {
            Pipeline::ANY => {
                op.has(ir, Flags::ISOLATED_FROM_ABOVE) && pipeline.stages.iter().all(|stage| runs_on(stage, ir, *op))
            }
            anchor => op.name(ir) == anchor,
        };
        let (children, revision): (Vec<Op>, _) = (parent.children(ir).filter(fits).collect(), ir.revision());
        let each = if self.verify_each && !self.is_watched { in_parallel } else { in_order };
        each(ir, &children, &|ir, child| self.run(pipeline, ir, child))?;
        if self.verify_each && ir.revision() != revision { verify::verify_shell(ir, parent) } else { Ok(()) }
    }

    fn run_pass(&self, pass: &'static PassDef, options: &dyn PassOptions, ir: &mut Ir, op: Op) -> Verdict {
        let PassBody::Run { runs_on, run, .. } = pass.body else {
            unreachable!("a pipeline is expanded when it is added")
        };
        let problem = match () {
            () if op.has(ir, Flags::UNREGISTERED) => Some("an unregistered operation"),
            () if !op.has(ir, Flags::ISOLATED_FROM_ABOVE) => Some("an operation not marked as 'IsolatedFromAbove'"),
            () => (!runs_on(op.def(ir))).then_some("an unsupported operation"),
        };
        if let Some(problem) = problem {
            return Err(op.error(ir, format_args!("trying to schedule a pass on {problem}")));
        }

        if self.is_watched {
            self.tell(|observer| observer.before(pass, ir, op));
        }
        if let Some(entry) = op.regions(ir).first().and_then(|region| region.entry(ir)) {
            ir.set_cursor(Place::Start(entry));
        }
        ir.set_cursor_location(op.location(ir));
        let (revision, constants) = (ir.revision(), ConstantScope::enter());
        let mut verdict = run(op, ir, options, self);
        constants.sweep_if_due(ir);
        if verdict.is_ok() && self.verify_each && ir.revision() != revision {
            verdict = verify::verify(ir, op);
        }
        if self.is_watched {
            self.tell(|observer| observer.after(pass, ir, op, verdict.is_err()));
        }
        verdict
    }
}

fn check_anchor(pipeline: &Pipeline, ir: &Ir, op: Op) -> Verdict {
    if pipeline.anchor != Pipeline::ANY && pipeline.anchor != op.name(ir) {
        let message = format_args!("can't run '{}' pass manager on '{}' op", pipeline.anchor, op.name(ir));
        return Err(Diagnostic::error(op.location(ir), message));
    }
    Ok(())
}

fn runs_on(stage: &Stage, ir: &Ir, op: Op) -> bool {
    match stage {
        Stage::Pass(PassDef { body: PassBody::Run { runs_on, .. }, .. }, _) => runs_on(op.def(ir)),
        _ => true,
    }
}

impl<O> PassContext<'_, '_, O> {
    /// The pipeline for `op` whose stages an option spells, to run with [`PassContext::run`].
    pub fn pipeline(&self, ir: &Ir, op: impl View, stages: &str) -> Result<Pipeline, Diagnostic> {
        let mut pipeline = Pipeline::new(op.op().name(ir));
        pipeline
            .add_text(self.manager.table, stages)
            .map_err(|problem| Diagnostic::error(op.op().location(ir), problem))?;
        Ok(pipeline)
    }

    /// Runs other passes as part of this one. `op` must be valid at this point.
    pub fn run(&self, pipeline: &Pipeline, ir: &mut Ir, op: impl View) -> Verdict {
        self.manager.run(pipeline, ir, op.op())
    }

    /// Writes a report of the pass's own to standard error.
    pub fn print(&self, text: &str) {
        self.manager.tell(|observer| observer.print(text));
    }

    /// Reads a file that the IR or an option names. A device or a pipe, which may never end, is refused.
    pub fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut resolved = PathBuf::new();
        self.manager.tell(|observer| resolved = observer.resolve(path));
        if resolved.metadata()?.is_file() { std::fs::read(resolved) } else { Err(io::Error::other("it is not a file")) }
    }
}

impl<O> Deref for PassContext<'_, '_, O> {
    type Target = O;

    fn deref(&self) -> &O {
        self.options
    }
}
