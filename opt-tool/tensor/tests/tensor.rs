use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relit_number::FloatFormat;
use relit_tensor::shape::{self, DYNAMIC};
use relit_tensor::{BinaryOp, Element, Padding, Predicate, Scalar, SliceRange, Tensor, UnaryOp, permutation};

fn ints(shape: &[i64], values: &[i64]) -> Option<Tensor<'static>> {
    Some(Tensor::from_i64s(shape, Element::I32, values.iter().copied()).unwrap())
}

/// Holds 0, 1, 2, ...
fn counting(shape: &[i64]) -> Tensor<'static> {
    Tensor::from_i64s(shape, Element::I32, 0..shape.iter().product()).unwrap()
}

fn int(value: i64) -> Scalar {
    Element::I32.of_i64(value)
}

#[test]
fn shapes_broadcast() {
    assert_eq!(shape::broadcast(&[5, DYNAMIC, DYNAMIC, 1], &[3, 1, 0]), Some(vec![5, 3, DYNAMIC, 0]));
    assert_eq!(shape::broadcast(&[2], &[3]), None);
}

#[test]
fn arithmetic_follows_the_element_kind() {
    let (a, b) = (ints(&[2, 1], &[-7, 7]).unwrap(), ints(&[2], &[2, -2]).unwrap());
    assert_eq!(a.binary(BinaryOp::Div, &b), ints(&[2, 2], &[-3, 3, 3, -3]));
    assert_eq!(a.binary(BinaryOp::FloorDiv, &b), ints(&[2, 2], &[-4, 3, 3, -4]));
    assert_eq!(a.binary(BinaryOp::FloorMod, &b), ints(&[2, 2], &[1, -1, 1, -1]));
    assert_eq!(a.binary(BinaryOp::Div, &counting(&[2])), None);
    assert_eq!(a.compare(Predicate::Lt, &b).unwrap().select(&a, &b), a.binary(BinaryOp::Min, &b));
    assert_eq!(a.cast(Element::Int { width: 4, signed: false }).unwrap().data(), [9, 7]);

    let floats = Tensor::from_f32s(&[3], [-2.5, 1e20, f32::NAN]).unwrap();
    assert_eq!(floats.cast(Element::I32), ints(&[3], &[-2, i32::MAX.into(), 0]));
    assert_eq!(floats.compare(Predicate::Ne, &floats).unwrap().data(), [0, 0, 1]);
    assert_eq!(floats.unary(UnaryOp::RoundTiesToEven).unwrap().get(&[0]).unwrap().to_f64(), -2.0);
    assert_eq!(floats.clone().bitcast(Element::I32).unwrap().get(&[0]), Some(int(0xC020_0000)));
    assert_eq!(floats.binary(BinaryOp::Add, &a), None);

    let complex = |re, im| Tensor::scalar(&Scalar::complex(Element::F32.of_f64(re), Element::F32.of_f64(im)));
    let (z, w) = (complex(3.0, 4.0).unwrap(), complex(1.0, -2.0).unwrap());
    assert_eq!(z.binary(BinaryOp::Mul, &w), complex(11.0, -2.0));
    assert_eq!(z.binary(BinaryOp::Div, &w), complex(-1.0, 2.0));
    assert_eq!(z.unary(UnaryOp::Abs), Tensor::from_f32s(&[], [5.0]));
}

