//! Judges many small edits of one passing input, each at the cost of the few directives that can see it.
//!
//! A run is a chain of steps: an ordered directive with the NOTs and DAGs before it. The steps that end above an
//! edited line match as before, so a trial starts after them. It ends at a failure, or as soon as it is past the edit
//! and in the state that the first run was in.

use std::ops::Range;

use super::matcher::{Matcher, Scratch, Value};
use super::{RunOptions, Runner, Stop};
use crate::parse::Variable;
use crate::{CheckFile, Directive, Kind, Source};

/// What FileCheck makes of an edited input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Rejected,
    /// It passes, but only because a directive found another match below the edit.
    Evaded,
    Unnoticed,
}

struct Step<'a> {
    directives: &'a [Directive],
    /// The label that ends its block.
    label: Option<&'a Directive>,
    opens_block: bool,
    /// Where its block starts in the input.
    block_start: usize,
    /// From the end of its match to the end of its block.
    rest: Range<usize>,
    defined: Vec<(Variable, Value<'a>)>,
    /// Where a trial must start that would start here. A match over several lines may reach into an edit below it.
    restart: usize,
}

/// A passing run, ready to judge edits of its input. Edits in ascending order are the quickest.
pub struct Replay<'a> {
    checks: &'a CheckFile,
    input: &'a [u8],
    steps: Vec<Step<'a>>,
    /// A run on the unedited input that has taken `steps_taken` steps.
    leader: Runner<'a>,
    steps_taken: usize,
    /// Ends with the input. An edit is written in front of the text that follows it, which so never moves.
    buffer: Vec<u8>,
    scratch: Scratch,
}

impl CheckFile {
    /// `None` if `input` does not pass.
    pub fn replay<'a>(&'a self, input: &'a Source) -> Option<Replay<'a>> {
        let input = input.text();
        let mut runner = Runner::new(self, input, RunOptions::default());
        let (mut steps, mut rest, mut earliest_open_label) = (Vec::<Step>::new(), 0..0, None);
        for block in self.split_implicit().1.split_inclusive(|directive| directive.kind == Kind::Label) {
            let label = block.last().filter(|last| last.kind == Kind::Label);
            let (first, block_start) = (steps.len(), rest.end);
            let mut restart = label.filter(|label| self.variables_defined_by(label).next().is_some()).map(|_| first);
            for directives in block.split_inclusive(|directive| !directive.is_unordered()) {
                let (index, defined) = (steps.len(), Vec::new());
                let opens_block = index == first;
                let mut step =
                    Step { directives, label, opens_block, block_start, rest: 0..0, defined, restart: index };
                if opens_block {
                    rest = runner.open_block(&step, block_start, index).ok()?;
                    if runner.matcher.take_has_spanned_lines() {
                        earliest_open_label.get_or_insert(first);
                    }
                }
                rest.start = runner.match_block(directives, rest.clone()).ok()?;
                if runner.matcher.take_has_spanned_lines() {
                    restart.get_or_insert(index);
                }
                let variables = directives.iter().flat_map(|directive| self.variables_defined_by(directive));
                step.defined = variables.map(|variable| (variable, runner.matcher.value(variable).clone())).collect();
                (step.rest, step.restart) = (rest.clone(), earliest_open_label.or(restart).unwrap_or(index));
                steps.push(step);
            }
        }
        let leader = Runner::new(self, input, RunOptions::default());
        let (buffer, scratch) = (input.to_vec(), Scratch::default());
        Some(Replay { checks: self, input, steps, leader, steps_taken: 0, buffer, scratch })
    }
}

impl Runner<'_> {
    /// The part of the input for the block of `step`, which is the run's step number `index`.
    fn open_block(&mut self, step: &Step, start: usize, index: usize) -> Result<Range<usize>, Stop> {
        let end = match step.label {
            Some(label) => self.match_repeatedly(label, start..self.input.len())?.end,
            None => self.input.len(),
        };
        if step.opens_block && index > 0 {
            self.matcher.clear_local_variables();
        }
        Ok(start..end)
    }
}

