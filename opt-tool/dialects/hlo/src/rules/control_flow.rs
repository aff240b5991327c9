//! Branches, loops and tuples.

use super::prelude::*;
use super::reduction::is_predicate;
use crate::stablehlo::{GetTupleElement, While};

pub fn operand_types(op: Op, ir: &Ir) -> Inferred {
    Ok(op.operand_types(ir))
}

/// The results of `if` and `case` are what holds for every branch.
pub fn branches(op: Op, ir: &Ir) -> Inferred {
    let rank = dims_of(op.operand(ir, 0), ir).len();
    demand!(rank == 0, "operand should be rank 0 tensor but got rank {rank}");
    let all: Vec<_> = op.regions(ir).iter().map(|&branch| returned(branch, ir)).collect();
    let first = all.first().ok_or("expect at least one branch")?;
    for (at, (branch, results)) in op.regions(ir).iter().zip(&all).enumerate() {
        demand!(branch.args(ir).is_empty(), "branch {at} must have 0 arguments, but found {}", branch.args(ir).len());
        demand!(
            types::all_compatible(first, results),
            "branch 0 and branch {at} have mismatched return types: {} vs {}",
            quoted_types(first),
            quoted_types(results)
        );
    }
    (0..first.len())
        .map(|at| types::combine(&all.iter().map(|results| results[at]).collect::<Vec<_>>(), types::join))
        .collect()
}

pub fn verify_while(op: While, ir: &Ir) -> Check {
    let operands = op.operand_types(ir);
    for (what, carried) in [
        ("condition block arguments", ir.types_of(op.cond(ir).args(ir))),
        ("body block arguments", ir.types_of(op.body(ir).args(ir))),
        ("body block return types", returned(op.body(ir), ir)),
    ] {
        demand!(
            types::all_compatible(&operands, &carried),
            "expect operands to be compatible with {what} but got {} vs {}",
            quoted_types(&operands),
            quoted_types(&carried)
        );
    }
    let results = returned(op.cond(ir), ir);
    demand!(results.len() == 1, "expect condition body returns a single value but got {}", results.len());
    demand!(
        is_predicate(results[0]),
        "expect condition block return a zero-ranked tensor of i1 but got '{}'",
        results[0]
    );
    Ok(())
}

pub fn tuple(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![Type::tuple(op.operand_types(ir))])
}

pub fn get_tuple_element(op: GetTupleElement, ir: &Ir) -> Inferred {
    let (members, index) = (op.operand(ir).ty(ir).as_tuple().unwrap_or_default(), op.index(ir));
    demand!(is_axis(index, members.len()), "index {index} is out of bounds of operand with size {}", members.len());
    Ok(vec![members[index as usize]])
}
