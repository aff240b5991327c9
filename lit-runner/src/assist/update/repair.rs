//! Repairs failing directives one at a time. A repair is a guess that FileCheck itself then has to accept.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use relit_filecheck::{CheckFile, Detail, Event, Kind, OffsetMap, Outcome, Run, RunOptions, Source};

use super::merge::{Alignment, Setting};
use super::render::{Escapes, Variables, render, render_rest, values_in};
use super::{CheckRun, Document, Edit, apply};
use crate::assist::functions::{leading_symbol, name_on};

/// How alike a pattern and a line must be for one to be taken as the other's successor.
const MIN_SIMILARITY: f64 = 0.5;
/// Less will do where the position leaves no doubt, as after `CHECK-NEXT`.
const MIN_SIMILARITY_IN_PLACE: f64 = 0.2;
/// How many lines are compared with a pattern, and how many of the best are tried.
const MAX_SEARCHED: usize = 400;
const MAX_TRIED: usize = 3;

/// One FileCheck command's view of the test.
pub struct Checked {
    pub checks: CheckFile,
    pub input: Source,
    pub run: Run,
}

impl Checked {
    /// `Ok(None)` if the test has no directive for this command.
    pub fn new(text: &str, run: &CheckRun) -> Result<Option<Checked>, String> {
        let checks = match CheckFile::parse("the test", text, run.options.clone()) {
            Ok(checks) => checks,
            Err(error) if error.to_string().contains("no check strings found") => return Ok(None),
            Err(error) => return Err(error.to_string()),
        };
        let input = checks.input("<stdin>", run.input);
        let run = checks.run(&input, RunOptions { detail: Detail::Matches, keep_going: true });
        Ok(Some(Checked { checks, input, run }))
    }

    /// The index of the input line that holds `offset`.
    pub fn line_index(&self, offset: usize) -> usize {
        self.input.line_number(offset) - 1
    }

    /// For each directive that matched: the number of its line, and the index of the input line. In order.
    pub fn matches(&self) -> Vec<(usize, usize, &Event)> {
        let found = self.run.events.iter().filter_map(|event| match &event.outcome {
            Outcome::Found(range) => Some((event.directive.line()?, self.line_index(range.start), event)),
            _ => None,
        });
        let mut found: Vec<_> = found.filter(|(_, _, event)| event.directive.kind != Kind::EndOfInput).collect();
        found.sort_by_key(|&(line, index, _)| (line, index));
        found
    }

    pub fn output(&self) -> &str {
        str::from_utf8(self.input.text()).unwrap_or_default()
    }

    /// The name of each variable that `event` captured, and where its value is in the output.
    pub fn captures(&self, event: &Event) -> impl Iterator<Item = (String, Range<usize>)> {
        let source = self.checks.source_of(&event.directive).text();
        let whole = event.captures.iter().filter(|capture| self.output().get(capture.value.clone()).is_some());
        whole
            .map(|capture| (String::from_utf8_lossy(&source[capture.name.clone()]).into_owned(), capture.value.clone()))
    }

    pub fn failing_lines(&self) -> impl Iterator<Item = usize> {
        self.run.failures().map(|event| event.directive.line().unwrap_or(usize::MAX))
    }
}

fn check_all(text: &str, runs: &[CheckRun]) -> Result<Vec<Option<Checked>>, String> {
    runs.iter().map(|run| Checked::new(text, run)).collect()
}

