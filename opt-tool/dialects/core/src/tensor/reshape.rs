//! `tensor.reshape`, `tensor.expand_shape` and `tensor.collapse_shape`.

use relit_rewrite::prelude::*;

use super::create::fold_to_splat;
use super::{Dim, FromElements, Reshape, Splat, uncast};
use crate::mixed::Mixed;
use crate::shaped::reassociation::{Reassociate, collapsed_shape};
use crate::shaped::{cast_to, replace_casting, shape_of};

pub fn verify(reshape: Reassociate, ir: &Ir) -> Verdict {
    let (op, (expanded, collapsed)) = (reshape.op(), reshape.expanded_and_collapsed(ir));
    let (Some(high), Some(low)) = (expanded.shape(), collapsed.shape()) else {
        return Err(op.error(ir, "requires a ranked source and result"));
    };
    let written = reshape.written_groups(ir);
    if reshape.expands(ir) {
        reshape.verify_output_shape(ir, "dims")?;
    }
    ensure!(op, ir, !written.iter().any(Vec::is_empty), "reassociation indices must not be empty");
    ensure!(
        op,
        ir,
        high.len() >= low.len(),
        "expected the expanded type, '{expanded}' to have a higher (or same) rank than the collapsed type, '{collapsed}'."
    );
    let (rank, count) = (low.len(), written.len());
    ensure!(
        op,
        ir,
        rank == count,
        "expected collapsed rank ({rank}) to equal the number of reassociation maps ({count})."
    );
    if let Some(last) = written.iter().flatten().max() {
        let (rank, used) = (high.len() as i64, last.saturating_add(1));
        ensure!(
            op,
            ir,
            rank == used,
            "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {used}."
        );
    }
    let groups = reshape.groups(ir);
    for (at, (axes, group)) in written.iter().zip(&groups).enumerate() {
        let is_contiguous = axes.iter().copied().eq(group.start as i64..group.end as i64);
        ensure!(op, ir, is_contiguous, "expected reassociation map #{at} to be valid and contiguous.");
    }
    let implied = collapsed_shape(high, &groups);
    for (axis, (&size, &actual)) in implied.iter().zip(low).enumerate() {
        ensure!(
            op,
            ir,
            size == actual || size != DYNAMIC,
            "expected dimension {axis} of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic"
        );
        ensure!(op, ir, size == actual, "expected dimension {axis} of collapsed type to be static value of {size}");
    }
    let (implied, same_element) =
        (Type::tensor(&implied, expanded.element()), expanded.element() == collapsed.element());
    ensure!(op, ir, same_element, "expected collapsed type to be '{implied}', but got '{collapsed}'");
    Ok(())
}

pub fn fold_reshape(op: Reshape, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    if let Some(splat) = fold_to_splat(*op, constants, ir) {
        return Some(splat);
    }
    let (source, ty) = (op.source(ir), op.result_type(ir));
    if let Some(inner) = ir.producer::<Reshape>(source).filter(|inner| **inner != *op) {
        let original = inner.source(ir);
        let counts = original.ty(ir).element_count().zip(ty.element_count());
        return counts.is_none_or(|(before, after)| before == after).then(|| {
            op.set_source(ir, original);
            Folded::InPlace
        });
    }
    let shape = ty.shape().filter(|_| source.ty(ir) == ty)?;
    let is_own_size = |(axis, &size): (usize, &Value)| match ir.producer::<Dim>(size) {
        Some(dim) => dim.source(ir) == source && Mixed::Dynamic(dim.index(ir)).constant(ir) == Some(axis as i64),
        None => Mixed::Dynamic(size).constant(ir) == Some(shape[axis]),
    };
    let lists_own_sizes = |listed: FromElements| listed.elements(ir).iter().enumerate().all(is_own_size);
    (shape.len() <= 1 || ir.producer(op.shape(ir)).is_some_and(lists_own_sizes)).then(|| source.into())
}

/// A `tensor.splat` or `tensor.from_elements` of static shape is made in its final shape.
pub fn reshape_of_listed_elements(op: Reassociate, ir: &mut Ir) -> Rewrite {
    let source = op.source(ir);
    let maker = source.defining_op(ir).filter(|maker| maker.is::<Splat>(ir) || maker.is::<FromElements>(ir))?;
    require(source.ty(ir).element_count()? == op.result(ir).ty(ir).element_count()?)?;
    NewOp::new(maker.def(ir)).operands(maker.operands(ir)).replace(op, ir)
}

/// A cast that forgets sizes moves from before a collapse to after it.
pub fn collapse_of_cast(op: Reassociate, ir: &mut Ir) -> Rewrite {
    let (source, groups) = (uncast(op.source(ir), ir)?, op.groups(ir));
    let ty = op.result(ir).ty(ir).with_shape(&collapsed_shape(shape_of(source, ir), &groups));
    replace_casting(op, Reassociate::collapse(source, &groups, ty), ir)
}

/// After a cast that forgets sizes, the constant sizes of an expansion are static again.
pub fn expand_of_cast(op: Reassociate, ir: &mut Ir) -> Rewrite {
    let (source, groups, mut sizes) = (op.source(ir), op.groups(ir), op.output_shape(ir));
    let (known, mut shape) = (shape_of(uncast(source, ir)?, ir), shape_of(op.result(ir), ir).to_vec());
    for axis in groups.iter().zip(known).filter(|(_, known)| **known != DYNAMIC).flat_map(|(group, _)| group.clone()) {
        sizes[axis] = sizes[axis].folded(ir, |size| size >= 0);
        shape[axis] = shape[axis].max(sizes[axis].stored());
    }
    let collapsed = collapsed_shape(&shape, &groups);
    if sizes == op.output_shape(ir) || !relit_ir::compatible_shapes(&collapsed, known) {
        return None;
    }
    let source = cast_to(ir, source, source.ty(ir).with_shape(&collapsed));
    replace_casting(op, Reassociate::expand(source, &groups, op.result(ir).ty(ir).with_shape(&shape), &sizes), ir)
}
