//! The flags of opt-tool, in the order of its help. Pass flags are not among them.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use clap_complete::Shell;

use crate::cli::SPLIT_MARKER;
use crate::flag::{Flag, optional_value, path, switch, valued};
use crate::registry::PASSES;

/// The command, with the flags that are wanted.
pub fn command(is_wanted: &dyn Fn(&Flag) -> bool) -> Command {
    let input = Arg::new("input").value_name("FILE").value_parser(value_parser!(PathBuf)).default_value("-");
    let command = Command::new("opt-tool")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads MLIR, runs passes on it, and prints it. Give passes as flags, in order: --cse --canonicalize")
        .after_help("Flags in OPT_TOOL_OPTS are read after the command line.")
        .args_override_self(true)
        .arg(input.help("The input"))
        .arg(path("o", "FILE", "The output").also("o").default_value("-").to_arg());
    sections().into_iter().fold(command, |command, (heading, flags)| {
        command.next_help_heading(heading).args(flags.into_iter().filter(is_wanted).map(Flag::to_arg))
    })
}

fn count(name: &'static str, help: &'static str) -> Flag {
    valued(name, "N", help).with(|arg| arg.value_parser(value_parser!(i64)).allow_negative_numbers(true))
}

fn pass_names(name: &'static str, help: &'static str) -> Flag {
    fn known(name: &str) -> Result<&'static str, String> {
        PASSES.find(name).map(|pass| pass.name).ok_or_else(|| format!("no such pass{}", PASSES.suggestion(name)))
    }
    valued(name, "PASSES", help).with(|arg| arg.action(ArgAction::Append).value_delimiter(',').value_parser(known))
}

fn sections() -> Vec<(&'static str, Vec<Flag>)> {
    vec![
        (
            "Input",
            vec![
                switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
                switch("no-implicit-module", "Do not wrap the input's one op in a module"),
                optional_value(
                    "split-input-file",
                    "MARKER",
                    SPLIT_MARKER,
                    "Process each part between markers by itself",
                ),
                valued("output-split-marker", "MARKER", "What to print between the parts").default_value(SPLIT_MARKER),
            ],
        ),
        (
            "Passes",
            vec![
                valued("pass-pipeline", "PIPELINE", "Run passes, as in 'builtin.module(func.func(cse))'").also("p"),
                switch("upstream-faults", "Also make the wrong rewrites that upstream test suites require"),
                switch("verify-each", "Verify after each pass").default_value("true"),
                switch("verify-roundtrip", "Check that the input, printed and parsed again, is the same"),
                switch("dump-pass-pipeline", "Print the pipeline that will run"),
                switch("mlir-timing", "Report how long each pass took"),
                switch("mlir-disable-threading", "Use one thread"),
            ],
        ),
        (
            "Diagnostics",
            vec![
                optional_value(
                    "verify-diagnostics",
                    "WHICH",
                    "all",
                    "Check diagnostics against the input's expected-* comments",
                )
                .with(|arg| arg.value_parser(["all", "only-expected"])),
                valued("mlir-diagnostic-verbosity-level", "LEVEL", "The mildest diagnostics to show")
                    .with(|arg| arg.value_parser(["errors", "warnings", "remarks"])),
                switch("mlir-disable-diagnostic-notes", "Leave out notes"),
                switch("mlir-print-op-on-diagnostic", "Show the op that a diagnostic is about").default_value("true"),
            ],
        ),
        (
            "Printing",
            vec![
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
            ],
        ),
        (
            "Watching passes",
            vec![
                pass_names("mlir-print-ir-before", "Print the IR before these passes"),
                pass_names("mlir-print-ir-after", "Print the IR after these passes"),
                switch("mlir-print-ir-before-all", "Print the IR before each pass"),
                switch("mlir-print-ir-after-all", "Print the IR after each pass").also("print-after-all"),
                switch("mlir-print-ir-after-change", "Print the IR after a pass only if it changed"),
                switch("mlir-print-ir-after-failure", "Print the IR after a pass only if it failed"),
                switch("trace-rewrites", "Print each pattern and fold that fires, with its place and its diff"),
                path("log-patterns", "FILE", "Append the names of the patterns that fire to FILE"),
                switch("mlir-print-ir-module-scope", "Print the whole module, not just the op that the pass ran on"),
                path("mlir-print-ir-tree-dir", "DIR", "Write each IR dump to a file of its own under DIR"),
            ],
        ),
        ("Model files", Vec::from_iter(crate::translations::flags().chain(crate::bytecode::flags()))),
        ("Converting", crate::convert::flags()),
        ("Running", crate::evaluate::flags()),
        ("Reducing", Vec::from_iter(crate::reduce::flags())),
        (
            "Diffs",
            vec![
                switch("print-ir-diff", "Print the starting IR, then what each pass changed"),
                path(
                    "diff-with",
                    "FILE",
                    "Compare with another module, after the passes; exit 0 if the same, 1 if not",
                ),
                path("read-ir-dump", "LOG", "Show what each pass changed in any tool's --mlir-print-ir-after-all log"),
                path("ir-report", "FILE", "Write the passes, their times and their diffs as one HTML page"),
                optional_value("color", "WHEN", "always", "Colour diffs")
                    .with(|arg| arg.value_parser(["auto", "always", "never"]))
                    .default_value("auto"),
            ],
        ),
        (
            "Instead of processing a file",
            vec![
                switch("list-passes", "List the passes and their options"),
                switch("list-upstream-faults", "List what --upstream-faults gets wrong"),
                path("list-unfired-patterns", "LOG", "List the patterns that a file from --log-patterns does not name"),
                switch("print-pass-reference", "Describe the passes and their options in Markdown"),
                valued("completions", "SHELL", "Print a completion script")
                    .with(|arg| arg.value_parser(value_parser!(Shell))),
                switch("show-dialects", "List the dialects"),
                path("link-aliases", "DIR", "Fill DIR with links named mlir-opt, tf-opt and so on"),
            ],
        ),
    ]
}
