//! `--verify-results`: across a pass, between two files, or along another tool's log.

use std::fmt::Write;
use std::io;
use std::path::Path;

use relit_ir::{Build, Dense, Function, Ir, Name, Op, Place, Set, Sign, Type, verify};
use relit_ir_diff::Step;
use relit_rewrite::pass::{PassDef, Pipeline, Stage};
use relit_support::Invocation;
use relit_syntax::{ParseOptions, PrintOptions, Source, op_to_string, parse_file};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;
use relit_tensorflow_dialects::tf_type::DataType;
use relit_tensorflow_passes::xla_call_module::deserialize;
use relit_validate::{Checked, Finding, Module, Options, Sample, Tally};

use crate::cli::Settings;
use crate::input::Input;
use crate::model_files::Loaded;
use crate::registry::DIALECTS;
use crate::{FAILURE, chunk, files};

/// The exit code if there is no difference, but too little could be checked to say so.
const INCONCLUSIVE: u8 = 2;

/// The differences so far, as text, and the count of all findings.
#[derive(Default)]
pub struct Verification {
    differences: String,
    tally: Tally,
}

impl Verification {
    /// `culprit` is what made the new version, and `blame` may name the pattern that changed a function.
    fn add(&mut self, findings: Vec<Checked>, culprit: &str, blame: impl Fn(&str) -> Option<String>) {
        for Checked { name, location, finding } in findings {
            if let Finding::Differs(how) = &finding {
                let place = location
                    .file_position()
                    .map_or("opt-tool".into(), |(file, line, column)| format!("{file}:{line}:{column}"));
                let pattern = blame(&name).map_or(String::new(), |pattern| format!("  pattern: {pattern}\n"));
                let _ =
                    write!(self.differences, "{place}: error: {culprit} changes what {name} computes\n{pattern}{how}");
            }
            self.tally.add(format!("{name} in {culprit}"), &finding);
        }
    }

    /// Compares a module before and after `pipeline`, which runs just `pass`.
    pub fn add_pass(
        &mut self,
        settings: &Settings,
        pass: &PassDef,
        pipeline: &Pipeline,
        before: Module,
        after: Module,
    ) {
        let rounding = super::rounding::quantizes(pass).then_some(super::rounding::of as _);
        let options = Options { is_local: runs_on_functions(pipeline), rounding, ..settings.evaluation.options };
        self.add(compare(before, after, options), &format!("--{}", pass.name), |function| {
            super::blame::guilty_rewrite(before, pipeline, function, options)
        });
    }

    /// A session initializer may gain or lose work, such as setting the variables. The other functions show what it does.
    pub fn add_conversion(&mut self, settings: &Settings, pass: &PassDef, before: Module, after: Module) {
        let initializers = SessionInitializer::of_module(before.root, before.ir).map(|op| op.functions(before.ir));
        let names: Vec<String> =
            initializers.iter().flatten().map(|it| format!("@{}", it.function().sym_name(before.ir))).collect();
        let mut checked = compare(before, after, settings.evaluation.options);
        checked.retain(|function| !names.contains(&function.name));
        self.add(checked, &format!("--{}", pass.name), |_| None);
    }

    /// `--quantize` is judged on the samples that it was calibrated with, if it has any.
    pub fn add_quantization(&mut self, settings: &Settings, before: Module, after: Module, samples: &[Sample]) {
        let checked = relit_validate::compare_on(before, after, settings.evaluation.options, samples);
        self.add(checked, "--quantize", |_| None);
    }

    pub fn merge(&mut self, other: Verification) {
        self.differences += &other.differences;
        self.tally.merge(other.tally);
    }

    pub fn report(&self) -> String {
        format!("{}verify-results: {}", self.differences, self.tally)
    }

    /// With `needs_all`, one function that could not be checked is too many.
    pub fn exit_code(&self, needs_all: bool) -> u8 {
        match self.tally.different {
            1.. => FAILURE,
            0 if self.tally.unchecked() > 0 && (needs_all || self.tally.same == 0) => INCONCLUSIVE,
            0 => 0,
        }
    }
}

/// The integers of a `qint` constant, which keeps them in a protocol buffer.
fn packed_integers(op: tf::Const, ir: &Ir) -> Option<Dense> {
    let ty = op.result_type(ir);
    let width = match DataType::of(ty.element())? {
        DataType::Qint8 => 8,
        DataType::Qint32 => 32,
        _ => return None,
    };
    relit_graphdef::decode_integers(op.value(ir), ty.with_element(Type::integer(width, Sign::Signless)))
}

/// A copy of a module in which the programs of `tf.XlaCallModule` and `qint` constants can run. `None` if it has neither,
/// or a broken program.
fn unpacked(Module { ir, root }: Module) -> Option<(Ir, Op)> {
    let is_packed = |op| packed_integers(op, ir).is_some();
    relit_ir::require(deserialize::has_artifacts(root, ir) || root.walk::<tf::Const>(ir).into_iter().any(is_packed))?;
    let (mut copy, roots) = ir.extract_bare(&[root]);
    deserialize::deserialize_all(roots[0], &mut copy).ok()?;
    for op in roots[0].walk::<tf::Const>(&copy) {
        let Some(integers) = packed_integers(op, &copy) else { continue };
        let cast = copy.at(Place::Before(*op), |ir| {
            let plain = tf::Const::of(integers).value(ir);
            tf::cast(ir, plain, op.result_type(ir))
        });
        copy.replace(op, [cast]);
    }
    Some((copy, roots[0]))
}

