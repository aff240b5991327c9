//! Puts into one line why a test failed.

use crate::outcome::{Code, Outcome};

const MAX_BYTES: usize = 200;
/// What marks a program's last words.
const LAST_WORDS: [&str; 5] = ["Assertion", "LLVM ERROR: ", "UNREACHABLE executed", "panicked at ", "Error: "];

/// The reason that the test's run gave, or else the one that its output shows.
pub fn of(outcome: &Outcome) -> String {
    let (given, output) = (&outcome.details().diagnosis.reason, &*outcome.output);
    let line_with = |start: &str| output.lines().find(|line| line.starts_with(start));
    let found = match outcome.code {
        _ if !given.is_empty() => return given.clone(),
        Code::XPASS => Some("it passed, but is expected to fail"),
        Code::TIMEOUT => line_with("Timeout: "),
        _ => message_in(output).or_else(|| line_with("Exit Code: ")),
    };
    shortened(found.or_else(|| output.lines().find(|line| !line.trim().is_empty())).unwrap_or(outcome.code.label))
}

/// The first error in what a program printed, without its place, or else its last words.
pub fn message_in(text: &str) -> Option<&str> {
    let error = text.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    let error = error.filter(|message| !message.starts_with("command failed with exit status"));
    error.or_else(|| text.lines().find_map(|line| LAST_WORDS.iter().find_map(|words| Some(&line[line.find(words)?..]))))
}

/// The start of `line`, with nothing in it that a terminal would act on.
pub fn shortened(line: &str) -> String {
    let (line, mut shown) = (line.trim(), String::new());
    relit_diff::Style::Plain.paint("", &line[..line.floor_char_boundary(MAX_BYTES)], &mut shown);
    shown + if line.len() > MAX_BYTES { "…" } else { "" }
}
