//! FileCheck's command line.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use clap::builder::ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::command_line::{self, EarlyExit, USAGE_ERROR, switch};
use crate::report::{DumpFilter, DumpOptions};
use crate::{Detail, Options};

/// The exit code for everything but a pass, a mismatch and an unreadable command line.
pub(super) const NO_VERDICT: u8 = 2;
const DEFAULT_CONTEXT: usize = 5;

/// When the input is dumped. Of several, the latest variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DumpWhen {
    Never,
    Fail,
    Always,
    Help,
}

/// A parsed `FileCheck` command line.
pub struct FileCheckArgs {
    pub check_file: Option<PathBuf>,
    /// `-` for standard input.
    pub input_file: PathBuf,
    pub options: Options,
    pub(super) explain: bool,
    pub(super) detail: Detail,
    pub(super) color: Option<bool>,
    pub(super) dump_when: DumpWhen,
    pub(super) dump: DumpOptions,
}

impl FileCheckArgs {
    /// `args` starts with the program's name. `environment_flags` is the value of `FILECHECK_OPTS`.
    pub fn parse(args: &[OsString], environment_flags: Option<&OsStr>) -> Result<FileCheckArgs, EarlyExit> {
        let usage_error = |text: &str| EarlyExit { text: format!("FileCheck: {text}"), code: USAGE_ERROR };
        let from_environment =
            environment_flags.map_or(Some(Vec::new()), |it| command_line::split_words(it.as_encoded_bytes()));
        let from_environment = from_environment.ok_or_else(|| usage_error("FILECHECK_OPTS has an unclosed quote"))?;
        let mut given = from_environment.into_iter().chain(args.iter().skip(1).cloned());

        // `-D` is glued to its value, `=` and all, which clap cannot express.
        let (mut flags, mut defines) = (vec![OsString::from("FileCheck")], Vec::new());
        while let Some(arg) = given.next() {
            let bytes = arg.as_encoded_bytes();
            match bytes.strip_prefix(b"-D").or_else(|| bytes.strip_prefix(b"--D")) {
                Some([]) => return Err(usage_error("for the -D option: requires a value!")),
                Some(definition) => defines.push(definition.to_vec()),
                None => {
                    let takes_pattern = relit_support::flags::split(&arg) == Some(("implicit-check-not", None));
                    flags.push(arg);
                    flags.extend(takes_pattern.then(|| given.next()).flatten());
                }
            }
        }
        Ok(FileCheckArgs::new(&command_line::parse(command(), flags)?, defines))
    }

    fn new(matches: &ArgMatches, defines: Vec<Vec<u8>>) -> FileCheckArgs {
        fn all<'a, T: Clone + Send + Sync + 'static>(
            matches: &'a ArgMatches,
            id: &str,
        ) -> impl Iterator<Item = T> + use<'a, T> {
            matches.get_many::<T>(id).into_iter().flatten().cloned()
        }
        let is_on = |id| matches.get_one(id) == Some(&true);
        let path = |id| matches.get_one::<OsString>(id).map(PathBuf::from);
        // The first prefix is the one that the end of the input reports under, so their order is kept.
        let mut prefixes: Vec<(usize, String)> = Vec::new();
        for id in ["check-prefix", "check-prefixes"] {
            prefixes.extend(matches.indices_of(id).into_iter().flatten().zip(all(matches, id)));
        }
        prefixes.sort();
        let detail = match () {
            () if is_on("vv") => Detail::Everything,
            () if is_on("v") => Detail::Matches,
            () => Detail::Failures,
        };
        let dump_when = all(matches, "dump-input").max().unwrap_or(DumpWhen::Fail);
        let default_filter = if dump_when == DumpWhen::Always { DumpFilter::All } else { DumpFilter::Error };
        FileCheckArgs {
            check_file: path("check-file").filter(|path| !path.as_os_str().is_empty()),
            input_file: path("input-file").unwrap_or_else(|| "-".into()),
            options: Options {
                check_prefixes: prefixes.into_iter().map(|(_, prefix)| prefix).collect(),
                comment_prefixes: all(matches, "comment-prefixes").collect(),
                defines,
                implicit_check_not: all(matches, "implicit-check-not").map(OsString::into_vec).collect(),
                allow_deprecated_dag_overlap: is_on("allow-deprecated-dag-overlap"),
                allow_empty: is_on("allow-empty"),
                allow_unused_prefixes: is_on("allow-unused-prefixes"),
                enable_var_scope: is_on("enable-var-scope"),
                ignore_case: is_on("ignore-case"),
                match_full_lines: is_on("match-full-lines"),
                strict_whitespace: is_on("strict-whitespace"),
                perl_escapes: false,
            },
            explain: is_on("explain"),
            detail,
            color: matches.get_one("color").copied(),
            dump_when,
            dump: DumpOptions {
                filter: all(matches, "dump-input-filter").max().unwrap_or(default_filter),
                context: all(matches, "dump-input-context").max().unwrap_or(DEFAULT_CONTEXT),
                is_verbose: detail > Detail::Failures,
            },
        }
    }
}

