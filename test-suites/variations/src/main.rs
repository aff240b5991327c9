//! Prints variations of the chunks of some test files, as one split file.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Command, arg, value_parser};

fn main() -> io::Result<()> {
    let matches = Command::new("variations")
        .about("Prints variations of the chunks of some test files, as one split file")
        .arg(arg!(<FILE>... "MLIR files").value_parser(value_parser!(PathBuf)))
        .arg(
            arg!(--seed <N> "The same seed gives the same variations")
                .value_parser(value_parser!(u64))
                .default_value("1"),
        )
        .arg(arg!(--count <N> "Tries for each chunk").value_parser(value_parser!(u64)).default_value("4"))
        .get_matches();
    let number = |name| *matches.get_one::<u64>(name).expect("it has a default");
    let (mut random, mut out, mut separator) = (fastrand::Rng::with_seed(number("seed")), io::stdout().lock(), "");
    for path in matches.get_many::<PathBuf>("FILE").into_iter().flatten() {
        for chunk in relit_variations::chunks(&std::fs::read_to_string(path)?) {
            for variation in (0..number("count")).filter_map(|_| relit_variations::vary(&chunk, &mut random)) {
                writeln!(out, "{}{variation}", std::mem::replace(&mut separator, "// -----\n"))?;
            }
        }
    }
    Ok(())
}
