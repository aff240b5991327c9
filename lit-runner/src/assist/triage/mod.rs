//! `--reduce` and `--bisect`: from a test to the few ops, or the one pass, at fault.
//!
//! Both come after the run, whose scratch files they may need. They start every tool as a process of its own, since it
//! may crash.

mod bisect;
mod reduce;
mod tool;

use super::NEEDS_BASH;
use crate::console::{BOLD, fenced, paint, print, say};
use crate::error::Result;
use crate::options::Triage;
use crate::os;
use crate::outcome::{Code, Outcome, TROUBLE};
use crate::runtime::Runtime;
use crate::suite::Test;

/// What to tell the user, and the least exit code that it calls for.
struct Finding {
    text: String,
    status: u8,
}

pub struct Triager<'a> {
    kind: Triage,
    tests: Vec<&'a Test>,
}

impl<'a> Triager<'a> {
    /// A pass may change results in a test that passes, so each test that ran is bisected.
    pub fn new(kind: Triage, tests: &'a [Test], outcomes: &[Outcome]) -> Self {
        let is_due = |outcome: &Outcome| match outcome.code {
            // Its tool would not end this time either.
            Code::TIMEOUT => false,
            code => code.is_failure || kind == Triage::Bisect && code.is_success(),
        };
        Triager { kind, tests: tests.iter().zip(outcomes).filter(|(_, it)| is_due(it)).map(|(test, _)| test).collect() }
    }

    /// Gives the exit code.
    pub fn run(self, runtime: &Runtime) -> Result<u8> {
        let (verb, examine): (_, fn(&Test, &Runtime) -> _) = match self.kind {
            Triage::Reduce => ("reduce", reduce::reduce),
            Triage::Bisect => ("bisect", bisect::bisect),
        };
        let mut status = 0;
        if self.tests.is_empty() {
            say(format_args!("lit: note: there is no test to {verb}"));
        }
        for test in self.tests.iter().take_while(|_| os::interruption().is_none()) {
            print(&fenced(format!("\n{}\n", paint(runtime.options.display.color, BOLD, &test.name()))))?;
            let unable = |why: String| Finding { text: format!("Cannot {verb} it: {why}\n"), status: TROUBLE };
            let finding = examine(test, runtime).unwrap_or_else(unable);
            status = status.max(finding.status);
            print(&fenced(finding.text))?;
        }
        Ok(status)
    }
}
