//! Reading values and their uses.

use std::iter::successors;

use super::{Block, Ir, Op, Owner, Region, Use, Value};
use crate::{Location, Type};

impl Value {
    #[inline]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.values[self.id()].ty
    }

    #[inline]
    pub fn owner(self, ir: &Ir) -> Owner {
        ir.values[self.id()].owner
    }

    /// Its position among its op's results or its block's arguments.
    #[inline]
    pub fn index(self, ir: &Ir) -> usize {
        ir.values[self.id()].index as usize
    }

    #[inline]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match self.owner(ir) {
            Owner::Op(op) => Some(op),
            _ => None,
        }
    }

    /// The block whose argument it is.
    pub fn argument_of(self, ir: &Ir) -> Option<Block> {
        match self.owner(ir) {
            Owner::Block(block) => Some(block),
            _ => None,
        }
    }

    /// The block in which it is defined.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self.owner(ir) {
            Owner::Op(op) => op.block(ir),
            Owner::Block(block) => Some(block),
            Owner::Nothing => None,
        }
    }

    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    pub fn location(self, ir: &Ir) -> Location {
        match self.owner(ir) {
            Owner::Op(op) => op.location(ir),
            Owner::Block(block) => ir.block(block).arg_locations[self.index(ir)],
            Owner::Nothing => Location::unknown(),
        }
    }

    /// Its uses, newest first.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        successors(ir.values[self.id()].first_use, |current| ir.uses[current.id()].next)
    }

    /// The op of each use.
    #[inline]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.uses(ir).map(|operand| operand.user(ir))
    }

    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        ir.values[self.id()].first_use.is_none()
    }

    /// Its use, if there is exactly one.
    pub fn only_use(self, ir: &Ir) -> Option<Use> {
        ir.values[self.id()].first_use.filter(|first| ir.uses[first.id()].next.is_none())
    }

    /// The op that has its one use, if that is a `V`.
    pub fn only_user<V: crate::View>(self, ir: &Ir) -> Option<V> {
        self.only_use(ir)?.user(ir).cast(ir)
    }

    pub fn has_one_use(self, ir: &Ir) -> bool {
        self.only_use(ir).is_some()
    }
}

impl Use {
    #[inline]
    pub fn user(self, ir: &Ir) -> Op {
        ir.uses[self.id()].user
    }

    #[inline]
    pub fn value(self, ir: &Ir) -> Value {
        ir.operands[self.id()]
    }

    /// Its position among the user's operands.
    pub fn index(self, ir: &Ir) -> usize {
        self.id() - ir.op(self.user(ir)).operands.start as usize
    }
}

impl Ir {
    pub fn types_of(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|value| value.ty(self)).collect()
    }
}
