//! Moving each stream into a function of its own, with the ops that start it and that wait.

use relit_analysis::outline::outline;
use relit_core_dialects::func;
use relit_ir::def::RESULT_SEGMENTS;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{mlrt, tf_mlrt};
use relit_tensorflow_dialects::tf;

use super::crossings::{Crossing, Crossings};
use super::is_copied;
use crate::streams::{self, Streams};

/// A stream while it is being filled.
struct Thread {
    /// Its ops go before this return.
    exit: Op,
    /// What it has in place of the values that it awaited or copied.
    own: Mapping,
    /// The streams that it has started, each with the op that did.
    children: Vec<(usize, mlrt::Async)>,
}

/// The two ends of a crossing.
#[derive(Clone, Copy)]
struct Ends {
    promise: Value,
    future: Value,
}

struct Division<'a> {
    crossings: &'a Crossings,
    threads: Vec<Thread>,
    ends: Map<Crossing, Ends>,
    /// The streams that start after each op.
    forks: Map<Option<Op>, Vec<usize>>,
}

/// `ops` are all of `function` that are not copied, and end with its return.
pub fn divide(
    function: Function,
    ops: &[Op],
    streams: &Streams,
    crossings: &Crossings,
    symbols: &mut SymbolInserter,
    ir: &mut Ir,
) {
    let Some((&exit, body)) = ops.split_last() else { return };
    let copied: Vec<Op> = function.children(ir).filter(|&op| is_copied(op, ir)).collect();
    ir.cursor_before(exit);
    ir.set_cursor_location(function.location(ir));
    let mut division = Division::new(exit, streams, crossings, ir);
    division.start_streams(None, streams::ROOT, ir);
    for &op in body {
        let stream = streams.of(op).expect("each op has a stream");
        division.receive(op, stream, ir);
        ir.move_op(op, Place::Before(division.threads[stream].exit));
        division.send(op, ir);
        division.start_streams(Some(op), stream, ir);
    }
    division.receive(exit, streams::ROOT, ir);
    copied.into_iter().for_each(|op| _ = ir.erase(op));
    division.make_functions(function, symbols, ir);
}

/// Makes the promises and futures of `crossings` with one op, at the cursor.
fn allocate(new: impl Build, crossings: &[Crossing], ir: &mut Ir) -> Vec<(Crossing, Ends)> {
    let count = crossings.len();
    if count == 0 {
        return Vec::new();
    }
    let new = new.results(vec![mlrt::promise(); count]).results(vec![mlrt::future(); count]);
    let op = new.untyped().attr(RESULT_SEGMENTS, Attr::i32_array(&[count as i64; 2])).insert(ir);
    let (promises, futures) = op.results(ir).split_at(count);
    let ends = promises.iter().zip(futures).map(|(&promise, &future)| Ends { promise, future });
    crossings.iter().copied().zip(ends).collect()
}

/// Makes `value` again at the cursor. Of several stored values, it fetches just that one.
fn copy(value: Value, producer: Op, ir: &mut Ir) -> Value {
    let mut new = NewOp::new(producer.def(ir)).at(producer.location(ir)).attrs(producer.attrs(ir));
    if producer.is::<tf::TfrtGetResource>(ir) {
        for attr in producer.attrs(ir).iter().filter(|attr| producer.def(ir).attr(&attr.name).is_some()) {
            let own = attr.value.as_array().and_then(|list| list.get(value.index(ir)));
            new = new.attr(&attr.name, Attr::array(own.copied()));
        }
    }
    new.result(value.ty(ir)).value(ir)
}

