//! Finds the IR dumps in a log, among diagnostics and other output.

use crate::scan::{self, Braces, Head};
use crate::{Constants, Ir};

const HEADER_START: &str = "// -----// IR Dump ";
const HEADER_END: &str = " //----- //";

pub struct Dump<'a> {
    /// Whether the dump comes after its pass, not before it.
    pub is_after: bool,
    pub failed: bool,
    pub pass: String,
    /// The op that the pass ran on. Only dumps of the whole module name it.
    pub target: Option<&'a str>,
    pub ir: Ir,
}

impl<'a> Dump<'a> {
    /// Reads `After CSE Failed (cse) ('func.func' operation: @f) //----- //` and the lines below it.
    fn parse(section: &'a str, constants: Constants) -> Option<Dump<'a>> {
        let (header, body) = section.split_once('\n')?;
        let (moment, title) = header.trim_end().strip_suffix(HEADER_END)?.split_once(' ')?;
        let scoped = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ('"));
        let (pass, scope) = scoped.filter(|(_, scope)| scope.contains("' operation")).unwrap_or((title, ""));
        let succeeded =
            pass.split(' ').filter(|word| word.trim_end_matches(':') != "Failed").collect::<Vec<_>>().join(" ");
        Some(Dump {
            is_after: moment == "After",
            failed: succeeded != pass,
            pass: succeeded,
            target: scope.split_once("operation: ").map(|(_, symbol)| symbol),
            ir: Ir::with(leading_ir(body), constants),
        })
    }

    /// The outermost op.
    pub fn head(&self) -> Head<'_> {
        Head::of(self.ir.text().lines().find(|line| scan::alias_definition(line).is_none()).unwrap_or(""))
    }
}

pub fn dumps(log: &str, constants: Constants) -> Vec<Dump<'_>> {
    // A header can follow other output on its line, but one inside a string attribute is followed by more text.
    let is_header =
        |&start: &usize| log[start..].lines().next().is_some_and(|line| line.trim_end().ends_with(HEADER_END));
    let starts: Vec<_> = log.match_indices(HEADER_START).map(|(start, _)| start).filter(is_header).collect();
    let ends = starts.iter().skip(1).copied().chain([log.len()]);
    starts
        .iter()
        .zip(ends)
        .filter_map(|(start, end)| Dump::parse(&log[start + HEADER_START.len()..end], constants))
        .collect()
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
