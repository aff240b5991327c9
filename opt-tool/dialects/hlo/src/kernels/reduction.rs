//! The ops that run a region on elements: reductions, maps and sorts.

use relit_core_dialects::quant::Quantized;
use relit_numerics::{Window, patches, pool, rounds, sorted_positions, take};

use super::elementwise::Operator;
use super::indexing::update_in_rounds;
use super::prelude::*;
use crate::mhlo::TopK;
use crate::rules::{reduction, window};
use crate::stablehlo::{Add, Compare, ComparisonType, CustomCall, Map, Reduce, ReduceWindow, SelectAndScatter, Sort};

/// A region that combines running totals with as many new elements.
#[derive(Clone, Copy)]
pub(super) struct Body(pub Region);

/// The one op of a region, if it takes the first two arguments in order and the region returns its result.
fn only_op(region: Region, ir: &Ir) -> Option<Op> {
    let (op, end) = (region.entry(ir)?.first_op(ir)?, region.terminator(ir)?);
    let is_plain = op.next(ir) == Some(end) && end.operands(ir) == op.results(ir) && op.operands(ir).len() == 2;
    (is_plain && Quantized::of(Add::wrap(op).lhs(ir).ty(ir)).is_none()).then_some(op)
}

/// What a body computes, if it is one operator whose operands may come in any order.
pub(super) fn operator_of(region: Region, ir: &Ir) -> Option<BinaryOp> {
    let (op, &[a, b]) = (only_op(region, ir)?, region.args(ir)) else { return None };
    let (Operator(operator), element) = (op.interface(ir)?, a.ty(ir).element().as_element()?);
    let takes_both = op.operands(ir) == [a, b] || op.operands(ir) == [b, a];
    (takes_both && !element.is_complex() && operator.identity(element).is_some()).then_some(*operator)
}

impl Body {
    /// These operands, each in the type of its total. They must be of one shape.
    pub fn promote(self, values: &[Value], ir: &Ir, args: &Operands) -> Tensors {
        let promote = |(&value, total): (&Value, &Value)| promoted(args.tensor(value)?, value.ty(ir), total.ty(ir));
        let all = values.iter().zip(self.0.args(ir)).map(promote).collect::<Result<Vec<_>>>()?;
        all.iter().all(|each| each.shape() == all[0].shape()).then_some(all).or_undefined(MISFIT)
    }

    /// Reduces `inputs` along these axes, one index of them after another.
    fn reduce(self, inputs: &[Tensor], starts: &[Tensor], reduced: &[usize], machine: &mut Machine) -> Tensors {
        let (shape, rank) = (inputs[0].shape(), inputs[0].rank());
        let (mut order, kept): (Vec<_>, Vec<_>) = (0..rank).partition(|axis| reduced.contains(axis));
        let sizes = |axes: &[usize]| axes.iter().map(|&axis| shape[axis]).collect::<Vec<_>>();
        let (steps, result) = (shape::element_count(&sizes(&order)).valid()? as i64, sizes(&kept));
        order.extend(kept);
        let stack = |x: &Tensor| x.transpose(&order)?.reshape(&[&[steps], &result[..]].concat());
        let stacks = inputs.iter().map(stack).collect::<Option<Vec<_>>>().valid()?;
        let totals = starts.iter().map(|start| start.broadcast_to(&result)).collect::<Option<Vec<_>>>().valid()?;
        (0..steps).try_fold(totals, |mut operands, step| {
            for stack in &stacks {
                operands.push(part(stack, 0, step, 1)?.reshape(&result).valid()?);
            }
            machine.spend(1)?;
            machine.run_elementwise(self.0, operands)
        })
    }
}

pub fn map(op: Map, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    machine.run_elementwise(op.computation(ir), Body(op.computation(ir)).promote(op.inputs(ir), ir, args)?)
}

pub fn reduce(op: Reduce, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let (body, reduced) = (Body(op.body(ir)), axes(&op.dimensions(ir)));
    let (inputs, starts) = (body.promote(op.inputs(ir), ir, args)?, body.promote(op.init_values(ir), ir, args)?);
    match operator_of(body.0, ir) {
        Some(operator) => {
            let total = inputs[0].reduce(operator, &reduced, false).and_then(|all| all.binary(operator, &starts[0]));
            Ok(vec![total.valid()?])
        }
        None => body.reduce(&inputs, &starts, &reduced, machine),
    }
}

