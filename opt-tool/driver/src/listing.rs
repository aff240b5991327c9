//! What the tool can do, as text: `--list-passes`, `--show-dialects` and their kin.

use std::collections::BTreeSet;
use std::fmt::Write;

use relit_ir::faults::UPSTREAM_FAULTS;
use relit_rewrite::pass::{Field, PassDef};
use relit_rewrite::patterns::all_paths;

use crate::registry::{DIALECTS, PASSES};

fn sorted_passes() -> Vec<&'static PassDef> {
    let mut passes: Vec<_> = PASSES.all().collect();
    passes.sort_by_key(|pass| pass.name);
    passes
}

/// A mark in a macro is there once for each use.
fn sorted_faults() -> BTreeSet<(&'static str, &'static str)> {
    UPSTREAM_FAULTS.iter().map(|it| (it.name, it.what_goes_wrong)).collect()
}

/// Each option as `name=default`, with its help.
fn options(pass: &PassDef) -> Vec<(String, &'static str)> {
    let setting = |field: Field| (format!("{}={}", field.name, field.value.text().unwrap_or_default()), field.help);
    pass.default_options().fields().into_iter().map(setting).collect()
}

pub fn pass_reference() -> String {
    let mut text = "# Passes\n\n`opt-tool --print-pass-reference` writes this page. \
        Give options as `--pass='option=value other=value'`.\n\n\
        | Flag | What it does | Options and defaults |\n|---|---|---|\n"
        .to_owned();
    for pass in sorted_passes() {
        let options = options(pass).into_iter().map(|(setting, help)| format!("`{setting}`: {help}"));
        let cells = [format!("`--{}`", pass.name), pass.summary.to_owned(), options.collect::<Vec<_>>().join("<br>")];
        let _ = writeln!(text, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    }
    text += "\n## Upstream faults\n\nThese wrong rewrites are made only under `--upstream-faults`, for the tests that \
        require them.\n\n| Name | What goes wrong |\n|---|---|\n";
    for (name, what) in sorted_faults() {
        let _ = writeln!(text, "| `{name}` | {} |", what.replace('|', "\\|").replace('*', "\\*"));
    }
    text
}

pub fn passes() -> String {
    let mut text = "Passes:\n".to_owned();
    for pass in sorted_passes() {
        let _ = writeln!(text, "  --{:<53} -   {}", pass.name, pass.summary);
        for (setting, help) in options(pass) {
            let _ = writeln!(text, "    --{setting:<51} - {help}");
        }
    }
    text
}

pub fn upstream_faults() -> String {
    sorted_faults().into_iter().map(|(name, what)| format!("{name}: {what}\n")).collect()
}

pub fn unfired_patterns(log: &str) -> String {
    let fired: relit_ir::Set<&str> = log.lines().collect();
    all_paths(DIALECTS).into_iter().filter(|path| !fired.contains(path)).flat_map(|path| [path, "\n"]).collect()
}

pub fn dialects() -> String {
    let mut names: Vec<_> = DIALECTS.0.iter().map(|dialect| dialect.name).collect();
    names.sort_unstable();
    format!("Available Dialects: {}\n", names.join(","))
}
