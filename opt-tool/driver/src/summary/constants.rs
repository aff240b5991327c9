//! The constants of a module: their sizes, and how they differ from another module's.

use relit_core_dialects::quant::Quantized;
use relit_ir::{Attr, AttrKind, DYNAMIC, Ir, Map, Op, Type};
use relit_quantization::weights;
use relit_tflite_dialects::tfl::Dequantize;
use relit_validate::Module;

use crate::convert::describe;
use crate::distance::Distance;

/// The elements that `op` holds, and the type that says what they stand for. Each dialect has them in `value`.
pub fn data(op: Op, ir: &Ir) -> Option<(Attr, Type)> {
    let value = op.attr(ir, "value").filter(|value| value.is_elements() && op.operands(ir).is_empty())?;
    let quantized = op.results(ir).first().map(|result| result.ty(ir)).filter(|&ty| Quantized::of(ty).is_some());
    Some((value, quantized.or(value.ty())?))
}

pub fn kind(ty: Type) -> String {
    let stored = |ty: Quantized| format!("quantized {}{}", if ty.is_signed() { 'i' } else { 'u' }, ty.width());
    Quantized::of(ty).map_or_else(|| ty.element().to_string(), stored)
}

/// A type without its scales.
pub fn brief(ty: Type) -> String {
    let size = |&size: &i64| if size == DYNAMIC { "?".to_owned() } else { size.to_string() };
    format!("[{}] {}", ty.shape().unwrap_or_default().iter().map(size).collect::<Vec<_>>().join("x"), kind(ty))
}

/// In bytes. A bool takes one.
pub fn size(ty: Type) -> Option<i64> {
    let element = ty.element();
    let plain = || element.as_complex().map_or(element.bit_width(), |part| Some(2 * part.bit_width()?));
    let bits = Quantized::of(ty).map(Quantized::width).or_else(plain).map(|bits| if bits == 1 { 8 } else { bits })?;
    Some(ty.element_count()?.checked_mul(bits.into())?.saturating_add(7) / 8)
}

pub fn bytes(data: Attr, ty: Type) -> i64 {
    match data.kind() {
        AttrKind::DenseStrings { strings, .. } => strings.iter().map(|text| text.as_bytes().len() as i64).sum(),
        _ => size(ty).unwrap_or(0),
    }
}

/// What finds weights in another version of a model: their shape, where they go, and how many such come before.
type Role = (&'static [i64], Option<(&'static str, usize)>, usize);

/// The constants of real numbers, each with its role and the op to name it by.
fn weights_of(Module { ir, root }: Module) -> Vec<(Role, Op, Op)> {
    let (mut counts, mut found, mut seen) = (Map::<_, usize>::new(), Vec::new(), relit_ir::Set::new());
    let is_real = |op: Op| data(op, ir).filter(|(_, ty)| ty.element().is_float() || Quantized::of(*ty).is_some());
    let ops = root.walk_preorder::<Op>(ir);
    let mut note = |constant: Op, place, user| {
        if let Some(shape) = is_real(constant).and_then(|(_, ty)| ty.shape()) {
            let count = counts.entry((shape, place)).or_default();
            *count += 1;
            found.push(((shape, place, *count), constant, user));
        }
    };
    for &user in ops.iter().filter(|op| !op.is::<Dequantize>(ir)) {
        for (index, &operand) in user.operands(ir).iter().enumerate() {
            let stored = ir.producer::<Dequantize>(operand).map_or(operand, |cast| cast.input(ir));
            // In a graph the constant's own island is all that uses it.
            let place = (user.dialect_name(ir) != "tf_executor").then(|| (user.name(ir), index));
            if let Some(constant) = stored.defining_op(ir) {
                note(constant, place, if place.is_some() { user } else { constant });
                seen.insert(constant);
            }
        }
    }
    ops.into_iter().filter(|op| !seen.contains(op)).for_each(|constant| note(constant, None, constant));
    found
}

fn numbers(constant: Op, ir: &Ir) -> Option<impl Iterator<Item = f64>> {
    let (value, ty) = data(constant, ir)?;
    let real = |quantized| weights::dequantize(value.as_dense()?, quantized, ty.with_element(Type::f32()));
    Some(Quantized::of(ty).map_or(value.as_dense(), real)?.f64s())
}

/// A line for each tensor of weights that differs, the largest change first.
pub fn changes(before: Module, after: Module) -> Vec<String> {
    let name = |(shape, place, _): Role, user: Op, ir: &Ir| {
        let sizes = shape.iter().map(i64::to_string).collect::<Vec<_>>().join("x");
        format!(
            "[{sizes}] {}{}",
            place.map_or(String::new(), |(_, index)| format!("in operand {index} of ")),
            describe(user, ir)
        )
    };
    let later = weights_of(after);
    let (mut others, mut lines): (Map<Role, Op>, _) =
        (later.iter().map(|&(role, constant, _)| (role, constant)).collect(), Vec::new());
    for (role, constant, user) in weights_of(before) {
        let Some(other) = others.remove(&role) else {
            lines.push((-1.0, format!("- {}\n", name(role, user, before.ir))));
            continue;
        };
        let mut distance = Distance::default();
        if data(constant, before.ir) != data(other, after.ir) {
            distance.add(
                numbers(constant, before.ir).into_iter().flatten().zip(numbers(other, after.ir).into_iter().flatten()),
            );
        }
        if distance.relative() > 0.0 {
            lines.push((distance.relative(), format!("  {}: {distance}\n", name(role, user, before.ir))));
        }
    }
    let added = later.into_iter().filter(|(role, ..)| others.contains_key(role));
    lines.extend(added.map(|(role, _, user)| (-2.0, format!("+ {}\n", name(role, user, after.ir)))));
    lines.sort_by(|a, b| b.0.total_cmp(&a.0));
    lines.into_iter().map(|(_, line)| line).collect()
}
