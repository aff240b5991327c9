//! Patterns that are valid, but that probably do not say what was meant.

use hashbrown::HashMap;

use super::{Report, Rule};
use crate::Kind;
use crate::cursor::Cursor;
use crate::parse::blocks::{Block, next_block};
use crate::regex::escapes::perl_escape;

#[derive(Default)]
pub(super) struct PatternLint<'a> {
    /// The SSA values that were captured since the last label, each with its directive's prefix.
    captured: HashMap<&'a [u8], usize>,
}

impl<'a> PatternLint<'a> {
    pub fn visit(&mut self, prefix: usize, kind: Kind, is_literal: bool, mut pattern: Cursor<'a>, report: &mut Report) {
        if kind == Kind::Label || starts_function(pattern.rest()) {
            self.captured.clear();
        }
        let start = pattern.pos;
        while !is_literal && !pattern.is_empty() {
            let before = pattern.since(start);
            let regex = match next_block(&mut pattern) {
                Ok(Block::Regex(regex)) => regex,
                Ok(Block::Substitution(mut body)) if !body.sees("#") => {
                    let Some(name) = body.take_before(b':') else { continue };
                    if kind != Kind::Not && (before.ends_with(b"%") || body.sees("%")) {
                        self.capture(prefix, name, before, pattern.rest(), report);
                    }
                    body
                }
                Ok(_) => continue,
                Err(_) => return,
            };
            if let Some((offset, advice)) = perl_escape(regex.rest()) {
                report.add(regex.pos + offset, Rule::PerlEscape, advice);
            }
        }
    }

    /// `before` and `after` are the rest of the pattern around the capture of an SSA value.
    fn capture(&mut self, prefix: usize, name: Cursor<'a>, before: &[u8], after: &[u8], report: &mut Report) {
        let was_captured = self.captured.insert(name.rest(), prefix) == Some(prefix);
        if was_captured && !can_be_definition(before, after) {
            let text = String::from_utf8_lossy(name.rest());
            let message =
                format!("this captures `{text}` anew, so any value passes; to use the one above, write `[[{text}]]`");
            report.add(name.pos, Rule::CaptureMeantAsUse, message);
        }
    }
}

fn has(text: &[u8], part: &str) -> bool {
    memchr::memmem::find(text, part.as_bytes()).is_some()
}

/// A new function has values of its own, with or without a label.
fn starts_function(pattern: &[u8]) -> bool {
    let pattern = pattern.trim_ascii_start();
    ["func", "define ", "@"].iter().any(|start| pattern.starts_with(start.as_bytes())) || has(pattern, "func @")
}

/// Whether a value stands where IR defines one: among an op's results, or as an argument of a block.
fn can_be_definition(before: &[u8], after: &[u8]) -> bool {
    let is_result = !has(before, " = ") && after.contains(&b'=');
    let is_bound = after.trim_ascii_start().starts_with(b"=") || after.starts_with(b":");
    is_result || is_bound || before.contains(&b'^')
}
