//! Between `stablehlo` and `vhlo`. An op has the same operands, results and regions in both, so it changes in place.

use relit_core_dialects::builtin::UnrealizedConversionCast as Cast;
use relit_core_dialects::{builtin, func};
use relit_ir::{Attr, Build, Diagnostic, Ir, Map, NamedAttr, Op, OpDef, OpKind, Place, Type, Value, Verdict, require};
use relit_rewrite::conversion::{not_legalized, reconcile_casts};

use super::spelled_out::{gather, spell_out};
use super::values::{unversioned, unversioned_type, versioned, versioned_type, visit_parts};
use super::versions::{Version, op_in, op_stem};
use super::{API_VERSION_ENUM, CompositeV1, DIALECT, FuncV1};
use crate::stablehlo;

/// What becomes of ops and attributes that vhlo does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foreign {
    Refused,
    /// They stay, with casts around them. No release promises to read them.
    Kept,
}

pub(super) fn illegal(op: Op, ir: &Ir) -> Diagnostic {
    not_legalized(op, ir, "")
}

/// Turns the `stablehlo` and `func` ops under `root` into `vhlo`.
pub fn from_stablehlo(ir: &mut Ir, root: Op, foreign: Foreign) -> Verdict {
    to_vhlo(ir, root, foreign, &[func::Func::DEF, func::Call::DEF, func::Return::DEF], versioned_type)
}

/// Turns just the `stablehlo` ops into `vhlo`, as a TensorFlow Lite model has them: functions and types stay.
pub fn from_stablehlo_ops(ir: &mut Ir, root: Op) -> Verdict {
    to_vhlo(ir, root, Foreign::Kept, &[], Some)
}

/// Converts the ops of `stablehlo`, and `others`.
fn to_vhlo(ir: &mut Ir, root: Op, foreign: Foreign, others: &[&OpDef], types: fn(Type) -> Option<Type>) -> Verdict {
    let (mut forms, mut attrs) = (Map::new(), Map::new());
    let mut convert = |attr: Attr| {
        *attrs.entry(attr).or_insert_with(|| {
            let (new, mut is_whole) = (versioned(attr), true);
            visit_parts(new, &mut |part| is_whole &= part.is_some());
            (is_whole || foreign == Foreign::Kept).then_some(new)
        })
    };
    convert_ops(ir, root, types, &mut |op, ir| {
        let def = op.def(ir);
        if def.dialect != Some(&stablehlo::DIALECT) && !others.contains(&def) {
            let stays = foreign == Foreign::Kept || def.dialect == Some(&DIALECT) || op.is::<builtin::Module>(ir);
            return stays.then_some(None);
        }
        let new = match op.is::<stablehlo::Composite>(ir) && op.regions(ir).is_empty() {
            // More readers know the first form, and the second only adds regions.
            true => CompositeV1::DEF,
            false => (*forms.entry(def).or_insert_with(|| op_in(def.mnemonic(), Version::CURRENT)))?,
        };
        let own = |attr: NamedAttr| match attr.name.as_str() {
            "api_version" => NamedAttr::new(attr.name, API_VERSION_ENUM.attr(attr.value.as_i64().unwrap_or(0) as u64)),
            _ => attr,
        };
        // Those of `func` that vhlo lacks go along by name, if the op has them.
        let is_kept = |attr: &NamedAttr| new.attr(&attr.name).is_some() || op.has_attr(ir, &attr.name);
        let all = spell_out(op, ir).into_iter().filter(is_kept).map(own).chain(op.discardable_attrs(ir));
        let all: Vec<_> =
            all.map(|attr| Some(NamedAttr::new(attr.name, convert(attr.value)?))).collect::<Option<_>>()?;
        require(new.attrs.iter().all(|attr| NamedAttr::find(&all, attr.name).is_some()))?;
        Some(Some((new, all)))
    })
}

