//! Makes layers, and the ops around them that keep scales, work on the quantized side of their marks.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Call;
use relit_ir::symbols::SymbolInserter;
use relit_quantization::rules::{holds_floats, is_quantizable};
use relit_rewrite::prelude::*;

use super::bodies::Plan;
use super::method::{Composite, METHOD, Method, WEIGHTS};
use super::{CASTS, keeps_scales};

pub fn quantize(module: Module, ir: &mut Ir) {
    let mut references: Map<Name, usize> = Map::new();
    for op in module.walk::<Op>(ir) {
        op.for_each_symbol_ref(ir, &mut |symbol| {
            symbol.as_symbol().into_iter().for_each(|name| *references.entry(name).or_default() += 1);
        });
    }
    let (mut inserter, mut pending) = (SymbolInserter::new(module), Vec::new());
    for op in module.walk::<Op>(ir).into_iter().rev() {
        let Some(layer) = Some(op).filter(|op| !op.is_erased(ir)).and_then(|op| Composite::of(op, ir)) else {
            continue;
        };
        let method = layer.method(ir);
        let absorbed = match method {
            _ if !is_quantizable(op, ir) => None,
            Method::Off => None,
            Method::WeightOnly => absorb_weights(op, ir),
            Method::StaticRange | Method::Unspecified => absorb_marks(op, ir),
        };
        if absorbed.is_some() {
            let is_shared = references.get(&Name::new(layer.name(ir))).is_some_and(|&count| count > 1);
            pending.extend(call_quantized(layer, is_shared, &mut inserter, ir));
        }
    }
    // Moving elements gains nothing from being quantized, unless that saves a cast beside a layer.
    while let Some(op) = pending.pop() {
        let sources = op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir));
        let before =
            sources.filter(|&cast| CASTS.is_quantize(cast, ir)).map(|cast| cast.operand(ir, 0).defining_op(ir));
        let after = op.users(ir).filter(|&cast| CASTS.is_dequantize(cast, ir)).flat_map(|cast| cast.users(ir));
        let neighbors: Vec<Op> = before.flatten().chain(after).filter(|&op| keeps_scales(op, ir)).collect();
        pending.extend(neighbors.into_iter().filter(|&op| absorb_marks(op, ir).is_some()));
    }
}

/// The layers that were not quantized call their functions as they are. If one has taken over marks, because
/// its body could not follow, the types disagree and the verifier refuses the model.
pub fn call_the_rest(module: Module, ir: &mut Ir) {
    let plain_call = |op: Op, ir: &mut Ir| {
        let function = Composite::of(op, ir)?.function;
        (function.function().outputs(ir).len() == op.results(ir).len()).then_some(())?;
        Call::to(function, ir, op.operands(ir)).replace(op, ir)
    };
    Patterns::new().with(plain_call).apply_greedily(ir, module);
}

fn absorb_weights(op: Op, ir: &mut Ir) -> Rewrite {
    ir.set_operand(op, WEIGHTS, CASTS.source(*op.operands(ir).get(WEIGHTS)?, ir)?);
    Some(())
}

/// If all floats that an op takes and gives are marked, it takes and gives their quantized forms instead.
fn absorb_marks(op: Op, ir: &mut Ir) -> Rewrite {
    op.operands(ir).iter().find(|&&operand| holds_floats(operand, ir))?;
    let source = |&operand: &Value| if holds_floats(operand, ir) { CASTS.source(operand, ir) } else { Some(operand) };
    let operands: Vec<Value> = op.operands(ir).iter().map(source).collect::<Option<_>>()?;
    let floats = op.results(ir).iter().filter(|&&result| holds_floats(result, ir));
    let marks: Vec<_> =
        floats.map(|&result| Some((result, CASTS.only_quantized(result, ir)?))).collect::<Option<_>>()?;
    ir.set_operands(op, &operands);
    for (result, quantized) in marks {
        ir.set_type(result, quantized.ty(ir));
        ir.replace(quantized.defining_op(ir)?, [result]);
    }
    // The body of a `reduce_window` works on elements of its operand.
    let mut inner: Vec<Value> = op.children(ir).flat_map(|child| child.results(ir)).copied().collect();
    inner.extend(op.regions(ir).iter().flat_map(|region| region.args(ir)));
    for value in inner {
        if holds_floats(value, ir) {
            ir.set_type(value, value.ty(ir).with_element(operands[0].ty(ir).element()));
        }
    }
    Some(())
}

/// Quantizes the function of a layer, or a copy if others need it too, and calls that.
fn call_quantized(mut layer: Composite, is_shared: bool, inserter: &mut SymbolInserter, ir: &mut Ir) -> Option<Op> {
    let (call, original) = (layer.call, layer.function);
    let mut plan = Plan::of(layer, ir)?;
    let name = format!("quantized_{}", layer.name(ir).trim_start_matches("composite_"));
    let needs_copy = is_shared || ir.find_symbol::<Op>(call, name.as_str()).is_some();
    if needs_copy {
        layer.function = ir.clone_detached(*original, &mut Mapping::new()).cast(ir)?;
        plan = Plan::of(layer, ir)?;
    }
    ir.set_attr(layer.function, "sym_name", name.as_str());
    if needs_copy {
        inserter.insert(ir, layer.function, Some(Place::After(*original)));
    }
    plan.apply(layer, ir);
    ir.cursor_before(call);
    let new = Call::to(layer.function, ir, call.operands(ir)).optional_attr(METHOD, call.attr(ir, METHOD)).insert(ir);
    ir.replace_with_op(call, new);
    Some(*new)
}
