//! What is printed while tests run. Piped, it is the text of LLVM's lit; a terminal gets a progress bar and colour.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};

use super::github;
use super::progress::{Progress, Tally};
use crate::console::{Fence, fenced, paint};
use crate::options::{Display, Options, Which};
use crate::outcome::{Code, Outcome};
use crate::suite::Test;
use crate::{names, paths};

const STARS: &str = "********************";
/// Output is held back for about this long, so that quick tests do not each cost a write.
const REFRESH: Duration = Duration::from_millis(50);

pub struct Live<'a> {
    options: &'a Options,
    display: &'a Display,
    pending: String,
    last_flush: Instant,
    tally: Tally,
    progress: Progress,
    /// Stands around the whole run where tests can write to our streams themselves, as those of a Python format can.
    fence: Option<Fence>,
}

pub fn style_of(code: Code) -> Style {
    match code {
        _ if code.is_failure => AnsiColor::Red.on_default().bold(),
        Code::PASS => AnsiColor::Green.on_default(),
        _ => AnsiColor::Yellow.on_default(),
    }
}

/// How the user asked for tests to be named.
pub fn shown_name(test: &Test, options: &Options) -> String {
    if options.display.relative_paths {
        names::show(&names::encode(paths::shorten(&test.source_path()))).into_owned()
    } else {
        test.name()
    }
}

impl<'a> Live<'a> {
    pub fn new(options: &'a Options, total: usize, tests_share_streams: bool) -> Self {
        let display = &options.display;
        Live {
            options,
            display,
            pending: String::new(),
            last_flush: Instant::now(),
            tally: Tally { total, done: 0, failed: 0 },
            progress: Progress::new(display, total),
            fence: (display.github && tests_share_streams).then(Fence::new),
        }
    }

    pub fn start(&mut self, discovered: usize, workers: usize) -> io::Result<()> {
        let of = if discovered == self.tally.total { String::new() } else { format!(" of {discovered}") };
        if self.tally.total > 0 {
            self.pending = format!("-- Testing: {}{of} tests, {workers} workers --\n", self.tally.total);
        }
        self.pending.extend(self.fence.as_ref().map(Fence::opening));
        self.flush()
    }

    pub fn finished(&mut self, test: &Test, outcome: &Outcome) -> io::Result<()> {
        self.tally.done += 1;
        self.tally.failed += usize::from(outcome.is_new_failure());
        let (display, details) = (self.display, outcome.details());
        // A known failure is no news, unless the user asked about failures or about this test alone.
        let is_notable = outcome.is_new_failure()
            || (outcome.code.is_failure && (display.test_output != Which::Off || self.tally.total == 1));
        let is_selected = |which| which == Which::All || (which == Which::Failed && is_notable);
        let has_news = !outcome.code.is_failure && !details.explanation.is_empty();
        if !is_selected(display.results) && !has_news {
            return Ok(());
        }
        self.progress.end_line(&mut self.pending);
        let name = shown_name(test, self.options);
        let mut remarks = String::new();
        if !details.failed_attempts.is_empty() {
            remarks = format!(", {} of {} attempts", details.failed_attempts.len() + 1, details.allowed_attempts);
        }
        remarks.extend(details.failed_runs.map(|(failed, runs)| format!(", failed {failed} of {runs} runs")));
        if outcome.is_known_failure {
            remarks += ", known failure";
        }
        let code = paint(display.color, style_of(outcome.code), outcome.code.name);
        let mut text = format!("{code}: {name} ({} of {}{remarks})\n", self.tally.done, self.tally.total);
        let explains = display.explain || self.options.edits_tests();
        if is_selected(display.test_output) {
            if outcome.code.is_failure {
                text += &format!("{STARS} TEST '{name}' FAILED {STARS}\n");
            }
            text.extend([
                &outcome.output,
                "\n",
                if explains { &details.explanation } else { &details.chunks },
                STARS,
                "\n",
            ]);
        } else if explains && (is_notable || has_news || outcome.code == Code::UNSUPPORTED) {
            let body = if details.explanation.is_empty() { &outcome.output } else { &details.explanation };
            text.extend([body.trim_end(), if outcome.code == Code::UNSUPPORTED { "\n" } else { "\n\n" }]);
        }
        text += &metrics(&name, outcome);
        self.pending += &if self.fence.is_some() { text } else { fenced(text) };
        if display.github && outcome.is_new_failure() {
            self.pending.extend(self.fence.as_ref().map(Fence::closing));
            self.pending += &github::annotations(test, outcome);
            self.pending.extend(self.fence.as_ref().map(Fence::opening));
        }
        if outcome.code.is_failure { self.flush() } else { Ok(()) }
    }

    pub fn waiting(&mut self, oldest: &Test, running_for: Duration) -> io::Result<()> {
        if self.last_flush.elapsed() < REFRESH {
            return Ok(());
        }
        self.progress.update(self.tally, Some((oldest, running_for)), &mut self.pending);
        self.flush()
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.progress.finish(self.tally, &mut self.pending);
        self.pending.extend(self.fence.take().map(|fence| format!("\n{}", fence.closing())));
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.last_flush = Instant::now();
        let (text, mut stdout) = (std::mem::take(&mut self.pending), io::stdout());
        if text.is_empty() {
            return Ok(());
        }
        self.progress.around(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
    }
}

fn metrics(name: &str, outcome: &Outcome) -> String {
    let list = |outcome: &Outcome, indent: &str| -> String {
        let line = |(key, value): (&String, &serde_json::Value)| match value.as_f64().filter(|_| value.is_f64()) {
            Some(real) => format!("{indent}{key}: {real:.4} \n"),
            None => format!("{indent}{key}: {value} \n"),
        };
        outcome.details().metrics.iter().map(line).collect()
    };
    let details = outcome.details();
    let mut text = String::new();
    if !details.metrics.is_empty() {
        text = format!("********** TEST '{name}' RESULTS **********\n{}**********\n", list(outcome, ""));
    }
    for (part_name, part) in details.parts.iter().filter(|_| !details.is_batch) {
        text += &format!("*** MICRO-TEST: {part_name}\n{}", list(part, "    "));
    }
    text
}