impl Replay<'_> {
    /// The verdict on the input with `lines` replaced. Both are whole lines, in the input's canonical form.
    pub fn judge(&mut self, lines: Range<usize>, replacement: &[u8]) -> Verdict {
        if lines.len() == self.input.len() && replacement.is_empty() && !self.checks.options.allow_empty {
            return Verdict::Rejected;
        }
        // A label's match is the last of its step, but ends its block even where the step matches again further up.
        let reach = |step: &Step| match step.directives.last() {
            Some(last) if last.kind == Kind::Label => step.rest.end,
            _ => step.rest.start,
        };
        let untouched = self.steps.partition_point(|step| reach(step) < lines.start);
        let Some(step) = self.steps.get(untouched).or(self.steps.last()) else { return Verdict::Unnoticed };
        let first = step.restart;
        self.lead_to(first);

        let from = if self.steps[first].label.is_some() { self.steps[first].block_start } else { self.start_of(first) };
        let (kept, tail) = (&self.input[from..lines.start], self.input.len() - lines.end);
        let length = kept.len() + replacement.len() + tail;
        if length > self.buffer.len() {
            self.buffer = [&vec![0; 2 * (length - self.input.len())], self.input].concat();
        }
        let (start, tail_start) = (self.buffer.len() - length, self.buffer.len() - tail);
        self.buffer[start..start + kept.len()].copy_from_slice(kept);
        self.buffer[start + kept.len()..tail_start].copy_from_slice(replacement);

        let verdict = self.run_trial(first, from, start, tail);
        let overwritten = (tail_start - start).min(lines.end);
        self.buffer[tail_start - overwritten..tail_start]
            .copy_from_slice(&self.input[lines.end - overwritten..lines.end]);
        verdict
    }

    /// Where the step numbered `index` starts to search.
    fn start_of(&self, index: usize) -> usize {
        if self.steps[index].opens_block { self.steps[index].block_start } else { self.steps[index - 1].rest.start }
    }

    fn lead_to(&mut self, target: usize) {
        if target < self.steps_taken {
            (self.leader, self.steps_taken) = (Runner::new(self.checks, self.input, RunOptions::default()), 0);
        }
        for index in self.steps_taken..target {
            let step = &self.steps[index];
            // These passed before.
            if step.opens_block {
                _ = self.leader.open_block(step, step.block_start, index);
            }
            _ = self.leader.match_block(step.directives, self.start_of(index)..step.rest.end);
        }
        self.steps_taken = target;
    }

    /// Runs from the step numbered `first` on the buffer from `start`. That is the input from `from`, with an edit
    /// that leaves its last `tail` bytes alone.
    fn run_trial(&mut self, first: usize, from: usize, start: usize, tail: usize) -> Verdict {
        let (text, position) = (&self.buffer[start..], self.start_of(first) - from);
        let matcher = Matcher::continuing(&self.leader.matcher, text, std::mem::take(&mut self.scratch));
        let mut runner = Runner::with_matcher(self.checks, text, RunOptions::default(), matcher);
        // Past the edit, positions are the same when counted from the end.
        let to_end = |range: &Range<usize>, text: &[u8]| (text.len() - range.start, text.len() - range.end);
        let mut trial = || -> Result<Verdict, Stop> {
            let (mut rest, mut verdict, mut diverged) = (0..0, Verdict::Unnoticed, Vec::new());
            for (index, step) in self.steps.iter().enumerate().skip(first) {
                if step.opens_block || index == first {
                    rest = runner.open_block(step, rest.end, index)?;
                    rest.start = if index == first { position } else { rest.start };
                }
                if rest.start > rest.end {
                    return Err(Stop);
                }
                rest.start = runner.match_block(step.directives, rest.clone())?;
                for (variable, value) in &step.defined {
                    diverged.retain(|other| other != variable);
                    diverged.extend((runner.matcher.value(*variable) != value).then_some(*variable));
                }
                let (now, before) = (to_end(&rest, text), to_end(&step.rest, self.input));
                if now.0 < tail && before.0 > tail {
                    verdict = Verdict::Evaded;
                }
                if now == before && now.0 <= tail && diverged.is_empty() {
                    break;
                }
            }
            Ok(verdict)
        };
        let verdict = trial().unwrap_or(Verdict::Rejected);
        self.scratch = runner.matcher.into_scratch();
        verdict
    }
}
