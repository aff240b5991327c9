//! A builder that is given no result types infers the ones that each op of `result_types.mlir` has.

use relit_ir::{Build, NewOp, Op, Type};

#[test]
fn builders_infer_result_types() {
    let (mut ir, root) = relit_variations::load(include_str!("result_types.mlir")).unwrap();
    let mut ops = root.walk::<Op>(&ir);
    ops.retain(|op| ["tf", "tfl"].contains(&op.dialect_name(&ir)));
    assert!(ops.len() > 30);
    for op in ops {
        let element = op.has_attr(&ir, "test.given").then(|| op.result_type(&ir).element());
        let new = NewOp::like(op, &ir).given(element, Build::element).detached(&mut ir);
        let spelled = |op: Op| op.result_types(&ir).iter().map(Type::to_string).collect::<Vec<_>>();
        assert_eq!(spelled(new), spelled(op), "{}", op.name(&ir));
    }
    assert!(ir.take_reported().is_empty());
}

#[test]
fn scales_and_free_element_types_are_not_guessed() {
    let text = r#"func.func @f(%q: tensor<2x!quant.uniform<i8:f32, 0.5>>, %x: tensor<2xf32>) {
        %0 = "tfl.tanh"(%q) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.0078125>>
        %1 = "tf.Cast"(%x) : (tensor<2xf32>) -> tensor<2xi32>
        return
    }"#;
    let (mut ir, root) = relit_variations::load(text).unwrap();
    for op in &root.walk::<Op>(&ir)[..2] {
        NewOp::like(*op, &ir).detached(&mut ir);
        assert!(ir.take_reported()[0].message.contains("was made without the element type"));
    }
}
