//! Makes layers, and the ops around them that keep scales, work on the quantized side of their marks.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_ir::symbols::SymbolInserter;
use relit_ir::verify::verify;
use relit_quantization::retyped;
use relit_quantization::rules::{holds_floats, is_quantizable};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::XlaCallModule;

use super::bodies;
use super::keeps_scales;
use crate::reference_counts;
use relit_layers::{CASTS, Forms, Layer, METHOD, Method, WEIGHTS, movers_beside};

pub fn quantize(module: Module, ir: &mut Ir) -> Verdict {
    let references = reference_counts(module, ir);
    let (mut inserter, mut pending) = (SymbolInserter::new(module), Vec::new());
    for op in module.walk::<Op>(ir).into_iter().rev() {
        if op.is_erased(ir) {
            continue;
        }
        let Some(layer) = Layer::of(op, ir).filter(|_| op.is::<XlaCallModule>(ir)) else {
            retype_empty_call(op, ir);
            continue;
        };
        let forms = match Method::of(op, ir) {
            _ if !is_quantizable(op, ir) => None,
            Method::Off => None,
            Method::WeightOnly => Forms::of_weights(op, WEIGHTS, ir),
            Method::StaticRange | Method::Unspecified => Forms::of_all(op, ir),
        };
        let Some(forms) = forms else { continue };
        let is_shared = references.get(&Name::new(layer.name(ir))).is_some_and(|&count| count > 1);
        match call_quantized(layer, &forms, is_shared, &mut inserter, ir) {
            Some(call) => pending.push(call),
            None => refuse_marked_results(layer, &forms, ir)?,
        }
    }
    // Moving elements gains nothing from being quantized, unless that saves a cast beside a layer.
    while let Some(op) = pending.pop() {
        let neighbors = movers_beside(op, keeps_scales, ir);
        pending.extend(neighbors.into_iter().filter_map(|op| quantize_mover(op, ir)));
    }
    Ok(())
}

/// A call that has neither operands nor a function takes the type of its mark.
fn retype_empty_call(op: Op, ir: &mut Ir) -> Rewrite {
    require(op.is::<XlaCallModule>(ir) && op.operands(ir).is_empty() && is_quantizable(op, ir))?;
    let &[result] = op.results(ir) else { return None };
    let marked = CASTS.only_quantized(result, ir)?;
    require(upstream_fault!(ir, "quantized-empty-call", "a call without a function gets a type that it cannot have"))?;
    ir.set_type(result, marked.ty(ir));
    ir.replace(marked.defining_op(ir)?, [result])
}

/// A calibrated layer that cannot be quantized is an error. Tests expect its second half, at the result's statistics.
fn refuse_marked_results(layer: Layer, forms: &Forms, ir: &Ir) -> Verdict {
    let Some((mark, floats)) = forms.results.iter().zip(layer.call.results(ir)).find(|(mark, own)| mark != own) else {
        return Ok(());
    };
    let message = format_args!(
        "'{}' has no quantized form for its body and method, and 'stablehlo.uniform_dequantize' op operand #0 must be \
         ranked tensor of per-tensor integer quantized or per-axis integer quantized values, but got '{}'",
        layer.name(ir),
        floats.ty(ir)
    );
    Err(Diagnostic::error(mark.location(ir), message))
}

patterns! {
    pub static CALL_THE_REST = [plain_call [XlaCallModule]];
}

/// A layer that was not quantized calls its function as it is.
fn plain_call(op: Op, ir: &mut Ir) -> Rewrite {
    let function = Layer::of(op, ir)?.function;
    let signature = (function.function().inputs(ir), function.function().outputs(ir));
    require(op.operand_types(ir) == signature.0 && op.result_types(ir) == signature.1)?;
    Call::to(function, ir, op.operands(ir)).replace(op, ir)
}

/// Makes an op that keeps scales take and give the quantized forms of its floats, if it can.
fn quantize_mover(op: Op, ir: &mut Ir) -> Option<Op> {
    require(!op.is_erased(ir))?;
    let forms = Forms::of_all(op, ir)?;
    ir.cursor_before(op);
    let new = retyped(ir, op, &forms.operands, &ir.types_of(&forms.results));
    // The body of a `reduce_window` works on elements of its operand.
    let mut inner: Vec<Value> = new.children(ir).flat_map(|child| child.results(ir)).copied().collect();
    inner.extend(new.regions(ir).iter().flat_map(|region| region.args(ir)));
    for value in inner {
        if holds_floats(value, ir) {
            ir.set_type(value, value.ty(ir).with_element(forms.operands[0].ty(ir).element()));
        }
    }
    if verify(ir, new).is_err() {
        ir.erase(new);
        return None;
    }
    let results = new.results(ir).to_vec();
    forms.hand_over(op, &results, ir);
    Some(new)
}

/// Quantizes the function of a layer, or a copy if others need it too, and calls that.
fn call_quantized(
    layer: Layer,
    forms: &Forms,
    is_shared: bool,
    inserter: &mut SymbolInserter,
    ir: &mut Ir,
) -> Option<Op> {
    let (Layer { call, mut function }, &[result]) = (layer, &forms.results[..]) else { return None };
    let (inputs, output) = (ir.types_of(&forms.operands), result.ty(ir));
    let name = format!("quantized_{}", layer.name(ir).trim_start_matches("composite_"));
    let copy = Func::wrap(ir.clone_detached(*function, &mut Mapping::new()));
    let retyped = bodies::retype(Layer { call, function: copy }, &inputs, output, ir);
    if retyped.is_none() || verify(ir, *copy).is_err() {
        ir.erase(copy);
        return None;
    }
    if is_shared || ir.find_symbol::<Op>(call, name.as_str()).is_some() {
        copy.set_sym_name(ir, name.as_str());
        inserter.insert(ir, copy, Some(Place::After(*function)));
        function = copy;
    } else {
        ir.erase(copy);
        function.set_sym_name(ir, name.as_str());
        bodies::retype(layer, &inputs, output, ir)?;
    }
    ir.cursor_before(call);
    let new = Call::to(function, ir, &forms.operands);
    let new = new.given(call.attr(ir, METHOD), |new, method| new.annotate(METHOD, method)).insert(ir);
    let results = new.results(ir).to_vec();
    forms.hand_over(call, &results, ir);
    Some(*new)
}
