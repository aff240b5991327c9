//! The data that definitions carry for passes.

use relit_ir::def::Registry;
use relit_ir::{Attr, Build, DYNAMIC, Ir, NewOp, OpKind, Type};
use relit_tflite_dialects::tfl::quantization::{
    Accumulator, Affine, AffineCoefficient, DynamicRange, FixedOutputRange, Stateful,
};
use relit_tflite_dialects::tfl::{self, ArithmeticCount, ConstBytes, Dimension, DimensionFormat, Sparsity};

#[test]
fn rules_name_operands_that_exist() {
    for def in (tfl::DIALECT.ops)() {
        let (rules, mut named) = (def.interfaces, Vec::new());
        named.extend(rules.all::<Accumulator>().flat_map(|rule| [rule.bias, rule.factors[0], rule.factors[1]]));
        named.extend(rules.all::<Affine>().map(|rule| rule.weights));
        named.extend(rules.all::<AffineCoefficient>().map(|rule| rule.operand));
        named.extend(rules.all::<DynamicRange>().flat_map(|rule| rule.operands));
        assert!(named.iter().all(|&operand| operand < def.operands.len()), "{}", def.name);

        let states = (0..def.operands.len()).filter(|&at| def.operands[at].constraint.summary == "stateful tensor");
        assert_eq!(states.collect::<Vec<_>>(), rules.get::<Stateful>().map_or(&[][..], |rule| rule.0), "{}", def.name);
    }
}

#[test]
fn fixed_ranges_give_the_kernels_parameters() {
    let parameters = |name: &str, is_signed, width| {
        let range = tfl::DIALECT.op(name)?.interfaces.get::<FixedOutputRange>()?;
        range.quantized(is_signed, width, Type::f32())?.scale_and_zero_point()
    };
    assert_eq!(parameters("tfl.logistic", true, 8), Some((1.0 / 256.0, -128)));
    assert_eq!(parameters("tfl.softmax", false, 8), Some((1.0 / 256.0, 0)));
    assert_eq!(parameters("tfl.softmax", true, 16), Some((1.0 / 32768.0, 0)));
    assert_eq!(parameters("tfl.tanh", false, 8), Some((1.0 / 128.0, 128)));
    assert_eq!(parameters("tfl.log_softmax", true, 8), Some((1.0 / 16.0, 127)));
    assert_eq!(parameters("tfl.tanh", true, 4), None);
}

fn count<V: OpKind>(operands: &[&[i64]], result: &[i64]) -> Option<i64> {
    let (ir, floats) = (&mut Ir::new(Registry(&[])), |shape: &[i64]| Type::tensor(shape, Type::f32()));
    let operands: Vec<_> = operands.iter().map(|shape| ir.placeholder(floats(shape))).collect();
    let op = NewOp::new(V::DEF).operands(operands).result(floats(result)).detached(ir);
    op.interface::<ArithmeticCount>(ir)?.0(op, ir)
}

#[test]
fn arithmetic_counts_follow_from_shapes() {
    assert_eq!(count::<tfl::Conv2D>(&[&[1, 9, 9, 3], &[8, 3, 3, 3], &[8]], &[1, 4, 4, 8]), Some(7040));
    assert_eq!(count::<tfl::TransposeConv>(&[&[4], &[8, 3, 3, 3], &[1, 4, 4, 3], &[8]], &[1, 9, 9, 8]), Some(6912));
    assert_eq!(count::<tfl::AddN>(&[&[5], &[5], &[5]], &[5]), Some(10));
    assert_eq!(count::<tfl::Tanh>(&[&[5]], &[5]), Some(320));
    assert_eq!(count::<tfl::Tanh>(&[&[DYNAMIC]], &[DYNAMIC]), None);
}

#[test]
fn attributes_read_back_as_they_were_made() {
    let dimension =
        Dimension { format: DimensionFormat::SparseCsr, dense_size: 0, segments: vec![0, 1], indices: vec![2] };
    let sparsity = Sparsity { traversal_order: vec![0], block_map: vec![], dimensions: vec![dimension] };
    assert_eq!(Attr::from(sparsity.clone()).read(), Some(sparsity));
    assert_eq!(Attr::from(ConstBytes(b"\xff\0")).read(), Some(ConstBytes(b"\xff\0")));
}
