//! Trying two versions of a function on one input after another.

use std::cell::Cell;
use std::fmt::Write;

use relit_eval::{Datum, Fault, FaultKind, Limits, open_inputs, text};
use relit_ir::tensor::{Tensor, UnaryOp};
use relit_ir::{Flags, Function, Ir, Set, Type};

use crate::agreement::{Mismatch, leaves, mismatches};
use crate::inputs::Recipe;
use crate::run::{Facts, Output, Run, Shaking, run};
use crate::signature::{adapt, are_comparable, common_input};
use crate::survey::Survey;
use crate::{Finding, Options, Sample};

/// Trials go on while they have taken fewer steps than a budget, so that small functions get many. The first are the most
/// telling and have the larger one.
const BUDGET: u64 = 4_000;
const EARLY_TRIALS: usize = 40;
const LATE_BUDGET: u64 = 2_000;
const FEWEST_TRIALS: usize = 3;
const MOST_TRIALS: usize = 300;
/// After this many trials that fall short, and none that counts, no other is likely to.
const MOST_SHORTFALLS: usize = 12;
/// The steps of one run: some for loops, and some times those of running each op once.
const SPARE_STEPS: u64 = 5_000;
const STEPS_FACTOR: u64 = 16;
/// The new version is taken not to end if it needs this many times the limit of the old.
const PATIENCE: u64 = 50;
const SHAKEN_RUNS: u64 = 6;
/// Quantized numbers often tie, and few of the ways to shake them break a given tie in a given way.
const QUANTIZED_SHAKEN_RUNS: u64 = 24;
/// How many elements of each tensor a report shows.
const SHOWN_ELEMENTS: usize = 24;

enum Trial {
    /// With the run of the new version.
    Agrees(Box<Run>),
    /// It tells nothing, for this reason. Another input may.
    IsVoid(String),
    /// The same, where that is unlikely: a kernel is missing, or a limit was passed.
    FallsShort(String),
    /// No input will tell.
    IsHopeless(String),
    /// The lines that show what differs.
    Differs(String),
}

pub struct Trials<'a> {
    versions: [(&'a Ir, Function); 2],
    /// The types of the inputs that each version takes.
    signatures: [Vec<Type>; 2],
    /// The types in which inputs are made.
    inputs: Vec<Type>,
    survey: Survey,
    options: Options,
    /// The inputs that were given, in place of made-up ones.
    samples: Vec<&'a [Tensor<'static>]>,
    spent: Cell<u64>,
    /// What ran in the trials that agreed: the functions of the new version, and whether any op had a stand-in.
    reached: Set<Function>,
    has_stand_ins: bool,
}

/// The finding on a function, and the functions of the new version that it rests on.
pub fn check(versions: [(&Ir, Function); 2], options: Options, samples: &[Sample]) -> (Finding, Set<Function>) {
    let [(before, old), (after, new)] = versions;
    let signatures = versions.map(|(ir, function)| open_inputs(function, ir));
    let inputs = signatures[0].iter().zip(&signatures[1]).map(|(&old, &new)| common_input(old, new));
    let has_same_outputs = old.outputs(before).len() == new.outputs(after).len()
        && old.outputs(before).iter().zip(new.outputs(after)).all(|(&old, &new)| are_comparable(old, new));
    let is_comparable = has_same_outputs && signatures[0].len() == signatures[1].len();
    let Some(inputs) = inputs.collect::<Option<_>>().filter(|_| is_comparable) else {
        return (Finding::Unchecked("its signature changed".into()), Set::new());
    };
    let survey = Survey::of(&versions);
    let mut trials = Trials {
        versions,
        signatures,
        inputs,
        survey,
        options,
        samples: samples.iter().filter(|(name, _)| *name == old.sym_name(before)).map(|(_, it)| &it[..]).collect(),
        spent: Cell::new(0),
        reached: Set::new(),
        has_stand_ins: false,
    };
    (trials.hold(), trials.reached)
}

