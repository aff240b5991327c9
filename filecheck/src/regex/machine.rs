//! The backtracking machine that runs a [`Program`] from one position.

use std::ops::{ControlFlow, Range};

use super::TooComplex;
use super::program::{Op, Program, Run};
use super::syntax::{Assertion, UNBOUNDED};
use super::visited::{BLOCK, Visited};
use crate::cursor::is_word;

/// The steps that a search may take without getting any further in the input: a second or two.
const STEPS_WITHOUT_PROGRESS: u64 = 200_000_000;
/// The steps that a search earns for each byte that it leaves behind.
const STEPS_PER_BYTE: u64 = 1_000;
const MAX_PENDING_CHOICES: usize = 1 << 24;

pub(super) const UNSET: usize = usize::MAX;

/// The searched range of the input.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// The input up to the end of the range, in lower case if case is ignored.
    pub text: &'a [u8],
    /// The input in its own case, which back-references always heed.
    pub exact: &'a [u8],
    pub start: usize,
    pub bounds: Bounds,
}

/// Where a literal that every match holds can be. Without this, each `.*` would cost the rest of a long line.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The last operation that consumes input before that literal.
    pub last_before_anchor: Option<usize>,
    pub earliest: usize,
    pub latest: usize,
}

impl Bounds {
    pub const NONE: Bounds = Bounds { last_before_anchor: None, earliest: 0, latest: usize::MAX };
}

impl Subject<'_> {
    fn holds(&self, assertion: Assertion, position: usize) -> bool {
        let before = (position > self.start).then(|| self.text[position - 1]);
        let after = self.text.get(position).copied();
        match assertion {
            Assertion::LineStart => before.is_none_or(|byte| byte == b'\n'),
            Assertion::LineEnd => after.is_none_or(|byte| byte == b'\n'),
            Assertion::WordStart => !before.is_some_and(is_word) && after.is_some_and(is_word),
            Assertion::WordEnd => before.is_some_and(is_word) && !after.is_some_and(is_word),
        }
    }
}

/// What to try when the present path is exhausted.
enum Pending {
    Branch {
        op: usize,
        position: usize,
    },
    /// The run at `op` may still end at any of these positions.
    ShorterRun {
        op: usize,
        ends: Range<usize>,
    },
    Restore {
        op: usize,
        value: usize,
    },
}

#[derive(Default)]
pub(super) struct Machine {
    pending: Vec<Pending>,
    registers: Vec<usize>,
    /// See [`Program::tables`]. All but the first are emptied whenever their group changes.
    visited: Vec<Visited>,
    /// For each run that starts a referenced group, the last stretch of its bytes that was measured.
    measured: Vec<Range<usize>>,
    steps: u64,
    allowed_steps: u64,
    search_start: usize,
}

impl Machine {
    /// Prepares a search, with a fresh budget.
    pub fn begin(&mut self, program: &Program, start: usize) {
        (self.steps, self.allowed_steps, self.search_start) = (0, STEPS_WITHOUT_PROGRESS, start);
        if program.has_back_reference {
            self.measured.clear();
            self.measured.resize(program.rows as usize, UNSET..UNSET);
        }
        self.forget(program, start);
    }

    /// Forgets the visited states. That is needed after a success, which leaves some of them unexhausted.
    pub fn forget(&mut self, program: &Program, start: usize) {
        self.visited.resize_with(program.tables.last().map_or(1, |last| last + 1), Visited::default);
        self.visited[0].reset(program.rows, start);
        self.registers.clear();
        self.registers.resize(program.registers, UNSET);
    }

