//! Composites and custom calls.

use relit_core_dialects::func::Func;
use relit_ir::effects::{Effect, EffectKind, Effects};
use relit_ir::{Diagnostic, Verdict, ensure};

use super::prelude::*;
use crate::stablehlo::{ApiVersion, Composite, CustomCall};

fn is_namespaced(name: &str) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|it| it.is_ascii_alphanumeric() || "_$".contains(it));
    name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.contains('.') && name.split('.').all(is_word)
}

pub fn verify_composite(op: Composite, ir: &Ir) -> Verdict {
    check_composite(op, ir).map_err(|message| Diagnostic::error(op.location(ir), message))
}

fn check_composite(op: Composite, ir: &Ir) -> Check {
    demand!(
        is_namespaced(op.name(ir)),
        "name must be a valid namespaced op name, i.e. it must be a name with a dot in it, made of letters, digits, \
         '_' and '$'"
    );
    let name = op.decomposition(ir);
    let callee =
        ir.find_symbol::<Func>(op, name).ok_or_else(|| format!("'{name}' does not reference a valid function"))?;
    let callee = callee.function();
    for (kind, given, wanted) in
        [("operand", op.operand_types(ir), callee.inputs(ir)), ("result", op.result_types(ir), callee.outputs(ir))]
    {
        demand!(given.len() == wanted.len(), "has {} {kind}(s), but decomposition has {}", given.len(), wanted.len());
        for (at, (given, wanted)) in given.iter().zip(wanted).enumerate() {
            demand!(given == wanted, "{kind} at index {at} has type '{given}', but decomposition has type '{wanted}'");
        }
    }
    Ok(())
}

/// A custom call is free of effects only if it says so.
pub fn effects(op: Op, ir: &Ir) -> Option<Effects> {
    let kinds = [EffectKind::Allocate, EffectKind::Free, EffectKind::Write, EffectKind::Read];
    let has_effects = op.read::<bool>(ir, "has_side_effect") != Some(false);
    Some(
        kinds
            .into_iter()
            .filter(|_| has_effects)
            .map(|kind| Effect { kind, resource: "Default", value: None })
            .collect(),
    )
}

pub fn verify_custom_call(op: CustomCall, ir: &Ir) -> Verdict {
    let with_name = |message| op.error(ir, message);
    check_layouts(op, ir).and_then(|()| verify_aliases(*op, ir)).map_err(with_name)?;
    if let Some(config) = op.backend_config(ir) {
        let version = op.api_version(ir);
        let kind = if version == ApiVersion::ApiVersionTypedFfi { "dictionary" } else { "string" };
        ensure!(
            op,
            ir,
            config.as_dictionary().is_some() == (kind == "dictionary"),
            "backend_config for api_version {} must be a {kind} attribute.",
            crate::stablehlo::API_VERSION_ENUM.spell(version as u64)
        );
    }
    check_buffers(op, ir).map_err(with_name)
}

fn check_layouts(op: CustomCall, ir: &Ir) -> Check {
    let (operand_layouts, result_layouts) = match (op.operand_layouts(ir), op.result_layouts(ir)) {
        (None, None) => return Ok(()),
        (Some(operands), Some(results)) => (operands, results),
        _ => {
            return Err(
                "Layout attributes should be specified for either both operands and results or none.".to_owned()
            );
        }
    };
    let mut results = op.result_types(ir);
    if let [only] = results[..]
        && let Some(members) = only.as_tuple()
    {
        results = members.to_vec();
    }
    for (kind, types, layouts) in
        [("operand", op.operand_types(ir), operand_layouts), ("result", results, result_layouts)]
    {
        demand!(
            types.len() == layouts.len(),
            "Number of {kind}s must match the number of {kind} layouts, {} != {}",
            types.len(),
            layouts.len()
        );
        for (at, (ty, layout)) in types.into_iter().zip(layouts).enumerate() {
            let (axes, layout): (Vec<_>, _) = (layout.i64s().collect(), layout.attr());
            demand!(ty.as_tuple().is_none(), "Tuple types are not fully supported with layout constraints yet");
            demand!(
                ty.is_shaped() || axes.is_empty(),
                "Only tensor types can have non-empty layout: {kind} #{at} of type '{ty}' has layout {layout}"
            );
            let Some(rank) = ty.rank() else { continue };
            demand!(
                axes.len() == rank && types::is_permutation(&axes),
                "incorrect layout {layout} for type '{ty}', layout must be a permutation of [0, {rank})"
            );
        }
    }
    Ok(())
}