impl Trials<'_> {
    fn hold(&mut self) -> Finding {
        let (mut counted, mut fell_short, mut reason) = (0, 0, None);
        for number in 0..self.options.trials.unwrap_or(MOST_TRIALS) {
            let budget = match counted {
                0 => 4 * BUDGET,
                1..EARLY_TRIALS => BUDGET,
                _ => LATE_BUDGET,
            };
            if number >= self.options.trials.unwrap_or(FEWEST_TRIALS) && self.spent.get() > budget
                || counted == 0 && fell_short == MOST_SHORTFALLS
            {
                break;
            }
            let has_drawn = Cell::new(false);
            let recipe = Recipe::of_trial(number, self.options.seed, &self.survey, &has_drawn);
            let inputs = match self.samples.get(number) {
                Some(sample) => self.given(sample),
                None if self.samples.is_empty() => self.made_up(recipe),
                None => break,
            };
            let inputs = match inputs {
                Ok(inputs) => inputs,
                Err(fault) => return Finding::Unchecked(format!("it {fault}")),
            };
            match self.attempt(recipe, &inputs) {
                Trial::Agrees(run) => {
                    counted += 1;
                    self.has_stand_ins |= !run.facts.stood_in.is_empty();
                    self.reached.extend(run.reached);
                }
                Trial::IsVoid(why) => _ = reason.get_or_insert(why),
                Trial::FallsShort(why) => {
                    reason = reason.filter(|_| fell_short > 0).or(Some(why));
                    fell_short += 1;
                }
                Trial::IsHopeless(why) => return Finding::Unchecked(why),
                Trial::Differs(how) => return Finding::Differs(self.report(recipe, inputs, how)),
            }
            // A function that takes nothing from outside does the same in every trial.
            if !has_drawn.get() && self.samples.is_empty() {
                break;
            }
        }
        match reason.filter(|_| counted == 0) {
            Some(reason) => Finding::Unchecked(reason),
            None => Finding::Same { has_stand_ins: self.has_stand_ins },
        }
    }

    /// A sample suits the old version, and the new one may take bytes.
    fn given(&self, sample: &[Tensor<'static>]) -> Result<Vec<Datum>, Fault> {
        let types = self.signatures[0].iter().zip(&self.inputs);
        sample.iter().zip(types).map(|(input, (&from, &to))| adapt(&input.clone().into(), from, to)).collect()
    }

    fn made_up(&self, recipe: Recipe) -> Result<Vec<Datum>, Fault> {
        let (ir, function) = self.versions[0];
        let input = |(at, &ty): (usize, &Type)| {
            let datum = recipe.sample(at, ty)?;
            let rounding = self.options.rounding.and_then(|of| of(*function.args(ir).get(at)?, ir));
            Ok(rounding.and_then(|rounding| rounding.fit(datum.tensor().ok()?)).map_or(datum, Datum::from))
        };
        self.inputs.iter().enumerate().map(input).collect()
    }

    fn run(&self, side: usize, recipe: Recipe, inputs: &[Datum], shaking: Option<Shaking>) -> Result<Run, Fault> {
        let (ir, function) = self.versions[side];
        let steps = self
            .options
            .max_steps
            .unwrap_or(self.survey.steps.saturating_mul(STEPS_FACTOR).saturating_add(SPARE_STEPS));
        let steps = steps.saturating_mul(if side == 0 { 1 } else { PATIENCE });
        let limits = Limits { steps, memory: self.options.max_memory.unwrap_or(Limits::default().memory) };
        let args = inputs
            .iter()
            .zip(&self.inputs)
            .zip(&self.signatures[side])
            .map(|((input, &from), &to)| adapt(input, from, to));
        let args = args.collect::<Result<Vec<_>, _>>()?;
        let given = args.iter().map(Datum::size).sum::<usize>() / Limits::BYTES_PER_STEP;
        let run = run(ir, function, args, recipe, limits, shaking, self.options.rounding.filter(|_| side == 0));
        self.spent.set(self.spent.get() + run.steps + given as u64);
        Ok(run)
    }

    fn describe(&self, side: usize, fault: &Fault) -> String {
        fault.op.map_or(format!("it {fault}"), |op| format!("'{}' {fault}", op.name(self.versions[side].0)))
    }

    /// The verdict on one input.
    fn attempt(&self, recipe: Recipe, inputs: &[Datum]) -> Trial {
        let stopped = |side, fault: &Fault| match fault.kind {
            FaultKind::Unsupported | FaultKind::OutOfSteps | FaultKind::Limit => {
                Trial::FallsShort(self.describe(side, fault))
            }
            _ => Trial::IsVoid(format!("no input suits the original, where {}", self.describe(side, fault))),
        };
        let before = match self.run(0, recipe, inputs, None) {
            Ok(Run { outputs: Err(fault), .. }) | Err(fault) => return stopped(0, &fault),
            Ok(run) => run,
        };
        let old = before.outputs.as_deref().unwrap_or_default();
        if !old.is_empty() && old.iter().all(|output| matches!(output.datum, Datum::Poison)) {
            return Trial::IsVoid("the original gives only poison".into());
        }
        let after = match self.run(1, recipe, inputs, None) {
            Ok(run) => run,
            Err(fault) => return stopped(1, &fault),
        };
        let difference = match &after.outputs {
            Err(fault) if !fault.is_of_program() && fault.kind != FaultKind::OutOfSteps => {
                return stopped(1, fault);
            }
            Err(fault) => {
                Some(format!("  now {}\n{}", self.describe(1, fault), shown("before", &old[..old.len().min(1)])))
            }
            Ok(_) if before.effects != after.effects => Some(format!(
                "  its effects were [{}], and are [{}]\n",
                before.effects.join(", "),
                after.effects.join(", ")
            )),
            Ok(_) if leaks_anew(&before.facts, &after.facts) => {
                let (ir, op) = (self.versions[1].0, after.facts.leaks[0]);
                let line =
                    op.location(ir).file_position().map_or(String::new(), |(_, line, _)| format!(" in line {line}"));
                Some(format!("  now it leaks a buffer of the '{}'{line}\n", op.name(ir)))
            }
            Ok(new) => {
                let found = mismatches([&before, &after], [old, new], self.survey.coarsest);
                let excuse = if found.is_empty() { None } else { self.excuse(recipe, &before, &after) };
                if let Some(excuse) = excuse {
                    return excuse;
                }
                self.beyond_rounding(found, recipe, inputs).map(|mismatch| {
                    let [old, new] = &mismatch.pair;
                    let (old, new) = (std::slice::from_ref(old), std::slice::from_ref(new));
                    format!("  {}\n{}{}", mismatch.summary(), shown("before", old), shown("after", new))
                })
            }
        };
        match difference {
            None => Trial::Agrees(after.into()),
            Some(how) => self.excuse(recipe, &before, &after).unwrap_or(Trial::Differs(how)),
        }
    }

    /// Why a difference between these runs is no fault of the new version.
    fn excuse(&self, recipe: Recipe, before: &Run, after: &Run) -> Option<Trial> {
        // A pass may know more than we do about a registered op, and may move or replace any unknown one.
        let are_rearranged = before.effects != after.effects;
        for (run, (ir, _)) in [before, after].into_iter().zip(self.versions) {
            let is_in_doubt = |op: &&relit_ir::Op| are_rearranged || !op.has(ir, Flags::UNREGISTERED);
            let is_unmatched = |op: &&relit_ir::Op| {
                let count = |run: &Run| run.effects.iter().filter(|name| name.starts_with(op.name(ir))).count();
                count(before) != count(after)
            };
            let in_doubt = || run.facts.stood_in.iter().filter(is_in_doubt);
            if let Some(op) = in_doubt().find(is_unmatched).or(in_doubt().next()) {
                return Some(Trial::IsHopeless(format!("'{}' has no kernel", op.name(ir))));
            }
        }
        let reason = if let Some(op) = before.unspecified {
            format!("'{}' leaves its result open", op.name(self.versions[0].0))
        } else if before.facts.has_quantized_nan {
            "it quantizes NaN".to_owned()
        } else if recipe.has_extremes && (before.facts.has_overflowed || after.facts.has_overflowed) {
            "it overflows".to_owned()
        } else if !self.samples.is_empty() {
            // The ranges were made to hold these inputs.
            return None;
        } else if before.facts.has_left_range || !after.facts.clamped.is_subset(&before.facts.clamped) {
            "every input leaves the range of a quantized type".to_owned()
        } else {
            return None;
        };
        Some(Trial::IsVoid(reason))
    }

    /// The first mismatch that stays, however the rounding errors of either version fall.
    fn beyond_rounding(&self, mut found: Vec<Mismatch>, recipe: Recipe, inputs: &[Datum]) -> Option<Mismatch> {
        let runs = match self.survey.coarsest {
            _ if self.options.rounding.is_some() => QUANTIZED_SHAKEN_RUNS,
            _ if self.survey.scaled.iter().any(|types| !types.is_empty()) => QUANTIZED_SHAKEN_RUNS,
            Some(_) => SHAKEN_RUNS,
            None => 0,
        };
        for (seed, side) in (0..runs).flat_map(|seed| [(seed, 0), (seed, 1)]) {
            found.first()?;
            let shaking = Shaking { seed, shared: &self.survey.scaled[1 - side] };
            if let Ok(Run { outputs: Ok(outputs), .. }) = self.run(side, recipe, inputs, Some(shaking)) {
                let shaken = leaves(&outputs);
                found.retain_mut(|mismatch| mismatch.outlasts(side, &shaken));
            }
        }
        found.into_iter().next()
    }

    /// Shows the difference on the plainest input that it can find.
    fn report(&self, recipe: Recipe, mut inputs: Vec<Datum>, mut how: String) -> String {
        let deadline = self.spent.get() + BUDGET;
        // A plainer sample may not be one that the ranges hold.
        for at in (0..inputs.len()).filter(|_| self.samples.is_empty()) {
            for plainer in inputs[at].tensor().map(plainer_tensors).unwrap_or_default() {
                let mut tried = inputs.clone();
                tried[at] = plainer.into();
                if self.spent.get() < deadline
                    && let Trial::Differs(again) = self.attempt(recipe, &tried)
                {
                    (inputs, how) = (tried, again);
                    break;
                }
            }
        }
        let mut report = String::new();
        for (at, (input, &ty)) in inputs.iter().zip(&self.inputs).enumerate() {
            let _ = writeln!(report, "  input {at}: {}", text::describe(input, Some(ty), SHOWN_ELEMENTS));
        }
        report + &how
    }
}

