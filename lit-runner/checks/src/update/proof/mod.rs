//! Shows that new checks are no weaker than the old, or says where they may be.
//!
//! The output that the old checks passed on is lost, so each old directive is held against the line that its
//! successor matches:
//!
//! - If it matches there too, the line did not change. The new test must notice every mutant of the line that the
//!   old directive rejects.
//! - If not, the new test must notice a change in as many names, numbers and operands as the old directive named.
//! - A line that had to follow the one above still has to.
//! - A NOT still guards all the text that it did, and no new directive matches what one forbids.

mod successors;

use std::collections::HashMap;
use std::ops::Range;

use relit_filecheck::written::Part;
use relit_filecheck::{Detail, Kind, Outcome, Replay, Verdict};

use super::noise::{Scrub, overlap};
use super::pattern::{self, Compiled, HOLE, Pattern, Values};
use super::{CheckRun, Checked, Context};
use crate::Document;
use crate::language::{Language, Role, Token};
use crate::mutate::mutants::{mutants, replaced, unlike};
use successors::{Directives, successors};

/// Of a longer line, such as a large constant, only so many tokens are changed to see if they are pinned.
const MAX_PROBES: usize = 200;

pub struct Doubt {
    /// The number of a line of the old test.
    pub line: usize,
    pub reason: String,
    /// The old pattern, if a stricter successor could remove the doubt.
    pub pattern: Option<String>,
}

pub fn doubts(old: &Document, new: &str, runs: &[CheckRun], context: &Context) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for run in runs {
        let (before, after) = (Directives::new(old.text, run), Directives::new(new, run));
        if before.all.len() == after.all.len() && (0..before.all.len()).all(|at| before.same(at, &after, at)) {
            continue;
        }
        let view = Checked::with_detail(new, run, Detail::Everything).ok().flatten();
        let Some((view, replay)) = view.as_ref().and_then(|it| Some((it, it.checks.replay(&it.input)?))) else {
            let reason = "the new checks would not pass on this RUN line".into();
            return vec![Doubt { line: run.run_line, reason, pattern: None }];
        };
        doubts.extend(Proof::new(before, after, run, view, replay, context).doubts());
    }
    doubts
}

/// The sorts of token of which a changed line must have as many pinned as before.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Name,
    Number,
    Operand,
}

fn class(token: &Token, line: &str) -> Option<Class> {
    match token.role {
        Role::Definition | Role::Label | Role::Alias => None,
        Role::Value | Role::Target | Role::Register => Some(Class::Operand),
        Role::Constant if !token.text(line).starts_with(|c: char| c.is_alphabetic() || c == '"') => Some(Class::Number),
        _ => Some(Class::Name),
    }
}

struct Proof<'a> {
    old: Directives<'a>,
    new: Directives<'a>,
    run: &'a CheckRun<'a>,
    view: &'a Checked,
    output: &'a str,
    replay: Replay<'a>,
    context: &'a Context,
    successors: Vec<Option<usize>>,
    /// For each new directive: what it matches, or what a NOT guards.
    spans: Vec<Range<usize>>,
    captures: Vec<Vec<(String, Range<usize>)>>,
    /// The old test's variables, at the directive in hand.
    values: Values,
    doubts: Vec<Doubt>,
}

impl<'a> Proof<'a> {
    fn new(
        old: Directives<'a>,
        new: Directives<'a>,
        run: &'a CheckRun,
        view: &'a Checked,
        replay: Replay<'a>,
        context: &'a Context,
    ) -> Self {
        let output = view.output();
        let by_line: HashMap<usize, usize> = new.all.iter().enumerate().map(|(at, it)| (it.index + 1, at)).collect();
        let (mut spans, mut captures) = (vec![0..0; new.all.len()], vec![Vec::new(); new.all.len()]);
        for event in view.run.events.iter().filter(|event| event.directive.kind != Kind::EndOfInput) {
            let Some(&at) = event.directive.line().and_then(|line| by_line.get(&line)) else { continue };
            let span = match &event.outcome {
                Outcome::Found(found) if event.repetition > 1 => spans[at].start..found.end,
                Outcome::Found(found) => found.clone(),
                Outcome::Absent => event.searched.clone(),
                _ => continue,
            };
            spans[at] = output.floor_char_boundary(span.start)..output.ceil_char_boundary(span.end);
            captures[at] = view.captures(event, output);
        }
        let (successors, values) = (successors(&old, &new, context.is_generated), pattern::defined_by(&run.options));
        Proof { old, new, run, view, output, replay, context, successors, spans, captures, values, doubts: Vec::new() }
    }

