//! Times each of relit's tools beside its LLVM peer, and prints a Markdown table.
//!
//! ```sh
//! cargo run --release -p relit-benchmarks -- /usr/lib/llvm-22/bin [NAME...]
//! ```
//!
//! `cases` has one module for each tool. This package runs programs, and links none of them.

mod cases;
mod job;
mod measure;
mod table;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

fn command() -> Command {
    let folder = |name| Arg::new(name).value_name("FOLDER").value_parser(value_parser!(PathBuf));
    let seconds = |name, default| {
        Arg::new(name).long(name).value_name("SECONDS").default_value(default).value_parser(value_parser!(u64))
    };
    Command::new("relit-benchmarks")
        .about("Times each of relit's tools beside its LLVM peer")
        .arg(folder("peers").required_unless_present("list").help("Where LLVM's FileCheck, lit and mlir-opt are"))
        .arg(
            Arg::new("names").value_name("NAME").num_args(0..).help("Only run the cases whose names hold one of these"),
        )
        .arg(folder("ours").long("ours").help("Where our programs are [default: build them in release mode]"))
        .arg(folder("corpus").long("corpus").help("Where the suites 'llvm' and 'mlir' are, for lit/llvm-and-mlir"))
        .arg(folder("keep").long("keep").help("Generate the inputs here and leave them, for profiling"))
        .arg(seconds("time", "3").help("How long to repeat each case"))
        .arg(seconds("limit", "30").help("The CPU time after which a run is stopped"))
        .arg(Arg::new("list").long("list").action(ArgAction::SetTrue).help("Print the names of the cases"))
}

fn main() -> ExitCode {
    run(&command().get_matches()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run(args: &ArgMatches) -> io::Result<ExitCode> {
    let mut cases = cases::all();
    if let Some(names) = args.get_many::<String>("names") {
        cases.retain(|case| names.clone().any(|name| case.name.contains(name)));
    }
    if cases.is_empty() {
        return Err(io::Error::other("no case has such a name; --list prints them"));
    }
    let folder = |name| args.get_one::<PathBuf>(name).map(std::path::absolute).transpose();
    let Some(peers) = folder("peers")?.filter(|_| !args.get_flag("list")) else {
        cases.iter().for_each(|case| println!("{}", case.name));
        return Ok(ExitCode::SUCCESS);
    };
    let seconds = |name| Duration::from_secs(args.get_one(name).copied().unwrap_or_default());
    let ours = folder("ours")?.map_or_else(build_our_programs, Ok)?;
    let outside = job::Outside { peers: peers.clone(), corpus: folder("corpus")? };
    let settings = measure::Settings { ours, peers, time: seconds("time"), limit: seconds("limit") };
    let temporary = tempfile::tempdir()?;
    let inputs = folder("keep")?.unwrap_or_else(|| temporary.path().to_owned());

    println!("{}", table::HEADER);
    let mut code = ExitCode::SUCCESS;
    for case in cases {
        let folder = job::Folder::create(inputs.join(case.name), outside.clone())?;
        match (case.prepare)(&folder).and_then(|job| measure::compare(&job, &folder, &settings)) {
            Ok((ours, peer)) => println!("{}", table::row(case.name, &ours, &peer)),
            Err(error) if error.kind() == io::ErrorKind::Unsupported => eprintln!("skipped: {}: {error}", case.name),
            Err(error) => {
                eprintln!("error: {}: {error}", case.name);
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}

/// Gives the folder that the programs are in.
fn build_our_programs() -> io::Result<PathBuf> {
    let build = ["build", "--release", "--quiet", "--package=relit", "--package=relit-benchmarks"];
    if !std::process::Command::new(env!("CARGO"))
        .args(build)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()?
        .success()
    {
        return Err(io::Error::other("the release build failed"));
    }
    let this_program = std::env::current_exe()?;
    Ok(this_program.ancestors().nth(2).unwrap_or(Path::new("target")).join("release"))
}
