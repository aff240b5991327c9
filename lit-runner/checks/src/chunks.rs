//! The `// -----` chunks of a split file.

use std::ops::Range;

pub const MARKER: &str = "// -----";

pub fn is_marker(line: &str) -> bool {
    line.trim_start().starts_with(MARKER)
}

/// The indices of each chunk's lines, without the markers.
pub fn chunks(lines: &[&str]) -> Vec<Range<usize>> {
    let markers = (0..lines.len()).filter(|&index| is_marker(lines[index]));
    let mut start = 0;
    markers.chain([lines.len()]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
}

/// The chunk that holds the line numbered `line`. A marker goes with the chunk that it starts.
pub fn chunk_of(chunks: &[Range<usize>], line: usize) -> usize {
    chunks.partition_point(|chunk| chunk.end < line)
}
