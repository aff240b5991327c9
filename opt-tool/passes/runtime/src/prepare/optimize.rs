//! Simplifies what TFRT knows more about than TensorFlow does: an op stays on the device that it names.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("optimize-tf-for-tfrt", "Fold the tf.DeviceIndex ops that have a device", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    function.walk::<tf::DeviceIndex>(ir).into_iter().for_each(|op| _ = fold_device_index(op, ir));
    function.walk::<tf::Multinomial>(ir).into_iter().for_each(|op| _ = share_draw(op, ir));
    Ok(())
}

/// The index is that of the kind of the op's device among its names, or else their number.
fn fold_device_index(op: tf::DeviceIndex, ir: &mut Ir) -> Rewrite {
    let kind = tf::DeviceName::parse(op.read(ir, tf::DEVICE)?)?.kind?;
    let (names, ty) = (op.device_names(ir), op.result_type(ir));
    require(ty.rank().is_none_or(|rank| rank == 0))?;
    let index = names.iter().position(|name| **name == *kind).unwrap_or(names.len());
    ir.cursor_before(op);
    tf::Const::of(Attr::i32(index as i64)).result(ty).replace(op, ir)
}

/// A draw takes the result of an equal one, if that is the last op with side effects before it.
fn share_draw(op: tf::Multinomial, ir: &mut Ir) -> Rewrite {
    let mut earlier = std::iter::successors(op.previous(ir), |it| it.previous(ir));
    let twin = earlier.find(|&it| it.is::<tf::Multinomial>(ir) || tf::may_have_side_effects(it, ir))?;
    require(twin.is_equivalent(ir, *op))?;
    require(upstream_fault!(
        ir,
        "shared-multinomial",
        "Two equal tf.Multinomial ops become one, and so draw the same samples"
    ))?;
    ir.replace_with_op(op, twin)
}