#[test]
fn elements_move() {
    let matrix = counting(&[2, 3]);
    assert_eq!(matrix.transpose(&[1, 0]), ints(&[3, 2], &[0, 3, 1, 4, 2, 5]));
    assert_eq!(matrix.transpose(&[1, 1]), None);
    assert_eq!(matrix.reverse(&[1]), ints(&[2, 3], &[2, 1, 0, 5, 4, 3]));
    let backwards = SliceRange::clamped(3, Some(9), None, -2).unwrap();
    assert_eq!(matrix.slice(&[SliceRange::new(1, 1), backwards]), ints(&[1, 2], &[5, 3]));
    assert_eq!(matrix.slice(&[SliceRange::new(1, 2), backwards]), None);
    assert_eq!(counting(&[2, 1]).tile(&[2, 2]), ints(&[4, 2], &[0, 0, 1, 1, 0, 0, 1, 1]));
    assert_eq!(Tensor::concat(&[counting(&[2, 1]), matrix.clone()], 1), ints(&[2, 4], &[0, 0, 1, 2, 1, 3, 4, 5]));
    assert_eq!(Tensor::iota(&[2, 2], Element::I32, 0), ints(&[2, 2], &[0, 0, 1, 1]));
    assert_eq!(Tensor::range(&int(5), &int(0), &int(-2)), ints(&[3], &[5, 3, 1]));
    assert_eq!(Tensor::range(&int(5), &int(0), &int(2)), None);
    let [start, limit, delta] = [1.0, 2.25, 0.5].map(|value| Element::F32.of_f64(value));
    assert_eq!(Tensor::range(&start, &limit, &delta), Tensor::from_f32s(&[3], [1.0, 1.5, 2.0]));

    let indices = ints(&[2, 2], &[1, 2, 0, 1]).unwrap();
    assert_eq!(matrix.gather(&indices, 1, 0), ints(&[2, 2, 2], &[1, 2, 0, 1, 4, 5, 3, 4]));
    assert_eq!(matrix.gather(&indices, 1, 1), ints(&[2, 2], &[1, 2, 3, 4]));
    assert_eq!(matrix.gather(&indices, 0, 0), None);
    assert_eq!(matrix.gather_nd(&indices), ints(&[2], &[5, 1]));
}

#[test]
fn elements_combine() {
    let matrix = counting(&[2, 3]);
    assert_eq!(matrix.reduce(BinaryOp::Add, &[0], false), ints(&[3], &[3, 5, 7]));
    assert_eq!(matrix.reduce(BinaryOp::Min, &[1], true), ints(&[2, 1], &[0, 3]));
    assert_eq!(counting(&[0, 1]).reduce(BinaryOp::Max, &[0], false), ints(&[1], &[i32::MIN.into()]));
    let tiny = matrix.cast(Element::Float(FloatFormat::F8E4M3FN)).unwrap();
    assert_eq!(tiny.reduce(BinaryOp::Max, &[0, 1], false).unwrap().get(&[]).unwrap().to_f64(), 5.0);
}

#[test]
fn a_huge_splat_is_never_expanded() {
    const SIZE: i64 = 1 << 20;
    let splat = |shape: &[i64], value| Tensor::splat(shape, &int(value));
    let huge = splat(&[SIZE, SIZE], 3).unwrap();
    assert_eq!(huge.binary(BinaryOp::Mul, &huge), splat(&[SIZE, SIZE], 9));
    assert_eq!(Tensor::concat(&[huge.clone(), huge.clone()], 0), splat(&[2 * SIZE, SIZE], 3));
    assert_eq!(huge.reduce(BinaryOp::Max, &[0, 1], false), splat(&[], 3));
    assert_eq!(huge.reduce(BinaryOp::Add, &[0, 1], false), None);
    assert_eq!(huge.pad(&[Padding { low: 1, high: 0, interior: 0 }; 2], &int(0)), None);
    assert_eq!(counting(&[2]).broadcast_to(&[SIZE, SIZE, 2]), None);
}

fn small_shape() -> impl Strategy<Value = Vec<i64>> {
    prop::collection::vec(0..4i64, 0..4)
}

fn awkward_number() -> impl Strategy<Value = i64> {
    prop::sample::select(vec![0, 0, 1, 1, 2, 2, 3, -1, -2, 1 << 40, i64::MAX, i64::MIN])
}

