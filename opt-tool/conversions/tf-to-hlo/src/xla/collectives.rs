//! Turns TensorFlow's reductions across replicas into `stablehlo.all_reduce`, and notes their group on the module.

use relit_core_dialects::builtin::Module;
use relit_hlo::{ChannelHandle, chlo};

use crate::legalize::kit::*;

pub static PASS: Pass = pass!("xla-legalize-tf-collective", "Convert reductions across replicas to HLO", run);

/// Well above the channels of transfers to the host.
const FIRST_CHANNEL: i64 = 10_000;

/// A reduction across replicas, whichever op asks for it.
struct Reduction {
    /// A row of replicas for each group.
    groups: Dense,
    group_key: i64,
    operator: BinaryOp,
    is_mean: bool,
    /// Partitions take part too, which needs a channel.
    has_channel: bool,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut channel = FIRST_CHANNEL;
    for op in module.walk::<Op>(ir).into_iter().rev() {
        let reduction = match (op.cast::<tf::XlaAllReduce>(ir), op.cast::<tf::CollectiveReduceV2>(ir)) {
            (Some(op), _) => of_all_reduce(op, ir),
            (_, Some(op)) => of_collective(op, ir),
            _ => continue,
        };
        let reduction = reduction.ok_or_else(|| op.error(ir, "expects a ranked input, and constants for its group"))?;
        let group = [("group_size", reduction.groups.len() as i64), ("group_key", reduction.group_key)];
        if let Err(conflict) = group.into_iter().try_for_each(|(field, value)| note(module, op, field, value, ir)) {
            ir.report(conflict);
            continue;
        }
        replace(op, &reduction, channel, ir);
        channel += i64::from(reduction.has_channel);
    }
    for op in module.walk::<tf::CollectiveAssignGroupV2>(ir) {
        if op.results(ir).iter().all(|result| result.is_unused(ir)) {
            ir.erase(op);
        }
    }
    Ok(())
}

/// The runtime sets up one group for the whole module.
fn note(module: Module, op: Op, field: &str, value: i64, ir: &mut Ir) -> Verdict {
    let name = &format!("tf2xla.collective_info.{field}");
    if let Some(old) = module.attr(ir, name).and_then(Attr::as_i64).filter(|&old| old != value) {
        let problem = format!("module already contains an attribute {name}={old}, overwritting to a new value {value}");
        return Err(op.error(ir, format!("{problem} is not allowed.")));
    }
    ir.set_attr(module, name.as_str(), Attr::i32(value));
    Ok(())
}

pub(crate) fn groups_of(assignment: Value, ir: &Ir) -> Option<Dense> {
    let shape = assignment.ty(ir).static_shape().filter(|shape| shape.len() == 2)?;
    Some(Dense::from_i64s(Type::tensor(shape, Type::i64()), assignment.ints(ir)?))
}

pub(crate) fn operator(name: &str) -> Option<BinaryOp> {
    match name {
        "Add" | "Mean" => Some(BinaryOp::Add),
        "Max" => Some(BinaryOp::Max),
        "Min" => Some(BinaryOp::Min),
        "Mul" => Some(BinaryOp::Mul),
        _ => None,
    }
}

fn of_all_reduce(op: tf::XlaAllReduce, ir: &Ir) -> Option<Reduction> {
    let text = |name| op.attr(ir, name)?.as_str();
    op.input(ir).ty(ir).rank()?;
    Some(Reduction {
        groups: groups_of(op.group_assignment(ir), ir)?,
        group_key: 0,
        operator: operator(text("reduce_op")?)?,
        is_mean: text("reduce_op")? == "Mean",
        has_channel: text("mode")? == "CrossReplicaAndPartition",
    })
}

/// Its group is that of an assignment, or else the first so many replicas.
fn of_collective(op: tf::CollectiveReduceV2, ir: &Ir) -> Option<Reduction> {
    let (text, number) = (|name| op.attr(ir, name)?.as_str(), |value: Value| value.ints(ir)?.first().copied());
    op.input(ir).ty(ir).rank()?;
    let (groups, group_key) = match op.group_size(ir).defining_op(ir)?.cast::<tf::CollectiveAssignGroupV2>(ir) {
        Some(assignment) => (groups_of(assignment.group_assignment(ir), ir)?, 0),
        None => {
            let size = number(op.group_size(ir)).filter(|size| (1..1 << 20).contains(size))?;
            (Dense::from_i64s(Type::tensor(&[1, size], Type::i64()), 0..size), number(op.group_key(ir))?)
        }
    };
    let (operator, is_mean) = (operator(text("merge_op")?)?, text("final_op")? == "Div");
    Some(Reduction { groups, group_key, operator, is_mean, has_channel: true })
}

fn replace(op: Op, reduction: &Reduction, channel: i64, ir: &mut Ir) {
    ir.cursor_before(op);
    let (x, ty) = (op.operand(ir, 0), op.result_type(ir));
    let members = reduction.groups.ty().dim(1).unwrap_or(1) as f64;
    let divisor = reduction.is_mean.then(|| hlo::Constant::scalar(ir, ty.element(), members));
    let handle = reduction.has_channel.then(|| ChannelHandle { handle: channel, r#type: 1 }.attr(&hlo::DIALECT));
    let body = combiner(Some(reduction.operator), ty.element(), ir);
    let new = hlo::AllReduce::new([x]).replica_groups(reduction.groups).given(handle, |new, it| new.channel_handle(it));
    let mut result = new.regions([body]).result(x.ty(ir)).value(ir);
    if let Some(divisor) = divisor {
        result = broadcasting(chlo::BroadcastDivide::DEF, result, divisor, ir).result(ty).value(ir);
    }
    ir.replace(op, [result]);
}
