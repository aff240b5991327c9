//! Finds the match that LLVM would: the leftmost start, the longest end, and its sub-matches.

use std::ops::{ControlFlow, Range};
use std::slice;

use memchr::{memchr, memrchr};

use super::machine::{Machine, Subject, UNSET};
use super::program::{Op, Program};
use super::{Haystack, TooComplex};

/// How many bytes can be scanned for a literal in the time that it takes to try one start.
const BYTES_PER_START: usize = 512;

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
        let subject = Subject { text: &haystack.text[..range.end], exact: haystack.exact, start: range.start };
        let mut starts = Starts::new(program, haystack, subject);
        self.machine.begin(program, range.start);
        let found = if program.has_back_reference {
            self.find_with_back_references(program, subject, &mut starts)
        } else {
            self.find_among(program, subject, &mut starts)
        };
        haystack.charge(starts.tried.saturating_mul(BYTES_PER_START));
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
        starts: &mut Starts,
    ) -> Result<Option<Range<usize>>, TooComplex> {
        for start in starts {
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
        starts: &mut Starts,
    ) -> Result<Option<Range<usize>>, TooComplex> {
        let relaxed = program.relaxed();
        self.scout.begin(&relaxed, subject.start);
        let mut promising = 0..0;
        for start in starts {
            if !promising.contains(&start) {
                self.scout.advance(start);
                if !self.scout.explore(&relaxed, subject, 0..relaxed.ops.len(), start, |_, _| ControlFlow::Break(()))? {
                    continue;
                }
                self.scout.forget(&relaxed, start);
                promising = start..memchr(b'\n', &subject.text[start..]).map_or(usize::MAX, |length| start + length);
            }
            if let Some(end) = self.longest_from(program, subject, start)? {
                return Ok(Some(start..end));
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

/// The positions at which a match might start, in ascending order.
struct Starts<'a> {
    program: &'a Program,
    haystack: &'a Haystack<'a>,
    text: &'a [u8],
    /// Literals of which every match holds one, and whether every match starts with it.
    anchor: Option<(&'a [Range<usize>], bool)>,
    /// The first operation that consumes input, if it is always executed.
    first: Option<&'a Op>,
    /// The positions up to the last occurrence of the anchor that are still to be given out.
    window: Range<usize>,
    tried: usize,
}

impl<'a> Starts<'a> {
    fn new(program: &'a Program, haystack: &'a Haystack, subject: Subject<'a>) -> Starts<'a> {
        let first = program.ops.iter().position(|op| !matches!(op, Op::Save { .. } | Op::Assert(_)));
        let literals = program.required_literals(0).map(|(op, text)| (slice::from_ref(text), Some(op) == first));
        let frequency = |text: &Range<usize>| haystack.frequency(&program.literals[text.clone()]);
        let anchor = literals
            .chain(program.required_alternatives().map(|texts| (texts, false)))
            .min_by_key(|(texts, _)| texts.iter().map(frequency).max());
        Starts {
            program,
            haystack,
            text: subject.text,
            anchor,
            first: first.map(|op| &program.ops[op]),
            window: subject.start..if anchor.is_some() { subject.start } else { subject.text.len() + 1 },
            tried: 0,
        }
    }

    fn next_window(&mut self) -> Option<Range<usize>> {
        let (texts, leads) = self.anchor?;
        let from = self.window.end;
        let literal = |text: &Range<usize>| &self.program.literals[text.clone()];
        let found = match texts {
            [text] => self.haystack.find(literal(text), from..self.text.len())?,
            _ => self.haystack.find_any(texts.iter().map(literal), from..self.text.len())?,
        };
        let start = match (leads, self.program.spans_lines) {
            (true, _) => found,
            (false, true) => from,
            (false, false) => memrchr(b'\n', &self.text[from..found]).map_or(from, |newline| from + newline + 1),
        };
        Some(start..found + 1)
    }
}

impl Iterator for Starts<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        loop {
            let bytes = self.text.get(self.window.start..self.window.end.min(self.text.len())).unwrap_or_default();
            let skipped = match self.first {
                Some(Op::Literal(range)) => memchr(self.program.literals[range.start], bytes),
                Some(Op::Run(run)) if run.min > 0 => bytes.iter().position(|&byte| run.set.contains(byte)),
                _ => (!self.window.is_empty()).then_some(0),
            };
            if let Some(skipped) = skipped {
                self.window.start += skipped + 1;
                self.tried += 1;
                return Some(self.window.start - 1);
            }
            self.window = self.next_window()?;
        }
    }
}