/// The `stablehlo` op that a `vhlo` op is a version of.
pub fn op_for(versioned: &OpDef) -> Option<&'static OpDef> {
    stablehlo::DIALECT.op(&format!("stablehlo.{}", op_stem(versioned)))
}

/// Turns the `vhlo` ops under `root`, of whatever release, into `stablehlo` and `func`.
pub fn to_stablehlo(ir: &mut Ir, root: Op) -> Verdict {
    let (mut forms, mut attrs) = (Map::new(), Map::new());
    convert_ops(ir, root, unversioned_type, &mut |op, ir| {
        let def = op.def(ir);
        let is_function = |parent: Op| parent.is::<func::Func>(ir) || parent.is::<FuncV1>(ir);
        let new = match op_stem(def) {
            _ if def.dialect != Some(&DIALECT) => return Some(None),
            "func" => func::Func::DEF,
            "call" => func::Call::DEF,
            "return" if op.parent(ir).is_some_and(is_function) => func::Return::DEF,
            _ => (*forms.entry(def).or_insert_with(|| op_for(def)))?,
        };
        let plain = |attr: &NamedAttr| {
            NamedAttr::new(attr.name, *attrs.entry(attr.value).or_insert_with(|| unversioned(attr.value)))
        };
        let (own, others): (Vec<_>, Vec<_>) =
            op.attrs(ir).iter().map(plain).partition(|attr| def.attr(&attr.name).is_some());
        Some(Some((new, [others, gather(new, &own).ok()?].concat())))
    })?;
    let casts = Vec::from_iter(root.walk::<Cast>(ir).into_iter().map(|cast| *cast));
    reconcile_casts(ir, &casts);
    Ok(())
}

/// What an op becomes: `Some(None)` if it stays, and `None` if it can do neither.
type Becomes<'a> = &'a mut dyn FnMut(Op, &Ir) -> Option<Option<(&'static OpDef, Vec<NamedAttr>)>>;

fn convert_ops(ir: &mut Ir, root: Op, convert_type: fn(Type) -> Option<Type>, becomes: Becomes) -> Verdict {
    let ops = root.walk_preorder::<Op>(ir);
    // The type that each op needs of each operand, in order.
    let (mut needed, mut retyped, mut types) = (Vec::new(), Vec::new(), Map::new());
    let mut convert = |value: &Value, ir: &Ir| *types.entry(value.ty(ir)).or_insert_with(|| convert_type(value.ty(ir)));
    for &op in &ops {
        let Some((def, attrs)) = becomes(op, ir).ok_or_else(|| illegal(op, ir))? else {
            needed.extend(op.operand_types(ir));
            continue;
        };
        for operand in op.operands(ir) {
            needed.push(convert(operand, ir).ok_or_else(|| illegal(op, ir))?);
        }
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        for value in op.results(ir).iter().chain(blocks.flat_map(|block| block.args(ir))) {
            retyped.push((*value, convert(value, ir).ok_or_else(|| illegal(op, ir))?));
        }
        ir.redefine(op, def, &attrs);
    }
    retyped.into_iter().for_each(|(value, ty)| ir.set_type(value, ty));

    let (operands, mut casts) = (Vec::from_iter(ops.iter().flat_map(|op| op.operand_uses(ir))), Map::new());
    for (operand, ty) in operands.into_iter().zip(needed) {
        let value = operand.value(ir);
        if value.ty(ir) != ty {
            let cast = *casts.entry((value, ty)).or_insert_with(|| cast_at_definition(ir, value, ty));
            ir.set_use(operand, cast);
        }
    }
    Ok(())
}

fn cast_at_definition(ir: &mut Ir, value: Value, ty: Type) -> Value {
    let cast = Cast::new([value]).result(ty).at(value.location(ir)).detached(ir);
    let place = value.defining_op(ir).map(Place::After).or(value.argument_of(ir).map(Place::Start));
    ir.move_op(cast, place.expect("valid IR defines its values"));
    cast.result(ir)
}
