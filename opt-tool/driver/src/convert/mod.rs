//! Converting and quantizing a whole model with one command: `--to` and `--quantize`. They run after the passes.
//! Each target is one entry of [`TARGETS`].

mod calibration;
mod hlo;
mod hlo_quantizer;
mod quantize;
mod report;
mod tflite;
mod tosa;

use std::io;

use clap::builder::PossibleValuesParser;
use quantize::Quantization;
use relit_ir::{Diagnostic, Ir, Op, Verdict};
use relit_rewrite::pass::{PassDef, PassManager, Pipeline};
use relit_support::Invocation;
use relit_validate::Module;

use crate::cli::Settings;
use crate::flag::{Flag, path, valued};
use crate::process::Outcome;

/// A family of dialects that models can be converted to.
pub struct Target {
    /// As `--to` takes it.
    pub name: &'static str,
    /// An output with this extension asks for it too, if the module `is_source`.
    pub extension: &'static str,
    pub is_source: fn(Op, &Ir) -> bool,
    /// Its further flags.
    pub options: fn() -> Vec<Flag>,
    /// Reports what is known beforehand to be beyond it.
    pub refuse_source: fn(&Settings, Op, &Ir) -> Verdict,
    /// The named pipeline that converts this module, and the text of its options.
    pub pipeline: fn(&Settings, Op, &Ir) -> (&'static PassDef, String),
    /// Reports every op that the pipeline has left and the target lacks.
    pub refuse_leftovers: fn(&Settings, Op, &Ir) -> Verdict,
    pub quantizer: Option<quantize::Quantizer>,
}

const PARTIAL_OUTPUT: &str = "partial-output";

static TARGETS: &[Target] = &[hlo::STABLEHLO, hlo::XLA, tflite::TARGET, tosa::TARGET];

pub fn flags() -> Vec<Flag> {
    let to = valued("to", "TARGET", "Convert the model, as for TensorFlow ops and an output named *.tflite")
        .with(|arg| arg.value_parser(PossibleValuesParser::new(TARGETS.iter().map(|target| target.name))));
    let of_targets = TARGETS.iter().flat_map(|target| (target.options)());
    let partial = path(PARTIAL_OUTPUT, "FILE", "If some ops cannot be converted, write the module with them here");
    [to, partial].into_iter().chain(quantize::flags()).chain(of_targets).collect()
}

/// What the command line asks to be done with the whole model.
#[derive(Default)]
pub struct Conversion {
    target: Option<&'static Target>,
    /// The target was named, so the model is converted whatever it holds.
    is_explicit: bool,
    quantization: Option<Quantization>,
}

impl Conversion {
    pub fn from_flags(settings: &Settings) -> Result<Conversion, String> {
        let name = settings.text("to").or(crate::hlo_text::is_for_tensorflow(settings).then_some(hlo::XLA.name));
        let named = TARGETS.iter().find(|target| name == Some(target.name));
        let extension = settings.output().extension().filter(|_| !crate::translations::has_export_flag(settings));
        let implied = TARGETS.iter().find(|target| extension == Some(target.extension.as_ref()));
        let quantization = Quantization::from_flags(settings)?;
        let quantizing = quantization.as_ref().map(|_| &tflite::TARGET);
        let target = named.or(implied).or(quantizing);
        for other in TARGETS.iter().filter(|other| target.is_none_or(|target| target.name != other.name)) {
            if let Some(flag) = (other.options)().iter().find(|flag| settings.is_given(flag.name)) {
                return Err(format!("--{} has no effect without --to={}", flag.name, other.name));
            }
        }
        if target.is_none() && settings.is_given(PARTIAL_OUTPUT) {
            return Err(format!("--{PARTIAL_OUTPUT} has no effect without --to"));
        }
        if let Some(target) = target.filter(|target| quantization.is_some() && target.quantizer.is_none()) {
            return Err(format!("--quantize cannot be given with --to={}", target.name));
        }
        if let (Some(Target { name, quantizer: Some(quantizer), .. }), Some(quantization)) = (target, &quantization) {
            (quantizer.lacks)(quantization)
                .map_or(Ok(()), |flag| Err(format!("{flag} cannot be given with --to={name}")))?;
        }
        Ok(Conversion { target, is_explicit: named.is_some(), quantization })
    }

