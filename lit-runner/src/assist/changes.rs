//! Changes to a user's files: trying them on a copy, showing them, and keeping them only if the test then passes.

use std::path::{Path, PathBuf};

use relit_diff::{Diff, Style};
use relit_support::{cannot, replace_file};

use super::explain;
use crate::execute::{self, Executed, Job, Unresolved, write_variant};
use crate::options::Options;
use crate::outcome::Code;
use crate::paths;
use crate::runtime::Runtime;
use crate::script::Announce;
use crate::shell::Observe;
use crate::suite::Test;

/// A file and its new content.
pub struct Change {
    pub path: PathBuf,
    pub old: String,
    pub new: String,
}

impl Change {
    pub fn diff(&self, options: &Options) -> String {
        let path = paths::shorten(&self.path).display();
        let mut text = format!("--- {path}\n+++ {path}\n");
        let (old, new) = (self.old.replace("\r\n", "\n"), self.new.replace("\r\n", "\n"));
        let style = if options.display.color { Style::Color } else { Style::Plain };
        relit_diff::write_terminal(&Diff::new(&old, &new).hunks(2), style, &mut text);
        text
    }
}

/// Runs the RUN lines of `text`, with a copy of it as `%s`.
pub fn run_copy<'a>(
    test: &'a Test,
    text: &str,
    runtime: &'a Runtime,
    observe: Observe,
    announce: Announce,
) -> Result<Executed<'a>, Unresolved> {
    let mut job = Job::for_test(test, runtime)?;
    let subject = write_variant(&job.temp_base, ".update", text.as_bytes())?;
    job.prepare(test, &execute::parse(text.as_bytes(), &test.config)?, &subject)?;
    let run = job.run(observe, announce)?;
    Ok(Executed { test, source: text.into(), subject, job, run })
}

/// Writes the changes, and takes them back unless the test then passes. A dry run writes nothing.
pub fn commit(changes: &[Change], test: &Test, runtime: &Runtime, announce: Announce) -> Result<(), String> {
    if runtime.options.dry_run || changes.is_empty() {
        return Ok(());
    }
    let passes = || explain::execute(test, runtime, announce).code == Code::PASS;
    let written = changes.iter().try_for_each(|change| swap(&change.path, &change.old, &change.new));
    let kept =
        written.and_then(|()| if passes() { Ok(()) } else { Err("the test still failed with the changes".into()) });
    if kept.is_err() {
        changes.iter().for_each(|change| drop(swap(&change.path, &change.new, &change.old)));
    }
    kept
}

/// Only a file that is still there and still reads `from` is written.
fn swap(path: &Path, from: &str, to: &str) -> Result<(), String> {
    let shown = paths::shorten(path).display();
    match std::fs::read(path) {
        Ok(content) if content == from.as_bytes() => {
            replace_file(path, |file| file.write_all(to.as_bytes())).map_err(|error| cannot("write", path, &error))
        }
        Ok(_) => Err(format!("'{shown}' was edited while the test ran")),
        Err(_) => Err(format!("'{shown}' was moved or removed while the test ran")),
    }
}
