use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relit_affine::{AffineExpr, AffineMap, BinaryOp, DYNAMIC, IntegerSet};

fn inputs() -> [AffineExpr; 4] {
    [AffineExpr::dim(0), AffineExpr::dim(1), AffineExpr::symbol(0), AffineExpr::symbol(1)]
}

#[test]
fn expressions_take_the_form_that_mlir_gives_them() {
    let [d0, d1, s0, s1] = &inputs();
    for (expr, text) in [
        (d1 + d0, "d0 + d1"),
        (s1 * s0 + 2 + d0, "d0 + s0 * s1 + 2"),
        (d0 * 3 - d0, "d0 * 2"),
        (d0 - (d1 + s0) - 4, "d0 - (d1 + s0) - 4"),
        (-(d0 + d1), "-(d0 + d1)"),
        (d0 - d0.floor_div(4) * 4, "d0 mod 4"),
        (d0 - d0.floor_div(s0) * s0, "d0 mod s0"),
        ((d0 * 8 + d1).floor_div(4), "d0 * 2 + d1 floordiv 4"),
        ((d0 * 8 + d1).ceil_div(4), "(d0 * 8 + d1) ceildiv 4"),
        ((d0 * 8 + d1.modulo(12)).modulo(4), "d1 mod 4"),
        (d0.floor_div(0), "d0 floordiv 0"),
        (AffineExpr::constant(i64::MAX) + 1, "9223372036854775807 + 1"),
    ] {
        assert_eq!(expr.to_string(), text);
    }
}

#[test]
fn maps_compose_and_give_strides() {
    let [d0, d1, s0, _] = &inputs();
    let layout = AffineMap { dims: 2, symbols: 1, results: vec![(d0 * s0 + d1 + 3) * 2] };
    let swap = AffineMap { dims: 2, symbols: 1, results: vec![d1 + s0, d0.clone()] };
    assert_eq!(layout.compose(&swap).unwrap().to_string(), "(d0, d1)[s0, s1] -> (((d1 + s1) * s0 + d0 + 3) * 2)");
    assert_eq!(swap.compose(&layout), None);
    assert_eq!(layout.strides_and_offset(&[4, 4]), Some((vec![DYNAMIC, 2], 6)));
    assert_eq!(swap.strides_and_offset(&[4, 4]), None);
    assert_eq!(AffineMap::identity(3).strides_and_offset(&[2, DYNAMIC, 5]), Some((vec![DYNAMIC, 5, 1], 0)));
    assert!(AffineMap { results: vec![d1.clone(), d0.clone()], ..swap }.is_permutation());
    assert!(!AffineMap { results: vec![d1.clone(), d1.clone()], ..layout }.is_permutation());
    let set = IntegerSet { dims: 1, symbols: 0, constraints: vec![(d0 - 1, false), (d0.modulo(2), true)] };
    assert_eq!(set.to_string(), "(d0) : (d0 - 1 >= 0, d0 mod 2 == 0)");
}

const DIMS: [i64; 2] = [-7, 12];
const SYMBOLS: [i64; 2] = [5, 3];

/// An expression, and the value that it has when nothing is simplified.
fn expression() -> impl Strategy<Value = (AffineExpr, Option<i64>)> {
    use BinaryOp::*;
    let constants = [0, 1, -1, 2, 4, 6, -8, i64::MAX, i64::MIN].map(AffineExpr::constant);
    let leaf = prop::sample::select([&inputs()[..], &inputs(), &constants].concat());
    leaf.prop_map(|leaf| (leaf.clone(), leaf.evaluate(&DIMS, &SYMBOLS))).prop_recursive(5, 24, 2, |inner| {
        (prop::sample::select(vec![Add, Add, Mul, Mod, FloorDiv, CeilDiv]), inner.clone(), inner).prop_map(
            |(op, (lhs, a), (rhs, b))| (AffineExpr::binary(op, lhs, rhs), a.zip(b).and_then(|(a, b)| op.apply(a, b))),
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn simplifying_keeps_the_value((expr, expected) in expression()) {
        // Regrouping may move an overflow, so only values that both forms have can be compared.
        if let (Some(value), Some(expected)) = (expr.evaluate(&DIMS, &SYMBOLS), expected) {
            prop_assert_eq!(value, expected);
        }
    }
}
