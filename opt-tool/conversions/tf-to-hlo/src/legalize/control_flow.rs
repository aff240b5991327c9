//! Calls, and the branches and loops that have regions.

use relit_core_dialects::func;
use relit_tensorflow_dialects::tf::{LegacyCall, PartitionedCall, StatefulPartitionedCall};

use super::kit::*;

patterns! {
    pub static CALLS = [call [LegacyCall, PartitionedCall, StatefulPartitionedCall]];
}

patterns! {
    pub static PATTERNS = [branch, choice, repetition, truth];
}

/// TensorFlow's calls also take types that are merely compatible.
fn call(op: Op, ir: &mut Ir) -> Rewrite {
    let callee = tf::function_of(op, ir, "f")?;
    let signature = callee.function();
    require(signature.inputs(ir) == op.operand_types(ir) && signature.outputs(ir) == op.result_types(ir))?;
    NewOp::new(func::Call::DEF).operands(op.operands(ir)).attr("callee", op.attr(ir, "f")?).replace(op, ir)
}

fn truth(op: Site<tf::ToBool>) -> Rewrite {
    let [x] = op.operands();
    require(x.rank() == 0)?;
    finish(op, &[x.differs(x.scalar(0.0))])
}

/// Takes the regions of `op`, each of which then returns its first `counts` values. `None` if HLO lacks a type in them.
fn take_regions(op: Op, counts: impl Fn(usize) -> usize, ir: &mut Ir) -> Option<Vec<Region>> {
    let regions = op.regions(ir).to_vec();
    let ends = regions.iter().map(|region| region.terminator(ir)).collect::<Option<Vec<_>>>()?;
    let arguments = regions.iter().flat_map(|region| region.args(ir));
    let mut crossing = arguments.chain(ends.iter().flat_map(|end| end.operands(ir))).chain(op.results(ir));
    require(crossing.all(|value| value.ty(ir).is_ranked_tensor() && value.ty(ir).element().as_element().is_some()))?;
    for (at, end) in ends.into_iter().enumerate() {
        ir.at(Place::Before(end), |ir| hlo::Return::new(&end.operands(ir)[..counts(at)]).insert(ir));
        ir.erase(end);
    }
    Some(regions.into_iter().map(|region| ir.take_region(region)).collect())
}

fn branch(op: tf::IfRegion, ir: &mut Ir) -> Rewrite {
    let (condition, count) = (op.cond(ir), op.results(ir).len());
    require(condition.ty(ir) == Type::tensor(&[], Type::i1()))?;
    let regions = take_regions(*op, |_| count, ir)?;
    hlo::If::new(condition).regions(regions).replace(op, ir)
}

/// In both dialects, an index out of range takes the last branch.
fn choice(op: tf::CaseRegion, ir: &mut Ir) -> Rewrite {
    let (index, count) = (op.branch_index(ir), op.results(ir).len());
    require(index.ty(ir).rank() == Some(0))?;
    let regions = take_regions(*op, |_| count, ir)?;
    hlo::Case::new(index).regions(regions).replace(op, ir)
}

fn repetition(op: tf::WhileRegion, ir: &mut Ir) -> Rewrite {
    let inputs = op.input(ir).to_vec();
    require(op.forwards_unchanged(ir) && op.cond_yield(ir).operand(ir, 0).ty(ir).rank() == Some(0))?;
    let regions = take_regions(*op, |at| if at == 0 { 1 } else { inputs.len() }, ir)?;
    hlo::While::new(&inputs).regions(regions).replace(op, ir)
}
