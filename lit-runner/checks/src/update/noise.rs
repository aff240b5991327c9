//! The parts of a line that change for reasons that no test is about, and the regexes that stand for them.

use std::ops::Range;

use crate::language::{Language, decoded_shuffle};

/// A part of a line, and the piece of a pattern that stands for it.
pub type Hole = (Range<usize>, String);

/// The compiler's version and the folder of a build, as debug information and `.ident` give them.
pub fn build_details(line: &str) -> Vec<Hole> {
    let in_string = |at: usize| line[..at].matches('"').count() % 2 == 1;
    let versions = line.match_indices("version ").map(|(at, word)| at + word.len()).filter(|&at| {
        let rest = line[at..].trim_start_matches(|c: char| c.is_ascii_digit());
        rest.len() < line.len() - at && rest.starts_with('.') && in_string(at)
    });
    let folders =
        ["directory: \"/", "filename: \"/"].into_iter().filter_map(|key| Some(line.find(key)? + key.len() - 1));
    let to_quote = |start: usize| Some((start..start + line[start..].find('"')?, "{{.*}}".into()));
    versions.chain(folders).filter_map(to_quote).collect()
}

/// What the generated tests of x86 code leave out.
#[derive(Clone, Copy, PartialEq)]
pub enum Scrub {
    /// The operands of a shuffle, which its comment repeats.
    Shuffle,
    SpillSlot,
    StackOffset,
    ConstantPool,
    RelativeSymbol,
    /// The width of `ret`, so that 32-bit and 64-bit code can share checks.
    ReturnWidth,
}

impl Scrub {
    /// Where two overlap, the earlier one holds.
    pub const ALL: [Scrub; 6] = [
        Scrub::Shuffle,
        Scrub::SpillSlot,
        Scrub::StackOffset,
        Scrub::ConstantPool,
        Scrub::RelativeSymbol,
        Scrub::ReturnWidth,
    ];

    /// What shows that a test was written with it.
    pub fn trace(self) -> &'static str {
        match self {
            Scrub::Shuffle => "{{.*#+}}",
            Scrub::SpillSlot => "{{[-0-9]+}}(%",
            Scrub::StackOffset => "{{[0-9]+}}(%",
            Scrub::ConstantPool => r"{{\.?LCPI[0-9]+_[0-9]+}}",
            Scrub::RelativeSymbol => "{{.*}}(%rip)",
            Scrub::ReturnWidth => "{{[l|q]}}",
        }
    }

    pub fn holes(self, line: &str) -> Vec<Hole> {
        let code = Language::Assembly.code(line);
        let regex = &self.trace()[..self.trace().find("}}").map_or(0, |end| end + 2)];
        // What stands right in front of each of `bases`.
        let offsets = |bases: &[&str], is_part: fn(char) -> bool| -> Vec<Range<usize>> {
            let ends = bases.iter().flat_map(|base| line[..code.end].match_indices(base)).map(|(end, _)| end);
            ends.map(|end| line[..end].trim_end_matches(is_part).len()..end).filter(|it| !it.is_empty()).collect()
        };
        let ranges = match self {
            Scrub::Shuffle => {
                let operands = line[code.clone()].find([' ', '\t']).map(|blank| code.start + blank + 1);
                Vec::from_iter(
                    operands.zip(decoded_shuffle(line)).map(|(start, end)| start..line[..end].trim_end().len()),
                )
            }
            Scrub::SpillSlot if ["Spill", "Reload"].iter().any(|word| line[code.end..].contains(word)) => {
                let slots = offsets(&["(%rsp)", "(%esp)", "(%rbp)", "(%ebp)"], |c| c.is_ascii_digit() || c == '-');
                let with_base =
                    |slot: Range<usize>| [(slot.end + 3..slot.end + 4, "{{[sb]}}".into()), (slot, regex.into())];
                return slots.into_iter().flat_map(with_base).collect();
            }
            Scrub::StackOffset => offsets(&["(%rsp)", "(%esp)"], |c| c.is_ascii_digit()),
            Scrub::ConstantPool => {
                let whole = |(at, word): (usize, &str)| {
                    let rest = line[at + word.len()..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
                    line[..at].strip_suffix('.').map_or(at, str::len)..line.len() - rest.len()
                };
                line.match_indices("LCPI").map(whole).collect()
            }
            Scrub::RelativeSymbol => offsets(&["(%rip)"], |c| c.is_ascii_alphanumeric() || c == '_' || c == '.'),
            Scrub::ReturnWidth if matches!(&line[code.clone()], "retl" | "retq") => {
                Vec::from_iter(Some(code.end - 1..code.end))
            }
            Scrub::SpillSlot | Scrub::ReturnWidth => Vec::new(),
        };
        ranges.into_iter().map(|range| (range, regex.into())).collect()
    }
}

pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}
