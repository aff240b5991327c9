//! Has the host fold each block of pixels of an image into its channels, where a program starts with a strided
//! convolution of it. A TPU pads few channels to many, so the convolution, now without a stride, does far less work.

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Conv2D, Conv2DBackpropFilter, DataFormat, Padding};
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Replicate};

use crate::{marks, wrappers};

pub static PASS: Pass =
    pass!("tf-tpu-space-to-depth-pass", "Fold pixels into channels on the host for a first strided convolution", run);

/// The way from an image argument, through casts and at most one padding, to its convolution.
struct Stem {
    /// The argument, and the result of each op on the way.
    values: Vec<Value>,
    pad: Option<tf::Pad>,
    convolution: Conv2D,
    gradients: Vec<Conv2DBackpropFilter>,
    block: i64,
    /// For height and width: the padding before and after the folded image.
    margins: [[i64; 2]; 2],
    /// For height and width: the zeros before and after the filter that align it with the blocks.
    filter_margins: [[i64; 2]; 2],
    filter: [i64; 4],
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let users = users_of_functions(module, ir);
    for cluster in module.walk::<ClusterFunc>(ir) {
        let program = wrappers::program_of(cluster, ir)?;
        for index in (0..program.args(ir).len()).filter(|_| users[&program].len() == 1) {
            if let Some(stem) = Stem::of(program.args(ir)[index], ir)
                && fold_on_host(cluster, index, stem.block, ir).is_some()
            {
                stem.rewrite(ir);
                program.update_signature(ir);
            }
        }
    }
    Ok(())
}

fn folded(ty: Type, block: i64) -> Type {
    let shape = ty.shape().expect("an image has a shape");
    ty.with_shape(&[shape[0], shape[1] / block, shape[2] / block, shape[3] * block * block])
}

/// Folds what an iterator on the host gives for one operand of `cluster`, in each replica.
fn fold_on_host(cluster: ClusterFunc, operand: usize, block: i64, ir: &mut Ir) -> Rewrite {
    let input = cluster.args(ir)[operand];
    let replicate = input.argument_of(ir).and_then(|body| body.parent(ir)?.cast::<Replicate>(ir));
    let sources = replicate.map_or(vec![input], |replicate| replicate.operands_of_arg(ir, input.index(ir)).to_vec());
    let is_from_host = |&source: &Value| {
        ir.producer::<tf::IteratorGetNext>(source).is_some()
            && source.has_one_use(ir)
            && source.ty(ir) == input.ty(ir)
            && marks::device_of_value(source, ir).is_some_and(|device| marks::is_kind(&device, "CPU"))
    };
    require(input.has_one_use(ir) && input.ty(ir).rank() == Some(4) && sources.iter().all(is_from_host))?;
    let ty = folded(input.ty(ir), block);
    for source in sources {
        let user = source.only_use(ir)?;
        ir.cursor_after(source.defining_op(ir)?);
        let image = tf::SpaceToDepth::new(source).block_size(block).data_format(DataFormat::Nhwc).result(ty).value(ir);
        ir.set_use(user, image);
    }
    if replicate.is_some() {
        ir.set_type(input, ty);
    }
    Some(())
}

/// The stride of a convolution without dilation or padding of its own, if that is the same in height and width.
fn plain_stride(op: Op, ir: &Ir) -> Option<i64> {
    let op = op.cast::<tf::Convolving>(ir)?;
    let is_plain = op.padding(ir) == Padding::Valid && op.dilations(ir).iter().all(|&dilation| dilation == 1);
    match op.strides(ir)[..] {
        [1, down, across, 1] if is_plain && down == across && op.read(ir, "data_format") == Some("NHWC") => Some(down),
        _ => None,
    }
}

impl Stem {
    fn of(image: Value, ir: &Ir) -> Option<Stem> {
        let (mut values, mut pad) = (vec![image], None::<tf::Pad>);
        while let Some(next) = values.last()?.only_user::<Op>(ir) {
            match next.cast::<tf::Pad>(ir) {
                Some(op) if pad.is_none() => pad = Some(op),
                _ if next.is::<tf::Cast>(ir) => {}
                _ => break,
            }
            values.push(next.result(ir));
        }
        let input = *values.last()?;
        let convolution: Conv2D = input.users(ir).find_map(|user| user.cast(ir))?;
        let gradients: Vec<Conv2DBackpropFilter> = input.users(ir).filter_map(|user| user.cast(ir)).collect();
        let block = plain_stride(*convolution, ir).filter(|&stride| stride > 1)?;
        let filter: [i64; 4] = convolution.filter(ir).ty(ir).static_shape()?.try_into().ok()?;
        let fits = |op: &Conv2DBackpropFilter| {
            op.input(ir) == input
                && plain_stride(**op, ir) == Some(block)
                && op.result_type(ir).shape() == Some(&filter)
        };
        require(
            convolution.input(ir) == input
                && gradients.iter().all(fits)
                && input.uses(ir).count() == gradients.len() + 1,
        )?;
        require(values.iter().all(|value| value.ty(ir).has_static_shape() && value.ty(ir).rank() == Some(4)))?;

        let amounts = pad.map_or(Some(vec![0; 8]), |pad| pad.paddings(ir).ints(ir))?;
        let [0, 0, top, bottom, left, right, 0, 0] = amounts[..] else { return None };
        let shape = image.ty(ir).shape()?;
        require(shape[3] == filter[2])?;
        let rows = align(shape[1], filter[0], [top, bottom], block)?;
        let columns = align(shape[2], filter[1], [left, right], block)?;
        let (margins, filter_margins) = ([rows.0, columns.0], [rows.1, columns.1]);
        require(pad.is_some() || margins == [[0; 2]; 2])?;
        Some(Stem { values, pad, convolution, gradients, block, margins, filter_margins, filter })
    }