/// `text` with every directive passing. The error is the text so far, a line number in it, and what is wrong there.
/// New captures avoid the names in `taken`, and those in the text.
pub fn repair(
    text: &str,
    runs: &[CheckRun],
    escapes: &Escapes,
    taken: &HashSet<String>,
) -> Result<String, (String, usize, String)> {
    let mut text = text.to_owned();
    let mut views = check_all(&text, runs).map_err(|error| (text.clone(), 1, error))?;
    let mut budget = 4 * text.lines().count();
    loop {
        let failures = views.iter().enumerate().filter_map(|(index, view)| Some((index, view.as_ref()?)));
        let failures = failures.flat_map(|(index, view)| view.run.failures().map(move |event| (index, view, event)));
        let Some((index, view, event)) =
            failures.min_by_key(|(_, _, event)| event.directive.line().unwrap_or(usize::MAX))
        else {
            return Ok(text);
        };
        let Some(line) = event.directive.line() else {
            return Err((text, runs[index].run_line, "the output has what --implicit-check-not forbids".into()));
        };
        let name = view.checks.name_of(&event.directive);
        let document = Document::new(&text);
        let guesses = match event.directive.kind {
            Kind::Not => Err(format!("the output has what this {name} forbids")),
            Kind::Dag | Kind::Empty => {
                Err(format!("this {name} does not match, and such lines are left to their author"))
            }
            _ if event.directive.count > 1 => {
                Err(format!("this {name} does not match, and counts are left to their author"))
            }
            _ => Ok(Failure::new(&document, view, event, escapes, taken).guesses()),
        };
        let failing: BTreeSet<usize> = views.iter().flatten().flat_map(Checked::failing_lines).collect();
        let next = view
            .checks
            .directives()
            .iter()
            .find(|other| other.line() > Some(line) && !matches!(other.kind, Kind::Same | Kind::Not));
        // It must not take the line of the directive after it. Under a failed label, that one has not been tried.
        let must_pass = next
            .and_then(|next| next.line())
            .filter(|next| !failing.contains(next) && event.directive.kind != Kind::Label);
        let mut reason = format!("nothing in the output resembles this {name} any more. Delete it if that is right");
        let mut accepted = Vec::new();
        for edits in guesses.map_err(|reason| (text.clone(), line, reason))? {
            let edited = apply(&text, edits);
            let added = edited.lines().count() - document.lines.len();
            let Ok(new_views) = check_all(&edited, runs) else { continue };
            // That the next one is now on the wrong line only means that the output has more new lines.
            let is_broken = |failure: &Event| {
                let failed = failure.directive.line().unwrap_or(usize::MAX);
                failed <= line + added || (must_pass == Some(failed - added) && failure.outcome == Outcome::NotFound)
            };
            let breaks = |view: &Option<Checked>| view.iter().flat_map(|view| view.run.failures()).any(is_broken);
            match new_views.iter().position(breaks) {
                None => accepted.push((
                    new_views.iter().flatten().flat_map(Checked::failing_lines).count(),
                    edited,
                    new_views,
                )),
                Some(other) if !breaks(&new_views[index]) => {
                    reason = disagreement(&runs[index], &runs[other], view.checks.prefix_of(&event.directive))
                }
                Some(_) => {}
            }
        }
        budget = budget.saturating_sub(1);
        match accepted.into_iter().min_by_key(|(failures, ..)| *failures).filter(|_| budget > 0) {
            Some((_, edited, new_views)) => (text, views) = (edited, new_views),
            None => return Err((text, line, reason)),
        }
    }
}

pub fn disagreement(one: &CheckRun, other: &CheckRun, prefix: &str) -> String {
    let (first, second) = (one.run_line.min(other.run_line), one.run_line.max(other.run_line));
    format!(
        "the RUN lines {first} and {second} share the prefix {prefix}, and their output disagrees. Give each a prefix of its own too"
    )
}

/// A failed directive, and what was known when it failed.
struct Failure<'a> {
    document: &'a Document<'a>,
    view: &'a Checked,
    event: &'a Event,
    escapes: &'a Escapes,
    /// The number of its line.
    line: usize,
    output: Vec<&'a str>,
    matches: Vec<(usize, usize, &'a Event)>,
    values: HashMap<String, String>,
    variables: Variables,
}

impl<'a> Failure<'a> {
    fn new(
        document: &'a Document,
        view: &'a Checked,
        event: &'a Event,
        escapes: &'a Escapes,
        taken: &HashSet<String>,
    ) -> Self {
        let input = view.output();
        let (line, output, matches) =
            (event.directive.line().unwrap_or(1), Vec::from_iter(input.lines()), view.matches());
        let here = view.line_index(event.searched.start).min(output.len().saturating_sub(1));
        // Another function's `%0` is not this one's.
        let function_start =
            (0..=here).rev().find(|&index| output.get(index).copied().and_then(name_on).is_some()).unwrap_or(0);
        let defines =
            view.checks.options().defines.iter().filter_map(|define| str::from_utf8(define).ok()?.split_once('='));
        let mut values: HashMap<String, String> = defines.map(|(name, value)| (name.into(), value.into())).collect();
        let mut variables = Variables::default();
        for &(_, index, earlier) in matches.iter().filter(|&&(other, ..)| other < line) {
            for (name, range) in view.captures(earlier) {
                let value = &input[range.clone()];
                let sigil = input
                    .get(range.start.saturating_sub(1)..range.start)
                    .filter(|sigil| ["%", "^"].contains(sigil))
                    .unwrap_or_default();
                let written = format!("[[{name}]]");
                variables.uses.retain(|_, known| !known.ends_with(&written));
                if index >= function_start {
                    variables.uses.insert(format!("{sigil}{value}"), format!("{sigil}{written}"));
                }
                values.insert(name, value.to_owned());
            }
        }
        let names = document.text.split("[[").skip(1).map(|rest| rest.split([':', ']']).next().unwrap_or_default());
        variables.taken = names.map(String::from).chain(taken.iter().cloned()).collect();
        Failure { document, view, event, escapes, line, output, matches, values, variables }
    }

