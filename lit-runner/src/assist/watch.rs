//! `--watch`: reruns the tests that a change affects.
//!
//! Each round is a new lit process, so it sees new tests, changed configs and rebuilt built-in tools. A round records
//! the state of every file that the tests depend on, and runs only those for which one differs from the round before.
//! The watching process just waits for a difference.
//!
//! It looks for one by polling, which also works on network and container mounts, where the system sends no events.
//! `notify` would not replace the recorded states, and measured 14 s of CPU in a clean build.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::console::say;
use crate::discovery::Discovered;
use crate::error::{Error, OrCannot, Result};
use crate::execute::Unresolved;
use crate::runtime::Runtime;
use crate::suite::Test;
use crate::tools::Resolved;
use crate::{execute, names, os, paths};

const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// For each path, a value that changes when the file does.
type Stamps = BTreeMap<String, String>;

fn stamp(path: &str) -> String {
    std::fs::metadata(names::decode(path))
        .map_or(String::new(), |file| format!("{} {} {}.{}", file.ino(), file.len(), file.mtime(), file.mtime_nsec()))
}

fn restamp(stamps: &Stamps) -> Stamps {
    stamps.keys().map(|path| (path.clone(), stamp(path))).collect()
}

fn read_stamps(file: &Path) -> Option<Stamps> {
    serde_json::from_slice(&std::fs::read(file).ok()?).ok()
}

/// Runs rounds until the user stops it.
pub fn run(runtime: &Runtime) -> Result<u8> {
    if runtime.options.python_on_stdin {
        return Err(Error::Usage(
            "--watch needs the lit program itself, and this is a script that calls lit.main.main".into(),
        ));
    }
    let state_file = runtime.scratch().join("watch.json");
    let mut seen = Stamps::new();
    loop {
        let recorded = read_stamps(&state_file);
        let mut round = std::process::Command::new(runtime.toolbox.own_program());
        round.arg("--watch-round").arg(&state_file).args(std::env::args_os().skip(1));
        let status = wait_for(round.spawn().map_err(Error::system("start lit again"))?);
        match read_stamps(&state_file) {
            None => return Ok(status),
            // The round ended early, as on a broken config.
            stamps if stamps == recorded => {}
            Some(stamps) => seen = stamps,
        }
        if status != NOTHING_AFFECTED && os::interruption().is_none() {
            say("\nWatching for changes; Ctrl-C ends it.");
        }
        // Wait for a change, and then for the editor or the linker to finish.
        let (mut current, mut has_changed) = (seen, false);
        seen = loop {
            let started = Instant::now();
            let now = restamp(&current);
            if has_changed && now == current {
                break now;
            }
            (has_changed, current) = (has_changed || now != current, now);
            let _ = os::poll(&[os::interruption_fd()], Some(POLL_INTERVAL.max(started.elapsed() * 10)));
            if os::interruption().is_some() {
                return Ok(status);
            }
        };
    }
}

fn wait_for(mut round: std::process::Child) -> u8 {
    while let Ok(None) = round.try_wait() {
        if let Some(signal) = os::interruption() {
            _ = rustix::process::kill_process(os::Pid::from_child(&round), signal);
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    round.wait().ok().and_then(|status| status.code()).map_or(1, |code| code as u8)
}

/// The exit code of a round that had nothing to run.
pub const NOTHING_AFFECTED: u8 = 3;

/// In a round: keeps those of `selected` that depend on something new or changed, and records the present state.
pub fn keep_affected(
    selected: &mut Vec<usize>,
    found: &Discovered,
    state_file: &Path,
    runtime: &Runtime,
) -> Result<()> {
    let before = read_stamps(state_file).unwrap_or_default();
    let mut now = Stamps::new();
    let mut is_changed = |path: &Path| {
        let path = names::encode(path);
        before.get(&path) != Some(now.entry(path.clone()).or_insert_with(|| stamp(&path)))
    };
    // A folder's stamp only wakes the watcher, which is how a new test is found.
    for folder in &found.folders {
        is_changed(folder);
    }
    let changed_configs: Vec<&PathBuf> = found.config_files.iter().filter(|file| is_changed(file)).collect();
    let mut programs = HashMap::new();
    selected.retain(|&index| {
        let test = &found.tests[index];
        let governs = |file: &&PathBuf| {
            let is_local = file.file_name().is_some_and(|name| name.to_string_lossy().contains(".local."));
            !is_local || file.parent().is_some_and(|folder| test.source_path().starts_with(folder))
        };
        dependencies(test, runtime, &mut programs).iter().filter(|path| is_changed(path)).count() > 0
            || changed_configs.iter().any(governs)
    });
    let state = serde_json::to_vec(&now).unwrap_or_default();
    Ok(relit_support::replace_file(state_file, |file| file.write_all(&state)).or_cannot("write", state_file)?)
}

/// The test's file, and the programs and source files that its commands name.
fn dependencies(
    test: &Test,
    runtime: &Runtime,
    programs: &mut HashMap<(usize, String), Option<PathBuf>>,
) -> Vec<PathBuf> {
    let (source, (cwd, temp_base), config) = (test.source_path(), test.exec_paths(), &test.config);
    let script = execute::read_source(test).map_err(Unresolved::File).and_then(|text| execute::parse(&text, config));
    let lines = script
        .ok()
        .and_then(|script| execute::command_lines(test, &script, &source, &temp_base).ok())
        .unwrap_or_default();
    // A GoogleTest batch has a path below its program's.
    let mut found: Vec<PathBuf> =
        source.ancestors().find(|path| path.exists()).map(Path::to_owned).into_iter().collect();
    let words = lines.iter().flat_map(|line| shlex::split(&line.text).unwrap_or_default()).collect::<Vec<_>>();
    for word in words
        .iter()
        .flat_map(|word| word.split(['=', ',', ';', '|', '<', '>']))
        .map(|word| word.strip_prefix("-I").unwrap_or(word))
    {
        let path = paths::normalize(names::decode(word).as_ref());
        if word.starts_with('/') && !path.starts_with(temp_base.parent().unwrap_or(&cwd)) && !word.starts_with("/dev/")
        {
            add_source(path, &source, &test.suite.source_root, &mut found);
        }
        let resolve = || match runtime.toolbox.resolve(
            word.as_ref(),
            config.environment.get(OsStr::new("PATH")),
            &cwd,
            &runtime.forced_tools(config),
        )? {
            Resolved::Builtin(_) => Some(runtime.toolbox.own_program().to_owned()),
            Resolved::External(path) => Some(path),
        };
        if !word.is_empty() && !word.starts_with(['-', '/']) {
            found.extend(
                programs.entry((std::rc::Rc::as_ptr(config).addr(), word.to_owned())).or_insert_with(resolve).clone(),
            );
        }
    }
    found
}

/// Adds a file, or the files in a folder of inputs.
fn add_source(path: PathBuf, test_file: &Path, root: &Path, found: &mut Vec<PathBuf>) {
    if !path.is_dir() {
        found.push(path);
    } else if path.starts_with(root) && !test_file.starts_with(&path) && !path.is_symlink() {
        path.read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .for_each(|entry| add_source(entry.path(), test_file, root, found));
        found.push(path);
    }
}
