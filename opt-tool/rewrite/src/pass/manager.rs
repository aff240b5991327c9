//! Runs a pipeline, verifying after each pass that changed something.

use std::cell::RefCell;
use std::ops::Deref;

use relit_ir::{Diagnostic, Flags, Ir, Op, Place, Verdict, View, verify};

use super::{Options, Pass, PassBody, PassTable, Pipeline, Stage};

/// Sees each run of a pass, to print, compare or time it.
pub trait Observer {
    fn before(&mut self, pass: &'static Pass, ir: &Ir, op: Op);

    /// If the pass failed, the IR may be invalid.
    fn after(&mut self, pass: &'static Pass, ir: &Ir, op: Op, failed: bool);

    /// Text that a pass reports for people to read.
    fn print(&mut self, text: &str);
}

pub struct PassManager<'a> {
    table: PassTable,
    verify_each: bool,
    observer: RefCell<&'a mut dyn Observer>,
}

/// What a running pass gets. It derefs to the pass's [`Options`]: `cx.flag("name")`.
pub struct PassContext<'a, 'b> {
    options: &'a Options,
    manager: &'a PassManager<'b>,
}

impl<'a> PassManager<'a> {
    pub fn new(table: PassTable, verify_each: bool, observer: &'a mut dyn Observer) -> PassManager<'a> {
        PassManager { table, verify_each, observer: RefCell::new(observer) }
    }

    /// Runs `pipeline` on `op`, which has been verified.
    pub fn run(&self, pipeline: &Pipeline, ir: &mut Ir, op: Op) -> Verdict {
        if pipeline.anchor != Pipeline::ANY && pipeline.anchor != op.name(ir) {
            let message = format_args!("can't run '{}' pass manager on '{}' op", pipeline.anchor, op.name(ir));
            return Err(Diagnostic::error(op.location(ir), message));
        }
        pipeline.stages.iter().try_for_each(|stage| match stage {
            Stage::Pass(pass, options) => self.run_pass(pass, options, ir, op),
            Stage::Nested(nested) => self.run_nested(nested, ir, op),
        })
    }

    /// A failure in one op does not keep the others from running, so all their errors are reported.
    fn run_nested(&self, pipeline: &Pipeline, ir: &mut Ir, parent: Op) -> Verdict {
        let fits = |op: &Op| match pipeline.anchor.as_str() {
            Pipeline::ANY => {
                op.has(ir, Flags::ISOLATED_FROM_ABOVE) && pipeline.stages.iter().all(|stage| runs_on(stage, ir, *op))
            }
            anchor => op.name(ir) == anchor,
        };
        let (children, revision): (Vec<Op>, _) = (parent.children(ir).filter(fits).collect(), ir.revision());
        Diagnostic::all(
            children.into_iter().map(|child| if child.is_erased(ir) { Ok(()) } else { self.run(pipeline, ir, child) }),
        )?;
        if self.verify_each && ir.revision() != revision { verify::verify_shell(ir, parent) } else { Ok(()) }
    }

    fn run_pass(&self, pass: &'static Pass, options: &Options, ir: &mut Ir, op: Op) -> Verdict {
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

        self.observer.borrow_mut().before(pass, ir, op);
        if let Some(entry) = op.regions(ir).first().and_then(|region| region.entry(ir)) {
            ir.set_cursor(Place::Start(entry));
        }
        ir.set_cursor_location(op.location(ir));
        let revision = ir.revision();
        let mut verdict = run(op, ir, &PassContext { options, manager: self });
        if verdict.is_ok() && self.verify_each && ir.revision() != revision {
            verdict = verify::verify(ir, op);
        }
        self.observer.borrow_mut().after(pass, ir, op, verdict.is_err());
        verdict
    }
}

fn runs_on(stage: &Stage, ir: &Ir, op: Op) -> bool {
    match stage {
        Stage::Pass(Pass { body: PassBody::Run { runs_on, .. }, .. }, _) => runs_on(op.def(ir)),
        _ => true,
    }
}

impl PassContext<'_, '_> {
    /// The pipeline of these stages for `op`, to run with [`PassContext::run`].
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
        self.manager.observer.borrow_mut().print(text);
    }
}

impl Deref for PassContext<'_, '_> {
    type Target = Options;

    fn deref(&self) -> &Options {
        self.options
    }
}
