//! A loop frame as a `tf.While`.
//!
//! Each variable of a loop goes `Enter`, `Merge`, `Switch`, and from there to an `Exit` or through the body to a
//! `NextIteration`. The condition is what lies between the merges and the `LoopCond`.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{
    Enter, Exit, Graph, LoopCond, Merge, NextIterationSink, NextIterationSource, Switch, is_control, split_operands,
};
use relit_tensorflow_dialects::{tf, tf_type};

use super::Functions;
use super::extract::{Part, control_of, dereferenced, distinct, in_island, refuse_references, substitute};
use crate::executor::islands::input_nodes;

/// The nodes of an outermost loop, with those of the loops in it.
#[derive(Default)]
struct Frame {
    nodes: Vec<Op>,
    enters: Vec<Enter>,
    exits: Vec<Exit>,
    conditions: Vec<LoopCond>,
}

/// What a loop carries. A constant has only its `Enter`.
struct Carried {
    enter: Enter,
    merge: Option<Merge>,
    switch: Option<Switch>,
    sink: Option<NextIterationSink>,
}

pub fn replace_all(graph: Graph, functions: &mut Functions, ir: &mut Ir) -> Verdict {
    frames(graph, ir)?.into_iter().try_for_each(|(name, frame)| replace(name, &frame, graph, functions, ir))
}

fn frames(graph: Graph, ir: &Ir) -> Result<Vec<(Name, Frame)>, Diagnostic> {
    let (block, mut frames) = (graph.body_block(ir), Vec::<(Name, Frame)>::new());
    // For each node whose results are in a loop: the outermost frame, and how many frames deep they are.
    let (mut places, mut by_name) = (Map::<Op, (usize, usize)>::new(), Map::new());
    for node in block.ops(ir).filter(|node| !node.is::<NextIterationSource>(ir)) {
        let inputs = input_nodes(node, block, ir).filter(|input| !input.is::<NextIterationSource>(ir));
        let mut inner = inputs.filter_map(|input| places.get(&input).copied());
        let mut place = inner.next();
        ensure!(node, ir, inner.all(|other| Some(other) == place), "has inputs from different loop frames");
        ensure!(node, ir, place.is_none() || node != *graph.fetch(ir), "takes a value from inside a loop");
        if let Some(enter) = node.cast::<Enter>(ir) {
            let mut outermost = || {
                *by_name.entry(enter.frame_name(ir)).or_insert_with(|| {
                    frames.push((enter.frame_name(ir).into(), Frame::default()));
                    frames.len() - 1
                })
            };
            place = Some(place.map_or_else(|| (outermost(), 1), |(frame, depth)| (frame, depth + 1)));
        }
        let needs_frame = node.is::<Exit>(ir) || node.is::<NextIterationSink>(ir);
        ensure!(node, ir, place.is_some() || !needs_frame, "is in no loop frame");
        let Some((index, depth)) = place else { continue };
        let frame = &mut frames[index].1;
        // A source has no inputs, so it goes with its sink. It must come before the merge that reads it.
        frame.nodes.extend(node.cast::<NextIterationSink>(ir).and_then(|sink| sink.source(ir)).map(View::op));
        frame.nodes.push(node);
        if depth == 1 {
            frame.enters.extend(node.cast::<Enter>(ir));
            frame.exits.extend(node.cast::<Exit>(ir));
            frame.conditions.extend(node.cast::<LoopCond>(ir));
        }
        let depth = depth - usize::from(node.is::<Exit>(ir));
        places.extend((depth > 0).then_some((node, (index, depth))));
    }
    frames.iter_mut().for_each(|(_, frame)| frame.nodes.sort_by_key(|node| !node.is::<NextIterationSource>(ir)));
    Ok(frames)
}

impl Carried {
    fn of(enter: Enter, condition: LoopCond, ir: &Ir) -> Result<Carried, Diagnostic> {
        refuse_references(*enter, ir)?;
        if enter.is_constant(ir) || enter.output(ir).is_unused(ir) {
            return Ok(Carried { enter, merge: None, switch: None, sink: None });
        }
        let merge = enter.output(ir).only_user::<Merge>(ir);
        let back_edge = |merge: Merge| match *split_operands(*merge, ir).0 {
            [a, b] => ir.producer::<NextIterationSource>(if a == enter.output(ir) { b } else { a })?.sink(ir),
            _ => None,
        };
        let (merge, sink) = merge
            .and_then(|merge| Some((merge, back_edge(merge)?)))
            .ok_or_else(|| enter.error(ir, "must be constant, or go only to a merge with a NextIteration"))?;
        ensure!(merge, ir, merge.value_index(ir).is_unused(ir), "of a loop cannot give its index");
        let mut switches = merge.output(ir).users(ir).filter_map(|user| user.cast::<Switch>(ir));
        let switch = switches.find(|switch| switch.predicate(ir) == condition.output(ir));
        Ok(Carried { enter, merge: Some(merge), switch, sink: Some(sink) })
    }

    /// Its value at the start of an iteration.
    fn current(&self, ir: &Ir) -> Value {
        self.merge.map_or(self.enter.output(ir), |merge| merge.output(ir))
    }

    fn nodes(&self, ir: &Ir) -> impl Iterator<Item = Op> + use<> {
        let source = self.sink.and_then(|sink| sink.source(ir)).map(View::op);
        [Some(*self.enter), self.merge.map(View::op), self.switch.map(View::op), source].into_iter().flatten()
    }
}