    /// Sets of edits that may repair it, the likeliest first.
    fn guesses(&self) -> Vec<Vec<Edit>> {
        let (event, directive) = (self.event, &self.event.directive);
        let range = OffsetMap::new(self.document.text.as_bytes(), self.view.checks.options().strict_whitespace)
            .range(directive.pattern_range());
        let pattern = &self.document.text[range.clone()];
        let setting = Setting { values: &self.values, escapes: self.escapes, is_literal: directive.is_literal };
        let first = self.view.line_index(event.searched.start);
        let column = event.searched.start - self.view.input.line_around(event.searched.start).start;
        let in_place = match directive.kind {
            Kind::Next => Some(first + 1),
            Kind::Same => Some(first),
            _ => None,
        };
        let lines = match directive.kind {
            Kind::Same => first..first + 1,
            Kind::Next => first + 1..self.last_line() + 1,
            _ => first..self.last_line() + 1,
        };
        let nearest = event
            .nearest
            .as_ref()
            .map(|nearest| self.view.line_index(nearest.start))
            .filter(|index| lines.contains(index));
        let is_candidate = |&index: &usize| {
            index < self.output.len()
                && (directive.kind != Kind::Label || self.may_be_label(pattern, self.output[index]))
        };
        let indices: BTreeSet<usize> =
            lines.filter(is_candidate).take(MAX_SEARCHED).chain(nearest.filter(is_candidate)).collect();
        let align = |index: usize| {
            (
                index,
                Alignment::new(
                    pattern,
                    self.output[index],
                    if index == first { column.min(self.output[index].len()) } else { 0 },
                    &setting,
                ),
            )
        };
        let mut candidates: Vec<(usize, Alignment)> = indices.into_iter().map(align).collect();
        // Between two lines that are pinned down, anything will do.
        let next_match = self.matches.iter().find(|&&(line, ..)| line > self.line);
        let is_hemmed_in = directive.kind == Kind::Next
            && next_match.is_some_and(|&(_, index, next)| next.directive.kind == Kind::Next && index == first + 2);
        candidates.retain(|(index, it)| {
            is_hemmed_in
                || it.similarity() >= if in_place == Some(*index) { MIN_SIMILARITY_IN_PLACE } else { MIN_SIMILARITY }
        });
        candidates.sort_by(|(_, a), (_, b)| b.similarity().total_cmp(&a.similarity()));

        let mut guesses = Vec::new();
        for (index, alignment) in candidates.iter().take(MAX_TRIED) {
            // A label can hold no capture, and a pattern with no operands should not gain them.
            let prefers_end = directive.kind != Kind::Label && pattern.contains(' ');
            for to_the_end in [prefers_end, !prefers_end] {
                let write = |variables: &mut Variables| {
                    let skipped = (first + 1..*index).filter(|_| directive.kind == Kind::Next);
                    let inserted: Vec<String> =
                        skipped.map(|skipped| self.whole_line("-NEXT", skipped, variables)).collect();
                    let text = alignment.merge(to_the_end, variables)?;
                    Some(vec![self.document.insert(self.line - 1, inserted), Edit { range: range.clone(), text }])
                };
                let mut trial = self.variables.clone();
                if write(&mut trial).is_none() {
                    continue;
                }
                if !trial.pinned.is_empty() && directive.kind != Kind::Label {
                    let mut variables = self.variables.clone();
                    let mut edits = self.capture_definitions(&trial.pinned, *index, &mut variables);
                    edits.extend(write(&mut variables).into_iter().flatten());
                    guesses.push(edits);
                }
                guesses.extend(write(&mut self.variables.clone()));
            }
        }
        guesses
    }

