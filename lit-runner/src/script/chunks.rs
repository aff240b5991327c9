//! The `// -----` chunks of a split file.

use std::ops::Range;

pub const MARKER: &str = "// -----";

/// The indices of each chunk's lines, without the markers.
pub fn chunks(lines: &[&str]) -> Vec<Range<usize>> {
    let markers = (0..lines.len()).filter(|&index| lines[index].trim_start().starts_with(MARKER));
    let mut start = 0;
    markers.chain([lines.len()]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
}

/// The chunk that holds the line numbered `line`. A marker goes with the chunk that it starts.
pub fn chunk_of(chunks: &[Range<usize>], line: usize) -> usize {
    chunks.partition_point(|chunk| chunk.end < line)
}

/// `source` with only the chunk around `line` left, on the lines where it was. `None` if it has no such line.
pub fn isolate(source: &[u8], line: usize) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(source);
    let chunks = chunks(&text.lines().collect::<Vec<_>>());
    let chunk = chunks.get(chunk_of(&chunks, line)).filter(|_| line > 0)?;
    let lines = source.split_inclusive(|&byte| byte == b'\n').enumerate();
    Some(lines.flat_map(|(index, line)| if chunk.contains(&index) { line } else { b"\n" }).copied().collect())
}
