//! Baselines: records of what passed and what failed, against which a run may only get better.

mod file;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use relit_support::{descriptor_named, is_same_file, is_test_file, replace_file};

use super::{Dealt, Entry, Results};
use crate::error::{Error, OrCannot, Result};
use crate::options::{BaselineChoice, Options, Reports};
use crate::outcome::{Code, Outcome};
use crate::suite::{Suite, Test, full_name};
use crate::{names, paths, text_file};
pub use file::is_start_of_one;
use file::{BaselineFile, Listed};

/// The files that a run answers to.
#[derive(Default)]
pub struct Baseline(Vec<(Source, BaselineFile)>);

/// A baseline before it is parsed. Shards hand these on, since the machine that merges them may lack the files.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// The suites whose configs name it. None if the command line does.
    pub suites: BTreeSet<String>,
}

#[derive(Default)]
pub struct Comparison {
    pub regressions: Vec<String>,
    pub text: String,
}

/// Whether a baseline that a config names applies. It does not to a run that writes its results elsewhere.
fn is_wanted(path: &Path, reports: &Reports) -> bool {
    reports.baseline == BaselineChoice::Configured
        && reports.write_baseline.as_ref().is_none_or(|written| path.exists() && is_same_file(written, path))
}

impl Source {
    fn read(path: &Path, suites: BTreeSet<String>) -> Result<Source> {
        Ok(Source { path: paths::shorten(path).to_owned(), text: text_file::read(path)?, suites })
    }
}

impl Baseline {
    /// The baseline that the command line names, or else those that the suites do.
    pub fn load<'a>(suites: impl Iterator<Item = &'a Rc<Suite>>, reports: &Reports) -> Result<Baseline> {
        let mut files: BTreeMap<&Path, BTreeSet<String>> = BTreeMap::new();
        for suite in suites {
            if let Some(path) = &suite.baseline {
                files.entry(path).or_default().insert(suite.name.clone());
            }
        }
        let wanted = files.into_iter().filter(|(path, _)| is_wanted(path, reports));
        Baseline::of(wanted.map(|(path, suites)| Source::read(path, suites)), reports)
    }

    /// The baseline that the command line names, or else those that shards ran against, as they are now if they are here.
    pub fn inherit(sources: Vec<Source>, reports: &Reports) -> Result<Baseline> {
        // The file that is to be rewritten may be one of them, seen from another folder.
        let written = reports.write_baseline.as_ref().filter(|path| path.is_file() && descriptor_named(path).is_none());
        let written = written.map(|path| Source::read(path, BTreeSet::new())).transpose()?;
        let relocate = |source: Source| match &written {
            Some(written) if written.text == source.text => Source { path: written.path.clone(), ..source },
            _ => source,
        };
        let applies = |source: &Source| match source.suites.is_empty() {
            true => reports.baseline == BaselineChoice::Configured,
            false => is_wanted(&source.path, reports),
        };
        let refresh =
            |source: Source| if source.path.is_file() { Source::read(&source.path, source.suites) } else { Ok(source) };
        Baseline::of(sources.into_iter().map(relocate).filter(applies).map(refresh), reports)
    }

    fn of(sources: impl Iterator<Item = Result<Source>>, reports: &Reports) -> Result<Baseline> {
        let named = match &reports.baseline {
            BaselineChoice::Named(path) => Some(Source::read(path, BTreeSet::new())),
            _ => None,
        };
        let parse = |source: Source| BaselineFile::parse(&source.path, &source.text).map(|file| (source, file));
        sources.chain(named).map(|source| parse(source?)).collect::<Result<_>>().map(Baseline)
    }

    /// The files that are of version 1, and so no true ratchet.
    pub fn lacking_passes(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|(_, file)| !file.lists_passes).map(|(source, _)| &*source.path)
    }

    pub fn sources(&self) -> Vec<Source> {
        self.0.iter().map(|(source, _)| source.clone()).collect()
    }

    pub fn applies(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_from(&self, path: &Path) -> bool {
        self.0.iter().any(|(source, _)| is_same_file(&source.path, path))
    }

    pub fn accepts_failure(&self, suite: &str, path: &str) -> bool {
        let key = (suite.to_owned(), names::show(path).into_owned());
        self.0.iter().filter_map(|(_, file)| file.tests.get(&key)).flatten().any(|code| code.is_failure)
    }

    /// Whether `outcome` is a failure that the baseline has. That of a batch is if those of its cases are.
    pub fn knows(&self, test: &Test, outcome: &Outcome) -> bool {
        let mut failed_cases = outcome.details().parts.iter().filter(|(_, case)| case.code.is_failure);
        outcome.code.is_failure
            && match outcome.details().is_batch {
                true => failed_cases.all(|(path, _)| self.accepts_failure(&test.suite.name, path)),
                false => self.accepts_failure(&test.suite.name, &test.path),
            }
    }

    pub fn compare(&self, results: &Results) -> Comparison {
        if !self.applies() {
            return Comparison::default();
        }
        let (found, mut changes) = (Found::in_run(results), Changes::default());
        for (source, file) in &self.0 {
            changes.add(source, file, &found, results);
        }
        let Changes { gained, stopped, vanished, notes } = changes;
        let mut text = String::new();
        for (heading, list) in [
            (format!("Newly Passing Tests ({}), which --write-baseline will record", gained.len()), &gained),
            (format!("No Longer Passing Tests ({}), which passed in the baseline", stopped.len()), &stopped),
            ("Vanished Tests, which the baseline has and this run lacks".into(), &vanished),
        ] {
            text.extend((!list.is_empty()).then(|| format!("\n{heading}:\n  {}\n", list.join("\n  "))));
        }
        text.extend(notes.iter().map(|note| format!("\nnote: {note}\n")));
        let stopped = stopped.iter().map(|test| format!("no longer passes: {test}"));
        Comparison {
            regressions: stopped.chain(vanished.iter().map(|test| format!("vanished: {test}"))).collect(),
            text,
        }
    }
}

