//! Remembers MLIR from dump to dump.
//!
//! A nested pass dumps only the function that it ran on. So the IR is remembered in pieces, one for each op that is
//! ever dumped, and the state before a pass is put together from the latest version of each piece.

use foldhash::{HashMap, HashSet};

use super::{Dump, Recall};
use crate::Ir;
use crate::scan::{Braces, Head};

/// A line of a piece, or a piece nested in it, with its indentation within that piece.
#[derive(Clone, Copy)]
enum Part<'a> {
    Line(&'a str),
    Nested(usize, Head<'a>),
}

type Pieces<'a> = HashMap<Head<'a>, Vec<Part<'a>>>;

pub struct Memory<'a> {
    /// The ops that are kept as pieces of their own.
    separate: HashSet<Head<'a>>,
    /// Whether two ops that get dumped go by the same name, so that a dump could be of either.
    ambiguous: bool,
    pieces: Pieces<'a>,
    /// The pieces that are not known to be part of another, oldest first.
    loose: Vec<Head<'a>>,
}

impl<'a> Memory<'a> {
    pub fn new(dumps: &'a [Dump]) -> Memory<'a> {
        let dumped: HashSet<_> = dumps.iter().map(Dump::head).collect();
        let mut separate = dumped.clone();
        // With one kind of dump, as when each shows the whole module, there is nothing to put together.
        if dumped.len() == 1 {
            return Memory {
                separate: HashSet::default(),
                ambiguous: false,
                pieces: Pieces::default(),
                loose: Vec::new(),
            };
        }
        for dump in dumps {
            let mut seen = HashSet::default();
            for head in dump.ir.text().lines().map(Head::of).filter(|head| dumped.contains(head)) {
                if !seen.insert(head) {
                    separate.remove(&head);
                }
            }
        }
        Memory { ambiguous: separate.len() < dumped.len(), separate, pieces: Pieces::default(), loose: Vec::new() }
    }

    /// Cuts a dump into its pieces.
    fn split(&self, dump: &'a Dump) -> Pieces<'a> {
        let root = dump.head();
        let mut pieces = Pieces::default();
        // Each nested piece that is still open, with its region depth and its indentation in the dump.
        let mut open: Vec<(Head, usize, usize)> = Vec::new();
        let mut depth = 0;
        for line in dump.ir.text().split_inclusive('\n') {
            let innermost =
                |open: &[(Head<'a>, usize, usize)]| open.last().map_or((root, 0), |piece| (piece.0, piece.2));
            let indent = line.len() - line.trim_start_matches(' ').len();
            let head = Head::of(line);
            if depth > 0 && self.separate.contains(&head) {
                let (parent, margin) = innermost(&open);
                pieces.entry(parent).or_default().push(Part::Nested(indent.saturating_sub(margin), head));
                open.push((head, depth, indent));
            }
            let (piece, margin) = innermost(&open);
            pieces.entry(piece).or_default().push(Part::Line(&line[margin.min(indent)..]));
            depth = Braces::of(line).depth_after(depth);
            while open.pop_if(|piece| depth <= piece.1).is_some() {}
        }
        pieces
    }
}

impl<'a> Recall<'a> for Memory<'a> {
    fn store(&mut self, dump: &'a Dump) {
        let (head, pieces) = (dump.head(), self.split(dump));
        if pieces.len() > 1 {
            self.loose.retain(|loose| *loose == head || !pieces.contains_key(loose));
        }
        if !self.pieces.contains_key(&head) {
            if head.op == "module" && head.symbol.is_empty() {
                self.loose.clear();
            }
            self.loose.push(head);
        }
        self.pieces.extend(pieces);
    }

    fn recall(&self, dump: &'a Dump) -> (Option<Ir>, bool) {
        let head = dump.head();
        if let Some(parts) = self.pieces.get(&head) {
            return (Some(assemble(parts, |head| self.pieces.get(head))), self.ambiguous);
        }
        // The first dump of a module whose functions were dumped before. Only they can be compared.
        let mut fresh = self.split(dump);
        if !fresh.keys().any(|piece| self.pieces.contains_key(piece)) {
            return (None, false);
        }
        let mut parts = fresh.remove(&head).unwrap_or_default();
        if head.op == "module" && head.symbol.is_empty() {
            let erased = self.loose.iter().filter(|loose| !fresh.contains_key(loose) && self.separate.contains(loose));
            let end = parts.iter().rposition(|part| matches!(part, Part::Line(line) if line.starts_with('}')));
            let end = end.unwrap_or(parts.len());
            parts.splice(end..end, erased.map(|&piece| Part::Nested(2, piece)));
        }
        (Some(assemble(&parts, |head| self.pieces.get(head).or_else(|| fresh.get(head)))), true)
    }
}

fn assemble<'a, 'b: 'a>(root: &'a [Part<'b>], find: impl Fn(&Head<'b>) -> Option<&'a Vec<Part<'b>>>) -> Ir {
    let mut text = String::new();
    let mut open = vec![(root.iter(), 0)];
    while let Some((parts, margin)) = open.last_mut() {
        let margin = *margin;
        match parts.next() {
            Some(Part::Line(line)) => {
                text.extend(std::iter::repeat_n(' ', margin));
                text.push_str(line);
            }
            Some(Part::Nested(indent, head)) => open.extend(find(head).map(|parts| (parts.iter(), margin + indent))),
            None => drop(open.pop()),
        }
    }
    Ir(text.into())
}
