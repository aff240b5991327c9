//! Shows the events of a run to a person.

mod dump;
mod fuzzy;
mod messages;

use std::io;

pub(crate) use dump::{DumpFilter, DumpOptions, write_dump_help};
pub(crate) use messages::TOO_COMPLEX;

use crate::diagnostic::Terminal;
use crate::{CheckFile, Error, Event, Run, RunOptions, Source};

/// The events of a run, with the texts that they are about.
pub(crate) struct Report<'a> {
    checks: &'a CheckFile,
    input: &'a Source,
    /// Each with the position of its "possible intended match".
    events: Vec<(&'a Event, Option<usize>)>,
}

impl<'a> Report<'a> {
    pub fn new(checks: &'a CheckFile, input: &'a Source, run: &'a Run) -> Report<'a> {
        let events = run.events.iter().map(|event| (event, fuzzy::intended_match(checks, input, event))).collect();
        Report { checks, input, events }
    }

    /// Prints the failures in LLVM's words, and all other events too if `with_remarks`.
    pub fn write_messages(&self, terminal: &mut Terminal, with_remarks: bool) -> io::Result<()> {
        let shown = self.events.iter().filter(|(event, _)| with_remarks || event.outcome.is_failure());
        shown.flat_map(|&(event, intended)| self.messages(event, intended)).try_for_each(|it| it.write(terminal))
    }
}

impl CheckFile {
    /// Checks `input`. The error says what failed, in the words of `FileCheck`.
    pub fn check(&self, input: impl Into<Vec<u8>>) -> Result<(), Error> {
        let input = self.input("<input>", input);
        if input.text().is_empty() && !self.options.allow_empty {
            return Err(Error::bare("FileCheck error: '<input>' is empty."));
        }
        let run = self.run(&input, RunOptions::default());
        let report = Report::new(self, &input, &run);
        let diagnostics = report.events.iter().flat_map(|&(event, intended)| report.messages(event, intended));
        if run.passed() { Ok(()) } else { Err(Error { diagnostics: diagnostics.collect() }) }
    }
}
