//! Drops `shape_invariant` from loops, so that shape inference may take their values to keep their initial shapes.
//! A loop whose types show that a shape does change keeps it.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_device::Cluster, tf_type};

pub static PASS: Pass = pass!("tf-drop-while-shape-invariant", "Drop shape_invariant from loops", everywhere);

pub static IN_CLUSTERS: Pass = pass!(
    "tf-drop-while-shape-invariant-in-device-cluster",
    "Drop shape_invariant from the loops in device clusters",
    in_clusters
);

fn everywhere(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    drop_in(*function, ir);
    Ok(())
}

fn in_clusters(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    function.walk::<Cluster>(ir).into_iter().for_each(|cluster| drop_in(*cluster, ir));
    Ok(())
}

fn drop_in(root: Op, ir: &mut Ir) {
    for op in root.walk::<tf::Loop>(ir) {
        if tf_type::are_pairwise_cast_compatible(&op.operand_types(ir), &op.result_types(ir)) {
            op.set_shape_invariant(ir, false);
        }
    }
}
