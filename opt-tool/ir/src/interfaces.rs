//! The interfaces that the IR itself understands. A definition file attaches one with `impl`.

use std::ops::Range;

use crate::{Attr, Build, Diagnostic, Ir, Location, NamedAttr, Op, OpDef, Type, Value, Verdict};

/// The index of a successor, and the operands that it is to get.
pub type NewOperands = (usize, Vec<Value>);

/// Works out an op's result types from the rest of it, for ops that are built or written without them.
pub struct InferTypes(pub fn(Op, &Ir) -> InferredTypes);

pub type InferredTypes = Result<Vec<Type>, Diagnostic>;

/// On a dialect: how builders work out the result types of an op that has no [`InferTypes`]. Unlike that, it may know
/// less than the op's user does, and nothing is checked against it.
pub struct ResultRules {
    /// The types without their shapes, given any element type that the builder has. Empty if the op has no rule.
    pub unranked: fn(Op, &Ir, Option<Type>) -> InferredTypes,
    /// The shapes, as far as they are known, of an op that has those types.
    pub shapes: fn(Op, &Ir) -> Vec<Option<Vec<i64>>>,
}

/// Whether inferred result types fit the actual ones. Without it they must be equal.
pub struct CompatibleResults(pub fn(inferred: &[Type], actual: &[Type]) -> bool);

/// Checks the symbols that an op refers to, once everything in the symbol table has been verified.
pub struct VerifySymbolUses(pub fn(Op, &Ir) -> Verdict);

/// The op that ends each region, which custom syntax may leave out.
pub struct ImplicitTerminator(pub &'static str);

/// A terminator that passes operands to the arguments of its successors.
pub struct Branch {
    /// The operands that go to a successor.
    pub forwarded: fn(Op, &Ir, successor: usize) -> Range<usize>,
    /// Gives these successors other operands. One change to a large switch costs as much as many.
    pub set_forwarded: fn(Op, &mut Ir, &[NewOperands]),
    /// The successor that is taken when the operands have these constant values, if that settles it.
    pub taken: fn(Op, &Ir, &[Option<Attr>]) -> Option<usize>,
}

/// An op that calls a function.
pub struct Call {
    /// The attribute that names the callee. `None` if the first operand is the callee.
    pub callee: Option<&'static str>,
    /// The operand group that holds the arguments.
    pub arguments: usize,
}

/// The value of a constant op, where that is not its `value` attribute. `None` if this op is no constant after all.
pub struct ConstantValue(pub fn(Op, &Ir) -> Option<Attr>);

/// Where a dialect's attribute, such as `tf.device`, stands on an op of any dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttrSite {
    Op,
    Argument(usize),
    Result(usize),
}

/// On a dialect: checks the attributes whose names start with that dialect's.
pub struct VerifyDialectAttr(pub fn(Op, &Ir, AttrSite, NamedAttr) -> Verdict);

/// On a dialect's attribute: checks it as the encoding of a tensor of this shape and element type.
pub struct VerifyEncoding(pub fn(Attr, &[i64], Type) -> Result<(), String>);

/// On a dialect's type: it may be the element of a vector.
pub struct VectorElement;

/// On a dialect's type: it may be the element of a memref.
pub struct MemRefElement;

impl Op {
    /// The value of a constant op.
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attr> {
        if !self.has(ir, crate::Flags::CONSTANT_LIKE) {
            return None;
        }
        match self.interface::<ConstantValue>(ir) {
            Some(value) => value.0(self, ir),
            None => self.attr(ir, "value"),
        }
    }

    /// The operands that a branch passes to a successor. `None` if the op does not say.
    pub fn forwarded_operands(self, ir: &Ir, successor: usize) -> Option<&[Value]> {
        Some(&self.operands(ir)[(self.interface::<Branch>(ir)?.forwarded)(self, ir, successor)])
    }

    /// The symbol that a direct call names.
    pub fn callee_ref(self, ir: &Ir) -> Option<Attr> {
        self.attr(ir, self.interface::<Call>(ir)?.callee?)
    }

    /// The op that a direct call calls.
    pub fn resolve_callee(self, ir: &Ir) -> Option<Op> {
        ir.resolve_symbol(self, self.callee_ref(ir)?)
    }
}

impl Value {
    /// The attribute that this value is known to be, if a constant op defines it.
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attr> {
        self.defining_op(ir)?.constant(ir)
    }

    /// The value of a dense constant.
    pub fn dense(self, ir: &Ir) -> Option<crate::Dense> {
        self.constant(ir)?.as_dense()
    }

    /// The elements of a dense constant of integers, of any rank. `None` if one does not fit.
    pub fn ints(self, ir: &Ir) -> Option<Vec<i64>> {
        self.dense(ir).filter(|dense| dense.has_ints())?.tensor()?.to_i64s()
    }

    /// Like [`Value::ints`], for a constant with just one element.
    pub fn single_int(self, ir: &Ir) -> Option<i64> {
        crate::require(self.dense(ir)?.len() == 1)?;
        self.ints(ir)?.pop()
    }
}

impl Ir {
    /// Changes what a [`Branch`] passes to some of its successors.
    pub fn set_forwarded(&mut self, op: Op, changes: &[NewOperands]) {
        if let Some(branch) = op.interface::<Branch>(self).filter(|_| !changes.is_empty()) {
            (branch.set_forwarded)(op, self, changes);
        }
    }

    /// Ends the one block of `region` with the implicit terminator of `parent`, unless it has a terminator.
    /// An empty region gets a block first.
    pub fn ensure_terminator(&mut self, parent: &OpDef, region: crate::Region, location: Location) {
        let Some(ImplicitTerminator(name)) = parent.interfaces.get() else { return };
        let block = region.last_block(self).unwrap_or_else(|| self.add_block(region, &[]));
        if !block.last_op(self).is_some_and(|last| last.has(self, crate::Flags::TERMINATOR)) {
            let terminator = crate::NewOp::new(self.registry().op(name)).at(location).detached(self);
            self.move_op(terminator, crate::Place::End(block));
        }
    }
}