fn compare(before: Module, after: Module, options: Options) -> Vec<Checked> {
    let (old, new) = (unpacked(before), unpacked(after));
    let before = old.as_ref().map_or(before, |(ir, root)| Module { ir, root: *root });
    let after = new.as_ref().map_or(after, |(ir, root)| Module { ir, root: *root });
    relit_validate::compare(before, after, options)
}

fn runs_on_functions(pipeline: &Pipeline) -> bool {
    DIALECTS.op(&pipeline.anchor).flags.contains(relit_ir::Flags::FUNCTION)
        || pipeline.stages.iter().any(|stage| matches!(stage, Stage::Nested(nested) if runs_on_functions(nested)))
}

/// `--diff-with`. Both files go through the passes, and their parts are paired in order.
pub fn compare_files(call: &mut Invocation, settings: &Settings, other: &Path) -> io::Result<u8> {
    let (old, new) = (Loaded::read(call, settings, settings.input())?, Loaded::read(call, settings, other)?);
    let inputs = [Input::of(&old), Input::of(&new)];
    let [old_parts, new_parts] =
        inputs.each_ref().map(|input| input.chunks(crate::process::split_marker(settings, input)));
    if old_parts.len() != new_parts.len() {
        return Err(io::Error::other(format!(
            "'{}' has {} parts, but '{}' has {}",
            old.name,
            old_parts.len(),
            new.name,
            new_parts.len()
        )));
    }
    let mut verification = Verification::default();
    for (old_part, new_part) in old_parts.into_iter().zip(new_parts) {
        let processed =
            [(&inputs[0], old_part), (&inputs[1], new_part)].map(|(input, part)| chunk::process(settings, input, part));
        for (input, (report, _)) in inputs.iter().zip(&processed) {
            call.stderr.write_all(report.render(input).as_bytes())?;
        }
        let Some((before, after)) = processed[0].1.module().zip(processed[1].1.module()) else {
            return Ok(INCONCLUSIVE);
        };
        verification.add(compare(before, after, settings.evaluation.options), &format!("'{}'", new.name), |_| None);
        processed.into_iter().for_each(|(report, _)| verification.merge(report.outcome.verification));
    }
    files::write_text(call, settings.output(), &verification.report())?;
    Ok(verification.exit_code(true))
}

/// Reads the dumps of a log as modules. The dump of a function lacks its callees, so those come from earlier dumps.
#[derive(Default)]
struct DumpReader {
    /// The latest text of each symbol.
    symbols: relit_ir::Map<Name, String>,
}

impl DumpReader {
    fn read(&self, log: Name, dump: &relit_ir_diff::Ir) -> Result<(Ir, Op), String> {
        let (mut text, mut added) = (dump.text().to_owned(), Set::new());
        loop {
            let (mut ir, options) =
                (Ir::new(DIALECTS), ParseOptions { allow_unregistered_dialects: true, ..ParseOptions::default() });
            let parsed = parse_file(&mut ir, Source::new(log, text.as_bytes()), options);
            let root = parsed.map_err(|error| format!("its dump does not parse ({})", error.message))?.root;
            let uses = root
                .symbol_uses(&ir)
                .into_iter()
                .flatten()
                .filter(|it| ir.resolve_symbol(it.user, it.reference).is_none());
            let missing = uses.filter_map(|it| it.reference.as_symbol()).filter(|&name| added.insert(name));
            let found: String = missing.filter_map(|name| self.symbols.get(&name)).map(String::as_str).collect();
            if found.is_empty() {
                verify::verify(&ir, root)
                    .map_err(|error| format!("its dump is not valid by itself ({})", error.message))?;
                return Ok((ir, root));
            }
            text += &found;
        }
    }

    fn remember(&mut self, Module { ir, root }: Module) {
        let options = PrintOptions { local_scope: true, ..PrintOptions::default() };
        for function in root.children(ir).filter_map(|op| op.cast::<Function>(ir)) {
            self.symbols.insert(function.sym_name(ir), op_to_string(ir, *function, &options) + "\n");
        }
    }
}

/// `--read-ir-dump`.
pub fn check_log(call: &mut Invocation, settings: &Settings, log: Name, steps: &[Step]) -> io::Result<u8> {
    let (mut verification, mut reader) = (Verification::default(), DumpReader::default());
    for step in steps.iter().filter(|step| !step.failed && step.before.as_ref() != Some(&step.after)) {
        let (before, after) = (step.before.as_ref().map(|dump| reader.read(log, dump)), reader.read(log, &step.after));
        let mut skip = |reason: &str| {
            let subject = format!("{} in {}", step.target.as_deref().unwrap_or("the module"), step.name);
            verification.tally.add(subject, &Finding::Unchecked(reason.to_owned()));
        };
        match (&before, &after) {
            (None, _) if step.name == Step::START => {}
            (None, _) => skip("no earlier dump shows it"),
            (Some(Err(reason)), _) | (_, Err(reason)) => skip(reason),
            (Some(Ok((old, old_root))), Ok((new, new_root))) => {
                let options = Options { is_local: step.target.is_some(), ..settings.evaluation.options };
                let mut findings =
                    compare(Module { ir: old, root: *old_root }, Module { ir: new, root: *new_root }, options);
                // Lines count from the start of a dump, not of the log.
                findings.iter_mut().for_each(|checked| checked.location = relit_ir::Location::unknown());
                verification.add(findings, &step.name, |_| None);
            }
        }
        if let Ok((ir, root)) = &after {
            reader.remember(Module { ir, root: *root });
        }
    }
    files::write_text(call, settings.output(), &verification.report())?;
    Ok(verification.exit_code(false))
}
