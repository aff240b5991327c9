//! Any check file and input, through the program, the explanation and the lint.
//!
//! The first two bytes choose the flags, and the first `~` parts the check file from the input.
#![no_main]

use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;

use relit_filecheck::{Options, lint, tools};
use relit_support::{Environment, Invocation};
use tempfile::NamedTempFile;

const FLAGS: [&str; 12] = [
    "-vv",
    "--color",
    "--dump-input=never",
    "--match-full-lines",
    "--strict-whitespace",
    "--ignore-case",
    "--enable-var-scope",
    "--allow-deprecated-dag-overlap",
    "--implicit-check-not=z",
    "--check-prefixes=CHECK,B",
    "-DX=a",
    "-D#N=1",
];

static CHECK_FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

fn file_check(args: &[OsString], mut input: &[u8]) -> u8 {
    tools::file_check(&mut Invocation {
        args,
        env: Environment::Given(&Default::default()),
        cwd: Path::new(""),
        stdin: &mut input,
        stdout: &mut std::io::sink(),
        stderr: &mut Vec::new(),
        stdout_is_terminal: false,
        stderr_is_terminal: false,
    })
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&switches, data)) = data.split_first_chunk() else { return };
    let (checks, input) = data.split_at(data.iter().position(|&byte| byte == b'~').unwrap_or(0));
    lint::check_file(checks, &[Options::default()]);
    _ = tools::split_parts(data);

    std::os::unix::fs::FileExt::write_all_at(CHECK_FILE.as_file(), checks, 0).unwrap();
    CHECK_FILE.as_file().set_len(checks.len() as u64).unwrap();
    let flags = FLAGS.iter().zip(0..).filter(|(_, bit)| u16::from_le_bytes(switches) >> bit & 1 == 1);
    let mut args = vec!["FileCheck".into(), CHECK_FILE.path().into()];
    args.extend(flags.map(|(flag, _)| OsString::from(flag)));
    let code = file_check(&args, input);
    args.push("--explain".into());
    assert_eq!(file_check(&args, input), code, "an explanation changed the verdict");
});
