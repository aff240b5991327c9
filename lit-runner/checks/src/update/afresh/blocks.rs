//! The blocks of a generated file, each with the checks of one prefix for one function, and their layout.

use std::collections::HashMap;

use relit_filecheck::Kind;
use relit_filecheck::written::Written;

use super::writer::Line;
use crate::update::pattern::Pattern;
use crate::{Document, Edit};

pub struct Block<'a> {
    pub prefix: &'a str,
    pub directives: Vec<&'a Written<'a>>,
}

/// Groups `directives` into blocks, in the order of their first lines.
pub fn blocks<'a>(document: &Document, directives: &'a [Written<'a>]) -> Vec<Block<'a>> {
    let leader = document.comment_leader().trim();
    let is_attributes = |it: &Written| document.text[it.pattern.clone()].starts_with("Function Attrs:");
    let (mut found, mut open) = (Vec::<Block>::new(), HashMap::<&str, usize>::new());
    for directive in directives {
        let goes_on = |block: &&mut Block| {
            let last = block.directives[block.directives.len() - 1];
            // Code ends a block, and so does the `;.` around a table.
            let is_prose =
                |line: &&str| line.trim().strip_prefix(leader).map_or(line.trim().is_empty(), |rest| rest != ".");
            let awaits_label =
                || is_attributes(block.directives[0]) && block.directives.iter().all(|it| it.kind != Kind::Label);
            let is_start = (is_attributes(directive) || directive.kind == Kind::Label) && !awaits_label();
            !is_start && document.lines[last.index + 1..directive.index].iter().all(is_prose)
        };
        match open.get(directive.prefix).map(|&index| &mut found[index]).filter(goes_on) {
            Some(block) => block.directives.push(directive),
            None => {
                open.insert(directive.prefix, found.len());
                found.push(Block { prefix: directive.prefix, directives: vec![directive] });
            }
        }
    }
    found
}

/// The column, counted from the start of the prefix, at which the scripts put a pattern that is not indented.
fn base_column(prefix: &str) -> usize {
    prefix.len() + "-LABEL: ".len()
}

/// A directive whose pattern stands `shift` columns further right than the scripts put it.
pub fn spell(lead: &str, prefix: &str, line: &Line, shift: isize) -> String {
    let head = format!("{prefix}{}{}: ", line.kind.suffix(), if line.is_literal { "{LITERAL}" } else { "" });
    let width = line.indent.map_or(0, |indent| (base_column(prefix) + indent).saturating_add_signed(shift));
    format!("{lead}{head:width$}{}", line.pattern).trim_end().to_owned()
}

impl Block<'_> {
    pub fn first_index(&self) -> usize {
        self.directives[0].index
    }

    pub fn lines(&self, document: &Document) -> Vec<Line> {
        let line = |it: &&Written| Line {
            kind: it.kind,
            pattern: document.text[it.pattern.clone()].into(),
            is_literal: it.is_literal,
            indent: None,
            origin: None,
        };
        self.directives.iter().map(line).collect()
    }

    /// Whether it has nothing that only a person would write.
    pub fn is_plain(&self, document: &Document) -> bool {
        self.directives.iter().all(|it| {
            let has_number =
                Pattern::new(&document.text[it.pattern.clone()]).variables().any(|it| it.0.starts_with(['#', '@']));
            let stands_alone = !lead(document, it).contains(char::is_alphanumeric);
            stands_alone && it.count == 1 && !matches!(it.kind, Kind::Not | Kind::Dag) && !has_number
        })
    }

    /// `lines` under `prefix`, each set out like its nearest neighbour that stays.
    fn set_out(&self, document: &Document, prefix: &str, lines: &[Line]) -> Vec<String> {
        let kept = |line: &Line| {
            let old = self.directives[line.origin?];
            (old.kind == line.kind && document.text[old.pattern.clone()] == line.pattern).then_some(old)
        };
        let shifts = lines.iter().enumerate().filter_map(|(at, line)| {
            let old = kept(line).filter(|old| !old.pattern.is_empty())?;
            let column = (old.pattern.start - old.head.start).cast_signed();
            Some((at, line.kind, column - (base_column(self.prefix) + line.indent?).cast_signed()))
        });
        let shifts: Vec<_> = shifts.collect();
        let spelled = lines.iter().enumerate().map(|(at, line)| match kept(line) {
            Some(old) if prefix == self.prefix => document.lines[old.index].to_owned(),
            _ => {
                let alike = shifts.iter().filter(|(_, kind, _)| *kind == line.kind);
                let shift = alike.min_by_key(|(other, ..)| other.abs_diff(at)).map_or(0, |&(.., shift)| shift);
                spell(lead(document, self.directives[line.origin.unwrap_or(0)]), prefix, line, shift)
            }
        });
        spelled.collect()
    }

    /// Puts `written` in its place, with `separator` between its blocks. Comments among the directives stay.
    pub fn replace(&self, document: &Document, written: &[(&str, Vec<Line>)], separator: &str) -> Vec<Edit> {
        let mut edits: Vec<Edit> = self.directives.iter().map(|old| document.remove(old.index)).collect();
        let mut position = self.first_index();
        for (number, (prefix, lines)) in written.iter().enumerate() {
            if number > 0 {
                position = self.directives[self.directives.len() - 1].index;
                edits.push(
                    document.insert(position, [[lead(document, self.directives[0]).trim_end(), separator].concat()]),
                );
            }
            for (line, text) in lines.iter().zip(self.set_out(document, prefix, lines)) {
                position = position.max(line.origin.map_or(0, |origin| self.directives[origin].index));
                edits.push(document.insert(position, [text]));
            }
        }
        edits
    }
}

/// What stands in front of `directive` on its line.
fn lead<'a>(document: &Document<'a>, directive: &Written) -> &'a str {
    &document.text[document.start_of(directive.index)..directive.head.start]
}
