//! The rules of each op that its definition does not state.

use relit_ir::control_flow::verify_edges;
use relit_rewrite::prelude::*;

use super::{
    Condition, ExecuteRegion, For, If, IndexSwitch, Parallel, Reduce, ReduceReturn, While, Yield, block_of,
    constant_int,
};

/// The last op of `region`, which must be a `V`.
fn ending<V: View>(op: impl View, ir: &Ir, region: Region, complaint: &str) -> Result<V, Diagnostic> {
    let op = op.op();
    let last = region.entry(ir).and_then(|block| block.last_op(ir));
    last.and_then(|last| last.cast(ir)).ok_or_else(|| {
        last.into_iter()
            .fold(op.error(ir, complaint), |error, last| error.note_at(last.location(ir), "terminator here"))
    })
}

pub(super) fn execute_region(op: ExecuteRegion, ir: &Ir) -> Verdict {
    ensure!(op, ir, !op.region(ir).is_empty(ir), "region needs to have at least one block");
    ensure!(op, ir, op.region(ir).args(ir).is_empty(), "region cannot have any arguments");
    Ok(())
}

pub(super) fn r#if(op: If, ir: &Ir) -> Verdict {
    let is_total = op.results(ir).is_empty() || !op.else_region(ir).is_empty(ir);
    ensure!(op, ir, is_total, "must have an else block if defining values");
    Ok(())
}

pub(super) fn index_switch(op: IndexSwitch, ir: &Ir) -> Verdict {
    let (cases, regions, mut seen) = (op.cases(ir), op.case_regions(ir).len(), Set::new());
    ensure!(op, ir, cases.len() == regions, "has {regions} case regions but {} case values", cases.len());
    for value in cases {
        ensure!(op, ir, seen.insert(value), "has duplicate case value: {value}");
    }
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(last) = block_of(*region, ir).last_op(ir) else { continue };
        ensure!(op, ir, last.is::<Yield>(ir), "expected region to end with scf.yield, but got {}", last.name(ir));
        let name = || index.checked_sub(1).map_or("default region".to_owned(), |case| format!("case region #{case}"));
        let (given, wanted) = (last.operands(ir), op.results(ir));
        if given.len() != wanted.len() {
            let (given, wanted) = (given.len(), wanted.len());
            return Err(op
                .error(
                    ir,
                    format_args!("expected each region to return {wanted} values, but {} returns {given}", name()),
                )
                .note_at(last.location(ir), "see yield operation here"));
        }
        if let Some((at, given, wanted)) = first_mismatch(ir, given, wanted) {
            return Err(op
                .error(ir, format_args!("expected result #{at} of each region to be '{wanted}'"))
                .note_at(last.location(ir), format_args!("{} returns '{given}' here", name())));
        }
    }
    Ok(())
}

/// The first position at which two lists of values differ in type, and the two types.
pub(super) fn first_mismatch(ir: &Ir, a: &[Value], b: &[Value]) -> Option<(usize, Type, Type)> {
    a.iter().zip(b).enumerate().map(|(at, (a, b))| (at, a.ty(ir), b.ty(ir))).find(|(_, a, b)| a != b)
}

pub(super) fn r#for(op: For, ir: &Ir) -> Verdict {
    let balanced = op.init_args(ir).len() == op.results(ir).len();
    ensure!(op, ir, balanced, "mismatch in number of loop-carried values and defined values");
    Ok(())
}

