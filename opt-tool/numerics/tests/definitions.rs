//! Holds the fast loops to their definitions, written out one element at a time.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relit_numerics::*;
use relit_tensor::{BinaryOp, Complex64, Element, Lane, Tensor, shape};

/// Small integers without a pattern, so that sums are exact in every kind.
fn noise(shape: &[i64], element: Element) -> Tensor<'static> {
    let values: Vec<_> = (0..shape.iter().product()).map(|at: i64| (at + 3).pow(2) % 1009 % 7 - 3).collect();
    Tensor::from_values(shape, element, &values).unwrap()
}

fn at(x: &Tensor, index: &[i64]) -> f64 {
    x.get(index).map_or(0.0, |value| value.to_f64())
}

fn assert_close(actual: &Tensor, expected: &Tensor) {
    assert_eq!(actual.shape(), expected.shape());
    let (actual, expected) = (actual.values::<Complex64>().unwrap(), expected.values::<Complex64>().unwrap());
    assert!(actual.iter().zip(&*expected).all(|(a, b)| (a - b).norm() < 1e-9), "{actual:?} {expected:?}");
}

/// The index that one tap reads, or -1 between the input's elements.
fn source(window: Window, place: i64, tap: i64) -> i64 {
    let spread = place * window.stride + tap * window.dilation - window.low;
    if spread % window.base_dilation == 0 { spread / window.base_dilation } else { -1 }
}

fn window() -> impl Strategy<Value = Window> {
    (1..4i64, 1..3i64, -1..3i64, -1..3i64, 1..3i64, 1..3i64).prop_map(
        |(size, stride, low, high, dilation, base_dilation)| Window {
            size,
            stride,
            low,
            high,
            dilation,
            base_dilation,
        },
    )
}

