//! Picking up again after a failure, so that one run shows every mismatch and none that merely follows from one.
//!
//! All of this is guesswork, and none of it is reached before the verdict is a failure.

use std::ops::Range;

use hashbrown::HashMap;
use memchr::{memchr, memrchr};

use super::dag::Group;
use super::{Outcome, Runner, line_starts};
use crate::cursor::is_word;
use crate::parse::Piece;
use crate::{Directive, Kind};

/// How many bytes the first search for a nearest line reads. The nth reads an nth of that, or the least.
const MOST_REACH: usize = 4 << 20;
const LEAST_REACH: usize = 2 << 10;
/// The share of a pattern's words that a line must have to count as meant.
const LEAST_LIKENESS: f64 = 0.5;
/// What a line loses for each line before it, and at most.
const DISTANCE_PENALTY: f64 = 0.005;
const MOST_PENALTY: f64 = 0.1;

impl Runner<'_> {
    /// Gives where the block before a missing label ends, and whether no line stands in for the label.
    pub(super) fn replace_label(&mut self, label: &Directive, next: Option<&Directive>, start: usize) -> (usize, bool) {
        let next_label = next.filter(|next| next.kind == Kind::Label);
        let limit = match next_label.and_then(|next| self.matcher.probe(next, start..self.input.len()).ok()) {
            Some(found) => memrchr(b'\n', &self.input[start..found.start]).map_or(start, |at| start + at),
            None => self.input.len(),
        };
        let first_line = if start == 0 { 0 } else { line_starts(self.input, start..limit).next().unwrap_or(limit) };
        let nearest = self.nearest_line(label, first_line..limit, |_| true);
        self.add_clues(label, nearest.clone(), start..self.input.len());
        match nearest {
            Some(line) => (line.start, false),
            None => (limit, true),
        }
    }

    pub(super) fn pass_over_dag(&mut self, dag: &Directive, range: Range<usize>, group: &Group) {
        let nearest = self.nearest_line(dag, range.clone(), |line| group.overlapped_by(line).is_none());
        self.add_clues(dag, nearest, range);
        self.matcher.give_up_on(dag);
    }

    /// Gives what to treat as the match of `failed`, provided that `next` can go on from there.
    pub(super) fn resume_after(
        &mut self,
        failed: &Directive,
        next: Option<&Directive>,
        range: Range<usize>,
        block_start: usize,
    ) -> Option<Range<usize>> {
        let event = self.events.last()?;
        let (searched, misplaced) = (event.searched.clone(), event.outcome.found());
        let own_line = self.line_for(failed, searched.clone());
        let similar_own_line = own_line.clone().and_then(|line| self.nearest_line(failed, line, |_| true));
        let similar = match similar_own_line.clone() {
            None if misplaced.is_none() => self.nearest_line(failed, searched.clone(), |_| true),
            similar => similar,
        };
        let nearest = similar.clone().or(own_line);
        self.add_clues(failed, nearest.clone(), searched);
        self.matcher.give_up_on(failed);

        let next_kind = next.map(|next| next.kind);
        // A SAME that follows needs the rest of the line.
        let as_match = |line: Range<usize>| if next_kind == Some(Kind::Same) { line.start..line.start } else { line };
        // If the line is gone, the next directive finds its own in that place.
        let gone = (failed.kind == Kind::Next && next_kind == Some(Kind::Next)).then_some(range.start..range.start);
        // If the previous directive went too far, all that follow would fail as well.
        let earlier = self.events.last()?.elsewhere.clone().filter(|it| block_start <= it.start && it.end <= range.end);
        let similar = similar.map(as_match);
        let guesses = [similar.clone(), gone.clone(), misplaced.clone(), nearest.map(as_match), earlier];
        let resumed = guesses.into_iter().flatten().find(|guess| {
            next.filter(|next| next.kind != Kind::Not).is_none_or(|next| {
                let found = self.matcher.probe(next, guess.end..range.end);
                found.is_ok_and(|found| self.is_on_right_line(next, guess.end..found.start))
            })
        });
        // The next directive may be wrong as well. A likely line is still the best guess, if it is in a likely place.
        let resumed = resumed.or(similar_own_line.map(as_match)).or_else(|| {
            let (next, similar) = next.zip(similar)?;
            self.nearest_line(next, self.line_for(next, similar.end..range.end)?, |_| true).and(Some(similar))
        })?;
        if Some(&resumed) == gone.as_ref() {
            self.events.last_mut()?.nearest = None;
        } else if Some(&resumed) == misplaced.as_ref() {
            _ = self.matcher.find(failed, range);
        }
        Some(resumed)
    }

    /// The one line, or rest of a line, on which a NEXT, EMPTY or SAME must match.
    fn line_for(&self, directive: &Directive, range: Range<usize>) -> Option<Range<usize>> {
        let start = match directive.kind {
            Kind::Same => range.start,
            Kind::Next | Kind::Empty => line_starts(self.input, range.clone()).next().filter(|&at| at < range.end)?,
            _ => return None,
        };
        Some(start..memchr(b'\n', &self.input[start..range.end]).map_or(range.end, |length| start + length))
    }

    /// Completes the last event, which is the failure of `directive`.
    fn add_clues(&mut self, directive: &Directive, nearest: Option<Range<usize>>, allowed: Range<usize>) {
        let Some(index) = self.events.len().checked_sub(1) else { return };
        self.recoveries += 1;
        self.events[index].nearest = nearest;
        if self.events[index].outcome == Outcome::NotFound && self.events[index].repetition == 1 {
            let reach = self.reach();
            let mut before = None;
            let mut from = allowed.start.saturating_sub(reach);
            while let Ok(found) = self.matcher.probe(directive, from..self.input.len().min(allowed.end + reach)) {
                let is_before = found.start < allowed.start;
                from = found.end.max(found.start + 1);
                before = if is_before { Some(found) } else { before.or(Some(found)) };
                if !is_before {
                    break;
                }
            }
            self.events[index].elsewhere = before;
        }
    }

    fn reach(&self) -> usize {
        (MOST_REACH / (self.recoveries + 1)).max(LEAST_REACH)
    }

    /// The line within `range` that has the most of the words of the pattern, if it has enough.
    fn nearest_line(
        &self,
        directive: &Directive,
        range: Range<usize>,
        is_free: impl Fn(&Range<usize>) -> bool,
    ) -> Option<Range<usize>> {
        let known = self.known_text(directive);
        // For each word: how often the pattern has it, and how many of those the line that was last read lacks.
        let mut wanted: HashMap<&[u8], (usize, usize)> = HashMap::new();
        words(&known).for_each(|word| wanted.entry(word).or_default().0 += 1);
        let total: usize = words(&known).map(weight).sum();
        let (mut best, mut best_likeness) = (None, LEAST_LIKENESS - f64::EPSILON);
        let mut start = range.start;
        for (distance, text) in self.input[range.clone()].split(|&byte| byte == b'\n').enumerate() {
            if start - range.start > self.reach() {
                break;
            }
            let line = start..start + text.len();
            start = line.end + 1;
            let text = text[..text.len().min(self.reach() + known.len())].to_ascii_lowercase();
            let mut seen = Vec::new();
            for word in words(&text) {
                if let Some((&word, (needed, found))) = wanted.get_key_value_mut(word)
                    && found < needed
                {
                    *found += 1;
                    seen.push(word);
                }
            }
            seen.iter().for_each(|word| wanted.entry(word).or_default().1 = 0);
            let share = seen.into_iter().map(weight).sum::<usize>() as f64 / total.max(1) as f64;
            let likeness = share - (distance as f64 * DISTANCE_PENALTY).min(MOST_PENALTY);
            if likeness > best_likeness && is_free(&line) {
                (best, best_likeness) = (Some(line), likeness);
            }
        }
        best
    }

    /// The pattern in lower case, with the values of its variables, and a space for each regex.
    fn known_text(&self, directive: &Directive) -> Vec<u8> {
        let substitutions = self.matcher.substitutions(directive);
        let pieces = self.checks.pieces_of(directive);
        let mut text = if pieces.is_empty() { self.checks.pattern_of(directive).to_vec() } else { Vec::new() };
        for piece in pieces {
            text.extend_from_slice(match *piece {
                Piece::Text(span) => self.checks.text_in(directive, span),
                _ => super::value_of(piece, &substitutions).unwrap_or(b" "),
            });
        }
        text.to_ascii_lowercase()
    }
}

/// Identifiers and single marks, without the blanks.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|&first, &second| is_word(first) && is_word(second)).filter(|word| !word[0].is_ascii_whitespace())
}

/// A long name says more about a line than a short one, or a mark.
fn weight(word: &[u8]) -> usize {
    if is_word(word[0]) { 2 + word.len().min(24) / 4 } else { 1 }
}
