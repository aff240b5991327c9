//! The keys by which the comparator of a sort orders, however it works them out.

use relit_hlo::stablehlo::{And, Compare, ComparisonDirection, Or};
use relit_hlo::twins::producer;
use relit_rewrite::prelude::*;

use super::values::{is_plain_comparison, made_by};

/// Front ends compute a key in a few ops. The limit bounds the walks over them.
const DEEPEST_KEY: usize = 6;

pub struct Key {
    /// The scalar in the comparator that is computed from the first of the two elements.
    pub scalar: Value,
    pub is_descending: bool,
    /// Whether it tells the two zeros apart, and has a place for NaN.
    pub is_total: bool,
}

/// From the one that counts most: each later key breaks the ties of those before it.
pub fn keys(comparator: Region, ir: &Ir) -> Option<Vec<Key>> {
    let (mut keys, mut verdict) = (Vec::new(), *comparator.terminator(ir)?.operands(ir).first()?);
    while let Some([decided, otherwise]) = made_by::<Or, 2>(verdict, ir) {
        let (strict, [is_tied, rest]) = (producer::<Compare>(decided, ir)?, made_by::<And, 2>(otherwise, ir)?);
        let tie = producer::<Compare>(is_tied, ir).filter(|tie| tie.operands(ir) == strict.operands(ir))?;
        require(tie.comparison_direction(ir) == ComparisonDirection::Eq)?;
        require(is_plain_comparison(tie, ir) == is_plain_comparison(strict, ir))?;
        keys.push(key(strict, comparator, ir)?);
        verdict = rest;
    }
    keys.push(key(producer::<Compare>(verdict, ir)?, comparator, ir)?);
    Some(keys)
}

fn key(compare: Compare, comparator: Region, ir: &Ir) -> Option<Key> {
    let is_greater = match compare.comparison_direction(ir) {
        ComparisonDirection::Gt => true,
        ComparisonDirection::Lt => false,
        _ => return None,
    };
    let (lhs, rhs, is_total) = (compare.lhs(ir), compare.rhs(ir), !is_plain_comparison(compare, ir));
    let mut sides = [([lhs, rhs], is_greater), ([rhs, lhs], !is_greater)].into_iter();
    let ([scalar, _], is_descending) = sides.find(|&(pair, _)| are_alike(pair, comparator, DEEPEST_KEY, ir))?;
    Some(Key { scalar, is_descending, is_total })
}

/// Whether the same elementwise ops compute `a` from the first of the two elements, and `b` from the second.
fn are_alike([a, b]: [Value; 2], comparator: Region, depth: usize, ir: &Ir) -> bool {
    if let Some(constant) = a.dense(ir) {
        return b.dense(ir) == Some(constant);
    }
    let Some((first, second)) = a.defining_op(ir).zip(b.defining_op(ir)) else {
        return comparator.args(ir).as_chunks().0.contains(&[a, b]);
    };
    let mut operands = first.operands(ir).iter().zip(second.operands(ir));
    depth > 0
        && is_elementwise(first, ir)
        && (first.def(ir), first.attrs(ir), a.ty(ir)) == (second.def(ir), second.attrs(ir), b.ty(ir))
        && operands.all(|(&a, &b)| are_alike([a, b], comparator, depth - 1, ir))
}

fn is_elementwise(op: Op, ir: &Ir) -> bool {
    let is_scalar = |value: &Value| value.ty(ir).rank() == Some(0);
    let is_known = op.has(ir, Flags::ELEMENTWISE) || ["select", "bitcast_convert"].contains(&op.def(ir).mnemonic());
    is_known && op.operands(ir).iter().all(is_scalar)
}
