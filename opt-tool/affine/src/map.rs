//! Lists of expressions: maps and integer sets.

use crate::{AffineExpr, BinaryOp, ExprKind};

/// A size, stride or offset that is not known.
pub const DYNAMIC: i64 = i64::MIN;

/// A function from dimensions and symbols to a list of results.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct AffineMap {
    pub dims: u32,
    pub symbols: u32,
    pub results: Vec<AffineExpr>,
}

/// The points at which every constraint holds.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct IntegerSet {
    pub dims: u32,
    pub symbols: u32,
    /// `expr == 0` if the flag is set, else `expr >= 0`.
    pub constraints: Vec<(AffineExpr, bool)>,
}

impl AffineMap {
    pub fn identity(dims: u32) -> AffineMap {
        AffineMap { dims, symbols: 0, results: (0..dims).map(AffineExpr::dim).collect() }
    }

    /// Whether the results are the dimensions in order. Unused symbols do not matter.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dim).eq((0..self.dims).map(Some))
    }

    /// Whether the results are the dimensions in some order.
    pub fn is_permutation(&self) -> bool {
        let mut positions: Vec<_> = self.results.iter().map(AffineExpr::as_dim).collect();
        positions.sort_unstable();
        positions.into_iter().eq((0..self.dims).map(Some))
    }

    /// `None` if a value is missing or an operation has no result.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<Vec<i64>> {
        self.results.iter().map(|result| result.evaluate(dims, symbols)).collect()
    }

    /// The map that applies `inner` and then `self`. The symbols of `self` come first.
    /// `None` unless `inner` has a result for each dimension of `self`.
    pub fn compose(&self, inner: &AffineMap) -> Option<AffineMap> {
        if inner.results.len() != self.dims as usize {
            return None;
        }
        let symbols = self.symbols.checked_add(inner.symbols)?;
        let shifted: Vec<_> = (self.symbols..symbols).map(AffineExpr::symbol).collect();
        let dims: Vec<_> = inner.results.iter().map(|result| result.substitute(&[], &shifted)).collect();
        let results = self.results.iter().map(|result| result.substitute(&dims, &[])).collect();
        Some(AffineMap { dims: inner.dims, symbols, results })
    }

    /// Reads the map as the layout of a memref of `shape`. Any size, stride or offset may be [`DYNAMIC`].
    /// `None` if the layout is not strided.
    pub fn strides_and_offset(&self, shape: &[i64]) -> Option<(Vec<i64>, i64)> {
        if shape.len() != self.dims as usize {
            return None;
        }
        if self.is_identity() {
            return Some((row_major_strides(shape), 0));
        }
        let [address] = self.results.as_slice() else { return None };
        let mut coefficients = vec![AffineExpr::constant(0); shape.len() + 1];
        add_coefficients(address, &1.into(), &mut coefficients)?;
        let mut strides: Vec<_> = coefficients.iter().map(|value| value.as_constant().unwrap_or(DYNAMIC)).collect();
        let offset = strides.pop()?;
        Some((strides, offset))
    }
}

/// As in MLIR, an empty dimension makes the strides outside it dynamic.
fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![DYNAMIC; shape.len()];
    let mut next = Some(1i64);
    for (stride, &size) in strides.iter_mut().zip(shape).rev() {
        *stride = next.unwrap_or(DYNAMIC);
        next = next.filter(|_| size > 0).and_then(|stride| stride.checked_mul(size));
    }
    strides
}

/// Adds `expr * factor` to `coefficients`, which holds one for each dimension and then the constant part.
fn add_coefficients(expr: &AffineExpr, factor: &AffineExpr, coefficients: &mut [AffineExpr]) -> Option<()> {
    let (constant_part, of_dims) = coefficients.split_last_mut()?;
    match expr.kind() {
        ExprKind::Dim(position) => {
            let coefficient = of_dims.get_mut(position as usize)?;
            *coefficient = &*coefficient + factor;
        }
        ExprKind::Symbol(_) | ExprKind::Constant(_) => *constant_part = &*constant_part + expr * factor,
        ExprKind::Binary(BinaryOp::Add, lhs, rhs) => {
            add_coefficients(lhs, factor, coefficients)?;
            add_coefficients(rhs, factor, coefficients)?;
        }
        ExprKind::Binary(BinaryOp::Mul, lhs, rhs) if rhs.is_symbolic_or_constant() => {
            add_coefficients(lhs, &(factor * rhs), coefficients)?;
        }
        ExprKind::Binary(..) => return None,
    }
    Some(())
}
