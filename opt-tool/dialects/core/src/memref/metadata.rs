//! The ops that read or state facts about a memref: its sizes, strides and alignment.

use relit_rewrite::prelude::*;

use super::{Allocation, AssumeAlignment, ByteView, Dim, ExtractStridedMetadata, Layout, Load, Reshape, Subview};
use super::{casts, subview};
use crate::mixed::Mixed;
use crate::shaped::slice::{self, Slice};
use crate::shaped::{as_index, asked_axis, given_size, shape_of};

pub fn fold_dim(op: Dim, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, axis) = (op.source(ir), asked_axis(op.source(ir), constants[1], ir)?);
    if let Some(size) = source.ty(ir).dim(axis) {
        return Some(Attr::index(size).into());
    }
    let producer = source.defining_op(ir)?;
    let size = if let Some(allocation) = producer.cast::<Allocation>(ir) {
        given_size(source, allocation.dynamic_sizes(ir), axis, ir)?
    } else if let Some(view) = producer.cast::<ByteView>(ir) {
        given_size(source, view.sizes(ir), axis, ir)?
    } else if let Some(view) = producer.cast::<Subview>(ir) {
        *slice::kept(&Slice::of(view, ir).sizes, &subview::dropped_axes(view, ir)?).get(axis)?
    } else {
        return casts::drop_casts(*op, constants, ir);
    };
    Some(size.into())
}

/// The sizes of a reshape are what its shape operand held at that time.
pub fn dim_of_reshape(op: Dim, ir: &mut Ir) -> Rewrite {
    let (reshape, index) = (ir.producer::<Reshape>(op.source(ir))?, op.index(ir));
    let is_available = match index.defining_op(ir) {
        _ if index.block(ir) != reshape.block(ir) => {
            let (outer, inner) = (index.region(ir)?, reshape.parent_region(ir)?);
            op.block(ir) == reshape.block(ir) || outer != inner && outer.contains(ir, inner)
        }
        Some(producer) => producer.is_before(ir, *reshape),
        None => true,
    };
    let shape = reshape.shape(ir);
    require(is_available)?;
    ir.set_cursor(Place::After(*reshape));
    let size = Load::new(shape, [index]).result(shape.ty(ir).element()).value(ir);
    let size = as_index(ir, size);
    ir.replace(op, [size])
}

pub fn result_types(op: ExtractStridedMetadata, ir: &Ir) -> Result<Vec<Type>, Diagnostic> {
    let (source, rank) = (op.source(ir).ty(ir), shape_of(op.source(ir), ir).len());
    let buffer = Type::memref(Some(&[]), source.element(), None, source.memory_space());
    Ok(std::iter::once(buffer).chain(vec![Type::index(); 1 + 2 * rank]).collect())
}

/// The offset, sizes and strides that `op` gives: static where the type of its source says.
pub fn known_slice(op: ExtractStridedMetadata, ir: &Ir) -> Option<Slice> {
    let (source, layout) = (op.source(ir), Layout::of(op.source(ir).ty(ir))?);
    let known = |numbers: &[i64], values: &[Value]| {
        let pick = |(&number, &value)| if number == DYNAMIC { Mixed::Dynamic(value) } else { Mixed::Static(number) };
        numbers.iter().zip(values).map(pick).collect()
    };
    Some(Slice {
        offsets: known(&[layout.offset], &[op.offset(ir)]),
        sizes: known(shape_of(source, ir), op.sizes(ir)),
        strides: known(&layout.strides, op.strides(ir)),
    })
}

/// The results that are used although the source's type says what they are.
fn needless_results(op: ExtractStridedMetadata, ir: &Ir) -> Option<Vec<(Mixed, Value)>> {
    let slice = known_slice(op, ir)?;
    let pairs = slice.indices().zip(op.results(ir)[1..].iter().copied());
    Some(pairs.filter(|(known, result)| known.stored() != DYNAMIC && !result.is_unused(ir)).collect())
}

/// What the source's type says is constant. A cast stays until that has been put to use.
/// A fold cannot replace only some results, so this one makes the constants itself.
pub fn fold_source(op: ExtractStridedMetadata, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let needless = needless_results(op, ir)?;
    if needless.is_empty() {
        return casts::drop_casts(*op, constants, ir);
    }
    ir.at(Place::Before(*op), |ir| {
        ir.set_cursor_location(op.location(ir));
        for (known, result) in needless {
            let constant = known.value(ir);
            ir.replace_all_uses(result, constant);
        }
    });
    Some(Folded::InPlace)
}

pub fn verify_alignment(op: AssumeAlignment, ir: &Ir) -> Verdict {
    ensure!(op, ir, op.alignment(ir).count_ones() == 1, "alignment must be power of 2");
    Ok(())
}

pub fn fold_alignment(op: AssumeAlignment, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let earlier = ir.producer::<AssumeAlignment>(op.memref(ir))?;
    (earlier.alignment(ir) == op.alignment(ir) && earlier.result_type(ir) == op.result_type(ir))
        .then(|| op.memref(ir).into())
}

pub fn verify_distinct(op: Op, ir: &Ir) -> Verdict {
    ensure!(op, ir, op.operand_types(ir) == op.result_types(ir), "operand types and result types must match");
    ensure!(op, ir, !op.operands(ir).is_empty(), "expected at least one operand");
    Ok(())
}
