//! MLIR's text for expressions, maps and sets.

use crate::{AffineExpr, AffineMap, BinaryOp, ExprKind, IntegerSet};
use std::fmt::{self, Debug, Display, Formatter};

/// An operand of anything but a sum, which takes parentheses unless it is a leaf.
struct Tight<'a>(&'a AffineExpr);

impl Display for Tight<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.depth() > 1 { write!(f, "({})", self.0) } else { Display::fmt(self.0, f) }
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (lhs, operator, rhs) = match self.kind() {
            ExprKind::Dim(position) => return write!(f, "d{position}"),
            ExprKind::Symbol(position) => return write!(f, "s{position}"),
            ExprKind::Constant(value) => return write!(f, "{value}"),
            ExprKind::Binary(BinaryOp::Add, lhs, rhs) => return Display::fmt(lhs, f).and_then(|()| write_term(rhs, f)),
            ExprKind::Binary(BinaryOp::Mul, lhs, rhs) if rhs.as_constant() == Some(-1) => {
                return write!(f, "-{}", Tight(lhs));
            }
            ExprKind::Binary(BinaryOp::Mul, lhs, rhs) => (lhs, "*", rhs),
            ExprKind::Binary(BinaryOp::Mod, lhs, rhs) => (lhs, "mod", rhs),
            ExprKind::Binary(BinaryOp::FloorDiv, lhs, rhs) => (lhs, "floordiv", rhs),
            ExprKind::Binary(BinaryOp::CeilDiv, lhs, rhs) => (lhs, "ceildiv", rhs),
        };
        write!(f, "{} {operator} {}", Tight(lhs), Tight(rhs))
    }
}

/// Writes the right side of a sum, as a subtraction if it is negative.
fn write_term(term: &AffineExpr, f: &mut Formatter<'_>) -> fmt::Result {
    match (term.with_constant(BinaryOp::Mul), term.as_constant()) {
        (Some((x, -1)), _) if x.operands_of(BinaryOp::Add).is_some() => write!(f, " - ({x})"),
        (Some((x, -1)), _) => write!(f, " - {x}"),
        (Some((x, factor @ ..0)), _) => write!(f, " - {} * {}", Tight(x), factor.wrapping_neg()),
        (_, Some(value @ ..0)) => write!(f, " - {}", value.wrapping_neg()),
        _ => write!(f, " + {term}"),
    }
}

impl Debug for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

fn write_list<T: Display>(
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    f.write_str(close)
}

fn write_inputs(dims: u32, symbols: u32, f: &mut Formatter<'_>) -> fmt::Result {
    write_list(["(", ")"], (0..dims).map(AffineExpr::dim), f)?;
    if symbols > 0 { write_list(["[", "]"], (0..symbols).map(AffineExpr::symbol), f) } else { Ok(()) }
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(self.dims, self.symbols, f)?;
        write_list([" -> (", ")"], &self.results, f)
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(self.dims, self.symbols, f)?;
        let constraints = self.constraints.iter().map(|(expr, is_equality)| {
            fmt::from_fn(move |f| write!(f, "{expr} {} 0", if *is_equality { "==" } else { ">=" }))
        });
        write_list([" : (", ")"], constraints, f)
    }
}
