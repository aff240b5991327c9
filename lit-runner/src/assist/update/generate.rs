//! Writes checks for the functions that have none, and for all of the output where a command has no checks at all.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use relit_filecheck::{Kind, Options};

use super::render::{Escapes, Variables, render, render_rest, values_in};
use super::repair::{Checked, disagreement};
use super::{CheckRun, Document, Edit, live_variables};
use crate::assist::chunks::MARKER;
use crate::assist::functions::{Function, functions, indent_of, leading_symbol};
use relit_support::expectation::Expectation;

/// More output than this is no longer something that a person will read in a test.
const MAX_LINES: usize = 100_000;

/// A suffix such as `-NEXT`, and a pattern.
type Directive = (&'static str, String);

/// Checks for a stretch of one command's output.
struct Block {
    /// The index of the test's line that they go in front of.
    position: usize,
    directives: Vec<Directive>,
}

pub fn missing_checks(document: &Document, runs: &[CheckRun], escapes: &Escapes) -> Result<Vec<Edit>, String> {
    // For each position in the test, what each command wants there: first a label, which commands may share even if
    // they differ in the rest, and then the rest.
    let mut wanted: BTreeMap<(usize, bool), Vec<Vec<Directive>>> = BTreeMap::new();
    let outputs = runs.iter().map(|run| Output::new(document, run)).collect::<Result<Vec<_>, _>>()?;
    // A function that has checks for one RUN line was left out of the others on purpose.
    let checked: HashSet<usize> = outputs.iter().flat_map(Output::checked_functions).collect();
    for (index, output) in outputs.iter().enumerate() {
        let blocks = match &output.view {
            Some(view) => output.check_others(view, &checked, document, escapes),
            None => output.check_everything(document, escapes),
        };
        let mut last_position = None;
        for Block { position, directives } in blocks {
            for directive in directives {
                let is_rest = last_position.replace(position) == Some(position) || directive.0 != "-LABEL";
                wanted.entry((position, is_rest)).or_insert_with(|| vec![Vec::new(); runs.len()])[index]
                    .push(directive);
            }
        }
    }
    let (leader, mut edits) = (document.comment_leader(), Vec::new());
    for ((position, _), by_run) in wanted {
        let mut is_served: Vec<bool> = by_run.iter().map(Vec::is_empty).collect();
        while let Some(index) = is_served.iter().position(|&is_served| !is_served) {
            let users = |prefix: &str| {
                (0..runs.len())
                    .filter(|&other| runs[other].options.active_check_prefixes().contains(&prefix))
                    .collect::<Vec<_>>()
            };
            let dissenter = |prefix: &str| {
                users(prefix).into_iter().find(|&other| is_served[other] || by_run[other] != by_run[index])
            };
            let mut prefixes = runs[index].options.active_check_prefixes();
            prefixes.sort_by_key(|prefix| std::cmp::Reverse(users(prefix).len()));
            let Some(prefix) = prefixes.iter().find(|prefix| dissenter(prefix).is_none()) else {
                return Err(disagreement(&runs[index], &runs[dissenter(prefixes[0]).unwrap_or(index)], prefixes[0]));
            };
            users(prefix).into_iter().for_each(|other| is_served[other] = true);
            let indent = document.lines.get(position).map_or("", |line| indent_of(line));
            let is_exact = runs[index].options.strict_whitespace && runs[index].options.match_full_lines;
            let line = |(suffix, pattern): &(&str, String)| {
                let head = format!("{prefix}{suffix}:");
                let width = if is_exact { 0 } else { prefix.len() + "-LABEL: ".len() };
                format!("{indent}{leader}{head:width$}{pattern}").trim_end().to_owned()
            };
            edits.push(document.insert(position, by_run[index].iter().map(line)));
        }
    }
    Ok(edits)
}

fn is_marker(line: &str) -> bool {
    line.trim_start().starts_with(MARKER)
}

/// The functions and split markers, by which a test and its output are lined up.
fn landmarks<'a>(lines: &[&'a str]) -> Vec<Function<'a>> {
    let markers = (0..lines.len())
        .filter(|&index| is_marker(lines[index]))
        .map(|index| Function { name: MARKER, lines: index..index + 1 });
    let mut found: Vec<Function> = markers.collect();
    // Chunk by chunk, since one that tests an error may leave a bracket open.
    for chunk in crate::assist::chunks::chunks(lines) {
        let shift = |it: Function<'a>| Function {
            name: it.name,
            lines: chunk.start + it.lines.start..chunk.start + it.lines.end,
        };
        found.extend(functions(&lines[chunk.clone()]).into_iter().map(shift));
    }
    found.sort_by_key(|it| it.lines.start);
    found
}

