//! No input makes opt-tool panic, and what it prints reads back the same.
//!
//! By default these tests are quick and seeded, and start from our own `.mlir` tests. For a long run, set
//! `STRESS_INPUTS` to another folder of `.mlir` files, `STRESS_SECONDS` to a duration and `STRESS_SEED` to a number.
//! `STRESS_PASSES` keeps only the passes whose names hold that text.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fastrand::Rng;
use relit_ir::{Diagnostic, Ir, Op, parallel, verify};
use relit_opt::{DIALECTS, PASSES};
use relit_rewrite::pass::{Observer, Pass, PassBody, PassManager, Pipeline};
use relit_syntax::{ParseOptions, PrintOptions, Source, op_to_string, parse_file};

const QUICK_RUNS: usize = 4000;
/// Longer chunks are mostly data, and slow a run down.
const LONGEST_CHUNK: usize = 8000;

/// What damage inserts, beside pieces of the text itself.
const TOKENS: &[&str] = &[
    "0",
    "1",
    "-1",
    "7",
    "?",
    "*",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "1.5",
    "0x7F800000",
    "i1",
    "i0",
    "i64",
    "ui8",
    "f32",
    "index",
    "none",
    "tensor<*xf32>",
    "tensor<0xi32>",
    "tensor<i32>",
    "\"\"",
    "unit",
    "[]",
    "{}",
    "()",
    "dense<>",
    "array<i64>",
    "%arg0",
    "%0",
    "@f",
    "^bb1",
    ",",
    ":",
    "<",
    ">",
    "(",
    ")",
    "{",
    "}",
];

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok()?.parse().ok()
}

/// Each chunk of each input file, without its comments.
fn chunks() -> Vec<String> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test-suites/opt-tool");
    let files = walkdir::WalkDir::new(setting::<PathBuf>("STRESS_INPUTS").unwrap_or(own)).sort_by_file_name();
    let paths = files.into_iter().map(|entry| entry.unwrap().into_path());
    let texts = paths
        .filter(|path| path.extension().is_some_and(|it| it == "mlir"))
        .filter_map(|path| std::fs::read_to_string(path).ok());
    let code = |chunk: &str| chunk.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
    texts.flat_map(|text| text.split("// -----").map(code).collect::<Vec<String>>()).collect()
}

fn load(text: &str) -> Result<(Ir, Op), Diagnostic> {
    let (mut ir, options) =
        (Ir::new(DIALECTS), ParseOptions { allow_unregistered_dialects: true, ..Default::default() });
    let root = parse_file(&mut ir, Source::new("input", text.as_bytes()), options)?.root;
    verify::verify(&ir, root).map(|()| (ir, root))
}

fn print(ir: &Ir, root: Op, generic: bool) -> String {
    op_to_string(ir, root, &PrintOptions { generic, ..PrintOptions::default() })
}

/// Deletes, repeats, swaps in or cuts off a few tokens.
fn damage(text: &str, random: &mut Rng) -> String {
    let class = |next: &u8| u8::from(next.is_ascii_alphabetic() || *next == b'_') + 2 * u8::from(next.is_ascii_digit());
    let mut tokens: Vec<&[u8]> = text.as_bytes().chunk_by(|a, b| class(a) == class(b) && class(a) != 0).collect();
    for _ in 0..random.usize(1..=2).min(tokens.len()) {
        let at = random.usize(..tokens.len());
        let is_alike = |other: &&[u8]| other.first().map(class) == tokens[at].first().map(class);
        let alike = (0..20).map(|_| tokens[random.usize(..tokens.len())]).find(is_alike).unwrap_or_default();
        let end = tokens.len().min(at + random.usize(1..6));
        match random.u8(..20) {
            0 => tokens.truncate(at + 1),
            1..4 => tokens[at..end].fill(b""),
            4..6 => _ = tokens.splice(at..at, tokens[at..end].to_vec()),
            6..12 => tokens[at] = TOKENS[random.usize(..TOKENS.len())].as_bytes(),
            _ => tokens[at] = alike,
        }
    }
    String::from_utf8_lossy(&tokens.concat()).into_owned()
}