    pub fn read_inputs(&mut self, call: &mut Invocation) -> io::Result<()> {
        self.quantization.as_mut().map_or(Ok(()), |quantization| quantization.read_inputs(call))
    }

    /// Gives the report for standard error.
    pub fn run(
        &self,
        settings: &Settings,
        manager: &PassManager,
        ir: &mut Ir,
        root: &mut Op,
        outcome: &mut Outcome,
    ) -> Result<String, Diagnostic> {
        let Some(target) = self.target else { return Ok(String::new()) };
        if self.is_explicit || (target.is_source)(*root, ir) {
            (target.refuse_source)(settings, *root, ir)?;
            let ((pass, options), mut pipeline) = ((target.pipeline)(settings, *root, ir), module_pipeline());
            pipeline.add_parsed(pass, &options).map_err(|problem| Diagnostic::error(root.location(ir), problem))?;
            let before = settings.evaluation.verifies.then(|| ir.extract_bare(&[*root]));
            crate::chunk::run_pipeline(settings, manager, &pipeline, false, ir, root, outcome)?;
            (target.refuse_leftovers)(settings, *root, ir).inspect_err(|_| {
                if let Some(path) = settings.path(PARTIAL_OUTPUT) {
                    let text = relit_syntax::op_to_string(ir, *root, &settings.print) + "\n";
                    outcome.files.push((path.to_owned(), text.into_bytes()));
                }
            })?;
            if let Some((before, roots)) = &before {
                let (before, after) = (Module { ir: before, root: roots[0] }, Module { ir, root: *root });
                outcome.verification.add_conversion(settings, pass, before, after);
            }
        }
        let (Some(quantization), Some(quantizer)) = (&self.quantization, &target.quantizer) else {
            return Ok(String::new());
        };
        let before = settings.evaluation.verifies.then(|| ir.extract_bare(&[*root]));
        let (report, samples) = quantization.run(quantizer, ir, root, &mut |pipeline, ir, root| {
            crate::chunk::run_pipeline(settings, manager, pipeline, false, ir, root, outcome)
        })?;
        if let Some((before, roots)) = &before {
            let (before, after) = (Module { ir: before, root: roots[0] }, Module { ir, root: *root });
            outcome.verification.add_quantization(settings, before, after, &samples);
        }
        Ok(report)
    }
}

fn module_pipeline() -> Pipeline {
    Pipeline::new("builtin.module")
}

/// The error for an op that a pipeline has left.
fn cannot_convert(op: Op, ir: &Ir) -> Diagnostic {
    let types = op.operand_types(ir);
    let is_known = |ty: &relit_ir::Type| ty.has_static_shape() || ty.is_none();
    let advice = if types.iter().all(is_known) { "" } else { "; static input shapes may help" };
    let types = relit_ir::text::comma_list(types);
    Diagnostic::error(op.location(ir), format!("cannot convert {} on ({types}){advice}", describe(op, ir)))
}

/// An op by its kind and, if it has one, the name of its node.
pub fn describe(op: Op, ir: &Ir) -> String {
    let node = relit_graphdef::location_name(op.location(ir));
    // An op that stands for several nodes is known by the first.
    let node = node.as_deref().and_then(|names| names.split(';').next());
    let place = || {
        op.location(ir).file_position().filter(|(_, line, _)| *line > 0).map(|(_, line, _)| format!("at line {line}"))
    };
    let node = node.or_else(|| op.read(ir, relit_ir::symbols::SYMBOL_NAME));
    let detail = node.map(|node| format!("'{node}'")).or_else(place);
    detail.map_or_else(|| op.name(ir).to_owned(), |detail| format!("{} {detail}", op.name(ir)))
}