fn command() -> Command {
    let repeatable = |name, value_name, help| {
        Arg::new(name).long(name).value_name(value_name).help(help).action(ArgAction::Append).allow_hyphen_values(true)
    };
    let context = |text: &str| text.parse::<usize>().map_err(|_| format!("'{text}' value invalid for uint argument!"));
    let when = one_of(&[
        ("help", DumpWhen::Help),
        ("always", DumpWhen::Always),
        ("fail", DumpWhen::Fail),
        ("never", DumpWhen::Never),
    ]);
    let filter = one_of(&[
        ("all", DumpFilter::All),
        ("annotation-full", DumpFilter::AnnotationFull),
        ("annotation", DumpFilter::Annotation),
        ("error", DumpFilter::Error),
    ]);
    command_line::command("FileCheck")
        .about("Checks that a text matches the directives in a check file")
        .override_usage("FileCheck [options] <check-file>")
        .after_help(
            "-DNAME=TEXT and -D#NAME=EXPRESSION define variables.\n\
             Flags take one dash or two, and are also read from the variable FILECHECK_OPTS.\n\
             The exit code is 0 for a pass, 1 for a mismatch, and 2 if there is no verdict.",
        )
        .arg(Arg::new("check-file").help("The file with the directives").value_parser(ValueParser::os_string()))
        .arg(
            repeatable("input-file", "FILE", "The text to check [default: standard input]")
                .action(ArgAction::Set)
                .value_parser(ValueParser::os_string()),
        )
        .arg(repeatable("check-prefix", "PREFIX", "A word that starts a directive [default: CHECK]"))
        .arg(repeatable("check-prefixes", "A,B", "Several such words").value_delimiter(','))
        .arg(
            repeatable("comment-prefixes", "A,B", "Words that hide their line [default: COM,RUN]").value_delimiter(','),
        )
        .arg(
            repeatable("implicit-check-not", "PATTERN", "Forbid a pattern wherever no directive matches")
                .value_parser(ValueParser::os_string()),
        )
        .arg(switch("match-full-lines", "Make each positive directive match a whole line"))
        .arg(switch("strict-whitespace", "Do not treat each run of blanks as one space"))
        .arg(switch("ignore-case", "Match ASCII letters in either case"))
        .arg(switch("enable-var-scope", "At each label, forget the variables that do not start with $"))
        .arg(switch("allow-empty", "Accept an empty input"))
        .arg(switch("allow-unused-prefixes", "Accept prefixes that no directive has"))
        .arg(switch("allow-deprecated-dag-overlap", "Let the matches of a DAG group overlap"))
        .arg(switch("explain", "Show every failure as a diff against the nearest line, with its likely cause"))
        .arg(switch("color", "Colour the report [default: on a terminal]"))
        .arg(switch("v", "Also report good matches"))
        .arg(switch("vv", "Also report discarded matches and NOTs that found nothing"))
        .arg(
            repeatable("dump-input", "WHEN", "Show the annotated input: help, always, fail or never")
                .value_parser(when),
        )
        .arg(
            repeatable("dump-input-filter", "LINES", "Which lines to show: all, annotation-full, annotation or error")
                .value_parser(filter),
        )
        .arg(
            repeatable("dump-input-context", "N", "How many lines to show around those [default: 5]")
                .value_parser(context),
        )
}

fn one_of<T: Copy + Send + Sync + 'static>(choices: &'static [(&str, T)]) -> ValueParser {
    ValueParser::new(move |text: &str| {
        let choice = choices.iter().find(|(name, _)| *name == text);
        choice.map(|&(_, value)| value).ok_or_else(|| format!("Cannot find option named '{text}'!"))
    })
}