impl<'a> Division<'a> {
    fn new(exit: Op, streams: &Streams, crossings: &'a Crossings, ir: &mut Ir) -> Division<'a> {
        let (tensors, signals): (Vec<Crossing>, Vec<Crossing>) =
            crossings.all.iter().partition(|crossing| matches!(crossing, Crossing::Tensor(_)));
        let mut ends = allocate(tf_mlrt::AllocateFutures::new().num_futures(tensors.len() as i64), &tensors, ir);
        ends.extend(allocate(mlrt::AllocateControlFutures::new().num(signals.len() as i64), &signals, ir));
        let (mut exits, mut forks) = (vec![exit], Map::<_, Vec<usize>>::new());
        for (stream, fork) in (0..streams.count()).filter_map(|stream| Some((stream, streams.fork(stream)?))) {
            forks.entry(fork.after).or_default().push(stream);
            let region = ir.new_region();
            let block = ir.add_block(region, &[]);
            exits.push(ir.at(Place::End(block), |ir| *func::Return::new([]).insert(ir)));
        }
        let threads = exits.into_iter().map(|exit| Thread { exit, own: Mapping::new(), children: Vec::new() });
        Division { crossings, threads: threads.collect(), ends: ends.into_iter().collect(), forks }
    }

    /// Gets all that `op` needs, at the end of `stream`, and leaves the cursor there.
    fn receive(&mut self, op: Op, stream: usize, ir: &mut Ir) {
        let thread = &mut self.threads[stream];
        ir.cursor_before(thread.exit);
        ir.set_cursor_location(op.location(ir));
        for crossing in self.crossings.waits.get(&op).into_iter().flatten() {
            let future = self.ends[crossing].future;
            match *crossing {
                Crossing::Signal(_) => _ = mlrt::AwaitControl::new(future).insert(ir),
                Crossing::Tensor(it) => {
                    thread.own.insert(it, tf_mlrt::TfAwait::new(future).result(it.ty(ir)).value(ir))
                }
            }
        }
        for operand in op.walk::<Op>(ir).into_iter().flat_map(|it| it.operand_uses(ir)).collect::<Vec<_>>() {
            let value = operand.value(ir);
            let constant = value.defining_op(ir).filter(|&it| is_copied(it, ir) && it.block(ir) == op.block(ir));
            if let Some(constant) = constant.filter(|_| thread.own.get(value).is_none()) {
                thread.own.insert(value, copy(value, constant, ir));
            }
            if let Some(own) = thread.own.get(value) {
                ir.set_use(operand, own);
            }
        }
    }

    /// Fulfils the promises that wait for `op`, at the cursor.
    fn send(&self, op: Op, ir: &mut Ir) {
        for result in op.results(ir).to_vec() {
            if let Some(ends) = self.ends.get(&Crossing::Tensor(result)) {
                tf_mlrt::TfPromise::new(ends.promise, result).insert(ir);
            }
        }
        if let Some(ends) = self.ends.get(&Crossing::Signal(op)) {
            mlrt::PromiseControl::new(ends.promise).insert(ir);
        }
    }

    /// Starts the streams that fork `after` an op, at the cursor. The ops get their functions and arguments later.
    fn start_streams(&mut self, after: Option<Op>, parent: usize, ir: &mut Ir) {
        for stream in self.forks.remove(&after).unwrap_or_default() {
            let start = mlrt::Async::new([]).result(mlrt::async_handle()).insert(ir);
            self.threads[parent].children.push((stream, start));
        }
    }

    /// Where each end goes among a function's arguments, after the plain ones: futures, and then promises.
    fn argument_order(&self) -> Map<Value, usize> {
        let mut crossings = self.crossings.all.clone();
        crossings.sort_by_key(|crossing| matches!(crossing, Crossing::Signal(_)));
        let ends = crossings.iter().map(|crossing| self.ends[crossing]);
        ends.clone().map(|it| it.future).chain(ends.map(|it| it.promise)).zip(0..).collect()
    }

    /// Outlines the streams, the last to start first, so that a parent hands on what its children need.
    fn make_functions(self, function: Function, symbols: &mut SymbolInserter, ir: &mut Ir) {
        let (order, mut starts) = (self.argument_order(), Map::new());
        for thread in &self.threads {
            ir.cursor_before(thread.exit);
            for &(stream, start) in &thread.children {
                mlrt::AwaitHandle::new(start.handle(ir)).insert(ir);
                starts.insert(stream, start);
            }
        }
        for (stream, thread) in self.threads.iter().enumerate().rev() {
            let (Some(&start), Some(region)) = (starts.get(&stream), thread.exit.parent_region(ir)) else { continue };
            let mut arguments = region.captures(ir);
            arguments.sort_by_key(|argument| order.get(argument));
            ir.set_cursor_location(function.location(ir));
            let name = format!("{}_stream_{}", function.sym_name(ir), self.crossings.ranks[stream]);
            let outlined = outline(ir, region, name, &arguments);
            let name = symbols.insert(ir, outlined, Some(Place::Before(*function)));
            start.set_callee(ir, Attr::symbol(name));
            ir.set_operands(start, arguments);
        }
    }
}
