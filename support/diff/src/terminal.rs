//! Unified diffs for a terminal.

use crate::words::{pieces, visible};
use crate::{Hunk, Line};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Style {
    /// A unified diff and nothing more.
    Plain,
    /// No colour. Changed words are `[-old-]` and `{+new+}`.
    Brackets,
    /// ANSI colours. Changed words are in reverse video.
    Color,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    Old,
    New,
}

impl Style {
    /// Appends `text` with its control characters made visible. With colour, `sgr` gives its ANSI attributes.
    pub fn paint(self, sgr: &str, text: &str, out: &mut String) {
        let colored = self == Style::Color && !sgr.is_empty();
        out.extend(colored.then_some(["\x1b[", sgr, "m"]).into_iter().flatten());
        out.extend(text.chars().map(visible));
        out.extend(colored.then_some("\x1b[0m"));
    }
}

impl Side {
    fn color(self) -> &'static str {
        if self == Side::Old { "31" } else { "32" }
    }
}

/// Appends one side of a changed line, with no sign and no newline.
pub fn write_marked(text: &str, marks: &[Range<usize>], side: Side, style: Style, out: &mut String) {
    let (highlight, open, close) = if side == Side::Old { ("7;31", "[-", "-]") } else { ("7;32", "{+", "+}") };
    for (piece, marked) in pieces(text, marks) {
        let bracketed = marked && style == Style::Brackets;
        out.extend(bracketed.then_some(open));
        style.paint(if marked { highlight } else { side.color() }, piece, out);
        out.extend(bracketed.then_some(close));
    }
}

/// Appends a unified diff, without file names. Context lines are the new text's.
pub fn write_terminal(hunks: &[Hunk], style: Style, out: &mut String) {
    for hunk in hunks {
        style.paint("36", &hunk.header(), out);
        out.push('\n');
        for run in hunk.rows.chunk_by(|a, b| a.changed == b.changed) {
            let old = run.iter().filter(|row| row.changed).filter_map(|row| Some((row.old.as_ref()?, Some(Side::Old))));
            let new = run.iter().filter_map(|row| Some((row.new.as_ref()?, row.changed.then_some(Side::New))));
            old.chain(new).for_each(|(line, side)| write_line(line, side, style, out));
        }
    }
}

fn write_line(line: &Line, side: Option<Side>, style: Style, out: &mut String) {
    if let Some(side) = side {
        style.paint(side.color(), if side == Side::Old { "-" } else { "+" }, out);
        write_marked(line.text, &line.marks, side, style, out);
    } else {
        out.push(' ');
        style.paint("", line.text, out);
    }
    out.push_str(if line.has_newline { "\n" } else { "\n\\ No newline at end of file\n" });
}
