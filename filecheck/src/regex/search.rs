//! Finds the match that LLVM would: the leftmost start, the longest end, and its sub-matches.

use std::ops::{ControlFlow, Range};

use memchr::memchr;

use super::machine::{Bounds, Machine, Subject, UNSET};
use super::program::{Op, Program};
use super::starts::Starts;
use super::{Haystack, TooComplex};

/// How many bytes can be scanned for a literal in the time of one step of the machine.
const BYTES_PER_STEP: usize = 64;

/// Searches, and keeps the groups of the last match. Reusing one saves all allocation.
#[derive(Default)]
pub(crate) struct Searcher {
    machine: Machine,
    /// Runs the relaxed form of a program with back-references.
    scout: Machine,
    registers: Vec<usize>,
}

impl Searcher {
    /// The first match within `range`, whose edges count as the edges of lines.
    pub fn find(
        &mut self,
        program: &Program,
        haystack: &Haystack,
        range: Range<usize>,
    ) -> Result<Option<Range<usize>>, TooComplex> {
        if let [Op::Literal(_)] = program.ops[..] {
            return Ok(haystack.find(&program.literals, range).map(|start| start..start + program.literals.len()));
        }
        let (text, start) = (&haystack.text[..range.end], range.start);
        let subject = Subject { text, exact: haystack.exact, start, bounds: Bounds::NONE };
        let starts = Starts::new(program, haystack, range);
        self.machine.begin(program, start);
        let found = if program.has_back_reference {
            self.find_with_back_references(program, subject, starts)
        } else {
            self.find_among(program, subject, starts)
        };
        haystack.charge((self.machine.steps() as usize).saturating_mul(BYTES_PER_STEP));
        found
    }

    /// What a group outside any repetition or alternation took in the last match.
    pub fn group(&self, group: u32) -> Range<usize> {
        self.registers[2 * group as usize]..self.registers[2 * group as usize + 1]
    }

    fn find_among(
        &mut self,
        program: &Program,
        subject: Subject,
        starts: Starts,
    ) -> Result<Option<Range<usize>>, TooComplex> {
        for (start, bounds) in starts {
            let subject = Subject { bounds, ..subject };
            if let Some(end) = self.longest_from(program, subject, start)? {
                if !program.is_flat() {
                    self.divide(program, subject, start..end)?;
                }
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    /// Back-references can take polynomial time, so only lines on which the relaxed program matches are tried.
    fn find_with_back_references(
        &mut self,
        program: &Program,
        subject: Subject,
        mut starts: Starts,
    ) -> Result<Option<Range<usize>>, TooComplex> {
        let relaxed = program.relaxed();
        self.scout.begin(&relaxed, subject.start);
        // The end of the line that the scout has approved, if a start in it has failed, and its last anchor.
        let (mut line_end, mut latest) = (0, None);
        while let Some((start, mut bounds)) = starts.next() {
            let is_new_line = start >= line_end;
            if is_new_line {
                self.scout.advance(start);
                let (subject, ops) = (Subject { bounds, ..subject }, 0..relaxed.ops.len());
                if !self.scout.explore(&relaxed, subject, ops, start, |_, _| ControlFlow::Break(()))? {
                    continue;
                }
                self.scout.forget(&relaxed, start);
            } else {
                bounds.latest = latest.unwrap_or(bounds.latest);
            }
            if let Some(end) = self.longest_from(program, Subject { bounds, ..subject }, start)? {
                return Ok(Some(start..end));
            }
            if is_new_line {
                line_end = memchr(b'\n', &subject.text[start..]).map_or(subject.text.len(), |length| start + length);
                latest = starts.latest_anchor(start..line_end);
            }
        }
        Ok(None)
    }

    /// The end of the longest match from `start`. Keeps the registers of the greediest path to it.
    fn longest_from(&mut self, program: &Program, subject: Subject, start: usize) -> Result<Option<usize>, TooComplex> {
        let mut longest = None;
        self.machine.advance(start);
        self.machine.explore(program, subject, 0..program.ops.len(), start, |end, registers| {
            if Some(end) > longest {
                longest = Some(end);
                self.registers.clear();
                self.registers.extend_from_slice(registers);
            }
            let is_at_limit = subject.text.get(end).is_none_or(|&byte| byte == b'\n' && !program.spans_lines);
            if program.is_flat() || is_at_limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(longest)
    }

    /// Sets the groups of a match by LLVM's rule: from the left, each repetition or alternation takes the longest
    /// text that still lets the rest reach the end of the match.
    fn divide(&mut self, program: &Program, subject: Subject, whole: Range<usize>) -> Result<(), TooComplex> {
        let Some(last_save) = program.ops.iter().rposition(|op| matches!(op, Op::Save { .. })) else { return Ok(()) };
        let mut position = whole.start;
        let mut ends = Vec::new();
        self.registers.fill(UNSET);
        for part in program.parts().take_while(|part| part.start <= last_save) {
            if let Op::Save { register, .. } = program.ops[part.start] {
                self.registers[register] = position;
                continue;
            }
            ends.clear();
            self.machine.forget(program, position);
            self.machine.explore(program, subject, part.clone(), position, |end, _| {
                ends.extend((end <= whole.end).then_some(end));
                ControlFlow::Continue(())
            })?;
            ends.sort_unstable();
            ends.dedup();
            // One of the ends leads on, so the last that is left needs no trial.
            while let Some(end) = ends.pop() {
                position = end;
                let stop_at_end = |end, _: &[usize]| {
                    if end == whole.end { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                if ends.is_empty()
                    || self.machine.explore(program, subject, part.end..program.ops.len(), end, stop_at_end)?
                {
                    break;
                }
            }
        }
        Ok(())
    }
}
