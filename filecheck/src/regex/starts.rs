//! Narrows a search down to the surroundings of its anchor: the rarest text that every match must hold.

use std::ops::Range;
use std::slice;

use memchr::{memchr, memmem, memrchr};

use super::Haystack;
use super::machine::Bounds;
use super::program::{Op, Program};

/// With more starts than this before an anchor, it pays to work out which of them can reach it.
const FEW_STARTS: usize = 128;

/// Literals of which every match holds one.
#[derive(Clone, Copy)]
struct Anchor<'a> {
    literals: &'a [Range<usize>],
    /// The operation that matches it, unless it is one of several.
    op: Option<usize>,
}

/// The positions at which a match might start, in ascending order, each with the bounds of its runs.
pub(super) struct Starts<'a> {
    program: &'a Program,
    haystack: &'a Haystack<'a>,
    text: &'a [u8],
    anchor: Option<Anchor<'a>>,
    /// The first operation that can consume input.
    first: Option<usize>,
    /// The positions up to the latest occurrence of the anchor that are still to be given out.
    window: Range<usize>,
    bounds: Bounds,
}

fn consumes(op: &Op) -> bool {
    !matches!(op, Op::Save { .. } | Op::Assert(_))
}

impl<'a> Starts<'a> {
    pub fn new(program: &'a Program, haystack: &'a Haystack, range: Range<usize>) -> Starts<'a> {
        let single =
            program.required_literals(0).map(|(op, it)| Anchor { literals: slice::from_ref(it), op: Some(op) });
        let frequency = |literal: &Range<usize>| haystack.frequency(&program.literals[literal.clone()]);
        let anchor = single
            .chain(program.required_alternatives().map(|literals| Anchor { literals, op: None }))
            .min_by_key(|anchor| anchor.literals.iter().map(frequency).max());
        let mut bounds = Bounds::NONE;
        if let Some(Anchor { literals: [literal], op: Some(op) }) = anchor {
            bounds.last_before_anchor = program.ops[..op].iter().rposition(consumes);
            bounds.latest = haystack.latest(&program.literals[literal.clone()], range.end);
        }
        let window = range.start..if anchor.is_some() { range.start } else { range.end + 1 };
        let first = program.ops.iter().position(consumes);
        Starts { program, haystack, text: &haystack.text[..range.end], anchor, first, window, bounds }
    }

    /// The last place of the anchor in `line`, which no match that starts in it can leave.
    pub fn latest_anchor(&self, line: Range<usize>) -> Option<usize> {
        let Some(Anchor { literals: [literal], .. }) = self.anchor.filter(|_| !self.program.spans_lines) else {
            return None;
        };
        memmem::rfind(&self.text[line.clone()], &self.program.literals[literal.clone()]).map(|at| line.start + at)
    }

    fn next_window(&mut self) -> Option<Range<usize>> {
        let (anchor, from) = (self.anchor?, self.window.end);
        let text = |literal: &Range<usize>| &self.program.literals[literal.clone()];
        let found = match anchor.literals {
            [literal] => self.haystack.find(text(literal), from..self.text.len())?,
            literals => self.haystack.find_any(literals.iter().map(text), from..self.text.len())?,
        };
        self.bounds.earliest = found;
        let mut before = &self.text[if anchor.op == self.first { found } else { from }..found];
        if !self.program.spans_lines && before.len() <= FEW_STARTS {
            before = &before[memrchr(b'\n', before).map_or(0, |newline| newline + 1)..];
        } else if before.len() > FEW_STARTS {
            let alphabet = self.program.alphabet(0..anchor.op.unwrap_or(self.program.ops.len()));
            before = &before[before.iter().rposition(|&byte| !alphabet.contains(byte)).map_or(0, |at| at + 1)..];
        }
        Some(found - before.len()..found + 1)
    }
}

impl Iterator for Starts<'_> {
    type Item = (usize, Bounds);

    fn next(&mut self) -> Option<(usize, Bounds)> {
        loop {
            let bytes = self.text.get(self.window.start..self.window.end.min(self.text.len())).unwrap_or_default();
            let skipped = match self.first.map(|op| &self.program.ops[op]) {
                Some(Op::Literal(range)) => memchr(self.program.literals[range.start], bytes),
                Some(Op::Run(run)) if run.min > 0 => bytes.iter().position(|&byte| run.set.contains(byte)),
                _ => (!self.window.is_empty()).then_some(0),
            };
            if let Some(skipped) = skipped {
                self.window.start += skipped + 1;
                return Some((self.window.start - 1, self.bounds));
            }
            self.window = self.next_window()?;
        }
    }
}
