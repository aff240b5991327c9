//! What matching tells its caller. Nothing here knows how it will be shown.

use std::ops::Range;

use crate::Directive;

/// Which events a run keeps. Failures are always kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    #[default]
    Failures,
    /// Also each directive's match, as with `-v`. A label is matched twice, first to find the end of its block.
    Matches,
    /// Also discarded DAG matches, NOTs that found nothing, and the end of the input, as with `-vv`.
    Everything,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    pub detail: Detail,
    /// After a failure, pick up again at the next directive instead of the next label. The verdict is the same.
    /// The directives under a label that is not found stay unchecked.
    pub keep_going: bool,
}

/// What became of one search. Ranges count in the input's [`Source`](crate::Source).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Found(Range<usize>),
    /// A NOT found nothing, as it should.
    Absent,
    /// A DAG's match overlapped that of an earlier one, so the search goes on.
    Discarded {
        found: Range<usize>,
        earlier: Range<usize>,
    },
    NotFound,
    /// A NOT found its pattern.
    Excluded(Range<usize>),
    /// A NEXT, EMPTY or SAME matched on another line than it should. A `Found` comes first, if those are kept.
    WrongLine(Range<usize>),
    /// The pattern could not be filled in. Each message has its range in the directive's source.
    Invalid(Vec<(Range<usize>, String)>),
    /// The search was given up, so there is no verdict.
    TooComplex,
}

impl Outcome {
    pub fn is_failure(&self) -> bool {
        !matches!(self, Outcome::Found(_) | Outcome::Absent | Outcome::Discarded { .. })
    }

    /// What matched, rightly or not.
    pub fn found(&self) -> Option<Range<usize>> {
        match self {
            Outcome::Found(found)
            | Outcome::Discarded { found, .. }
            | Outcome::Excluded(found)
            | Outcome::WrongLine(found) => Some(found.clone()),
            _ => None,
        }
    }
}

/// A variable or expression in a pattern, and the text that it stood for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Substitution {
    /// In the directive's source, without the brackets.
    pub name: Range<usize>,
    pub value: Vec<u8>,
    pub is_numeric: bool,
}

/// A variable that a match defined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    /// In the directive's source.
    pub name: Range<usize>,
    /// In the input.
    pub value: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub directive: Directive,
    /// Which of the matches of a `CHECK-COUNT-n` this is about, from 1.
    pub repetition: u32,
    /// The part of the input that was searched.
    pub searched: Range<usize>,
    pub outcome: Outcome,
    /// The values that the pattern's variables had after the search. Those without a value are left out.
    pub substitutions: Vec<Substitution>,
    /// In the order of the input.
    pub captures: Vec<Capture>,
    /// In a run that keeps going, the input line that a failed directive was probably meant for.
    pub nearest: Option<Range<usize>>,
    /// In a run that keeps going, a match of a failed directive outside the range that it could use.
    pub elsewhere: Option<Range<usize>>,
}

/// The events of one run, in the order in which they happened.
#[derive(Clone, Debug)]
pub struct Run {
    pub events: Vec<Event>,
}

impl Run {
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| event.outcome.is_failure())
    }
}