/// The entries of a run by name, and how many each suite has.
struct Found<'a> {
    tests: HashMap<(&'a str, &'a str), Vec<&'a Entry<'a>>>,
    counts: BTreeMap<&'a str, usize>,
}

impl<'a> Found<'a> {
    fn in_run(results: &'a Results) -> Self {
        let mut found = Found { tests: HashMap::with_capacity(results.entries.len()), counts: BTreeMap::new() };
        for entry in &results.entries {
            found.tests.entry(entry.key()).or_default().push(entry);
            *found.counts.entry(entry.suite).or_default() += 1;
        }
        found
    }
}

/// How a run differs from its baseline, as lines for the summary.
#[derive(Default)]
struct Changes {
    gained: Vec<String>,
    stopped: Vec<String>,
    vanished: Vec<String>,
    notes: Vec<String>,
}

impl Changes {
    fn add(&mut self, source: &Source, file: &BaselineFile, found: &Found, results: &Results) {
        let (scopes, shown_path) = (&results.scopes, source.path.display());
        let listed_suites: BTreeSet<&String> =
            file.tests.keys().map(|(suite, _)| suite).chain(file.counts.keys()).collect();
        // Suites may share a file that their configs name. One that it knows nothing of may have had another name.
        let expects_all = match source.suites.is_empty() {
            true => scopes.are_whole_suites(),
            false => source.suites.iter().any(|suite| scopes.covers(suite, "") && !listed_suites.contains(suite)),
        };
        let is_expected = |suite: &str, path: &str| expects_all || scopes.covers(suite, path);
        for ((suite, path), codes) in &file.tests {
            let entries = found.tests.get(&(suite, path)).map_or(&[][..], Vec::as_slice);
            if entries.is_empty() {
                let name = full_name(suite, path);
                let cause = text_file::look_alike(&name).filter(|_| !file.lists_passes);
                self.notes.extend(cause.map(|cause| format!("in {shown_path}, '{name}' has {cause}")));
                self.vanished.extend(is_expected(suite, path).then_some(name));
            } else if entries.len() < codes.len() && file.lists_passes && is_expected(suite, path) {
                self.vanished.push(full_name(suite, path));
            } else {
                self.add_test(codes, entries, results);
            }
        }
        for (suite, &had) in file.counts.iter().filter(|(suite, _)| is_expected(suite, "")) {
            let has = found.counts.get(suite.as_str()).copied().unwrap_or(0);
            self.vanished.extend((has < had).then(|| format!("{suite} has {has} tests, and had {had}")));
        }
    }

