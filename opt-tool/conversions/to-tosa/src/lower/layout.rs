//! Reshaping, joining, splitting, padding and broadcasting.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::{permutation, shape};

use crate::build::*;

/// `sizes` may have one -1.
pub fn reshape_to(x: Value, sizes: &[i64], ir: &mut Ir) -> Option<Value> {
    let mut shape: Vec<i64> = sizes.iter().map(|&size| if size == -1 { DYNAMIC } else { size }).collect();
    require(shape.iter().all(|&size| size > 0 || size == DYNAMIC))?;
    if let Some(count) = x.ty(ir).element_count() {
        shape = tosa::shapes::completed(shape, Some(count));
    }
    Some(reshape(x, &shape, ir))
}

pub fn expand_dims(x: Value, axis: i64, ir: &mut Ir) -> Option<Value> {
    let mut shape = shape_of(x, ir)?.to_vec();
    shape.insert(shape::axis(axis, shape.len() + 1)?, 1);
    Some(reshape(x, &shape, ir))
}

/// Without `axes`, it drops all of size 1.
pub fn squeeze(x: Value, axes: &[i64], ir: &mut Ir) -> Option<Value> {
    let input = shape_of(x, ir)?;
    require(!axes.is_empty() || !input.contains(&DYNAMIC))?;
    let axes = axes.iter().map(|&axis| axis_of(x, axis, ir)).collect::<Option<Vec<_>>>()?;
    let stays = |&(axis, &size): &(usize, &i64)| if axes.is_empty() { size != 1 } else { !axes.contains(&axis) };
    let shape: Vec<i64> = input.iter().enumerate().filter(stays).map(|(_, &size)| size).collect();
    Some(reshape(x, &shape, ir))
}

pub fn permute(x: Value, order: &[i64], ir: &mut Ir) -> Option<Value> {
    let order = order.iter().map(|&axis| Some(axis_of(x, axis, ir)? as i64)).collect::<Option<Vec<_>>>()?;
    require(order.len() == x.ty(ir).rank()? && permutation::is_valid(&order))?;
    Some(transpose(x, &order, ir))
}

pub fn reverse_along(x: Value, axes: &[i64], ir: &mut Ir) -> Option<Value> {
    let mut axes = axes.iter().map(|&axis| axis_of(x, axis, ir)).collect::<Option<Vec<_>>>()?;
    axes.sort_unstable();
    require(axes.windows(2).all(|pair| pair[0] != pair[1]))?;
    Some(axes.into_iter().fold(x, |x, axis| reverse(x, axis, ir)))
}

pub fn repeat(x: Value, multiples: &[i64], ir: &mut Ir) -> Option<Value> {
    multiples.iter().all(|&multiple| multiple > 0).then(|| tile(x, multiples, ir))
}

/// A size of -1 takes the rest of its axis.
pub fn slice_sized(x: Value, starts: &[i64], sizes: &[i64], ir: &mut Ir) -> Option<Value> {
    let input = shape_of(x, ir).filter(|input| input.len() == starts.len() && input.len() == sizes.len())?;
    let size = |axis: usize| {
        let rest = if input[axis] == DYNAMIC { DYNAMIC } else { input[axis] - starts[axis] };
        let size = if sizes[axis] == -1 { rest } else { sizes[axis] };
        (starts[axis] >= 0 && (size > 0 || size == DYNAMIC) && (rest == DYNAMIC || size <= rest)).then_some(size)
    };
    Some(slice(x, starts, &(0..input.len()).map(size).collect::<Option<Vec<_>>>()?, ir))
}

/// Empty parts are left out.
pub fn join(parts: &[Value], axis: i64, ir: &mut Ir) -> Option<Value> {
    let (first, axis) = (*parts.first()?, axis_of(*parts.first()?, axis, ir)?);
    require(parts.iter().all(|&part| element_of(part, ir) == element_of(first, ir)))?;
    let parts: Vec<Value> = parts.iter().copied().filter(|part| part.ty(ir).dim(axis) != Some(0)).collect();
    (!parts.is_empty()).then(|| concat(&parts, axis, ir))
}

