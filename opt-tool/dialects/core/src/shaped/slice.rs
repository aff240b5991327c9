//! The offsets, sizes and strides of an op that takes or fills part of a tensor or memref.

use relit_ir::def::Slot;
use relit_ir::tensor::shape::multiply;
use relit_rewrite::prelude::*;

use super::add;
use crate::mixed::{self, Mixed};

const LISTS: [&str; 3] = ["static_offsets", "static_sizes", "static_strides"];

#[derive(Clone, PartialEq, Eq)]
pub struct Slice {
    pub offsets: Vec<Mixed>,
    pub sizes: Vec<Mixed>,
    pub strides: Vec<Mixed>,
}

/// The stored numbers and the operands of one of the three lists, which are the op's last operand groups.
fn list(op: Op, ir: &Ir, which: usize) -> (Vec<i64>, &[Value]) {
    (op.read(ir, LISTS[which]).unwrap_or_default(), op.operand_group(ir, op.def(ir).operands.len() - 3 + which))
}

impl Slice {
    pub fn of(op: impl View, ir: &Ir) -> Slice {
        let [offsets, sizes, strides] =
            [0, 1, 2].map(|which| list(op.op(), ir, which)).map(|(stored, operands)| mixed::join(&stored, operands));
        Slice { offsets, sizes, strides }
    }

    /// Describes an op of the kind of `old`, with these `leading` operands and this slice.
    pub fn op_like(&self, old: impl View, ir: &Ir, leading: &[Value]) -> NewOp {
        let lists = [&self.offsets, &self.sizes, &self.strides].map(|list| mixed::split(list));
        let groups: Vec<&[Value]> = leading.chunks(1).chain(lists.iter().map(|list| &list.1[..])).collect();
        let with_list = |new: NewOp, which: usize| new.attr(LISTS[which], Attr::i64_array(&lists[which].0));
        (0..3).fold(NewOp::new(old.op().def(ir)).operand_groups(&groups), with_list)
    }

    /// The sizes, before any dimension is dropped.
    pub fn shape(&self) -> Vec<i64> {
        self.sizes.iter().map(|size| size.stored()).collect()
    }

    pub fn indices(&self) -> impl Iterator<Item = Mixed> {
        self.offsets.iter().chain(&self.sizes).chain(&self.strides).copied()
    }

    /// With its constant operands made static, except for negative offsets and sizes and for strides of 0.
    /// `None` if there are none.
    pub fn folded(&self, ir: &Ir) -> Option<Slice> {
        self.folded_with(ir, |stride| stride != 0)
    }

    /// The same, for an op that has other rules for its strides.
    pub fn folded_with(&self, ir: &Ir, is_stride: fn(i64) -> bool) -> Option<Slice> {
        let fold = |list: &[Mixed], allowed: fn(i64) -> bool| list.iter().map(|it| it.folded(ir, allowed)).collect();
        let [offsets, sizes] = [&self.offsets, &self.sizes].map(|list| fold(list, |number| number >= 0));
        let folded = Slice { offsets, sizes, strides: fold(&self.strides, is_stride) };
        (folded != *self).then_some(folded)
    }

    pub fn has_constant_operand(&self, ir: &Ir) -> bool {
        self.indices().any(|index| index.stored() == DYNAMIC && index.constant(ir).is_some())
    }

    /// Whether it is known to start at the origin and skip nothing.
    pub fn is_dense_prefix(&self, ir: &Ir) -> bool {
        self.offsets.iter().all(|offset| offset.constant(ir) == Some(0))
            && self.strides.iter().all(|stride| stride.constant(ir) == Some(1))
    }

    /// Whether it is known to be all of a value of this shape.
    pub fn is_whole(&self, shape: &[i64], ir: &Ir) -> bool {
        self.is_dense_prefix(ir)
            && self.sizes.iter().zip(shape).all(|(size, &whole)| whole != DYNAMIC && size.constant(ir) == Some(whole))
    }

