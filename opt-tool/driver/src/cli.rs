//! Reading the command line. Pass flags are ordered look-ups in the pass table; `clap` sees only the others.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command};
use clap_complete::Shell;
use relit_ir::text::TextOptions;
use relit_rewrite::pass::{PassDef, Pipeline};
use relit_support::flags;
use relit_syntax::{ParseOptions, PrintOptions};

use crate::command::command;
use crate::convert::Conversion;
use crate::evaluate::Evaluation;
use crate::flag::switch;
use crate::registry::PASSES;

/// Options of passes that TensorFlow's tools take as flags, each with its pass.
const OPTIONS_AS_FLAGS: [(&str, &str); 2] = [
    ("fail-to-fetch-local-device-manager", "tf-saved-model-initialize-variables-in-session-init"),
    ("quant-test-stats", "quant-import-stats"),
];

pub const SPLIT_MARKER: &str = "// -----";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VerifyDiagnostics {
    All,
    OnlyExpected,
}

/// What the command line asks for.
pub struct Settings {
    /// Where relative paths start from.
    pub folder: PathBuf,
    matches: ArgMatches,
    pub pipeline: Pipeline,
    pub parse: ParseOptions,
    pub print: PrintOptions,
    pub evaluation: Evaluation,
    pub conversion: Conversion,
}

pub enum Refusal {
    /// `--help` or `--version`: text for standard output.
    Information(String),
    Mistake(String),
}

