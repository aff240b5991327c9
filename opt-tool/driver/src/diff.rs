//! Showing what changed: between two modules, or from pass to pass.

use std::io;
use std::path::Path;

use relit_ir_diff::{Comparison, Ir, Step, Style, html_report, read_log, read_log_exactly};
use relit_support::Invocation;

use crate::cli::Settings;
use crate::evaluate::verify;
use crate::input::Input;
use crate::model_files::Loaded;
use crate::{files, process};

/// As for `diff`: 0 if the same, 1 if not, and this if there is no telling.
const TROUBLE: u8 = 2;

pub fn style(call: &Invocation, settings: &Settings, is_terminal: bool) -> Style {
    match settings.text("color") {
        Some("always") => Style::Color,
        Some("auto") if call.env.wants_color(is_terminal) => Style::Color,
        _ => Style::Plain,
    }
}

pub fn render(steps: &[Step], style: Style) -> String {
    let mut text = String::new();
    steps.iter().for_each(|step| step.write_terminal(style, &mut text));
    text
}

/// Writes the page that `--ir-report` asks for, if it does.
pub fn write_report(call: &mut Invocation, settings: &Settings, subject: &Path, steps: &[Step]) -> io::Result<()> {
    let Some(path) = settings.path("ir-report").filter(|_| !steps.is_empty()) else { return Ok(()) };
    let words = Vec::from_iter(call.args.iter().map(|word| word.to_string_lossy()));
    let command = shlex::try_join(words.iter().map(|word| &**word)).map_err(io::Error::other)?;
    files::write_text(call, path, &html_report(&subject.to_string_lossy(), &command, steps))
}

/// `--read-ir-dump`.
pub fn read_dump(call: &mut Invocation, settings: &Settings, log: &Path) -> io::Result<u8> {
    let (name, bytes) = files::read(call, log)?;
    let text = String::from_utf8_lossy(Input::new(name, &bytes).text);
    let steps = read_log(&text);
    if steps.is_empty() {
        return Err(io::Error::other(format!(
            "'{name}' has no IR dump; --mlir-print-ir-after-all and -print-after-all write them to standard error"
        )));
    }
    write_report(call, settings, log, &steps)?;
    if settings.evaluation.verifies {
        let steps = read_log_exactly(&text);
        if steps.is_empty() {
            return Err(io::Error::other(format!("'{name}' holds LLVM IR, and --verify-results runs only MLIR")));
        }
        return verify::check_log(call, settings, name, &steps);
    }
    let style = style(call, settings, call.stdout_is_terminal && files::is_standard(settings.output()));
    files::write_text(call, settings.output(), &render(&steps, style)).map(|()| 0)
}

/// `--diff-with`. Both files go through the passes.
pub fn compare(call: &mut Invocation, settings: &Settings, other: &Path) -> u8 {
    try_compare(call, settings, other).unwrap_or_else(|error| {
        crate::complain(call, &error);
        TROUBLE
    })
}

fn try_compare(call: &mut Invocation, settings: &Settings, other: &Path) -> io::Result<u8> {
    if files::is_standard(other) && files::is_standard(settings.input()) {
        return Err(io::Error::other("only one of the two modules can come from standard input"));
    }
    if settings.is_on("summary") {
        return Ok(crate::summary::compare_files(call, settings, other)?.map_or(TROUBLE, u8::from));
    }
    if settings.evaluation.verifies {
        return verify::compare_files(call, settings, other);
    }
    let mut printed = |path| -> io::Result<_> {
        let (loaded, mut text) = (Loaded::read(call, settings, path)?, Vec::new());
        let outcome = process::process(settings, &Input::of(&loaded), Style::Plain, &mut text, call.stderr)?;
        Ok(outcome.succeeded.then(|| (loaded.name, Ir::new(&String::from_utf8_lossy(&text)))))
    };
    let (Some((old_name, old)), Some((new_name, new))) = (printed(settings.input())?, printed(other)?) else {
        return Ok(TROUBLE);
    };
    let comparison = Comparison::new(&old, &new);
    let mut text = String::new();
    if !comparison.is_same() {
        let style = style(call, settings, call.stdout_is_terminal && files::is_standard(settings.output()));
        for header in [format!("--- {old_name}"), format!("+++ {new_name}")] {
            style.paint("1", &header, &mut text);
            text.push('\n');
        }
        comparison.write_terminal(style, &mut text);
    }
    files::write_text(call, settings.output(), &text)?;
    let start = Step::start(old.clone());
    write_report(call, settings, settings.input(), &[start.clone(), start.then(new_name.as_str(), new.clone())])?;
    Ok((!comparison.is_same()).into())
}