    /// Checks what is static against a value of this shape.
    pub fn check_bounds(&self, shape: &[i64]) -> Result<(), String> {
        for (axis, &limit) in shape.iter().enumerate().filter(|&(_, &limit)| limit != DYNAMIC) {
            let [offset, size, stride] = [&self.offsets, &self.sizes, &self.strides].map(|list| list[axis].stored());
            if offset >= limit {
                return Err(format!("offset {axis} is out-of-bounds: {offset} >= {limit}"));
            }
            let last = add(offset, multiply(add(size, -1), stride));
            if last >= limit {
                return Err(format!("slice along dimension {axis} runs out-of-bounds: {last} >= {limit}"));
            }
        }
        Ok(())
    }
}

/// Checks the lists' lengths against the rank of `sliced`. If that is the result, there is just one offset.
pub fn verify_lists(op: Op, ir: &Ir, sliced: Slot) -> Verdict {
    let rank = op.slot_types(ir, sliced).next().and_then(Type::rank).unwrap_or(0);
    let expected = [if matches!(sliced, Slot::Result(_)) { 1 } else { rank }, rank, rank];
    let (lists, names) = ([0, 1, 2].map(|which| list(op, ir, which)), ["offset", "size", "stride"]);
    let has_single_offset = lists[0].0.len() == 1 && expected[0] == 1;
    for which in usize::from(has_single_offset)..2 {
        let (first, second) = (lists[which].0.len(), lists[which + 1].0.len());
        if first != second {
            let (a, b) = (names[which], names[which + 1]);
            let message = format_args!(
                "expected mixed {a}s rank to match mixed {b}s rank ({first} vs {second}) so the rank of the result type is well-formed."
            );
            return Err(op.plain_error(ir, message));
        }
    }
    for (which, (stored, operands)) in lists.iter().enumerate() {
        mixed::verify(op, ir, names[which], expected[which], stored, operands)?;
    }
    for ((stored, _), name) in lists[..2].iter().zip(names) {
        if let Some(negative) = stored.iter().find(|&&number| number < 0 && number != DYNAMIC) {
            return Err(op.plain_error(ir, format_args!("expected {name}s to be non-negative, but got {negative}")));
        }
    }
    Ok(())
}

/// For each size in `full`, whether it is a 1 that `reduced` drops. `None` if `reduced` is no such reduction.
pub fn dropped(full: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    dropped_from(full.iter().copied(), reduced.iter().copied(), |&size| size == 1)
}

/// The same for any description of axes. Of two equal ones, the first is kept.
pub fn dropped_from<T: PartialEq>(
    full: impl Iterator<Item = T>,
    reduced: impl Iterator<Item = T>,
    may_drop: impl Fn(&T) -> bool,
) -> Option<Vec<bool>> {
    let mut left = reduced.peekable();
    let is_dropped =
        |axis| if left.next_if_eq(&axis).is_some() { Some(false) } else { may_drop(&axis).then_some(true) };
    let dropped: Option<Vec<bool>> = full.map(is_dropped).collect();
    dropped.filter(|_| left.next().is_none())
}

/// The members of `list` that are not `dropped`.
pub fn kept<T: Copy>(list: &[T], dropped: &[bool]) -> Vec<T> {
    list.iter().zip(dropped).filter(|(_, dropped)| !**dropped).map(|(&member, _)| member).collect()
}

/// Why a type is not that of a slice.
pub enum Mismatch {
    Rank,
    Sizes,
    Element,
}

/// Checks that `actual` is `full`, but for dropped dimensions of size 1.
pub fn check_reduction(full: Type, actual: Type) -> Result<(), Mismatch> {
    if actual.rank() > full.rank() {
        return Err(Mismatch::Rank);
    }
    dropped(full.shape().unwrap_or_default(), actual.shape().unwrap_or_default()).ok_or(Mismatch::Sizes)?;
    if actual.element() == full.element() { Ok(()) } else { Err(Mismatch::Element) }
}