/// Applies every operation, with arguments that are mostly invalid.
fn everything(tensor: &Tensor, other: &Tensor, numbers: &[i64]) -> Vec<Option<Tensor<'static>>> {
    let sizes = &numbers[..tensor.rank()];
    let axes: Vec<_> = sizes.iter().map(|&number| number as usize).collect();
    let triples = numbers.chunks(3).take(tensor.rank());
    let ranges: Vec<_> = triples.clone().map(|n| SliceRange { start: n[0], count: n[1], step: n[2] }).collect();
    let paddings: Vec<_> = triples.map(|n| Padding { low: n[0], high: n[1], interior: n[2] }).collect();
    let axis = numbers[8] as usize;
    vec![
        tensor.binary(BinaryOp::Sub, other),
        tensor.unary(UnaryOp::Neg),
        tensor.clone().into_owned().reshape(sizes),
        tensor.transpose(&axes),
        tensor.broadcast_to(sizes),
        tensor.broadcast_in_dim(other.shape(), &axes),
        tensor.slice(&ranges),
        tensor.insert_slice(&ranges, other),
        tensor.pad(&paddings, &int(7)),
        tensor.reverse(&axes),
        tensor.tile(sizes),
        tensor.gather(other, axis, numbers[7] as usize),
        tensor.gather_nd(other),
        tensor.reduce(BinaryOp::Add, &[axis], false),
        Tensor::concat(&[tensor.borrowed(), other.borrowed()], axis),
        Tensor::iota(sizes, Element::I32, axis),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn splats_behave_like_stored_elements(a in small_shape(), b in small_shape(), numbers in prop::array::uniform9(awkward_number())) {
        let splats = [a, b].map(|shape| Tensor::splat(&shape, &int(1)).unwrap());
        let stored = splats.each_ref().map(|x| Tensor::new(x.shape(), x.element(), x.expanded_data().unwrap()).unwrap());
        let results = everything(&splats[0], &splats[1], &numbers).into_iter().zip(everything(&stored[0], &stored[1], &numbers));
        for (from_splat, from_stored) in results {
            let too_big_to_store = from_splat.as_ref().is_some_and(|result| result.len() > relit_tensor::MAX_ELEMENTS);
            prop_assert!(from_splat == from_stored || too_big_to_store, "{from_splat:?} {from_stored:?}");
        }
    }

    #[test]
    fn huge_shapes_keep_the_element_kind(shape in prop::collection::vec(awkward_number(), 0..4), numbers in prop::array::uniform9(awkward_number())) {
        if let Some(tensor) = Tensor::splat(&shape, &int(0)) {
            prop_assert!(everything(&tensor, &tensor, &numbers).iter().flatten().all(|result| result.element() == Element::I32));
        }
    }

    #[test]
    fn padding_puts_each_element_in_its_place(size in 0..5i64, low in -6..4i64, high in -6..4i64, interior in 0..3i64) {
        let padded = size + (size - 1).max(0) * interior + low + high;
        let expected = Tensor::from_fn(&[padded], Element::I32, |index| {
            let source = (0..size).find(|source| low + source * (interior + 1) == index[0]);
            Some(int(source.unwrap_or(-1)))
        });
        prop_assert_eq!(counting(&[size]).pad(&[Padding { low, high, interior }], &int(-1)), expected);
    }
}