impl window::Window {
    pub(super) fn along_each_axis(&self) -> Vec<Window> {
        let along = |(axis, &size): (usize, &i64)| {
            let factor = |list: &[i64]| list.get(axis).copied().unwrap_or(1);
            let [low, high] = self.padding.get(axis).copied().unwrap_or_default();
            let (dilation, base_dilation) = (factor(&self.window_dilations), factor(&self.base_dilations));
            Window { size, stride: factor(&self.strides), low, high, dilation, base_dilation }
        };
        self.sizes.iter().enumerate().map(along).collect()
    }
}

/// The padding holds the initial values.
pub fn reduce_window(op: ReduceWindow, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let window = reduction::window_of(op, ir).ok().valid()?;
    reduce_windows(Body(op.body(ir)), [op.inputs(ir), op.init_values(ir)], &window, ir, args, machine)
}

/// JAX's custom call for a window of symbolic size. The lists that would be attributes are its last five operands.
pub fn dynamic_reduce_window(op: CustomCall, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    const MALFORMED: &str = "a malformed dynamic_reduce_window";
    let (data, lists) = op.inputs(ir).split_last_chunk::<5>().or_unsupported(MALFORMED)?;
    let reducer = op.called_computations(ir).first().and_then(|&name| ir.find_symbol::<relit_ir::Function>(op, name));
    let is_valid =
        |reducer: &relit_ir::Function| !data.is_empty() && data.len() % 2 == 0 && reducer.args(ir).len() == data.len();
    let body = Body(reducer.filter(is_valid).or_unsupported(MALFORMED)?.body(ir));
    let [sizes, strides, base_dilations, window_dilations, edges] =
        lists.map(|list| args.tensor(list)?.to_i64s().valid());
    let window = window::Window {
        sizes: sizes?,
        strides: strides?,
        base_dilations: base_dilations?,
        window_dilations: window_dilations?,
        padding: edges?.as_chunks().0.to_vec(),
        ..window::Window::default()
    };
    (window.check().is_ok() && window.sizes.len() == args.tensor(data[0])?.rank()).or_undefined(MISFIT)?;
    let results = reduce_windows(body, data.split_at(data.len() / 2).into(), &window, ir, args, machine)?;
    Ok(results.into_iter().map(Datum::from).collect())
}

fn reduce_windows(
    body: Body,
    [inputs, starts]: [&[Value]; 2],
    window: &window::Window,
    ir: &Ir,
    args: &Operands,
    machine: &mut Machine,
) -> Tensors {
    let (inputs, starts, windows) =
        (body.promote(inputs, ir, args)?, body.promote(starts, ir, args)?, window.along_each_axis());
    let start = starts[0].get_linear(0).valid()?;
    // Pooling skips the padding, and does not round each step of narrow floats.
    let is_narrow = matches!(inputs[0].element(), Element::Float(format) if format.width() < 32);
    let may_pool = |operator: &BinaryOp| {
        matches!(operator, BinaryOp::Min | BinaryOp::Max)
            || !is_narrow && operator.identity(inputs[0].element()).as_ref() == Some(&start)
    };
    if let Some(operator) = operator_of(body.0, ir).filter(may_pool) {
        return Ok(vec![pool(&inputs[0], operator, &windows, &start).valid()?]);
    }
    let spread = inputs.iter().zip(&starts).map(|(input, start)| patches(input, &windows, &start.get_linear(0)?));
    let within_window = Vec::from_iter(windows.len()..2 * windows.len());
    body.reduce(&spread.collect::<Option<Vec<_>>>().valid()?, &starts, &within_window, machine)
}

