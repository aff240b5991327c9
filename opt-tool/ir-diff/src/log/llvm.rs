//! Finds the dumps of `-print-after-all` in a log of `opt` or `llc`: modules, functions, loops and machine code.

use super::Dump;
use crate::Ir;

const HEADER_START: &str = "*** IR ";
/// The first lines of the dumps that are not functions.
pub const MODULE: &str = "; Module\n";
pub const LOOP: &str = "; Loop\n";
pub const MACHINE_CODE: &str = "# Machine code for function ";

pub fn dumps(log: &str) -> Vec<Dump> {
    let mut sections: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in log.lines().map(str::trim_end) {
        let header = line.trim_start_matches([';', '#', ' ']).strip_prefix(HEADER_START);
        match header.and_then(|header| header.split_once(" ***")) {
            Some((title, _)) => sections.push((title, Vec::new())),
            None => sections.last_mut().into_iter().for_each(|(_, lines)| lines.push(line)),
        }
    }
    sections.iter().filter_map(|(title, lines)| parse(title, lines)).collect()
}

/// Reads `Dump After LICMPass on loop %body in function f` and the lines below it.
fn parse(title: &str, lines: &[&str]) -> Option<Dump> {
    let (moment, title) = title.strip_prefix("Dump ")?.split_once(' ')?;
    let (pass, unit) = title.split_once(" on ").unwrap_or((title, "[module]"));
    let lines = &lines[lines.iter().position(|line| !line.is_empty())?..];
    let (text, target) = if let Some(heading) = lines[0].strip_prefix(MACHINE_CODE) {
        (machine_code(lines), heading.rsplit_once(':').map(|(function, _)| format!("@{function}")))
    } else {
        let target = match unit.split_once(" in function ") {
            Some((a_loop, function)) => format!("{a_loop} in @{function}"),
            None if unit.starts_with('(') => format!("@{}", unit.trim_matches(['(', ')']).replace(", ", ", @")),
            None => format!("@{unit}"),
        };
        (llvm_ir(lines), (unit != "[module]").then_some(target))
    };
    let dump =
        || Dump { is_after: moment == "After", failure: None, pass: pass.into(), target, ir: Ir(text.as_str().into()) };
    (!text.is_empty()).then(dump)
}

/// A line without its comment.
fn code(line: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |next: char| {
        is_quoted ^= next == '"';
        next == ';' && !is_quoted
    };
    line.split(starts_comment).next().unwrap_or_default().trim_end()
}

/// The dump that `lines` start with. A label gets the `%` of its uses, and numbered metadata is left out.
fn llvm_ir(lines: &[&str]) -> String {
    const GLOBALS: &[&str] =
        &["source_filename", "target ", "module asm", "attributes ", "declare ", "define ", "@", "%", "$", "!"];
    // The older pass manager names the function before it prints all of the module.
    let lines = if lines[0].starts_with(" (function: ") { &lines[1..] } else { lines };
    let mut text = String::from(match lines.first().copied().unwrap_or_default() {
        "; Preheader:" | "; Loop:" => LOOP,
        first if first.starts_with("; ModuleID") => MODULE,
        _ => "",
    });
    let mut is_inside = text == LOOP;
    for (index, line) in lines.iter().enumerate() {
        let code = code(line);
        let is_label = code.ends_with(':') && (code.starts_with('"') || !code.contains(' '));
        let belongs = match is_inside {
            true => is_label || code.starts_with([' ', '}']),
            false => GLOBALS.iter().any(|start| code.starts_with(start)),
        };
        // The tool's own output or its last words may follow a dump.
        if !belongs && !code.is_empty() || index > 0 && line.starts_with("; ModuleID") {
            break;
        }
        is_inside = code != "}" && (is_inside || code.starts_with("define "));
        if !code.is_empty() && !matches!(code.as_bytes(), [b'!', b'0'..=b'9', ..]) {
            text.extend([if is_label { "%" } else { "" }, code, "\n"]);
        }
    }
    text
}

/// Leaves out the slot indexes, as in `16B`, which only number the instructions.
fn machine_code(lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines.iter().take_while(|line| !line.starts_with("# End machine code")) {
        let is_index =
            |word: &str| word.is_empty() || word.strip_suffix('B').is_some_and(|it| it.parse::<u64>().is_ok());
        let code = code(line.split_once('\t').filter(|(index, _)| is_index(index)).map_or(line, |(_, rest)| rest));
        text.extend((!code.is_empty()).then_some([code, "\n"]).into_iter().flatten());
    }
    text
}
