//! Shardings must fit their meshes and their tensors.

use relit_ir::def::Slot;
use relit_ir::interfaces::AttrSite;

use super::axes::{Axis, Names};
use super::mesh::Devices;
use super::sharding::{Sharding, Shardings};
use super::*;
use crate::rules::bodies::check_body;
use crate::rules::prelude::{Check, demand};
use crate::syntax::slot_attr;

fn check(sharding: &Sharding, ty: Type, user: Op, ir: &Ir) -> Check<Devices> {
    let mesh = Devices::find(sharding.mesh, user, ir).ok_or_else(|| format!("unknown mesh: {}", sharding.mesh))?;
    let (count, rank) = (sharding.dimensions.len(), ty.rank().unwrap_or(0));
    let is_on_one_device = mesh.axes.is_empty() && count == 0;
    demand!(count == rank || is_on_one_device, "sharding doesn't match tensor rank: {count} != {rank}");
    let mut taken: Vec<(Name, [i64; 2])> = Vec::new();
    for &Axis { name, part } in sharding.all_axes() {
        let whole = mesh.size_of(name).ok_or_else(|| format!("unknown axis name: \"{name}\""))?;
        let [before, size] = part.map_or([1, whole], |part| [part.before, part.size]);
        let end = before.saturating_mul(size);
        demand!(
            before > 0 && size > 0 && whole % end == 0,
            "sub-axis ({before}){size} does not divide axis \"{name}\""
        );
        let overlaps =
            |&(other, [from, to]): &(Name, [i64; 2])| other == name && (part.is_none() || before < to && from < end);
        demand!(!taken.iter().any(overlaps), "duplicate axis ref: \"{name}\"");
        taken.push((name, [before, end]));
    }
    Ok(mesh)
}

/// Each sharding of a `#sdy.sharding_per_value`, with its mesh.
fn check_all(shardings: Attr, types: &[Type], user: Op, ir: &Ir) -> Check<Vec<(Sharding, Devices)>> {
    let shardings =
        Shardings::of(shardings).ok_or("should have a sharding attribute of type TensorShardingPerValueAttr")?.0;
    let count = shardings.len();
    // An op without results may still say which device it runs on.
    let is_placed = types.is_empty() && count == 1;
    demand!(
        count == types.len() || is_placed,
        "shardings don't match number of values: {count} shardings vs {} values",
        types.len()
    );
    let with_mesh = |(sharding, &ty)| check(&sharding, ty, user, ir).map(|mesh| (sharding, mesh));
    shardings.into_iter().zip(types).map(with_mesh).collect()
}

pub fn annotation(op: Op, ir: &Ir, site: AttrSite, attr: NamedAttr) -> Verdict {
    if attr.name.as_str() != "sdy.sharding" {
        return Ok(());
    }
    let function = op.cast::<Function>(ir);
    let one = |ty: Option<&Type>| {
        let sharding = Sharding::of(attr.value).ok_or("should have a sharding attribute of type TensorShardingAttr")?;
        ty.map_or(Ok(()), |&ty| check(&sharding, ty, op, ir).map(drop))
    };
    let verdict = match site {
        AttrSite::Argument(at) => one(function.and_then(|function| function.inputs(ir).get(at))),
        AttrSite::Result(at) => one(function.and_then(|function| function.outputs(ir).get(at))),
        _ => check_all(attr.value, &op.result_types(ir), op, ir).map(drop),
    };
    verdict.map_err(|problem| op.error(ir, problem))
}

pub fn placement(op: Op, ir: &Ir, slot: Slot) -> Verdict {
    let sharding =
        slot_attr(op, ir, slot).and_then(Sharding::of).ok_or_else(|| op.error(ir, "has a malformed sharding"))?;
    check(&sharding, op.result_type(ir), op, ir).map(drop).map_err(|problem| op.error(ir, problem))
}

pub fn named_computation(op: NamedComputation, ir: &Ir) -> Verdict {
    let (inputs, outputs) = (op.operand_types(ir), op.result_types(ir));
    let fit = |shardings: Option<Attr>, types| shardings.map_or(Ok(()), |it| check_all(it, types, *op, ir).map(drop));
    let verdict = fit(op.in_shardings(ir), &inputs).and(fit(op.out_shardings(ir), &outputs));
    verdict.and(check_body(op.body(ir), &inputs, &outputs, ir)).map_err(|problem| op.error(ir, problem))
}

/// The body sees one shard of each tensor: its sizes are divided by those of the manual axes.
pub fn manual_computation(op: ManualComputation, ir: &Ir) -> Verdict {
    let manual = Names::of(op.manual_axes(ir)).map_or(Vec::new(), |names| names.0);
    let shard = |((sharding, mesh), ty): ((Sharding, Devices), Type)| {
        if let Some(name) = manual.iter().find(|&&name| mesh.size_of(name).is_none()) {
            return Err(format!("unknown manual axis: \"{name}\""));
        }
        let Some(mut shape) = ty.shape().map(<[i64]>::to_vec) else { return Ok(ty) };
        for (size, dimension) in shape.iter_mut().zip(&sharding.dimensions).filter(|(size, _)| **size != DYNAMIC) {
            let axes = dimension.axes.iter().filter(|axis| manual.contains(&axis.name));
            let count: i64 =
                axes.filter_map(|axis| axis.part.map(|part| part.size).or(mesh.size_of(axis.name))).product();
            demand!(*size % count == 0, "dimension size {size} is not divisible by the manual axes size {count}");
            *size /= count;
        }
        Ok(ty.with_shape(&shape))
    };
    let shards = |shardings, types: Vec<Type>| -> Check<Vec<Type>> {
        check_all(shardings, &types, *op, ir)?.into_iter().zip(types).map(shard).collect()
    };
    let verdict = shards(op.in_shardings(ir), op.operand_types(ir))
        .and_then(|inputs| check_body(op.body(ir), &inputs, &shards(op.out_shardings(ir), op.result_types(ir))?, ir));
    verdict.map_err(|problem| op.error(ir, problem))
}
