//! The checks behind the traits that every dialect can use.

use smallvec::SmallVec;

use crate::def::Slot;
use crate::interfaces::{CompatibleResults, ImplicitTerminator, InferTypes, VerifySymbolUses};
use crate::symbols::{SYMBOL_NAME, VISIBILITY};
use crate::text::{quoted_types, shape_text};
use crate::{
    Flags, Function, Ir, Op, Type, Value, Verdict, compatible_shapes, ensure, have_compatible_shapes, parallel,
};

type Types = SmallVec<[Type; 4]>;

fn types(ir: &Ir, values: &[Value]) -> Types {
    values.iter().map(|value| value.ty(ir)).collect()
}

/// The types of the operands and then the results. There must be one of each.
fn all_types(op: Op, ir: &Ir) -> Result<Types, crate::Diagnostic> {
    let mut all = operand_types(op, ir)?;
    ensure!(op, ir, !op.results(ir).is_empty(), "expected 1 or more results");
    all.extend(op.results(ir).iter().map(|result| result.ty(ir)));
    Ok(all)
}

fn operand_types(op: Op, ir: &Ir) -> Result<Types, crate::Diagnostic> {
    ensure!(op, ir, !op.operands(ir).is_empty(), "expected 1 or more operands, but found 0");
    Ok(types(ir, op.operands(ir)))
}

fn same_element(types: &[Type]) -> bool {
    types.iter().all(|ty| ty.element() == types[0].element())
}

/// Whether all operands and results have one type, which settles most type traits at once.
#[inline]
fn is_uniform(op: Op, ir: &Ir) -> bool {
    let ([_, ..], [result]) = (op.operands(ir), op.results(ir)) else { return false };
    op.operands(ir).iter().all(|operand| operand.ty(ir) == result.ty(ir))
}

pub fn same_operands_and_result_type(op: Op, ir: &Ir) -> Verdict {
    if is_uniform(op, ir) {
        return Ok(());
    }
    let (all, result) = (all_types(op, ir)?, op.result_type(ir));
    for &ty in &all {
        let fits = ty.element() == result.element() && have_compatible_shapes(&[ty, result]);
        ensure!(op, ir, fits, "requires the same type for all operands and results");
        let same_encoding = result.encoding().is_none() || ty.encoding() == result.encoding();
        ensure!(op, ir, same_encoding, "requires the same encoding for all operands and results");
    }
    Ok(())
}

pub fn same_operands_and_result_shape(op: Op, ir: &Ir) -> Verdict {
    ensure!(
        op,
        ir,
        have_compatible_shapes(&all_types(op, ir)?),
        "requires the same shape for all operands and results"
    );
    Ok(())
}

pub fn same_operands_and_result_element_type(op: Op, ir: &Ir) -> Verdict {
    ensure!(op, ir, same_element(&all_types(op, ir)?), "requires the same element type for all operands and results");
    Ok(())
}

pub fn same_operands_shape(op: Op, ir: &Ir) -> Verdict {
    ensure!(op, ir, have_compatible_shapes(&operand_types(op, ir)?), "requires the same shape for all operands");
    Ok(())
}

pub fn same_operands_element_type(op: Op, ir: &Ir) -> Verdict {
    ensure!(op, ir, same_element(&operand_types(op, ir)?), "requires the same element type for all operands");
    Ok(())
}

pub fn same_type_operands(op: Op, ir: &Ir) -> Verdict {
    let all_same = op.operands(ir).windows(2).all(|pair| pair[0].ty(ir) == pair[1].ty(ir));
    ensure!(op, ir, all_same, "requires all operands to have the same type");
    Ok(())
}

/// The parts in `slots`, which diagnostics call `names`, have one type.
pub fn same_type(op: Op, ir: &Ir, slots: &[Slot], names: &str) -> Verdict {
    let mut types = slots.iter().flat_map(|&slot| op.slot_types(ir, slot));
    let all_same = types.next().is_none_or(|first| types.all(|ty| ty == first));
    ensure!(op, ir, all_same, "failed to verify that all of {{{names}}} have same type");
    Ok(())
}

/// The types in `target` are what `derive` makes of the type in `source`.
pub fn derived_type(op: Op, ir: &Ir, target: Slot, source: Slot, derive: fn(Type) -> Type, summary: &str) -> Verdict {
    let expected = op.slot_types(ir, source).next().map(derive);
    require(op, ir, expected.is_none_or(|expected| op.slot_types(ir, target).all(|ty| ty == expected)), summary)
}

#[inline]
pub fn require(op: Op, ir: &Ir, holds: bool, summary: &str) -> Verdict {
    ensure!(op, ir, holds, "failed to verify that {summary}");
    Ok(())
}