/// Edge values of `element`, and those with these bits.
fn samples(element: Element, bits: [u64; 3]) -> Tensor<'static> {
    let from_bits = |bits: u64| {
        let bytes = bits.to_le_bytes()[..element.size()].to_vec();
        Tensor::new(&[], element, bytes).unwrap().get(&[]).unwrap()
    };
    let edges = [0.0, -0.0, -1.0, 2.5, f64::INFINITY].map(|value| element.of_f64(value));
    // As `f32` and as `f64`, these are a quiet and a signaling NaN with payloads.
    let nans = [0xfff8_0001_ffc0_0001, 0x7ff0_0002_7f80_0002];
    Tensor::from_scalars(&[10], element, edges.into_iter().chain(bits.into_iter().chain(nans).map(from_bits))).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn typed_loops_give_the_scalar_results(bits in prop::array::uniform3(any::<u64>())) {
        use BinaryOp::*;
        let ints = [(8, true), (8, false), (32, true), (64, true), (64, false)].map(|(width, signed)| Element::Int { width, signed });
        let kinds = [&ints[..], &[Element::Bool, Element::F32, Element::F64, Element::Float(FloatFormat::F16)]].concat();
        for &element in &kinds {
            let row = samples(element, bits);
            let column = row.borrowed().reshape(&[10, 1]).unwrap();
            for op in [Add, Sub, Mul, Div, Pow, Min, Max, And, Or, Xor] {
                prop_assert_eq!(column.binary(op, &row), column.zip(&row, element, |a, b| op.apply(a, b)), "{:?}", op);
            }
            for op in [UnaryOp::Neg, UnaryOp::Abs, UnaryOp::Floor, UnaryOp::RoundTiesToEven, UnaryOp::Sqrt, UnaryOp::Exp] {
                prop_assert_eq!(row.unary(op), row.map(element, |x| op.apply(x)), "{:?}", op);
            }
            for test in [Predicate::Eq, Predicate::Ne, Predicate::Lt, Predicate::Ge] {
                prop_assert_eq!(column.compare(test, &row), column.zip(&row, Element::Bool, |a, b| test.apply(a, b).map(Scalar::Bool)));
            }
            for &to in kinds.iter().filter(|&&to| to != element) {
                prop_assert_eq!(row.cast(to), row.map(to, |x| Some(x.cast(to))));
            }
            let square = column.binary(Max, &row).unwrap();
            for (op, axes) in [(Add, &[0][..]), (Mul, &[1]), (Min, &[0, 1]), (Max, &[1])] {
                let folded = square.fold(axes, false, &op.identity(element).unwrap(), |a, b| op.apply(a, b));
                prop_assert_eq!(square.reduce(op, axes, false), folded);
            }
        }
    }
}

#[test]
fn work_that_is_cut_into_tasks_keeps_its_order() {
    let (rows, columns) = (701, 1001);
    let matrix = counting(&[rows, columns]).cast(Element::I64).unwrap();
    let sum = matrix.transpose(&[1, 0]).unwrap().binary(BinaryOp::Add, &counting(&[rows]).cast(Element::I64).unwrap());
    let expected = (0..columns).flat_map(|column| (0..rows).map(move |row| row * columns + column + row));
    assert!(sum.unwrap().to_i64s().unwrap().into_iter().eq(expected));
}

#[test]
fn a_zero_decides_a_product_of_sizes() {
    assert_eq!(shape::product(&[]), 1);
    assert_eq!(shape::product(&[2, 3]), 6);
    assert_eq!(shape::product(&[2, DYNAMIC]), DYNAMIC);
    assert_eq!(shape::product(&[i64::MAX, 2]), DYNAMIC);
    assert_eq!(shape::product(&[DYNAMIC, 2, 0]), 0);
}

#[test]
fn orders_compose_as_transposes_do() {
    let transposed = |x: &Tensor, order: &[i64]| x.transpose(&permutation::pick(&[0, 1, 2], order)).unwrap();
    let (x, first, second) = (counting(&[2, 3, 4]), [1, 2, 0], [0, 2, 1]);
    assert_eq!(transposed(&transposed(&x, &first), &second), transposed(&x, &permutation::compose(&first, &second)));
    assert!(permutation::is_identity(&permutation::compose(&first, &permutation::inverse(&first))));
    assert!(permutation::is_valid(&first) && !permutation::is_valid(&[0, 0]) && !permutation::is_valid(&[-1, 0]));
    assert!(permutation::is_reshape(&first, &[1, 3, 4]) && !permutation::is_reshape(&first, &[2, 1, 4]));
}