    fn doubts(mut self) -> Vec<Doubt> {
        // The end of all that the old directives so far stand for.
        let mut reach = 0;
        for index in 0..self.old.all.len() {
            match (self.old.all[index].kind, self.successors[index]) {
                (Kind::Not, _) => self.check_not(index, reach),
                (_, None) => self.check_deleted(index, reach),
                (_, Some(successor)) => {
                    self.check_position(index, successor, reach);
                    self.check_pattern(index, successor);
                    reach = reach.max(self.spans[successor].end);
                }
            }
        }
        self.check_implicit_nots();
        self.doubts
    }

    fn doubt(&mut self, index: usize, reason: String) {
        let pattern = Some(self.old.pattern(index).text.into());
        self.doubts.push(Doubt { line: self.old.all[index].index + 1, reason, pattern });
    }

    /// Where the text starts that the old directives after `index` stand for.
    fn next_start(&self, index: usize) -> usize {
        let mut start = self.output.len();
        for later in (index + 1..self.old.all.len()).filter(|&later| self.old.all[later].kind != Kind::Not) {
            let Some(successor) = self.successors[later] else { continue };
            start = start.min(self.spans[successor].start);
            if self.old.all[later].kind != Kind::Dag {
                break;
            }
        }
        start
    }

    /// Whether the directive numbered `successor` matches something that `forbidden` does, and its predecessor not.
    fn admits(&self, forbidden: &Compiled, predecessor: Option<usize>, successor: usize) -> bool {
        let was_expected = |index: usize| {
            let pattern = self.old.pattern(index);
            pattern.text == self.new.pattern(successor).text || forbidden.find(&self.sample(pattern)).is_some()
        };
        !predecessor.is_some_and(was_expected) && forbidden.find(&self.output[self.spans[successor].clone()]).is_some()
    }

    fn check_not(&mut self, index: usize, reach: usize) {
        let (range, pattern) = (reach..self.next_start(index).max(reach), self.old.pattern(index));
        let is_positive = |&other: &usize| self.old.all[other].kind != Kind::Not;
        let neighbours = [(0..index).rfind(is_positive), (index..self.old.all.len()).find(is_positive)];
        let is_regression = pattern.compile(&self.values, &self.run.options).is_some_and(|forbidden| {
            let mut pairs = neighbours.into_iter().flatten().filter_map(|it| Some((it, self.successors[it]?)));
            forbidden.find(&self.output[range.clone()]).is_some()
                || pairs.any(|(neighbour, successor)| self.admits(&forbidden, Some(neighbour), successor))
        });
        let name = self.old.name(index);
        let reason = if is_regression {
            format!("the output has what this {name} forbids")
        } else if self.is_guarded(index, range) {
            return;
        } else {
            format!("the update would narrow the range of this {name}")
        };
        self.doubts.push(Doubt { line: self.old.all[index].index + 1, reason, pattern: None });
    }

    /// Whether each part of `range` is under a copy of the NOT at `index`, or is matched by a directive.
    fn is_guarded(&self, index: usize, range: Range<usize>) -> bool {
        if self.successors[index].is_some_and(|it| self.spans[it] == range && self.old.same(index, &self.new, it)) {
            return true;
        }
        let guards = |&other: &usize| self.new.all[other].kind != Kind::Not || self.old.same(index, &self.new, other);
        let mut spans: Vec<_> = (0..self.new.all.len()).filter(guards).map(|other| &self.spans[other]).collect();
        spans.sort_by_key(|span| span.start);
        let is_blank = |gap: Range<usize>| self.output.get(gap).is_none_or(|text| text.trim().is_empty());
        let mut covered = range.start;
        for span in spans {
            if !is_blank(covered..span.start.min(range.end)) {
                return false;
            }
            covered = covered.max(span.end);
        }
        is_blank(covered..range.end)
    }

