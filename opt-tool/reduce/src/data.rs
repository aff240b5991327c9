//! Making tensors smaller and constants plainer.

use std::collections::BTreeSet;

use relit_ir::tensor::SliceRange;
use relit_ir::{Attr, AttrKind, Dense, Ir, Name, Op, Type, Value};

use crate::Choice;

/// A longer list of integers is data, and no list of sizes.
const LONGEST_SHAPE: usize = 8;

fn values(op: Op, ir: &Ir) -> Vec<Value> {
    let args = op.regions(ir).iter().flat_map(|region| region.blocks(ir)).flat_map(|block| block.args(ir));
    op.results(ir).iter().chain(args).copied().collect()
}

/// Every dimension of one size gets another, all through the module, so that those that had to agree still do.
#[derive(Clone, Copy)]
struct Resizing {
    from: i64,
    to: i64,
    /// So does each integer of that value in an attribute, which may be the size of a reshape or a slice.
    takes_numbers: bool,
}

pub fn sizes(ir: &mut Ir, root: Op, choice: &mut Choice) {
    let ops = root.walk::<Op>(ir);
    let of_attrs = ops.iter().flat_map(|op| op.attrs(ir)).filter_map(|attr| attr.value.ty());
    let shapes =
        ops.iter().flat_map(|&op| values(op, ir)).map(|value| value.ty(ir)).chain(of_attrs).filter_map(Type::shape);
    let sizes: BTreeSet<i64> = shapes.flatten().copied().filter(|&size| size > 1).collect();
    // The last are tried first: the greatest size, and for it the boldest change.
    let targets = |from: i64| {
        BTreeSet::from([1, 2, from / 2]).into_iter().rev().filter(move |&to| to < from).map(move |to| (from, to))
    };
    let ways = |(from, to)| [true, false].map(|takes_numbers| Resizing { from, to, takes_numbers });
    for resizing in choice.among(sizes.into_iter().flat_map(targets).flat_map(ways)).into_iter().rev() {
        ops.iter().for_each(|&op| resizing.op(op, ir));
    }
}

impl Resizing {
    fn op(self, op: Op, ir: &mut Ir) {
        for value in values(op, ir) {
            if self.ty(value.ty(ir)) != value.ty(ir) {
                ir.set_type(value, self.ty(value.ty(ir)));
            }
        }
        for attr in op.attrs(ir).to_vec() {
            let new = attr.value.replace_nested(&mut |part| self.attr(part));
            if new != attr.value {
                ir.set_attr(op, attr.name, new);
            }
        }
    }

    fn size(self, size: i64) -> i64 {
        if size == self.from { self.to } else { size }
    }

    fn ty(self, ty: Type) -> Type {
        let all = |types: &[Type]| Vec::from_iter(types.iter().map(|&ty| self.ty(ty)));
        match (ty.shape(), ty.as_function(), ty.as_tuple()) {
            (Some(shape), ..) if shape.contains(&self.from) && ty.layout().is_none() && ty.encoding().is_none() => {
                ty.with_shape(&Vec::from_iter(shape.iter().map(|&size| self.size(size))))
            }
            (_, Some((inputs, results)), _) => Type::function(all(inputs), all(results)),
            (.., Some(members)) => Type::tuple(all(members)),
            _ => ty,
        }
    }

    fn attr(self, attr: Attr) -> Option<Attr> {
        let numbers = |list: Dense| {
            let is_shape = self.takes_numbers && list.has_ints() && list.len() <= LONGEST_SHAPE;
            (is_shape && list.i64s().any(|it| it == self.from)).then(|| list.i64s().map(move |size| self.size(size)))
        };
        match *attr.kind() {
            AttrKind::Type(ty) => Some(self.ty(ty).into()),
            AttrKind::Int(_, ty) if self.takes_numbers && attr.as_i64() == Some(self.from) => {
                Some(Attr::int(ty, self.to))
            }
            AttrKind::DenseArray { element, .. } => Some(Attr::int_array(element, numbers(attr.as_dense_array()?)?)),
            AttrKind::Dense { ty, .. } if self.ty(ty) == ty => {
                Some(Dense::from_i64s(ty, numbers(attr.as_dense()?)?).attr())
            }
            AttrKind::Dense { ty, .. } => {
                let corner = Vec::from_iter(self.ty(ty).shape()?.iter().map(|&size| SliceRange::new(0, size)));
                Dense::from_tensor(attr.as_dense()?.tensor()?.slice(&corner)?, self.ty(ty)).map(Dense::attr)
            }
            _ => None,
        }
    }
}

fn varied_constants(op: Op, ir: &Ir) -> impl Iterator<Item = (Op, Name, Dense)> {
    let constants = op.attrs(ir).iter().filter_map(move |attr| Some((op, attr.name, attr.value.as_dense()?)));
    constants.filter(|(.., dense)| !dense.is_splat() && !dense.is_empty())
}

/// A constant gets its first element everywhere.
pub fn constants(ir: &mut Ir, root: Op, choice: &mut Choice) {
    for (op, name, dense) in choice.among(root.walk::<Op>(ir).into_iter().flat_map(|op| varied_constants(op, ir))) {
        let first = &dense.bytes()[..dense.bytes().len() / dense.len()];
        ir.set_attr(op, name, Dense::from_slice(dense.ty(), first));
    }
}
