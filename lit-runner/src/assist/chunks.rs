//! The `// -----` chunks of a split file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::functions::name_on;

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

/// Writes a copy of `source` in which only the chunk around `line` is left, on the lines where it was.
pub fn isolate(source: &[u8], line: usize, temp_base: &Path) -> Result<PathBuf, String> {
    let text = String::from_utf8_lossy(source);
    let lines: Vec<&str> = text.lines().collect();
    let chunks = chunks(&lines);
    let chunk = chunks.get(chunk_of(&chunks, line)).filter(|_| line > 0);
    let chunk = chunk.ok_or(format!("there is no line {line}: the file has {} lines", lines.len()))?;
    let kept = source
        .split_inclusive(|&byte| byte == b'\n')
        .enumerate()
        .map(|(index, line)| if chunk.contains(&index) { line } else { b"\n" });
    super::write_variant(temp_base, ".chunk", &kept.collect::<Vec<_>>().concat())
}

/// A line for each chunk that holds one of the lines numbered `blamed`. Empty unless the file is split.
pub fn describe_failing(source: &str, shown_path: &Path, blamed: impl Iterator<Item = usize>) -> String {
    let lines: Vec<&str> = source.lines().collect();
    let chunks = chunks(&lines);
    let mut failing: Vec<(usize, usize)> =
        blamed.map(|line| (chunk_of(&chunks, line), line)).filter(|&(chunk, _)| chunk < chunks.len()).collect();
    failing.sort_unstable();
    failing.dedup_by_key(|&mut (chunk, _)| chunk);
    if chunks.len() < 2 || failing.is_empty() {
        return String::new();
    }
    let mut text = format!(
        "Failing chunks ({} of {}); lit runs one alone when given its FILE:LINE:\n",
        failing.len(),
        chunks.len()
    );
    for (index, line) in failing {
        let chunk = &chunks[index];
        // A function's checks stand above it or in it.
        let functions = super::functions::functions(&lines[chunk.clone()]);
        let function = functions.iter().find(|function| chunk.start + function.lines.end >= line).or(functions.last());
        let name = function
            .map(|function| function.name)
            .or_else(|| lines[chunk.clone()].iter().find_map(|line| name_on(line)));
        let name = name.map(|name| format!(", @{name}")).unwrap_or_default();
        text +=
            &format!("  {}:{line}  (chunk {}, from line {}{name})\n", shown_path.display(), index + 1, chunk.start + 1);
    }
    text
}
