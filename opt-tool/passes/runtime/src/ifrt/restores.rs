//! What the passes on `tf.RestoreV2` share.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Heir, RestoreV2};
use relit_tensorflow_dialects::tf_type;

/// One tensor that is read from a checkpoint.
#[derive(Clone, Copy)]
pub struct Restored {
    name: Name,
    slice: Name,
    value: Value,
}

/// The members of a constant list of `count` strings.
fn strings(list: Value, count: usize, ir: &Ir) -> Option<impl Iterator<Item = Name> + use<>> {
    let AttrKind::DenseStrings { ty, strings } = list.constant(ir)?.kind() else { return None };
    (ty.shape()? == [count as i64]).then(|| strings.iter().copied().cycle().take(count))
}

/// The tensors of `op`, if their names and slices are constants.
pub fn tensors_of(op: RestoreV2, ir: &Ir) -> Option<Vec<Restored>> {
    let values = op.tensors(ir);
    let names = strings(op.tensor_names(ir), values.len(), ir)?;
    let slices = strings(op.shape_and_slices(ir), values.len(), ir)?;
    Some(names.zip(slices).zip(values).map(|((name, slice), &value)| Restored { name, slice, value }).collect())
}

/// Replaces `tensors` with the results of one new op, which is `like` an old one and stands before it.
pub fn restore_anew(tensors: &[Restored], like: RestoreV2, ir: &mut Ir) {
    ir.cursor_before(like);
    let ty = Type::tensor(&[tensors.len() as i64], tf_type::string());
    let names = tf::constant(ir, Attr::dense_strings(ty, tensors.iter().map(|it| it.name).collect()));
    let slices = tf::constant(ir, Attr::dense_strings(ty, tensors.iter().map(|it| it.slice).collect()));
    let types: Vec<Type> = tensors.iter().map(|it| it.value.ty(ir)).collect();
    let new = RestoreV2::new(like.prefix(ir), names, slices).heir_of(like, ir).results(types).insert(ir);
    ir.remove_attr(new, "_output_shapes");
    tensors.iter().zip(new.tensors(ir).to_vec()).for_each(|(old, new)| ir.replace_all_uses(old.value, new));
}

/// Whether a restore may not move past `op`: it has side effects on more than its handles.
pub fn may_write_files(op: Op, ir: &Ir) -> bool {
    let is_on_handles = || op.effects(ir).is_some_and(|effects| effects.iter().all(|effect| effect.value.is_some()));
    tf::may_have_side_effects(op, ir)
        && !op.is::<RestoreV2>(ir)
        && !op.is::<tf::IfrtRestoreVariableOp>(ir)
        && !is_on_handles()
}

/// The blocks of `function`, at any depth.
pub fn blocks_in(function: impl View, ir: &Ir) -> Vec<Block> {
    let ops = function.op().walk::<Op>(ir);
    ops.into_iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir)).collect()
}
