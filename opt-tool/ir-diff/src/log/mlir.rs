//! Finds the dumps of `--mlir-print-ir-after-all` in a log, among diagnostics and other output.

use super::Dump;
use crate::scan::Braces;
use crate::{Constants, Ir};

const HEADER_START: &str = "// -----// IR Dump ";
const HEADER_END: &str = " //----- //";

/// Reads `After CSE Failed (cse) ('func.func' operation: @f) //----- //` and the lines below it.
fn parse(section: &str, constants: Constants) -> Option<Dump> {
    let (header, body) = section.split_once('\n')?;
    let (moment, title) = header.trim_end().strip_suffix(HEADER_END)?.split_once(' ')?;
    let scoped = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ('"));
    let (pass, scope) = scoped.filter(|(_, scope)| scope.contains("' operation")).unwrap_or((title, ""));
    let succeeded = pass.split(' ').filter(|word| word.trim_end_matches(':') != "Failed").collect::<Vec<_>>().join(" ");
    Some(Dump {
        is_after: moment == "After",
        failure: (succeeded != pass).then(String::new),
        pass: succeeded,
        target: scope.split_once("operation: ").map(|(_, symbol)| symbol.to_owned()),
        ir: Ir::with(leading_ir(body), constants),
    })
}

pub fn dumps(log: &str, constants: Constants) -> Vec<Dump> {
    // A header can follow other output on its line, but one inside a string attribute is followed by more text.
    let is_header =
        |&start: &usize| log[start..].lines().next().is_some_and(|line| line.trim_end().ends_with(HEADER_END));
    let starts: Vec<_> = log.match_indices(HEADER_START).map(|(start, _)| start).filter(is_header).collect();
    let ends = starts.iter().skip(1).copied().chain([log.len()]);
    let befores = [0].into_iter().chain(starts.iter().copied());
    let dump = |((&start, end), before): ((&usize, usize), usize)| {
        let mut dump = parse(&log[start + HEADER_START.len()..end], constants)?;
        // A pass reports its errors just before its dump.
        if let Some(errors) = &mut dump.failure {
            errors.extend(log[before..start].split_inclusive('\n').filter(|line| line.contains("error: ")));
        }
        Some(dump)
    };
    starts.iter().zip(ends).zip(befores).filter_map(dump).collect()
}

/// A dump ends at the first blank line outside all regions, unless its resources follow.
fn leading_ir(text: &str) -> &str {
    let (mut depth, mut end) = (0, 0);
    for line in text.split_inclusive('\n') {
        if depth == 0 && line.trim().is_empty() && !text[end + line.len()..].starts_with("{-#") {
            break;
        }
        depth = Braces::of(line).depth_after(depth);
        end += line.len();
    }
    &text[..end]
}