    fn rewrite(&self, ir: &mut Ir) {
        let mut ty = folded(self.values[0].ty(ir), self.block);
        for &value in &self.values {
            if let Some(pad) = self.pad.filter(|pad| pad.output(ir) == value) {
                let (shape, [rows, columns]) = (ty.shape().expect("an image has a shape"), self.margins);
                ty = ty.with_shape(&[
                    shape[0],
                    shape[1] + rows[0] + rows[1],
                    shape[2] + columns[0] + columns[1],
                    shape[3],
                ]);
                ir.cursor_before(pad);
                let amounts = pad_amounts([[0, 0], rows, columns, [0, 0]], ir);
                pad.set_paddings(ir, amounts);
            }
            ir.set_type(value, ty.with_element(value.ty(ir).element()));
        }
        ir.cursor_before(self.convolution);
        let filter = self.fold_filter(self.convolution.filter(ir), ir);
        self.convolution.set_filter(ir, filter);
        self.convolution.set_strides(ir, &[1; 4]);
        self.gradients.iter().for_each(|&gradient| self.unfold_gradient(gradient, ir));
    }

    /// The height and width of the folded filter.
    fn blocks(&self) -> [i64; 2] {
        [0, 1].map(|axis| (self.filter[axis] + self.filter_margins[axis].iter().sum::<i64>()) / self.block)
    }

    fn fold_filter(&self, filter: Value, ir: &mut Ir) -> Value {
        let ([rows, columns], block, [.., inputs, outputs]) = (self.blocks(), self.block, self.filter);
        let amounts = pad_amounts([self.filter_margins[0], self.filter_margins[1], [0, 0], [0, 0]], ir);
        let padded = filter.ty(ir).with_shape(&[rows * block, columns * block, inputs, outputs]);
        let padded = tf::Pad::new(filter, amounts).result(padded).value(ir);
        let blocks = regroup(padded, [rows, block, columns, block, inputs, outputs], ir);
        reshape(blocks, &[rows, columns, block * block * inputs, outputs], ir)
    }

    fn unfold_gradient(&self, old: Conv2DBackpropFilter, ir: &mut Ir) {
        let ([rows, columns], block, [.., inputs, outputs]) = (self.blocks(), self.block, self.filter);
        let (ty, shape) = (old.result_type(ir), [rows, columns, block * block * inputs, outputs]);
        ir.cursor_before(old);
        let sizes = tf::Const::vector(ir, Type::i32(), &shape);
        let new =
            Conv2DBackpropFilter::new(old.input(ir), sizes, old.out_backprop(ir)).inherit(old, ir).strides(&[1; 4]);
        let blocks =
            regroup(new.result(ty.with_shape(&shape)).value(ir), [rows, columns, block, block, inputs, outputs], ir);
        let padded = reshape(blocks, &[rows * block, columns * block, inputs, outputs], ir);
        let sizes = tf::Const::vector(ir, Type::i32(), &self.filter);
        let is_misaligned = upstream_fault!(
            ir,
            "space-to-depth-gradient",
            "The filter's gradient is cut from the start of the padded one, whose first rows and columns are padding"
        );
        let [top, left] = self.filter_margins.map(|[before, _]| if is_misaligned { 0 } else { before });
        let begin = tf::Const::vector(ir, if is_misaligned { Type::i64() } else { Type::i32() }, &[top, left, 0, 0]);
        tf::Slice::new(padded, begin, sizes).replace(old, ir);
    }
}

/// For one axis, the margins of the folded image and of the filter with which every window stays where it was.
fn align(size: i64, window: i64, [before, after]: [i64; 2], block: i64) -> Option<([i64; 2], [i64; 2])> {
    let room = size.checked_add(before)?.checked_add(after)? - window;
    require(size % block == 0 && before >= 0 && after >= 0 && room >= 0)?;
    let (lead, outputs) = ((-before).rem_euclid(block), room / block + 1);
    let trail = (-(lead + window)).rem_euclid(block);
    let new_before = (before + lead) / block;
    let new_after = outputs - 1 + (lead + window + trail) / block - size / block - new_before;
    (new_after >= 0).then_some(([new_before, new_after], [lead, trail]))
}

fn pad_amounts(amounts: [[i64; 2]; 4], ir: &mut Ir) -> Value {
    tf::constant(ir, Dense::from_i64s(Type::tensor(&[4, 2], Type::i32()), amounts.concat()))
}

fn reshape(input: Value, shape: &[i64], ir: &mut Ir) -> Value {
    tf::Reshape::new(input, tf::Const::i64s(ir, shape)).result(input.ty(ir).with_shape(shape)).value(ir)
}

/// Gives `input` this shape, and swaps its second and third axes.
fn regroup(input: Value, shape: [i64; 6], ir: &mut Ir) -> Value {
    let split = reshape(input, &shape, ir);
    tf::Kit::transpose(ir, split, &[0, 2, 1, 3, 4, 5])
}
