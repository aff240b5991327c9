//! The log of a script, in the form that LLVM's lit gives it for each dialect.

use std::io::{Read, Write};
use std::path::Path;

use super::Dialect;
use super::capture::Capture;
use super::syntax::{self, Command};
use crate::script::CommandLine;

/// How much of a failed command's redirected output is shown.
const REDIRECTED_EXCERPT: u64 = 1024;

pub struct Transcript {
    dialect: Dialect,
    stdout: Capture,
    stderr: Capture,
}

impl Transcript {
    pub fn new(dialect: Dialect) -> Self {
        Transcript { dialect, stdout: Capture::default(), stderr: Capture::default() }
    }

    pub fn finish(self) -> (String, String) {
        (self.stdout.into_text(), self.stderr.into_text())
    }

    pub fn start_line(&mut self, line: &CommandLine) {
        let Some(label) = line.label() else { return };
        let _ = match (self.dialect, line.text.trim()) {
            (Dialect::Lit, "") => writeln!(self.stdout, "# {label} has no command after substitutions"),
            (Dialect::Lit, text) => writeln!(self.stdout, "# {label}\n{text}"),
            (Dialect::Bash, "") => writeln!(self.stderr, "{label} has no command after substitutions"),
            (Dialect::Bash, text) => writeln!(self.stderr, "{text} # {label}"),
        };
    }

    pub fn add_from_bash(&mut self, stdout: &str, stderr: &str) {
        self.stdout.push_str(stdout);
        self.stderr.push_str(stderr);
    }

    pub fn add_misuse(&mut self, command: &Command, message: &str) {
        self.add(command, 127, "", message, None);
    }

    pub fn add(&mut self, command: &Command, status: i32, stdout: &str, stderr: &str, written: Option<&Path>) {
        let words = command.assignments.iter().chain(command.words.iter().map(|word| &word.text));
        let shown = syntax::join(words.map(String::as_str));
        if self.dialect == Dialect::Bash {
            self.stdout.push_str(stdout);
            let _ = write!(self.stderr, "+ {shown}\n{stderr}");
            return;
        }
        let _ = writeln!(self.stdout, "# executed command: {shown}");
        if let Some(path) = written.filter(|path| status != 0 && path.is_file()) {
            let mut excerpt = Vec::new();
            let _ =
                std::fs::File::open(path).and_then(|file| file.take(REDIRECTED_EXCERPT + 1).read_to_end(&mut excerpt));
            let mut text = String::from_utf8_lossy(&excerpt).into_owned();
            if excerpt.len() as u64 > REDIRECTED_EXCERPT {
                text.push_str("\n...");
            }
            self.frame(&format!("redirected output from '{}'", path.display()), &text);
        }
        self.frame("command stdout", stdout);
        self.frame("command stderr", stderr);
        if status != 0 {
            if stdout.trim().is_empty() && stderr.trim().is_empty() {
                self.stdout.push_str("# note: command had no output on stdout or stderr\n");
            }
            let _ = writeln!(self.stdout, "# error: command failed with exit status: {status}");
        }
    }

    fn frame(&mut self, title: &str, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let _ = writeln!(self.stdout, "# .---{title:-<26}");
        for line in text.lines() {
            ["# | ", line, "\n"].into_iter().for_each(|part| self.stdout.push_str(part));
        }
        self.stdout.push_str("# `-----------------------------\n");
    }
}
