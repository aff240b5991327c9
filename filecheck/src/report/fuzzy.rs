//! LLVM's "possible intended match": the nearby input that is the fewest edits from the pattern's regex text.

use crate::parse::Piece;
use crate::{CheckFile, Directive, Event, Kind, Outcome, Source};

/// How far ahead to look, in bytes.
const REACH: usize = 4096;
/// A candidate costs this much for each edit, and 1 for each line that it is further on.
const EDIT_COST: usize = 100;
const COST_LIMIT: usize = 50 * EDIT_COST;

pub(super) fn intended_match(checks: &CheckFile, input: &Source, event: &Event) -> Option<usize> {
    if event.directive.kind == Kind::Not || !matches!(event.outcome, Outcome::NotFound | Outcome::Invalid(_)) {
        return None;
    }
    let example = regex_text(checks, &event.directive);
    let text = &input.text()[event.searched.clone()];
    let text = &text[..text.len().min(REACH + example.len())];
    let (mut best, mut best_cost) = (0, COST_LIMIT);
    let mut line_start = 0;
    let mut distance = EditDistance::default();
    for (lines_ahead, line) in text.split(|&byte| byte == b'\n').enumerate() {
        for column in (0..=line.len()).take_while(|column| line_start + column < REACH.min(text.len())) {
            // A line break is a candidate too, and belongs to the line after it.
            let lines_ahead = lines_ahead + usize::from(column == line.len());
            let Some(room) = best_cost.checked_sub(lines_ahead + 1) else { break };
            let candidate = &line[column..line.len().min(column + example.len())];
            if !matches!(line.get(column), Some(b' ' | b'\t'))
                && let Some(edits) = distance.at_most(room / EDIT_COST, candidate, &example)
            {
                (best, best_cost) = (line_start + column, edits * EDIT_COST + lines_ahead);
            }
        }
        line_start += line.len() + 1;
    }
    (best > 0).then_some(event.searched.start + best)
}

/// The pattern as LLVM holds it: its text if it is plain, otherwise one regex without the variables' values.
fn regex_text(checks: &CheckFile, directive: &Directive) -> Vec<u8> {
    let (pieces, wants_full_line) = (checks.pieces_of(directive), checks.wants_full_line(directive));
    if directive.kind == Kind::Empty {
        return b"(\n$)".to_vec();
    }
    if pieces.is_empty() && !wants_full_line {
        return checks.pattern_of(directive).to_vec();
    }
    let mut regex = Vec::new();
    let whole = [Piece::Text(directive.text)];
    for piece in if pieces.is_empty() { &whole } else { pieces } {
        match *piece {
            Piece::Text(span) => {
                for &byte in checks.text_in(directive, span) {
                    regex.extend(b"()^$|*+?.[]\\{}".contains(&byte).then_some(b'\\'));
                    regex.push(byte);
                }
            }
            Piece::Regex { regex: index, is_wrapped, .. } => {
                regex.extend(is_wrapped.then_some(b'('));
                regex.extend_from_slice(&checks.patterns.regexes[index as usize].1);
                regex.extend(is_wrapped.then_some(b')'));
            }
            Piece::StartCapture { .. } => regex.push(b'('),
            Piece::EndCapture { .. } => regex.push(b')'),
            Piece::BackReference { group } => regex.extend(format!("\\{}", group + 1).bytes()),
            Piece::StringUse { .. } | Piece::NumericUse { .. } => {}
        }
    }
    let margin: &[u8] = if checks.options.strict_whitespace { b"" } else { b" *" };
    if wants_full_line { [b"^", margin, &regex, margin, b"$"].concat() } else { regex }
}

/// Levenshtein distance by furthest-reaching diagonals, whose cost depends on the limit and hardly on the length.
#[derive(Default)]
struct EditDistance {
    /// For each diagonal, how much of the shorter text can be aligned with the edits so far.
    reach: Vec<isize>,
}

impl EditDistance {
    fn at_most(&mut self, limit: usize, short: &[u8], long: &[u8]) -> Option<usize> {
        const UNREACHED: isize = isize::MIN / 2;
        let goal = (long.len() - short.len()) as isize;
        let limit = limit as isize;
        if goal > limit {
            return None;
        }
        self.reach.clear();
        self.reach.resize(2 * limit as usize + 3, UNREACHED);
        let slot = |diagonal: isize| (diagonal + limit + 1) as usize;
        self.reach[slot(0)] = -1;
        for edits in 0..=limit {
            // A diagonal is of no use if the edits that are left cannot lead from it to the goal.
            let lowest = (-edits).max(goal - (limit - edits)).max(-(short.len() as isize));
            let highest = edits.min(goal + (limit - edits)).min(long.len() as isize);
            let mut below = self.reach[slot(lowest) - 1];
            for diagonal in lowest..=highest {
                let (same, above) = (self.reach[slot(diagonal)], self.reach[slot(diagonal) + 1]);
                let end = (short.len() as isize).min(long.len() as isize - diagonal);
                let row = (same + 1).max(above + 1).max(below).min(end);
                let common = common_prefix(&short[row as usize..], &long[(row + diagonal) as usize..]);
                (self.reach[slot(diagonal)], below) = (row + common as isize, same);
            }
            if self.reach[slot(goal)] == short.len() as isize {
                return Some(edits as usize);
            }
        }
        None
    }
}

fn common_prefix(first: &[u8], second: &[u8]) -> usize {
    const STRIDE: usize = 32;
    if first.first() != second.first() {
        return 0;
    }
    let strides = first.as_chunks::<STRIDE>().0.iter().zip(second.as_chunks::<STRIDE>().0);
    let skipped = STRIDE * strides.take_while(|(first, second)| first == second).count();
    skipped + first[skipped..].iter().zip(&second[skipped..]).take_while(|(first, second)| first == second).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::EditDistance;

    proptest! {
        #![proptest_config(crate::seeded_cases(1000))]

        #[test]
        fn the_distance_is_levenshteins(
            mut texts in prop::array::uniform2(prop::collection::vec(0..3_u8, 0..14)),
            shared in 0..80_usize,
            limit in 0..12_usize,
        ) {
            texts.iter_mut().for_each(|text| drop(text.splice(0..0, vec![1; shared])));
            texts.sort_by_key(Vec::len);
            let expected = Some(strsim::generic_levenshtein(&texts[0], &texts[1])).filter(|&edits| edits <= limit);
            prop_assert_eq!(EditDistance::default().at_most(limit, &texts[0], &texts[1]), expected);
        }
    }
}
