//! `--mutate`: runs each test once, and reports which damage to its output FileCheck would let through.

use std::ffi::OsString;
use std::fmt::Write;

use relit_checks::mutate::{self, Change, Section};
use relit_filecheck::CheckFile;

use super::{CheckedInput, NEEDS_BASH, explain};
use crate::console::{BOLD, fenced, paint, print};
use crate::error::Result;
use crate::execute::Executed;
use crate::options::{Mutation, Options, Which};
use crate::outcome::{Code, Mutants, Outcome, TESTS_FAILED};
use crate::paths;
use crate::reason::shortened;
use crate::runtime::Runtime;
use crate::script::Announce;
use crate::shell::{Observe, Record, is_comparison};
use crate::suite::Test;

/// How many of a test's labels are shown without `-v`.
const SHOWN_LABELS: usize = 3;

/// Runs a test, and if it passes, tries its mutants.
pub fn execute(test: &Test, runtime: &Runtime, announce: Announce) -> Outcome {
    let (mut outcome, executed) = explain::execute_observed(test, runtime, Observe::Everything, announce);
    if matches!(outcome.code, Code::PASS | Code::FLAKYPASS) {
        let unseen = |reason: &str| Mutants { report: reason.into(), ..Mutants::default() };
        outcome.details_mut().mutants = Some(match executed {
            Some(executed) if executed.needed_bash() => unseen(NEEDS_BASH),
            Some(executed) => {
                measure(&executed, &runtime.options).unwrap_or_else(|| unseen("no FileCheck reads any code"))
            }
            None => unseen("a Python format runs the commands"),
        });
    }
    outcome
}

/// The FileCheck commands that read one output: just one, unless they read the same file or the same commands.
struct Readers<'a> {
    /// The index of the first one's record.
    index: usize,
    first: CheckedInput<'a>,
    checks: Vec<CheckFile>,
}

/// The commands of a RUN line in front of the one at `index`.
fn tools_before(records: &[Record], index: usize) -> impl Iterator<Item = &[OsString]> {
    records[..index].iter().rev().take_while(move |it| it.line == records[index].line).map(|it| &it.args[..])
}

fn readers(records: &[Record]) -> Vec<Readers<'_>> {
    let mut groups: Vec<Readers> = Vec::new();
    for (index, checked) in records.iter().enumerate().filter_map(|(index, it)| Some((index, CheckedInput::of(it)?))) {
        let Ok(checks) = CheckFile::parse("", checked.checks, checked.options.clone()) else { continue };
        let reads_the_same = |Readers { first, index: earlier, .. }: &&mut Readers| {
            (&first.input_path, first.input) == (&checked.input_path, checked.input)
                && first.options.strict_whitespace == checked.options.strict_whitespace
                && (first.input_path.is_some() || tools_before(records, *earlier).eq(tools_before(records, index)))
        };
        match groups.iter_mut().find(|group| reads_the_same(group)) {
            Some(group) => group.checks.push(checks),
            None => groups.push(Readers { index, first: checked, checks: vec![checks] }),
        }
    }
    groups
}

/// The text that the output of `readers` was made from: a file that its RUN line reads, or that the line which wrote
/// the output does. The test itself is the likeliest.
fn tool_input(executed: &Executed, readers: &Readers) -> Option<String> {
    let (records, output) = (&executed.run.records, readers.first.input_path.as_ref());
    let mut tools = Vec::from_iter(records[..readers.index].iter().filter(|record| !is_comparison(&record.args[0])));
    let line = if output.is_some() { tools.last()?.line } else { records[readers.index].line };
    tools.retain(|record| record.line == line);
    // To do nothing is all that these are for.
    if tools.iter().all(|record| record.args[0] == "cat" || record.args[0] == "cp") {
        return None;
    }
    let files = tools.iter().flat_map(|record| {
        let operands = record.args.windows(2).filter(|pair| pair[0] != "-o").map(|pair| record.resolve(&pair[1]));
        record.redirected_input.clone().into_iter().chain(operands)
    });
    let files = files.filter(|path| Some(path) != output && path.is_file());
    std::fs::read_to_string(files.min_by_key(|path| *path != executed.subject)?).ok()
}

fn measure(executed: &Executed, options: &Options) -> Option<Mutants> {
    let (records, seed) = (&executed.run.records, options.mutation.as_ref()?.seed);
    let (mut sections, mut report, source) = (Vec::new(), String::new(), executed.test.source_path());
    let groups = readers(records);
    for readers in &groups {
        let input = tool_input(executed, readers);
        let Some(score) = mutate::score(&readers.checks, readers.first.input, input.as_deref(), seed) else { continue };
        let run_line = executed.job.lines[records[readers.index].line].number().unwrap_or(1);
        let own = paths::shorten(&source).display().to_string();
        if score.accepts_input {
            _ = writeln!(report, "  {own}:{run_line}: this RUN line would pass if the tool did nothing");
        }
        let is_own = readers.first.check_path == executed.subject;
        let file = if is_own { own } else { paths::shorten(&readers.first.check_path).display().to_string() };
        sections.extend(score.sections.into_iter().map(|section| (section, file.clone(), run_line)));
    }
    let (caught, tried) =
        sections.iter().fold((0, 0), |(caught, tried), (it, ..)| (caught + it.caught, tried + it.tried));
    sections.retain(|(section, ..)| section.caught < section.tried);
    sections.sort_by(|(a, ..), (b, ..)| worst_first((a.caught, a.tried), (b.caught, b.tried)));
    let shown = if options.display.test_output == Which::Off { SHOWN_LABELS } else { sections.len() };
    for (section, file, run_line) in sections.iter().take(shown) {
        report += &describe(section, file, *run_line, groups.len() > 1);
    }
    if sections.len() > shown {
        _ = writeln!(report, "  ... and {} more labels with survivors (-v shows them all)", sections.len() - shown);
    }
    (tried > 0).then_some(Mutants { caught, tried, report })
}

