//! Replaces each TensorFlow op that has no definition but a composition with that composition.
//!
//! The op's operands fill the tensor and list arguments, and its attributes the rest. Calls of other compositions are
//! inlined in turn, and branches and loops on constants are evaluated, until only calls of kernels are left.
//! An op with an attribute that its composition does not know is reported and stays.

use relit_core_dialects::func::Func;
use relit_core_dialects::{arith, scf};
use relit_rewrite::inlining::inline_call;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tfr;
use relit_tensorflow_dialects::tf;

use super::{attr_name, evaluation, function_name};

pub static PASS: Pass = pass!("tfr-decompose", "Replace TensorFlow ops with their TFR compositions", run);

/// Compositions that nest deeper are taken to recurse without end.
const MOST_ROUNDS: usize = 64;
/// How many ops a function may gain, beside a hundred for each that it has.
const MOST_NEW_OPS: usize = 1 << 20;

patterns! {
    static UNROLLING for OpLimit = [unroll];
}

patterns! {
    static RANGES = [activation_range];
}

/// How many ops may exist.
struct OpLimit(usize);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let limit = ir.op_capacity() + MOST_NEW_OPS + 100 * function.walk::<Op>(ir).len();
    let mut refused = Set::new();
    for _ in 0..MOST_ROUNDS {
        (UNROLLING.with(&mut OpLimit(limit)), evaluation()).apply_greedily(ir, function)?;
        let revision = ir.revision();
        for op in function.walk::<Op>(ir) {
            let Some(composition) = composition_of(op, ir).filter(|_| !refused.contains(&op)) else { continue };
            if let Err(problem) = call_composition(op, composition, ir) {
                ir.report(op.plain_error(ir, problem));
                refused.insert(op);
            }
        }
        for call in function.walk::<tfr::Call>(ir) {
            ensure!(call, ir, ir.op_capacity() < limit, "expands to too many ops");
            if let Some(callee) = ir.find_symbol::<tfr::Func>(call, call.callee(ir)) {
                inline_call(ir, *call, Function::wrap(*callee), true);
            }
        }
        if ir.revision() == revision {
            return RANGES.apply_greedily(ir, function);
        }
    }
    Err(function.error(ir, format_args!("has compositions that nest more than {MOST_ROUNDS} deep")))
}

fn composition_of(op: Op, ir: &Ir) -> Option<Function> {
    require(tf::is_tf_op(op, ir) && op.has(ir, Flags::UNREGISTERED) && op.regions(ir).is_empty())?;
    let composition = Function::wrap(*ir.find_symbol::<tfr::Func>(op, function_name(op.name(ir)))?);
    (!composition.is_declaration(ir)).then_some(composition)
}

/// Deals `values` out to the tensors and lists among `types`. A list's length is the attribute that its type names,
/// except that one list can take what is left.
fn deal(op: Op, ir: &Ir, values: &[Value], types: &[Type]) -> Option<Vec<Vec<Value>>> {
    let stated = |key: Name| {
        let length = op.attr(ir, &key)?;
        length.as_array().map(<[Attr]>::len).or_else(|| usize::try_from(length.as_i64()?).ok())
    };
    let length = |ty: Type| if ty.is(&tfr::TENSOR_TYPE) { Some(1) } else { tfr::keys(ty).into_iter().find_map(stated) };
    let data = types.iter().filter(|ty| ty.is(&tfr::TENSOR_TYPE) || ty.is(&tfr::TENSOR_LIST_TYPE));
    let lengths: Vec<Option<usize>> = data.map(|&ty| length(ty)).collect();
    let rest = lengths.iter().flatten().try_fold(values.len(), |rest, &length| rest.checked_sub(length))?;
    let open = lengths.iter().filter(|length| length.is_none()).count();
    let mut remaining = values.iter().copied();
    ((open == 1 || rest == 0) && values.iter().all(|value| value.ty(ir).is_tensor()))
        .then(|| lengths.iter().map(|length| remaining.by_ref().take(length.unwrap_or(rest)).collect()).collect())
}

