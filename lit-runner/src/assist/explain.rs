//! Tells a person why a test failed: which command, what FileCheck saw, in which chunks, and how to see it again.

use std::path::Path;

use relit_filecheck::CheckFile;

use super::{CheckedInput, chunks, errors, reproduce};
use crate::console::{BOLD, paint};
use crate::execute::{self, Executed, saved_form};
use crate::options::{Format, Options, Which};
use crate::outcome::{Code, Diagnosis, Outcome};
use crate::runtime::Runtime;
use crate::script::Announce;
use crate::shell::{Observe, Record, syntax};
use crate::suite::Test;
use crate::{paths, python, reason};

/// How much of a command's messages is shown: lines from each end, and characters of each line.
const SHOWN_LINES: usize = 20;
const SHOWN_WIDTH: usize = 400;

/// Runs a test of any format, and explains it if it fails.
pub fn execute(test: &Test, runtime: &Runtime, announce: Announce) -> Outcome {
    let observe = if is_wanted(&runtime.options) { Observe::Failures } else { Observe::Nothing };
    execute_observed(test, runtime, observe, announce).0
}

/// Like [`execute()`], with the record of a test that has RUN lines.
pub fn execute_observed<'a>(
    test: &'a Test,
    runtime: &'a Runtime,
    observe: Observe,
    announce: Announce,
) -> (Outcome, Option<Executed<'a>>) {
    if let Some(handle) = &test.python {
        return (python::execute(test, handle, runtime, announce).unwrap_or_else(Outcome::from), None);
    }
    let (mut outcome, executed) =
        execute::run(test, runtime, observe, announce).unwrap_or_else(|error| (error.into(), None));
    if let Some(failure) = executed.as_ref().filter(|_| outcome.code == Code::FAIL) {
        annotate(&mut outcome, failure);
    }
    if outcome.code.is_failure && execute::read_source(test).is_ok_and(|it| saved_form::has_bare_carriage_returns(&it))
    {
        saved_form::add_note(&mut outcome, saved_form::BARE_CARRIAGE_RETURNS);
    }
    (outcome, executed)
}

/// Whether anything will show an explanation.
fn is_wanted(options: &Options) -> bool {
    options.display.explain || options.display.github || is_reported(options)
}

/// Whether a page may show it, now or once reports are merged.
fn is_reported(options: &Options) -> bool {
    options.reports.has(Format::Html) || options.reports.has(Format::Json)
}

/// Gives a failure that has no command of its own the one that runs its test again.
pub fn complete(outcome: &mut Outcome, test: &Test, options: &Options) {
    if !outcome.code.is_failure || !is_wanted(options) {
        return;
    }
    let reason = reason::of(outcome);
    let diagnosis = &mut outcome.details_mut().diagnosis;
    diagnosis.reason = reason;
    if diagnosis.command.is_empty() {
        diagnosis.command = reproduce::whole_test(test, options);
    }
}

