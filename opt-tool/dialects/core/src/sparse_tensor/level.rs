//! The format of one storage level, such as `compressed(nonunique)`.

use std::fmt::{self, Display};

use relit_ir::text::comma_list;
use relit_syntax::{Parse, Parser};

const FORMATS: [&str; 6] = ["dense", "batch", "compressed", "loose_compressed", "singleton", "structured"];
const PROPERTIES: [&str; 3] = ["nonunique", "nonordered", "soa"];

pub struct Level {
    format: &'static str,
    /// The `[n, m]` of a structured level: n of each m entries are stored.
    structure: Vec<i64>,
    /// In the order of [`PROPERTIES`].
    properties: Vec<&'static str>,
}

fn one_of(parser: &mut Parser, known: &[&'static str], what: &str) -> Parse<&'static str> {
    let (position, word) = (parser.position(), parser.keyword()?);
    let found = known.iter().copied().find(|&known| known == word);
    found.ok_or_else(|| parser.error_at(position, format_args!("unknown level {what}: {word}")))
}

impl Level {
    pub fn parse(parser: &mut Parser) -> Parse<Level> {
        let (position, format) = (parser.position(), one_of(parser, &FORMATS, "format")?);
        let structure = if format == "structured" { parser.list("[]", Parser::integer)? } else { Vec::new() };
        match structure[..] {
            [n, m] if !(0..=m).contains(&n) => return Err(parser.error_at(position, "expected n <= m in n_out_of_m")),
            [_, _] => {}
            _ if format == "structured" => return Err(parser.error_at(position, "expected exactly 2 structured sizes")),
            _ => {}
        }
        let given =
            if parser.at("(") { parser.list("()", |it| one_of(it, &PROPERTIES, "property"))? } else { Vec::new() };
        Ok(Level { format, structure, properties: PROPERTIES.into_iter().filter(|it| given.contains(it)).collect() })
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.format)?;
        if !self.structure.is_empty() {
            write!(f, "[{}]", comma_list(&self.structure))?;
        }
        if self.properties.is_empty() { Ok(()) } else { write!(f, "({})", comma_list(&self.properties)) }
    }
}

/// Checks that each level may follow those before it.
pub fn check_order(levels: &[Level]) -> Result<(), &'static str> {
    let last = levels.len().checked_sub(1).ok_or("expected a non-empty array for lvlTypes")?;
    for (at, level) in levels.iter().enumerate() {
        let previous = levels[..at].last().map(|previous| previous.format);
        return Err(match level.format {
            "singleton" if !matches!(previous, Some("compressed" | "loose_compressed" | "singleton")) => {
                "expected compressed or loose_compressed level before singleton level"
            }
            "batch" if previous.is_some_and(|format| format != "batch") => "Batch lvlType can only be leading levels.",
            "structured" if at != last => "expected n_out_of_m to be the last level type",
            "structured" if levels[..at].iter().any(|earlier| earlier.format != "dense") => {
                "expected all dense lvlTypes before a n_out_of_m level"
            }
            format if format != "singleton" && level.properties.contains(&"soa") => {
                "SoA is only applicable to singleton lvlTypes."
            }
            _ => continue,
        });
    }
    Ok(())
}
