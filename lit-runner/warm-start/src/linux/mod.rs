//! Decides which commands start warm, and keeps their parents.

mod elf_file;
mod files;
mod huge_pages;
mod parent;
mod proc;

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Resource, getrlimit};

use crate::{Launch, Settings};
use elf_file::Program;
use files::{Version, Watchlist};
use huge_pages::HugePages;
use parent::{ForkError, Parent};

/// How often a worker starts a command cold before it makes a parent for it.
const COLD_STARTS: u64 = 2;
/// A test needs a parent for each call of a program. Those after this many are cold.
const MAX_CALLS_IN_TEST: u64 = 8;
const MAX_PARENTS: usize = 24;
const MAX_PARENTS_MEMORY: u64 = 256 << 20;
/// All workers' parents get one such share of the machine's memory, and the huge pages another.
const MEMORY_SHARES: u64 = 16;
/// Copying a program to huge pages costs about what it saves in this many forks.
const FORKS_WORTH_HUGE_PAGES: u64 = 100;
/// A worker guesses how many forks are to come once it has made this many.
const FORKS_BEFORE_GUESS: u64 = 8;

const PRELOADED_LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libpreload.so"));

/// Why a program cannot start warm.
struct Refusal(String);

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Refusal(reason.into())
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Refusal(error.to_string())
    }
}

/// A digest of all that a parent has seen of a command: the program, its name, its environment, and
/// whether it may load a plugin.
type Kind = u64;

/// The commands of one [`Kind`] so far.
#[derive(Default)]
struct Calls {
    in_all: u64,
    last_test: u64,
    in_last_test: u64,
    is_refused: bool,
}

/// A program that has been inspected.
struct Known {
    /// `None` if it always starts cold.
    program: Option<Program>,
    forks: u64,
    is_worth_huge_pages: bool,
}

impl Known {
    fn is_suitable(&self, launch: &Launch) -> bool {
        self.program.as_ref().is_some_and(|program| program.is_built_on_llvm || launch.is_named)
    }
}

struct Idle {
    kind: Kind,
    program: PathBuf,
    parent: Parent,
    files: Watchlist,
    last_test: u64,
}

/// Make one before forking the workers. Each then has parents of its own, which end when it does.
pub struct WarmStart {
    settings: Settings,
    began: SystemTime,
    huge_pages: HugePages,
    /// Written when the first parent needs it.
    library: Option<File>,
    hasher: RandomState,
    programs: HashMap<PathBuf, Known>,
    /// The libraries that are known to be without sanitizers and coverage.
    plain_libraries: HashSet<Version>,
    calls: HashMap<Kind, Calls>,
    /// The one that was used longest ago is first.
    parents: Vec<Idle>,
    test: u64,
}

impl WarmStart {
    /// `None` if no program can start warm here.
    pub fn new(settings: Settings) -> Option<WarmStart> {
        // Our files in memory count against a limit on the size of files.
        if getrlimit(Resource::Fsize).current.is_some() || Path::new("/etc/ld.so.preload").exists() {
            return None;
        }
        Some(WarmStart {
            settings,
            began: SystemTime::now(),
            huge_pages: HugePages::new().ok()?,
            library: None,
            hasher: RandomState::new(),
            programs: HashMap::new(),
            plain_libraries: HashSet::new(),
            calls: HashMap::new(),
            parents: Vec::new(),
            test: 0,
        })
    }

    /// No parent is forked twice between two calls of this, or a test would see the same addresses twice.
    pub fn begin_test(&mut self) {
        self.test += 1;
    }

    /// The id of a child process that runs the command, or `None` if it must start cold.
    pub fn start(&mut self, launch: &Launch) -> Option<i32> {
        if self.programs.get(launch.program).is_some_and(|known| !known.is_suitable(launch)) {
            return None;
        }
        let variables = self.shared_variables(launch);
        let kind = self.hasher.hash_one((launch.program, &launch.args[0], variables, may_load_plugin(launch)));
        let calls = self.calls.entry(kind).or_default();
        if calls.last_test != self.test {
            (calls.last_test, calls.in_last_test) = (self.test, 0);
        }
        calls.in_all += 1;
        calls.in_last_test += 1;
        if calls.is_refused
            || (calls.in_all <= COLD_STARTS && !launch.is_named)
            || calls.in_last_test > MAX_CALLS_IN_TEST
            || launch.env.keys().any(watches_start_up)
            || !self.inspect(launch).is_suitable(launch)
        {
            return None;
        }
        self.fork(launch, kind).unwrap_or_else(|Refusal(reason)| {
            self.calls.entry(kind).or_default().is_refused = true;
            (self.settings.on_refusal)(launch.program, &reason);
            None
        })
    }

    /// Ends every parent, and gives their programs. Until then, none of those can be opened to write.
    pub fn end_parents(&mut self) -> Vec<PathBuf> {
        self.parents.drain(..).map(|idle| idle.program).collect()
    }

    fn inspect(&mut self, launch: &Launch) -> &Known {
        self.programs.entry(launch.program.to_owned()).or_insert_with(|| {
            let inspected = Program::inspect(launch.program, self.began);
            if let (Err(Refusal(reason)), true) = (&inspected, launch.is_named) {
                (self.settings.on_refusal)(launch.program, reason);
            }
            Known { program: inspected.ok(), forks: 0, is_worth_huge_pages: false }
        })
    }

