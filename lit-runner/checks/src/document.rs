//! A test's text by lines, and edits of it that keep its habits.

use std::ops::Range;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Replaces some bytes of a text.
#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// `source` with edits that do not overlap. Insertions at one place keep their order.
pub fn apply(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits {
        result.extend([&source[copied..edit.range.start.max(copied)], &edit.text]);
        copied = edit.range.end.max(copied);
    }
    result + &source[copied..]
}

pub struct Document<'a> {
    pub text: &'a str,
    pub lines: Vec<&'a str>,
    pub line_end: &'static str,
    starts: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str) -> Self {
        let first = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
        let starts = [first].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let line_end = if text.split('\n').next().is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" };
        Document { text, lines: text[first..].lines().collect(), starts, line_end }
    }

    /// What starts a comment, such as `// `: what the first RUN line starts with.
    pub fn comment_leader(&self) -> &'a str {
        self.lines.iter().find_map(|line| Some(line.split_once("RUN:")?.0)).unwrap_or("// ").trim_start()
    }

    /// Where the line at `index` starts, or else the end of the text.
    pub fn start_of(&self, index: usize) -> usize {
        self.starts.get(index).copied().unwrap_or(self.text.len())
    }

    /// Puts `lines` in front of the line at `index`.
    pub fn insert(&self, index: usize, lines: impl IntoIterator<Item = String>) -> Edit {
        let at = self.start_of(index);
        let lacks_line_end = index >= self.lines.len() && !self.text.ends_with('\n');
        let with_end =
            |line| if lacks_line_end { format!("{}{line}", self.line_end) } else { format!("{line}{}", self.line_end) };
        Edit { range: at..at, text: lines.into_iter().map(with_end).collect() }
    }

    /// Replaces a part of the line at `index`.
    pub fn replace(&self, index: usize, part: Range<usize>, text: String) -> Edit {
        Edit { range: self.starts[index] + part.start..self.starts[index] + part.end, text }
    }

    pub fn remove(&self, index: usize) -> Edit {
        Edit { range: self.start_of(index)..self.start_of(index + 1), text: String::new() }
    }

    /// The number here of the line numbered `line` in `edited`, which was made from this text.
    pub fn line_before_edits(&self, edited: &str, line: usize) -> usize {
        let pairs = relit_diff::align(&self.lines, &Document::new(edited).lines);
        pairs.iter().rfind(|&&(_, new)| new < line).map_or(line, |&(old, new)| old + line - new)
    }
}