/// One command's output, lined up with the test.
struct Output<'a> {
    run: &'a CheckRun<'a>,
    lines: Vec<&'a str>,
    /// The functions and markers, each with its lines in the test if it is there too.
    landmarks: Vec<(Function<'a>, Option<Range<usize>>)>,
    /// Absent if the command has no directives.
    view: Option<Checked>,
}

impl<'a> Output<'a> {
    fn new(document: &Document, run: &'a CheckRun) -> Result<Self, String> {
        let lines: Vec<&str> = run.input.lines().collect();
        let (printed, written) = (landmarks(&lines), landmarks(&document.lines));
        let pairs = relit_diff::align(
            &Vec::from_iter(printed.iter().map(|it| it.name)),
            &Vec::from_iter(written.iter().map(|it| it.name)),
        );
        let mut landmarks: Vec<_> = printed.into_iter().map(|landmark| (landmark, None)).collect();
        pairs.into_iter().for_each(|(index, source)| landmarks[index].1 = Some(written[source].lines.clone()));
        let view = Checked::new(document.text, run)?;
        if view.is_none() && lines.len() > MAX_LINES {
            return Err(format!(
                "the output of RUN line {} has over {MAX_LINES} lines, too many to write checks for",
                run.run_line
            ));
        }
        Ok(Output { run, lines, landmarks, view })
    }

    /// The first lines of the test's functions that a directive of this command stands in or matches in.
    fn checked_functions(&self) -> Vec<usize> {
        let Some(view) = &self.view else { return Vec::new() };
        let matched: BTreeSet<usize> = view.matches().into_iter().map(|(_, index, _)| index).collect();
        let written: BTreeSet<usize> = view.checks.directives().iter().filter_map(|it| Some(it.line()? - 1)).collect();
        let has_any = |set: &BTreeSet<usize>, lines: &Range<usize>| set.range(lines.clone()).next().is_some();
        let sources = self.landmarks.iter().filter_map(|(function, source)| Some((function, source.as_ref()?)));
        sources
            .filter(|(function, source)| has_any(&matched, &function.lines) || has_any(&written, source))
            .map(|(_, source)| source.start)
            .collect()
    }

    fn block(
        &self,
        position: usize,
        lines: Range<usize>,
        is_function: bool,
        taken: HashSet<String>,
        escapes: &Escapes,
    ) -> Block {
        let mut variables = Variables::default();
        (variables.captures_uses, variables.taken) = (true, taken);
        Block {
            position,
            directives: directives(&self.lines[lines], is_function, &self.run.options, &mut variables, escapes),
        }
    }

    /// Checks for all of the output, each as near to its source as their order allows.
    fn check_everything(&self, document: &Document, escapes: &Escapes) -> Vec<Block> {
        let is_run = |line: &&str| line.contains("RUN:");
        let first_run = document.lines.iter().position(is_run).unwrap_or(0);
        let mut position = first_run + document.lines[first_run..].iter().copied().take_while(is_run).count();
        let (mut blocks, mut done) = (Vec::new(), 0);
        for (landmark, source) in &self.landmarks {
            let is_function = landmark.name != MARKER;
            if let Some(source) = source.as_ref().filter(|_| is_function) {
                position = position.max(above_expectations(document, source.start));
            }
            blocks.push(self.block(position, done..landmark.lines.start, false, HashSet::new(), escapes));
            if is_function {
                blocks.push(self.block(position, landmark.lines.clone(), true, HashSet::new(), escapes));
            } else if let Some(source) = source {
                position = position.max(source.end);
            }
            done = landmark.lines.end;
        }
        blocks.push(self.block(position, done..self.lines.len(), false, HashSet::new(), escapes));
        blocks
    }

