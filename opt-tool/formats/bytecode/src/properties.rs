//! An op's inherent attributes. They are stored without names, in the order of its definition.

use relit_ir::def::{AttrDef, OPAQUE_PROPERTIES, OPERAND_SEGMENTS, RESULT_SEGMENTS};
use relit_ir::{Attr, Flags, Ir, NamedAttr, Op, OpDef};

use crate::Fallible;
use crate::entries::{Decoder, Encoder};
use crate::layout::since;

/// Sizes past this position are never stored in the sparse form.
const LAST_SPARSE_POSITION: usize = 256;

/// How a property is stored.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Attr,
    /// A set of flags, which MLIR holds as a plain number.
    Flags,
    Sizes,
}

fn form(def: &OpDef, attr: &AttrDef, version: u64) -> Form {
    match attr.name {
        "overflowFlags" | "noWrapFlags" if def.dialect_name() == "llvm" => Form::Flags,
        _ if version >= since::COMPACT_SEGMENTS && is_segments(attr) => Form::Sizes,
        _ => Form::Attr,
    }
}

/// The attributes that are stored as such, and then those that are stored as numbers.
fn in_order(def: &OpDef, version: u64) -> impl Iterator<Item = (&'static AttrDef, Form)> {
    let all = move || def.attrs.iter().map(move |attr| (attr, form(def, attr, version)));
    all().filter(|&(_, form)| form == Form::Attr).chain(all().filter(|&(_, form)| form != Form::Attr))
}

fn is_segments(attr: &AttrDef) -> bool {
    [OPERAND_SEGMENTS, RESULT_SEGMENTS].contains(&attr.name)
}

fn may_be_absent(attr: &AttrDef) -> bool {
    (attr.optional || attr.default.is_some()) && !is_segments(attr)
}

/// `None` if the op has none, or lacks one that it needs.
pub fn encode(op: Op, ir: &Ir, version: u64) -> Option<Encoder> {
    let (def, mut out) = (op.def(ir), Encoder::default());
    if def.flags.contains(Flags::UNREGISTERED) {
        out.attr(op.attr(ir, OPAQUE_PROPERTIES)?);
    }
    for (attr, form) in in_order(def, version) {
        match op.attr(ir, attr.name) {
            flags if form == Form::Flags => out.number(flags?.as_i64()? as u64),
            sizes if form == Form::Sizes => encode_sizes(&sizes?.read::<Vec<i64>>()?, &mut out),
            value if may_be_absent(attr) => out.optional_attr(value),
            value => out.attr(value?),
        };
    }
    Some(out).filter(|out| !out.0.is_empty())
}

/// All sizes, or where most are zero the others, each with its position in its low bits.
fn encode_sizes<'e>(sizes: &[i64], out: &'e mut Encoder) -> &'e mut Encoder {
    let others = Vec::from_iter(sizes.iter().enumerate().filter(|(_, size)| **size != 0));
    match others.last() {
        None => out.number(1),
        Some(&(last, _)) if last <= LAST_SPARSE_POSITION && others.len() <= sizes.len() / 2 => {
            let bits = (last + 1).next_power_of_two().ilog2();
            let start = out.number((others.len() as u64) << 1 | 1).number(bits.into());
            others.iter().fold(start, |out, &(at, &size)| out.number((size as u64) << bits | at as u64))
        }
        Some(_) => sizes.iter().fold(out.number((sizes.len() as u64) << 1), |out, &size| out.number(size as u64)),
    }
}

/// `was_registered` says whether the writer knew the op. If not, it stored one attribute.
pub fn decode(def: &OpDef, was_registered: bool, version: u64, from: &mut Decoder) -> Fallible<Vec<NamedAttr>> {
    let (mut attrs, name) = (Vec::new(), def.name);
    match (was_registered, def.flags.contains(Flags::UNREGISTERED)) {
        (false, true) => attrs.push(NamedAttr::new(OPAQUE_PROPERTIES, from.attr()?)),
        (false, false) => {
            let entries = from.attr()?.as_dictionary();
            attrs.extend(from.expect(entries, format_args!("a dictionary as the properties of '{name}'"))?);
        }
        (true, true) => return Err(format!("the properties of '{name}' cannot be read without its definition")),
        (true, false) => {
            for (attr, form) in in_order(def, version) {
                let groups = if attr.name == OPERAND_SEGMENTS { def.operands } else { def.results };
                let value = match () {
                    () if form == Form::Flags => Some(Attr::i32(from.number()? as i64)),
                    () if form == Form::Sizes => Some(Attr::i32_array(&decode_sizes(groups.len(), from)?)),
                    () if may_be_absent(attr) => from.optional_attr()?,
                    () => Some(from.attr()?),
                };
                attrs.extend(value.map(|value| NamedAttr::new(attr.name, value)));
            }
        }
    }
    from.cursor.finish("the properties").map(|()| attrs)
}

fn decode_sizes(groups: usize, from: &mut Decoder) -> Fallible<Vec<i64>> {
    let (mut sizes, (count, is_sparse)) = (vec![0; groups], from.cursor.flagged()?);
    let bits = if is_sparse && count > 0 { from.number()?.min(32) } else { 0 };
    for next in 0..count {
        let both = from.number()?;
        let (at, size) = (if is_sparse { both & ((1 << bits) - 1) } else { next }, i32::try_from(both >> bits).ok());
        let (slot, size) =
            from.expect(sizes.get_mut(at as usize).zip(size), "the size of a group of operands or results")?;
        *slot = size.into();
    }
    Ok(sizes)
}