    fn shared_variables<'a>(&self, launch: &Launch<'a>) -> Vec<(&'a OsString, &'a OsString)> {
        let is_per_test = |name: &OsString| self.settings.per_test_variables.iter().any(|per_test| name == per_test);
        launch.env.iter().filter(|(name, _)| !is_per_test(name)).collect()
    }

    /// Forks a parent that this test has not used, which may have to be started first.
    fn fork(&mut self, launch: &Launch, kind: Kind) -> Result<Option<i32>, Refusal> {
        let Some(request) = parent::Command::new(launch) else { return Ok(None) };
        let unused = self.parents.iter().rposition(|idle| idle.kind == kind && idle.last_test != self.test);
        let mut idle = match unused.map(|index| self.parents.remove(index)) {
            Some(idle) if idle.files.is_unchanged(launch.folder) => idle,
            // Perhaps it is only this folder that has other libraries. If not, the next parent is refused.
            Some(_) => return Ok(None),
            None => self.start_parent(launch, kind)?,
        };
        if let Some(known) = self.programs.get_mut(launch.program) {
            known.forks += 1;
            let tests_left = (self.settings.tests as u64).saturating_sub(self.test * self.settings.workers as u64);
            let forks_left = tests_left * known.forks / self.test.max(1);
            known.is_worth_huge_pages |= known.forks >= FORKS_BEFORE_GUESS && forks_left >= FORKS_WORTH_HUGE_PAGES;
            if known.is_worth_huge_pages {
                idle.parent.move_code(&self.huge_pages);
            }
        }
        match idle.parent.fork(&request) {
            Ok(pid) => {
                self.parents.push(Idle { last_test: self.test, ..idle });
                Ok(Some(pid))
            }
            Err(ForkError::ParentDied) => Ok(None),
            Err(ForkError::ChildGaveUp) => Err("this system cannot give a fork its own arguments".into()),
        }
    }

    fn start_parent(&mut self, launch: &Launch, kind: Kind) -> Result<Idle, Refusal> {
        let variables = self.shared_variables(launch);
        let Some(Known { program: Some(program), .. }) = self.programs.get(launch.program) else {
            unreachable!("only a program that was found suitable gets here")
        };
        if Version::of(launch.program) != Some(program.version) {
            return Err(files::CHANGED.into());
        }
        let library = match &mut self.library {
            Some(library) => library,
            empty => empty.insert(write_library()?),
        };
        let start = |binds_now| Parent::start(launch, &variables, &proc::path_of(library), binds_now);
        // Binding fails if a function is missing, even one that is never called.
        let bound = (program.is_built_on_llvm && !may_load_plugin(launch)).then(|| start(true));
        let (parent, libraries) = bound.and_then(Result::ok).map_or_else(|| start(false), Ok)?;
        let files = Watchlist::new(launch, program, &libraries, self.began)?;
        for path in libraries.iter().map(|library| launch.folder.join(library)) {
            let version = Version::of(&path).ok_or(files::CHANGED)?;
            if !self.plain_libraries.contains(&version) {
                elf_file::check_library(&path)?;
                self.plain_libraries.insert(version);
            }
        }
        self.make_room(parent.memory())?;
        Ok(Idle { kind, program: launch.program.to_owned(), parent, files, last_test: 0 })
    }

    fn memory_for_parents(&self) -> u64 {
        MAX_PARENTS_MEMORY.min(proc::memory_limit() / MEMORY_SHARES / self.settings.workers.max(1) as u64)
    }

    /// Ends the parents that were used longest ago, until one more fits that takes `memory`.
    fn make_room(&mut self, memory: u64) -> Result<(), Refusal> {
        let room = self.memory_for_parents().checked_sub(memory).ok_or("it takes too much memory before main")?;
        while self.parents.len() >= MAX_PARENTS
            || self.parents.iter().map(|idle| idle.parent.memory()).sum::<u64>() > room
        {
            self.parents.remove(0);
        }
        Ok(())
    }
}

/// A parent that has bound all its functions binds a plugin's at once too, where a cold start waits for each call.
fn may_load_plugin(launch: &Launch) -> bool {
    launch.args[1..]
        .iter()
        .any(|arg| [".so", "plugin", "-load"].iter().any(|sign| arg.to_string_lossy().contains(sign)))
}

/// Whether the variable makes the loader, or a profiler, do something in each new process.
fn watches_start_up(name: &OsString) -> bool {
    let name = name.as_bytes();
    name == b"LLVM_PROFILE_FILE"
        || (name.starts_with(b"LD_") && !matches!(name, b"LD_LIBRARY_PATH" | b"LD_RUN_PATH" | b"LD_BIND_NOW"))
}

/// A file in memory needs no cleaning up, and no folder from which programs may run.
fn write_library() -> Result<File, Refusal> {
    let mut file = memory_file("lit-warm-start")?;
    file.write_all(PRELOADED_LIBRARY)?;
    // If the loader cannot preload a library it goes on without, and would run `main`.
    proc::check_loadable(&file)?;
    Ok(file)
}

fn memory_file(name: &str) -> io::Result<File> {
    Ok(memfd_create(name, MemfdFlags::CLOEXEC)?.into())
}