pub fn elementwise(op: Op, ir: &Ir) -> Verdict {
    if is_uniform(op, ir) {
        return Ok(());
    }
    let mapped = |values: &[Value]| -> Types {
        values.iter().map(|value| value.ty(ir)).filter(|ty| ty.is_tensor() || ty.is_vector()).collect()
    };
    let (mut all, results) = (mapped(op.operands(ir)), mapped(op.results(ir)));
    if all.is_empty() {
        ensure!(op, ir, results.is_empty(), "if a result is non-scalar, then at least one operand must be non-scalar");
        return Ok(());
    }
    ensure!(
        op,
        ir,
        !results.is_empty(),
        "if an operand is non-scalar, then there must be at least one non-scalar result"
    );
    let all_mapped = results.len() == op.results(ir).len();
    ensure!(op, ir, all_mapped, "if an operand is non-scalar, then all results must be non-scalar");
    all.extend(results);
    let base = |ty: &Type| (ty.is_vector(), ty.rank().is_some());
    let alike = all.iter().all(|ty| base(ty) == base(&all[0])) && have_compatible_shapes(&all);
    ensure!(op, ir, alike, "all non-scalar operands/results must have the same shape and base type");
    Ok(())
}

pub fn results_broadcastable_shape(op: Op, ir: &Ir) -> Verdict {
    if is_uniform(op, ir) {
        return Ok(());
    }
    let all = all_types(op, ir)?;
    if all.iter().any(|ty| ty.is_tensor()) && all.iter().any(|ty| ty.is_vector()) {
        return Err(op.plain_error(ir, "cannot broadcast vector with tensor"));
    }
    let (operands, results) = all.split_at(op.operands(ir).len());
    let mut ranked = operands.iter().filter(|ty| ty.is_ranked_tensor()).filter_map(|ty| ty.shape());
    let Some(first) = ranked.next() else { return Ok(()) };
    let Some(shape) = ranked.try_fold(first.to_vec(), |shape, other| relit_tensor::shape::broadcast(&shape, other))
    else {
        return Err(op.error(ir, "operands don't have broadcast-compatible shapes"));
    };
    for actual in results.iter().filter(|ty| ty.is_ranked_tensor()).filter_map(|ty| ty.shape()) {
        ensure!(
            op,
            ir,
            compatible_shapes(&actual[actual.len().saturating_sub(shape.len())..], &shape),
            "result type '{}' not broadcast compatible with broadcasted operands's shapes '{}'",
            shape_text(actual),
            shape_text(&shape)
        );
    }
    Ok(())
}

/// The result types are those that the op's [`InferTypes`] gives.
pub fn inferred_results(op: Op, ir: &Ir) -> Verdict {
    let Some(InferTypes(infer)) = op.interface(ir) else { return Ok(()) };
    let failed = || op.error(ir, "failed to infer returned types");
    let (inferred, actual) = (infer(op, ir).map_err(|error| error.then(failed()))?, types(ir, op.results(ir)));
    if inferred[..] == actual[..] || op.interface(ir).is_some_and(|CompatibleResults(fit)| fit(&inferred, &actual)) {
        return Ok(());
    }
    let (inferred, actual) = (quoted_types(&inferred), quoted_types(&actual));
    let message =
        format_args!("inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}");
    Err(op.error(ir, message).then(failed()))
}

/// The one operand's type may be cast to the one result's.
pub fn cast(op: Op, ir: &Ir, compatible: fn(Type, Type) -> bool) -> Verdict {
    let (from, to) = (op.operand(ir, 0).ty(ir), op.result_type(ir));
    ensure!(op, ir, compatible(from, to), "operand type '{from}' and result type '{to}' are cast incompatible");
    Ok(())
}

pub fn terminator(op: Op, ir: &Ir) -> Verdict {
    ensure!(op, ir, op.block(ir).is_some() && op.next(ir).is_none(), "must be the last operation in the parent block");
    Ok(())
}

pub fn parent(op: Op, ir: &Ir, names: &[&str]) -> Verdict {
    let one_of = if names.len() > 1 { "to be one of " } else { "" };
    let fits = op.parent(ir).is_some_and(|parent| names.contains(&parent.name(ir)));
    ensure!(op, ir, fits, "expects parent op {one_of}'{}'", names.join(", "));
    Ok(())
}

/// The operands that go to each successor fit its arguments.
pub fn branch(op: Op, ir: &Ir) -> Verdict {
    for (successor, block) in op.successors(ir).iter().enumerate() {
        let Some(operands) = op.forwarded_operands(ir, successor) else { continue };
        let (given, wanted) = (operands.len(), block.args(ir).len());
        let message = if given != wanted {
            format!("branch has {given} operands for successor #{successor}, but target block has {wanted}")
        } else if let Some(index) = (0..given).find(|&index| operands[index].ty(ir) != block.arg(ir, index).ty(ir)) {
            format!("type mismatch for bb argument #{index} of successor #{successor}")
        } else {
            continue;
        };
        return Err(op.plain_error(ir, message));
    }
    Ok(())
}

