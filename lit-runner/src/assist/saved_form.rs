//! Names the cause where a test fails for how, or where, its file was saved.

use std::path::Path;

use crate::outcome::Outcome;
use crate::script::CommandLine;
use crate::shell::Dialect;
use crate::shell::syntax::{self, Command, Redirect, Word};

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

/// A substituted path that the shell cuts at a space.
pub struct SplitPath {
    pub cause: String,
    /// Whether a command would remove or overwrite the first piece, which is some other file.
    pub is_harmful: bool,
}

pub fn split_path(lines: &[CommandLine], paths: [&Path; 2]) -> Option<SplitPath> {
    let cuts = paths.into_iter().filter_map(|path| {
        let (piece, _) = path.to_str()?.split_once(char::is_whitespace)?;
        let is_piece = |word: &Word| word.text.ends_with(piece);
        let pipelines = lines.iter().filter_map(|line| syntax::parse(&line.text, Dialect::Lit).ok()).flatten();
        let commands: Vec<Command> = pipelines.flat_map(|pipeline| pipeline.commands).collect();
        let uses = commands.iter().flat_map(|command| {
            let removes = command.words.iter().any(|word| word.text == "rm");
            let targets = command.redirects.iter().filter_map(|redirect| match redirect {
                Redirect::Read(source) => Some((source, false)),
                Redirect::Write { target, .. } => Some((target, true)),
                _ => None,
            });
            command.words.iter().map(move |word| (word, removes)).chain(targets)
        });
        let is_harmful = uses.filter(|(word, _)| is_piece(word)).map(|(_, is_harmful)| is_harmful).max()?;
        let cause = format!(
            "the path '{}' holds a space, so a RUN line reads it as '{piece}'; write \"%s\" and \"%t\" in quotes",
            path.display()
        );
        Some(SplitPath { cause, is_harmful })
    });
    cuts.max_by_key(|cut| cut.is_harmful)
}
