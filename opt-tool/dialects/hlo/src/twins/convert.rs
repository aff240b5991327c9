//! Moves a whole program from one of the two dialects to the other.

use relit_ir::{Dialect, OpDef, TypeKind};
use relit_rewrite::conversion::not_legalized;
use relit_rewrite::prelude::*;

use super::{in_mhlo, twin};
use crate::{mhlo, stablehlo, translate};

pub fn to_mhlo(ir: &mut Ir, root: impl View) -> Verdict {
    convert(ir, root.op(), &stablehlo::DIALECT, &mhlo::DIALECT)
}

/// `mhlo.erf` and `mhlo.topk` become the custom calls that XLA knows them by. Its other own ops are errors.
pub fn to_stablehlo(ir: &mut Ir, root: impl View) -> Verdict {
    convert(ir, root.op(), &mhlo::DIALECT, &stablehlo::DIALECT)
}

fn convert(ir: &mut Ir, root: Op, from: &'static Dialect, to: &'static Dialect) -> Verdict {
    for op in root.walk::<Op>(ir) {
        convert_types(op, to, ir);
        if op.def(ir).dialect == Some(from) {
            let new = like(op, to, ir).or_else(|| custom_call(op, ir)).ok_or_else(|| not_legalized(op, ir, ""))?;
            let regions: Vec<_> = op.regions(ir).to_vec().into_iter().map(|region| ir.take_region(region)).collect();
            ir.cursor_before(op);
            new.regions(regions).replace(op, ir);
        }
    }
    Ok(())
}

/// Converts the types of the values that `op` defines, and its signature if it has one.
fn convert_types(op: Op, to: &'static Dialect, ir: &mut Ir) {
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let values = blocks.flat_map(|block| block.args(ir)).chain(op.results(ir));
    let changed = |&value: &Value| Some((value, convert_type(value.ty(ir), to))).filter(|(_, ty)| *ty != value.ty(ir));
    for (value, ty) in values.filter_map(changed).collect::<Vec<_>>() {
        ir.set_type(value, ty);
    }
    if let Some(function) = op.cast::<Function>(ir) {
        let all = |types: &[Type]| types.iter().map(|&ty| convert_type(ty, to)).collect::<Vec<_>>();
        function.set_signature(ir, all(function.inputs(ir)), all(function.outputs(ir)));
    }
}

/// Tokens and bounds belong to a dialect.
fn convert_type(ty: Type, to: &'static Dialect) -> Type {
    if let TypeKind::Tuple(members) = ty.kind() {
        Type::tuple(members.iter().map(|&member| convert_type(member, to)).collect::<Vec<_>>())
    } else if ty.is(&stablehlo::TOKEN_TYPE) || ty.is(&mhlo::TOKEN_TYPE) {
        Type::dialect(if *to == mhlo::DIALECT { &mhlo::TOKEN_TYPE } else { &stablehlo::TOKEN_TYPE }, [])
    } else {
        ty.encoding().and_then(|bounds| translate(bounds, to)).map_or(ty, |bounds| ty.with_encoding(Some(bounds)))
    }
}

/// The op of the same name, without its regions. `None` if that lacks an attribute which is not at its default.
fn like(op: Op, to: &'static Dialect, ir: &Ir) -> Option<NewOp> {
    let (own, def) = (op.def(ir), twin(op.def(ir), to)?);
    let mut attrs = Vec::new();
    for &NamedAttr { name, value } in op.attrs(ir) {
        match (own.attr(name.as_str()), def.attr(name.as_str())) {
            (Some(lacking), None) => require(lacking.default.is_some_and(|default| default() == value))?,
            (_, Some(_)) if *to == mhlo::DIALECT => attrs.push(NamedAttr::new(name, in_mhlo(value))),
            (_, Some(_)) => attrs.push(NamedAttr::new(name, in_stablehlo(value, def, name.as_str())?)),
            (None, None) => attrs.push(NamedAttr::new(name, value)),
        }
    }
    Some(NewOp::new(def).operands(op.operands(ir)).attrs(attrs))
}

/// Where `stablehlo` takes no tensor, it takes an array.
fn in_stablehlo(value: Attr, def: &OpDef, name: &str) -> Option<Attr> {
    match value.as_dense() {
        Some(list) if !(def.attr(name)?.constraint.accepts)(value) => {
            Some(Attr::int_array(list.element_type(), list.i64s()))
        }
        _ => translate(value, &stablehlo::DIALECT),
    }
}

fn custom_call(op: Op, ir: &Ir) -> Option<NewOp> {
    require(op.is::<mhlo::Erf>(ir) || op.is::<mhlo::TopK>(ir))?;
    let call = stablehlo::CustomCall::new(op.operands(ir)).call_target_name(op.name(ir));
    let call = call.annotate("mhlo.attributes", Attr::dictionary(op.attrs(ir).to_vec()));
    Some(call.annotate("mhlo.version", Attr::i64(1)).untyped())
}
