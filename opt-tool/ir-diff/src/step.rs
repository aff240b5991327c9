//! What one pass did, and how a terminal shows it.

use crate::{Comparison, Ir};
use relit_diff::{Hunk, Style};
use std::time::Duration;

/// One run of a pass, or the IR that a pipeline starts from.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub name: String,
    /// The function that a nested pass ran on, such as `@main`.
    pub target: Option<String>,
    /// `None` if there is nothing to compare with. The step then shows `after` in full.
    pub before: Option<Ir>,
    pub after: Ir,
    /// Whether `before` was pieced together from a log that does not show all of it.
    pub partial: bool,
    pub failed: bool,
    pub time: Option<Duration>,
    /// The pass's options, as a pipeline spells them.
    pub options: String,
    /// What a pass that failed said, and the passes that were to follow it.
    pub error: String,
    pub not_run: Vec<String>,
    /// For the first step of a chunk of a split file, which chunk that is.
    pub chunk: Option<String>,
}

impl Step {
    /// The name of a step that only shows the IR before any pass.
    pub const START: &str = "Starting IR";
    /// How the name starts of a step that spans whatever came before a pass.
    pub(crate) const UP_TO: &str = "Up to ";

    pub fn start(ir: Ir) -> Step {
        Step { name: Step::START.to_owned(), after: ir, ..Step::default() }
    }

    /// The step in which `pass` turned the result of this one into `after`.
    pub fn then(&self, pass: impl Into<String>, after: Ir) -> Step {
        Step { name: pass.into(), before: Some(self.after.clone()), ..Step::start(after) }
    }

    /// Whether this is the work of one pass, and not a state that a log starts from or jumps to.
    pub fn is_pass(&self) -> bool {
        self.name != Step::START && !self.name.starts_with(Step::UP_TO)
    }

    /// `None` if there is nothing to compare with.
    pub fn comparison(&self) -> Option<Comparison<'_>> {
        self.before.as_ref().map(|before| Comparison::new(before, &self.after))
    }

    /// Where a dump shows only the inside of a function, the hunks take its name from the step.
    pub(crate) fn hunks<'a>(&self, comparison: &Comparison<'a>) -> Vec<Hunk<'a>> {
        let mut hunks = comparison.hunks();
        for hunk in hunks.iter_mut().filter(|hunk| hunk.section.is_empty()) {
            hunk.section = self.target.clone().unwrap_or_default();
        }
        hunks
    }

    pub fn title(&self) -> String {
        let target = self.target.as_ref().map_or(String::new(), |target| format!(" on {target}"));
        format!("{}{target}{}", self.name, if self.failed { " FAILED" } else { "" })
    }

    pub(crate) fn outcome(&self, comparison: Option<&Comparison>) -> String {
        let caveat = if self.partial { ", as far as earlier dumps show" } else { "" };
        match comparison.map(Comparison::removed_and_added) {
            None if self.name == Step::START => String::new(),
            None => "no earlier dump to compare with".to_owned(),
            Some((0, 0)) if comparison.is_some_and(Comparison::has_moved_constants) => {
                format!("no change but where constants stand{caveat}")
            }
            Some((0, 0)) => format!("no change{caveat}"),
            Some((removed, added)) => format!("-{removed} +{added}{caveat}"),
        }
    }

    /// Appends a heading, and under it the diff, the whole IR, or nothing if the pass changed nothing.
    pub fn write_terminal(&self, style: Style, out: &mut String) {
        let comparison = self.comparison();
        let outcome = self.outcome(comparison.as_ref());
        let heading = format!("// {}{}{outcome}", self.title(), if outcome.is_empty() { "" } else { ": " });
        let quiet = comparison.as_ref().is_some_and(Comparison::is_same);
        let attributes = match (self.failed, quiet) {
            (true, _) => "1;31",
            (false, true) => "2",
            (false, false) => "1",
        };
        style.paint(attributes, &heading, out);
        out.push('\n');
        match comparison {
            Some(comparison) => relit_diff::write_terminal(&self.hunks(&comparison), style, out),
            None => style.paint("", self.after.text(), out),
        }
        out.extend((!quiet).then_some('\n'));
    }
}
