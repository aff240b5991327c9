//! Verifying `tensor.gather` and `tensor.scatter`.

use relit_rewrite::prelude::*;

use super::{Gather, Scatter};
use crate::shaped::shape_of;

/// How one of the two ops names its parts.
struct Roles {
    dims: &'static str,
    /// The tensor that the indices point into.
    whole: &'static str,
    /// The tensor of the parts that they point at.
    parts: &'static str,
}

pub fn verify_gather(op: Gather, ir: &Ir) -> Verdict {
    let (roles, dims) = (Roles { dims: "gather_dims", whole: "source", parts: "result" }, op.gather_dims(ir));
    verify_dims(op, ir, &roles, &dims, [op.source(ir), op.indices(ir)])?;
    verify_parts(op, ir, &roles, &dims, [op.source(ir), op.indices(ir), op.result(ir)])
}

pub fn verify_scatter(op: Scatter, ir: &Ir) -> Verdict {
    let (roles, dims) = (Roles { dims: "scatter_dims", whole: "dest", parts: "source" }, op.scatter_dims(ir));
    verify_dims(op, ir, &roles, &dims, [op.dest(ir), op.indices(ir)])?;
    ensure!(op, ir, op.unique(ir), "requires 'unique' attribute to be set");
    verify_parts(op, ir, &roles, &dims, [op.dest(ir), op.indices(ir), op.source(ir)])
}

fn verify_dims(op: impl View, ir: &Ir, roles: &Roles, dims: &[i64], [whole, indices]: [Value; 2]) -> Verdict {
    let op = op.op();
    let (name, rank, count) = (roles.dims, shape_of(whole, ir).len() as i64, dims.len() as i64);
    ensure!(op, ir, count > 0, "{name} must be non-empty");
    ensure!(op, ir, count <= rank, "{name} overflow {} rank", roles.whole);
    let fits = shape_of(indices, ir).last() == Some(&count);
    ensure!(op, ir, fits, "{name} length must match the size of last dimension of indices");
    for &axis in dims {
        ensure!(op, ir, axis >= 0, "{name} value must be non-negative");
        ensure!(op, ir, axis < rank, "{name} value must be smaller than {} rank", roles.whole);
    }
    ensure!(op, ir, dims.is_sorted_by(|a, b| a < b), "{name} values must be strictly increasing");
    Ok(())
}

fn verify_parts(op: impl View, ir: &Ir, roles: &Roles, dims: &[i64], [whole, indices, parts]: [Value; 3]) -> Verdict {
    let op = op.op();
    let batch = shape_of(indices, ir).split_last().map_or(&[][..], |(_, batch)| batch);
    let [full, reduced] = [Some(1), None].map(|indexed| {
        let size = |(axis, &size)| if dims.binary_search(&axis).is_ok() { indexed } else { Some(size) };
        let shape: Vec<_> = batch.iter().copied().chain((0..).zip(shape_of(whole, ir)).filter_map(size)).collect();
        whole.ty(ir).with_shape(&shape)
    });
    let (role, actual) = (roles.parts, parts.ty(ir));
    ensure!(
        op,
        ir,
        actual == full || actual == reduced,
        "{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{actual}')"
    );
    Ok(())
}
