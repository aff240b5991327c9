//! `expand_shape` and `collapse_shape`: which dimensions of the higher rank make up each one of the lower rank.

use std::ops::Range;

use relit_ir::tensor::shape::multiply;
use relit_rewrite::prelude::*;

use super::{product, shape_of};
use crate::mixed::{self, Mixed};
use crate::{memref, tensor};

/// A valid reassociation: for each dimension of the lower rank, a run of dimensions of the higher rank.
pub type Groups = Vec<Range<usize>>;

/// An `expand_shape` or `collapse_shape` of either dialect. One view reads the parts of all four.
#[derive(Clone, Copy)]
pub struct Reassociate(tensor::ExpandShape);

impl View for Reassociate {
    fn matches(def: &'static relit_ir::OpDef) -> bool {
        [tensor::ExpandShape::DEF, tensor::CollapseShape::DEF, memref::ExpandShape::DEF, memref::CollapseShape::DEF]
            .contains(&def)
    }

    fn wrap(op: Op) -> Reassociate {
        Reassociate(View::wrap(op))
    }

    fn op(self) -> Op {
        *self.0
    }
}

impl Reassociate {
    /// Describes a collapse of `source`, a tensor or memref, to type `ty`.
    pub fn collapse(source: Value, groups: &[Range<usize>], ty: Type) -> NewOp {
        match ty.is_memref() {
            true => memref::CollapseShape::new(source).reassociation(groups).untyped(),
            false => tensor::CollapseShape::new(source).reassociation(groups).untyped(),
        }
        .result(ty)
    }

    /// Describes an expansion of `source` to type `ty`, which has these `sizes`.
    pub fn expand(source: Value, groups: &[Range<usize>], ty: Type, sizes: &[Mixed]) -> NewOp {
        let (shape, sizes) = mixed::split(sizes);
        match ty.is_memref() {
            true => memref::ExpandShape::new(source, sizes).reassociation(groups).static_output_shape(&shape).untyped(),
            false => {
                tensor::ExpandShape::new(source, sizes).reassociation(groups).static_output_shape(&shape).untyped()
            }
        }
        .result(ty)
    }

    pub fn expands(self, ir: &Ir) -> bool {
        self.0.def(ir).operands.len() > 1
    }

    pub fn source(self, ir: &Ir) -> Value {
        self.0.src(ir)
    }

    pub fn result(self, ir: &Ir) -> Value {
        self.0.result(ir)
    }

    /// The types of the higher and the lower rank.
    pub fn expanded_and_collapsed(self, ir: &Ir) -> (Type, Type) {
        let (source, result) = (self.source(ir).ty(ir), self.0.result_type(ir));
        if self.expands(ir) { (result, source) } else { (source, result) }
    }

    /// The reassociation as written, which the verifier has yet to find contiguous.
    pub fn written_groups(self, ir: &Ir) -> Vec<Vec<i64>> {
        self.0.reassociation(ir)
    }

    pub fn groups(self, ir: &Ir) -> Groups {
        groups_of_lengths(self.written_groups(ir).iter().map(Vec::len))
    }

    /// The sizes of an expansion's result.
    pub fn output_shape(self, ir: &Ir) -> Vec<Mixed> {
        mixed::join(&self.0.static_output_shape(ir), self.0.output_shape(ir))
    }

    /// Checks the length of an expansion's output shape, whose members are called `noun`.
    pub fn verify_output_shape(self, ir: &Ir, noun: &str) -> Verdict {
        let (op, stored, rank) = (self.0, self.0.static_output_shape(ir), shape_of(self.result(ir), ir).len());
        let (found, dynamic, operands) = (stored.len(), mixed::dynamic_count(&stored), op.operands(ir).len() - 1);
        ensure!(
            op,
            ir,
            found == rank,
            "expected number of static shape {noun} to be equal to the output rank ({rank}) but found {found} inputs instead"
        );
        ensure!(
            op,
            ir,
            dynamic == operands,
            "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {dynamic} dynamic dims while output_shape has {operands} values"
        );
        Ok(())
    }
}

pub(crate) fn groups_attr(groups: &[Range<usize>]) -> Attr {
    Attr::array(groups.iter().map(|group| Attr::array(group.clone().map(|axis| Attr::i64(axis as i64)))))
}

pub fn groups_of_lengths(lengths: impl IntoIterator<Item = usize>) -> Groups {
    let next = |end: &mut usize, length| Some(std::mem::replace(end, *end + length)..*end);
    lengths.into_iter().scan(0, next).collect()
}

pub fn collapsed_shape(expanded: &[i64], groups: &[Range<usize>]) -> Vec<i64> {
    groups.iter().map(|group| product(&expanded[group.clone()])).collect()
}

/// How many sizes of `from` make up each size of `to`, if the shapes alone settle that.
pub fn infer_group_lengths(from: &[i64], to: &[i64]) -> Option<Vec<usize>> {
    if to.is_empty() {
        return from.iter().all(|&size| size == 1 || size == DYNAMIC).then(Vec::new);
    }
    // Static sizes are matched from both ends. What is left goes to the one dynamic size, or else to the last.
    let open = to.iter().position(|&size| size == DYNAMIC).unwrap_or(to.len() - 1);
    let (mut lengths, mut left) = (vec![0; to.len()], from);
    for at in 0..open {
        lengths[at] = run_length(left.iter(), to[at])?;
        left = &left[lengths[at]..];
    }
    for at in (open + 1..to.len()).rev() {
        lengths[at] = run_length(left.iter().rev(), to[at])?;
        left = &left[..left.len() - lengths[at]];
    }
    lengths[open] = left.len();
    (!left.is_empty() && product(left) == to[open]).then_some(lengths)
}

/// The fewest of `sizes`, but at least one, that multiply to the static size `wanted`.
fn run_length<'a>(sizes: impl Iterator<Item = &'a i64>, wanted: i64) -> Option<usize> {
    let mut so_far = 1;
    let reaches = |&size: &i64| {
        so_far = multiply(so_far, size);
        so_far == wanted
    };
    Some(sizes.take_while(|&&size| size != DYNAMIC).position(reaches)? + 1)
}