pub fn single_block(op: Op, ir: &Ir) -> Verdict {
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(block) = region.entry(ir) else { continue };
        ensure!(op, ir, block.next(ir).is_none(), "expects region #{index} to have 0 or 1 blocks");
        ensure!(op, ir, op.has(ir, Flags::NO_TERMINATOR) || block.first_op(ir).is_some(), "expects a non-empty block");
    }
    Ok(())
}

pub fn implicit_terminator(op: Op, ir: &Ir) -> Verdict {
    let Some(&ImplicitTerminator(wanted)) = op.interface(ir) else { return Ok(()) };
    let last_ops = op.regions(ir).iter().filter_map(|region| region.entry(ir)?.last_op(ir));
    let Some(found) = last_ops.map(|last| last.name(ir)).find(|&name| name != wanted) else { return Ok(()) };
    Err(op
        .error(ir, format_args!("expects regions to end with '{wanted}', found '{found}'"))
        .note(format_args!("in custom textual format, the absence of terminator implies '{wanted}'")))
}

pub fn no_region_arguments(op: Op, ir: &Ir) -> Verdict {
    match op.regions(ir).iter().position(|region| !region.args(ir).is_empty()) {
        None => Ok(()),
        Some(_) if op.regions(ir).len() == 1 => Err(op.error(ir, "region should have no arguments")),
        Some(index) => Err(op.error(ir, format_args!("region #{index} should have no arguments"))),
    }
}

pub fn isolated_from_above(op: Op, ir: &Ir) -> Verdict {
    for &limit in op.regions(ir) {
        let mut pending = vec![limit];
        while let Some(region) = pending.pop() {
            for inner in region.ops(ir) {
                // A value without a home is left to the dominance check.
                let is_outside = |value: &Value| {
                    value.block(ir) != inner.block(ir) && value.region(ir).is_some_and(|home| !limit.contains(ir, home))
                };
                if inner.operands(ir).iter().any(is_outside) {
                    return Err(inner
                        .error(ir, "using value defined outside the region")
                        .note_at(op.location(ir), "required by region isolation constraints"));
                }
                if !inner.has(ir, Flags::ISOLATED_FROM_ABOVE) {
                    pending.extend(inner.regions(ir));
                }
            }
        }
    }
    Ok(())
}

pub fn symbol(op: Op, ir: &Ir) -> Verdict {
    if !op.has_attr(ir, SYMBOL_NAME) && op.def(ir).attr(SYMBOL_NAME).is_some_and(|name| name.optional) {
        return Ok(());
    }
    ensure!(op, ir, op.symbol_name(ir).is_some(), "requires string attribute '{SYMBOL_NAME}'");
    if let Some(visibility) = op.attr(ir, VISIBILITY) {
        ensure!(
            op,
            ir,
            matches!(visibility.as_str(), Some("public" | "private" | "nested")),
            "visibility expected to be one of [\"public\", \"private\", \"nested\"], but got {visibility}"
        );
    }
    let is_declaration = op.cast::<Function>(ir).is_some_and(|function| function.is_declaration(ir));
    ensure!(op, ir, !(is_declaration && op.is_public(ir)), "symbol declaration cannot have public visibility");
    let in_table = op.parent(ir).is_none_or(|parent| parent.might_have(ir, Flags::SYMBOL_TABLE));
    ensure!(op, ir, in_table, "symbol's parent must have the SymbolTable trait");
    Ok(())
}

/// No name is defined twice, and the ops inside refer to symbols rightly.
pub fn symbol_table(op: Op, ir: &Ir) -> Verdict {
    let has_one_block = matches!(op.regions(ir), [region] if region.only_block(ir).is_some());
    ensure!(op, ir, has_one_block, "Operations with a 'SymbolTable' must have exactly one block");
    let children: Vec<Op> = op.children(ir).collect();
    for &child in &children {
        let Some(name) = child.symbol_name(ir) else { continue };
        if let Some(first) = ir.lookup_symbol(op, name).filter(|&first| first != child) {
            return Err(child
                .plain_error(ir, format_args!("redefinition of symbol named '{name}'"))
                .note_at(first.location(ir), "see existing symbol definition here"));
        }
    }
    let check_uses = |user: Op| match user.interface(ir).filter(|_| !user.attrs(ir).is_empty()) {
        Some(VerifySymbolUses(check)) => check(user, ir),
        None => Ok(()),
    };
    check_uses(op)?;
    let verdicts = parallel::map(children, super::is_worth_threads(ir, op), |child| {
        let mut verdict = Ok(());
        child.visit_preorder(ir, &mut |user| {
            if verdict.is_ok() {
                verdict = check_uses(user);
            }
            !user.has(ir, Flags::SYMBOL_TABLE)
        });
        verdict
    });
    verdicts.into_iter().collect()
}
