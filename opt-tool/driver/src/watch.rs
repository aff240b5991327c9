//! Watching passes as they run: IR dumps and timing.

use std::fmt::Write;
use std::time::{Duration, Instant};

use relit_ir::{Ir, Op, verify};
use relit_rewrite::pass::{Observer, Pass};
use relit_syntax::{PrintOptions, op_to_string};

use crate::cli::Settings;

pub struct Watcher<'a> {
    settings: &'a Settings,
    /// Text for standard error.
    pub log: String,
    /// For each pass that is running, when it started and the IR's revision then.
    running: Vec<(Instant, u64)>,
    /// The time of each outermost phase and pass, in order of first appearance.
    times: Vec<(String, Duration)>,
}

impl<'a> Watcher<'a> {
    pub fn new(settings: &'a Settings) -> Watcher<'a> {
        Watcher { settings, log: String::new(), running: Vec::new(), times: Vec::new() }
    }

    pub fn record_time(&mut self, name: &str, since: Instant) {
        match self.times.iter_mut().find(|(known, _)| known == name) {
            Some((_, total)) => *total += since.elapsed(),
            None => self.times.push((name.to_owned(), since.elapsed())),
        }
    }

    /// Adds the report of `--mlir-timing` to the log.
    pub fn report_times(&mut self, total: Duration) {
        let rule = format!("==={}===", "-".repeat(73));
        let rest = total.saturating_sub(self.times.iter().map(|(_, time)| *time).sum());
        let _ = write!(self.log, "{rule}\n{:25}... Execution time report ...\n{rule}\n", "");
        let _ = write!(
            self.log,
            "  Total Execution Time: {:.4} seconds\n\n  ----Wall Time----  ----Name----\n",
            total.as_secs_f64()
        );
        for (name, time) in
            self.times.iter().map(|(name, time)| (name.as_str(), *time)).chain([("Rest", rest), ("Total", total)])
        {
            let _ = writeln!(
                self.log,
                "  {:8.4} ({:5.1}%)  {name}",
                time.as_secs_f64(),
                100.0 * time.div_duration_f64(total)
            );
        }
    }

    fn dump(&mut self, when: &str, pass: &Pass, ir: &Ir, mut op: Op, failed: bool) {
        let _ = write!(
            self.log,
            "// -----// IR Dump {when} {}{} ({})",
            pass.title(),
            if failed { " Failed" } else { "" },
            pass.name
        );
        let mut options = self.settings.print.clone();
        if self.settings.is_on("mlir-print-ir-module-scope") {
            let symbol = op.symbol_name(ir).map_or(String::new(), |name| format!(": @{name}"));
            let _ = write!(self.log, " ('{}' operation{symbol})", op.name(ir));
            op = op.self_and_ancestors(ir).last().unwrap_or(op);
        } else {
            options.local_scope |= op.block(ir).is_some();
        }
        let may_be_invalid =
            failed || !self.settings.is_on("verify-each") && !self.settings.is_on("mlir-print-assume-verified");
        let options =
            PrintOptions { generic: options.generic || may_be_invalid && verify::verify(ir, op).is_err(), ..options };
        let _ = write!(self.log, " //----- //\n{}\n\n", op_to_string(ir, op, &options));
    }
}

impl Observer for Watcher<'_> {
    fn before(&mut self, pass: &'static Pass, ir: &Ir, op: Op) {
        if self.settings.is_on("mlir-print-ir-before-all") || self.settings.lists("mlir-print-ir-before", pass) {
            self.dump("Before", pass, ir, op, false);
        }
        self.running.push((Instant::now(), ir.revision()));
    }

    fn after(&mut self, pass: &'static Pass, ir: &Ir, op: Op, failed: bool) {
        let settings = self.settings;
        let Some((start, revision)) = self.running.pop() else { return };
        if self.running.is_empty() && settings.is_on("mlir-timing") {
            self.record_time(&pass.title(), start);
        }
        let is_chosen = settings.is_on("mlir-print-ir-after-all") || settings.lists("mlir-print-ir-after", pass);
        let is_wanted = match settings.is_on("mlir-print-ir-after-failure") {
            true => failed,
            false => {
                is_chosen && (failed || ir.revision() != revision || !settings.is_on("mlir-print-ir-after-change"))
            }
        };
        if is_wanted {
            self.dump("After", pass, ir, op, failed);
        }
    }

    fn print(&mut self, text: &str) {
        self.log += text;
    }
}
