//! One module's way through the tool: parse, verify, run the passes, print.

use std::io::{self, Write};
use std::time::Instant;

use relit_ir::text::TextOptions;
use relit_ir::{ConstantScope, Diagnostic, Ir, Op, Severity, Verdict, verify};
use relit_ir_diff::Step;
use relit_rewrite::pass::{PassManager, Pipeline, Stage, Unobserved};
use relit_syntax::{ParsedFile, PrintOptions, Source, op_to_string, parse_file, print_file};
use relit_validate::Module;

use crate::cli::Settings;
use crate::diagnostics::Renderer;
use crate::input::Input;
use crate::process::Outcome;
use crate::registry::{DIALECTS, PASSES};
use crate::trace::Tracer;
use crate::translations::{self, Explain, Pieces};
use crate::watch::{Watcher, safe_options};
use crate::{bytecode, evaluate};

/// The constants of an op that a diagnostic shows are left out above this many elements.
const SHOWN_ELEMENTS: usize = 16;
/// How many diagnostics show their op. Each names every value of its function, so no limit would be quadratic.
const SHOWN_OPS: usize = 100;

/// What there is to say about a chunk.
pub struct Report {
    pub outcome: Outcome,
    pub diagnostics: Vec<Diagnostic>,
    /// IR dumps and the like, for standard error.
    pub log: String,
}

impl Report {
    /// The log and the diagnostics, with lines of `input`.
    pub fn render(&self, input: &Input) -> String {
        let mut errors = Renderer { input, text: self.log.clone() };
        self.diagnostics.iter().for_each(|diagnostic| errors.diagnostic(diagnostic));
        errors.text
    }
}

/// A chunk that has been through the passes.
pub struct Processed<'a> {
    settings: &'a Settings,
    ir: Ir,
    /// `None` if something failed.
    file: Option<ParsedFile>,
    /// The output, if it is not MLIR's text.
    exported: Option<Pieces>,
}

pub fn process<'a>(settings: &'a Settings, input: &Input, source: Source) -> (Report, Processed<'a>) {
    let (start, mut ir, mut watcher) = (Instant::now(), Ir::new(DIALECTS), Watcher::new(settings));
    ir.set_upstream_faults(settings.is_on("upstream-faults"));
    let (mut outcome, mut explain, constants) = (Outcome::default(), None, ConstantScope::enter());
    let result =
        transform(settings, input, source, &mut ir, &mut watcher, &mut outcome, &mut explain).and_then(|file| {
            watcher.log += &bytecode::debug_log(settings, &ir, file.root);
            if let Some(mode) = settings.evaluation.mode {
                let started = Instant::now();
                relit_tensorflow_passes::xla_call_module::deserialize::deserialize_all(file.root, &mut ir)?;
                let ran = evaluate::run::run(&settings.evaluation, mode, &ir, file.root)?;
                watcher.record_time("Run", started);
                watcher.log += &ran.log;
                outcome.files = ran.files;
                return Ok((Some(vec![ran.text.into_bytes().into()]), file));
            }
            Ok((translations::exporter(settings).map(|encode| encode(settings, &mut ir, &file)).transpose()?, file))
        });
    let tracer = Tracer::detach(&mut ir);
    watcher.log += &tracer.text;
    let (exported, file, failure) = match result {
        Ok((exported, file)) => (exported, Some(file), None),
        Err(failure) => (None, None, Some(failure)),
    };
    if settings.is_on("mlir-timing") {
        watcher.report_times(start.elapsed());
    }
    let mut diagnostics = ir.take_reported();
    diagnostics.extend(failure.into_iter().flat_map(Diagnostic::into_sequence));
    if settings.is_on("mlir-print-op-on-diagnostic") && settings.verify_diagnostics().is_none() {
        diagnostics.iter_mut().take(SHOWN_OPS).for_each(|diagnostic| show_op(diagnostic, &ir));
    }
    if let Some(explain) = explain {
        diagnostics.iter_mut().for_each(|diagnostic| explain(diagnostic, &ir));
    }
    // A pass may report an error and go on. A test that expects the error may look at the result too.
    let succeeded = diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
    let is_shown = succeeded || settings.verify_diagnostics().is_some();
    let (file, exported) = (file.filter(|_| is_shown), exported.filter(|_| is_shown));
    // From here on the large constants go when the module does.
    constants.sweep(&mut ir);
    (outcome.succeeded, outcome.fired) = (succeeded && file.is_some(), tracer.fired);
    outcome.files.extend(watcher.dumps.into_iter().map(|(path, text)| (path, text.into_bytes())));
    (Report { outcome, diagnostics, log: watcher.log }, Processed { settings, ir, file, exported })
}