    /// Declares that no match starts before `start`.
    pub fn advance(&mut self, start: usize) {
        self.visited[0].forget_before(start);
        self.allowed_steps = STEPS_WITHOUT_PROGRESS + STEPS_PER_BYTE * (start - self.search_start) as u64;
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Runs `ops` from `start` along every path, greediest first, and tells `reached` the position and registers
    /// with which each gets through. Paths that join an earlier one are cut short. True if `reached` broke off.
    pub fn explore(
        &mut self,
        program: &Program,
        subject: Subject,
        ops: Range<usize>,
        start: usize,
        mut reached: impl FnMut(usize, &[usize]) -> ControlFlow<()>,
    ) -> Result<bool, TooComplex> {
        self.pending.clear();
        self.visited[1..].iter_mut().for_each(|table| table.reset(program.rows, start));
        let mut state = Some((ops.start, start));
        loop {
            self.steps += 1;
            let Some((op, position)) = state.or_else(|| self.backtrack(program, subject)) else { return Ok(false) };
            if op != ops.end {
                state = self.step(program, subject, op, position)?;
            } else if reached(position, &self.registers).is_break() {
                return Ok(true);
            } else {
                state = None;
            }
            if self.steps > self.allowed_steps || self.pending.len() > MAX_PENDING_CHOICES {
                return Err(TooComplex);
            }
        }
    }

    /// Executes one operation. Gives the next operation and position, unless the path ends here.
    #[inline(always)]
    fn step(
        &mut self,
        program: &Program,
        subject: Subject,
        op: usize,
        position: usize,
    ) -> Result<Option<(usize, usize)>, TooComplex> {
        Ok(match &program.ops[op] {
            Op::Literal(range) => {
                let literal = &program.literals[range.clone()];
                self.compare(&subject.text[position..], literal).then_some((op + 1, position + literal.len()))
            }
            Op::Run(run) => {
                let mut ends = self.ends_of_run(program, subject, op, run, position)?;
                if Some(op) == subject.bounds.last_before_anchor {
                    ends.start = ends.start.max(subject.bounds.earliest);
                }
                self.end_run(subject, op, run, ends)
            }
            Op::Assert(assertion) => subject.holds(*assertion, position).then_some((op + 1, position)),
            Op::Split { first, second, row } => self.is_first_visit(program, op, *row, position)?.then(|| {
                self.pending.push(Pending::Branch { op: *second, position });
                (*first, position)
            }),
            Op::Jump(target) => Some((*target, position)),
            Op::Save { register, .. } => {
                if program.has_back_reference {
                    self.pending.push(Pending::Restore { op, value: self.registers[*register] });
                }
                self.save(program, op, position);
                Some((op + 1, position))
            }
            Op::LeaveIfEmpty { register, exit } => {
                Some((if self.registers[*register] == position { *exit } else { op + 1 }, position))
            }
            Op::BackReference(group) => {
                let captured = subject.exact.get(self.registers[2 * group]..self.registers[2 * group + 1]);
                let repeated = captured.filter(|text| self.compare(&subject.exact[position..subject.text.len()], text));
                repeated.map(|text| (op + 1, position + text.len()))
            }
        })
    }

    #[inline]
    fn compare(&mut self, text: &[u8], prefix: &[u8]) -> bool {
        if text.len() < prefix.len() || prefix.first().is_some_and(|&first| first != text[0]) {
            return false;
        }
        self.steps += prefix.len() as u64 / 256;
        prefix.len() <= 1 || text.starts_with(prefix)
    }

    /// Sets the register of the `Save` at `op`.
    #[inline]
    fn save(&mut self, program: &Program, op: usize, value: usize) {
        let Op::Save { register, referenced } = program.ops[op] else { return };
        self.registers[register] = value;
        if referenced && program.table_of(op) > 0 {
            self.visited[program.table_of(op)].clear();
        }
    }

    fn backtrack(&mut self, program: &Program, subject: Subject) -> Option<(usize, usize)> {
        loop {
            match self.pending.pop()? {
                Pending::Branch { op, position } => return Some((op, position)),
                Pending::ShorterRun { op, ends } => {
                    if let Op::Run(run) = &program.ops[op]
                        && let Some(state) = self.end_run(subject, op, run, ends)
                    {
                        return Some(state);
                    }
                }
                Pending::Restore { op, value } => self.save(program, op, value),
            }
        }
    }

    #[inline]
    fn visited_word(
        &mut self,
        program: &Program,
        op: usize,
        row: u32,
        position: usize,
    ) -> Result<(&mut u64, usize), TooComplex> {
        self.visited[program.table_of(op)].word(row, position, &mut self.steps)
    }

    fn is_first_visit(&mut self, program: &Program, op: usize, row: u32, position: usize) -> Result<bool, TooComplex> {
        let (word, bit) = self.visited_word(program, op, row, position)?;
        let is_first = *word >> bit & 1 == 0;
        *word |= 1 << bit;
        Ok(is_first)
    }

    /// The positions at which a run from `position` can end, less those that were tried before.
    #[inline]
    fn ends_of_run(
        &mut self,
        program: &Program,
        subject: Subject,
        op: usize,
        run: &Run,
        position: usize,
    ) -> Result<Range<usize>, TooComplex> {
        let shortest = position + run.min as usize;
        if !subject.text.get(position..shortest).is_some_and(|bytes| bytes.iter().all(|&byte| run.set.contains(byte))) {
            return Ok(0..0);
        }
        if run.max == run.min {
            return Ok(shortest..shortest + 1);
        }
        if run.max != UNBOUNDED {
            if !self.is_first_visit(program, op, run.row, position)? {
                return Ok(0..0);
            }
            let limit = subject.text.len().min(position + run.max as usize);
            return Ok(shortest..shortest + run.set.prefix_length(&subject.text[shortest..limit]) + 1);
        }
        let latest = if Some(op) <= subject.bounds.last_before_anchor { subject.bounds.latest } else { usize::MAX };
        let text = &subject.text[..latest.clamp(shortest, subject.text.len())];
        if program.table_of(op) > 0 && op > 0 && matches!(program.ops[op - 1], Op::Save { referenced: true, .. }) {
            // Nothing is visited with this capture yet, so all that can be saved is the measuring.
            let measured = &mut self.measured[run.row as usize];
            if !measured.contains(&shortest) {
                *measured = shortest..shortest + run.set.prefix_length(&text[shortest..]) + 1;
                self.steps += measured.len() as u64 / 16;
            }
            return Ok(shortest..measured.end.min(text.len() + 1));
        }
        // An end that was visited has had all later ends of the same stretch tried too, so stop before it.
        let mut end = shortest;
        loop {
            let (word, bit) = self.visited_word(program, op, run.row, end)?;
            let unvisited = ((*word >> bit).trailing_zeros() as usize).min(BLOCK - bit);
            let length = run.set.prefix_length(&text[end..text.len().min(end + unvisited)]);
            let count = unvisited.min(length + 1);
            *word |= u64::MAX.unbounded_shr((BLOCK - count) as u32) << bit;
            end += count;
            if length < BLOCK - bit {
                return Ok(shortest..end);
            }
            self.steps += 2;
        }
    }

    /// Ends the run at `op` at the last of `ends` from which the match may go on, and keeps the others for later.
    #[inline]
    fn end_run(&mut self, subject: Subject, op: usize, run: &Run, mut ends: Range<usize>) -> Option<(usize, usize)> {
        let last = ends.clone().next_back()?;
        let end = match run.follower {
            None => last,
            Some(byte) if run.set.contains(byte) => {
                let found = memchr::memrchr(byte, &subject.text[ends.start..ends.end.min(subject.text.len())]);
                self.steps += (ends.len() - found.unwrap_or(0)) as u64 / 128;
                ends.start + found?
            }
            // Before the last end come only bytes of the set, and the follower is none of them.
            Some(_) => return Some((op + 1, last)),
        };
        ends.end = end;
        if !ends.is_empty() {
            self.pending.push(Pending::ShorterRun { op, ends });
        }
        Some((op + 1, end))
    }
}
