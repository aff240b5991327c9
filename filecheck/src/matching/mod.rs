//! Runs the directives of a check file over an input, and emits events.

mod dag;
mod event;
mod matcher;
mod recovery;
mod replay;
#[cfg(test)]
mod tests;

use std::ops::Range;

use dag::Group;
pub use event::{Capture, Detail, Event, Outcome, Run, RunOptions, Substitution};
use matcher::Matcher;
pub use replay::{Replay, Verdict};

use crate::parse::Piece;
use crate::{CheckFile, Directive, Kind, Source};

impl CheckFile {
    /// Puts a text into the form that this file's directives are matched against.
    pub fn input(&self, name: impl Into<String>, text: impl Into<Vec<u8>>) -> Source {
        Source::new(name, text, self.options.strict_whitespace)
    }

    /// Matches the directives against `input`, which comes from [`CheckFile::input`].
    pub fn run(&self, input: &Source, options: RunOptions) -> Run {
        let mut runner = Runner::new(self, input.text(), options);
        runner.match_blocks();
        Run { events: runner.events }
    }
}

/// Enough for the variables of a COUNT that matches the empty string to settle.
const MAX_EMPTY_REPETITIONS: u32 = 1000;

/// A directive failed, and its event is recorded.
struct Stop;

struct Runner<'a> {
    checks: &'a CheckFile,
    input: &'a [u8],
    options: RunOptions,
    matcher: Matcher<'a>,
    events: Vec<Event>,
    recoveries: usize,
}

impl<'a> Runner<'a> {
    fn new(checks: &'a CheckFile, input: &'a [u8], options: RunOptions) -> Self {
        Runner::with_matcher(checks, input, options, Matcher::new(checks, input))
    }

    fn with_matcher(checks: &'a CheckFile, input: &'a [u8], options: RunOptions, matcher: Matcher<'a>) -> Self {
        Runner { checks, input, options, matcher, events: Vec::new(), recoveries: 0 }
    }

    /// Each label is found first. It ends the part of the input that the directives before it may match.
    fn match_blocks(&mut self) {
        let (_, directives) = self.checks.split_implicit();
        let (mut start, mut lacks_its_label) = (0, false);
        let mut blocks = directives.split_inclusive(|directive| directive.kind == Kind::Label).enumerate().peekable();
        while let Some((index, mut block)) = blocks.next() {
            let is_skipped = std::mem::take(&mut lacks_its_label);
            let mut end = self.input.len();
            if let Some((label, before)) = block.split_last().filter(|(last, _)| last.kind == Kind::Label) {
                match self.match_repeatedly(label, start..end) {
                    Ok(found) => end = found.end,
                    Err(Stop) if self.keeps_going() => {
                        let next_label = blocks.peek().and_then(|(_, next)| next.last());
                        (end, lacks_its_label) = self.replace_label(label, next_label, start);
                        block = before;
                    }
                    Err(Stop) => return,
                }
            }
            if index > 0 {
                self.matcher.clear_local_variables();
            }
            if !is_skipped && self.match_block(block, start..end).is_err() && self.has_given_up() {
                return;
            }
            if !lacks_its_label {
                start = end;
            }
        }
    }

    fn has_given_up(&self) -> bool {
        self.events.last().is_some_and(|event| event.outcome == Outcome::TooComplex)
    }

    fn keeps_going(&self) -> bool {
        self.options.keep_going && !self.has_given_up()
    }

    /// Gives the end of the last match.
    fn match_block(&mut self, block: &'a [Directive], mut range: Range<usize>) -> Result<usize, Stop> {
        let (mut nots, block_start) = (Vec::new(), range.start);
        // Only after a failure can it be unknown on which line the previous directive belongs.
        let mut knows_line = true;
        let mut steps = block.split_inclusive(|directive| !directive.is_unordered()).peekable();
        while let Some(step) = steps.next() {
            let ordered = step.last().filter(|last| !last.is_unordered());
            let unordered = &step[..step.len() - usize::from(ordered.is_some())];
            nots.extend(self.checks.split_implicit().0);
            range.start = self.match_unordered(unordered, range.clone(), &mut nots)?;
            let Some(ordered) = ordered else { return self.exclude(&mut nots, range.clone()).map(|()| range.start) };
            let found = match self.match_ordered(ordered, range.clone(), knows_line) {
                Ok(found) => Some(found),
                Err(Stop) if self.keeps_going() => {
                    self.resume_after(ordered, steps.peek().and_then(|next| next.first()), range.clone(), block_start)
                }
                Err(Stop) => return Err(Stop),
            };
            knows_line = found.is_some();
            if let Some(found) = found {
                self.exclude(&mut nots, range.start..found.start.max(range.start))?;
                range.start = found.end;
            }
            nots.clear();
        }
        Ok(range.start)
    }

