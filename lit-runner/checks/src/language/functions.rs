//! Finds the functions of a text.

use std::ops::Range;

use super::Language;
use crate::chunks::chunks;

pub struct Function<'a> {
    pub name: &'a str,
    /// Indices of lines. The first has the name.
    pub lines: Range<usize>,
}

/// The symbol that `text` starts with, just after its `@`.
pub fn leading_symbol(text: &str) -> &str {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next().unwrap_or_default(),
        None => text.split(|c: char| !c.is_alphanumeric() && !"_$.-".contains(c)).next().unwrap_or_default(),
    }
}

impl Language {
    /// The name of the function that starts on `line`. In assembly, a variable looks the same.
    pub fn function_name(self, line: &str) -> Option<&str> {
        match self {
            Language::MachineIr => Some(line.strip_prefix("name:")?.trim()),
            Language::Assembly => {
                let name = line[self.code(line)].strip_suffix(':')?.trim_matches('"');
                let local = [".L", "LBB", "LCPI", "LJTI", "Ltmp", "Lfunc", "Lloh", "L0$", "$", "GCC_except"];
                let is_local = local.iter().any(|start| name.starts_with(start)) || name.parse::<u32>().is_ok();
                (!is_local && !name.contains([' ', '\t'])).then_some(name)
            }
            _ => {
                let (op, rest) = line.trim_start().split_once([' ', '('])?;
                let kind = op.trim_matches('"').rsplit('.').next()?;
                if !(kind == "func" || kind.starts_with("func_v") || op == "define") {
                    return None;
                }
                let (_, symbol) = rest.split_once(if op.starts_with('"') { "sym_name = " } else { "@" })?;
                Some(leading_symbol(symbol))
            }
        }
    }

    /// The outermost functions.
    pub fn functions<'a>(self, lines: &[&'a str]) -> Vec<Function<'a>> {
        let mut found = Vec::new();
        // Chunk by chunk, since one that tests an error may leave a bracket open.
        for chunk in chunks(lines) {
            let (lines, mut start) = (&lines[..chunk.end], chunk.start);
            while start < chunk.end {
                let name = self.function_name(lines[start]);
                let function = name.and_then(|name| Some(Function { name, lines: start..self.end_of(lines, start)? }));
                start = function.map_or(start + 1, |function| found.push_mut(function).lines.end);
            }
        }
        found
    }

    fn end_of(self, lines: &[&str], start: usize) -> Option<usize> {
        let until = |ends: &dyn Fn(&str) -> bool| {
            let end = (start + 1..lines.len()).find(|&index| ends(lines[index])).unwrap_or(lines.len());
            (start..end).rfind(|&index| !lines[index].trim().is_empty()).map_or(end, |last| last + 1)
        };
        match self {
            Language::MachineIr => Some(until(&|line| line == "..." || line == "---")),
            Language::Assembly => {
                let closers = [".Lfunc_end", "Lfunc_end", ".cfi_endproc", ".size", ".globl", ".section", ".comm"];
                let end = until(&|line| {
                    closers.iter().any(|word| line.trim_start().starts_with(word))
                        || line.contains("-- End function")
                        || self.function_name(line).is_some()
                });
                let is_instruction = |line: &&str| line[self.code(line)].starts_with(char::is_alphabetic);
                let is_marked = lines[start + 1..end].iter().any(|line| line.contains("%bb.0"));
                (is_marked || lines[start + 1..end].iter().any(is_instruction)).then_some(end)
            }
            _ => Some(closing_bracket(lines, start)),
        }
    }
}

/// Just past the line on which the brackets that the function opens are closed.
fn closing_bracket(lines: &[&str], start: usize) -> usize {
    let language = if lines[start].trim_start().starts_with("define") { Language::LlvmIr } else { Language::Mlir };
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate().skip(start) {
        let code = line[language.code(line)].split('"').step_by(2).collect::<String>();
        depth += code.matches(['{', '(']).count() as isize - code.matches(['}', ')']).count() as isize;
        // A long signature may go on after its arguments.
        let goes_on = |next: &&str| {
            let is_open = language == Language::Mlir || !code.ends_with('}');
            is_open && ["->", "{", "attributes"].iter().any(|word| next.trim_start().starts_with(word))
        };
        if depth <= 0 && !code.ends_with("->") && !lines.get(index + 1).is_some_and(goes_on) {
            return index + 1;
        }
    }
    start + 1
}
