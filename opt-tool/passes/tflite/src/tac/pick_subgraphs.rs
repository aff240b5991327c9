//! Points each call of a subgraph at the version that makes its caller cheapest, counting what it costs to pass
//! tensors between devices and precisions.
//!
//! Costs add up from the first call on, and choices are then made from the last call back. That is exact where each
//! result feeds one call. Where it feeds several, the last of them decides.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use super::device::UNKNOWN_COST;
use super::target::{COST, INTERFACE_NAME, Inference, Target, functions, subgraphs};

pub static PASS: Pass =
    pass!("tfl-pick-subgraphs", "Call the cheapest version of each subgraph", run).titled("PickSubgraphsPass");

const TRANSFER_COST: f64 = 10.0;
const TRANSFER_COST_PER_BYTE: f64 = 5.0;
const CONVERSION_COST_PER_ELEMENT: f64 = 2.0;

/// One of the functions with an interface name.
struct Version {
    function: Func,
    target: Target,
    cost: f64,
}

/// A call, and for each of its versions the cheapest way to get there.
struct Step<'a> {
    call: Call,
    versions: &'a [Version],
    /// The earlier steps whose results it takes.
    sources: Vec<usize>,
    plans: Vec<Plan>,
}

struct Plan {
    /// Of this version and all that leads to it, above that of the step's cheapest plan.
    cost: f64,
    /// The version of each source.
    choices: Vec<usize>,
}

/// The tensors of known size that one call takes from another.
#[derive(Default)]
struct Traffic {
    elements: f64,
    bytes: f64,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut versions: Map<Name, Vec<Version>> = Map::default();
    for (function, interface) in subgraphs(*module, ir) {
        let Some(cost) = function.read(ir, COST) else {
            return Err(function.error(ir, format_args!("has no '{COST}': run tfl-compute-cost first")));
        };
        let version = Version { function, target: Target::of_subgraph(function, ir)?, cost };
        versions.entry(interface).or_default().push(version);
    }
    for function in functions(*module, ir) {
        let steps = plan(function, &versions, ir)?;
        choose(&steps, ir);
    }
    Ok(())
}

fn plan<'a>(function: Func, versions: &'a Map<Name, Vec<Version>>, ir: &Ir) -> Result<Vec<Step<'a>>, Diagnostic> {
    let mut steps: Vec<Step> = Vec::new();
    let mut positions: Map<Op, usize> = Map::default();
    for call in function.walk::<Call>(ir) {
        let Some(interface) = call.read::<Name>(ir, INTERFACE_NAME) else { continue };
        let Some(versions) = versions.get(&interface) else {
            return Err(call.error(ir, format_args!("names the interface '{interface}', which no function has")));
        };
        let mut inputs = std::collections::BTreeMap::<usize, Traffic>::new();
        for operand in call.operands(ir) {
            if let Some(&source) = operand.defining_op(ir).and_then(|op| positions.get(&op)) {
                inputs.entry(source).or_default().add(operand.ty(ir));
            }
        }
        let plan_for = |version: &Version| {
            let (choices, costs): (Vec<usize>, Vec<f64>) =
                inputs.iter().map(|(&source, traffic)| steps[source].cheapest_for(version.target, traffic)).unzip();
            Plan { cost: version.cost + costs.iter().sum::<f64>(), choices }
        };
        let mut plans: Vec<Plan> = versions.iter().map(plan_for).collect();
        // Only differences matter. Totals double wherever paths rejoin, and would soon round the differences away.
        let (_, floor) = least(plans.iter().map(|plan| plan.cost));
        plans.iter_mut().for_each(|plan| plan.cost -= floor);
        positions.insert(*call, steps.len());
        steps.push(Step { call, versions, sources: inputs.into_keys().collect(), plans });
    }
    Ok(steps)
}

fn choose(steps: &[Step], ir: &mut Ir) {
    let mut chosen = vec![None; steps.len()];
    for (position, step) in steps.iter().enumerate().rev() {
        let choice = chosen[position].unwrap_or_else(|| least(step.plans.iter().map(|plan| plan.cost)).0);
        for (&source, &wanted) in step.sources.iter().zip(&step.plans[choice].choices) {
            chosen[source].get_or_insert(wanted);
        }
        let version = &step.versions[choice];
        step.call.set_callee(ir, version.function.sym_name(ir));
        version.target.annotate(*step.call, ir);
    }
}

/// The position and value of the first least cost. Every step has at least one version.
fn least(costs: impl Iterator<Item = f64>) -> (usize, f64) {
    costs.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

impl Step<'_> {
    /// The version that gets its results to a consumer at least cost, and that cost.
    fn cheapest_for(&self, consumer: Target, traffic: &Traffic) -> (usize, f64) {
        least(self.versions.iter().zip(&self.plans).map(|(it, plan)| plan.cost + traffic.cost(it.target, consumer)))
    }
}

impl Traffic {
    fn add(&mut self, ty: Type) {
        let elements = ty.element_count().unwrap_or(0) as f64;
        let width = Quantized::of(ty).map(Quantized::width).or(ty.element().bit_width()).unwrap_or(0);
        self.elements += elements;
        self.bytes += elements * f64::from(width) / 8.0;
    }

    fn cost(&self, from: Target, to: Target) -> f64 {
        let transfer = if from.device == to.device { 0.0 } else { TRANSFER_COST + TRANSFER_COST_PER_BYTE * self.bytes };
        let conversion = match (from.inference, to.inference) {
            (from, to) if from == to => 0.0,
            (Inference::Unknown, _) | (_, Inference::Unknown) => UNKNOWN_COST.into(),
            (from, to) if from.is_quantized() || to.is_quantized() => CONVERSION_COST_PER_ELEMENT * self.elements,
            // Float and hybrid ops both take and give floats.
            _ => 0.0,
        };
        transfer + conversion
    }
}