impl Processed<'_> {
    /// `None` if something failed.
    pub fn module(&self) -> Option<Module<'_>> {
        Some(Module { ir: &self.ir, root: self.file.as_ref()?.root })
    }

    /// Prints the result, if there is one.
    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(pieces) = &self.exported {
            return pieces.iter().try_for_each(|piece| out.write_all(piece));
        }
        let Some(file) = &self.file else { return Ok(()) };
        let options = safe_options(self.settings, &self.ir, file.root, false);
        print_file(&self.ir, file.root, &options, &file.external_resources, out)?;
        out.write_all(b"\n")
    }
}

/// The module, not yet verified, and the passes that are part of reading it.
fn read(
    settings: &Settings,
    input: &Input,
    source: Source,
    ir: &mut Ir,
    explain: &mut Option<Explain>,
) -> Result<(ParsedFile, Option<Pipeline>), Diagnostic> {
    translations::check_import_flags(settings, input)?;
    let Some(import) = translations::importer(settings, input) else {
        return Ok((bytecode::parse(settings, ir, source)?, None));
    };
    let imported = import(settings, ir, input)?;
    *explain = Some(imported.explain);
    Ok((ParsedFile { root: imported.root, external_resources: Vec::new() }, Some(imported.passes)))
}

/// Reads a module and does nothing else. Text may be invalid.
pub fn read_only(settings: &Settings, input: &Input, source: Source, ir: &mut Ir) -> Result<Op, Diagnostic> {
    let (file, finishing_passes) = read(settings, input, source, ir, &mut None)?;
    if let Some(passes) = finishing_passes {
        verify::verify(ir, file.root)?;
        PassManager::new(PASSES, true, &mut Unobserved).run(&passes, ir, file.root)?;
    }
    Ok(file.root)
}

fn transform(
    settings: &Settings,
    input: &Input,
    source: Source,
    ir: &mut Ir,
    watcher: &mut Watcher,
    outcome: &mut Outcome,
    explain: &mut Option<Explain>,
) -> Result<ParsedFile, Diagnostic> {
    let (start, constants) = (Instant::now(), ConstantScope::enter());
    let (mut file, finishing_passes) = read(settings, input, source, ir, explain)?;
    // Now only the module holds its constants, so passes can free those that they replace.
    constants.sweep(ir);
    verify::verify(ir, file.root)?;
    watcher.record_time("Parser", start);
    if let Some(passes) = finishing_passes {
        PassManager::new(PASSES, true, watcher).run(&passes, ir, file.root)?;
    }
    if settings.is_on("verify-roundtrip") {
        verify_round_trip(settings, ir, file.root)?;
    }
    Tracer::attach(settings, ir);
    let manager = PassManager::new(PASSES, settings.is_on("verify-each"), watcher);
    run_pipeline(settings, &manager, &settings.pipeline, settings.evaluation.verifies, ir, &mut file.root, outcome)?;
    let report = settings.conversion.run(settings, &manager, ir, &mut file.root, outcome)?;
    watcher.log += &report;
    Ok(file)
}

/// With `verifies`, compares the results before and after each pass.
pub fn run_pipeline(
    settings: &Settings,
    manager: &PassManager,
    pipeline: &Pipeline,
    verifies: bool,
    ir: &mut Ir,
    root: &mut Op,
    outcome: &mut Outcome,
) -> Verdict {
    if keeps_steps(settings) || verifies {
        run_in_steps(settings, manager, pipeline, verifies, ir, *root, outcome)
    } else {
        manager.run_compacting(pipeline, ir, root)
    }
}

