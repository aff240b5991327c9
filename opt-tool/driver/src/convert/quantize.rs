//! `--quantize`: its settings, and its steps for any target.

use std::io;
use std::path::PathBuf;

use relit_ir::tensor::Tensor;
use relit_ir::{Diagnostic, Ir, Op, Severity, Value, Verdict};
use relit_quantization::Range;
use relit_rewrite::pass::Pipeline;
use relit_support::Invocation;
use relit_validate::Sample;

use super::calibration::Samples;
use super::report;
use crate::cli::Settings;
use crate::evaluate::npy;
use crate::files;
use crate::flag::{Flag, path, paths, switch, valued};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Weights in 8 bits, and activations in floats.
    Dynamic,
    /// Weights in 16-bit floats.
    Half,
    /// Weights in 8 bits, and activations in integers of this width.
    Integers(u32),
}

const MODES: [(&str, Mode); 4] =
    [("dynamic", Mode::Dynamic), ("fp16", Mode::Half), ("int8", Mode::Integers(8)), ("int16x8", Mode::Integers(16))];
pub const FLOAT: &str = "float32";
const OUTER_TYPES: [&str; 2] = ["inference-input-type", "inference-output-type"];

/// What a target must know to be quantized.
pub struct Quantizer {
    /// Whether the model has ranges of its own, from training.
    pub has_ranges: fn(Op, &Ir) -> bool,
    /// The flag that asks for something that it cannot do.
    pub lacks: fn(&Quantization) -> Option<&'static str>,
    /// The passes that come before calibration.
    pub before: fn(&Quantization, &mut Pipeline),
    /// Notes in the model that a value stays in a range.
    pub note_range: fn(Value, Range, &mut Ir),
    pub stages: fn(&Quantization, &mut Pipeline),
    /// The passes that come after the report, since they would blur its layers.
    pub after: fn(&mut Pipeline),
}

pub struct Quantization {
    pub name: &'static str,
    pub mode: Mode,
    pub per_channel: bool,
    /// The element types of the model's inputs and of its outputs.
    pub outer_types: [String; 2],
    /// The range of each input, as `--tfl-prepare-quantize` takes them.
    pub input_ranges: Option<String>,
    /// Ranges of named ops, as `--quant-import-stats` takes them.
    pub statistics: Option<String>,
    pub statistics_file: Option<PathBuf>,
    integer_only: bool,
    files: Vec<PathBuf>,
    /// What each file holds.
    stacks: Vec<Tensor<'static>>,
    shows_progress: bool,
}

pub fn flags() -> Vec<Flag> {
    let outer = |name, help| valued(name, "TYPE", help).with(|arg| arg.value_parser([FLOAT, "int8", "uint8", "int16"]));
    vec![
        valued("quantize", "MODE", "Quantize the weights, and with integers the activations too")
            .with(|arg| arg.value_parser(MODES.map(|(name, _)| name))),
        paths("calibration", "Samples of each input in a .npy file, stacked along a new first axis"),
        valued("input-ranges", "RANGES", "In place of samples, MIN|MAX of each input, with commas between"),
        path("quant-stats", "FILE", "In place of samples, the ranges of named ops, as a QuantizationInfo in text"),
        outer(OUTER_TYPES[0], "The type of the inputs of an integer model"),
        outer(OUTER_TYPES[1], "The type of its outputs"),
        switch("integer-only", "Fail if an op stays in floats"),
        switch("disable-per-channel", "Give each tensor of weights one scale"),
    ]
}

