//! The rules for `linalg.generic` and the ops of its body.

use relit_ir::AffineMap;
use relit_rewrite::prelude::*;

use super::{Generic, LoopIndex, Yield};

pub fn generic(op: Generic, ir: &Ir) -> Verdict {
    verify_results(op, ir)?;
    let types = op.operand_types(ir);
    let is_mixed = types.iter().any(|ty| ty.is_tensor()) && types.iter().any(|ty| ty.is_memref());
    ensure!(op, ir, !is_mixed, "expected to have pure tensor or buffer semantics");

    let (maps, loops) = (op.maps(ir), op.iterator_types(ir).len());
    ensure!(
        op,
        ir,
        maps.len() == types.len(),
        "expected the number of indexing_map ({}) to be equal to the number of input/output operands ({})",
        maps.len(),
        types.len()
    );
    let shapes: Vec<&[i64]> = types.iter().map(|&ty| indexed_shape(ty)).collect();
    for (at, (map, shape)) in maps.iter().zip(&shapes).enumerate() {
        let (rank, indices) = (shape.len(), map.results.len());
        ensure!(op, ir, types[at].is_shaped() == types[at].rank().is_some(), "operand #{at} must have a rank");
        ensure!(op, ir, map.symbols == 0, "unexpected symbols in indexing_map #{at}");
        let has_all_loops = map.dims as usize == loops;
        ensure!(
            op,
            ir,
            has_all_loops,
            "expected indexing_map #{at} to have {loops} dim(s) to match the number of loops"
        );
        ensure!(
            op,
            ir,
            rank == indices,
            "expected operand #{at} rank ({rank}) to match the result rank of indexing_map ({indices})"
        );
    }
    let Some(sizes) = op.loop_sizes(ir, &shapes) else {
        let results = maps.iter().flat_map(|map| map.results.clone()).collect();
        let all = AffineMap { dims: loops as u32, symbols: 0, results };
        return Err(op.error(ir, format_args!("invalid indexing maps are non-invertible: ({all})")));
    };
    if sizes.contains(&DYNAMIC) {
        return Ok(());
    }
    let misfit = (0..maps.len()).find_map(|at| misfit(at, maps[at], shapes[at], &sizes));
    misfit.map_or(Ok(()), |message| Err(op.error(ir, message)))
}

/// A scalar or a vector is passed to the body whole.
fn indexed_shape(ty: Type) -> &'static [i64] {
    if ty.is_vector() { &[] } else { ty.shape().unwrap_or_default() }
}

fn element_type(ty: Type) -> Type {
    if ty.is_vector() { ty } else { ty.element() }
}

fn verify_results(op: Generic, ir: &Ir) -> Verdict {
    let first = op.inputs(ir).len();
    let outputs = (first..).zip(ir.types_of(op.outputs(ir)));
    let tensors: Vec<(usize, Type)> = outputs.filter(|(_, ty)| ty.is_tensor()).collect();
    let results = op.result_types(ir);
    ensure!(
        op,
        ir,
        results.len() == tensors.len(),
        "expected the number of tensor results ({}) to be equal to the number of output tensors ({})",
        results.len(),
        tensors.len()
    );
    for ((at, output), result) in tensors.into_iter().zip(results) {
        ensure!(
            op,
            ir,
            output == result,
            "expected type of operand #{at} ('{output}') to match type of corresponding result ('{result}')"
        );
    }
    Ok(())
}

/// Why loops of these sizes do not fit the known sizes of operand `at`, if they do not.
pub(super) fn misfit(at: usize, map: &AffineMap, shape: &[i64], loops: &[i64]) -> Option<String> {
    let last: Vec<i64> = loops.iter().map(|size| size - 1).collect();
    let (firsts, lasts) = (map.evaluate(&vec![0; loops.len()], &[])?, map.evaluate(&last, &[])?);
    for (axis, &size) in shape.iter().enumerate().filter(|&(_, &size)| size != DYNAMIC && size != 0) {
        let (least, needed) = (firsts[axis].min(lasts[axis]), firsts[axis].max(lasts[axis]).saturating_add(1));
        let found = |relation| {
            format!(
                "inferred input/output operand #{at} has shape's dimension #{axis} to be {relation}{needed}, but found {size}"
            )
        };
        if least < 0 {
            return Some(format!("unexpected result less than 0 at expression #{axis} in {map}"));
        } else if map.results[axis].as_dim().is_some() && needed != size {
            return Some(found(""));
        } else if needed > size {
            return Some(found("greater than or equal to "));
        }
    }
    None
}

pub fn body(op: Generic, ir: &Ir) -> Verdict {
    let (args, operands) = (op.region(ir).args(ir), op.operands(ir));
    ensure!(
        op,
        ir,
        args.len() == operands.len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    for (at, (arg, operand)) in args.iter().zip(operands).enumerate() {
        let (found, wanted) = (arg.ty(ir), element_type(operand.ty(ir)));
        ensure!(
            op,
            ir,
            found == wanted,
            "expected type of bb argument #{at} ('{found}') to match element or self type of the corresponding operand \
             ('{wanted}')"
        );
    }
    let ends_well = op.region(ir).terminator(ir).is_some_and(|end| end.is::<Yield>(ir));
    ensure!(op, ir, ends_well, "expects regions to end with 'linalg.yield'");
    Ok(())
}

/// The `linalg.generic` around `op`. `None` in one of the dialect's other structured ops, which we do not define.
fn structured_parent(op: Op, ir: &Ir) -> Result<Option<Generic>, Diagnostic> {
    match op.parent(ir).filter(|parent| parent.dialect_name(ir) == super::DIALECT.name) {
        Some(parent) => Ok(parent.cast(ir)),
        None => Err(op.error(ir, "expected parent op with LinalgOp interface")),
    }
}

pub fn r#yield(op: Yield, ir: &Ir) -> Verdict {
    let Some(parent) = structured_parent(*op, ir)? else { return Ok(()) };
    let (values, outputs) = (op.values(ir), parent.outputs(ir));
    ensure!(
        op,
        ir,
        values.len() == outputs.len(),
        "expected number of yield values ({}) to match the number of inits / outs operands of the enclosing LinalgOp ({})",
        values.len(),
        outputs.len()
    );
    for (number, (value, output)) in (1..).zip(values.iter().zip(outputs)) {
        let (found, wanted) = (value.ty(ir), element_type(output.ty(ir)));
        ensure!(
            op,
            ir,
            found == wanted,
            "type of yield operand {number} ('{found}') doesn't match the element type of the enclosing linalg.generic \
             op ('{wanted}')"
        );
    }
    Ok(())
}

pub fn index(op: LoopIndex, ir: &Ir) -> Verdict {
    let Some(parent) = structured_parent(*op, ir)? else { return Ok(()) };
    let (dim, loops) = (op.dim(ir), parent.iterator_types(ir).len() as i64);
    ensure!(
        op,
        ir,
        dim < loops,
        "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"
    );
    Ok(())
}
