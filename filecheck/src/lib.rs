//! FileCheck, not, count and split-file: LLVM's verdicts and diagnostics, as a library.
//!
//! ```
//! let ir = "%0 = load %p\n%1 = add %0, %0\n";
//! let checks = "CHECK: [[X:%.+]] = load\nCHECK-NEXT: add [[X]], [[X]]";
//! relit_filecheck::check(checks, ir).unwrap();
//! ```
//!
//! | To | Use |
//! |---|---|
//! | check a string in a test | [`check`] |
//! | choose prefixes or other flags, or check many inputs | [`Options`], [`CheckFile::parse`], [`CheckFile::check`] |
//! | see what each directive matched or searched | [`CheckFile::directives`], [`CheckFile::run`], [`OffsetMap`] |
//! | judge many small edits of one input | [`CheckFile::replay`] |
//! | edit a check file | [`written`] |
//! | say why an input fails, as `--explain` does | [`CheckFile::explain`] |
//! | find directives that check nothing | [`lint`] |
//! | run one of the four programs as a function | [`tools`] |
//!
//! The stages are `parse`, `matching`, then `report` or `explain`; `regex` lies under the first two. Matching emits
//! [`Event`]s and knows nothing of presentation. Of the workspace, this crate depends on `support/` alone.

mod cursor;
mod diagnostic;
mod explain;
pub mod lint;
mod matching;
mod numeric;
mod options;
mod parse;
mod regex;
mod report;
mod source;
pub mod tools;
pub mod written;

pub use diagnostic::Error;
pub use matching::{Capture, Detail, Event, Outcome, Replay, Run, RunOptions, Substitution, Verdict};
pub use options::Options;
pub use parse::{CheckFile, Directive, Kind};
pub use source::{OffsetMap, Source};

/// Checks `input` against the `CHECK` directives in `checks`, as `FileCheck` does without flags.
pub fn check(checks: impl AsRef<[u8]>, input: impl AsRef<[u8]>) -> Result<(), Error> {
    CheckFile::parse("<checks>", checks.as_ref(), Options::default())?.check(input.as_ref())
}

/// Property tests try the same cases in every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
