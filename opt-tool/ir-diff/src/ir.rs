//! Printed IR, with what is not part of the program taken out.

use crate::scan::{self, Head, Token};
use foldhash::HashMap;
use std::cell::LazyCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// A longer alias stays a name, because aliases that use aliases can expand exponentially.
const MAX_INLINED_BYTES: usize = 512;

/// Bytes, and scales, that take more characters than this are shown as a digest.
const MAX_SHOWN_HEX: usize = 64;
const MAX_SHOWN_SCALES: usize = 128;

/// Ops of MLIR and of LLVM IR that commonly print with neither a dialect nor a result.
const BARE_OPS: &[&str] =
    &["module", "return", "call", "call_indirect", "yield", "ret", "br", "switch", "store", "tail", "unreachable"];

/// What becomes of the bytes of large constants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constants {
    Digested,
    /// For text that is to be parsed again.
    Whole,
}

/// A printed module or function. It is cheap to clone.
///
/// Comments and blank lines are dropped. Aliases are written out where they are used, because MLIR numbers them
/// anew after each pass and prints a function on its own without them. The bytes of a large constant and long
/// lists of scales, which nobody can read, give way to their count and digest.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Ir(pub(crate) Arc<str>);

impl Ir {
    pub fn new(printed: &str) -> Ir {
        Ir::with(printed, Constants::Digested)
    }

    pub(crate) fn with(printed: &str, constants: Constants) -> Ir {
        let printed = printed.trim_start_matches('\u{feff}');
        let mut aliases = HashMap::default();
        for (name, value) in printed.lines().filter_map(scan::alias_definition) {
            let mut expanded = String::new();
            write_expanded(value, &aliases, constants, &mut expanded);
            // An alias stays a name if another uses it before its definition, or if it has two definitions.
            for (_, range) in scan::tokens(value).filter(|(token, _)| *token == Token::Alias) {
                aliases.entry(&value[range]).or_insert(None);
            }
            let short = (expanded.len() <= MAX_INLINED_BYTES).then_some(expanded);
            aliases.entry(name).and_modify(|known| *known = None).or_insert(short);
        }

        let mut text = String::with_capacity(printed.len() + 1);
        for line in printed.lines() {
            if scan::alias_definition(line).is_some_and(|(name, _)| aliases[name].is_some()) {
                continue;
            }
            let start = text.len();
            write_expanded(line, &aliases, constants, &mut text);
            if text.len() > start {
                text.push('\n');
            }
        }
        Ir(text.into())
    }

    /// The text that diffs show and count lines in.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// Counts the ops that are printed. A terminator that its parent leaves out is not among them.
    pub fn op_count(&self) -> usize {
        let is_op = |line: &&str| {
            let op = Head::of(line).op;
            op.contains('.') || BARE_OPS.contains(&op) || !op.is_empty() && line.trim_start().starts_with('%')
        };
        self.0.lines().take_while(|line| *line != "{-#").filter(is_op).count()
    }
}

/// Appends `line` with its aliases written out and its large constants cut short, and without its comment and trailing space.
fn write_expanded(line: &str, aliases: &HashMap<&str, Option<String>>, constants: Constants, out: &mut String) {
    let (mut copied, mut end) = (0, line.len());
    let first_location = LazyCell::new(|| line.find("loc(").unwrap_or(line.len()));
    for (token, range) in scan::tokens(line) {
        match token {
            Token::Comment => end = range.start,
            Token::Alias => {
                let Some(Some(value)) = aliases.get(&line[range.clone()]) else { continue };
                // Within a location, a location goes without its own `loc(...)`.
                let location = value.strip_prefix("loc(").and_then(|value| value.strip_suffix(')'));
                out.push_str(&line[copied..range.start]);
                out.push_str(
                    location
                        .filter(|_| *first_location < range.start && !line[..range.start].ends_with("= "))
                        .unwrap_or(value),
                );
                copied = range.end;
            }
            Token::Bytes if range.len() > MAX_SHOWN_HEX && constants == Constants::Digested => {
                out.push_str(&line[copied..range.start]);
                out.push_str(&format!("\"{} bytes, {}\"", range.len() / 2 - 2, digest(&line[range.clone()])));
                copied = range.end;
            }
            Token::Scales if range.len() > MAX_SHOWN_SCALES && constants == Constants::Digested => {
                let scales = &line[range.clone()];
                out.push_str(&line[copied..range.start]);
                out.push_str(&format!("{{{} scales, {}}}", scales.split(',').count(), digest(scales)));
                copied = range.end;
            }
            _ => {}
        }
    }
    out.push_str(line[copied..end].trim_end());
}

fn digest(text: &str) -> String {
    format!("digest {:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(text))
}
