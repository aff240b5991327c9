//! Finds the functions in MLIR or LLVM IR by the look of its lines, so that it works for any dialect and any tool.

use std::ops::Range;

pub struct Function<'a> {
    pub name: &'a str,
    /// Indices of lines.
    pub lines: Range<usize>,
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// The symbol that `text` starts with, just after its `@`.
pub fn leading_symbol(text: &str) -> &str {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next().unwrap_or_default(),
        None => text.split(|c: char| !c.is_alphanumeric() && !"_$.-".contains(c)).next().unwrap_or_default(),
    }
}

/// The name of the function that starts on `line`.
pub fn name_on(line: &str) -> Option<&str> {
    let (op, rest) = line.trim_start().split_once([' ', '('])?;
    let kind = op.trim_matches('"').rsplit('.').next()?;
    if !(kind == "func" || kind.starts_with("func_v") || op == "define") {
        return None;
    }
    let symbol = if op.starts_with('"') { rest.split_once("sym_name = ")?.1 } else { rest.split_once('@')?.1 };
    Some(leading_symbol(symbol))
}

/// The outermost functions.
pub fn functions<'a>(lines: &[&'a str]) -> Vec<Function<'a>> {
    let mut found = Vec::new();
    let mut start = 0;
    while start < lines.len() {
        let end = name_on(lines[start])
            .map_or(start + 1, |name| found.push_mut(Function { name, lines: start..end_of(lines, start) }).lines.end);
        start = end;
    }
    found
}

/// Just past the line on which the brackets that the function opens are closed.
fn end_of(lines: &[&str], start: usize) -> usize {
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate().skip(start) {
        let comment = if lines[start].starts_with("define") { ";" } else { "//" };
        let code = line.split('"').step_by(2).collect::<String>();
        let code = code.split(comment).next().unwrap_or_default();
        depth += code.matches(['{', '(']).count() as isize - code.matches(['}', ')']).count() as isize;
        // A long signature may go on after its arguments.
        let goes_on = |next: &&str| ["->", "{", "attributes"].iter().any(|word| next.trim_start().starts_with(word));
        if depth <= 0 && !code.trim_end().ends_with("->") && !lines.get(index + 1).is_some_and(goes_on) {
            return index + 1;
        }
    }
    start + 1
}