fn check_convolution(windows: [Window; 2], extents: [i64; 2], [taken, made, groups]: [i64; 3], outputs_first: bool) {
    let input = noise(&[2, extents[0], extents[1], taken * groups], Element::F32);
    let filter = noise(&[made * groups, windows[0].size, windows[1].size, taken], Element::F32);
    let (layout, order) = match outputs_first {
        true => (Layout::channels_last(2), [0, 1, 2, 3]),
        false => (Layout::spatial_first(2), [1, 2, 3, 0]),
    };
    let (input_layout, output) = (Layout::channels_last(2), Layout::channels_first(2));
    let how = Convolution {
        windows: windows.into(),
        feature_groups: groups,
        batch_groups: 1,
        input: input_layout,
        filter: layout,
        output,
    };
    let shape = [2, made * groups, windows[0].outputs(extents[0]).unwrap(), windows[1].outputs(extents[1]).unwrap()];
    let actual = convolve(&input, &filter.transpose(&order).unwrap(), &how).unwrap();
    assert_eq!(actual.shape(), shape);
    for index in shape::indices(&shape).step_by(actual.len() / 200 * 2 + 1) {
        let term = |tap: Vec<i64>| {
            let [y, x] = [0, 1].map(|axis| source(windows[axis], index[2 + axis], tap[axis]));
            at(&input, &[index[0], y, x, index[1] / made * taken + tap[2]])
                * at(&filter, &[index[1], tap[0], tap[1], tap[2]])
        };
        assert_eq!(at(&actual, &index), shape::indices(&filter.shape()[1..]).map(term).sum::<f64>(), "{index:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn convolutions(windows in [window(), window()], extents in [0..6i64, 1..6i64], sizes in [1..3i64, 1..3i64, 1..4i64], first: bool) {
        check_convolution(windows, extents, sizes, first);
    }

    #[test]
    fn pools(window in window(), extent in 0..7i64, op in prop::sample::select(vec![BinaryOp::Add, BinaryOp::Max, BinaryOp::Xor])) {
        let (x, start) = (noise(&[extent, 3], Element::I32), Element::I32.of_i64(1));
        let expected = Tensor::from_fn(&[window.outputs(extent).unwrap(), 3], Element::I32, |index| {
            let mut taps = (0..window.size).filter_map(|tap| x.get(&[source(window, index[0], tap), index[1]]));
            taps.try_fold(start.clone(), |total, value| op.apply(&total, &value))
        });
        prop_assert_eq!(pool(&x, op, &[window, Window::new(1)], &start), expected);
    }
}

#[test]
fn convolutions_that_are_cut_into_tasks() {
    let same = Window::new(3).padded_same(30).unwrap();
    check_convolution([same; 2], [30, 30], [20, 33, 1], true);
    check_convolution([same; 2], [30, 30], [1, 1, 75], false);
    check_convolution([same; 2], [2, 2], [60, 300, 1], false);
    check_convolution([Window::new(1); 2], [30, 30], [67, 45, 1], true);
}

#[test]
fn matrix_products_of_every_kind_and_orientation() {
    for (element, [rows, depth, columns]) in [
        (Element::I32, [2, 3, 4]),
        (Complex64::ELEMENT, [3, 2, 3]),
        (Element::F64, [33, 20, 17]),
        (Element::F32, [1, 301, 403]),
        (Element::F32, [7, 131, 403]),
        (Element::F32, [403, 67, 29]),
    ] {
        let (a, b) = (noise(&[2, 1, rows, depth], element), noise(&[2, depth, columns], element));
        let product = matmul(&a, &b, [false; 2]).unwrap();
        for index in shape::indices(product.shape()).step_by(product.len() / 100 * 2 + 1) {
            let term = |k| at(&a, &[index[0], 0, index[2], k]) * at(&b, &[index[1], k, index[3]]);
            assert_eq!(at(&product, &index), (0..depth).map(term).sum::<f64>());
        }
        let turned = (a.transpose(&[0, 1, 3, 2]).unwrap(), b.transpose(&[0, 2, 1]).unwrap());
        assert_close(&matmul(&turned.0, &turned.1, [true; 2]).unwrap(), &product);
        assert_close(&matmul(&a, &turned.1, [false, true]).unwrap(), &product);
        assert_close(&einsum("...ik,...kj->...ij", &[a, b]).unwrap(), &product);
    }
    assert_eq!(matmul(&noise(&[2, 3], Element::F32), &noise(&[2, 3], Element::F32), [false; 2]), None);
}

#[test]
fn einsum_takes_diagonals_and_sums() {
    let x = Tensor::from_i64s(&[2, 2], Element::I32, [1, 2, 3, 4]).unwrap();
    let result = |equation, count| einsum(equation, &vec![x.borrowed(); count]).and_then(|it| it.to_i64s());
    assert_eq!(result("ii->i", 1).unwrap(), [1, 4]);
    assert_eq!(result("ij->j", 1).unwrap(), [4, 6]);
    assert_eq!(result("ij,ij->ji", 2).unwrap(), [1, 9, 4, 16]);
    assert_eq!(result("ij,jk,kl->il", 3).unwrap(), [37, 54, 81, 118]);
    assert_eq!(result("ij->k", 1), None);
}

#[test]
fn transforms_have_inverses() {
    let ramp = Tensor::from_values(&[4], Element::F64, &[0.0, 1.0, 2.0, 3.0]).unwrap();
    let spectrum = [(6.0, 0.0), (-2.0, 2.0), (-2.0, 0.0)].map(|(re, im)| Complex64::new(re, im));
    assert_close(
        &fft(&ramp, Fft::Real, &[4]).unwrap(),
        &Tensor::from_values(&[3], Complex64::ELEMENT, &spectrum).unwrap(),
    );
    for lengths in [[3, 5], [4, 6]] {
        let x = noise(&[2, lengths[0], lengths[1]], Element::F64);
        for (there, back) in [(Fft::Real, Fft::InverseReal), (Fft::Forward, Fft::Inverse)] {
            assert_close(&fft(&fft(&x, there, &lengths).unwrap(), back, &lengths).unwrap(), &x);
        }
    }
}

#[test]
fn linear_systems() {
    let values = [4.0, 2.0, -2.0, 2.0, 10.0, 2.0, -2.0, 2.0, 6.0];
    let (a, b) = (Tensor::from_values(&[3, 3], Element::F64, &values).unwrap(), noise(&[3, 3], Element::F64));
    let factor = cholesky(&a, true).unwrap();
    assert_close(&matmul(&factor, &factor, [false, true]).unwrap(), &a);
    assert_close(&matmul(&a, &solve(&a, &b).unwrap(), [false; 2]).unwrap(), &b);
    let how = Triangular { lower: true, transpose: true, ..Triangular::default() };
    assert_close(&matmul(&triangular_solve(&factor, &b, how).unwrap(), &factor, [false, true]).unwrap(), &b);
    assert!((at(&determinant(&a).unwrap()[1], &[]).exp() - 144.0).abs() < 1e-9);
    assert_eq!(solve(&Tensor::splat(&[3, 3], &Element::F64.of_i64(1)).unwrap(), &b), None);
}

#[test]
fn special_functions_at_known_points() {
    use std::f64::consts::{E, PI};
    let number = |value| Tensor::scalar(&Element::F64.of_f64(value)).unwrap();
    for (function, x, expected) in [
        (Function::ErfInv, 0.5, 0.476_936_276_204_469_9),
        (Function::ErfInv, -0.999_999, -3.458_910_737_275_499),
        (Function::Digamma, 1.0, -0.577_215_664_901_532_9),
        (Function::Digamma, -0.5, 0.036_489_973_978_576_52),
        (Function::BesselI0e, 1.0, 0.465_759_607_593_640_4),
        (Function::BesselI1e, -30.0, -0.071_916_330_598_647_55),
    ] {
        assert_close(&function.apply(&number(x)).unwrap(), &number(expected));
    }
    for (function, a, b, expected) in [
        (BinaryFunction::Zeta, 2.0, 1.0, PI * PI / 6.0),
        (BinaryFunction::Polygamma, 1.0, 0.5, PI * PI / 2.0),
        (BinaryFunction::Igamma, 1.0, 1.0, 1.0 - 1.0 / E),
        (BinaryFunction::Igammac, 2.0, 5.0, 6.0 / E.powi(5)),
    ] {
        assert_close(&function.apply(&number(a), &number(b)).unwrap(), &number(expected));
    }
    let z = Tensor::from_values(&[], Complex64::ELEMENT, &[Complex64::new(0.3, 0.7)]).unwrap();
    use Function::*;
    for (there, back) in
        [(Sin, Asin), (Cos, Acos), (Tan, Atan), (Sinh, Asinh), (Cosh, Acosh), (Tanh, Atanh), (Expm1, Log1p)]
    {
        assert_close(&back.apply(&there.apply(&z).unwrap()).unwrap(), &z);
    }
}
