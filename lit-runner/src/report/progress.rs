//! How far a run has come: a bar on a terminal, and LLVM's line of percentages elsewhere.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::names;
use crate::options::Display;
use crate::suite::Test;

/// The steps of the line of percentages.
const STEPS: usize = 50;

pub enum Progress {
    Hidden,
    /// It is drawn only when told to. A thread of its own would make forking a worker unsafe.
    Bar {
        bar: ProgressBar,
        color: bool,
    },
    /// With how many steps the current line shows, if it is this one.
    Line(Option<usize>),
}

#[derive(Clone, Copy)]
pub struct Tally {
    pub total: usize,
    pub done: usize,
    pub failed: usize,
}

impl Progress {
    pub fn new(display: &Display, total: usize) -> Self {
        match (display.progress, display.is_terminal) {
            (false, _) => Progress::Hidden,
            (true, false) => Progress::Line(None),
            (true, true) => {
                let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::stdout());
                Progress::Bar { bar: bar.with_style(style(display.color, 0)), color: display.color }
            }
        }
    }

    /// Shows `tally`, and which test has been running for longest. Text for standard output goes to `pending`.
    pub fn update(&mut self, tally: Tally, oldest: Option<(&Test, Duration)>, pending: &mut String) {
        match (self, oldest) {
            (Progress::Bar { bar, color }, Some((test, running_for))) => {
                bar.set_style(style(*color, tally.failed));
                let slow =
                    if running_for.as_secs() >= 2 { format!(" ({}s)", running_for.as_secs()) } else { String::new() };
                bar.set_position(tally.done as u64);
                bar.set_message(names::show(&test.path).replace(char::is_control, "") + &slow);
            }
            (Progress::Line(shown), _) => {
                let reached = STEPS * tally.done / tally.total.max(1);
                pending.extend(shown.is_none().then_some("Testing: "));
                pending.extend(
                    (shown.replace(reached).unwrap_or(0)..reached).map(|step| format!("{:<2} ", step * 100 / STEPS)),
                );
            }
            _ => {}
        }
    }

    /// Makes way for whole lines in `pending`.
    pub fn end_line(&mut self, pending: &mut String) {
        if let Progress::Line(shown) = self {
            pending.extend(shown.take().map(|_| "\n"));
        }
    }

    /// Runs `print` with the bar out of its way.
    pub fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        match self {
            Progress::Bar { bar, .. } => bar.suspend(print),
            _ => print(),
        }
    }

    pub fn finish(&mut self, tally: Tally, pending: &mut String) {
        self.update(tally, None, pending);
        self.end_line(pending);
        if let Progress::Bar { bar, .. } = std::mem::replace(self, Progress::Hidden) {
            bar.finish_and_clear();
        }
    }
}

fn style(color: bool, failed: usize) -> ProgressStyle {
    let hue = match (color, failed) {
        (false, _) => "",
        (true, 0) => ".green",
        (true, _) => ".red",
    };
    let failed = if failed > 0 { format!(", {failed} failed") } else { String::new() };
    let template = format!("[{{bar:24{hue}}}] {{pos}}/{{len}}{failed}, {{elapsed}}  {{wide_msg}}");
    ProgressStyle::with_template(&template).expect("it is well formed").progress_chars("= ")
}
