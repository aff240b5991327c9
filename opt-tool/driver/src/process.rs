//! The tool's main job: every chunk of the input through the passes, with output and diagnostics in order.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use relit_ir::{Location, Severity, parallel};
use relit_ir_diff::{Step, Style};

use crate::chunk::{self, Report};
use crate::cli::Settings;
use crate::diagnostics::{Expectations, Renderer};
use crate::diff;
use crate::evaluate::verify::Verification;
use crate::input::Input;
use crate::translations;

/// Below this many bytes of input, threads cost more than they save.
const BYTES_WORTH_THREADS: usize = 1 << 16;

/// What a run leaves, beside its output and diagnostics.
#[derive(Default)]
pub struct Outcome {
    pub succeeded: bool,
    /// The IR after each pass, if a diff or a report needs it.
    pub steps: Vec<Step>,
    /// The paths of the patterns that fired, if they are being logged.
    pub fired: BTreeSet<&'static str>,
    /// Files to write: IR dumps, and the results of a run.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub verification: Verification,
}

impl Outcome {
    pub fn exit_code(&self) -> u8 {
        if self.succeeded { self.verification.exit_code(false) } else { crate::FAILURE }
    }
}

/// A model file is one module, whatever bytes its data holds.
pub fn split_marker<'a>(settings: &'a Settings, input: &Input) -> Option<&'a str> {
    let is_text = || !relit_bytecode::is_bytecode(input.text) && translations::importer(settings, input).is_none();
    settings.text("split-input-file").filter(|_| is_text())
}

/// Takes each chunk's report, and turns it into text for standard error and a verdict.
struct Judge<'a> {
    settings: &'a Settings,
    errors: Renderer<'a>,
    expectations: Option<Expectations>,
    style: Style,
    outcome: Outcome,
}

impl Judge<'_> {
    /// `chunk` names the chunk of a split file.
    fn take(&mut self, mut report: Report, chunk: Option<String>) {
        self.errors.text += &report.log;
        if self.settings.is_on("print-ir-diff") {
            self.errors.text += &diff::render(&report.outcome.steps, self.style);
        }
        if self.settings.path("ir-report").is_some() {
            complete_steps(&mut report, self.errors.input, chunk);
        }
        self.outcome.succeeded &= report.outcome.succeeded;
        self.outcome.steps.extend(report.outcome.steps);
        self.outcome.fired.extend(report.outcome.fired);
        self.outcome.files.extend(report.outcome.files);
        self.outcome.verification.merge(report.outcome.verification);
        for mut diagnostic in report.diagnostics {
            if let Some(expectations) = &mut self.expectations {
                expectations.check(&diagnostic, &mut self.errors);
                continue;
            }
            if self.settings.is_on("mlir-disable-diagnostic-notes") {
                diagnostic.notes.clear();
            }
            match (self.settings.text("mlir-diagnostic-verbosity-level"), diagnostic.severity) {
                (Some("errors"), Severity::Warning) | (Some("errors" | "warnings"), Severity::Remark) => {}
                _ => self.errors.diagnostic(&diagnostic),
            }
        }
    }

    fn finish(mut self, stderr: &mut dyn Write) -> io::Result<Outcome> {
        if let Some(expectations) = self.expectations {
            self.outcome.succeeded = expectations.finish(&mut self.errors);
        }
        if self.settings.evaluation.verifies {
            self.errors.text += &self.outcome.verification.report();
        }
        stderr.write_all(self.errors.text.as_bytes()).map(|()| self.outcome)
    }
}

/// Adds what only the HTML report shows: the chunk's name, and the errors that ended it.
fn complete_steps(report: &mut Report, input: &Input, chunk: Option<String>) {
    let mut errors = Renderer { input, text: String::new() };
    report.diagnostics.iter().filter(|it| it.severity == Severity::Error).for_each(|it| errors.diagnostic(it));
    let steps = &mut report.outcome.steps;
    if steps.is_empty() && chunk.is_some() {
        steps.push(Step { failed: true, ..Step::start(Default::default()) });
    }
    if let Some(last) = steps.last_mut().filter(|last| last.failed) {
        last.error = errors.text;
    }
    if let Some(first) = steps.first_mut() {
        first.chunk = chunk;
    }
}

/// As with mlir-opt, diagnostics come before output where the two streams are joined.
pub fn process(
    settings: &Settings,
    input: &Input,
    style: Style,
    out: &mut dyn Write,
    stderr: &mut dyn Write,
) -> io::Result<Outcome> {
    let marker = split_marker(settings, input);
    let mut errors = Renderer { input, text: String::new() };
    for (line, column) in marker.map(|marker| input.near_misses(marker)).unwrap_or_default() {
        errors.message(
            Location::file(input.name).at(line, column),
            Severity::Warning,
            "near miss with file split marker",
            true,
        );
    }
    let expectations = settings.verify_diagnostics().map(|mode| Expectations::read(input, mode, &mut errors));
    let mut judge =
        Judge { settings, errors, expectations, style, outcome: Outcome { succeeded: true, ..Outcome::default() } };

    let chunks = input.chunks(marker);
    if let [only] = chunks[..] {
        let (report, processed) = chunk::process(settings, input, only);
        judge.take(report, None);
        let outcome = judge.finish(stderr)?;
        return processed.print(out).map(|()| outcome);
    }

    let first_lines = Vec::from_iter(chunks.iter().map(|source| source.first_line));
    let results = parallel::map(chunks, input.text.len() > BYTES_WORTH_THREADS, |source| {
        let ((report, processed), mut text) = (chunk::process(settings, input, source), Vec::new());
        processed.print(&mut text).map(|()| (report, text))
    });
    let (reports, texts): (Vec<_>, Vec<_>) = results.into_iter().collect::<io::Result<_>>()?;
    for ((report, line), number) in reports.into_iter().zip(first_lines).zip(1..) {
        judge.take(report, Some(format!("Chunk {number}, from line {line}")));
    }
    let outcome = judge.finish(stderr)?;
    let separator = format!("{}\n", settings.text("output-split-marker").unwrap_or_default());
    out.write_all(&texts.join(separator.as_bytes())).map(|()| outcome)
}
