//! The command line. Pass flags are ordered look-ups in the pass table; `clap` sees only the others.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use relit_ir::text::TextOptions;
use relit_rewrite::pass::{PassDef, Pipeline};
use relit_support::flags;
use relit_syntax::{ParseOptions, PrintOptions};

use crate::convert::Conversion;
use crate::evaluate::Evaluation;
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

/// A switch that, as in LLVM, also takes `=true` or `=false`.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    optional_value(name, "BOOL", "true", help).value_parser(BoolishValueParser::new()).hide_possible_values(true)
}

pub fn optional_value(name: &'static str, placeholder: &'static str, implied: &'static str, help: &'static str) -> Arg {
    valued(name, placeholder, help).num_args(0..=1).require_equals(true).default_missing_value(implied)
}

pub fn valued(name: &'static str, placeholder: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(placeholder).help(help)
}

pub fn path(name: &'static str, placeholder: &'static str, help: &'static str) -> Arg {
    valued(name, placeholder, help).value_parser(value_parser!(PathBuf))
}

fn count(name: &'static str, help: &'static str) -> Arg {
    valued(name, "N", help).value_parser(value_parser!(i64)).allow_negative_numbers(true)
}

fn pass_names(name: &'static str, help: &'static str) -> Arg {
    let known = |name: &str| {
        PASSES.find(name).map(|pass| pass.name).ok_or_else(|| format!("no such pass{}", PASSES.suggestion(name)))
    };
    valued(name, "PASSES", help).action(ArgAction::Append).value_delimiter(',').value_parser(known)
}