fn replace(name: Name, frame: &Frame, graph: Graph, functions: &mut Functions, ir: &mut Ir) -> Verdict {
    let [condition] = frame.conditions[..] else {
        return Err(
            frame.enters[0].error(ir, format_args!("starts the loop '{name}', which needs exactly one LoopCond"))
        );
    };
    let carried: Vec<Carried> =
        frame.enters.iter().map(|&it| Carried::of(it, condition, ir)).collect::<Result<_, _>>()?;
    let (cond, body) = parts(frame, &carried, condition, ir)?;
    let ends: Map<Value, usize> =
        carried.iter().enumerate().filter_map(|(index, it)| Some((it.switch?.false_output(ir), index))).collect();
    let end = |exit: &Exit| ends.get(&exit.data(ir)).ok_or_else(|| exit.error(ir, "must take a loop's last value"));
    let exited: Vec<&usize> = frame.exits.iter().map(end).collect::<Result<_, _>>()?;

    ir.cursor_before(graph.fetch(ir));
    ir.set_cursor_location(condition.location(ir));
    let inputs: Vec<Value> = carried.iter().map(|it| dereferenced(it.enter.data(ir), ir)).collect();
    let stem = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    // The graph does not say whether the variables keep their shapes.
    let new = tf::While::new(&inputs)
        .cond(cond.extract(format!("{stem}_cond"), functions, ir))
        .body(body.extract(format!("{stem}_body"), functions, ir))
        .is_stateless(cond.is_stateless(ir) && body.is_stateless(ir))
        .parallel_iterations(frame.enters[0].parallel_iterations(ir).max(1))
        .shape_invariant(true)
        .results(Vec::from_iter(body.args.iter().map(|&(ty, _)| ty)));
    let controls = distinct(frame.enters.iter().flat_map(|enter| enter.control_inputs(ir).to_vec()));
    let island = in_island(new, &controls, ir);
    for (exit, &index) in frame.exits.iter().zip(exited) {
        substitute(exit.output(ir), island.outputs(ir)[index], ir);
        ir.replace_all_uses(control_of(**exit, ir), island.control(ir));
    }
    frame.nodes.iter().rev().for_each(|&node| _ = ir.erase(node));
    Ok(())
}

/// The condition and the body.
fn parts(frame: &Frame, carried: &[Carried], condition: LoopCond, ir: &Ir) -> Result<(Part, Part), Diagnostic> {
    let mut boundary: Set<Op> = carried.iter().flat_map(|it| it.nodes(ir)).collect();
    boundary.insert(*condition);
    let controls = |node: Op| split_operands(node, ir).1.to_vec();
    let part = |is_body: bool, results: Vec<Value>, waiting: Vec<Op>| {
        let arg = |it: &Carried| {
            let in_body = it.switch.filter(|_| is_body).map(|switch| switch.true_output(ir));
            (tf_type::drop_ref(it.current(ir).ty(ir)), [it.current(ir)].into_iter().chain(in_body).collect())
        };
        let fetches = [results, distinct(waiting.into_iter().flat_map(controls))].concat();
        let part = Part { nodes: Vec::new(), args: carried.iter().map(arg).collect(), fetches };
        with_needed_nodes(part, frame, &boundary, ir)
    };
    let switches = carried.iter().filter_map(|it| it.switch.map(View::op));
    let waiting = [*condition].into_iter().chain(switches).chain(frame.exits.iter().map(|exit| **exit)).collect();
    let cond = part(false, vec![condition.input(ir)], waiting)?;
    let next = carried.iter().map(|it| it.sink.map_or(it.current(ir), |sink| sink.input(ir))).collect();
    let body = part(true, next, carried.iter().filter_map(|it| it.sink.map(View::op)).collect())?;

    let in_cond: Set<Op> = cond.nodes.iter().copied().collect();
    let shared =
        Part { nodes: body.nodes.iter().copied().filter(|it| in_cond.contains(it)).collect(), ..Part::default() };
    ensure!(condition, ir, shared.is_stateless(ir), "shares a node that has effects with the body of its loop");
    Ok((cond, body))
}

/// Adds to `part` the nodes of the frame that its fetches depend on, as far as the boundary.
fn with_needed_nodes(mut part: Part, frame: &Frame, boundary: &Set<Op>, ir: &Ir) -> Result<Part, Diagnostic> {
    let given: Set<Value> = part.args.iter().flat_map(|(_, values)| values.iter().copied()).collect();
    let (members, mut needed) = (Set::<Op>::from_iter(frame.nodes.iter().copied()), Set::new());
    let mut pending = part.fetches.clone();
    while let Some(value) = pending.pop() {
        let node = value.defining_op(ir).filter(|node| members.contains(node) && !boundary.contains(node));
        let Some(node) = node else {
            if given.contains(&value) || is_control(value, ir) {
                continue;
            }
            return Err(Diagnostic::error(
                value.location(ir),
                "a loop uses this value, which is not one that it carries",
            ));
        };
        let sink = node.cast::<NextIterationSource>(ir).and_then(|source| source.sink(ir));
        for node in [node].into_iter().chain(sink.map(View::op)).filter(|&node| needed.insert(node)) {
            pending.extend(node.operands(ir).iter().copied().chain(node.captures(ir)));
        }
    }
    part.nodes = frame.nodes.iter().copied().filter(|node| needed.contains(node)).collect();
    Ok(part)
}