/// Joins the parts along the axis that the new one comes before, and then splits that.
pub fn pack(parts: &[Value], axis: i64, ir: &mut Ir) -> Option<Value> {
    let mut shapes = parts.iter().filter_map(|&part| shape_of(part, ir));
    let first = shapes.next()?.to_vec();
    let each = shapes.try_fold(first, |all, shape| tosa::shapes::merge(&all, shape))?;
    let (rank, axis) = (each.len(), shape::axis(axis, each.len() + 1)?);
    let parts: Vec<Value> = parts.iter().map(|&part| reshape(part, if rank == 0 { &[1] } else { &each }, ir)).collect();
    // No axis follows the last, so that one is made in front and then moved.
    let place = if axis == rank { 0 } else { axis };
    let joined = join(&parts, place as i64, ir)?;
    let packed = reshape(joined, &[&each[..place], &[parts.len() as i64], &each[place..]].concat(), ir);
    Some(if axis == place { packed } else { transpose(packed, &Vec::from_iter((1..=rank as i64).chain([0])), ir) })
}

pub fn unpack(x: Value, axis: i64, count: usize, ir: &mut Ir) -> Option<Vec<Value>> {
    let (axis, mut shape) = (axis_of(x, axis, ir)?, shape_of(x, ir)?.to_vec());
    shape.remove(axis);
    (0..count as i64).map(|at| Some(reshape(slice_along(x, axis, at, 1, ir)?, &shape, ir))).collect()
}

/// Into `count` equal parts. An axis of unknown size first becomes two, of which one counts the parts.
pub fn split(x: Value, axis: i64, count: usize, ir: &mut Ir) -> Option<Vec<Value>> {
    let (at, shape, parts) = (axis_of(x, axis, ir)?, shape_of(x, ir)?, count as i64);
    if shape[at] != DYNAMIC {
        return split_sized(x, axis, &vec![shape[at].checked_div(parts)?; count], ir);
    }
    let counted = reshape(x, &[&shape[..at], &[parts], &shape[at..]].concat(), ir);
    unpack(counted, at as i64, count, ir)
}

/// One of `sizes` may be -1, for what the others leave.
pub fn split_sized(x: Value, axis: i64, sizes: &[i64], ir: &mut Ir) -> Option<Vec<Value>> {
    let (axis, mut start) = (axis_of(x, axis, ir)?, 0);
    let rest = x.ty(ir).dim(axis).map(|whole| whole - sizes.iter().filter(|&&size| size > 0).sum::<i64>());
    let part = |&size: &i64| {
        let size = if size == -1 { rest? } else { size };
        start += size;
        slice_along(x, axis, start - size, size, ir)
    };
    sizes.iter().map(part).collect()
}

/// The stored number that stands for zero.
pub fn stored_zero(element: Type) -> Option<i64> {
    Quantized::new(element).map_or(Some(0), |quantized| Some(quantized.scale_and_zero_point()?.1))
}

/// `pads` has two sides for each axis. Without a `filler` it pads with zeros.
pub fn pad(x: Value, pads: &[i64], filler: Option<Value>, ir: &mut Ir) -> Option<Value> {
    require(pads.len() == 2 * x.ty(ir).rank()? && pads.iter().all(|&pad| pad >= 0))?;
    if pads.iter().all(|&pad| pad == 0) {
        return Some(x);
    }
    let (element, padding) = (element_of(x, ir), ConstShape::make(ir, pads));
    require(filler.is_none_or(|filler| element_of(filler, ir) == element))?;
    let filler = match filler.map(|filler| (filler, filler.dense(ir))) {
        None => filled(&[1], element, stored_zero(element)? as f64, ir),
        Some((_, Some(known))) => constant(&known.tensor()?.reshape(&[1])?, element, ir)?,
        Some((filler, None)) => reshape(filler, &[1], ir),
    };
    Some(tosa::Pad::new(x, padding, filler).value(ir))
}

