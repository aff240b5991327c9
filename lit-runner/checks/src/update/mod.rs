//! Brings a test's checks into line with the output that they get.
//!
//! Two writers propose: `afresh` rewrites the failing functions of a generated file, and `edit` changes as little as
//! it can of the rest. `generate` writes checks where there are none. Then `proof`, which knows nothing of how they
//! work, compares the new checks with the old. Where it has doubts, the writers try again more strictly.

mod afresh;
mod edit;
mod generate;
mod noise;
mod pairing;
mod pattern;
mod proof;
mod render;
mod view;

use std::collections::HashMap;
use std::path::Path;

use relit_filecheck::Kind;

use crate::{Document, apply};
use render::Escapes;
pub use view::CheckRun;
use view::Checked;

/// Why a test is left alone.
#[derive(Debug)]
pub struct Refusal {
    /// The number of the line to blame.
    pub line: usize,
    pub reason: String,
}

/// How a directive is rewritten after the proof has doubted it this often.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Caution {
    /// In the style of the file.
    None,
    /// With every token pinned.
    Strict,
    /// Strictly, and in place even in a generated file.
    InPlace,
}

/// What the writers share.
struct Context {
    escapes: Escapes,
    /// Whether a script wrote the file's checks, so that none of them is an author's intent.
    is_generated: bool,
    /// By the text of a pattern.
    cautions: HashMap<String, Caution>,
}

impl Context {
    fn caution(&self, pattern: &str) -> Caution {
        self.cautions.get(pattern).copied().unwrap_or(Caution::None)
    }
}

/// A test, and the FileCheck commands that read it.
pub struct Checks<'a> {
    document: Document<'a>,
    runs: &'a [CheckRun<'a>],
    context: Context,
}

impl<'a> Checks<'a> {
    /// No check will name one of `local_folders`, or hold one of the `keywords` that lit reads.
    pub fn new(text: &'a str, runs: &'a [CheckRun], local_folders: &[&Path], keywords: &[&str]) -> Self {
        let document = Document::new(text);
        let context = Context {
            escapes: Escapes::new(runs, local_folders, keywords),
            is_generated: afresh::marker(&document).is_some(),
            cautions: HashMap::new(),
        };
        Checks { document, runs, context }
    }

    /// The number of each directive's line, and its kind.
    pub fn directives(&self) -> Vec<(usize, Kind)> {
        self.runs.iter().flat_map(|run| run.directives(self.document.text)).map(|it| (it.index + 1, it.kind)).collect()
    }

    /// The text with every directive passing.
    pub fn repair(&mut self) -> Result<String, Refusal> {
        let mut first_doubt = None;
        loop {
            // If a stricter attempt finds no repair at all, the doubt is still the true reason.
            let edited = self.propose().map_err(|refusal| first_doubt.take().unwrap_or(refusal))?;
            let doubts = proof::doubts(&self.document, &edited, self.runs, &self.context);
            let Some(doubt) = doubts.iter().find(|doubt| doubt.pattern.is_none()).or(doubts.first()) else {
                return Ok(edited);
            };
            let refusal = || Refusal { line: doubt.line, reason: doubt.reason.clone() };
            let mut raised = HashMap::new();
            for pattern in doubts.iter().map(|doubt| doubt.pattern.as_ref()) {
                match pattern.map(|pattern| (pattern, self.context.caution(pattern))) {
                    Some((pattern, Caution::None)) => raised.insert(pattern.clone(), Caution::Strict),
                    Some((pattern, Caution::Strict)) => raised.insert(pattern.clone(), Caution::InPlace),
                    _ => return Err(refusal()),
                };
            }
            self.context.cautions.extend(raised);
            first_doubt.get_or_insert_with(refusal);
        }
    }

    fn propose(&self) -> Result<String, Refusal> {
        let in_original = |(edited, refusal): (String, Refusal)| Refusal {
            line: self.document.line_before_edits(&edited, refusal.line),
            ..refusal
        };
        let text = afresh::rewrite_failing(self.document.text, self.runs, &self.context).map_err(in_original)?;
        edit::repair(&text, self.runs, &self.context).map_err(in_original)
    }

    /// The text, which passes, with checks for each command that has none. With `for_functions`, also for each
    /// function that has none.
    pub fn add_missing(&self, for_functions: bool) -> Result<String, Refusal> {
        let has_none = |run: &CheckRun| run.directives(self.document.text).is_empty() && run.needs_directives();
        if !for_functions && !self.runs.iter().any(has_none) {
            return Ok(self.document.text.to_owned());
        }
        let mut edits = afresh::add_functions(&self.document, self.runs, &self.context, for_functions)?;
        if edits.is_empty() {
            edits = generate::missing_checks(&self.document, self.runs, &self.context.escapes, for_functions)?;
        }
        let edited = apply(self.document.text, edits);
        match proof::doubts(&self.document, &edited, self.runs, &self.context).into_iter().next() {
            Some(doubt) => Err(Refusal { line: doubt.line, reason: doubt.reason }),
            None => Ok(edited),
        }
    }
}

#[cfg(test)]
mod tests;
