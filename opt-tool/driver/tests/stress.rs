//! No input makes opt-tool panic, and what it prints reads back the same.
//!
//! By default these tests are quick and seeded, and start from our own `.mlir` tests and their variations. For a long
//! run, set `STRESS_INPUTS` to another folder of `.mlir` files, `STRESS_SECONDS` to a duration and `STRESS_SEED` to a number.
//! `STRESS_PASSES` keeps only the passes whose names hold that text. `--nocapture` shows faults as they come.
//!
//! More settings make the test of passes harder:
//! - `STRESS_ALL_FROM=0` runs every pass on every chunk, and also reports a pass that leaves it to the verifier to
//!   refuse its output. A larger number resumes a run that was cut short.
//! - `STRESS_DAMAGE=true` runs every pass on damaged chunks that still verify.
//! - `STRESS_RESULTS=true` also reports a pass that changes what a function computes.

use std::collections::BTreeMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fastrand::Rng;
use relit_ir::{Ir, Mapping, Op, parallel, verify};
use relit_opt::PASSES;
use relit_rewrite::pass::Unobserved;
use relit_rewrite::pass::{PassDef, PassManager, Pipeline};
use relit_syntax::{PrintOptions, op_to_string};
use relit_validate::{Finding, Module, Options, compare};
use relit_variations::{load, vary};

mod on_purpose;

const QUICK_RUNS: usize = 4000;
/// Longer chunks are mostly data, and slow a run down.
const LONGEST_CHUNK: usize = 8000;
/// A case that takes this long is taken to hang.
const PATIENCE: Duration = Duration::from_secs(30);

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
    texts.flat_map(|text| relit_variations::chunks(&text).collect::<Vec<_>>()).collect()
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

