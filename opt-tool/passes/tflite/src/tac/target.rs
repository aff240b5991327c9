//! The `tac.*` attributes, which say where and in what precision an op or a subgraph runs.

use std::fmt;

use relit_core_dialects::func::{Call, Func};
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, QConst, Quantize};

pub const DEVICE: &str = "tac.device";
pub const INFERENCE_TYPE: &str = "tac.inference_type";
/// Functions with the same interface name compute the same thing, each for another target.
pub const INTERFACE_NAME: &str = "tac.interface_name";
pub const COST: &str = "tac.cost";
pub const SKIP_ANNOTATION: &str = "tac.skip_target_annotation";

/// The kind of numbers that an op computes with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Inference {
    Float,
    Int8,
    Uint8,
    /// Floats beside quantized weights.
    Hybrid,
    Unknown,
}

impl Inference {
    /// Judges by the operands. An op that takes neither floats nor quantized values counts as a float op.
    pub fn of(op: Op, ir: &Ir) -> Inference {
        let elements = || op.operands(ir).iter().map(|operand| operand.ty(ir).element());
        let has_bytes =
            |signed| elements().filter_map(Quantized::new).any(|it| it.width() <= 8 && it.is_signed() == signed);
        let has_words = elements().filter_map(Quantized::new).any(|it| it.width() == 16);
        match (has_bytes(true), has_bytes(false)) {
            (true, true) => Inference::Unknown,
            (false, false) if has_words => Inference::Unknown,
            (false, false) => Inference::Float,
            _ if elements().any(Type::is_f32) => Inference::Hybrid,
            (true, false) => Inference::Int8,
            (false, true) => Inference::Uint8,
        }
    }

    fn named(name: &str) -> Inference {
        let known = [Inference::Float, Inference::Int8, Inference::Uint8, Inference::Hybrid];
        known.into_iter().find(|it| it.name() == name).unwrap_or(Inference::Unknown)
    }

    fn name(self) -> &'static str {
        match self {
            Inference::Float => "FLOAT",
            Inference::Int8 => "QUANTIZED_INT8",
            Inference::Uint8 => "QUANTIZED_UINT8",
            Inference::Hybrid => "HYBRID",
            Inference::Unknown => "UNKNOWN",
        }
    }

    pub fn is_quantized(self) -> bool {
        matches!(self, Inference::Int8 | Inference::Uint8)
    }
}

/// A device and a precision. The device is a name, since a model may be annotated for one that we know nothing of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub device: &'static str,
    pub inference: Inference,
}

impl Target {
    /// `None` unless the op has both annotations.
    pub fn of(op: Op, ir: &Ir) -> Option<Target> {
        Some(Target { device: op.read(ir, DEVICE)?, inference: Inference::named(op.read(ir, INFERENCE_TYPE)?) })
    }

    /// The target of a function with an interface name, which must have one.
    pub fn of_subgraph(function: Func, ir: &Ir) -> Result<Target, Diagnostic> {
        let missing =
            || function.error(ir, format_args!("is a subgraph, so it needs '{DEVICE}' and '{INFERENCE_TYPE}'"));
        Target::of(*function, ir).ok_or_else(missing)
    }

    pub fn annotate(self, op: Op, ir: &mut Ir) {
        ir.set_attr(op, DEVICE, self.device);
        ir.set_attr(op, INFERENCE_TYPE, self.inference.name());
    }
}

/// As the names of subgraphs end: `GPU_FLOAT`.
impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}_{}", self.device, self.inference.name())
    }
}

/// The functions directly in a module.
pub fn functions(module: Op, ir: &Ir) -> Vec<Func> {
    module.children(ir).filter_map(|op| op.cast(ir)).collect()
}

/// The functions that have an interface name, each with that name.
pub fn subgraphs(module: Op, ir: &Ir) -> Vec<(Func, Name)> {
    functions(module, ir).into_iter().filter_map(|it| Some((it, it.read(ir, INTERFACE_NAME)?))).collect()
}

pub fn is_constant(op: Op, ir: &Ir) -> bool {
    op.has(ir, Flags::CONSTANT_LIKE) || op.is::<QConst>(ir)
}

/// The ops of a function that do something when it runs: all but constants, calls and terminators.
pub fn working_ops(function: Func, ir: &Ir) -> Vec<Op> {
    let is_idle =
        |op: Op| is_constant(op, ir) || op.has(ir, Flags::TERMINATOR) || op.is::<Call>(ir) || op.is::<Func>(ir);
    function.walk::<Op>(ir).into_iter().filter(|&op| !is_idle(op)).collect()
}

/// The working ops that need a kernel of a device. Conversions to and from quantized types go with their neighbours.
pub fn kernels(function: Func, ir: &Ir) -> Vec<Op> {
    working_ops(function, ir).into_iter().filter(|op| !op.is::<Quantize>(ir) && !op.is::<Dequantize>(ir)).collect()
}
