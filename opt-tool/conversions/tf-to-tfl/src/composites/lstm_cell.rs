//! One step of Lingvo's LSTM cell. Its arguments are the input, the weights of all gates for both input and output,
//! their biases, the projection, and the scales of the layer normalization if it has one.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::tensor;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::{self, Activation, LstmKernel, NoValue};

use super::{Composite, Fusion, cell_clip, check};

pub fn fuse(composite: Composite, is_normalized: bool, ir: &mut Ir) -> Fusion {
    let (inputs, outputs) = (composite.function.inputs(ir), composite.function.outputs(ir));
    let are_ranked = inputs.iter().all(|ty| ty.rank().is_some());
    check(are_ranked, "we cannot fuse this lstm func because all the inputs have not ranked tensor type.")?;
    check(
        inputs.len() >= 4 + usize::from(is_normalized) && outputs.len() == 1,
        "this lstm func has the wrong signature",
    )?;
    let (Some(&[rows, gates]), Some(&[_, width])) = (inputs[1].static_shape(), inputs[3].static_shape()) else {
        return Err("we cannot fuse this lstm func because its weights are not matrices of known sizes".into());
    };
    check(
        gates % 4 == 0 && rows >= width,
        "we cannot fuse this lstm func because its weights do not fit its projection",
    )?;
    let (cells, depth) = (gates / 4, rows - width);

    composite.replace_body(ir, |arguments, ir| {
        let (weights, projection) = (transposed(arguments[1], ir), transposed(arguments[3], ir));
        let none = NoValue::unit().value(ir);
        let of_input = for_gates(|gate| part(weights, &[gate * cells, 0], &[cells, depth], ir));
        let of_output = for_gates(|gate| part(weights, &[gate * cells, depth], &[cells, width], ir));
        let biases = for_gates(|gate| part(arguments[2], &[gate * cells], &[cells], ir));
        let projection = [part(projection, &[0, 0], &[width, cells], ir), zeros(&[width], ir)];
        let states = [zeros(&[1, width], ir), zeros(&[1, cells], ir)];
        let scales =
            if is_normalized { for_gates(|gate| part(arguments[4], &[gate * cells], &[cells], ir)) } else { [none; 4] };
        let operands =
            [&arguments[..1], &of_input, &of_output, &[none; 3], &biases, &projection, &states, &scales].concat();
        let output =
            NewOp::new(tfl::Lstm::DEF).operands(operands).result(Type::tensor(&[1, width], Type::f32())).value(ir);
        if let Some(layer) = ir.producer::<tfl::Lstm>(output) {
            layer.set_fused_activation_function(ir, Activation::Tanh);
            layer.set_cell_clip(ir, cell_clip(ir));
            layer.set_proj_clip(ir, 0.0);
            layer.set_kernel_type(ir, LstmKernel::Full);
        }
        vec![tensor::Cast::new(output).result(outputs[0]).value(ir)]
    });
    Ok(())
}

pub(super) fn transposed(matrix: Value, ir: &mut Ir) -> Value {
    let ty = relit_rewrite::kit::transposed_type(matrix.ty(ir), &[1, 0]);
    tf::Transpose::new(matrix, Constant::indices(ir, &[1, 0])).result(ty).value(ir)
}

/// Lingvo has the cell's own gate first, and TFLite has it third.
fn for_gates(make: impl FnMut(i64) -> Value) -> [Value; 4] {
    let [cell, input, forget, output] = [0, 1, 2, 3].map(make);
    [input, forget, cell, output]
}

fn zeros(sizes: &[i64], ir: &mut Ir) -> Value {
    Constant::splat(ir, Type::tensor(sizes, Type::f32()), 0.0)
}

/// A slice, or zeros if the tensor does not reach that far.
fn part(whole: Value, begin: &[i64], sizes: &[i64], ir: &mut Ir) -> Value {
    let ty = whole.ty(ir);
    if (0..sizes.len()).any(|axis| ty.dim(axis).is_none_or(|size| size != DYNAMIC && size < begin[axis] + sizes[axis]))
    {
        return zeros(sizes, ir);
    }
    tf::Slice::new(whole, Constant::i64s(ir, begin), Constant::i64s(ir, sizes)).result(ty.with_shape(sizes)).value(ir)
}
