//! Each dialect's kit makes valid ops that compute what their names say.

use relit_core_dialects::func::{Func, Return};
use relit_eval::{Limits, Machine};
use relit_hlo::stablehlo;
use relit_ir::verify;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl;

/// The type and the elements of what `build` makes in an empty function.
fn computed(build: impl FnOnce(&mut Ir) -> Value) -> (String, Vec<f64>) {
    let (mut ir, root) = relit_variations::load("func.func @f() { return }").unwrap();
    let (function, end) = (root.walk::<Func>(&ir)[0], root.walk::<Return>(&ir)[0]);
    ir.cursor_before(end);
    let value = build(&mut ir);
    ir.push_operand(end, value);
    Function::wrap(*function).update_signature(&mut ir);
    verify::verify(&ir, root).unwrap();
    let results = Machine::new(&ir, Limits::default()).call(Function::wrap(*function), Vec::new()).unwrap();
    (value.ty(&ir).to_string(), results[0].tensor().unwrap().iter().map(|element| element.to_f64()).collect())
}

fn check<K: Vocabulary>() {
    let moved = computed(|ir| {
        let list = K::Const::indices(ir, &[0, 1, 2, 3, 4, 5]);
        let block = K::reshape(ir, list, &[1, 2, 3]);
        K::transpose(ir, block, &[2, 0, 1])
    });
    assert_eq!(moved, ("tensor<3x1x2xi32>".into(), vec![0.0, 3.0, 1.0, 4.0, 2.0, 5.0]));
    let wide = computed(|ir| K::Const::indices(ir, &[1 << 31]));
    assert_eq!(wide, ("tensor<1xi64>".into(), vec![2147483648.0]));
    assert_eq!(computed(|ir| K::Const::scalar(ir, Type::f32(), 0.5)), ("tensor<f32>".into(), vec![0.5]));
    let truths = computed(|ir| K::Const::splat(ir, Type::tensor(&[2], Type::i1()), 1.0));
    assert_eq!(truths, ("tensor<2xi1>".into(), vec![1.0, 1.0]));
}

#[test]
fn constants_reshapes_and_transposes() {
    check::<tf::Kit>();
    check::<tfl::Kit>();
    check::<stablehlo::Kit>();
}
