//! Any regex on any input. The first line break parts the two.
#![no_main]

use relit_filecheck::{CheckFile, Detail, Options, RunOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(end) = data.iter().position(|&byte| byte == b'\n') else { return };
    let (regex, input) = (&data[..end], &data[end + 1..]);
    for (before, after) in [("CHECK: {{", "}}\n"), ("CHECK: [[X:", "]][[Y:.*]]\n"), ("CHECK: [[X:", "]][[X]]\n")] {
        let text = [before.as_bytes(), regex, after.as_bytes()].concat();
        let Ok(checks) = CheckFile::parse("checks", text, Options::default()) else { continue };
        let run = checks.run(&checks.input("input", input), RunOptions { detail: Detail::Matches, keep_going: false });
        for event in run.events {
            let Some(found) = event.outcome.found() else { continue };
            assert!(event.captures.iter().all(|it| found.start <= it.value.start && it.value.end <= found.end));
        }
    }
});