    fn match_ordered(
        &mut self,
        directive: &Directive,
        range: Range<usize>,
        knows_line: bool,
    ) -> Result<Range<usize>, Stop> {
        let found = self.match_repeatedly(directive, range.clone())?;
        if knows_line && !self.is_on_right_line(directive, range.start..found.start) {
            self.record(Detail::Failures, directive, 1, range, Outcome::WrongLine(found));
            return Err(Stop);
        }
        Ok(found)
    }

    /// Matches the DAG groups and the NOTs before each. Gives the end of the last group, and leaves later NOTs.
    fn match_unordered(
        &mut self,
        directives: &'a [Directive],
        mut range: Range<usize>,
        nots: &mut Vec<&'a Directive>,
    ) -> Result<usize, Stop> {
        for alike in directives.chunk_by(|first, second| first.kind == second.kind) {
            if alike[0].kind == Kind::Not {
                nots.extend(alike);
                continue;
            }
            let mut group = Group::default();
            for dag in alike {
                match self.match_dag(dag, range.clone(), &mut group) {
                    Err(Stop) if self.keeps_going() => self.pass_over_dag(dag, range.clone(), &group),
                    result => result?,
                }
            }
            if let Some(extent) = group.extent() {
                self.exclude(nots, range.start..extent.start)?;
                range.start = extent.end;
            }
        }
        Ok(range.start)
    }

    /// Matches `directive` as often as it asks. Gives the range from the first match through the last.
    fn match_repeatedly(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>, Stop> {
        let detail = if directive.kind == Kind::EndOfInput { Detail::Everything } else { Detail::Matches };
        let (mut first_start, mut from) = (None, range.start);
        for repetition in 1..=directive.count {
            let found = self.expect(directive, repetition, from..range.end)?;
            self.record(detail, directive, repetition, from..range.end, Outcome::Found(found.clone()));
            first_start.get_or_insert(found.start);
            // The same empty match would repeat up to two billion times.
            if found.end == from && repetition >= MAX_EMPTY_REPETITIONS {
                break;
            }
            from = found.end;
        }
        Ok(first_start.unwrap_or(from)..from)
    }

    fn expect(&mut self, directive: &Directive, repetition: u32, range: Range<usize>) -> Result<Range<usize>, Stop> {
        self.matcher.find(directive, range.clone()).map_err(|outcome| {
            self.record(Detail::Failures, directive, repetition, range, outcome);
            Stop
        })
    }

    /// `skipped` lies between the previous match and that of `directive`.
    fn is_on_right_line(&self, directive: &Directive, skipped: Range<usize>) -> bool {
        let wanted = match directive.kind {
            Kind::Next | Kind::Empty => 1,
            Kind::Same => 0,
            _ => return true,
        };
        line_starts(self.input, skipped).take(2).count() == wanted
    }

    /// Checks that none of `nots` matches within `range`, and empties the list.
    fn exclude(&mut self, nots: &mut Vec<&Directive>, range: Range<usize>) -> Result<(), Stop> {
        let mut result = Ok(());
        for not in nots.drain(..) {
            match self.matcher.find(not, range.clone()) {
                Err(Outcome::NotFound) => self.record(Detail::Everything, not, 1, range.clone(), Outcome::Absent),
                outcome => {
                    let outcome = outcome.map_or_else(|problem| problem, Outcome::Excluded);
                    self.record(Detail::Failures, not, 1, range.clone(), outcome);
                    result = Err(Stop);
                    if self.has_given_up() {
                        break;
                    }
                }
            }
        }
        if self.keeps_going() { Ok(()) } else { result }
    }

    #[inline]
    fn record(
        &mut self,
        detail: Detail,
        directive: &Directive,
        repetition: u32,
        searched: Range<usize>,
        outcome: Outcome,
    ) {
        if detail <= self.options.detail {
            let substitutions = self.matcher.substitutions(directive);
            let captures = if outcome.found().is_some() { self.matcher.captures(directive) } else { Vec::new() };
            let directive = *directive;
            self.events.push(Event {
                directive,
                repetition,
                searched,
                outcome,
                substitutions,
                captures,
                nearest: None,
                elsewhere: None,
            });
        }
    }
}

/// The position after each line break within `range`. A CR is one too, and so is a CR next to an LF.
pub(crate) fn line_starts(text: &[u8], range: Range<usize>) -> impl Iterator<Item = usize> {
    let (text, mut position) = (&text[..range.end], range.start);
    std::iter::from_fn(move || {
        position += memchr::memchr2(b'\n', b'\r', &text[position..])?;
        position += if matches!(text[position..], [b'\n', b'\r', ..] | [b'\r', b'\n', ..]) { 2 } else { 1 };
        Some(position)
    })
}

/// What `piece` stood for, if it uses a variable that had a value.
pub(crate) fn value_of<'a>(piece: &Piece, substitutions: &'a [Substitution]) -> Option<&'a [u8]> {
    let (Piece::StringUse { name, .. } | Piece::NumericUse { text: name, .. }) = piece else { return None };
    let index = substitutions.binary_search_by_key(&name.start(), |substitution| substitution.name.start).ok()?;
    Some(&substitutions[index].value)
}
