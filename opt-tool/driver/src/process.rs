//! The tool's main job: every chunk of the input through the passes, with output and diagnostics in order.

use std::io::{self, Write};

use relit_ir::{Location, Severity, parallel};

use crate::chunk::{self, Report};
use crate::cli::Settings;
use crate::diagnostics::{Expectations, Renderer};
use crate::input::Input;

/// Below this many bytes of input, threads cost more than they save.
const BYTES_WORTH_THREADS: usize = 1 << 16;

/// Takes each chunk's report, and turns it into text for standard error and a verdict.
struct Judge<'a> {
    settings: &'a Settings,
    errors: Renderer<'a>,
    expectations: Option<Expectations>,
    all_succeeded: bool,
}

impl Judge<'_> {
    fn take(&mut self, report: Report) {
        self.all_succeeded &= report.succeeded;
        self.errors.text += &report.log;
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

    fn finish(mut self, stderr: &mut dyn Write) -> io::Result<bool> {
        let succeeded = self.expectations.map_or(self.all_succeeded, |expected| expected.finish(&mut self.errors));
        stderr.write_all(self.errors.text.as_bytes()).map(|()| succeeded)
    }
}

/// Returns whether the run succeeded. As with mlir-opt, diagnostics come before output where the streams are joined.
pub fn process(settings: &Settings, input: &Input, out: &mut dyn Write, stderr: &mut dyn Write) -> io::Result<bool> {
    let (marker, mut errors) = (settings.text("split-input-file"), Renderer { input, text: String::new() });
    for (line, column) in marker.map(|marker| input.near_misses(marker)).unwrap_or_default() {
        errors.message(
            Location::file(input.name).at(line, column),
            Severity::Warning,
            "near miss with file split marker",
            true,
        );
    }
    let expectations = settings.verify_diagnostics().map(|mode| Expectations::read(input, mode, &mut errors));
    let mut judge = Judge { settings, errors, expectations, all_succeeded: true };

    let chunks = input.chunks(marker);
    if let [only] = chunks[..] {
        let (report, processed) = chunk::process(settings, only);
        judge.take(report);
        let succeeded = judge.finish(stderr)?;
        return processed.print(out).map(|()| succeeded);
    }

    let results = parallel::map(chunks, input.text.len() > BYTES_WORTH_THREADS, |source| {
        let ((report, processed), mut text) = (chunk::process(settings, source), Vec::new());
        processed.print(&mut text).map(|()| (report, text))
    });
    let (reports, texts): (Vec<_>, Vec<_>) = results.into_iter().collect::<io::Result<_>>()?;
    reports.into_iter().for_each(|report| judge.take(report));
    let succeeded = judge.finish(stderr)?;
    let separator = format!("{}\n", settings.text("output-split-marker").unwrap_or_default());
    out.write_all(&texts.join(separator.as_bytes())).map(|()| succeeded)
}
