//! Watching passes as they run: IR dumps and timing.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use relit_ir::{Ir, Map, Op, verify};
use relit_rewrite::pass::{Observer, PassDef};
use relit_syntax::{PrintOptions, op_to_string};

use crate::cli::Settings;

/// The user's printing options, but in the generic form if `op` is invalid, which custom syntax cannot print.
pub fn safe_options(settings: &Settings, ir: &Ir, op: Op, pass_failed: bool) -> PrintOptions {
    let is_unchecked = !settings.is_on("verify-each") && !settings.is_on("mlir-print-assume-verified");
    let generic = settings.print.generic || (pass_failed || is_unchecked) && verify::verify(ir, op).is_err();
    PrintOptions { generic, ..settings.print.clone() }
}

pub struct Watcher<'a> {
    settings: &'a Settings,
    /// Text for standard error.
    pub log: String,
    /// The dumps that go to files instead.
    pub dumps: Vec<(PathBuf, String)>,
    /// How many dumps of each op have gone to files.
    dump_counts: Map<Op, usize>,
    /// For each pass that is running, when it started and the IR's revision then.
    running: Vec<(Instant, u64)>,
    /// The time of each outermost phase and pass, in order of first appearance.
    times: Vec<(String, Duration)>,
}

impl<'a> Watcher<'a> {
    pub fn new(settings: &'a Settings) -> Watcher<'a> {
        Watcher {
            settings,
            log: String::new(),
            dumps: Vec::new(),
            dump_counts: Map::new(),
            running: Vec::new(),
            times: Vec::new(),
        }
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

    fn dump(&mut self, when: &str, pass: &PassDef, ir: &Ir, op: Op, failed: bool) {
        let mut header =
            format!("IR Dump {when} {}{} ({})", pass.title(), if failed { " Failed" } else { "" }, pass.name);
        let mut shown = op;
        if self.settings.is_on("mlir-print-ir-module-scope") {
            let symbol = op.symbol_name(ir).map_or(String::new(), |name| format!(": @{name}"));
            let _ = write!(header, " ('{}' operation{symbol})", op.name(ir));
            shown = op.self_and_ancestors(ir).last().unwrap_or(op);
        }
        let mut options = safe_options(self.settings, ir, shown, failed);
        options.local_scope |= shown.block(ir).is_some();
        let text = format!("// -----// {header} //----- //\n{}\n\n", op_to_string(ir, shown, &options));
        match self.settings.path("mlir-print-ir-tree-dir") {
            Some(folder) => {
                let path = self.dump_path(folder, pass, ir, op);
                self.dumps.push((path, text));
            }
            None => self.log += &text,
        }
    }

    /// `builtin_module_no-symbol-name/func_func_main/0_1_cse.mlir`: a folder and a count for each level.
    fn dump_path(&mut self, folder: &Path, pass: &PassDef, ir: &Ir, op: Op) -> PathBuf {
        *self.dump_counts.entry(op).or_default() += 1;
        let (mut path, mut counts) = (folder.to_owned(), String::new());
        for level in op.self_and_ancestors(ir).collect::<Vec<_>>().into_iter().rev() {
            let name =
                format!("{}_{}", level.name(ir), level.symbol_name(ir).map_or("no-symbol-name", |name| name.as_str()));
            path.push(name.replace(|next: char| !next.is_alphanumeric() && next != '-', "_"));
            let _ = write!(counts, "{}_", self.dump_counts.get(&level).map_or(0, |count| count - 1));
        }
        path.join(format!("{counts}{}.mlir", pass.name))
    }
}

impl Observer for Watcher<'_> {
    fn resolve(&self, path: &std::path::Path) -> PathBuf {
        self.settings.folder.join(path)
    }

    fn watches_passes(&self) -> bool {
        let switches =
            ["mlir-timing", "mlir-print-ir-before-all", "mlir-print-ir-after-all", "mlir-print-ir-after-failure"];
        switches.into_iter().any(|flag| self.settings.is_on(flag))
            || ["mlir-print-ir-before", "mlir-print-ir-after"].into_iter().any(|flag| self.settings.is_given(flag))
    }

    fn before(&mut self, pass: &'static PassDef, ir: &Ir, op: Op) {
        if self.settings.is_on("mlir-print-ir-before-all") || self.settings.lists("mlir-print-ir-before", pass) {
            self.dump("Before", pass, ir, op, false);
        }
        self.running.push((Instant::now(), ir.revision()));
    }

    fn after(&mut self, pass: &'static PassDef, ir: &Ir, op: Op, failed: bool) {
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
