//! Parsing the functions of a large module on all cores.
//!
//! The text ahead is cut where a line seems to start a function, and each piece is parsed into an arena of its own.
//! That is only a guess. A piece counts if it starts where the one before it ended, parses without error, and shares
//! no names with the rest. Otherwise the parser goes on by itself, so errors and results never depend on threads.

use std::borrow::Cow;
use std::mem::take;
use std::ops::ControlFlow;

use relit_ir::{Block, Ir, Place, parallel};

use super::locations::LateLocation;
use super::regions::BlockNames;
use super::{Bookmark, Parser, Source};

/// Small enough to stay in the processor's cache until it is absorbed, and large enough to pay for a thread.
const PIECE_BYTES: usize = 1 << 17;

struct Piece {
    ir: Ir,
    block: Block,
    late_locations: Vec<LateLocation>,
    start: usize,
    /// Where its last op ended.
    end: usize,
    bookmark: Bookmark,
}

impl Parser<'_> {
    /// If a function starts here and much text follows, parses most of it onto `block`. Returns whether it did.
    #[inline]
    pub(super) fn parse_ahead(&mut self, block: Block) -> bool {
        self.may_parse_ahead
            && self.depth <= 1
            && (self.at("func.func") || self.at("\"func.func\""))
            && self.parse_pieces(block)
    }

    #[cold]
    fn parse_pieces(&mut self, block: Block) -> bool {
        let starts = self.piece_starts();
        self.may_parse_ahead = false;
        if starts.len() <= 2 || !self.values.is_empty() || self.default_dialect != "builtin" {
            return false;
        }
        let ends = starts[1..].iter().map(|next| next.offset);
        let (text, options, file, depth) = (self.lexer.text, self.options, self.file, self.depth);
        let registry = self.ir.registry();
        let (type_aliases, attr_aliases) = (take(&mut self.type_aliases), take(&mut self.attr_aliases));
        let parse = |(start, end): (Bookmark, usize)| {
            let mut ir = Ir::new(registry);
            let mut parser = Parser::new(&mut ir, Source { start: start.offset, ..Source::new("", text) }, options);
            (parser.file, parser.depth, parser.may_parse_ahead) = (file, depth, false);
            (parser.type_aliases, parser.attr_aliases) = (Cow::Borrowed(&*type_aliases), Cow::Borrowed(&*attr_aliases));
            parser.bookmark.set(start);
            let block = parser.self_contained_ops(end)?;
            let (end, bookmark) = (parser.previous_end, parser.bookmark.get());
            let late_locations = take(&mut parser.late_locations);
            drop(parser);
            Some(Piece { ir, block, late_locations, start: start.offset, end, bookmark })
        };
        parallel::stream(starts.iter().copied().zip(ends), parse, |piece| match piece {
            Some(piece) if piece.start == self.position() => {
                self.take_in(piece, block);
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        });
        (self.type_aliases, self.attr_aliases) = (type_aliases, attr_aliases);
        self.position() > starts[0].offset
    }

    fn take_in(&mut self, piece: Piece, block: Block) {
        let shift = self.ir.absorb(piece.ir);
        self.ir.inline_block(shift.block(piece.block), Place::End(block), &[]);
        self.late_locations.extend(piece.late_locations.into_iter().map(|late| late.shifted(shift)));
        self.bookmark.set(piece.bookmark);
        self.seek(piece.end);
    }

    /// This place, and then places a piece apart where a line is indented as this one and starts as it does.
    fn piece_starts(&self) -> Vec<Bookmark> {
        let text = self.lexer.text;
        let bookmark_at = |offset| {
            self.location_at(offset);
            self.bookmark.get()
        };
        let here = bookmark_at(self.position());
        if text.len() - here.offset < 4 * PIECE_BYTES || parallel::thread_count() == 1 {
            return Vec::new();
        }
        let line = [b"\n", &text[here.line_start..self.token.end]].concat();
        let finder = memchr::memmem::Finder::new(&line);
        let next = |&offset: &usize| {
            let from = offset + PIECE_BYTES;
            Some(from + finder.find(text.get(from..)?)? + 1 + here.offset - here.line_start)
        };
        let starts = std::iter::successors(Some(here.offset), next).map(bookmark_at).collect();
        self.bookmark.set(here);
        starts
    }

    /// The ops from here to `end`, if the rest of the file cannot tell that they were parsed apart.
    fn self_contained_ops(&mut self, end: usize) -> Option<Block> {
        let block = self.ir.new_block(&[]);
        self.blocks.push(BlockNames::new());
        while self.position() < end {
            self.operation(block).ok()?;
        }
        let shares_names = !self.values.is_empty() || self.blocks.iter().any(|names| !names.is_empty());
        (!shares_names && self.distinct_attrs.is_empty() && self.resources.is_empty()).then_some(block)
    }
}
