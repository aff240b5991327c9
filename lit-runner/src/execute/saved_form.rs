//! Names the cause where a test fails for how its file was saved.

use crate::outcome::Outcome;

pub const BARE_CARRIAGE_RETURNS: &str =
    "this file's lines end in CR alone, so lit reads it as one line; save it with LF or CRLF";

pub fn has_bare_carriage_returns(source: &[u8]) -> bool {
    !source.trim_ascii_end().contains(&b'\n') && source.trim_ascii_end().contains(&b'\r')
}

pub fn add_note(outcome: &mut Outcome, cause: &str) {
    let note = format!("\nnote: {cause}\n");
    outcome.output += &note;
    if !outcome.details().explanation.is_empty() {
        outcome.details_mut().explanation += &note;
    }
}
