//! Help with tests beyond their verdicts.

pub mod chunks {
    pub fn isolate(_: &[u8], _: usize, _: &std::path::Path) -> Result<std::path::PathBuf, String> {
        Err("FILE:LINE is not available yet".into())
    }
}
pub mod explain {
    pub struct Failure<'a> {
        pub test: &'a crate::suite::Test,
        pub source: &'a [u8],
        pub subject: &'a std::path::Path,
        pub job: &'a crate::execute::Job<'a>,
        pub run: &'a crate::shell::ScriptRun,
    }
    pub fn is_wanted(_: &crate::options::Options) -> bool {
        false
    }
    pub fn annotate(_: &mut crate::outcome::Outcome, _: &Failure) {}
}
pub mod lint {
    pub fn run(_: &crate::runtime::Runtime) -> Result<u8, String> {
        Err("--lint is not available yet".into())
    }
}
pub mod watch {
    pub fn run(_: crate::discovery::Discovered, _: &crate::runtime::Runtime) -> Result<u8, String> {
        Err("--watch is not available yet".into())
    }
}
pub mod update {
    pub fn execute(
        _: &crate::suite::Test,
        _: &crate::runtime::Runtime,
        _: crate::execute::Announce,
    ) -> crate::outcome::Outcome {
        crate::outcome::Outcome::new(crate::outcome::Code::UNRESOLVED, "--update-tests is not available yet")
    }
}