impl Quantization {
    pub fn from_flags(settings: &Settings) -> Result<Option<Quantization>, String> {
        let given = |flags: &[&'static str]| flags.iter().copied().find(|flag| settings.is_given(flag));
        let for_integers = [&["integer-only", "input-ranges", "quant-stats"], &OUTER_TYPES[..]].concat();
        let Some((name, mode)) = MODES.into_iter().find(|(name, _)| settings.text("quantize") == Some(name)) else {
            let idle = given(&["calibration", "disable-per-channel"]).or(given(&for_integers));
            return idle.map_or(Ok(None), |flag| Err(format!("--{flag} has no effect without --quantize")));
        };
        let idle = match mode {
            Mode::Integers(_) => None,
            Mode::Dynamic => given(&for_integers),
            Mode::Half => given(&for_integers).or(given(&["disable-per-channel"])),
        };
        if let Some(flag) = idle {
            return Err(format!("--{flag} has no effect with --quantize={name}"));
        }
        if let Some(flag) = given(&["input-ranges", "quant-stats"]).filter(|_| settings.is_given("calibration")) {
            return Err(format!("--calibration and --{flag} cannot both be given"));
        }
        let outer_types = OUTER_TYPES.map(|flag| settings.text(flag).unwrap_or(FLOAT).to_owned());
        if let Some(ty) = outer_types.iter().find(|&ty| ty != FLOAT && (ty == "int16") != (mode == Mode::Integers(16)))
        {
            return Err(format!("a model of --quantize={name} cannot take or give {ty}"));
        }
        Ok(Some(Quantization {
            name,
            mode,
            per_channel: !settings.is_on("disable-per-channel"),
            outer_types,
            input_ranges: settings.text("input-ranges").map(str::to_owned),
            statistics: None,
            statistics_file: settings.path("quant-stats").map(PathBuf::from),
            integer_only: settings.is_on("integer-only"),
            files: settings.all("calibration"),
            stacks: Vec::new(),
            shows_progress: false,
        }))
    }

    pub fn read_inputs(&mut self, call: &mut Invocation) -> io::Result<()> {
        self.stacks = self.files.iter().map(|path| npy::read(call, path)).collect::<io::Result<_>>()?;
        if let Some(path) = &self.statistics_file {
            self.statistics = Some(String::from_utf8_lossy(&files::read(call, path)?.1).into_owned());
        }
        self.shows_progress = call.stderr_is_terminal;
        Ok(())
    }

    pub fn is_calibrated(&self) -> bool {
        !self.files.is_empty()
    }

    /// Gives the report, and the samples that it is about. `run_passes` runs a pipeline on the module.
    pub fn run(
        &self,
        quantizer: &Quantizer,
        ir: &mut Ir,
        root: &mut Op,
        run_passes: &mut dyn FnMut(&Pipeline, &mut Ir, &mut Op) -> Verdict,
    ) -> Result<(String, Vec<Sample>), Diagnostic> {
        let refuse = |problem: String, root: Op, ir: &Ir| Diagnostic::error(root.location(ir), problem);
        let has_integers = matches!(self.mode, Mode::Integers(_));
        let is_ranged = self.input_ranges.is_some() || self.statistics.is_some() || (quantizer.has_ranges)(*root, ir);
        if has_integers && !self.is_calibrated() && !is_ranged {
            let problem = format!("--quantize={} needs samples of the inputs: give --calibration FILE.npy", self.name);
            return Err(refuse(problem, *root, ir));
        }
        let mut run_stages = |add: &dyn Fn(&mut Pipeline), ir: &mut Ir, root: &mut Op| {
            let mut pipeline = super::module_pipeline();
            add(&mut pipeline);
            if pipeline.stages.is_empty() { Ok(()) } else { run_passes(&pipeline, ir, root) }
        };
        run_stages(&|pipeline| (quantizer.before)(self, pipeline), ir, root)?;
        let samples = self.is_calibrated().then(|| Samples::new(&self.files, &self.stacks, *root, ir));
        let samples = samples.transpose().map_err(|problem| refuse(problem, *root, ir))?;
        let floats =
            samples.as_ref().map(|it| it.calibrate(has_integers, self.shows_progress, *root, ir)).transpose()?;
        for &(value, range) in floats.iter().flat_map(|floats| &floats.ranges) {
            (quantizer.note_range)(value, range, ir);
        }

        let earlier = ir.take_reported();
        let verdict = run_stages(&|pipeline| (quantizer.stages)(self, pipeline), ir, root);
        // The passes remark on what they skip, and warn of ranges that may quantize badly. The report says what did.
        let is_news = |it: &Diagnostic| {
            it.severity == Severity::Error || it.severity == Severity::Warning && !self.is_calibrated()
        };
        let later = ir.take_reported().into_iter().filter(is_news);
        earlier.into_iter().chain(later).for_each(|diagnostic| ir.report(diagnostic));
        verdict?;

        let stay_float = if has_integers { report::float_ops(*root, ir) } else { report::float_layers(*root, ir) };
        if self.integer_only {
            Diagnostic::all(
                stay_float.iter().map(|op| Err(op.error(ir, "stays in floats, which --integer-only forbids"))),
            )?;
        }
        let errors = samples.as_ref().zip(floats).map(|(samples, floats)| samples.compare(&floats, *root, ir));
        let report = report::write(self.name, errors, &stay_float, ir);
        let samples = samples.map_or(Vec::new(), |samples| samples.into_named(*root, ir));
        run_stages(&quantizer.after, ir, root)?;
        Ok((report, samples))
    }
}
