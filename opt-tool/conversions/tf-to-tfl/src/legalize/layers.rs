//! Matrix products, pools, and the convolutions that need no preparing.

use relit_ir::tensor::permutation;
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DataFormat};
use relit_tflite_dialects::tfl::{self, NoValue, WeightsFormat};

use super::narrow;
use crate::window::{padding, spatial};

patterns! {
    pub static PATTERNS = [
        matrix_product,
        batch_product [tf::BatchMatMul, tf::BatchMatMulV2, tf::BatchMatMulV3],
        average_pool,
        max_pool,
        transposed_convolution,
        convolution_3d,
        transposed_convolution_3d,
    ];
}

const TO_CHANNELS_LAST: [i64; 4] = [0, 2, 3, 1];

fn fully_connected(ir: &mut Ir, x: Value, weights: Value, keeps_dims: bool) -> tfl::New<tfl::FullyConnected> {
    let bias = NoValue::unit().value(ir);
    tfl::FullyConnected::new(x, weights, bias).weights_format(WeightsFormat::Default).keep_num_dims(keeps_dims)
}

/// A layer takes its weights with a row for each output.
fn matrix_product(op: tf::MatMul, ir: &mut Ir) -> Rewrite {
    let x = if op.transpose_a(ir) { tf::Kit::transpose(ir, op.a(ir), &[1, 0]) } else { op.a(ir) };
    let weights = if op.transpose_b(ir) { op.b(ir) } else { tf::Kit::transpose(ir, op.b(ir), &[1, 0]) };
    fully_connected(ir, x, weights, false).replace(op, ir)
}

/// A product with one constant matrix is a layer.
fn batch_product(op: tf::BatchProduct, ir: &mut Ir) -> Rewrite {
    let (x, y, adj_x, adj_y) = (op.x(ir), op.y(ir), op.adj_x(ir), op.adj_y(ir));
    let stored = tfl::quantization::CASTS.source(y, ir).and_then(|it| ir.producer::<tfl::Quantize>(it));
    let is_constant = stored.map_or(y, |cast| cast.input(ir)).constant(ir).is_some();
    if !is_constant || adj_x || y.ty(ir).rank() != Some(2) || !op.result_type(ir).element().is_float() {
        return tfl::BatchMatMul::new(x, y).adj_x(adj_x).adj_y(adj_y).replace(op, ir);
    }
    let weights = if adj_y { y } else { tfl::Kit::transpose(ir, y, &[1, 0]) };
    fully_connected(ir, x, weights, true).replace(op, ir)
}

/// What both kinds of pool have.
struct Pool {
    input: Value,
    size: Vec<i64>,
    strides: Vec<i64>,
    padding: tf::Padding,
    format: DataFormat,
}

fn average_pool(op: tf::AvgPool, ir: &mut Ir) -> Rewrite {
    let (input, size, strides) = (op.value(ir), op.ksize(ir), op.strides(ir));
    let pool = Pool { input, size, strides, padding: op.padding(ir), format: op.data_format(ir) };
    replace_pool(*op, pool, |x| tfl::AveragePool2D::new(x).untyped(), ir)
}

fn max_pool(op: tf::MaxPool, ir: &mut Ir) -> Rewrite {
    let (input, size, strides) = (op.input(ir), op.ksize(ir), op.strides(ir));
    let pool = Pool { input, size, strides, padding: op.padding(ir), format: op.data_format(ir) };
    replace_pool(*op, pool, |x| tfl::MaxPool2D::new(x).untyped(), ir)
}

/// With channels first, the pool stands between two transposes.
fn replace_pool(op: Op, pool: Pool, describe: fn(Value) -> NewOp, ir: &mut Ir) -> Rewrite {
    let order = match pool.format {
        DataFormat::Nhwc => [0, 1, 2, 3],
        DataFormat::Nchw => TO_CHANNELS_LAST,
        _ => return None,
    };
    require(pool.size.len() == 4 && pool.strides.len() == 4)?;
    require([pool.input.ty(ir), op.result_type(ir)].iter().all(|ty| ty.rank().is_none_or(|rank| rank == 4)))?;
    let [height, width] = spatial(&permutation::pick(&pool.size, &order))?;
    let [stride_h, stride_w] = spatial(&permutation::pick(&pool.strides, &order))?;
    let (padding, is_moved) = (padding(pool.padding)?, !permutation::is_identity(&order));

    let input = if is_moved { tfl::Kit::transpose(ir, pool.input, &order) } else { pool.input };
    let pooled = describe(input).result(transposed_type(op.result_type(ir), &order)).value(ir);
    let new = ir.producer::<tfl::AnyPool>(pooled)?;
    new.set_filter_height(ir, height);
    new.set_filter_width(ir, width);
    new.set_stride_h(ir, stride_h);
    new.set_stride_w(ir, stride_w);
    new.set_padding(ir, padding);
    let result = if is_moved { tfl::Kit::transpose(ir, pooled, &permutation::inverse(&order)) } else { pooled };
    ir.replace(op, [result])
}

fn transposed_convolution(op: tf::Conv2DBackpropInput, ir: &mut Ir) -> Rewrite {
    require(op.data_format(ir) == DataFormat::Nhwc && spatial(&op.dilations(ir))? == [1, 1])?;
    require(op.filter(ir).ty(ir).rank().is_none_or(|rank| rank == 4))?;
    let ([stride_h, stride_w], padding) = (spatial(&op.strides(ir))?, padding(op.padding(ir))?);
    let weights = tf::Kit::transpose(ir, op.filter(ir), &[2, 0, 1, 3]);
    let bias = NoValue::unit().value(ir);
    let new = tfl::TransposeConv::new(op.input_sizes(ir), weights, op.out_backprop(ir), bias);
    new.padding(padding).stride_h(stride_h).stride_w(stride_w).replace(op, ir)
}

fn convolution_3d(op: tf::Conv3D, ir: &mut Ir) -> Rewrite {
    require(op.data_format(ir) == DataFormat::Ndhwc)?;
    let ([stride_d, stride_h, stride_w], padding) = (spatial(&op.strides(ir))?, padding(op.padding(ir))?);
    let [depth, height, width] = spatial(&op.dilations(ir))?;
    let bias = NoValue::unit().value(ir);
    let new = tfl::Conv3D::new(op.input(ir), op.filter(ir), bias).padding(padding);
    let new = new.stride_d(stride_d).stride_h(stride_h).stride_w(stride_w);
    new.dilation_d_factor(depth).dilation_h_factor(height).dilation_w_factor(width).replace(op, ir)
}

fn transposed_convolution_3d(op: tf::Conv3DBackpropInputV2, ir: &mut Ir) -> Rewrite {
    require(op.data_format(ir) == DataFormat::Ndhwc)?;
    let ([stride_d, stride_h, stride_w], padding) = (spatial(&op.strides(ir))?, padding(op.padding(ir))?);
    let [depth, height, width] = spatial(&op.dilations(ir))?;
    let bias = NoValue::unit().value(ir);
    let shape = narrow(ir, op.input_sizes(ir));
    let new = tfl::Conv3DTranspose::new(shape, op.filter(ir), op.out_backprop(ir), bias).padding(padding);
    let new = new.stride_d(stride_d).stride_h(stride_h).stride_w(stride_w);
    new.dilation_d_factor(depth).dilation_h_factor(height).dilation_w_factor(width).replace(op, ir)
}
