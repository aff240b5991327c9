//! Says which `// -----` chunks of a split file fail.

use std::path::Path;

use relit_checks::chunks::{chunk_of, chunks};
use relit_checks::language::Language;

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
        let functions = Language::Mlir.functions(&lines[chunk.clone()]);
        let function = functions.iter().find(|function| chunk.start + function.lines.end >= line).or(functions.last());
        let name = function
            .map(|function| function.name)
            .or_else(|| lines[chunk.clone()].iter().find_map(|line| Language::Mlir.function_name(line)));
        let name = name.map(|name| format!(", @{name}")).unwrap_or_default();
        text +=
            &format!("  {}:{line}  (chunk {}, from line {}{name})\n", shown_path.display(), index + 1, chunk.start + 1);
    }
    text
}
