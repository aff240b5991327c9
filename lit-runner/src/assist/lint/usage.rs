//! How the tests use each file, by their RUN lines.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use relit_filecheck::Options;
use relit_filecheck::tools::FileCheckArgs;

use crate::execute::{self, saved_form};
use crate::paths;
use crate::runtime::Runtime;
use crate::script::{Script, Step, find_directives};
use crate::shell::{Dialect, is_python_file_check, syntax};
use crate::suite::Test;

pub type Files = BTreeMap<PathBuf, Usage>;

#[derive(Default)]
pub struct Usage {
    pub is_test: bool,
    /// Whether it is the check file of another test.
    pub is_shared: bool,
    /// The options of each FileCheck that has it as its check file.
    pub runs: Vec<Options>,
    /// Whether FileCheck may also read it in a way that we cannot follow.
    pub has_hidden_runs: bool,
    pub verifies_diagnostics: bool,
    /// Other tools may verify diagnostics without being asked.
    pub runs_opt_tool: bool,
    pub is_split: bool,
    pub script_error: Option<String>,
}

pub fn of(tests: &[Test], runtime: &Runtime) -> Files {
    let mut files = Files::new();
    for test in tests.iter().filter(|test| test.source_path().is_file()) {
        let script_error = note_usage(test, runtime, &mut files).err();
        let usage = files.entry(test.source_path()).or_default();
        (usage.is_test, usage.script_error) = (true, script_error);
    }
    files
}

/// Records which files the commands of `test` check, and how.
fn note_usage(test: &Test, runtime: &Runtime, files: &mut Files) -> Result<(), String> {
    let (source_path, (cwd, temp_base)) = (test.source_path(), test.exec_paths());
    let source = execute::read_source(test)?;
    if saved_form::has_bare_carriage_returns(&source) {
        return Err(saved_form::BARE_CARRIAGE_RETURNS.into());
    }
    let script = execute::parse(&source, &test.config)?;
    // RUN lines below `END.` belong to tests that this one holds, as do the directives that they check.
    let directives = find_directives(&source, &["END.", "RUN:"]);
    let mut below_end = directives.iter().skip_while(|(_, keyword, _)| *keyword != "END.");
    files.entry(source_path.clone()).or_default().has_hidden_runs |=
        below_end.any(|(_, keyword, _)| *keyword == "RUN:");
    let mut lines = execute::command_lines(test, &with_conditions(&script, "true"), &source_path, &temp_base)?;
    lines.extend(execute::command_lines(test, &with_conditions(&script, "!true"), &source_path, &temp_base)?);
    lines.sort_by(|a, b| a.text.cmp(&b.text));
    lines.dedup_by(|a, b| a.text == b.text);
    for line in &lines {
        let usage = files.entry(source_path.clone()).or_default();
        usage.verifies_diagnostics |=
            line.text.contains("-verify-diagnostic") || line.text.contains("-verify_diagnostics");
        usage.runs_opt_tool |= line.text.split(' ').any(|word| word.ends_with("-opt") || word.ends_with("opt-tool"));
        usage.is_split |= line.text.contains("-split-input-file");
        let pipelines = syntax::parse(&line.text, Dialect::Lit);
        usage.has_hidden_runs |= pipelines.is_err() && line.text.contains("FileCheck");
        for command in pipelines.iter().flatten().flat_map(|pipeline| &pipeline.commands) {
            let words = command.words.iter().map(|word| word.text.as_str()).skip_while(|word| !names_file_check(word));
            let args: Vec<OsString> = words.map(Into::into).collect();
            let checked = FileCheckArgs::parse(&args, None).ok().and_then(|parsed| {
                let perl_escapes = knows_perl_escapes(args.first()?.as_ref(), test, runtime);
                Some((paths::normalize(&cwd.join(parsed.check_file?)), Options { perl_escapes, ..parsed.options }))
            });
            match checked {
                Some((path, options)) if path.is_file() && !path.starts_with(temp_base.parent().unwrap_or(&cwd)) => {
                    let is_shared = path != source_path;
                    let usage = files.entry(path).or_default();
                    usage.is_shared |= is_shared;
                    usage.runs.push(options);
                }
                // A check file that the test makes, as split-file does, is most likely made of this one.
                Some((_, options)) => files.entry(source_path.clone()).or_default().runs.push(options),
                None => {
                    let mentions = command
                        .words
                        .iter()
                        .any(|word| word.text.contains("FileCheck ") || names_file_check(&word.text));
                    files.entry(source_path.clone()).or_default().has_hidden_runs |= mentions;
                }
            }
        }
    }
    Ok(())
}

/// Also true of a wrapper, or of a substitution that this config lacks.
fn names_file_check(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or_default().trim_start_matches(['%', '{']);
    name.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("filecheck")) && !name.contains([' ', '='])
}

/// `script` with every `%if` given one answer, since a prefix may be in use only on another machine.
fn with_conditions(script: &Script, condition: &str) -> Script {
    let mut steps = script.steps.clone();
    for step in &mut steps {
        let Step::Run(line) = step else { continue };
        let mut parts = line.text.split("%if ");
        let first = parts.next().unwrap_or_default().to_owned();
        line.text =
            parts.fold(first, |text, part| format!("{text}%if {condition} {}", &part[part.find("%{").unwrap_or(0)..]));
    }
    Script { steps, ..Script::default() }
}

/// One that is not installed here is taken for PyPI's.
fn knows_perl_escapes(program: &Path, test: &Test, runtime: &Runtime) -> bool {
    let installed = || {
        let search_path = runtime.environment(&test.config).ok()?.get(std::ffi::OsStr::new("PATH"))?;
        Some(paths::find_program(program.as_ref(), search_path, &test.exec_paths().0)?.0)
    };
    program.ends_with("filecheck") && installed().is_none_or(|path| is_python_file_check(&path))
}
