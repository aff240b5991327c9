//! Other attributes, operands and orders of ops.

use fastrand::Rng;
use relit_ir::def::Spelling;
use relit_ir::{Attr, AttrKind, Dense, Flags, Float, Ir, Mapping, Op, Place, Value};

const INTEGERS: &[i64] = &[0, 1, -1, 2, 3];
const FLOATS: &[f64] = &[0.0, -0.0, 1.0, -1.0, 0.5, 6.0, f64::INFINITY, f64::NAN];
/// Longer constants are data that no pattern looks into.
const LONGEST_CONSTANT: usize = 256;

/// Makes one change, or none if the op that it picks allows none of that kind.
pub fn vary(ir: &mut Ir, root: Op, random: &mut Rng) {
    let mut ops = root.walk::<Op>(ir);
    ops.pop();
    let Some(op) = random.choice(ops) else { return };
    let _ = match random.u8(..8) {
        0..4 => change_attr(op, ir, random),
        4 => swap_operands(op, ir, random),
        5 => use_other_value(op, ir, random),
        6 => move_up(op, ir),
        _ => repeat(op, ir),
    };
}

fn change_attr(op: Op, ir: &mut Ir, random: &mut Rng) -> Option<()> {
    let def = random.choice(op.def(ir).attrs)?;
    let old = op.attr_or_default(ir, def.name)?;
    let new = match def.constraint.spelling {
        _ if def.optional && random.u8(..4) == 0 => return ir.remove_attr(op, def.name).map(drop),
        Spelling::Enum(cases) => cases.attr(random.choice(cases.cases)?.1),
        // A string that may not be just any is of a `one_of`.
        _ if old.as_str().is_some() && !(def.constraint.accepts)(Attr::string("?")) => {
            let cases = op.def(ir).dialect?.enums.iter().flat_map(|it| it.cases).map(|case| Attr::string(case.0));
            random.choice(cases.filter(|&case| (def.constraint.accepts)(case)).collect::<Vec<_>>())?
        }
        _ => other_value(old, random)?,
    };
    ir.set_attr(op, def.name, new);
    Some(())
}

fn other_value(old: Attr, random: &mut Rng) -> Option<Attr> {
    let mut one_changed = |mut members: Vec<Attr>| {
        let (at, other) = (random.choice(0..members.len())?, random.usize(..members.len()));
        if at != other && random.bool() {
            members.swap(at, other)
        } else {
            members[at] = other_value(members[at], random)?
        }
        Some(members)
    };
    Some(match *old.kind() {
        AttrKind::Array(ref members) => Attr::array(one_changed(members.clone())?),
        AttrKind::DenseArray { element, .. } if element.is_integer() => {
            Attr::int_array(element, one_changed(old.read()?)?.into_iter().filter_map(Attr::as_i64))
        }
        AttrKind::Dense { ty, .. } => {
            let dense = old.as_dense().filter(|dense| dense.is_splat() || dense.len() <= LONGEST_CONSTANT)?;
            let stored = (0..if dense.is_splat() { 1 } else { dense.len() }).map(|at| dense.element(at));
            Dense::from_elements(ty, one_changed(stored.collect())?)?.attr()
        }
        AttrKind::Int(_, ty) if ty.is_int(1) => Attr::bool(!old.as_bool()?),
        AttrKind::Int(_, ty) if random.bool() => Attr::int(ty, old.as_i64()?.wrapping_add(random.i64(-1..=1))),
        AttrKind::Int(_, ty) => Attr::int(ty, *random.choice(INTEGERS)?),
        AttrKind::Float(float) => Attr::float(Float::from_f64(float.format(), *random.choice(FLOATS)?)),
        _ => return None,
    })
}

fn swap_operands(op: Op, ir: &mut Ir, random: &mut Rng) -> Option<()> {
    let mut operands = op.operands(ir).to_vec();
    let (a, b) = (random.choice(0..operands.len())?, random.usize(..operands.len()));
    operands.swap(a, b);
    ir.set_operands(op, operands);
    Some(())
}

/// That gives one value another user, and may leave one without any.
fn use_other_value(op: Op, ir: &mut Ir, random: &mut Rng) -> Option<()> {
    let (operand, block) = (random.choice(op.operand_uses(ir))?, op.block(ir)?);
    let earlier = block.ops(ir).take_while(|&other| other != op).flat_map(|other| other.results(ir));
    let is_alike = |value: &Value| value.ty(ir) == operand.value(ir).ty(ir);
    let alike: Vec<Value> = block.args(ir).iter().chain(earlier).copied().filter(is_alike).collect();
    ir.set_use(operand, random.choice(alike)?);
    Some(())
}

fn move_up(op: Op, ir: &mut Ir) -> Option<()> {
    ir.move_op(op, Place::Before(op.previous(ir)?));
    Some(())
}

fn repeat(op: Op, ir: &mut Ir) -> Option<()> {
    relit_ir::require(!op.def(ir).flags.intersects(Flags::SYMBOL | Flags::TERMINATOR))?;
    ir.cursor_after(op);
    ir.clone_op(op, &mut Mapping::new());
    Some(())
}
