//! Runs a graph as TensorFlow's executor does: a node fires once its inputs have arrived in one iteration of one frame.
//!
//! Only the nodes that the fetch depends on run. Of those that are ready, the first in the block goes first.

use std::collections::BTreeMap;
use std::rc::Rc;

use relit_eval::{Datum, Machine, Operands, OrFault, Result, Results};
use relit_ir::tensor::Element;
use relit_rewrite::prelude::*;

use super::*;

pub fn island(op: Island, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<(Vec<Datum>, Datum)> {
    let mut yielded = machine.run_region(op.body(ir), Vec::new())?;
    yielded.truncate(op.outputs(ir).len());
    Ok((yielded, Datum::Token))
}

pub fn graph(op: Graph, ir: &Ir, _: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let plan = machine.state::<Map<Op, Rc<Plan>>>().entry(*op).or_insert_with(|| Plan::of(op, ir).into()).clone();
    if plan.skips_effects {
        machine.note_unspecified(*op);
    }
    let mut fetched = Run::new(&plan, ir).finish(machine)?;
    fetched.truncate(op.results(ir).len());
    Ok(fetched)
}

/// The nodes that run, in the order of the block, and how values flow between them.
struct Plan {
    nodes: Vec<Node>,
    /// For each value, the nodes that wait for it and its place among their inputs.
    consumers: Map<Value, Vec<(usize, usize)>>,
    /// Whether an island with effects is left out. An executor that does not prune the graph would run it.
    skips_effects: bool,
}

struct Node {
    op: Op,
    /// The results of other nodes that it, or anything inside it, uses.
    inputs: Vec<Value>,
}

impl Plan {
    fn of(graph: Graph, ir: &Ir) -> Plan {
        let producer = |value: &Value| value.defining_op(ir).filter(|op| op.parent(ir) == Some(*graph));
        let (mut needed, mut unvisited) = (Map::new(), vec![*graph.fetch(ir)]);
        while let Some(op) = unvisited.pop() {
            needed.entry(op).or_insert_with(|| {
                // A sink's token only pairs it with its source.
                let operands = op.operands(ir).iter().copied().skip(usize::from(op.is::<NextIterationSink>(ir)));
                let inputs: Vec<Value> = operands.chain(op.captures(ir)).filter(|it| producer(it).is_some()).collect();
                unvisited.extend(inputs.iter().filter_map(producer));
                unvisited.extend(op.cast::<NextIterationSource>(ir).and_then(|source| Some(*source.sink(ir)?)));
                inputs
            });
        }
        let has_effects = |op: Op| {
            op.is::<Island>(ir)
                && op.children(ir).any(|inner| !inner.is_effect_free(ir) && !inner.has(ir, Flags::TERMINATOR))
        };
        let skips_effects = graph.children(ir).any(|op| !needed.contains_key(&op) && has_effects(op));
        let nodes: Vec<Node> =
            graph.children(ir).filter_map(|op| Some(Node { op, inputs: needed.remove(&op)? })).collect();
        let mut consumers: Map<Value, Vec<_>> = Map::new();
        for (index, node) in nodes.iter().enumerate() {
            node.inputs
                .iter()
                .enumerate()
                .for_each(|(place, &input)| consumers.entry(input).or_default().push((index, place)));
        }
        Plan { nodes, consumers, skips_effects }
    }
}

/// What flows along an edge. `None` is dead: it comes from a branch that was not taken.
type Signal = Option<Datum>;

/// One iteration of one frame, by its place in [`Run::iterations`].
type Tag = usize;

/// One activation of a loop.
#[derive(Default)]
struct Frame {
    parent: Tag,
    iterations: Vec<Tag>,
    /// What every iteration gets.
    constants: Vec<(Value, Signal)>,
    /// The exits that have fired, and whether one of their signals was live.
    exits: BTreeMap<usize, bool>,
}

struct Waiting {
    arrived: Vec<Option<Signal>>,
    missing: usize,
    has_fired: bool,
}

struct Run<'a> {
    plan: &'a Plan,
    ir: &'a Ir,
    frames: Vec<Frame>,
    frame_names: Map<(Tag, &'static str), usize>,
    /// The frame of each iteration, and its number there.
    iterations: Vec<(usize, usize)>,
    waiting: Map<(Tag, usize), Waiting>,
    ready: BTreeMap<(Tag, usize), Vec<Option<Signal>>>,
}

impl<'a> Run<'a> {
    fn new(plan: &'a Plan, ir: &'a Ir) -> Run<'a> {
        let starts = plan
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.inputs.is_empty() && !node.op.is::<NextIterationSource>(ir));
        Run {
            plan,
            ir,
            frames: vec![Frame { iterations: vec![0], ..Frame::default() }],
            frame_names: Map::new(),
            iterations: vec![(0, 0)],
            waiting: Map::new(),
            ready: starts.map(|(index, _)| ((0, index), Vec::new())).collect(),
        }
    }

    /// Runs until the fetch fires, and gives its operands.
    fn finish(mut self, machine: &mut Machine) -> Result<Vec<Datum>> {
        loop {
            let Some(((tag, index), arrived)) = self.ready.pop_first() else {
                self.close_frame().or_trap("what it fetches is never computed")?;
                continue;
            };
            let Node { op, inputs } = &self.plan.nodes[index];
            let is_dead = arrived.iter().any(|signal| matches!(signal, Some(None)));
            let mut live = inputs.iter().zip(arrived).filter_map(|(&value, signal)| Some((value, signal??)));
            machine.spend(1)?;
            live.try_for_each(|(value, datum)| machine.bind(value, datum))?;
            if op.is::<Fetch>(self.ir) {
                let (data, _) = split_operands(*op, self.ir);
                let fetched = data.iter().map(|&value| machine.value(value).ok().cloned()).collect::<Option<_>>();
                inputs.iter().for_each(|&value| machine.forget(value));
                return fetched.or_trap("it fetches from a branch that was not taken");
            }
            let signals = self.compute(*op, is_dead, machine).map_err(|fault| fault.at(*op))?;
            inputs.iter().for_each(|&value| machine.forget(value));
            self.forward(tag, index, signals);
        }
    }

    /// A signal for each result of `op`, or for a sink, of its source. The live inputs are bound in the machine.
    fn compute(&self, op: Op, is_dead: bool, machine: &mut Machine) -> Result<Vec<Signal>> {
        let (ir, control) = (self.ir, Some(Datum::Token));
        let (data, _) = split_operands(op, ir);
        let mut signals = vec![None; op.results(ir).len()];
        if op.is::<Merge>(ir) {
            let first = (0..).zip(data).find_map(|(index, &value)| Some((index, machine.value(value).ok()?.clone())));
            return Ok(first.map_or(signals, |(index, datum)| {
                vec![Some(datum), Some(Element::I32.of_i64(index).into()), control]
            }));
        }
        if op.is::<ControlTrigger>(ir) {
            return Ok(vec![control]);
        }
        if is_dead {
            return Ok(signals);
        }
        if op.is::<Island>(ir) {
            let results: Results = machine.run_op(op, vec![Datum::Token; op.operands(ir).len()])?;
            return Ok(results.into_iter().map(Some).collect());
        }
        if let Some(sink) = op.cast::<NextIterationSink>(ir) {
            return Ok(vec![Some(machine.value(sink.input(ir))?.clone()), None, control]);
        }
        let taken = match (op.cast::<Switch>(ir), op.cast::<SwitchN>(ir)) {
            (Some(switch), _) => usize::from(machine.value(switch.predicate(ir))?.bool()?),
            // An index out of range takes the last branch.
            (_, Some(switch)) => {
                (machine.value(switch.index(ir))?.int()? as usize).min(switch.outputs(ir).len().saturating_sub(1))
            }
            _ => 0,
        };
        signals[taken] = Some(machine.value(*data.first().or_unsupported("this node")?)?.clone());
        signals.last_mut().into_iter().for_each(|last| *last = Some(Datum::Token));
        Ok(signals)
    }

    /// Sends the signals of a node that fired in `tag` to the iteration in which they count.
    fn forward(&mut self, tag: Tag, index: usize, signals: Vec<Signal>) {
        let (ir, op, (frame, number)) = (self.ir, self.plan.nodes[index].op, self.iterations[tag]);
        let is_live = signals.iter().any(Option::is_some);
        if let Some(enter) = op.cast::<Enter>(ir) {
            let frame = self.frame(tag, enter.frame_name(ir));
            let reached = if enter.is_constant(ir) { self.frames[frame].iterations.len() } else { 1 };
            for number in 0..reached {
                self.send_all(self.frames[frame].iterations[number], op, signals.clone());
            }
            if enter.is_constant(ir) {
                self.frames[frame].constants.extend(op.results(ir).iter().copied().zip(signals));
            }
        } else if let Some(sink) = op.cast::<NextIterationSink>(ir) {
            if let Some(source) = sink.source(ir).filter(|_| is_live) {
                let next = self.iteration(frame, number + 1);
                self.send_all(next, *source, signals);
            }
        } else if op.is::<Exit>(ir) {
            *self.frames[frame].exits.entry(index).or_default() |= is_live;
            if is_live {
                self.send_all(self.frames[frame].parent, op, signals);
            }
        } else {
            self.send_all(tag, op, signals);
        }
    }

    /// Once nothing moves, the innermost loop that was dead throughout tells its users. `None` if there is none.
    fn close_frame(&mut self) -> Option<()> {
        let frame = self.frames.iter_mut().rev().find(|frame| frame.exits.values().any(|was_live| !was_live))?;
        let (parent, exits) = (frame.parent, std::mem::take(&mut frame.exits));
        for (index, _) in exits.into_iter().filter(|(_, was_live)| !was_live) {
            self.send_all(parent, self.plan.nodes[index].op, vec![None; 2]);
        }
        Some(())
    }

    fn frame(&mut self, parent: Tag, name: &'static str) -> usize {
        let frame = *self.frame_names.entry((parent, name)).or_insert(self.frames.len());
        if frame == self.frames.len() {
            self.frames.push(Frame { parent, ..Frame::default() });
            self.iteration(frame, 0);
        }
        frame
    }

    fn iteration(&mut self, frame: usize, number: usize) -> Tag {
        if number == self.frames[frame].iterations.len() {
            let tag = self.iterations.len();
            self.iterations.push((frame, number));
            self.frames[frame].iterations.push(tag);
            self.frames[frame].constants.clone().into_iter().for_each(|(value, signal)| self.send(tag, value, &signal));
        }
        self.frames[frame].iterations[number]
    }

    fn send_all(&mut self, tag: Tag, op: Op, signals: Vec<Signal>) {
        op.results(self.ir).iter().zip(signals).for_each(|(&value, signal)| self.send(tag, value, &signal));
    }

    fn send(&mut self, tag: Tag, value: Value, signal: &Signal) {
        for &(index, place) in self.plan.consumers.get(&value).into_iter().flatten() {
            let node = &self.plan.nodes[index];
            let count = node.inputs.len();
            let fresh = || Waiting { arrived: vec![None; count], missing: count, has_fired: false };
            let waiting = self.waiting.entry((tag, index)).or_insert_with(fresh);
            waiting.missing -= usize::from(waiting.arrived[place].replace(signal.clone()).is_none());
            if waiting.missing == 0 {
                let waiting = self.waiting.remove(&(tag, index)).filter(|waiting| !waiting.has_fired);
                self.ready.extend(waiting.map(|waiting| ((tag, index), waiting.arrived)));
            } else if node.op.is::<Merge>(self.ir) && !waiting.has_fired && can_merge(node, &waiting.arrived, self.ir) {
                waiting.has_fired = true;
                self.ready.insert((tag, index), waiting.arrived.clone());
                waiting.arrived.iter_mut().flatten().for_each(|signal| *signal = None);
            }
        }
    }
}

/// A merge waits for its control inputs, and for one live input or else all that do not come around a loop.
fn can_merge(node: &Node, arrived: &[Option<Signal>], ir: &Ir) -> bool {
    let inputs = || node.inputs.iter().zip(arrived);
    let is_back_edge = |value: Value| value.defining_op(ir).is_some_and(|op| op.is::<NextIterationSource>(ir));
    inputs().all(|(&value, signal)| signal.is_some() || !is_control(value, ir))
        && (inputs().any(|(&value, signal)| matches!(signal, Some(Some(_))) && !is_control(value, ir))
            || inputs().all(|(&value, signal)| signal.is_some() || is_back_edge(value)))
}
