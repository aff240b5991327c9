//! A `quantized_*` function whose result is only dequantized returns floats itself, made straight from its sums.
//! They are clipped to the range of its result type, which stood for its activation function.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_core_dialects::quant::Quantized;
use relit_hlo::chlo::BroadcastMaximum;
use relit_hlo::stablehlo::{Clamp, Constant, UniformDequantize, UniformQuantize};
use relit_quantization::Range;
use relit_rewrite::prelude::*;

use crate::reference_counts;

pub static PASS: Pass =
    pass!("tf-stablehlo-merge-fusion-with-dequantize", "Make layers that are only dequantized yield floats", run)
        .titled("MergeFusionWithDequantizePass");

patterns! {
    static PATTERNS for Map<Name, usize> = [return_floats];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    merge(module, ir)
}

pub(crate) fn merge(module: Module, ir: &mut Ir) -> Verdict {
    PATTERNS.with(&mut reference_counts(module, ir)).apply_greedily(ir, module)
}

fn return_floats(references: &Map<Name, usize>, call: Call, ir: &mut Ir) -> Rewrite {
    let name = call.callee(ir);
    require(name.starts_with("quantized_") && references.get(&name) == Some(&1))?;
    let function = ir.find_symbol::<Func>(*call, name)?.function();
    let &[result] = call.results(ir) else { return None };
    let range = Range::of(Quantized::of(result.ty(ir)).filter(|ty| ty.expressed() == Some(Type::f32()))?)?;
    let floats = result.ty(ir).with_element(Type::f32());
    let users: Vec<Op> = result.users(ir).collect();
    require(users.iter().all(|user| user.is::<UniformDequantize>(ir) && user.result_type(ir) == floats))?;
    let exit = function.body(ir).only_block(ir)?.terminator(ir)?;
    let rescale = ir.producer::<UniformQuantize>(exit.operand(ir, 0))?;
    let sums = rescale.operand(ir);
    Quantized::of(sums.ty(ir))?;

    ir.cursor_before(rescale);
    let mut value = UniformDequantize::new(sums).result(floats).value(ir);
    let scalar = |number, ir: &mut Ir| Constant::scalar(ir, Type::f32(), number);
    let clamp = |Range { min, max }, value, ir: &mut Ir| {
        Clamp::new(scalar(min, ir), value, scalar(max, ir)).result(floats).value(ir)
    };
    if !upstream_fault!(ir, "activation-by-name", "a layer is clipped as its name says, not as its result type did") {
        value = clamp(range, value, ir);
    } else if name.contains("_relu6_") {
        value = clamp(Range { min: 0.0, max: 6.0 }, value, ir);
    } else if name.contains("_relu_") {
        value = BroadcastMaximum::new(value, scalar(0.0, ir)).result(floats).value(ir);
    }
    ir.set_operand(exit, 0, value);
    function.update_signature(ir);
    ir.set_type(result, floats);
    users.into_iter().try_for_each(|user| ir.replace(user, [result]))
}
