//! The devices: which ops each runs, and the estimates of cost by which subgraphs are compared.
//!
//! Costs have no unit: one float addition on the CPU is 1. They are in single precision, as the attributes are.

use relit_core_dialects::func::Func;
use relit_quantization::rules::keeps_scales;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::ArithmeticCount;

use super::rewrites;
use super::target::Inference;

/// The cost of what there is no estimate for, high enough that anything known is preferred.
pub const UNKNOWN_COST: f32 = 1e6;
/// The cost of an op whose estimate needs shapes that are not static.
const DYNAMIC_SHAPE_COST: f32 = 1e4;
/// How much of the time of a float op the CPU needs for a quantized one.
const CPU_QUANTIZED_SHARE: f32 = 0.3;
const CPU_COPY_COST: f32 = 0.5;
const GPU_UNIT_COST: f32 = 0.2;
const NNAPI_SPEEDUP: f32 = 5.0;

/// The ops whose cost on the GPU follows their arithmetic.
const COMPUTING: &[&str] = &["add", "conv_2d", "depthwise_conv_2d", "fully_connected", "mul"];
/// Those whose cost there follows the size of their operands.
const COPYING: &[&str] = &["concatenation", "reshape"];
/// The other ops that the GPU runs. They count as free there.
#[rustfmt::skip]
const FREE_ON_GPU: &[&str] = &[
    "abs", "average_pool_2d", "cos", "custom", "div", "exp", "hard_swish", "log", "logistic", "max_pool_2d", "maximum",
    "mean", "minimum", "mirror_pad", "pad", "pow", "prelu", "relu", "relu6", "rsqrt", "sin", "slice", "softmax",
    "space_to_depth", "sqrt", "square", "squared_difference", "strided_slice", "tanh", "transpose", "transpose_conv",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Cpu,
    Gpu,
    Nnapi,
}

options! {
    pub struct Devices {
        /// The devices to use, of CPU, GPU and NNAPI
        device_specs: Vec<String>,
    }
}

impl Devices {
    /// The devices in order, each once, and then the CPU, which is always there.
    pub fn listed(&self, root: impl View, ir: &Ir) -> Result<Vec<Device>, Diagnostic> {
        let mut devices = Vec::new();
        for name in self.device_specs.iter().map(String::as_str).chain([Device::Cpu.name()]) {
            let unknown =
                || root.op().plain_error(ir, format_args!("unknown device '{name}': expected CPU, GPU or NNAPI"));
            let device = Device::named(name).ok_or_else(unknown)?;
            if !devices.contains(&device) {
                devices.push(device);
            }
        }
        Ok(devices)
    }
}

impl Device {
    pub fn name(self) -> &'static str {
        match self {
            Device::Cpu => "CPU",
            Device::Gpu => "GPU",
            Device::Nnapi => "NNAPI",
        }
    }

    pub fn named(name: &str) -> Option<Device> {
        [Device::Cpu, Device::Gpu, Device::Nnapi].into_iter().find(|it| it.name().eq_ignore_ascii_case(name))
    }

    pub fn runs(self, op: Op, ir: &Ir) -> bool {
        match self {
            Device::Cpu => op.dialect_name(ir) == "tfl",
            Device::Gpu => {
                [COMPUTING, COPYING, FREE_ON_GPU].iter().any(|names| is_one_of(op, names, ir))
                    && Inference::of(op, ir) == Inference::Float
            }
            Device::Nnapi => true,
        }
    }

    /// Rewrites the ops of `function` to the forms that the device prefers.
    pub fn adapt(self, function: Func, ir: &mut Ir) -> Verdict {
        let patterns = match self {
            Device::Cpu => None,
            Device::Gpu => Some(&rewrites::gpu::PATTERNS),
            Device::Nnapi => Some(&rewrites::nnapi::PATTERNS),
        };
        patterns.apply_greedily(ir, function)
    }

    fn cost(self, op: Op, ir: &Ir) -> Option<f32> {
        let scaled = |count: Option<i64>, unit: f32| count.map_or(DYNAMIC_SHAPE_COST, |count| count as f32 * unit);
        let (computes, copies) = (is_one_of(op, COMPUTING, ir), is_one_of(op, COPYING, ir));
        match self {
            Device::Cpu => {
                let share = if Inference::of(op, ir).is_quantized() { CPU_QUANTIZED_SHARE } else { 1.0 };
                if op.interface::<ArithmeticCount>(ir).is_some() {
                    Some(scaled(arithmetic(op, ir), 1.0) * share)
                } else {
                    keeps_scales(op, ir).then(|| scaled(operand_size(op, ir), CPU_COPY_COST) * share)
                }
            }
            Device::Gpu if computes => Some(scaled(arithmetic(op, ir), GPU_UNIT_COST)),
            Device::Gpu if copies => Some(scaled(operand_size(op, ir), GPU_UNIT_COST)),
            Device::Gpu => is_one_of(op, FREE_ON_GPU, ir).then_some(0.0),
            Device::Nnapi => Some(Device::Cpu.cost(op, ir).unwrap_or(UNKNOWN_COST) / NNAPI_SPEEDUP),
        }
    }
}

/// The cost of one run of `op` on the device of this name.
pub fn op_cost(op: Op, device: &str, ir: &Ir) -> f32 {
    Device::named(device).and_then(|device| device.cost(op, ir)).unwrap_or(UNKNOWN_COST)
}

fn is_one_of(op: Op, names: &[&str], ir: &Ir) -> bool {
    op.name(ir).strip_prefix("tfl.").is_some_and(|name| names.contains(&name))
}

fn arithmetic(op: Op, ir: &Ir) -> Option<i64> {
    op.interface::<ArithmeticCount>(ir)?.0(op, ir)
}

fn operand_size(op: Op, ir: &Ir) -> Option<i64> {
    op.operands(ir).iter().try_fold(0i64, |sum, operand| sum.checked_add(operand.ty(ir).element_count()?))
}
