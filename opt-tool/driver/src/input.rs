//! The input file: its lines, and its parts between split markers.

use std::sync::OnceLock;

use relit_ir::Name;
use relit_syntax::Source;

use crate::model_files::Loaded;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Input<'a> {
    pub name: Name,
    pub text: &'a [u8],
    /// With the files that belong to it.
    loaded: Option<&'a Loaded>,
    /// Found only when a diagnostic needs them.
    line_starts: OnceLock<Vec<usize>>,
}

impl<'a> Input<'a> {
    pub fn new(name: Name, bytes: &'a [u8]) -> Input<'a> {
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        Input { name, text, loaded: None, line_starts: OnceLock::new() }
    }

    pub fn of(loaded: &'a Loaded) -> Input<'a> {
        Input { loaded: Some(loaded), ..Input::new(loaded.name, &loaded.content) }
    }

    /// The files that belong to it, by its names for them.
    pub fn companions(&self) -> Vec<(Name, &'a [u8])> {
        self.loaded.into_iter().flat_map(Loaded::companions).collect()
    }

    pub fn companion(&self, name: &str) -> Option<&'a [u8]> {
        self.loaded?.companions().find(|(known, _)| *known == name).map(|(_, content)| content)
    }

    /// Says that a part of it, or of a companion, has been copied and will hardly be read again.
    pub fn release(&self, part: &[u8]) {
        self.loaded.inspect(|loaded| loaded.release(part));
    }

    /// A line by its number, without its ending.
    pub fn line(&self, number: u32) -> Option<&'a [u8]> {
        // The locations in bytecode are those of the text that it was made from.
        relit_ir::require(!relit_bytecode::is_bytecode(self.text))?;
        let find_starts =
            || std::iter::once(0).chain(memchr::memchr_iter(b'\n', self.text).map(|end| end + 1)).collect();
        let rest = &self.text[*self.line_starts.get_or_init(find_starts).get(number.checked_sub(1)? as usize)?..];
        Some(&rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())])
    }

    /// The parts between markers, each of which knows its place in the file. Without a marker, the whole file.
    pub fn chunks(&self, marker: Option<&str>) -> Vec<Source<'a>> {
        let marker = marker.unwrap_or_default().as_bytes();
        let ends = (!marker.is_empty()).then(|| memchr::memmem::find_iter(self.text, marker)).into_iter().flatten();
        let (mut start, mut line_start, mut first_line) = (0, 0, 1);
        let chunk = |end: usize| {
            let source =
                Source { file: self.name, text: &self.text[line_start..end], first_line, start: start - line_start };
            if end < self.text.len() {
                let passed = &self.text[start..end + marker.len()];
                first_line += memchr::memchr_iter(b'\n', passed).count() as u32;
                line_start = memchr::memrchr(b'\n', passed).map_or(line_start, |newline| start + newline + 1);
                start = end + marker.len();
            }
            source
        };
        ends.chain([self.text.len()]).map(chunk).collect()
    }

    /// The line and column of each place that looks like a marker with up to two characters missing.
    pub fn near_misses(&self, marker: &str) -> Vec<(u32, u32)> {
        let Some(stem) =
            marker.as_bytes().split_last_chunk::<2>().map(|(stem, _)| stem).filter(|stem| !stem.is_empty())
        else {
            return Vec::new();
        };
        let (mut line, mut counted) = (1, 0);
        let misses =
            memchr::memmem::find_iter(self.text, stem).filter(|&at| !self.text[at..].starts_with(marker.as_bytes()));
        let locate = |at: usize| {
            line += memchr::memchr_iter(b'\n', &self.text[std::mem::replace(&mut counted, at)..at]).count() as u32;
            let line_start = memchr::memrchr(b'\n', &self.text[..at]).map_or(0, |newline| newline + 1);
            (line, (at + stem.len() - line_start + 1) as u32)
        };
        misses.map(locate).collect()
    }
}