    /// The index of the last input line that can be this directive's: where the next one matched, or just above.
    fn last_line(&self) -> usize {
        let next =
            self.matches.iter().find(|&&(line, _, event)| line > self.line && event.directive.kind != Kind::Same);
        let searched = self.view.line_index(self.event.searched.end.saturating_sub(1).max(self.event.searched.start));
        next.map_or(searched, |&(_, index, event)| {
            let may_share = event.directive.kind != Kind::Next && self.event.directive.kind != Kind::Next;
            searched.min(index.saturating_sub(usize::from(!may_share)))
        })
    }

    /// A label for `@f` must not become one for `@g`, unless `@f` was renamed.
    fn may_be_label(&self, pattern: &str, line: &str) -> bool {
        let Some(name) = pattern.split_once('@').map(|(_, rest)| leading_symbol(rest)) else { return true };
        let is_defined = |name| self.document.lines.iter().any(|line| name_on(line) == Some(name));
        name_on(line).is_some_and(|other| other == name || (!is_defined(name) && is_defined(other)))
    }

    /// A directive that starts as the failed one does.
    fn directive(&self, suffix: &str, pattern: &str) -> String {
        let prefix = self.view.checks.prefix_of(&self.event.directive);
        let own = self.document.lines[self.line - 1];
        let leader = self.document.comment_leader();
        format!("{}{leader}{prefix}{suffix}: {pattern}", crate::assist::functions::indent_of(own))
    }

    fn whole_line(&self, suffix: &str, index: usize, variables: &mut Variables) -> String {
        match self.output[index].trim() {
            "" => self.directive("-EMPTY", "").trim_end().to_owned(),
            _ => self.directive(suffix, &render_rest(self.output[index], 0, variables, self.escapes)),
        }
    }

    /// New directives that capture `values` where they are defined, above the input line at `used_on`.
    fn capture_definitions(&self, values: &[String], used_on: usize, variables: &mut Variables) -> Vec<Edit> {
        let definition = |value: &String| {
            (0..used_on).rev().find_map(|index| {
                let found = values_in(self.output[index])
                    .into_iter()
                    .find(|it| it.is_definition && self.output[index][it.range.clone()] == *value)?;
                Some((index, found.range.start, found.range.end))
            })
        };
        let mut definitions: Vec<(usize, usize, usize)> = values.iter().filter_map(definition).collect();
        definitions.sort_unstable();
        let mut edits = Vec::new();
        for same_line in definitions.chunk_by(|a, b| a.0 == b.0) {
            let ((index, start, _), (_, _, end)) = (same_line[0], same_line[same_line.len() - 1]);
            let Some(&(line, matched_on, event)) =
                self.matches.iter().rfind(|&&(line, other, _)| line < self.line && other <= index)
            else {
                continue;
            };
            let following = self.view.checks.directives().iter().filter(|other| other.line() > Some(line));
            let unordered: Vec<_> = following.take_while(|other| matches!(other.kind, Kind::Not | Kind::Dag)).collect();
            let matched_to =
                event.outcome.found().map_or(0, |found| found.end - self.view.input.line_around(found.start).start);
            // A new directive would split a group of DAGs.
            if event.directive.kind == Kind::Dag || unordered.iter().any(|other| other.kind == Kind::Dag) {
                continue;
            }
            let text = self.output[index];
            let added = if matched_on < index {
                // What the operands are is not this directive's business, so it ends at the op's name.
                let operands = values_in(text)
                    .into_iter()
                    .find(|it| !it.is_definition)
                    .map_or(text.len(), |it| it.range.start)
                    .max(end);
                let part = text.len() - text.trim_start().len()..operands;
                self.directive("", render(text, part, variables, self.escapes).trim_end())
            } else if matched_to <= start {
                self.directive(
                    "-SAME",
                    render(text, matched_to..text.ceil_char_boundary(end + 1), variables, self.escapes).trim(),
                )
            } else {
                continue;
            };
            // It divides the range of the NOTs after it, so they go on both sides.
            let nots = unordered.iter().filter_map(|not| Some(self.document.lines[not.line()? - 1].to_owned()));
            edits.push(self.document.insert(line, nots.chain([added])));
        }
        edits
    }
}
