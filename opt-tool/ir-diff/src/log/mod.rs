//! Turns the dumps in a compiler's log into steps.

mod llvm;
mod llvm_memory;
mod memory;
mod mlir;

use foldhash::HashMap;

use crate::scan::{self, Head};
use crate::{Comparison, Constants, Ir, Step};

/// The steps in the output of MLIR's `--mlir-print-ir-after-all`, LLVM's `-print-after-all`, and their relatives. Empty
/// if the log holds no dump.
pub fn read_log(log: &str) -> Vec<Step> {
    let dumps = mlir::dumps(log, Constants::Digested);
    if dumps.is_empty() {
        return steps(&llvm::dumps(log), llvm_memory::Memory::default());
    }
    steps(&dumps, memory::Memory::new(&dumps))
}

/// Like [`read_log`], but only for MLIR, and large constants stay whole, so that the IR can be parsed.
pub fn read_log_exactly(log: &str) -> Vec<Step> {
    let dumps = mlir::dumps(log, Constants::Whole);
    steps(&dumps, memory::Memory::new(&dumps))
}

/// The pass that a log of dumps before and after each pass ends in, and what it ran on.
pub fn unfinished_pass(log: &str) -> Option<String> {
    let last = mlir::dumps(log, Constants::Digested).pop().or_else(|| llvm::dumps(log).pop())?;
    let target = last.target.map_or(String::new(), |target| format!(" on {target}"));
    (!last.is_after).then(|| last.pass + &target)
}

struct Dump {
    /// Whether the dump comes after its pass, not before it.
    is_after: bool,
    /// The errors of a pass that failed.
    failure: Option<String>,
    pass: String,
    /// What the pass ran on, if the log says so.
    target: Option<String>,
    ir: Ir,
}

impl Dump {
    /// The outermost op.
    fn head(&self) -> Head<'_> {
        Head::of(self.ir.text().lines().find(|line| scan::alias_definition(line).is_none()).unwrap_or(""))
    }
}

/// Knows the IR as the dumps so far have shown it.
trait Recall<'a> {
    fn store(&mut self, dump: &'a Dump);

    /// The earlier state of what `dump` shows, and whether that is partly a guess.
    fn recall(&self, dump: &'a Dump) -> (Option<Ir>, bool);

    /// What else has changed that since it was last shown.
    fn unseen_passes(&self, _dump: &'a Dump) -> Option<&'static str> {
        None
    }
}

fn steps<'a>(dumps: &'a [Dump], mut memory: impl Recall<'a>) -> Vec<Step> {
    let has_afters = dumps.iter().any(|dump| dump.is_after);
    let mut announced: HashMap<_, Vec<Ir>> = HashMap::default();
    let mut steps = Vec::new();
    for dump in dumps {
        let head = dump.head();
        let announced = announced.entry((&dump.pass, &dump.target, head)).or_default();
        let (before, partial) = match announced.pop_if(|_| dump.is_after) {
            Some(before) => (Some(before), false),
            None => memory.recall(dump),
        };
        let name = match (dump.is_after, &before) {
            (true, _) => {
                memory.unseen_passes(dump).map_or(dump.pass.clone(), |others| format!("{} and {others}", dump.pass))
            }
            (false, None) => Step::START.to_owned(),
            (false, Some(_)) => [Step::UP_TO, &dump.pass].concat(),
        };
        memory.store(dump);
        if !dump.is_after {
            announced.push(dump.ir.clone());
            if has_afters && before.as_ref().is_some_and(|before| Comparison::new(before, &dump.ir).is_same()) {
                continue;
            }
        }
        let symbol = (!head.symbol.is_empty()).then(|| format!("@{}", head.symbol));
        steps.push(Step {
            name,
            target: dump.target.clone().filter(|_| dump.is_after).or(symbol),
            before,
            after: dump.ir.clone(),
            partial,
            failed: dump.failure.is_some(),
            error: dump.failure.clone().unwrap_or_default(),
            ..Step::default()
        });
    }
    steps
}
