//! The expression tree and what can be asked of it.

use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BinaryOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

impl BinaryOp {
    /// `None` on overflow, for a zero divisor, and for a modulus that is not positive.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let inexact = || a % b != 0;
        match self {
            BinaryOp::Add => a.checked_add(b),
            BinaryOp::Mul => a.checked_mul(b),
            BinaryOp::Mod => (b > 0).then(|| a.rem_euclid(b)),
            BinaryOp::FloorDiv => Some(a.checked_div(b)? - i64::from(inexact() && (a < 0) != (b < 0))),
            BinaryOp::CeilDiv => Some(a.checked_div(b)? + i64::from(inexact() && (a < 0) == (b < 0))),
        }
    }
}

/// An expression over dimensions `d0, d1, ...` and symbols `s0, s1, ...`. Equality is structural.
///
/// Build one with `+`, `-`, `*` (by another expression or an `i64`) and the division methods.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(Arc<Node>),
}

/// Caches what the simplifier asks at every step, so that building an expression stays linear.
#[derive(PartialEq, Eq, Hash)]
struct Node {
    op: BinaryOp,
    depth: u32,
    symbolic: bool,
    divisor: u64,
    rhs: AffineExpr,
    lhs: AffineExpr,
}

/// The top of an expression. There is no subtraction: `a - b` is `a + b * -1`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ExprKind<'a> {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(BinaryOp, &'a AffineExpr, &'a AffineExpr),
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl AffineExpr {
    pub fn dim(position: u32) -> AffineExpr {
        AffineExpr(Repr::Dim(position))
    }

    pub fn symbol(position: u32) -> AffineExpr {
        AffineExpr(Repr::Symbol(position))
    }

    pub fn constant(value: i64) -> AffineExpr {
        AffineExpr(Repr::Constant(value))
    }

    /// Joins two operands without simplifying.
    pub(crate) fn node(op: BinaryOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        let (left, right) = (lhs.largest_known_divisor(), rhs.largest_known_divisor());
        let divisor = match op {
            BinaryOp::Add | BinaryOp::Mod => gcd(left, right),
            BinaryOp::Mul => left.checked_mul(right).unwrap_or(1),
            _ if rhs.as_constant().is_some() && left.checked_rem(right) == Some(0) => left / right,
            _ => 1,
        };
        let depth = 1 + lhs.depth().max(rhs.depth());
        let symbolic = lhs.is_symbolic_or_constant() && rhs.is_symbolic_or_constant();
        AffineExpr(Repr::Binary(Arc::new(Node { op, depth, symbolic, divisor, lhs, rhs })))
    }

    pub fn kind(&self) -> ExprKind<'_> {
        match &self.0 {
            Repr::Dim(position) => ExprKind::Dim(*position),
            Repr::Symbol(position) => ExprKind::Symbol(*position),
            Repr::Constant(value) => ExprKind::Constant(*value),
            Repr::Binary(node) => ExprKind::Binary(node.op, &node.lhs, &node.rhs),
        }
    }

    pub fn as_constant(&self) -> Option<i64> {
        if let Repr::Constant(value) = self.0 { Some(value) } else { None }
    }

    pub fn as_dim(&self) -> Option<u32> {
        if let Repr::Dim(position) = self.0 { Some(position) } else { None }
    }

    /// The operands, if the top operation is `op`.
    pub fn operands_of(&self, op: BinaryOp) -> Option<(&AffineExpr, &AffineExpr)> {
        match &self.0 {
            Repr::Binary(node) if node.op == op => Some((&node.lhs, &node.rhs)),
            _ => None,
        }
    }

    /// The operands, if the top operation is `op` with a constant on the right.
    pub(crate) fn with_constant(&self, op: BinaryOp) -> Option<(&AffineExpr, i64)> {
        let (lhs, rhs) = self.operands_of(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// Whether no dimension occurs.
    pub fn is_symbolic_or_constant(&self) -> bool {
        match &self.0 {
            Repr::Dim(_) => false,
            Repr::Symbol(_) | Repr::Constant(_) => true,
            Repr::Binary(node) => node.symbolic,
        }
    }

    /// The height of the tree, 1 for a leaf. It takes constant time.
    pub fn depth(&self) -> u32 {
        if let Repr::Binary(node) = &self.0 { node.depth } else { 1 }
    }

    /// A number that divides every value of the expression.
    pub fn largest_known_divisor(&self) -> u64 {
        match &self.0 {
            Repr::Dim(_) | Repr::Symbol(_) => 1,
            Repr::Constant(value) => value.unsigned_abs(),
            Repr::Binary(node) => node.divisor,
        }
    }

    /// `None` if a value is missing or an operation has no result.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind() {
            ExprKind::Dim(position) => dims.get(position as usize).copied(),
            ExprKind::Symbol(position) => symbols.get(position as usize).copied(),
            ExprKind::Constant(value) => Some(value),
            ExprKind::Binary(op, lhs, rhs) => op.apply(lhs.evaluate(dims, symbols)?, rhs.evaluate(dims, symbols)?),
        }
    }

    /// Replaces dimensions and symbols by position. Those past the end of their list stay.
    pub fn substitute(&self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        match self.kind() {
            ExprKind::Dim(position) => dims.get(position as usize).unwrap_or(self).clone(),
            ExprKind::Symbol(position) => symbols.get(position as usize).unwrap_or(self).clone(),
            ExprKind::Constant(_) => self.clone(),
            ExprKind::Binary(op, lhs, rhs) => {
                let (new_lhs, new_rhs) = (lhs.substitute(dims, symbols), rhs.substitute(dims, symbols));
                if new_lhs == *lhs && new_rhs == *rhs { self.clone() } else { AffineExpr::binary(op, new_lhs, new_rhs) }
            }
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> AffineExpr {
        AffineExpr::constant(value)
    }
}

impl From<&AffineExpr> for AffineExpr {
    fn from(expr: &AffineExpr) -> AffineExpr {
        expr.clone()
    }
}