pub(super) fn for_body(op: For, ir: &Ir) -> Verdict {
    let Some((induction, carried)) = op.region(ir).args(ir).split_first() else {
        return Err(op.error(ir, "expected body to have an argument for the induction variable"));
    };
    let (inits, yielded) = (op.init_args(ir), op.region(ir).terminator(ir).map_or(&[][..], |last| last.operands(ir)));
    let (args, yields) = (carried.len(), yielded.len());
    ensure!(op, ir, args == yields, "different number of region iter_args and yielded values: {args} != {yields}");
    ensure!(op, ir, inits.len() == args, "different number of inits and region iter_args: {} != {args}", inits.len());
    for (a, b, a_name, b_name) in [
        (inits, carried, "init", "region iter_arg"),
        (carried, yielded, "region iter_arg", "yielded value"),
        (carried, op.results(ir), "region iter_arg", "loop result"),
    ] {
        if let Some((at, a, b)) = first_mismatch(ir, a, b) {
            let message = format_args!("{at}-th {a_name} and {at}-th {b_name} have different type: '{a}' != '{b}'");
            return Err(op.error(ir, message));
        }
    }
    let fits = induction.ty(ir) == op.step(ir).ty(ir);
    ensure!(op, ir, fits, "expected induction variable to be same type as bounds and step");
    verify_edges(*op, ir)
}

pub(super) fn r#while(op: While, ir: &Ir) -> Verdict {
    ending::<Condition>(op, ir, op.before(ir), "expects the 'before' region to terminate with 'scf.condition'")?;
    ending::<Yield>(op, ir, op.after(ir), "expects the 'after' region to terminate with 'scf.yield'").map(drop)
}

pub(super) fn parallel(op: Parallel, ir: &Ir) -> Verdict {
    let (steps, args) = (op.step(ir), op.region(ir).args(ir));
    ensure!(op, ir, !steps.is_empty(), "needs at least one tuple element for lowerBound, upperBound and step");
    let is_square = op.lower_bound(ir).len() == steps.len() && op.upper_bound(ir).len() == steps.len();
    ensure!(op, ir, is_square, "expects as many lower and upper bounds as steps");
    let advances = steps.iter().all(|&step| constant_int(step, ir).is_none_or(|step| step > 0));
    ensure!(op, ir, advances, "constant step operand must be positive");
    ensure!(
        op,
        ir,
        args.len() == steps.len(),
        "expects the same number of induction variables: {} as bound and step values: {}",
        args.len(),
        steps.len()
    );
    let are_indices = args.iter().all(|arg| arg.ty(ir).is_index());
    ensure!(op, ir, are_indices, "expects arguments for the induction variable to be of index type");

    let reduce: Reduce = ending(op, ir, op.region(ir), "expects body to terminate with 'scf.reduce'")?;
    let results = op.results(ir).len();
    for (count, what) in [
        (reduce.regions(ir).len(), "reductions"),
        (op.init_vals(ir).len(), "initial values"),
        (reduce.operands(ir).len(), "reduction operands"),
    ] {
        ensure!(
            op,
            ir,
            count == results,
            "expects number of results: {results} to be the same as number of {what}: {count}"
        );
    }
    if let Some((at, operand, result)) = first_mismatch(ir, reduce.operands(ir), op.results(ir)) {
        let message = format_args!(
            "expects type of {at}-th reduction operand: '{operand}' to be the same as the {at}-th result type: '{result}'"
        );
        return Err(reduce.error(ir, message));
    }
    let starts_well = first_mismatch(ir, op.init_vals(ir), op.results(ir)).is_none();
    ensure!(op, ir, starts_well, "expects the initial values to have the types of the results");
    Ok(())
}

pub(super) fn reduce(op: Reduce, ir: &Ir) -> Verdict {
    for (at, (operand, region)) in op.operands(ir).iter().zip(op.reductions(ir)).enumerate() {
        let ty = operand.ty(ir);
        let fits = ir.types_of(region.args(ir)) == [ty, ty];
        ensure!(op, ir, fits, "expected two block arguments with type '{ty}' in the {at}-th reduction region");
        let returns = region.terminator(ir).is_some_and(|last| last.is::<ReduceReturn>(ir));
        ensure!(op, ir, returns, "reduction bodies must be terminated with an 'scf.reduce.return' op");
    }
    Ok(())
}

pub(super) fn reduce_return(op: ReduceReturn, ir: &Ir) -> Verdict {
    let Some(input) = op.block(ir).and_then(|block| block.args(ir).first()) else { return Ok(()) };
    let ty = input.ty(ir);
    ensure!(op, ir, op.result(ir).ty(ir) == ty, "must have type '{ty}' (the type of the reduction inputs)");
    Ok(())
}
