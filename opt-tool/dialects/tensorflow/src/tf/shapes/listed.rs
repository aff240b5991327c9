//! The ops whose shapes are fixed, or copied from their operands. `listed.txt` explains the notation.

use std::sync::LazyLock;

use super::*;

/// For each op without a definition, the patterns of its results.
static PATTERNS: LazyLock<Map<&str, &str>> = LazyLock::new(|| {
    let (mut patterns, mut current) = (Map::new(), "");
    for line in include_str!("listed.txt").lines().filter(|line| !line.starts_with('#')) {
        match line.strip_prefix("  ") {
            Some(names) => patterns.extend(names.split(' ').map(|name| (name, current))),
            None => current = line,
        }
    }
    patterns
});

pub fn by_name(node: Node) -> Option<Shapes> {
    by_pattern(node, PATTERNS.get(node.name())?)
}

pub fn by_pattern(node: Node, patterns: &str) -> Option<Shapes> {
    patterns.split(' ').map(|pattern| result(node, pattern)).collect()
}

/// `None` if the operands contradict the pattern, and `Some(None)` if they leave the rank open.
fn result(node: Node, pattern: &str) -> Option<Option<Dims>> {
    if let Some(operands) = pattern.strip_prefix('$') {
        let mut known = operands.split('|').filter_map(|index| node.shape(index.parse().ok()?));
        let Some(first) = known.next() else { return Some(None) };
        return known.try_fold(first, |all, next| merge_shapes(&all, &next)).map(Some);
    }
    let Some(sizes) = pattern.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else { return Some(None) };
    sizes.split_terminator(',').map(|pattern| size(node, pattern)).collect::<Option<_>>().map(Some)
}

fn size(node: Node, pattern: &str) -> Option<i64> {
    let Some(sources) = pattern.strip_prefix('$') else { return Some(pattern.parse().unwrap_or(DYNAMIC)) };
    sources.split('|').try_fold(DYNAMIC, |all, source| {
        let (index, axis) = source.split_once('.')?;
        let Some(dims) = node.shape(index.parse().ok()?) else { return Some(all) };
        merge(all, dims[shape::axis(axis.parse().ok()?, dims.len())?])
    })
}