/// What is being tried, on which input, and since when.
type Case = (&'static str, Arc<str>, Instant);

/// Runs cases, and keeps the shortest input for each kind of panic.
struct Trial {
    deadline: Option<Instant>,
    runs: usize,
    failures: BTreeMap<String, Arc<str>>,
    current: Arc<Mutex<Option<Case>>>,
}

impl Trial {
    /// Fails if any case that `work` tries does.
    fn hold(work: impl FnOnce(&mut Trial, &mut Rng)) {
        let deadline = setting("STRESS_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
        let mut trial = Trial { deadline, runs: 0, failures: BTreeMap::new(), current: Arc::default() };
        let watched = Arc::downgrade(&trial.current);
        std::thread::spawn(move || {
            while let Some(case) = watched.upgrade().map(|current| current.lock().unwrap().clone()) {
                if let Some((subject, input, _)) = case.filter(|(.., start)| start.elapsed() > PATIENCE) {
                    // A thread cannot be stopped, and the harness would drop what `eprintln!` wrote.
                    _ = writeln!(std::io::stderr(), "=== {subject}: hangs\n{input}");
                    std::process::exit(1);
                }
                std::thread::sleep(Duration::from_secs(1));
            }
        });
        let mut random = Rng::with_seed(setting("STRESS_SEED").unwrap_or(1));
        stacker::grow(parallel::STACK_SIZE, || parallel::without_threads(|| work(&mut trial, &mut random)));
        println!("{} runs", trial.runs);
        let report: Vec<String> = trial.failures.iter().map(|(kind, input)| format!("=== {kind}\n{input}")).collect();
        assert!(report.is_empty(), "{}", report.join("\n"));
    }

    fn is_over(&self) -> bool {
        self.deadline.map_or(self.runs >= QUICK_RUNS, |deadline| Instant::now() >= deadline)
    }

    /// Whether `run` came through without a panic.
    fn attempt(&mut self, subject: &'static str, input: &Arc<str>, run: impl FnOnce()) -> bool {
        self.runs += 1;
        *self.current.lock().unwrap() = Some((subject, input.clone(), Instant::now()));
        let Err(panic) = catch_unwind(AssertUnwindSafe(run)) else { return true };
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let kind = message
            .and_then(|message| message.lines().next())
            .unwrap_or_default()
            .replace(char::is_numeric, "")
            .chars()
            .take(70)
            .collect::<String>();
        let shortest = self.failures.entry(format!("{subject}: {kind}")).or_insert_with_key(|kind| {
            println!("--- {kind}\n{input}");
            input.clone()
        });
        if input.len() < shortest.len() {
            *shortest = input.clone();
        }
        false
    }
}

#[test]
fn damaged_text_is_refused_or_reads_back_the_same() {
    let mut seeds = chunks();
    seeds.retain(|chunk| chunk.len() <= LONGEST_CHUNK);
    Trial::hold(|trial, random| {
        while !trial.is_over() {
            let seed = &seeds[random.usize(..seeds.len())];
            // The generic form can say much that custom syntax cannot, and so tries the verifiers harder.
            let generic = load(seed).ok().map(|(ir, root)| print(&ir, root, true));
            for form in [seed, generic.as_ref().unwrap_or(seed)].repeat(4) {
                let text = damage(form, random).into();
                trial.attempt("reading", &text, || check_reading(&text));
            }
        }
    });
}

#[test]
fn every_accepted_chunk_reads_back_the_same() {
    Trial::hold(|trial, _| {
        for chunk in chunks().into_iter().map(Arc::from) {
            trial.attempt("reading", &chunk, || check_reading(&chunk));
        }
    });
}

fn check_reading(text: &str) {
    if let Ok((ir, root)) = load(text) {
        check_printing(&ir, root);
    }
}

/// Both forms of a valid module read back, and then print the same.
fn check_printing(ir: &Ir, root: Op) {
    let generic = print(ir, root, true);

    let custom = print(ir, root, false);
    for (form, printed, is_generic) in [("generic", &generic, true), ("custom", &custom, false)] {
        let (again, root) = load(printed).unwrap_or_else(|error| panic!("{form} form: {}", error.message));
        // As in MLIR, each reading may simplify an affine expression further.
        assert!(printed.contains("affine_") || print(&again, root, is_generic) == *printed, "the {form} form changed");
    }
}

fn check_results(before: Module, after: Module) {
    for checked in compare(before, after, Options { trials: Some(20), max_steps: Some(2000), ..Options::default() }) {
        if let Finding::Differs(how) = checked.finding {
            panic!("results differ\n{}:\n{how}", checked.name);
        }
    }
}

/// Runs each pass on the module in `text`, if that is valid. A copy serves until a pass changes it.
/// With `verify_each`, invalid output counts as a refusal, as it does on the command line.
fn try_passes(trial: &mut Trial, text: &str, passes: &[(&'static str, Pipeline)], verify_each: bool) {
    let Ok((mut ir, original)) = load(text) else { return };
    let (text, mut untouched) = (text.into(), None);
    for (name, pipeline) in passes {
        let root = untouched.take().unwrap_or_else(|| ir.clone_detached(original, &mut Mapping::default()));
        let revision = ir.revision();
        let survived = trial.attempt(name, &text, || {
            let verdict = PassManager::new(PASSES, verify_each, &mut Unobserved).run(pipeline, &mut ir, root);
            if verdict.is_ok() && ir.revision() != revision {
                verify::verify(&ir, root).unwrap_or_else(|error| panic!("invalid IR: {}", error.message));
                check_printing(&ir, root);
                if setting("STRESS_RESULTS") == Some(true) && !on_purpose::changes_results(name) {
                    check_results(Module { ir: &ir, root: original }, Module { ir: &ir, root });
                }
            }
        });
        if !survived {
            return try_passes(trial, &text, passes.rsplit(|(other, _)| other == name).next().unwrap(), verify_each);
        }
        untouched = (ir.revision() == revision).then_some(root);
    }
}

#[test]
fn any_pass_on_any_module_gives_valid_ir_or_an_error() {
    let wanted = setting::<String>("STRESS_PASSES").unwrap_or_default();
    let alone = |pass: &'static PassDef| {
        let mut pipeline = Pipeline::new("builtin.module");
        pipeline.add_parsed(pass, "").unwrap();
        (pass.name, pipeline)
    };
    let passes = PASSES.all().filter(|pass| pass.name.contains(&wanted));
    let (mut passes, mut seeds): (Vec<_>, _) = (passes.map(alone).collect(), chunks());
    assert!(!passes.is_empty(), "no pass has '{wanted}' in its name");
    Trial::hold(|trial, random| {
        let Some(first) = setting("STRESS_ALL_FROM") else {
            seeds.retain(|chunk| chunk.len() <= LONGEST_CHUNK);
            while !trial.is_over() {
                let seed = &seeds[random.usize(..seeds.len())];
                if setting("STRESS_DAMAGE") == Some(true) {
                    try_passes(trial, &damage(seed, random), &passes, true);
                } else {
                    random.shuffle(&mut passes);
                    let varied = random.bool().then(|| vary(seed, random)).flatten();
                    try_passes(trial, varied.as_ref().unwrap_or(seed), &passes[..passes.len().min(8)], true);
                }
            }
            return;
        };
        // Short inputs show a fault best, and cost least.
        seeds.sort_by_key(String::len);
        for (index, seed) in seeds.iter().enumerate().skip(first) {
            if trial.deadline.is_some() && trial.is_over() {
                break;
            }
            println!("chunk {index} of {}, after {} runs", seeds.len(), trial.runs);
            try_passes(trial, seed, &passes, false);
        }
    });
}
