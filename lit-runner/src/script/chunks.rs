//! Runs one `// -----` chunk of a split file alone.

use relit_checks::chunks::{chunk_of, chunks};

/// `source` with only the chunk around `line` left, on the lines where it was. `None` if it has no such line.
pub fn isolate(source: &[u8], line: usize) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(source);
    let chunks = chunks(&text.lines().collect::<Vec<_>>());
    let chunk = chunks.get(chunk_of(&chunks, line)).filter(|_| line > 0)?;
    let lines = source.split_inclusive(|&byte| byte == b'\n').enumerate();
    Some(lines.flat_map(|(index, line)| if chunk.contains(&index) { line } else { b"\n" }).copied().collect())
}