    fn add_test(&mut self, codes: &[Code], entries: &[&Entry], results: &Results) {
        let passed = codes.iter().filter(|code| code.is_pass()).count();
        let passes = entries.iter().filter(|entry| entry.outcome.code.is_pass()).count();
        // A test that the run chose and then had no time for has not passed either.
        let is_due = |entry: &&Entry| {
            let outcome = &entry.outcome;
            entry.dealt == Dealt::Here
                && (outcome.is_settled() || (outcome.code == Code::SKIPPED && !results.interrupted))
        };
        let is_mended =
            codes.iter().any(|code| code.is_failure) && entries.iter().all(|it| it.outcome.code.is_success());
        if (passes > passed || is_mended) && !results.not_executed {
            self.gained.push(entries[0].name());
        } else if passes < passed && entries.iter().all(is_due) {
            let others =
                entries.iter().filter(|entry| !entry.outcome.code.is_pass() && !entry.outcome.is_new_failure());
            self.stopped.extend(others.map(|entry| format!("{} (now {})", entry.name(), entry.outcome.code.name)));
        }
    }
}

fn read_to_rewrite(path: &Path) -> Result<BaselineFile> {
    match path.is_file() && descriptor_named(path).is_none() {
        true => BaselineFile::parse(path, &text_file::read(path)?),
        false => Ok(BaselineFile::default()),
    }
}

/// Refuses to write a baseline over a file that is none.
pub fn check_place(path: &Path) -> Result<()> {
    match read_to_rewrite(path) {
        Ok(file) if file.lists_passes || !file.tests.is_empty() || !file.counts.is_empty() => Ok(()),
        _ if is_test_file(path) => Err(Error::WouldReplace { path: path.to_owned(), what: "a test" }),
        read => read.map(drop),
    }
}

/// The code that a baseline has for a result. It holds only the standard ones, so that a slip of the pen is an error.
fn recorded_code(code: Code) -> Code {
    match code {
        _ if code.is_pass() => Code::PASS,
        // Only `--exclude-xfail` settles a test in this way.
        Code::EXCLUDED => Code::XFAIL,
        _ if Code::STANDARD.contains(&code) => code,
        _ => Code::FAIL,
    }
}

/// Records this run in `path`, and says so. What the file has of tests that did not run is kept.
pub fn write(path: &Path, results: &Results, options: &Options) -> Result<String> {
    if results.interrupted {
        return Err(Error::BaselineKept("the run was cut short"));
    } else if results.not_executed || options.dry_run {
        return Err(Error::BaselineKept("this was no real run"));
    } else if !results.errors.is_empty() {
        return Err(Error::BaselineKept("the run had errors"));
    }
    let (old, found, scopes) = (read_to_rewrite(path)?, Found::in_run(results), &results.scopes);
    let has_verdict =
        |entry: &&Entry| entry.outcome.is_settled() && entry.test.is_none_or(|test| test.chunk_line.is_none());
    let mut tests: Listed = old.tests.clone();
    tests.retain(|(suite, path), _| found.tests.contains_key(&(suite, path)) || !scopes.covers(suite, path));
    for (&(suite, path), entries) in found.tests.iter().filter(|(_, entries)| entries.iter().all(has_verdict)) {
        let codes = entries.iter().map(|entry| recorded_code(entry.outcome.code));
        tests.insert((suite.into(), path.into()), codes.collect());
    }
    let mut counts = old.counts.clone();
    counts.retain(|suite, _| !scopes.covers(suite, ""));
    for (&suite, &count) in found.counts.iter().filter(|(suite, _)| scopes.covers(suite, "")) {
        let listed = tests.range((suite.into(), String::new())..).take_while(|((other, _), _)| other == suite);
        counts.extend((listed.map(|(_, codes)| codes.len()).sum::<usize>() < count).then(|| (suite.into(), count)));
    }
    replace_file(path, |file| file.write_all(old.rewritten(&tests, &counts).as_bytes())).or_cannot("write", path)?;
    let count = |is_counted: fn(Code) -> bool| tests.values().flatten().filter(|&&code| is_counted(code)).count();
    let (failures, passes) = (count(|code| code.is_failure), count(Code::is_pass));
    Ok(format!("\nWrote {failures} known failures to {}, beside {passes} passes\n", path.display()))
}
