//! Compares our FileCheck with LLVM's, in exit code and in every byte of the report. See `docs/development/testing.md`.

mod files;
mod judge;
mod patterns;
mod replay;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use fastrand::Rng;

use judge::Judge;

fn command() -> Command {
    let number = |name, default| Arg::new(name).long(name).default_value(default).value_parser(value_parser!(u64));
    let path = |name| Arg::new(name).required(true).value_parser(value_parser!(PathBuf));
    Command::new("relit-filecheck-differential")
        .about("Compares our FileCheck with LLVM's")
        .arg(path("llvm").help("LLVM's FileCheck"))
        .arg(number("cases", "10000").global(true).help("How many random or damaged cases to try"))
        .arg(number("seed", "1").global(true))
        .subcommand_required(true)
        .subcommand(Command::new("patterns").about("Random small patterns and inputs, with their captures"))
        .subcommand(Command::new("files").about("Random check files and flags, malformed ones too"))
        .subcommand(
            Command::new("replay")
                .about("Each recorded call as it is, then with its input damaged")
                .arg(path("recordings").help("The folder that recorder/FileCheck filled")),
        )
}

fn main() -> ExitCode {
    run(&command().get_matches()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run(args: &ArgMatches) -> io::Result<ExitCode> {
    let path =
        |args: &ArgMatches, name| std::path::absolute(args.get_one::<PathBuf>(name).cloned().unwrap_or_default());
    let number = |name| args.get_one::<u64>(name).copied().unwrap_or_default();
    let (cases, random) = (number("cases") as usize, &mut Rng::with_seed(number("seed")));
    let judge = &mut Judge::new(path(args, "llvm")?)?;
    match args.subcommand() {
        Some(("patterns", _)) => patterns::compare(judge, random, cases)?,
        Some(("replay", args)) => replay::compare(judge, random, cases, &path(args, "recordings")?)?,
        _ => files::compare(judge, random, cases)?,
    }
    Ok(if judge.summarize() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// One of the `|`-separated words of `choices`, in which `¦` stands for `|`.
fn pick(random: &mut Rng, choices: &str) -> String {
    let choices: Vec<_> = choices.split('|').collect();
    choices[random.usize(..choices.len())].replace('¦', "|")
}

/// Between `least` and `most` results of `make`, joined.
fn several(random: &mut Rng, least: usize, most: usize, mut make: impl FnMut(&mut Rng) -> String) -> String {
    (0..random.usize(least..=most)).map(|_| make(random)).collect()
}
