//! Running the IR: `--run`, StableHLO's `--interpret`, and `--verify-results`.

mod blame;
mod interpret;
pub mod npy;
mod rounding;
pub mod run;
pub mod verify;

use std::io;
use std::path::PathBuf;

use clap::value_parser;
use relit_eval::Limits;
use relit_ir::tensor::Tensor;
use relit_support::Invocation;

use crate::cli::Settings;
use crate::flag::{Flag, path, paths, switch, valued};

/// What the command line asks of the evaluator.
#[derive(Default)]
pub struct Evaluation {
    /// How to run the module in place of printing it.
    pub mode: Option<Mode>,
    pub verifies: bool,
    entry: Option<String>,
    input_files: Vec<PathBuf>,
    /// The content of those files, once they are [read](Evaluation::read_inputs).
    inputs: Vec<Tensor<'static>>,
    /// The text of `--args`.
    literal_inputs: Option<String>,
    outputs: Vec<PathBuf>,
    probe_folder: Option<PathBuf>,
    options: relit_validate::Options,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Run,
    /// As `stablehlo-translate` does. It prints tensors as blocks, or else as attributes.
    Interpret {
        prints_dense: bool,
    },
}

pub fn flags() -> Vec<Flag> {
    let number =
        |name, placeholder, help| valued(name, placeholder, help).with(|arg| arg.value_parser(value_parser!(u64)));
    vec![
        switch("run", "After the passes, run a function and print its results"),
        valued("entry", "NAME", "The function to run; by default @main, or the only public one"),
        paths("inputs", "A .npy file for each argument; by default they are made up"),
        valued("args", "ARRAY", "The arguments as text, as in '[dense<1> : tensor<2xi32>]'"),
        paths("outputs", "A .npy file to write for each result"),
        switch("verify-results", "Run each function that changes, before and after; exit with 1 if its results differ"),
        valued("trials", "N", "With --verify-results, try each function on this many inputs")
            .with(|arg| arg.value_parser(value_parser!(u64).range(1..))),
        number("seed", "N", "Make up other inputs"),
        number("max-steps", "N", "Stop a run after this many steps"),
        number("max-memory", "BYTES", "Stop a run whose live values take more"),
        switch("interpret", "Like --run, with the output of stablehlo-translate"),
        switch("interpreter-print-dense", "With --interpret, print results as dense attributes"),
        path("probe-output-dir", "DIR", "Write what interpreter.probe sees to DIR"),
    ]
}

impl Evaluation {
    pub fn from_flags(settings: &Settings) -> Result<Evaluation, String> {
        let interprets = Mode::Interpret { prints_dense: settings.is_on("interpreter-print-dense") };
        let mode = settings.is_on("run").then_some(Mode::Run).or(settings.is_on("interpret").then_some(interprets));
        let verifies = settings.is_on("verify-results");
        let other_source = ["diff-with", "read-ir-dump"].into_iter().find(|flag| settings.is_given(flag));
        let needless = |flags: &[&'static str], is_needed: bool| {
            flags.iter().copied().find(|flag| !is_needed && settings.is_given(flag))
        };
        if let Some(flag) = needless(&["entry", "inputs", "args", "outputs", "probe-output-dir"], mode.is_some()) {
            return Err(format!("--{flag} has no effect without --run"));
        }
        if let Some(flag) = needless(&["seed", "max-steps", "max-memory"], mode.is_some() || verifies) {
            return Err(format!("--{flag} has no effect without --run or --verify-results"));
        }
        if let Some(flag) = needless(&["trials"], verifies) {
            return Err(format!("--{flag} has no effect without --verify-results"));
        }
        if let Some(flag) = needless(&["interpreter-print-dense"], mode == Some(interprets)) {
            return Err(format!("--{flag} has no effect without --interpret"));
        }
        if let Some(flag) = other_source.or(crate::translations::export_flag(settings)).filter(|_| mode.is_some()) {
            return Err(format!("--run and --{flag} cannot both be given"));
        }
        if settings.is_given("inputs") && settings.is_given("args") {
            return Err("--inputs and --args cannot both be given".into());
        }
        Ok(Evaluation {
            mode,
            verifies,
            entry: settings.text("entry").map(|name| name.trim_start_matches('@').to_owned()),
            input_files: settings.all("inputs"),
            inputs: Vec::new(),
            literal_inputs: settings.text("args").map(str::to_owned),
            outputs: settings.all("outputs"),
            probe_folder: settings.path("probe-output-dir").map(PathBuf::from),
            options: relit_validate::Options {
                seed: settings.all("seed").pop().unwrap_or(0),
                trials: settings.all::<u64>("trials").pop().map(|count| count as usize),
                max_steps: settings.all("max-steps").pop(),
                max_memory: settings.all::<u64>("max-memory").pop().map(|bytes| bytes as usize),
                is_local: false,
                rounding: None,
            },
        })
    }

    pub fn read_inputs(&mut self, call: &mut Invocation) -> io::Result<()> {
        self.inputs = self.input_files.iter().map(|path| npy::read(call, path)).collect::<io::Result<_>>()?;
        Ok(())
    }

    fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            steps: self.options.max_steps.unwrap_or(usual.steps),
            memory: self.options.max_memory.unwrap_or(usual.memory),
        }
    }
}
