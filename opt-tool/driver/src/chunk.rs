//! One module's way through the tool: parse, verify, run the passes, print.

use std::io::{self, Write};
use std::time::Instant;

use relit_ir::text::TextOptions;
use relit_ir::{Diagnostic, Ir, Severity, verify};
use relit_rewrite::pass::PassManager;
use relit_syntax::{ParsedFile, PrintOptions, Source, op_to_string, parse_file, print_file};

use crate::cli::Settings;
use crate::registry::{DIALECTS, PASSES};
use crate::watch::Watcher;

/// The constants of an op that a diagnostic shows are left out above this many elements.
const SHOWN_ELEMENTS: usize = 16;

/// What there is to say about a chunk.
pub struct Report {
    pub succeeded: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// IR dumps and the like, for standard error.
    pub log: String,
}

/// A chunk that has been through the passes.
pub struct Processed<'a> {
    settings: &'a Settings,
    ir: Ir,
    /// `None` if something failed.
    file: Option<ParsedFile>,
}

pub fn process<'a>(settings: &'a Settings, source: Source) -> (Report, Processed<'a>) {
    let (start, mut ir, mut watcher) = (Instant::now(), Ir::new(DIALECTS), Watcher::new(settings));
    let (file, failure) = match transform(settings, source, &mut ir, &mut watcher) {
        Ok(file) => (Some(file), None),
        Err(failure) => (None, Some(failure)),
    };
    if settings.is_on("mlir-timing") {
        watcher.report_times(start.elapsed());
    }
    let mut diagnostics = ir.take_reported();
    diagnostics.extend(failure.into_iter().flat_map(Diagnostic::into_sequence));
    if settings.is_on("mlir-print-op-on-diagnostic") && settings.verify_diagnostics().is_none() {
        diagnostics.iter_mut().for_each(|diagnostic| show_op(diagnostic, &ir));
    }
    (Report { succeeded: file.is_some(), diagnostics, log: watcher.log }, Processed { settings, ir, file })
}

impl Processed<'_> {
    /// Prints the result, if there is one.
    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        print_file(&self.ir, file.root, &self.settings.print, &file.external_resources, out)?;
        out.write_all(b"\n")
    }
}

fn transform(
    settings: &Settings,
    source: Source,
    ir: &mut Ir,
    watcher: &mut Watcher,
) -> Result<ParsedFile, Diagnostic> {
    let start = Instant::now();
    let file = parse_file(ir, source, settings.parse)?;
    verify::verify(ir, file.root)?;
    watcher.record_time("Parser", start);

    let (verify_each, revision) = (settings.is_on("verify-each"), ir.revision());
    PassManager::new(PASSES, verify_each, watcher).run(&settings.pipeline, ir, file.root)?;
    // Custom syntax can only print valid IR.
    if !verify_each && ir.revision() != revision {
        verify::verify(ir, file.root)?;
    }
    Ok(file)
}

fn show_op(diagnostic: &mut Diagnostic, ir: &Ir) {
    let Some(op) = diagnostic.op.filter(|op| !op.is_erased(ir)) else { return };
    let text = TextOptions { elide_elements_above: Some(SHOWN_ELEMENTS), ..TextOptions::default() };
    let generic = diagnostic.severity == Severity::Error || verify::verify(ir, op).is_err();
    let shown = op_to_string(ir, op, &PrintOptions { text, generic, local_scope: true, ..PrintOptions::default() });
    let note = format!("see current operation: {}{shown}", if shown.contains('\n') { "\n" } else { "" });
    diagnostic.notes.insert(0, (op.location(ir), note));
}