    /// Checks for the functions whose first line is not among `checked`.
    fn check_others(
        &self,
        view: &Checked,
        checked: &HashSet<usize>,
        document: &Document,
        escapes: &Escapes,
    ) -> Vec<Block> {
        let (matches, mut blocks) = (view.matches(), Vec::new());
        for (function, source) in self.landmarks.iter().filter(|(function, _)| function.lines.len() > 1) {
            let Some(source) = source.as_ref().filter(|source| !checked.contains(&source.start)) else { continue };
            // The new checks must come after all that match above the function, and before all that match below it.
            let earliest = matches.iter().filter(|it| it.1 < function.lines.start).map(|it| it.0).max().unwrap_or(0);
            let latest =
                matches.iter().filter(|it| it.1 >= function.lines.end).map(|it| it.0 - 1).min().unwrap_or(usize::MAX);
            let position = above_expectations(document, source.start).max(earliest).min(latest);
            // A NOT or a NEXT between those reaches over the function, so it already says something about it.
            let mut between = view
                .checks
                .directives()
                .iter()
                .filter(|it| it.line().is_some_and(|line| line > position && line - 1 <= latest));
            if earliest <= latest && between.all(|it| matches!(it.kind, Kind::Label | Kind::Plain | Kind::Dag)) {
                blocks.push(self.block(
                    position,
                    function.lines.clone(),
                    true,
                    live_variables(&document.lines[position.min(document.lines.len())..]),
                    escapes,
                ));
            }
        }
        blocks
    }
}

/// Nothing may come between an `expected-error @+1` and its line.
fn above_expectations(document: &Document, index: usize) -> usize {
    index
        - document.lines[..index]
            .iter()
            .rev()
            .take_while(|line| line.trim_start().starts_with("//") && Expectation::parse(line).is_some())
            .count()
}

/// Directives that match exactly `lines`.
fn directives(
    lines: &[&str],
    is_function: bool,
    options: &Options,
    variables: &mut Variables,
    escapes: &Escapes,
) -> Vec<Directive> {
    let base = lines.first().map_or(0, |line| indent_of(line).len());
    let (mut directives, mut follows) = (Vec::new(), false);
    for (index, line) in lines.iter().enumerate() {
        // The module around a chunk says nothing, and its checks would stand far from what they match.
        if line.trim().is_empty() || (!is_function && matches!(*line, "module {" | "}")) {
            follows = false;
            continue;
        }
        let kept_indent =
            if options.strict_whitespace && options.match_full_lines { 0 } else { base.min(indent_of(line).len()) };
        let indent = &indent_of(line)[if follows || kept_indent == 0 { kept_indent } else { indent_of(line).len() }..];
        match label_length(line).filter(|_| index == 0 && is_function && !options.match_full_lines) {
            Some(length) => {
                directives.push(("-LABEL", render(line, indent_of(line).len()..length, variables, escapes)));
                if length < line.trim_end().len() {
                    directives.push(("-SAME", format!("    {}", render_rest(line, length, variables, escapes))));
                }
            }
            None => directives.push((
                if follows { "-NEXT" } else { "" },
                indent.to_owned() + &render_rest(line, 0, variables, escapes),
            )),
        }
        follows = true;
    }
    directives
}

/// How much of a function's first line makes its label: all of it, or up to its arguments if they need captures.
fn label_length(line: &str) -> Option<usize> {
    let Some(first_value) = values_in(line).first().map(|value| value.range.start) else {
        return Some(line.trim_end().len());
    };
    let name = line.find('@')? + 1;
    let name_end = name + leading_symbol(&line[name..]).len();
    Some(name_end + line[name_end..].find('(')? + 1).filter(|&length| length <= first_value)
}