/// Adds to a failed test's outcome whatever the options will show.
fn annotate(outcome: &mut Outcome, failure: &Executed) {
    let options = &failure.job.runtime.options;
    if !is_wanted(options) && options.display.test_output == Which::Off {
        return;
    }
    let source_path = failure.test.source_path();
    let shown_path = paths::shorten(&source_path);
    let subject = failure.subject.to_string_lossy();
    let color = options.display.color;
    let line = failure.run.failed_line.map(|index| &failure.job.lines[index]);
    let records: Vec<&Record> = failure
        .run
        .records
        .iter()
        .filter(|record| record.fails_line && Some(record.line) == failure.run.failed_line)
        .collect();
    // FileCheck's complaint about the missing output of a tool that failed would only hide the cause.
    let culprits = records.iter().enumerate().filter(|(index, record)| *index == 0 || !record.input.is_empty());
    let describe = |color| culprits.clone().map(|(_, record)| describe_command(record, color)).collect::<String>();
    let plain = if records.is_empty() { outcome.output.clone() } else { describe(false) };

    let details = outcome.details_mut();
    details.findings =
        errors::errors_in(&plain, &subject).map(|(line, message)| (line as u64, message.to_owned())).collect();
    let blamed = details.findings.iter().map(|&(line, _)| line as usize);
    if failure.test.chunk_line.is_none() {
        details.chunks = chunks::describe_failing(&String::from_utf8_lossy(&failure.source), shown_path, blamed);
    }
    if !is_wanted(options) {
        return;
    }
    let body = |color| match records.is_empty() {
        true => excerpt(if failure.run.stderr.is_empty() { &failure.run.stdout } else { &failure.run.stderr }, "  "),
        false if color => describe(true),
        false => plain.clone(),
    };
    let number = line.and_then(|line| line.number());
    if details.findings.is_empty() {
        details.findings.push((number.unwrap_or(1) as u64, body(false)));
    }
    let place =
        number.map_or("The script".into(), |number| format!("{}:{number}: this RUN line", shown_path.display()));
    let shorten = |text: String| text.replace(&*subject, &shown_path.to_string_lossy());
    let told = |color| {
        let heading = paint(color, BOLD, &format!("{place} failed"));
        format!("{heading}\n{}\n\n{}", shorten(body(color)).trim_end(), details.chunks)
    };
    let command = reproduce::command(failure);
    let explanation = format!("{}{}\n  {command}\n", told(color), paint(color, BOLD, "To reproduce:"));
    let text = if is_reported(options) { told(true).trim_end().to_owned() } else { String::new() };
    let reason = records.first().map_or(String::new(), |record| reason::shortened(&shorten(reason_in(record, &plain))));
    (details.explanation, details.diagnosis) = (explanation, Diagnosis { reason, text, command });
}

/// `description` starts with what [`describe_command`] says of `record`.
fn reason_in(record: &Record, description: &str) -> String {
    let mut lines = description.lines();
    let first = lines.next().unwrap_or_default();
    if let Some((_, complaint)) = first.split_once(": error: ") {
        let complaint = complaint.split_once(": ").map_or(complaint, |(_, after_directive)| after_directive);
        let pattern = lines.next().and_then(|row| row.split_once(" | ")).map(|(_, pattern)| pattern);
        let pattern = pattern.map_or(String::new(), |it| format!(": `{}`", it.replace("[-", "").replace("-]", "")));
        return format!("FileCheck: {complaint}{pattern}");
    }
    let first_words = || record.stderr.lines().find(|line| record.status > 0 && !line.trim().is_empty());
    match reason::message_in(&record.stderr).or_else(first_words) {
        Some(message) if record.status > 0 => format!("{}: {message}", program_name(record)),
        Some(message) => format!("{first}: {message}"),
        None => first.into(),
    }
}

fn program_name(record: &Record) -> String {
    syntax::quote(&Path::new(&record.args[0]).file_name().unwrap_or_default().to_string_lossy()).into()
}

fn describe_command(record: &Record, color: bool) -> String {
    let explained = CheckedInput::of(record).filter(|checked| !checked.input.is_empty()).and_then(|checked| {
        let checks = CheckFile::parse(checked.check_path.to_string_lossy(), checked.checks, checked.options).ok()?;
        Some(checks.explain(&checks.input("<stdin>", checked.input), color)).filter(|text| !text.is_empty())
    });
    explained.unwrap_or_else(|| {
        let ending = match record.status {
            0 => "succeeded, but `not` expects it to fail".into(),
            i32::MIN => "could not be started".into(),
            status if status < 0 => format!("was killed by signal {}", -status),
            status => format!("exited with {status}"),
        };
        let messages = if record.stderr.trim().is_empty() { &record.stdout } else { &record.stderr };
        format!("{} {ending}\n{}", program_name(record), excerpt(messages, "  | "))
    })
}

/// Both ends of `text`, with nothing in it that a terminal would act on.
fn excerpt(text: &str, margin: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let mut shown = String::new();
    for (index, line) in lines.iter().enumerate() {
        // Every error stays, since each names a line to blame.
        if index < SHOWN_LINES || index + SHOWN_LINES >= lines.len() || line.contains(": error: ") {
            shown += margin;
            relit_diff::Style::Brackets.paint("", &line[..line.floor_char_boundary(SHOWN_WIDTH)], &mut shown);
            shown += if line.len() > SHOWN_WIDTH { "...\n" } else { "\n" };
        } else if index == SHOWN_LINES {
            shown += &format!("{margin}... (-v shows it all)\n");
        }
    }
    shown
}