pub fn select_and_scatter(op: SelectAndScatter, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let (operand, body) = (args.tensor(op.operand(ir))?, Body(op.scatter(ir)));
    let window = window::Window {
        sizes: op.window_dimensions(ir).unwrap_or_default(),
        strides: op.window_strides(ir).unwrap_or_default(),
        padding: window::padding_pairs(op.padding(ir)).ok().valid()?,
        ..window::Window::default()
    };
    let (source, taps) =
        (body.promote(&[op.source(ir)], ir, args)?, shape::element_count(&window.sizes).valid()? as i64);
    let positions = Tensor::iota(&[operand.len() as i64], Element::I64, 0).and_then(|all| all.reshape(operand.shape()));
    let candidates = positions.and_then(|all| patches(&all, &window.along_each_axis(), &Element::I64.of_i64(-1)));
    let candidates = candidates.and_then(|all| all.reshape(&[source[0].len() as i64, taps])).or_undefined(MISFIT)?;

    // A position of -1 is padding, which is never selected.
    let mut selected = part(&candidates, 1, 0, 1)?;
    for tap in 1..taps {
        let next = part(&candidates, 1, tap, 1)?;
        let values = [&selected, &next].map(|at| take(operand, &at.map_values(|at: i64| at.max(0))?));
        let keeps = machine.run_elementwise(op.select(ir), values.into_iter().collect::<Option<_>>().valid()?)?;
        let chosen = keeps[0].select(&selected, &next).valid()?;
        let or_else = |a: &Tensor, b: &Tensor| a.zip_values(b, |a: i64, b| if a < 0 { b } else { a });
        selected = or_else(&chosen, &selected).and_then(|chosen| or_else(&chosen, &next)).valid()?;
    }
    let start = body.promote(&[op.init_value(ir)], ir, args)?[0].broadcast_to(operand.shape()).valid()?;
    update_in_rounds(body, vec![start], &rounds(&selected, operand.len()).valid()?, &source, machine)
}

/// The sort is stable, whether or not it has to be.
pub fn sort(op: Sort, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let (inputs, comparator) = (args.tensors(op.inputs(ir))?, op.comparator(ir));
    inputs.iter().all(|each| each.shape() == inputs[0].shape()).or_undefined(MISFIT)?;
    let is_compare = |op: &Op| op.def(ir).mnemonic() == "compare" && op.operands(ir) == &comparator.args(ir)[..2];
    let direct = only_op(comparator, ir).filter(is_compare).map(|compare| Compare::wrap(compare).test(ir));
    // A NaN is neither before nor after anything, so a plain comparison then puts the keys in no order.
    let is_plain = |op: &Op| {
        op.def(ir).mnemonic() == "compare"
            && op.operands(ir).iter().all(|operand| comparator.args(ir)[..2].contains(operand))
            && Compare::wrap(*op).compare_type(ir) != Some(ComparisonType::Totalorder)
    };
    if only_op(comparator, ir).filter(is_plain).is_some() && inputs[0].has_nan() {
        machine.note_unspecified(*op);
    }
    let mut fault = None;
    let is_before = |a: usize, b: usize| {
        if let Some(test) = &direct {
            return test(&inputs[0].get_linear(a)?, &inputs[0].get_linear(b)?);
        }
        let pairs = inputs.iter().flat_map(|input| [a, b].map(|at| input.get_linear(at).map(Datum::from)));
        let verdict =
            machine.run_region(comparator, pairs.collect::<Option<_>>()?).and_then(|verdict| verdict[0].bool());
        verdict.map_err(|met| fault = Some(met)).ok()
    };
    let axis = shape::axis(op.dimension(ir), inputs[0].rank()).valid()?;
    let positions = sorted_positions(inputs[0].shape(), axis, is_before);
    fault.map_or(Ok(()), Err)?;
    let positions = positions.valid()?;
    inputs.iter().map(|input| take(input, &positions).valid()).collect()
}

pub fn top_k(op: TopK, ir: &Ir, args: &Operands) -> Result<[Tensor<'static>; 2]> {
    let largest = !op.is::<TopK>(ir) || op.largest(ir);
    let [values, indices] =
        relit_numerics::top_k(args.tensor(op.operand(ir))?, op.k(ir), largest).or_undefined(MISFIT)?;
    Ok([values, indices.cast(args.element(op.indices(ir))?).valid()?])
}