fn call_composition(op: Op, composition: Function, ir: &mut Ir) -> Result<(), String> {
    let (name, inputs, outputs) = (composition.sym_name(ir), composition.inputs(ir), composition.outputs(ir));
    let names: Vec<Option<Name>> = (0..inputs.len()).map(|index| attr_name(composition, ir, index)).collect();
    let handed_on = tf::device_and_underscored_attrs(op, ir);
    let is_known = |attr: &&NamedAttr| {
        names.contains(&Some(attr.name)) || handed_on.contains(attr) || composition.has_attr(ir, &attr.name)
    };
    if let Some(unknown) = op.attrs(ir).iter().find(|attr| !is_known(attr)) {
        return Err(format!("Denied unregistered attribute was found: {}", unknown.name));
    }
    let operands = deal(op, ir, op.operands(ir), inputs).ok_or_else(|| format!("the operands do not fit @{name}"))?;
    let results = deal(op, ir, op.results(ir), outputs).ok_or_else(|| format!("the results do not fit @{name}"))?;

    ir.cursor_before(op);
    let mut arguments = Vec::new();
    for (group, &ty) in operands.iter().zip(inputs) {
        arguments.push(if ty.is(&tfr::TENSOR_TYPE) {
            tfr::cast(ir, group[0], ty)
        } else {
            let members: Vec<Value> = group.iter().map(|&operand| tfr::cast(ir, operand, tfr::tensor())).collect();
            tfr::BuildList::new(members).result(ty).value(ir)
        });
    }
    for (index, &ty) in inputs.iter().enumerate().skip(operands.len()) {
        let attr = names[index].unwrap_or(Name::from(""));
        // An import leaves out the attribute that only repeats the type of the result.
        let implied = op.results(ir).first().filter(|_| attr == "out_type").map(|it| it.ty(ir).element().into());
        let value = op.attr(ir, &attr).or(composition.arg_attr(ir, index, tfr::DEFAULT)).or(implied);
        let constant = value.and_then(|value| tfr::materialize(ir, value, ty));
        arguments.push(constant.ok_or_else(|| format!("@{name} needs an attribute '{attr}' of type '{ty}'"))?);
    }
    let call = tfr::Call::new(arguments).callee(name).attrs(handed_on).results(outputs).insert(ir);
    for (group, outcome) in results.into_iter().zip(call.results(ir).to_vec()) {
        for (position, result) in (0..).zip(group) {
            let tensor = if outcome.ty(ir).is(&tfr::TENSOR_TYPE) {
                outcome
            } else {
                let index = arith::Constant::int(ir, Type::index(), position);
                tfr::GetElement::new(outcome, index).result(tfr::tensor()).value(ir)
            };
            let tensor = tfr::cast(ir, tensor, result.ty(ir));
            ir.replace_all_uses(result, tensor);
        }
    }
    ir.erase(op);
    Ok(())
}

/// A loop with constant bounds is one copy of its body for each step, unless that would make `limit` ops exist.
fn unroll(&OpLimit(limit): &OpLimit, op: scf::For, ir: &mut Ir) -> Rewrite {
    let bound = |value: Value| value.constant(ir)?.as_i64();
    let (start, end, step) = (bound(op.lower_bound(ir))?, bound(op.upper_bound(ir))?, bound(op.step(ir))?);
    let step = usize::try_from(step).ok().filter(|&step| step > 0 && !op.unsigned_cmp(ir))?;
    let (indices, body) = ((start..end).step_by(step), op.region(ir).entry(ir)?);
    require(indices.size_hint().1?.checked_mul(op.walk::<Op>(ir).len())?.checked_add(ir.op_capacity())? < limit)?;
    let (ops, exit): (Vec<Op>, _) = (body.ops_before_terminator(ir).collect(), body.last_op(ir)?);
    let mut carried = op.init_args(ir).to_vec();
    for index in indices {
        let mut mapping = Mapping::new();
        mapping.insert(body.arg(ir, 0), arith::Constant::int(ir, op.step(ir).ty(ir), index));
        mapping.insert_all(&body.args(ir)[1..], &carried);
        ops.iter().for_each(|&inner| _ = ir.clone_op(inner, &mut mapping));
        carried = mapping.values(exit.operands(ir));
    }
    ir.replace(op, carried)
}

/// The range of a known activation is its limits, quantized to 8 bits.
fn activation_range(op: tfr::QuantActRange, ir: &mut Ir) -> Rewrite {
    let limits = match op.act(ir).constant(ir)?.as_str()? {
        "NONE" => [f32::NEG_INFINITY, f32::INFINITY],
        "RELU" => [0.0, f32::INFINITY],
        "RELU6" => [0.0, 6.0],
        "RELU_N1_TO_1" => [-1.0, 1.0],
        _ => return None,
    };
    let scale = op.scale(ir).constant(ir)?.as_f64().filter(|&scale| scale > 0.0)? as f32;
    let (zero_point, types) = (op.zp(ir).constant(ir)?.as_i64()?, op.result_types(ir));
    let quantize = |(limit, ty): (f32, Type)| {
        let quantized = ((limit / scale).round() as i64).saturating_add(zero_point);
        let bound = arith::Constant::int(ir, Type::int(32), quantized.clamp(i8::MIN.into(), i8::MAX.into()));
        tfr::ConstantTensor::new(bound).result(ty).value(ir)
    };
    let bounds: Vec<Value> = limits.into_iter().zip(types).map(quantize).collect();
    ir.replace(op, bounds)
}
