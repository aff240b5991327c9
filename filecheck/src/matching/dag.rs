//! A group of DAG directives: each takes its first match that overlaps none of the others'.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use hashbrown::HashMap;

use super::{Detail, Outcome, Runner, Stop};
use crate::Directive;
use crate::parse::Piece;
use crate::regex::Program;

/// The matches of a group so far.
///
/// A directive whose match overlaps one of them searches again from the end of that one. The thousandth directive
/// with the same pattern would repeat all the searches of those before it, so it starts where the last one did.
#[derive(Default)]
pub(super) struct Group {
    /// The end and start of each match.
    taken: BTreeSet<(usize, usize)>,
    /// For each pattern that has overlapped, where its last search started.
    shortcuts: HashMap<Program, usize>,
    /// The end and start of each stretch from the start of a discarded match to the match that it overlapped.
    /// A new match in one of them would be overlapped first, and send the searches another way.
    gaps: BTreeMap<usize, usize>,
}

impl Group {
    /// From the start of the first match to the end of the last.
    pub fn extent(&self) -> Option<Range<usize>> {
        Some(self.taken.iter().map(|&(_, start)| start).min()?..self.taken.last()?.0)
    }

    pub fn overlapped_by(&self, found: &Range<usize>) -> Option<Range<usize>> {
        let &(end, start) = self.taken.range((found.start + 1, 0)..).next()?;
        (start < found.end).then_some(start..end)
    }

    pub fn take(&mut self, found: &Range<usize>) {
        self.taken.insert((found.end, found.start));
        if self.gaps.range(found.end..).next().is_some_and(|(_, &start)| start < found.end) {
            self.shortcuts.clear();
            self.gaps.clear();
        }
    }
}

impl Runner<'_> {
    pub(super) fn match_dag(&mut self, dag: &Directive, range: Range<usize>, group: &mut Group) -> Result<(), Stop> {
        let mut from = range.start;
        loop {
            let found = self.expect(dag, 1, from..range.end)?;
            let earlier =
                if self.checks.options.allow_deprecated_dag_overlap { None } else { group.overlapped_by(&found) };
            let Some(earlier) = earlier else {
                if from > range.start && self.may_skip_searches(dag) {
                    group.shortcuts.insert(self.matcher.program.clone(), from);
                }
                group.take(&found);
                self.record(Detail::Matches, dag, 1, from..range.end, Outcome::Found(found));
                return Ok(());
            };
            if found.start < earlier.start {
                let gap_start = group.gaps.entry(earlier.start).or_insert(found.start);
                *gap_start = found.start.min(*gap_start);
            }
            let shortcut = match from == range.start && self.may_skip_searches(dag) {
                true => group.shortcuts.get(&self.matcher.program).copied(),
                false => None,
            };
            let searched = from..range.end;
            from = shortcut.unwrap_or(earlier.end);
            self.record(Detail::Everything, dag, 1, searched, Outcome::Discarded { found, earlier });
        }
    }

    /// A discarded match defines variables too. That changes a pattern that uses what it defines.
    fn may_skip_searches(&self, dag: &Directive) -> bool {
        let pieces = self.checks.pieces_of(dag);
        let uses =
            |defined| pieces.iter().any(|piece| self.checks.variables_used_by(piece).any(|used| used == defined));
        self.options.detail < Detail::Everything
            && !pieces.iter().any(|piece| matches!(*piece, Piece::EndCapture { variable, .. } if uses(variable)))
    }
}