/// Pads with the mirror image of each edge. With `repeats_edge`, the outermost element is part of that.
pub fn mirror_pad(mut x: Value, pads: &[i64], repeats_edge: bool, ir: &mut Ir) -> Option<Value> {
    require(pads.len() == 2 * x.ty(ir).rank()?)?;
    let skipped = i64::from(!repeats_edge);
    for (axis, &[low, high]) in pads.as_chunks().0.iter().enumerate() {
        let mut parts = vec![x];
        if low != 0 {
            parts.insert(0, reverse(slice_along(x, axis, skipped, low, ir)?, axis, ir));
        }
        if high != 0 {
            parts.push(reverse(slice_along(x, axis, x.ty(ir).dim(axis)? - high - skipped, high, ir)?, axis, ir));
        }
        x = concat(&parts, axis, ir);
    }
    Some(x)
}

/// Adds zeros of the wanted shape, which unlike a tile also broadcasts an axis whose size is not known.
pub fn broadcast(x: Value, shape: &[i64], ir: &mut Ir) -> Option<Value> {
    let (input, element) = (shape_of(x, ir).filter(|input| input.len() <= shape.len())?, element_of(x, ir));
    require(shape.iter().all(|&size| size > 0))?;
    let shape = shape::broadcast(input, shape).filter(|shape| shape::element_count(shape).is_some())?;
    let x = with_rank(x, shape.len(), ir);
    if shape_of(x, ir)? == shape {
        return Some(x);
    }
    Some(match stored_type(element).bit_width()? {
        // Only a negative zero leaves every float as it is.
        _ if element.is_float() => add(x, filled(&shape, element, -0.0, ir), ir),
        1 => or(x, filled(&shape, element, 0.0, ir), ir),
        ..=32 => cast(add(cast(x, Type::i32(), ir), filled(&shape, Type::i32(), 0.0, ir), ir), element, ir),
        64 => add(x, filled(&shape, element, 0.0, ir), ir),
        _ => return None,
    })
}

/// Broadcasts `x` against `shape` and the shape of `other`. Only a tensor that has an unknown size can pass it on, and a
/// select that never chooses it takes nothing else from it.
pub fn broadcast_against(x: Value, shape: &[i64], other: Value, ir: &mut Ir) -> Value {
    select(filled(shape, Type::i1(), 1.0, ir), x, cast(other, element_of(x, ir), ir), ir)
}

/// A tensor that has the one element of `value` everywhere.
pub fn fill(value: Value, shape: &[i64], ir: &mut Ir) -> Option<Value> {
    require(shape.iter().all(|&size| size > 0))?;
    if let Some(known) = value.dense(ir) {
        return constant(&known.tensor()?.reshape(&[])?.broadcast_to(shape)?, element_of(value, ir), ir);
    }
    Some(tile(reshape(value, &vec![1; shape.len()], ir), shape, ir))
}

/// Zeros in the shape of `x`.
pub fn zeros_like(x: Value, element: Type, ir: &mut Ir) -> Option<Value> {
    if let Some(shape) = x.ty(ir).static_shape() {
        return Some(filled(shape, element, stored_zero(element)? as f64, ir));
    }
    require(element == element_of(x, ir) && stored_zero(element)? == 0)?;
    Some(select(filled(&[], Type::i1(), 1.0, ir), 0.0, x, ir))
}

/// A condition with one axis chooses whole rows.
pub fn select_rows(condition: Value, on_true: Value, on_false: Value, ir: &mut Ir) -> Option<Value> {
    let condition = if condition.ty(ir).rank()? == 1 { super::along(condition, 0, on_true, ir)? } else { condition };
    Some(select(condition, on_true, on_false, ir))
}