/// Runs `case` until the time or the count is up, and fails with the shortest input for each kind of panic.
fn stress(seeds: &[String], case: impl Fn(&str, &mut Rng) -> (String, Box<dyn FnOnce()>)) {
    let deadline = setting("STRESS_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let (mut random, mut failures) = (Rng::with_seed(setting("STRESS_SEED").unwrap_or(1)), BTreeMap::new());
    let runs = (0..).take_while(|&run| deadline.map_or(run < QUICK_RUNS, |deadline| Instant::now() < deadline));
    let count = runs.fold(0, |count, _| {
        let (input, run) = case(&seeds[random.usize(..seeds.len())], &mut random);
        if let Err(panic) = stacker::grow(parallel::STACK_SIZE, || catch_unwind(AssertUnwindSafe(run))) {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            let kind = message.unwrap_or_default().replace(char::is_numeric, "").chars().take(100).collect::<String>();
            let shortest: &mut String = failures.entry(kind).or_insert_with(|| input.clone());
            if input.len() < shortest.len() {
                *shortest = input;
            }
        }
        count + 1
    });
    println!("{count} runs");
    let report: Vec<String> = failures.iter().map(|(kind, input)| format!("=== {kind}\n{input}")).collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
}

#[test]
fn damaged_text_is_refused_or_reads_back_the_same() {
    let mut seeds = chunks();
    seeds.retain(|chunk| chunk.len() <= LONGEST_CHUNK);
    // The generic form can say much that custom syntax cannot, and so tries the verifiers harder.
    let generic: Vec<String> =
        seeds.iter().filter_map(|chunk| load(chunk).ok()).map(|(ir, root)| print(&ir, root, true)).collect();
    seeds.extend(generic);
    stress(&seeds, |seed, random| {
        let text = damage(seed, random);
        let check = |text: String| {
            let Ok((ir, root)) = load(&text) else { return };
            print(&ir, root, false);
            let printed = print(&ir, root, true);
            let (again, root) = load(&printed).unwrap_or_else(|error| panic!("reading back: {}", error.message));
            assert!(print(&again, root, true) == printed, "the generic form changed when read back");
        };
        (text.clone(), Box::new(move || check(text)))
    });
}

struct Unobserved;

impl Observer for Unobserved {
    fn before(&mut self, _: &'static Pass, _: &Ir, _: Op) {}

    fn after(&mut self, _: &'static Pass, _: &Ir, _: Op, _: bool) {}

    fn print(&mut self, _: &str) {}
}

#[test]
fn any_pass_on_any_module_gives_valid_ir_or_an_error() {
    let mut seeds = chunks();
    seeds.retain(|chunk| chunk.len() <= LONGEST_CHUNK && load(chunk).is_ok());
    let wanted = setting::<String>("STRESS_PASSES").unwrap_or_default();
    let passes: Vec<_> =
        PASSES.all().filter(|pass| matches!(pass.body, PassBody::Run { .. }) && pass.name.contains(&wanted)).collect();
    stress(&seeds, |seed, random| {
        let (pass, text) = (passes[random.usize(..passes.len())], seed.to_owned());
        let check = move || {
            let ((mut ir, root), mut pipeline) = (load(&text).unwrap(), Pipeline::new("builtin.module"));
            pipeline.add(PASSES, pass, "").unwrap();
            if PassManager::new(PASSES, true, &mut Unobserved).run(&pipeline, &mut ir, root).is_ok() {
                let read_back = load(&print(&ir, root, true));
                read_back.unwrap_or_else(|error| panic!("{} left invalid IR: {}", pass.name, error.message));
            }
        };
        (format!("// --{}\n{seed}", pass.name), Box::new(check))
    });
}
