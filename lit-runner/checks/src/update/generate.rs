//! Writes checks for the functions that have none, and for all of the output where a command has no checks at all.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use relit_filecheck::Kind;
use relit_support::expectation::Expectation;

use super::pattern::live_variables;
use super::render::{Escapes, Renderer};
use super::view::share_prefixes;
use super::{CheckRun, Checked, Refusal};
use crate::chunks::{MARKER, is_marker};
use crate::language::{Function, Language, Role, indent_of, leading_symbol};
use crate::{Document, Edit};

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

/// Without `for_functions`, only for the commands that have no checks at all.
pub fn missing_checks(
    document: &Document,
    runs: &[CheckRun],
    escapes: &Escapes,
    for_functions: bool,
) -> Result<Vec<Edit>, Refusal> {
    // For each position in the test, what each command wants there: first a label, which commands may share even if
    // they differ in the rest, and then the rest.
    let mut wanted: BTreeMap<(usize, bool), Vec<Vec<Directive>>> = BTreeMap::new();
    let outputs = runs.iter().map(|run| Output::new(document, run)).collect::<Result<Vec<_>, _>>()?;
    // A function that has checks for one RUN line was left out of the others on purpose.
    let checked: HashSet<usize> = outputs.iter().flat_map(Output::checked_functions).collect();
    for (index, output) in outputs.iter().enumerate() {
        let blocks = match &output.view {
            Some(view) if for_functions => output.check_others(view, &checked, document, escapes),
            Some(_) => Vec::new(),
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
        let wanting = (0..runs.len()).filter(|&run| !by_run[run].is_empty()).collect();
        let agree = |runs: &[usize]| runs.iter().all(|&run| by_run[run] == by_run[runs[0]]).then_some(runs[0]);
        for (prefix, index) in share_prefixes(runs, wanting, "", agree)? {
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

/// The functions and split markers, by which a test and its output are lined up.
fn landmarks<'a>(language: Language, lines: &[&'a str]) -> Vec<Function<'a>> {
    let markers = (0..lines.len()).filter(|&index| is_marker(lines[index]));
    let mut found = language.functions(lines);
    found.extend(markers.map(|index| Function { name: MARKER, lines: index..index + 1 }));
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
    fn new(document: &Document, run: &'a CheckRun) -> Result<Self, Refusal> {
        let lines: Vec<&str> = run.input.lines().collect();
        let (printed, written) = (landmarks(run.language, &lines), landmarks(Language::Mlir, &document.lines));
        let pairs = relit_diff::align(
            &Vec::from_iter(printed.iter().map(|it| it.name.trim_start_matches('_'))),
            &Vec::from_iter(written.iter().map(|it| it.name.trim_start_matches('_'))),
        );
        let mut landmarks: Vec<_> = printed.into_iter().map(|landmark| (landmark, None)).collect();
        pairs.into_iter().for_each(|(index, source)| landmarks[index].1 = Some(written[source].lines.clone()));
        let view = Checked::new(document.text, run)?;
        if view.is_none() && lines.len() > MAX_LINES {
            let reason = format!("the output has over {MAX_LINES} lines, too many to write checks for");
            return Err(Refusal { line: run.run_line, reason });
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
        let mut renderer = Renderer::new(self.run.language, escapes, taken);
        renderer.captures_uses = true;
        Block { position, directives: directives(&self.lines[lines], is_function, self.run, &mut renderer) }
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
                .filter(|it| it.line().is_some_and(|line| line > earliest && line - 1 <= latest));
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

/// Directives that match all of `lines` but their noise.
fn directives(lines: &[&str], is_function: bool, run: &CheckRun, renderer: &mut Renderer) -> Vec<Directive> {
    let (language, options) = (run.language, &run.options);
    let base = lines.first().map_or(0, |line| indent_of(line).len());
    let (mut directives, mut follows) = (Vec::new(), false);
    for (index, line) in lines.iter().enumerate() {
        // The end of the module around a chunk says nothing, and its check would stand far from what it matches.
        // The comment that starts a block of assembly is checked, so that no instruction can hide beside it.
        let starts_block = follows && language == Language::Assembly && line.contains("%bb.");
        if (language.is_noise(line) && !starts_block) || (!is_function && *line == "}") {
            follows = false;
            continue;
        }
        let spaced;
        let line = match line.contains('\t') && !options.strict_whitespace {
            true => {
                spaced = line.replacen('\t', if line.starts_with('\t') { "  " } else { " " }, 1).replace('\t', " ");
                spaced.as_str()
            }
            false => line,
        };
        let suffix = if std::mem::replace(&mut follows, true) { "-NEXT" } else { "" };
        let indent = indent_of(line).get(base..).unwrap_or_default();
        match label_length(language, line).filter(|_| index == 0 && is_function) {
            _ if options.match_full_lines => directives.push((suffix, renderer.render_full(line, options))),
            Some(length) => {
                directives.push(("-LABEL", renderer.render(line, indent_of(line).len()..length)));
                if length < language.code(line).end {
                    directives.push(("-SAME", format!("    {}", renderer.render_rest(line, length))));
                }
            }
            None => directives.push((suffix, indent.to_owned() + &renderer.render_rest(line, 0))),
        }
    }
    directives
}

/// How much of a function's first line makes its label: all of it, or up to its arguments if they need captures.
fn label_length(language: Language, line: &str) -> Option<usize> {
    let Some(first_value) =
        language.tokens(line).into_iter().find(|token| token.is_local() && token.role != Role::Label)
    else {
        return Some(language.code(line).end);
    };
    let name = line.find('@')? + 1;
    let name_end = name + leading_symbol(&line[name..]).len();
    Some(name_end + line[name_end..].find('(')? + 1).filter(|&length| length <= first_value.range.start)
}
