//! Runs one call with both programs, and keeps the score.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use relit_support::{Environment, Invocation};
use tempfile::TempDir;

/// LLVM's matcher loops on some back-references.
const PATIENCE: Duration = Duration::from_secs(5);
const SHOWN_PER_KIND: usize = 20;
const SHOWN_BYTES: usize = 600;

#[derive(Clone)]
pub struct Call {
    pub folder: PathBuf,
    pub args: Vec<OsString>,
    pub input: Vec<u8>,
}

#[derive(PartialEq)]
pub struct Answer {
    pub code: u8,
    pub report: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    /// With this exit code.
    Agree(u8),
    /// LLVM's program crashed or hung.
    NoAnswer,
    /// The case meets a difference that the manual lists.
    KnownDifference(&'static str),
    ReportsDiffer,
    VerdictsDiffer,
}

pub struct Judge {
    llvm: PathBuf,
    scratch: TempDir,
    score: BTreeMap<Finding, usize>,
}

impl Judge {
    pub fn new(llvm: PathBuf) -> io::Result<Judge> {
        Ok(Judge { llvm, scratch: tempfile::tempdir()?, score: BTreeMap::new() })
    }

    /// A call on a check file with this text. It is valid until the next one is made.
    pub fn call(&self, checks: &str, input: &str, flags: &[String]) -> io::Result<Call> {
        fs::write(self.scratch.path().join("checks"), checks)?;
        let args = ["checks"].into_iter().chain(flags.iter().map(String::as_str)).map(OsString::from).collect();
        Ok(Call { folder: self.scratch.path().into(), args, input: input.into() })
    }

    pub fn ours(&self, call: &Call) -> Answer {
        let args: Vec<_> = [OsString::from("FileCheck")].into_iter().chain(call.args.iter().cloned()).collect();
        let mut report = Vec::new();
        let code = relit_filecheck::tools::file_check(&mut Invocation {
            args: &args,
            env: Environment::Given(&BTreeMap::new()),
            cwd: &call.folder,
            stdin: &mut &call.input[..],
            stdout: &mut io::sink(),
            stderr: &mut report,
            stdout_is_terminal: false,
            stderr_is_terminal: false,
        });
        Answer { code, report }
    }

    pub fn llvm(&self, call: &Call) -> io::Result<Option<Answer>> {
        let (input, report) = (self.scratch.path().join("input"), self.scratch.path().join("report"));
        fs::write(&input, &call.input)?;
        let mut child = Command::new(&self.llvm)
            .arg0("FileCheck")
            .args(&call.args)
            .current_dir(&call.folder)
            .env_clear()
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .stdin(File::open(input)?)
            .stdout(Stdio::null())
            .stderr(File::create(&report)?)
            .spawn()?;
        let start = Instant::now();
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if start.elapsed() > PATIENCE => child.kill()?,
                None => {}
            }
            std::thread::sleep(Duration::from_micros(300));
        };
        status.code().map(|code| Ok(Answer { code: code as u8, report: fs::read(&report)? })).transpose()
    }

    /// Scores `call`. If the answers differ, `excuse` may name a known difference from ours and LLVM's.
    pub fn compare(
        &mut self,
        call: &Call,
        excuse: impl Fn(&Answer, &Answer) -> Option<&'static str>,
    ) -> io::Result<()> {
        let ours = self.ours(call);
        let Some(llvm) = self.llvm(call)? else {
            self.count(Finding::NoAnswer);
            return Ok(());
        };
        let finding = match () {
            () if ours == llvm => Finding::Agree(ours.code),
            () if let Some(name) = excuse(&ours, &llvm) => Finding::KnownDifference(name),
            () if ours.code == llvm.code => Finding::ReportsDiffer,
            () => Finding::VerdictsDiffer,
        };
        if self.count(finding) <= SHOWN_PER_KIND && finding >= Finding::ReportsDiffer {
            show(finding, call, &ours, &llvm);
        }
        Ok(())
    }

    pub fn count(&mut self, finding: Finding) -> usize {
        let count = self.score.entry(finding).or_default();
        *count += 1;
        *count
    }

    /// Prints the score. True if there was no unknown difference.
    pub fn summarize(&self) -> bool {
        self.score.iter().for_each(|(finding, count)| println!("{count:>8} {finding:?}"));
        self.score.keys().all(|&finding| finding < Finding::ReportsDiffer)
    }
}

fn show(finding: Finding, call: &Call, ours: &Answer, llvm: &Answer) {
    let clip = |text: &[u8]| text[..text.len().min(SHOWN_BYTES)].escape_ascii().to_string();
    println!("{finding:?}: {:?}", call.args);
    if let Ok(checks) = fs::read(call.folder.join(Path::new("checks"))) {
        println!("  checks: {}\n  input:  {}", clip(&checks), clip(&call.input));
    }
    let lines = |answer: &Answer| answer.report.split(|&byte| byte == b'\n').map(clip).collect::<Vec<_>>();
    let same = lines(ours).iter().zip(lines(llvm)).take_while(|(ours, llvm)| *ours == llvm).count();
    for (name, answer) in [("ours", ours), ("LLVM", llvm)] {
        let lines = lines(answer);
        println!("  {name} ({}): {}", answer.code, lines[same.min(lines.len())..lines.len().min(same + 3)].join(" ⏎ "));
    }
}