/// The part of nested tuples that `path` leads to.
pub fn part_at(ty: Type, path: &[i64]) -> Option<Type> {
    path.iter().try_fold(ty, |ty, &index| ty.as_tuple()?.get(usize::try_from(index).ok()?).copied())
}

/// Several results count as one tuple.
fn output_type(op: impl View, ir: &Ir) -> Type {
    let op = op.op();
    if op.results(ir).len() == 1 { op.result_type(ir) } else { Type::tuple(op.result_types(ir)) }
}

pub fn verify_aliases(op: Op, ir: &Ir) -> Check {
    let operands = op.operands(ir);
    for alias in CustomCall::wrap(op).output_operand_aliases(ir) {
        demand!(
            is_axis(alias.operand_index, operands.len()),
            "expects operandIndex in the output_operand_alias attribute to be in range [0, {}); got: {}.",
            operands.len(),
            alias.operand_index
        );
        let operand = part_at(operands[alias.operand_index as usize].ty(ir), &alias.operand_tuple_indices)
            .ok_or("operand_tuple_indices in the output_operand_alias attribute out of bounds")?;
        let output = part_at(output_type(op, ir), &alias.output_tuple_indices)
            .ok_or("output_tuple_indices in the output_operand_alias attribute out of bounds")?;

        demand!(
            operand == output,
            "shapes mismatch in the output_operand_alias attribute: operand part has type '{operand}' and output part \
             has type '{output}'"
        );
    }
    Ok(())
}

/// The paths to the buffers in `ty`, each starting with `path`.
fn buffer_paths(ty: Type, path: &mut Vec<i64>, found: &mut Vec<Vec<i64>>) {
    if ty.is_memref() {
        found.push(path.clone());
    }
    for (index, &member) in (0..).zip(ty.as_tuple().unwrap_or_default()) {
        path.push(index);
        buffer_paths(member, path, found);
        path.pop();
    }
}

/// Three targets make buffers or tensors of each other. Any other call passes each of its buffers through.
fn check_buffers(op: CustomCall, ir: &Ir) -> Check {
    let (target, operands, results) = (op.call_target_name(ir), op.operand_types(ir), op.result_types(ir));
    let check_side = |types: &[Type], side: &str, is_buffer: bool| {
        let kind = if is_buffer { "memref" } else { "tensor" };
        let fits = matches!(types, [only] if only.is_shaped() && only.is_memref() == is_buffer);
        demand!(fits, "{target} custom_call should have a {kind} {side}");
        Ok(())
    };
    if target == "CreateBuffer" {
        demand!(operands.is_empty(), "CreateBuffer custom_call shouldn't have any inputs");
        return check_side(&results, "output", true);
    }
    if matches!(target, "Pin" | "Unpin") {
        check_side(&operands, "input", target == "Unpin")?;
        check_side(&results, "output", target == "Pin")?;
        let is_same = operands[0].shape() == results[0].shape() && operands[0].element() == results[0].element();
        demand!(is_same, "{target} custom_call should have compatible input and output types");
        return Ok(());
    }
    let (mut outputs, mut used_operands, mut used_outputs) = (Vec::new(), Set::new(), Set::new());
    buffer_paths(output_type(op, ir), &mut Vec::new(), &mut outputs);
    for alias in op.output_operand_aliases(ir).into_iter().filter(|alias| outputs.contains(&alias.output_tuple_indices))
    {
        let (index, operand, output) = (alias.operand_index, alias.operand_tuple_indices, alias.output_tuple_indices);
        let twice = "is used in output_operand_alias more than once";
        demand!(
            used_operands.insert((index, operand.clone())),
            "buffer operand {index}{} {twice}",
            bracketed(&operand)
        );
        demand!(used_outputs.insert(output.clone()), "buffer output {} {twice}", bracketed(&output));
    }
    let unused =
        |path: &Vec<i64>| Err(format!("buffer output {} is not used in output_operand_alias", bracketed(path)));
    outputs.iter().find(|path| !used_outputs.contains(*path)).map_or(Ok(()), unused)
}
