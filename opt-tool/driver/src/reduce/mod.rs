//! `--reduce`: the smallest module on which a command still succeeds, or on which our own passes still fail alike.

mod oracle;
mod runner;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use oracle::Oracle;
use relit_ir::{Ir, Op, verify};
use relit_reduce::{CAUTIOUS, THOROUGH};
use relit_support::Invocation;
use relit_syntax::{ParsedFile, PrintOptions, print_file};
use runner::Runner;

use crate::cli::Settings;
use crate::diagnostics::Renderer;
use crate::flag::{Flag, optional_value, valued};
use crate::input::Input;
use crate::model_files::Loaded;
use crate::registry::DIALECTS;
use crate::{FAILURE, chunk, files, process, translations};

/// As a shell reports a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub fn flags() -> [Flag; 2] {
    [
        optional_value(
            "reduce",
            "COMMAND",
            "",
            "Shrink the input while 'COMMAND %s' succeeds, or without one while the passes fail alike",
        ),
        valued("reduction-tree", "OPTIONS", "Shrink it as mlir-reduce does, while the program 'test=PATH' fails"),
    ]
}

pub fn is_wanted(settings: &Settings) -> bool {
    settings.is_given("reduce") || settings.is_given("reduction-tree")
}

/// Joins `--reduce` to a command that follows it. Only the `%s` tells that from the input's name.
pub fn join_command(mut args: Vec<OsString>) -> Vec<OsString> {
    let is_pair = |pair: &[OsString]| is_flag(&pair[0]) && pair[1].to_string_lossy().contains(oracle::FILE);
    if let Some(at) = args.windows(2).position(is_pair) {
        let command = args.remove(at + 1);
        args[at].extend(["=".as_ref(), &*command]);
    }
    args
}

fn is_flag(arg: &OsStr) -> bool {
    relit_support::flags::split(arg) == Some(("reduce", None))
}

pub fn reduce(call: &mut Invocation, settings: &Settings) -> io::Result<u8> {
    let loaded = Loaded::read(call, settings, settings.input())?;
    let (input, runner) = (Input::of(&loaded), Runner::new(call, settings.input())?);
    let oracle = Oracle::new(call, settings, &runner.candidate).map_err(io::Error::other)?;
    let mut reduction = Reduction { call, settings, runner, oracle, best: Vec::new(), ops: 0, attempts: 0 };
    let mut errors = Renderer { input: &input, text: String::new() };
    // Of a split file, the first part that shows the fault is taken.
    for source in input.chunks(process::split_marker(settings, &input)) {
        let mut ir = Ir::new(DIALECTS);
        match chunk::read_only(settings, &input, source, &mut ir) {
            Ok(root) if reduction.try_module("", &ir, root)? => return reduction.shrink(&ir, root),
            Ok(_) => {}
            Err(error) => errors.diagnostic(&error),
        }
    }
    let (errors, problem) = (errors.text, reduction.oracle.what_is_missing());
    writeln!(call.stderr, "{errors}opt-tool: error: there is nothing to reduce: {problem}").map(|()| FAILURE)
}

struct Reduction<'a, 'b> {
    call: &'a mut Invocation<'b>,
    settings: &'a Settings,
    runner: Runner,
    oracle: Oracle,
    /// The smallest module so far, in the format of the output, and how many ops it has.
    best: Vec<u8>,
    ops: usize,
    attempts: usize,
}

impl Reduction<'_, '_> {
    fn shrink(&mut self, ir: &Ir, root: Op) -> io::Result<u8> {
        let (original, steps) = (self.ops, if self.settings.is_given("reduce") { THOROUGH } else { CAUTIOUS });
        if let Some(symptom) = self.oracle.symptom() {
            writeln!(self.call.stderr, "reduce: keeping {symptom}")?;
        }
        let code =
            match relit_reduce::reduce(ir, root, steps, &mut |step, ir, root| self.try_module(step.name, ir, root)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => INTERRUPTED,
                ended => ended.map(|()| 0)?,
            };
        let ending = if code == INTERRUPTED { ", then interrupted" } else { "" };
        self.show(&format!("from {original} ops to {} in {} attempts{ending}\n", self.ops, self.attempts))?;
        self.save().map(|()| code)
    }

    /// Whether the module shows the fault. If so, it is the best so far. `step` made it, unless that is empty.
    fn try_module(&mut self, step: &str, ir: &Ir, root: Op) -> io::Result<bool> {
        self.attempts += 1;
        if self.call.stderr_is_terminal && !step.is_empty() {
            self.show(&format!("{} ops; attempt {}, without {step}", self.ops, self.attempts))?;
        }
        let Some(candidate) = encode(self.settings, &self.runner.candidate, ir, root) else { return Ok(false) };
        if !self.oracle.holds(&mut self.runner, self.call, &candidate)? {
            return Ok(false);
        }
        let Some(best) = encode(self.settings, self.settings.output(), ir, root) else {
            let problem =
                || io::Error::other(format!("the module cannot be written as '{}'", self.settings.output().display()));
            return if step.is_empty() { Err(problem()) } else { Ok(false) };
        };
        let ops = root.walk::<Op>(ir).len();
        if !self.call.stderr_is_terminal && ops < self.ops {
            self.show(&format!("{ops} ops\n"))?;
        }
        (self.best, self.ops) = (best, ops);
        // Whatever ends the run, a file then has the best so far.
        if self.call.resolve(self.settings.output()).metadata().map_or(true, |it| it.is_file())
            && !files::is_standard(self.settings.output())
        {
            self.save()?;
        }
        Ok(true)
    }

    fn show(&mut self, progress: &str) -> io::Result<()> {
        write!(self.call.stderr, "{}reduce: {progress}", if self.call.stderr_is_terminal { "\r\x1b[K" } else { "" })
    }

    fn save(&mut self) -> io::Result<()> {
        files::write(self.call, self.settings.output(), |out, _| out.write_all(&self.best).map(|()| true)).map(drop)
    }
}

/// The module in the format that `path` implies, if that can hold it.
fn encode(settings: &Settings, path: &Path, ir: &Ir, root: Op) -> Option<Vec<u8>> {
    let is_valid = verify::verify(ir, root).is_ok();
    if let Some(encode) = translations::exporter_for(path) {
        relit_ir::require(is_valid)?;
        let (mut copy, roots) = ir.extract_bare(&[root]);
        return Some(
            encode(settings, &mut copy, &ParsedFile { root: roots[0], external_resources: Vec::new() }).ok()?.concat(),
        );
    }
    let (options, mut text) =
        (PrintOptions { generic: settings.print.generic || !is_valid, ..settings.print.clone() }, Vec::new());
    print_file(ir, root, &options, &Vec::new(), &mut text).ok().map(|()| text)
}