/// Each pass with the text of its options.
type PassFlags = Vec<(&'static PassDef, String)>;

/// Takes the pass flags out of a command line whose flags have been normalized.
fn take_passes(command: &Command, args: Vec<OsString>) -> (PassFlags, Vec<OsString>) {
    let (mut passes, mut others) = (PassFlags::new(), Vec::new());
    let mut is_flag_position = false;
    for arg in args {
        let flag = flags::split(&arg).filter(|_| is_flag_position);
        if let Some((pass, options)) = flag.and_then(|(name, options)| Some((PASSES.find(name)?, options))) {
            passes.push((pass, String::from_utf8_lossy(options.unwrap_or_default()).into_owned()));
            continue;
        }
        if let Some((name, value)) = flag
            && let Some((_, owner)) = OPTIONS_AS_FLAGS.iter().find(|(option, _)| *option == name)
            && let Some((_, options)) = passes.iter_mut().rfind(|(pass, _)| pass.name == *owner)
        {
            *options += &format!(" {name}");
            options.extend(value.map(|text| format!("={{{}}}", String::from_utf8_lossy(text))));
            continue;
        }
        let takes_value =
            |name| command.get_arguments().any(|flag| flag.get_long() == Some(name) && !flag.is_require_equals_set());
        is_flag_position = !matches!(flag, Some((name, None)) if takes_value(name));
        // An unknown flag gets two dashes, so that it is reported whole and not as a run of one-letter flags.
        let is_unknown = flag.is_some_and(|(name, _)| name.len() > 1) && !arg.as_encoded_bytes().starts_with(b"--");
        others.push([if is_unknown { "-" } else { "" }.as_ref(), &*arg].into_iter().collect());
    }
    (passes, others)
}

fn read(command: Command, args: &[OsString]) -> clap::error::Result<(PassFlags, ArgMatches)> {
    let (passes, others) = take_passes(&command, flags::normalize(&command, args.iter().cloned()));
    Ok((passes, command.try_get_matches_from(others)?))
}

fn describe(error: &clap::Error) -> Refusal {
    match (error.kind(), error.get(ContextKind::InvalidArg).map(ToString::to_string)) {
        (ErrorKind::DisplayHelp | ErrorKind::DisplayVersion, _) => Refusal::Information(error.to_string()),
        (ErrorKind::UnknownArgument, Some(flag)) if flag.starts_with('-') => {
            let mut hint = PASSES.suggestion(flag.trim_start_matches('-'));
            if let Some(other) = error.get(ContextKind::SuggestedArg).filter(|_| hint.is_empty()) {
                hint = format!("; did you mean '{other}'?");
            }
            Refusal::Mistake(format!("unknown pass or flag '{flag}'{hint}\nTry --list-passes or --help."))
        }
        _ => Refusal::Mistake(error.to_string().trim_start_matches("error: ").trim_end().to_owned()),
    }
}

impl Settings {
    /// `environment_flags` is the value of `OPT_TOOL_OPTS`.
    pub fn parse(args: &[OsString], environment_flags: &OsStr, folder: &Path) -> Result<Settings, Refusal> {
        let last = shlex::bytes::split(environment_flags.as_bytes())
            .ok_or_else(|| Refusal::Mistake("OPT_TOOL_OPTS has an unclosed quote".into()))?;
        // That program takes a schema before its input. The layout of a model is built in here.
        let is_schema = |arg: &OsString| {
            Path::new(&args[0]).ends_with("json_to_flatbuffer") && Path::new(arg).extension() == Some("fbs".as_ref())
        };
        let args = args.iter().filter(|arg| !is_schema(arg)).cloned().chain(last.into_iter().map(OsString::from_vec));
        let args = crate::reduce::join_command(args.collect());
        let names: Vec<&str> = args.iter().filter_map(|arg| Some(flags::split(arg)?.0)).collect();
        // With all flags, clap's debug build catches code that asks for one that does not exist. The help and the
        // suggestions need them all too.
        let (passes, matches) = read(command(&|flag| cfg!(debug_assertions) || flag.matters_to(&names)), &args)
            .or_else(|_| read(command(&|_| true), &args))
            .map_err(|error| describe(&error))?;
        let (parse, print, evaluation, conversion) = Default::default();
        let mut settings = Settings {
            matches,
            pipeline: Pipeline::new(Pipeline::ANY),
            parse,
            print,
            evaluation,
            conversion,
            folder: folder.into(),
        };
        settings.parse = ParseOptions {
            allow_unregistered_dialects: settings.is_on("allow-unregistered-dialect"),
            no_implicit_module: settings.is_on("no-implicit-module"),
        };
        settings.print = settings.print_options();
        crate::translations::check_export_flags(&settings).map_err(Refusal::Mistake)?;
        settings.evaluation = Evaluation::from_flags(&settings).map_err(Refusal::Mistake)?;
        settings.conversion = Conversion::from_flags(&settings).map_err(Refusal::Mistake)?;
        settings.pipeline = settings.build_pipeline(&passes).map_err(Refusal::Mistake)?;
        Ok(settings)
    }

    /// Reads the files that flags name as data.
    pub fn read_inputs(&mut self, call: &mut relit_support::Invocation) -> std::io::Result<()> {
        self.evaluation.read_inputs(call)?;
        self.conversion.read_inputs(call)
    }

    fn build_pipeline(&self, passes: &[(&'static PassDef, String)]) -> Result<Pipeline, String> {
        match self.text("pass-pipeline") {
            Some(_) if !passes.is_empty() => {
                Err("'-pass-pipeline' option can't be used with individual pass options".into())
            }
            Some(text) => Pipeline::parse(PASSES, text),
            None => {
                let mut pipeline =
                    Pipeline::new(if self.parse.no_implicit_module { Pipeline::ANY } else { "builtin.module" });
                passes.iter().try_for_each(|(pass, options)| pipeline.add_parsed(pass, options))?;
                Ok(pipeline)
            }
        }
    }

    fn print_options(&self) -> PrintOptions {
        let limit = |name| self.matches.get_one::<i64>(name).map(|&limit| usize::try_from(limit).ok());
        PrintOptions {
            text: TextOptions {
                elide_elements_above: limit("mlir-elide-elementsattrs-if-larger").flatten(),
                hex_elements_above: limit("mlir-print-elementsattrs-with-hex-if-larger")
                    .unwrap_or(TextOptions::default().hex_elements_above),
                hex_bools: self.text("to") != Some("stablehlo"),
                pretty_locations: self.is_on("mlir-pretty-debuginfo"),
            },
            generic: self.is_on("mlir-print-op-generic"),
            locations: self.is_on("mlir-print-debuginfo"),
            local_scope: self.is_on("mlir-print-local-scope"),
            skip_regions: self.is_on("mlir-print-skip-regions"),
            unique_ids: self.is_on("mlir-print-unique-ssa-ids"),
            names_from_locations: self.is_on("mlir-use-nameloc-as-prefix"),
            value_users: self.is_on("mlir-print-value-users"),
            elide_resources_above: limit("mlir-elide-resource-strings-if-larger").flatten(),
        }
    }

    pub fn is_on(&self, switch: &str) -> bool {
        self.matches.get_one(switch) == Some(&true)
    }

    /// Whether the command line has the flag, whatever its value.
    pub fn is_given(&self, flag: &str) -> bool {
        self.matches.value_source(flag) == Some(clap::parser::ValueSource::CommandLine)
    }

    pub fn text(&self, flag: &str) -> Option<&str> {
        self.matches.get_one::<String>(flag).map(String::as_str)
    }

    pub fn path(&self, flag: &str) -> Option<&Path> {
        self.matches.get_one::<PathBuf>(flag).map(PathBuf::as_path)
    }

    /// Every value of a flag, in order.
    pub fn all<T: Clone + Send + Sync + 'static>(&self, flag: &str) -> Vec<T> {
        self.matches.get_many(flag).into_iter().flatten().cloned().collect()
    }

    /// The script that `--completions` asks for. It knows the passes as flags too.
    pub fn completions(&self) -> Option<Vec<u8>> {
        let (&shell, mut script) = (self.matches.get_one::<Shell>("completions")?, Vec::new());
        let mut command = command(&|_| true).args(PASSES.all().map(|pass| switch(pass.name, pass.summary).to_arg()));
        clap_complete::generate(shell, &mut command, "opt-tool", &mut script);
        Some(script)
    }

    pub fn input(&self) -> &Path {
        self.path("input").expect("it has a default")
    }

    pub fn output(&self) -> &Path {
        self.path("o").expect("it has a default")
    }

    /// Whether a flag that lists passes lists this one.
    pub fn lists(&self, flag: &str, pass: &PassDef) -> bool {
        self.matches.get_many::<&str>(flag).is_some_and(|mut names| names.any(|&name| name == pass.name))
    }

    pub fn verify_diagnostics(&self) -> Option<VerifyDiagnostics> {
        self.text("verify-diagnostics")
            .map(|which| if which == "all" { VerifyDiagnostics::All } else { VerifyDiagnostics::OnlyExpected })
    }
}