/// Whether the new version is at fault for a leak: it has lost a free, leaks more, or is the first to free and stops short.
/// Putting tensors in buffers leaks until a later pass frees them, so there more leaks alone are no fault.
fn leaks_anew(before: &Facts, after: &Facts) -> bool {
    let leaks_more = after.leaks.len() > before.leaks.len();
    let stops_short = before.frees == 0 && after.frees > 0 && !after.leaks.is_empty();
    stops_short || leaks_more && (after.frees < before.frees || !before.has_tensors)
}

/// Tensors that are easier to read than this one, easiest first.
fn plainer_tensors(tensor: &Tensor<'static>) -> Vec<Tensor<'static>> {
    let fillers = [0, 1].map(|value| tensor.element().of_i64(value)).into_iter().chain(tensor.iter().take(8));
    let splats = fillers.filter_map(|value| Tensor::splat(tensor.shape(), &value));
    let rounded = tensor.unary(UnaryOp::RoundTiesToEven);
    let mut all: Vec<_> = splats.collect();
    if let Some(rounded) = rounded {
        all.insert(2.min(all.len()), rounded);
    }
    all.into_iter()
        .take_while(|plainer| plainer != tensor || !tensor.is_splat())
        .filter(|plainer| plainer != tensor)
        .collect()
}

fn shown(heading: &str, outputs: &[Output]) -> String {
    outputs
        .iter()
        .map(|output| format!("  {heading}: {}\n", text::describe(&output.datum, output.ty, SHOWN_ELEMENTS)))
        .collect()
}