fn describe(section: &Section, file: &str, run_line: usize, names_run: bool) -> String {
    let (line, label) = section.label.as_ref().map_or((run_line, "(no label)"), |(line, label)| (*line, label));
    let run = if names_run { format!(", RUN line {run_line}") } else { String::new() };
    let mut text = format!(
        "  {file}:{line}: {}{run}: {}\n",
        shortened(label.trim_end_matches(':')),
        share(section.caught, section.tried)
    );
    for survivor in &section.survivors {
        let (line, change) = (survivor.check_line.unwrap_or(line), survivor.change.description());
        if survivor.change == Change::NothingDone {
            _ = writeln!(text, "    {file}:{line}: passes if {change}");
            continue;
        }
        let unchecked = if survivor.check_line.is_none() { ", which no directive matches" } else { "" };
        _ = writeln!(
            text,
            "    {file}:{line}: passes with {change} on output line {}{unchecked}",
            survivor.output_line
        );
        _ = writeln!(text, "      - {}", shortened(&survivor.before));
        survivor.after.lines().for_each(|line| _ = writeln!(text, "      + {}", shortened(line)));
    }
    text
}

/// By the share that is caught, and then by how many survive.
fn worst_first(one: (usize, usize), other: (usize, usize)) -> std::cmp::Ordering {
    (one.0 * other.1).cmp(&(other.0 * one.1)).then((other.1 - other.0).cmp(&(one.1 - one.0)))
}

/// Rounded down, so that 100% means all.
fn share(caught: usize, tried: usize) -> String {
    let tenths = caught * 1000 / tried.max(1);
    format!("{}.{}% caught ({caught} of {tried} mutants)", tenths / 10, tenths % 10)
}

/// What became of the mutants of a whole run.
pub struct Summary<'a> {
    mutation: &'a Mutation,
    /// By the name of each test.
    tests: Vec<(String, Mutants)>,
}

impl<'a> Summary<'a> {
    pub fn new(mutation: &'a Mutation, tests: &[Test], outcomes: &[Outcome]) -> Self {
        let named = |(test, outcome): (&Test, &Outcome)| outcome.details().mutants.clone().map(|it| (test.name(), it));
        Summary { mutation, tests: tests.iter().zip(outcomes).filter_map(named).collect() }
    }

    /// The threshold, if the score is below it. A gate that nothing went through has not been passed.
    pub fn missed_threshold(&self) -> Option<f64> {
        let (caught, tried) = self.totals();
        self.mutation.threshold.filter(|percent| tried == 0 || 100.0 * (caught as f64) < percent * tried as f64)
    }

    fn totals(&self) -> (usize, usize) {
        self.tests.iter().fold((0, 0), |(caught, tried), (_, it)| (caught + it.caught, tried + it.tried))
    }

    /// Prints the tests, worst first, and the score. Gives the exit code that the threshold asks for.
    pub fn conclude(self, options: &Options) -> Result<u8> {
        let (missed, (caught, tried)) = (self.missed_threshold(), self.totals());
        let Summary { mutation, tests } = self;
        let (mut measured, mut unseen): (Vec<_>, Vec<_>) = tests.into_iter().partition(|(_, it)| it.tried > 0);
        measured.sort_by(|(_, a), (_, b)| worst_first((a.caught, a.tried), (b.caught, b.tried)));
        let mut text = String::from("\n");
        for (name, Mutants { caught, tried, report }) in measured.iter().filter(|_| !options.display.terse) {
            _ = write!(
                text,
                "{} {}\n{report}",
                paint(options.display.color, BOLD, &format!("{name}:")),
                share(*caught, *tried)
            );
        }
        unseen.sort_by(|(_, a), (_, b)| a.report.cmp(&b.report));
        for alike in unseen.chunk_by(|(_, a), (_, b)| a.report == b.report) {
            _ = writeln!(text, "Not measured, as {}: {} tests, such as {}", alike[0].1.report, alike.len(), alike[0].0);
        }
        _ = writeln!(
            text,
            "Mutation score: {} in {} tests, seed {}",
            share(caught, tried),
            measured.len(),
            mutation.seed
        );
        text.extend(missed.map(|percent| format!("That is below the threshold of {percent}%.\n")));
        print(&fenced(text)).map(|()| if missed.is_some() { TESTS_FAILED } else { 0 })
    }
}
