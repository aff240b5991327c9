//! The ops that broadcast their operands.

use relit_core_dialects::shape;
use relit_ir::tensor::permutation::pick;
use relit_ir::{OpDef, Severity};

use super::*;
use crate::broadcast::{common_extents, is_bounded, last_axes, shape_of, to_extents};
use crate::rules::prelude::{dims, dims_of};
use crate::stablehlo::{BroadcastInDim, DynamicBroadcastInDim};
use crate::translate;

/// The op for operands of one shape: `chlo.broadcast_add` has `stablehlo.add`, and `chlo.broadcast_zeta` `chlo.zeta`.
fn pointwise_kind(op: Op, ir: &Ir) -> Option<&'static OpDef> {
    let stem = op.def(ir).mnemonic().strip_prefix("broadcast_")?;
    stablehlo::DIALECT.op(&format!("stablehlo.{stem}")).or_else(|| chlo::DIALECT.op(&format!("chlo.{stem}")))
}

/// Describes what an op that broadcasts does to operands of one shape.
pub fn pointwise(op: Op, operands: &[Value], ir: &Ir) -> NewOp {
    let kind = pointwise_kind(op, ir).expect("each op that broadcasts has such a twin");
    let kept = op.attrs(ir).iter().filter(|attr| kind.attr(attr.name.as_str()).is_some());
    let attrs = kept.filter_map(|attr| Some(NamedAttr::new(attr.name, translate(attr.value, &stablehlo::DIALECT)?)));
    NewOp::new(kind).operands(operands).attrs(attrs.collect::<Vec<_>>())
}

fn applied(op: Op, operands: &[Value], ir: &mut Ir) -> Value {
    pointwise(op, operands, ir).result(op.result_type(ir)).value(ir)
}

/// The `broadcast_dimensions` of an op, unless they are what NumPy would choose.
pub fn unusual_axes(op: chlo::BroadcastBinary, ir: &Ir) -> Option<Vec<i64>> {
    let ranks = op.lhs(ir).ty(ir).rank().zip(op.rhs(ir).ty(ir).rank());
    let is_usual = |axes: &Vec<i64>| ranks.is_some_and(|(a, b)| a == b || *axes == last_axes(a.min(b), a.max(b)));
    op.broadcast_dimensions(ir).filter(|axes| !is_usual(axes))
}

pub fn warn_of_axes(op: Op, axes: &[i64], ir: &Ir) {
    let message =
        format!("unsupported non prefix-padded dynamic rank broadcast_dimensions = {}", Attr::i64_array(axes));
    ir.report(Diagnostic::new(Severity::Warning, op.location(ir), message));
}

pub fn binary(op: chlo::BroadcastBinary, ir: &mut Ir) -> Rewrite {
    let whole = op.op();
    require(is_ranked(whole, ir))?;
    let Some(axes) = unusual_axes(op, ir) else { return lower(whole, 0, ir) };
    along_axes(whole, &axes, ir).or_else(|| {
        warn_of_axes(whole, &axes, ir);
        None
    })
}

/// A predicate without dimensions needs no broadcast.
pub fn select(op: chlo::BroadcastSelect, ir: &mut Ir) -> Rewrite {
    require(is_ranked(*op, ir))?;
    lower(*op, usize::from(dims_of(op.pred(ir), ir).is_empty()), ir)
}

/// With static shapes, the operand of lower rank may go along any axes.
fn along_axes(op: Op, axes: &[i64], ir: &mut Ir) -> Rewrite {
    let shape = op.result_type(ir).static_shape()?;
    let all = last_axes(shape.len(), shape.len());
    let axes_of = |ty: Type| if ty.rank() == Some(shape.len()) { &all[..] } else { axes };
    let fits = |ty: Type| {
        let (own, axes) = (dims(ty), axes_of(ty));
        let is_valid = axes.len() == own.len() && axes.iter().all(|axis| all.contains(axis));
        is_valid && own.iter().zip(pick(shape, axes)).all(|(&size, whole)| size == 1 || size == whole)
    };
    require(op.operand_types(ir).into_iter().all(fits) && axes.is_sorted_by(|a, b| a < b))?;
    let mut operands = op.operands(ir).to_vec();
    for operand in &mut operands {
        let ty = operand.ty(ir);
        if dims(ty) != shape {
            *operand =
                BroadcastInDim::new(*operand).broadcast_dimensions(axes_of(ty)).result(ty.with_shape(shape)).value(ir);
        }
    }
    let result = applied(op, &operands, ir);
    ir.replace(op, [result])
}

/// Broadcasts the operands from `first` on, and makes the plain op on them.
fn lower(op: Op, first: usize, ir: &mut Ir) -> Rewrite {
    let mut operands = op.operands(ir).to_vec();
    let (given, types) = (operands[first..].to_vec(), ir.types_of(&operands[first..]));
    if let Ok(common) = common_extents(&types) {
        operands[first..].iter_mut().for_each(|operand| *operand = to_extents(ir, *operand, &common, &given));
        let result = applied(op, &operands, ir);
        return ir.replace(op, [result]);
    }

    // Otherwise the shapes are known only at run time, where they must fit.
    let result = op.result_type(ir);
    require(!types.iter().all(|&ty| is_bounded(ty)) && types.iter().map(|ty| ty.rank()).max()? == result.rank())?;
    let shapes: Vec<_> = given.iter().map(|&value| shape_of(ir, value)).collect();
    let witness = shape::CstrBroadcastable::new(&shapes).result(Type::dialect(&shape::WITNESS_TYPE, [])).value(ir);
    let assuming = shape::Assuming::new(witness).result(result).insert(ir);
    let body = ir.add_block(assuming.region(ir, 0), &[]);
    ir.at(Place::End(body), |ir| {
        let (rank, shapes): (_, Vec<_>) =
            (dims(result).len(), given.iter().map(|&value| shape_of(ir, value)).collect());
        let sizes = shape::Broadcast::new(&shapes).result(Type::tensor(&[rank as i64], Type::index())).value(ir);
        for operand in &mut operands[first..] {
            let ty = operand.ty(ir);
            let broadcast = DynamicBroadcastInDim::new(*operand, sizes);
            let broadcast = broadcast.broadcast_dimensions(&last_axes(dims(ty).len(), rank));
            *operand = broadcast.result(result.with_element(ty.element())).value(ir);
        }
        let value = applied(op, &operands, ir);
        shape::AssumingYield::new([value]).insert(ir);
    });
    ir.replace_with_op(op, assuming)
}
