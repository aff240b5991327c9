//! Gives each convolution, pool, bias and batch norm the format that suits the module's GPUs, between two transposes.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::tensor::permutation;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DataFormat, DeviceName};
use relit_tensorflow_dialects::tf_type;

use super::formats::{format_of, image_operands, image_result, interpose, order_between, set_format, transpose};

pub static PASS: Pass<Options> = pass!("tf-layout-assignment", "Choose NHWC or NCHW for each op", run);

options! {
    pub struct Options {
        /// NHWC or NCHW, in place of the best for each op
        force_data_format: String,
    }
}

/// From this compute capability on, a GPU has tensor cores, which take halves in NHWC.
const FIRST_WITH_TENSOR_CORES: i64 = 7;

#[derive(Default)]
struct Devices {
    has_gpu: bool,
    has_tensor_cores: bool,
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let forced = Attr::string(cx.force_data_format.as_str()).read::<DataFormat>();
    if !cx.force_data_format.is_empty() && !matches!(forced, Some(DataFormat::Nhwc | DataFormat::Nchw)) {
        return Err(function.plain_error(ir, "force-data-format must be NHWC or NCHW"));
    }
    let devices =
        function.enclosing::<Module>(ir).map(|module| Devices::of(module, ir)).transpose()?.unwrap_or_default();
    for op in function.walk::<tf::LayoutSensitive>(ir) {
        if let Some(format) = forced.or_else(|| devices.best_format(op, ir)) {
            convert(op, format, ir);
        }
    }
    Ok(())
}

fn is_gpu(name: &DeviceName) -> bool {
    name.kind.as_deref() == Some("GPU")
}

impl Devices {
    /// `tf.devices` is a list of names, or a dictionary from them to what is known of each.
    fn of(module: Module, ir: &Ir) -> Result<Devices, Diagnostic> {
        let (mut devices, listed) = (Devices::default(), module.attr(ir, "tf.devices"));
        let names = listed.and_then(Attr::as_array).unwrap_or_default().iter().map(|name| (name.as_name(), None));
        let entries = listed.and_then(Attr::as_dictionary).unwrap_or_default().iter();
        for (name, facts) in names.chain(entries.map(|entry| (Some(entry.name), Some(entry.value)))) {
            let name = name.and_then(|name| DeviceName::parse(&name));
            let name =
                name.ok_or_else(|| module.plain_error(ir, "bad 'tf.devices' attribute: expected names of devices"))?;
            let major = facts.and_then(|facts| facts.params(&tf_type::GPU_DEVICE_METADATA_ATTR)?.first()?.as_i64());
            devices.has_gpu |= is_gpu(&name);
            devices.has_tensor_cores |= is_gpu(&name) && major >= Some(FIRST_WITH_TENSOR_CORES);
        }
        Ok(devices)
    }

    /// `None` if the op is as well off as it is.
    fn best_format(&self, op: tf::LayoutSensitive, ir: &Ir) -> Option<DataFormat> {
        let device = op.read::<&str>(ir, tf::DEVICE).filter(|device| !device.is_empty());
        let may_be_on_gpu =
            device.is_none_or(|it| DeviceName::parse(it).is_some_and(|it| it.kind.is_none() || is_gpu(&it)));
        require(self.has_gpu && may_be_on_gpu)?;
        let element = op.operand(ir, image_operands(op, ir)[0]).ty(ir).element();
        match op.name(ir) {
            "tf.BiasAdd" => Some(DataFormat::Nhwc),
            "tf.MaxPool" => Some(DataFormat::Nchw),
            "tf.FusedBatchNormV2" | "tf.FusedBatchNormV3" if op.read(ir, "is_training") == Some(false) => None,
            _ if element == Type::f16() && self.has_tensor_cores => Some(DataFormat::Nhwc),
            _ if let Some(convolution) = op.cast::<tf::Conv2D>(ir) => {
                require(element == Type::f16() || element.is_f32())?;
                let &[height, width, _, _] = convolution.filter(ir).ty(ir).shape()? else { return None };
                // A convolution of single pixels is a matrix product in NHWC.
                let mut sizes =
                    [height, width].into_iter().chain(convolution.strides(ir)).chain(convolution.dilations(ir));
                Some(if sizes.all(|size| size == 1) { DataFormat::Nhwc } else { DataFormat::Nchw })
            }
            _ => Some(DataFormat::Nchw),
        }
    }
}

fn convert(op: tf::LayoutSensitive, to: DataFormat, ir: &mut Ir) -> Rewrite {
    let from = format_of(op, ir)?;
    let order = order_between(from, to)?;
    set_format(op, to, true, ir)?;
    ir.cursor_before(op);
    let permuted = |sizes: Value, ir: &mut Ir| {
        let name = |format| Attr::from(format).as_name().unwrap_or("".into());
        tf::DataFormatVecPermute::new(sizes).src_format(name(from)).dst_format(name(to)).result(sizes.ty(ir)).value(ir)
    };
    if let Some(gradient) = op.cast::<tf::Conv2DBackpropInput>(ir) {
        let sizes = permuted(gradient.input_sizes(ir), ir);
        gradient.set_input_sizes(ir, sizes);
    } else if let Some(gradient) = op.cast::<tf::Conv2DBackpropFilter>(ir)
        && upstream_fault!(ir, "permuted-filter-sizes", "a filter's sizes are permuted as if it had the data's format")
    {
        let sizes = permuted(gradient.filter_sizes(ir), ir);
        gradient.set_filter_sizes(ir, sizes);
    }
    let constant = tf::Const::i64s(ir, &order);
    for &index in image_operands(op, ir) {
        let transposed = transpose(op.operand(ir, index), constant, &order, ir).y(ir);
        ir.set_operand(op, index, transposed);
    }
    ir.cursor_after(op);
    let back = permutation::inverse(&order);
    let constant = tf::Const::i64s(ir, &back);
    if let Some(image) = image_result(op, ir) {
        interpose(transpose(image, constant, &back, ir), ir);
    }
    Some(())
}
