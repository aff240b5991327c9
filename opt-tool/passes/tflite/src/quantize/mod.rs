//! TFLite's quantization. A `prepare` pass marks values with pairs of casts, [`apply`] makes the ops between the
//! casts work on integers, and [`post`] clears up. One file a pass; the private ones are parts.

pub mod apply;
pub mod bias;
pub mod decompose_hybrid;
pub mod default_parameters;
pub mod import_stats;
mod input_ranges;
pub mod io_types;
mod moved_axes;
mod numeric_verify;
pub mod post;
pub mod prepare;
pub mod prepare_dynamic_range;
pub mod propagate;
mod recurrent;
pub mod remove_qdq;
mod states;
mod strict;
pub mod variables;

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_ir::Use;
use relit_quantization::{VOLATILE, rules, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::quantfork::{DequantizeCast, QuantizeCast};
use relit_tflite_dialects::tfl::quantization::CASTS;
use relit_tflite_dialects::tfl::{Const, Custom, Dequantize, QConst, Quantize};

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &apply::PASS,
    &bias::PASS,
    &decompose_hybrid::PASS,
    &default_parameters::PASS,
    &import_stats::PASS,
    &io_types::PASS,
    &post::PASS,
    &prepare::PASS,
    &prepare_dynamic_range::PASS,
    &propagate::PASS,
    &remove_qdq::PASS,
    &variables::PASS,
];

choices! {
    pub enum CastMode {
        Start = "NoQDQ",
        Static = "Static",
        Dynamic = "Dynamic",
        Strict = "Strict",
    }
}

options! {
    /// What marking and quantizing must agree on.
    pub struct OwnCasts {
        /// What the model's own casts say: nothing, all that is quantized, which weights are, or how each op is
        mode as "qdq-conversion-mode": CastMode,
    }
}

/// Runs the body of a `prepare` pass. Only the casts that it adds itself are [`VOLATILE`] afterwards.
fn preparing(function: Func, ir: &mut Ir, body: impl FnOnce(&mut Ir) -> Verdict) -> Verdict {
    normalize(function, false, ir);
    body(ir)?;
    normalize(function, true, ir);
    Ok(())
}

/// Remakes casts as plain ones of TFLite, and constants as `arith.constant`. This also turns each list of their uses
/// around, which sets the order in which later work meets them.
fn normalize(function: Func, keeps_volatile: bool, ir: &mut Ir) {
    for op in function.walk::<Op>(ir) {
        ir.cursor_before(op);
        if op.is::<Quantize>(ir) || op.is::<QuantizeCast>(ir) {
            let mark = op.attr(ir, VOLATILE).filter(|_| keeps_volatile || op.is::<QuantizeCast>(ir));
            let cast = Quantize::new(op.operand(ir, 0)).qtype(op.result_type(ir));
            cast.given(mark, |new, mark| new.annotate(VOLATILE, mark)).replace(op, ir);
        } else if op.is::<Dequantize>(ir) || op.is::<DequantizeCast>(ir) {
            Dequantize::new(op.operand(ir, 0)).replace(op, ir);
        } else if let Some(value) = op.cast::<Const>(ir).and_then(|constant| constant.constant(ir))
            && arith::Constant::can_hold(value, op.result_type(ir))
        {
            arith::Constant::of(value).replace(op, ir);
        }
    }
}

/// Refuses the first of these options that is given, since they have no effect `here`.
fn refuse_idle(options: &[(&str, bool)], here: &str, function: Func, ir: &Ir) -> Verdict {
    let Some((option, _)) = options.iter().find(|(_, is_given)| *is_given) else { return Ok(()) };
    Err(Diagnostic::error(function.location(ir), format_args!("the option {option} has no effect {here}")))
}

/// The `f16` constant that a cast widens.
fn half_constant(cast: Dequantize, ir: &Ir) -> Option<Dense> {
    let halves = rules::float_constant(cast.input(ir), ir)?;
    require(halves.element_type() == Type::f16() && halves.ty().shape() == cast.result_type(ir).shape())?;
    Some(halves)
}

/// A constant that is stored as `f16` becomes one of the type that it is used in, so that it can be measured.
fn widen_constant(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let halves = half_constant(cast, ir)?;
    let stored = cast.input(ir).defining_op(ir)?;
    let numbers = halves.f64s().take(if halves.is_splat() { 1 } else { usize::MAX });
    ir.cursor_before(cast);
    arith::Constant::of(Dense::from_f64s(cast.result_type(ir), numbers)).replace(cast, ir);
    if stored.is_unused(ir) { ir.erase(stored) } else { Some(()) }
}

/// No kernel dequantizes 32 bits, so a constant bias is dequantized here.
pub(crate) fn dequantize_bias(cast: Dequantize, ir: &mut Ir) -> Rewrite {
    let element = quantized(cast.input(ir), ir).filter(|it| it.width() >= 32)?;
    let stored = ir.producer::<QConst>(cast.input(ir))?.value(ir).as_dense()?;
    Const::of(weights::dequantize(stored, element, cast.result_type(ir))?).replace(cast, ir)
}

/// The element type of a quantized value.
fn quantized(value: Value, ir: &Ir) -> Option<Quantized> {
    Quantized::of(value.ty(ir))
}

/// Gives an argument the type that `cast` quantizes it to, and drops the cast.
fn take_quantized(argument: Value, cast: Op, ir: &mut Ir) {
    ir.set_type(argument, cast.result_type(ir));
    ir.replace(cast, [argument]);
}

/// What a function of one block returns.
fn returned_operands(function: Function, ir: &Ir) -> Vec<Use> {
    let terminator = function.body(ir).only_block(ir).and_then(|block| block.last_op(ir));
    terminator.into_iter().flat_map(|op| op.operand_uses(ir)).collect()
}

/// A setting for each of some custom ops, from an option like `MyOp=true,Other=false`.
struct CustomOps<T>(Map<Name, T>);

impl<T> CustomOps<T> {
    fn parse(option: &str, text: &str, at: Location, read: fn(&str) -> Option<T>) -> Result<Self, Diagnostic> {
        let entries = text.split(',').filter(|entry| !entry.is_empty()).map(|entry| {
            let setting = entry.split_once('=').and_then(|(code, value)| Some((Name::new(code), read(value)?)));
            setting.ok_or_else(|| Diagnostic::error(at, format_args!("cannot read '{entry}' in the option {option}")))
        });
        entries.collect::<Result<_, _>>().map(CustomOps)
    }

    fn get(&self, op: Op, ir: &Ir) -> Option<&T> {
        self.0.get(&Name::new(op.cast::<Custom>(ir)?.custom_code(ir)))
    }
}