fn command() -> Command {
    Command::new("opt-tool")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads MLIR, runs passes on it, and prints it. Give passes as flags, in order: --cse --canonicalize")
        .after_help("Flags in OPT_TOOL_OPTS are read after the command line.")
        .args_override_self(true)
        .arg(
            Arg::new("input")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .default_value("-")
                .help("The input"),
        )
        .arg(
            Arg::new("o")
                .short('o')
                .long("o")
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .default_value("-")
                .help("The output"),
        )
        .next_help_heading("Input")
        .args([
            switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
            switch("no-implicit-module", "Do not wrap the input's one op in a module"),
            optional_value("split-input-file", "MARKER", SPLIT_MARKER, "Process each part between markers by itself"),
            valued("output-split-marker", "MARKER", "What to print between the parts").default_value(SPLIT_MARKER),
        ])
        .next_help_heading("Passes")
        .args([
            valued("pass-pipeline", "PIPELINE", "Run passes, as in 'builtin.module(func.func(cse))'").short('p'),
            switch("upstream-faults", "Also make the wrong rewrites that upstream test suites require"),
            switch("verify-each", "Verify after each pass").default_value("true"),
            switch("verify-roundtrip", "Check that the input, printed and parsed again, is the same"),
            switch("dump-pass-pipeline", "Print the pipeline that will run"),
            switch("mlir-timing", "Report how long each pass took"),
            switch("mlir-disable-threading", "Use one thread"),
        ])
        .next_help_heading("Diagnostics")
        .args([
            optional_value(
                "verify-diagnostics",
                "WHICH",
                "all",
                "Check diagnostics against the input's expected-* comments",
            )
            .value_parser(["all", "only-expected"]),
            valued("mlir-diagnostic-verbosity-level", "LEVEL", "The mildest diagnostics to show")
                .value_parser(["errors", "warnings", "remarks"]),
            switch("mlir-disable-diagnostic-notes", "Leave out notes"),
            switch("mlir-print-op-on-diagnostic", "Show the op that a diagnostic is about").default_value("true"),
        ])
        .next_help_heading("Printing")
        .args([
            switch("mlir-print-op-generic", "Print every op in the generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-pretty-debuginfo", "Print locations for people rather than the parser"),
            switch("mlir-print-local-scope", "Use no aliases"),
            switch("mlir-print-skip-regions", "Leave out regions"),
            switch("mlir-print-unique-ssa-ids", "Never give two values one name"),
            switch("mlir-use-nameloc-as-prefix", "Name values after their named locations"),
            switch("mlir-print-value-users", "Say in comments where each value is used"),
            switch("mlir-print-assume-verified", "Use custom syntax in IR dumps without verifying first"),
            count(
                "mlir-print-elementsattrs-with-hex-if-larger",
                "Print constants with more elements in hex; -1 for never",
            ),
            count("mlir-elide-elementsattrs-if-larger", "Leave out constants with more elements"),
            count("mlir-elide-resource-strings-if-larger", "Leave out resources with longer text"),
        ])
        .next_help_heading("Watching passes")
        .args([
            pass_names("mlir-print-ir-before", "Print the IR before these passes"),
            pass_names("mlir-print-ir-after", "Print the IR after these passes"),
            switch("mlir-print-ir-before-all", "Print the IR before each pass"),
            switch("mlir-print-ir-after-all", "Print the IR after each pass").alias("print-after-all"),
            switch("mlir-print-ir-after-change", "Print the IR after a pass only if it changed"),
            switch("mlir-print-ir-after-failure", "Print the IR after a pass only if it failed"),
            switch("trace-rewrites", "Print each pattern and fold that fires, with its place and its diff"),
            path("log-patterns", "FILE", "Append the names of the patterns that fire to FILE"),
            switch("mlir-print-ir-module-scope", "Print the whole module, not just the op that the pass ran on"),
            path("mlir-print-ir-tree-dir", "DIR", "Write each IR dump to a file of its own under DIR"),
        ])
        .next_help_heading("Model files")
        .args(crate::translations::flags())
        .args(crate::bytecode::flags())
        .next_help_heading("Converting")
        .args(crate::convert::flags())
        .next_help_heading("Running")
        .args(crate::evaluate::flags())
        .next_help_heading("Reducing")
        .args(crate::reduce::flags())
        .next_help_heading("Diffs")
        .args([
            switch("print-ir-diff", "Print the starting IR, then what each pass changed"),
            path("diff-with", "FILE", "Compare with another module, after the passes; exit 0 if the same, 1 if not"),
            path("read-ir-dump", "LOG", "Show what each pass changed in any tool's --mlir-print-ir-after-all log"),
            path("ir-report", "FILE", "Write the passes, their times and their diffs as one HTML page"),
            optional_value("color", "WHEN", "always", "Colour diffs")
                .value_parser(["auto", "always", "never"])
                .default_value("auto"),
        ])
        .next_help_heading("Instead of processing a file")
        .args([
            switch("list-passes", "List the passes and their options"),
            switch("list-upstream-faults", "List what --upstream-faults gets wrong"),
            path("list-unfired-patterns", "LOG", "List the patterns that a file from --log-patterns does not name"),
            switch("print-pass-reference", "Describe the passes and their options in Markdown"),
            valued("completions", "SHELL", "Print a completion script").value_parser(value_parser!(Shell)),
            switch("show-dialects", "List the dialects"),
            path("link-aliases", "DIR", "Fill DIR with links named mlir-opt, tf-opt and so on"),
        ])
}

/// Takes the pass flags, with the text of their options, out of a command line whose flags have been normalized.
fn take_passes(command: &Command, args: Vec<OsString>) -> (Vec<(&'static PassDef, String)>, Vec<OsString>) {
    let (mut passes, mut others) = (Vec::<(&PassDef, String)>::new(), Vec::new());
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
        let command = command();
        let last = shlex::bytes::split(environment_flags.as_bytes())
            .ok_or_else(|| Refusal::Mistake("OPT_TOOL_OPTS has an unclosed quote".into()))?;
        // That program takes a schema before its input. The layout of a model is built in here.
        let is_schema = |arg: &OsString| {
            Path::new(&args[0]).ends_with("json_to_flatbuffer") && Path::new(arg).extension() == Some("fbs".as_ref())
        };
        let args = args.iter().filter(|arg| !is_schema(arg)).cloned().chain(last.into_iter().map(OsString::from_vec));
        let args = flags::normalize(&command, crate::reduce::join_command(args.collect()));
        let (passes, args) = take_passes(&command, args);
        let matches = command.try_get_matches_from(args).map_err(|error| describe(&error))?;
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
        let mut command = command().args(PASSES.all().map(|pass| switch(pass.name, pass.summary)));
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
