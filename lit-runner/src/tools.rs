//! Built-in tools: which commands lit may call as functions instead of starting a program.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use relit_support::{Invocation, Stamp, Tool};

use crate::error::{Error, Result};
use crate::paths;

/// Names the file that a tool creates, under `strict-tools` in bash, when it refuses its command line.
pub const REFUSAL_FILE_VARIABLE: &str = "LIT_REFUSAL_FILE";

/// A tool that is linked into lit.
#[derive(Clone, Copy)]
pub struct BuiltinTool {
    /// The name of its program, which is installed beside lit.
    pub name: &'static str,
    /// The other names that it answers to.
    pub aliases: &'static [&'static str],
    pub run: Tool,
    /// Whether it runs when no program of its name is on `PATH`.
    pub stands_in: bool,
    /// The exit code with which it refuses a command line, if it keeps one for that.
    pub refusal_code: Option<u8>,
}

impl BuiltinTool {
    pub(crate) fn refused(&self, status: i32) -> bool {
        self.refusal_code.is_some_and(|code| i32::from(code) == status)
    }

    /// Runs the tool in a lit that was started under the tool's name.
    pub(crate) fn run_as_program(&self, call: &mut Invocation) -> u8 {
        let status = (self.run)(call);
        if let Some(file) = call.env.get(REFUSAL_FILE_VARIABLE)
            && (self.refused(status.into()) || self.lacks_program(call))
        {
            let _ = std::fs::write(file, "");
        }
        status
    }

    fn lacks_program(&self, call: &Invocation) -> bool {
        let program = call.args[1..].iter().find(|arg| *arg != "--crash").filter(|_| self.name == "not");
        program.is_some_and(|name| {
            paths::find_program(name, &call.env.get("PATH").unwrap_or_default(), call.cwd).is_none()
        })
    }
}

/// FileCheck, not, count and split-file.
pub fn standard_tools() -> Vec<BuiltinTool> {
    use relit_filecheck::tools::{count, file_check, not, split_file};
    let tools: [(&str, Tool); 4] =
        [("FileCheck", file_check), ("not", not), ("count", count), ("split-file", split_file)];
    tools.map(|(name, run)| BuiltinTool { name, aliases: &[], run, stands_in: true, refusal_code: None }).into()
}

pub fn find(tools: &[BuiltinTool], name: &OsStr) -> Option<BuiltinTool> {
    tools.iter().find(|tool| name == tool.name || tool.aliases.iter().any(|alias| name == *alias)).copied()
}

pub enum Resolved {
    Builtin(BuiltinTool),
    External(PathBuf),
}

pub struct Toolbox {
    tools: Vec<BuiltinTool>,
    own_program: PathBuf,
    /// The device and inode of each program of this build.
    siblings: Vec<((u64, u64), BuiltinTool)>,
    own_identity: (u64, u64),
}

impl Toolbox {
    pub fn new(stamp: &Stamp, tools: &[BuiltinTool]) -> io::Result<Self> {
        let own_program = std::env::current_exe()?;
        let own = own_program.metadata()?;
        let sibling = |tool: &BuiltinTool| {
            let path = own_program.with_file_name(tool.name);
            let file = path.metadata().ok()?;
            (file.is_file() && stamp.is_in(&path)).then_some(((file.dev(), file.ino()), *tool))
        };
        let siblings = tools.iter().filter_map(sibling).collect();
        Ok(Toolbox { tools: tools.to_vec(), own_program, siblings, own_identity: (own.dev(), own.ino()) })
    }

    /// Lit's own program, which acts as a built-in tool when it is started under that tool's name.
    pub fn own_program(&self) -> &Path {
        &self.own_program
    }

    pub fn own_folder(&self) -> &Path {
        self.own_program.parent().unwrap_or(Path::new("/"))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.tools.iter().flat_map(|tool| tool.aliases.iter().copied().chain([tool.name]))
    }

    /// Checks that each of `names` is a built-in tool. `all` stands for every one.
    pub fn expand_names(&self, names: &[String]) -> Result<Vec<String>> {
        if let Some(unknown) = names.iter().find(|name| *name != "all" && find(&self.tools, name.as_ref()).is_none()) {
            return Err(Error::Usage(format!(
                "'{unknown}' is not a built-in tool; they are {}",
                self.names().collect::<Vec<_>>().join(", ")
            )));
        }
        Ok(if names.iter().any(|name| name == "all") {
            self.names().map(String::from).collect()
        } else {
            names.to_vec()
        })
    }

    pub fn resolve(
        &self,
        name: &OsStr,
        search_path: Option<&OsString>,
        cwd: &Path,
        forced: &[String],
    ) -> Option<Resolved> {
        let named = || find(&self.tools, Path::new(name).file_name()?);
        // A config's substitutions may have turned the name into a path.
        if forced.iter().any(|forced| Path::new(name).file_name() == Some(forced.as_ref())) {
            return named().map(Resolved::Builtin);
        }
        let Some((path, file)) = paths::find_program(name, search_path.map_or(OsStr::new(""), |path| path), cwd) else {
            return find(&self.tools, name).filter(|tool| tool.stands_in).map(Resolved::Builtin);
        };
        let identity = (file.dev(), file.ino());
        let sibling = self.siblings.iter().find(|(sibling, _)| *sibling == identity).map(|&(_, tool)| tool);
        let tool = sibling.or_else(|| named().filter(|_| identity == self.own_identity));
        Some(tool.map_or(Resolved::External(path), Resolved::Builtin))
    }

    /// `search_path` with links to the built-in tools, so that bash and other programs find what our shell does.
    /// The links go in a folder of `scratch`.
    pub fn extend_search_path(&self, search_path: &OsStr, forced: &[String], scratch: &Path) -> io::Result<OsString> {
        let is_missing = |name: &&str| paths::find_program(name.as_ref(), search_path, Path::new("/")).is_none();
        let missing: Vec<&str> =
            self.tools.iter().filter(|tool| tool.stands_in).map(|tool| tool.name).filter(is_missing).collect();
        let mut parts = vec![search_path.to_owned()];
        for (names, at) in [(missing, 1), (forced.iter().map(String::as_str).collect(), 0)] {
            if names.is_empty() {
                continue;
            }
            let hash = std::hash::BuildHasher::hash_one(
                &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(),
                &names,
            );
            let folder = scratch.join(format!("tools-{hash:x}"));
            std::fs::create_dir_all(&folder)?;
            for name in names {
                match std::os::unix::fs::symlink(&self.own_program, folder.join(name)) {
                    // Another worker was first.
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                    linked => linked?,
                }
            }
            parts.insert(at, folder.into());
        }
        Ok(parts.join(OsStr::new(":")))
    }
}