    fn check_implicit_nots(&mut self) {
        let mut predecessors = vec![None; self.new.all.len()];
        for (index, successor) in self.successors.iter().enumerate() {
            successor.inspect(|&successor| predecessors[successor] = Some(index));
        }
        let texts = self.run.options.implicit_check_not.iter().filter_map(|text| str::from_utf8(text).ok());
        let mut nots = texts.filter_map(|text| Pattern::new(text).compile(&self.values, &self.run.options));
        let positives = || (0..self.new.all.len()).filter(|&index| self.new.all[index].kind != Kind::Not);
        if nots.any(|forbidden| positives().any(|index| self.admits(&forbidden, predecessors[index], index))) {
            let reason = "the output has what --implicit-check-not forbids".into();
            self.doubts.push(Doubt { line: self.run.run_line, reason, pattern: None });
        }
    }

    /// Only a generated check may go, and only with the line that it was for.
    fn check_deleted(&mut self, index: usize, reach: usize) {
        let mut gap = &self.output[reach..self.next_start(index).max(reach)];
        if self.old.all[index].kind == Kind::Next {
            gap = gap.split('\n').nth(1).unwrap_or_default();
        }
        let found = self.old.pattern(index).find(gap, &self.values, &self.run.options);
        let start = gap.as_ptr().addr().saturating_sub(self.output.as_ptr().addr());
        let is_unchecked = |found: pattern::Match| {
            let range = start + found.range.start..start + found.range.end;
            !self.output[range.clone()].trim().is_empty() && !self.spans.iter().any(|span| overlap(span, &range))
        };
        if !self.context.is_generated || found.is_some_and(is_unchecked) {
            self.doubt(index, format!("the update would lose this {}", self.old.name(index)));
        }
    }

    /// A line that had to come right after the one above still has to, unless that one is noise.
    fn check_position(&mut self, index: usize, successor: usize, reach: usize) {
        let span = self.spans[successor].clone();
        let is_kept = matches!(self.new.all[successor].kind, Kind::Next | Kind::Empty);
        let line = self.view.input.line_around(span.start);
        if self.old.all[index].kind != Kind::Next || is_kept || span.start < reach || line.start == 0 {
            return;
        }
        let above = &self.output[self.view.input.line_around(line.start - 1)];
        let is_first = self.run.language.function_name(above).is_some() || above.starts_with("body:");
        let intruded = format!("intruder\n{}\n", &self.output[line.clone()]);
        if !self.run.language.is_noise(above) && !is_first && self.judge(line, &intruded) != Verdict::Rejected {
            self.doubt(index, format!("a new line above this {} would go unnoticed", self.old.name(index)));
        }
    }

    fn judge(&mut self, line: Range<usize>, replacement: &str) -> Verdict {
        self.replay.judge(line.start..self.output.len().min(line.end + 1), replacement.as_bytes())
    }

    fn check_pattern(&mut self, index: usize, successor: usize) {
        let (old, span) = (self.old.pattern(index), self.spans[successor].clone());
        let line = self.view.input.line_around(span.start);
        let mut captures = self.captures[successor].clone();
        if old.text != self.new.pattern(successor).text {
            // A SAME does not see the start of its line.
            let start = if self.old.all[index].kind == Kind::Same { span.start } else { line.start };
            let compiled = old.compile(&self.values, &self.run.options);
            let found = compiled.as_ref().and_then(|it| Some((it, it.find(&self.output[start..line.end])?)));
            let loss = match found.filter(|(_, it)| overlap(&(start + it.range.start..start + it.range.end), &span)) {
                Some((compiled, found)) => {
                    let shift = |(name, range): (String, Range<usize>)| (name, start + range.start..start + range.end);
                    captures.extend(found.captures.into_iter().map(shift));
                    self.unnoticed_mutant(compiled, line, start)
                }
                None => self.unpinned_token(old, line, span),
            };
            if let Some(loss) = loss {
                let name = self.old.name(index);
                self.doubt(
                    index,
                    format!("no edit of this {name} is as strict as it was: it would accept `{}`", loss.trim()),
                );
            }
        }
        for (name, _) in old.variables().filter(|&(_, is_definition)| is_definition) {
            self.values.remove(name);
        }
        self.values.extend(captures.into_iter().map(|(name, range)| (name, self.output[range].into())));
    }

