//! What one stream must wait for from another.

use relit_analysis::SideEffects;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::mlrt::may_block;
use crate::streams::{self, ROOT, Streams};

/// What a future stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Crossing {
    Tensor(Value),
    /// That an op has had its side effects.
    Signal(Op),
}

pub struct Crossings {
    /// What each op waits for that no earlier op of its stream has.
    pub waits: Map<Op, Vec<Crossing>>,
    /// Each crossing once, by the rank of the first stream that waits for it. The root comes last.
    pub all: Vec<Crossing>,
    /// The number in the name of each stream's function. They count up from the end of the block.
    pub ranks: Vec<usize>,
}

impl Crossings {
    /// `None` if a value would have to cross that no future can hold.
    pub fn find(ops: &[Op], streams: &Streams, effects: &SideEffects, ir: &Ir) -> Option<Crossings> {
        let (mut waits, mut awaited) = (Map::<Op, Vec<Crossing>>::new(), Set::new());
        let (mut by_stream, mut order) = (vec![Vec::new(); streams.count()], Order { effects, skipped: Map::new() });
        for &op in ops {
            let stream = streams.of(op)?;
            let is_late = |input: &Value| input.defining_op(ir).is_some_and(|it| !streams.has_run(it, stream, ir));
            let tensors: Vec<Value> = streams::inputs(op, ir).filter(is_late).collect();
            require(tensors.iter().all(|tensor| fits_future(tensor.ty(ir))))?;
            // A kernel that may block is still running when its thread starts another.
            let is_unfinished = |&earlier: &Op| {
                !streams.has_run(earlier, stream, ir) || may_block(earlier, ir) && streams.of(earlier) != Some(stream)
            };
            let signals = order.predecessors(op, ir).into_iter().filter(is_unfinished).map(Crossing::Signal);
            for crossing in signals.chain(tensors.into_iter().map(Crossing::Tensor)) {
                if awaited.insert((stream, crossing)) {
                    waits.entry(op).or_default().push(crossing);
                    by_stream[stream].push(crossing);
                }
            }
        }
        let mut ranked: Vec<usize> = by_last_op(ops, streams);
        let mut ranks = vec![0; streams.count()];
        ranked.iter().enumerate().for_each(|(rank, &stream)| ranks[stream] = rank);
        ranked.retain(|&stream| stream != ROOT);
        let mut seen = Set::new();
        let all = ranked.into_iter().chain([ROOT]).flat_map(|stream| by_stream[stream].iter().copied());
        Some(Crossings { waits, all: all.filter(|&crossing| seen.insert(crossing)).collect(), ranks })
    }
}

/// The streams by their last ops, latest first.
fn by_last_op(ops: &[Op], streams: &Streams) -> Vec<usize> {
    let mut seen = Set::new();
    ops.iter().rev().filter_map(|&op| streams.of(op)).filter(|&stream| seen.insert(stream)).collect()
}

fn fits_future(ty: Type) -> bool {
    ty.is_tensor() && tf_type::is_dtype(ty.element())
}

/// The order of side effects, asked for op by op.
struct Order<'a> {
    effects: &'a SideEffects,
    /// The ops that take no part in it, each with those that it would have followed.
    skipped: Map<Op, Vec<Op>>,
}

impl Order<'_> {
    fn predecessors(&mut self, op: Op, ir: &Ir) -> Vec<Op> {
        let own = self.effects.predecessors(op).iter();
        let all = own.flat_map(|it| self.skipped.get(it).map_or(std::slice::from_ref(it), Vec::as_slice));
        let all = all.copied().collect();
        if op.is::<tf::Assert>(ir)
            && upstream_fault!(
                ir,
                "assertion-runs-beside",
                "The side effects after a tf.Assert do not wait for it, and so happen although it fails"
            )
        {
            self.skipped.insert(op, all);
            return Vec::new();
        }
        all
    }
}
