//! The `count` program.

use std::io::{self, Write};

use relit_support::{Invocation, describe_io_error};

/// `count <n>`: passes if standard input has exactly that many line breaks.
pub fn count(invocation: &mut Invocation) -> u8 {
    let expected = match invocation.args {
        [_, number] => number.to_str().and_then(|number| number.trim_start().parse::<u64>().ok()),
        _ => None,
    };
    let mut lines = LineCounter(0);
    let (code, complaint) = match expected.map(|expected| (expected, io::copy(invocation.stdin, &mut lines))) {
        None => (2, "usage: count <expected line count>".into()),
        Some((_, Err(error))) => (3, format!("count: error reading stdin: {}", describe_io_error(&error))),
        Some((expected, _)) if expected != lines.0 => (1, format!("Expected {expected} lines, got {}.", lines.0)),
        Some(_) => return 0,
    };
    _ = writeln!(invocation.stderr, "{complaint}");
    code
}

struct LineCounter(u64);

impl Write for LineCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += memchr::memchr_iter(b'\n', bytes).count() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
