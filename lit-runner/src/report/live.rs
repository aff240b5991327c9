//! What is printed while tests run. Piped, it is the text of LLVM's lit; a terminal gets a progress bar and colour.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};

use super::github;
use crate::console::paint;
use crate::options::{Display, Options, Which};
use crate::outcome::{Code, Outcome};
use crate::suite::Test;
use crate::{os, paths};

const STARS: &str = "********************";
const ERASE_LINE: &str = "\r\x1b[K";
/// Output is held back for about this long, so that quick tests do not each cost a write.
const REFRESH: Duration = Duration::from_millis(50);
/// The steps of the progress line for output that is no terminal.
const PLAIN_STEPS: usize = 50;

pub struct Live<'a> {
    options: &'a Options,
    display: &'a Display,
    pending: String,
    last_flush: Instant,
    started: Instant,
    total: usize,
    done: usize,
    failed: usize,
    /// How many steps of progress the current line shows, if it is a progress line.
    progress_shown: Option<usize>,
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
    if options.display.relative_paths { paths::shorten(&test.source_path()).display().to_string() } else { test.name() }
}

impl<'a> Live<'a> {
    pub fn new(options: &'a Options, total: usize) -> Self {
        let (display, now) = (&options.display, Instant::now());
        Live {
            options,
            display,
            pending: String::new(),
            last_flush: now,
            started: now,
            total,
            done: 0,
            failed: 0,
            progress_shown: None,
        }
    }

    pub fn start(&mut self, discovered: usize, workers: usize) -> io::Result<()> {
        let of = if discovered == self.total { String::new() } else { format!(" of {discovered}") };
        if self.total > 0 {
            self.pending = format!("-- Testing: {}{of} tests, {workers} workers --\n", self.total);
        }
        self.flush()
    }

    pub fn finished(&mut self, test: &Test, outcome: &Outcome) -> io::Result<()> {
        self.done += 1;
        self.failed += usize::from(outcome.is_new_failure());
        let (display, details) = (self.display, outcome.details());
        // A known failure is no news, unless the user asked about failures or about this test alone.
        let is_notable = outcome.is_new_failure()
            || (outcome.code.is_failure && (display.test_output != Which::Off || self.total == 1));
        let is_selected = |which| which == Which::All || (which == Which::Failed && is_notable);
        let has_news = !outcome.code.is_failure && !details.explanation.is_empty();
        if !is_selected(display.results) && !has_news {
            return Ok(());
        }
        self.end_progress_line();
        let name = shown_name(test, self.options);
        let mut remarks = String::new();
        if !details.failed_attempts.is_empty() {
            remarks = format!(", {} of {} attempts", details.failed_attempts.len() + 1, details.allowed_attempts);
        }
        if outcome.is_known_failure {
            remarks += ", known failure";
        }
        let code = paint(display.color, style_of(outcome.code), outcome.code.name);
        let mut text = format!("{code}: {name} ({} of {}{remarks})\n", self.done, self.total);
        let explains = display.explain || self.options.update_tests;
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
        if display.github && outcome.is_new_failure() {
            text = github::annotated(&text, test, outcome);
        }
        self.pending += &text;
        if outcome.code.is_failure { self.flush() } else { Ok(()) }
    }

    pub fn waiting(&mut self, oldest: &Test, running_for: Duration) -> io::Result<()> {
        if self.last_flush.elapsed() < REFRESH {
            return Ok(());
        }
        if self.display.progress && self.display.is_terminal {
            self.draw_bar(oldest, running_for);
        } else if self.display.progress {
            self.extend_plain_progress();
        }
        self.flush()
    }

    pub fn finish(&mut self) -> io::Result<()> {
        if self.display.progress && !self.display.is_terminal {
            self.extend_plain_progress();
        }
        self.end_progress_line();
        self.flush()
    }

    fn draw_bar(&mut self, oldest: &Test, running_for: Duration) {
        const WIDTH: usize = 24;
        let filled = WIDTH * self.done / self.total;
        let failed = if self.failed > 0 { format!(", {} failed", self.failed) } else { String::new() };
        let slow = if running_for.as_secs() >= 2 { format!(" ({}s)", running_for.as_secs()) } else { String::new() };
        let status = format!(
            " {}/{}{failed}, {}s  {}{slow}",
            self.done,
            self.total,
            self.started.elapsed().as_secs(),
            oldest.path
        );
        let status: String =
            status.chars().filter(|c| !c.is_control()).take(os::terminal_width().saturating_sub(WIDTH + 3)).collect();
        let bar = paint(
            self.display.color,
            if self.failed > 0 { AnsiColor::Red } else { AnsiColor::Green }.on_default(),
            &"=".repeat(filled),
        );
        self.pending += &format!("{ERASE_LINE}[{bar}{}]{status}", " ".repeat(WIDTH - filled));
        self.progress_shown = Some(filled);
    }

    fn extend_plain_progress(&mut self) {
        let reached = PLAIN_STEPS * self.done / self.total.max(1);
        if self.progress_shown.is_none() {
            self.pending += "Testing: ";
        }
        for step in self.progress_shown.replace(reached).unwrap_or(0)..reached {
            self.pending += &format!("{:<2} ", step * 100 / PLAIN_STEPS);
        }
    }

    fn end_progress_line(&mut self) {
        if self.progress_shown.take().is_some() {
            self.pending += if self.display.is_terminal { ERASE_LINE } else { "\n" };
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.last_flush = Instant::now();
        let mut stdout = io::stdout();
        stdout.write_all(std::mem::take(&mut self.pending).as_bytes())?;
        stdout.flush()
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