fn keeps_steps(settings: &Settings) -> bool {
    settings.is_on("print-ir-diff") || settings.path("ir-report").is_some() && settings.path("diff-with").is_none()
}

/// Runs each pass over the whole module before the next. In between it records the text, or compares the results.
fn run_in_steps(
    settings: &Settings,
    manager: &PassManager,
    whole: &Pipeline,
    verifies: bool,
    ir: &mut Ir,
    root: Op,
    outcome: &mut Outcome,
) -> Verdict {
    let text =
        |ir: &Ir, failed| relit_ir_diff::Ir::new(&op_to_string(ir, root, &safe_options(settings, ir, root, failed)));
    outcome.steps.extend((keeps_steps(settings) && outcome.steps.is_empty()).then(|| Step::start(text(ir, false))));
    let passes = whole.steps();
    for (index, &(pass, ref pipeline)) in passes.iter().enumerate() {
        let before = verifies.then(|| ir.extract_bare(&[root]));
        let (start, revision) = (Instant::now(), ir.revision());
        let verdict = manager.run(pipeline, ir, root);
        let (time, failed, has_changed) = (Some(start.elapsed()), verdict.is_err(), ir.revision() != revision);
        if let Some(latest) = outcome.steps.last() {
            let after = if has_changed { text(ir, failed) } else { latest.after.clone() };
            let not_run = passes[index + 1..].iter().take_while(|_| failed).map(|(pass, _)| pass.name.into()).collect();
            outcome.steps.push(Step {
                time,
                failed,
                not_run,
                options: options_of(pipeline),
                ..latest.then(pass.name, after)
            });
        }
        verdict?;
        if let Some((before, roots)) = before.filter(|_| has_changed) {
            // Kernels take valid IR for granted.
            if !settings.is_on("verify-each") {
                verify::verify(ir, root)?;
            }
            outcome.verification.add_pass(
                settings,
                pass,
                pipeline,
                Module { ir: &before, root: roots[0] },
                Module { ir, root },
            );
        }
    }
    Ok(())
}

/// The options of the one pass in `pipeline`.
fn options_of(pipeline: &Pipeline) -> String {
    match &pipeline.stages[0] {
        Stage::Pass(_, options) => options.to_string(),
        Stage::Nested(nested) => options_of(nested),
    }
}

/// Custom syntax loses nothing: parsing it gives IR with the same generic form.
fn verify_round_trip(settings: &Settings, ir: &Ir, root: Op) -> Verdict {
    let generic = PrintOptions { generic: true, ..PrintOptions::default() };
    let (text, mut again) = (op_to_string(ir, root, &PrintOptions::default()), Ir::new(DIALECTS));
    let parsed = parse_file(&mut again, Source::new("<round trip>", text.as_bytes()), settings.parse);
    let problem = match parsed {
        Ok(file) if op_to_string(&again, file.root, &generic) == op_to_string(ir, root, &generic) => return Ok(()),
        Ok(_) => "the module differs once printed and parsed again".to_owned(),
        Err(error) => format!("the printed module does not parse: {}", error.message),
    };
    Err(Diagnostic::error(root.location(ir), problem))
}

fn show_op(diagnostic: &mut Diagnostic, ir: &Ir) {
    let Some(op) = diagnostic.op.filter(|op| !op.is_erased(ir)) else { return };
    let text = TextOptions { elide_elements_above: Some(SHOWN_ELEMENTS), ..TextOptions::default() };
    let generic = diagnostic.severity == Severity::Error || verify::verify(ir, op).is_err();
    let shown = op_to_string(ir, op, &PrintOptions { text, generic, local_scope: true, ..PrintOptions::default() });
    let note = format!("see current operation: {}{shown}", if shown.contains('\n') { "\n" } else { "" });
    diagnostic.notes.insert(0, (op.location(ir), note));
}
