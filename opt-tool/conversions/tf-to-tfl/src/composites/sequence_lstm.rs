//! Keras's LSTM layer. Its arguments are the sequence, the two first states, the weights for the input and for the
//! output, and the biases. It gives the last output, all outputs, the two last states and the device that it ran on.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::{Activation, NoValue, UnidirectionalSequenceLstm};

use super::lstm_cell::transposed;
use super::{Composite, Fusion, cell_clip, check};

/// With `is_diagonal`, each cell sees only its own output, as in an IndyLSTM.
pub fn fuse(composite: Composite, calls: &[Op], is_diagonal: bool, ir: &mut Ir) -> Fusion {
    let function = composite.function;
    // A seventh argument is a mask, and the fused op gives no last states.
    let (&[sequence, output_state, cell_state, weights, recurrent, bias], outputs @ &[_, _, _, _, _]) =
        (function.inputs(ir), function.outputs(ir))
    else {
        return Ok(());
    };
    if calls.iter().flat_map(|call| call.results(ir).iter().skip(2)).any(|result| !result.is_unused(ir)) {
        return Ok(());
    }
    let has_fixed_batch = output_state.has_static_shape() && cell_state.has_static_shape();
    if !has_fixed_batch && !calls.is_empty() {
        return Ok(());
    }
    check(
        has_fixed_batch,
        "we cannot fuse this lstm func because the batch size is not fixed, please consider setting fixed batch size",
    )?;
    let are_known = [weights, recurrent, bias].iter().all(|ty| ty.has_static_shape());
    let ranks = [sequence, weights, recurrent, bias].map(Type::rank);
    check(
        are_known && ranks == [3, 2, 2, 1].map(Some),
        "we cannot fuse this lstm func because its shapes are not known",
    )?;
    let zeroes_states =
        upstream_fault!(ir, "lstm-last-states", "a public function gives zeros for an LSTM's last states");
    check(
        zeroes_states || !function.is_public(ir),
        "we cannot fuse this lstm func because its last states may be used",
    )?;
    let is_time_major = function.read(ir, "tf.time_major").unwrap_or(true);
    let (time, goes_backwards) = (usize::from(!is_time_major), function.read(ir, "tf.go_backwards") == Some(true));

    composite.replace_body(ir, |arguments, ir| {
        let mut input = arguments[0];
        if goes_backwards {
            input = tf::ReverseV2::new(input, Constant::indices(ir, &[time as i64])).result(sequence).value(ir);
        }
        let (weights, recurrent) = (transposed(arguments[3], ir), transposed(arguments[4], ir));
        let (of_input, mut of_output) = (gates(weights, ir), gates(recurrent, ir));
        if is_diagonal {
            of_output = of_output.into_iter().map(|row| flattened(row, ir)).collect();
        }
        let (biases, none) = (gates(arguments[5], ir), NoValue::unit().value(ir));
        let operands =
            [&[input][..], &of_input, &of_output, &[none; 3], &biases, &[none; 2], &arguments[1..3], &[none; 4]];
        let all = NewOp::new(UnidirectionalSequenceLstm::DEF).operands(operands.concat()).result(outputs[1]).value(ir);
        if let Some(layer) = ir.producer::<UnidirectionalSequenceLstm>(all) {
            layer.set_fused_activation_function(ir, Activation::Tanh);
            layer.set_cell_clip(ir, cell_clip(ir));
            layer.set_proj_clip(ir, 0.0);
            layer.set_time_major(ir, is_time_major);
            layer.set_diagonal_recurrent_tensors(ir, is_diagonal);
        }
        let last = last_step(all, time, outputs[0], ir);
        [last, all].into_iter().chain(outputs[2..].iter().map(|&ty| placeholder(ty, zeroes_states, ir))).collect()
    });
    Ok(())
}

/// The four equal parts along the first axis.
fn gates(whole: Value, ir: &mut Ir) -> Vec<Value> {
    let mut sizes = whole.ty(ir).shape().unwrap_or_default().to_vec();
    sizes[0] /= 4;
    let split = tf::SplitV::new(whole, tf::Const::indices(ir, &[sizes[0]; 4]), tf::constant(ir, Attr::i32(0)));
    split.results([whole.ty(ir).with_shape(&sizes); 4]).insert(ir).output(ir).to_vec()
}

fn flattened(row: Value, ir: &mut Ir) -> Value {
    let ty = row.ty(ir).with_shape(&[row.ty(ir).element_count().unwrap_or(DYNAMIC)]);
    tf::Reshape::new(row, tf::Const::indices(ir, &[-1])).result(ty).value(ir)
}

fn last_step(all: Value, time: usize, ty: Type, ir: &mut Ir) -> Value {
    let mut begin = [0; 3];
    begin[time] = -1;
    let [begin, end, strides] = [begin, [0; 3], [1; 3]].map(|list| Constant::indices(ir, &list));
    let (step, others) = (1 << time, 0b111 ^ 1 << time);
    let slice = tf::StridedSlice::new(all, begin, end, strides).begin_mask(others).end_mask(others);
    slice.ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(step).result(ty).value(ir)
}

/// Zeros for a result that nothing uses. TensorFlow's converter gives `just_one` whatever the type says.
fn placeholder(ty: Type, just_one: bool, ir: &mut Ir) -> Value {
    let sizes: Vec<i64> =
        if just_one { vec![1] } else { ty.shape().unwrap_or_default().iter().map(|&size| size.max(0)).collect() };
    tf::Const::of(Dense::from_f64s(Type::tensor(&sizes, Type::f32()), [0.0])).result(ty).value(ir)
}
