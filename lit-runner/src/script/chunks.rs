//! Runs one part of a file alone: a `// -----` chunk, or if there are none a function.

use relit_checks::chunks::{chunk_of, chunks};

/// `source` with only the part around `line` left, on the lines where it was. `None` if it has no such line.
pub fn isolate(source: &[u8], line: usize) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(source);
    let lines = Vec::from_iter(text.lines());
    let chunks = chunks(&lines);
    let chunk = chunks.get(chunk_of(&chunks, line)).filter(|_| line > 0)?;
    let kept = match chunks.len() {
        1 => relit_checks::isolate::function_at(&lines, line - 1),
        _ => (0..lines.len()).map(|index| chunk.contains(&index)).collect(),
    };
    let lines = source.split_inclusive(|&byte| byte == b'\n').zip(kept);
    Some(lines.flat_map(|(line, is_kept)| if is_kept { line } else { b"\n" }).copied().collect())
}