    /// A mutant of `line` that `old`, which reads it from `start`, rejects and the new test does not notice.
    fn unnoticed_mutant(&mut self, old: &Compiled, line: Range<usize>, start: usize) -> Option<String> {
        let text = &self.output[line.clone()];
        let tokens = self.run.language.tokens(text).into_iter().filter(|token| !token.is_definition()).take(MAX_PROBES);
        let probes = tokens.map(|token| replaced(text, token.range.clone(), &unlike(token.text(text))));
        let mutants = mutants(self.run.language, &[text], 0, 0).into_iter().map(|mutant| mutant.text);
        let unread = &text[..start - line.start];
        mutants.chain(probes).find(|mutant| {
            mutant.strip_prefix(unread).is_some_and(|read| old.find(read).is_none())
                && self.judge(line.clone(), mutant) == Verdict::Unnoticed
        })
    }

    /// A text that `pattern` matches, but for a [`HOLE`] wherever it would match several.
    fn sample(&self, pattern: Pattern) -> String {
        let mut text = String::new();
        for (part, range) in pattern.parts() {
            match part {
                Part::Text => text += &pattern.text[range],
                Part::Use(name) if self.values.contains_key(name) => text += &self.values[name],
                Part::Use(_) if text.ends_with(['%', '^']) => text.push('v'),
                _ => text.push(HOLE),
            }
        }
        text
    }

    /// A mutant of `line` that the new test does not notice, if it pins less of `span` than `old` would have.
    fn unpinned_token(&mut self, old: Pattern, line: Range<usize>, span: Range<usize>) -> Option<String> {
        let (text, sample) = (&self.output[line.clone()], self.sample(old));
        let span = span.start - line.start..span.end - line.start;
        let is_comment = span.start >= self.run.language.code(text).end;
        let language = if is_comment { Language::Text } else { self.run.language };
        let mut named = language.tokens(&sample);
        named.retain(|it| !sample[..it.range.start].ends_with(HOLE) && !sample[it.range.end..].starts_with(HOLE));

        let mut tokens = language.tokens(text);
        let mut excused = self.context.escapes.local_details(text);
        if self.context.is_generated && language == Language::Assembly {
            excused.extend(Scrub::ALL.into_iter().flat_map(|scrub| scrub.holes(text)));
        }
        tokens.retain(|token| !excused.iter().any(|(range, _)| overlap(range, &token.range)));
        // Where the pattern has lost its first or last word, the word beyond its match may be the successor.
        let mut own = tokens.partition_point(|it| it.range.end <= span.start)
            ..tokens.partition_point(|it| it.range.start < span.end);
        let is_lost = |end: Option<&Token>| {
            end.is_some_and(|end| !tokens[own.clone()].iter().any(|token| token.text(text) == end.text(&sample)))
        };
        let (lost_first, lost_last) = (is_lost(named.first()), is_lost(named.last()));
        own = own.start.saturating_sub(usize::from(lost_first))..tokens.len().min(own.end + usize::from(lost_last));

        [Class::Name, Class::Number, Class::Operand].into_iter().find_map(|wanted| {
            let needed = named.iter().filter(|token| class(token, &sample) == Some(wanted)).count();
            let (mut pinned, mut unnoticed) = (0, None);
            for token in tokens[own.clone()].iter().filter(|token| class(token, text) == Some(wanted)) {
                if pinned >= needed.min(MAX_PROBES) {
                    return None;
                }
                let probe = replaced(text, token.range.clone(), &unlike(token.text(text)));
                match self.judge(line.clone(), &probe) {
                    Verdict::Unnoticed => unnoticed = unnoticed.or(Some(probe)),
                    _ => pinned += 1,
                }
            }
            unnoticed.filter(|_| pinned < needed)
        })
    }
}
