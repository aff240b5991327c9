//! Keeps the start and the end of a stream, so that a test's output takes bounded memory.

use std::collections::VecDeque;
use std::io::{self, Write};

/// How much is kept from each end.
const KEPT: usize = 512 * 1024;

#[derive(Default)]
pub struct Capture {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    omitted: u64,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend_from_slice(head);
        let (skipped, rest) = rest.split_at(rest.len().saturating_sub(KEPT));
        let excess = (self.tail.len() + rest.len()).saturating_sub(KEPT);
        self.tail.drain(..excess);
        self.tail.extend(rest);
        self.omitted += (skipped.len() + excess) as u64;
    }

    pub fn push_str(&mut self, text: &str) {
        self.push(text.as_bytes());
    }

    pub fn into_text(mut self) -> String {
        if self.omitted > 0 {
            self.head.extend(format!("\n[... {} bytes omitted ...]\n", self.omitted).bytes());
        }
        self.head.extend(self.tail);
        String::from_utf8(self.head).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_survive() {
        let mut capture = Capture::default();
        capture.push(b"first");
        (0..3).for_each(|_| capture.push(&vec![b'.'; KEPT]));
        capture.push(b"last");
        let text = capture.into_text();
        assert!(text.starts_with("first") && text.ends_with("last"));
        assert!(text.contains(&format!("[... {} bytes omitted ...]", KEPT + 9)));
    }
}
