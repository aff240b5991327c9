//! Structured control flow: how control and values move between an op and its regions, and which ops are loops.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{Attr, Flags, Ir, Op, Region, Type, Use, Value, Verdict};

/// An op that passes control to its regions. A definition file attaches it with the family `RegionBranchWith`.
pub struct RegionBranch {
    /// Where control may go from `from`, which is the op itself or one of its [exits](Op::region_exits).
    /// `constants` has the known values of the operands of `from`, and may be empty.
    pub edges: fn(op: Op, &Ir, from: Op, constants: &[Option<Attr>]) -> Edges,
    /// Whether a value of the first type may arrive as one of the second.
    pub compatible: fn(Type, Type) -> bool,
    /// No region runs more than once each time the op does, so work may move into them.
    pub runs_regions_once: bool,
}

impl RegionBranch {
    pub const fn new(edges: fn(Op, &Ir, Op, &[Option<Attr>]) -> Edges) -> RegionBranch {
        RegionBranch { edges, compatible: |from, to| from == to, runs_regions_once: false }
    }

    /// Runs each region at most once.
    pub const fn once(self) -> RegionBranch {
        RegionBranch { runs_regions_once: true, ..self }
    }

    pub const fn with_compatible(self, compatible: fn(Type, Type) -> bool) -> RegionBranch {
        RegionBranch { compatible, ..self }
    }
}

/// On a terminator that is not return-like: it too hands control to the [`RegionBranch`] around it.
pub struct ExitsRegion;

pub type Edges = SmallVec<[Edge; 2]>;

/// One way for control to go, and the values that go with it.
#[derive(Clone)]
pub struct Edge {
    /// The op or terminator that control leaves.
    pub from: Op,
    /// The region that it enters, or `None` for the point after the op.
    pub to: Option<Region>,
    /// The operands of `from` that are passed on.
    pub operands: Range<usize>,
    /// The arguments of the region, or the results of the op, that receive them.
    pub inputs: Range<usize>,
}

impl Edge {
    /// Passes all operands of `from` to all arguments of `region`.
    pub fn enter(ir: &Ir, from: Op, region: Region) -> Edge {
        Edge { from, to: Some(region), operands: 0..from.operands(ir).len(), inputs: 0..region.args(ir).len() }
    }

    /// Passes all operands of `from` to all results of `op`.
    pub fn leave(ir: &Ir, from: Op, op: Op) -> Edge {
        Edge { from, to: None, operands: 0..from.operands(ir).len(), inputs: 0..op.results(ir).len() }
    }

    /// Does not pass on the first `count` operands, such as a condition.
    pub fn skip_operands(self, count: usize) -> Edge {
        Edge { operands: count.min(self.operands.end)..self.operands.end, ..self }
    }

    /// The op itself provides the first `count` inputs, such as an induction variable.
    pub fn skip_inputs(self, count: usize) -> Edge {
        Edge { inputs: count.min(self.inputs.end)..self.inputs.end, ..self }
    }

    pub fn without_values(self) -> Edge {
        Edge { operands: 0..0, inputs: 0..0, ..self }
    }

    /// All arguments or results at the far end, whether they receive an operand or not.
    pub fn target_values<'a>(&self, ir: &'a Ir, op: Op) -> &'a [Value] {
        self.to.map_or(op.results(ir), |region| region.args(ir))
    }

    /// Each operand that is passed on, with the input that receives it.
    pub fn flows(&self, ir: &Ir, op: Op) -> impl Iterator<Item = (Use, Value)> {
        let operands = self.from.operand_uses(ir).skip(self.operands.start).take(self.operands.len());
        operands.zip(self.target_values(ir, op)[self.inputs.clone()].iter().copied())
    }
}

/// An op that runs some of its regions repeatedly. What is the same in every iteration may move out, to just before it.
pub struct LoopLike {
    /// The regions that code may be hoisted from.
    pub regions: &'static [usize],
    /// Whether a value that the loop uses is available before it.
    pub is_defined_outside: fn(Op, &Ir, Value) -> bool,
}

impl LoopLike {
    pub const fn over(regions: &'static [usize]) -> LoopLike {
        LoopLike { regions, is_defined_outside: |op, ir, value| !op.defines_inside(ir, value) }
    }
}

impl Op {
    /// Whether `value` is defined in one of the op's regions, at any depth.
    pub fn defines_inside(self, ir: &Ir, value: Value) -> bool {
        value.region(ir).and_then(|region| region.parent(ir)).is_some_and(|owner| self.contains(ir, owner))
    }

    /// Whether this terminator hands control to the op around it.
    pub fn is_region_exit(self, ir: &Ir) -> bool {
        self.has(ir, Flags::RETURN_LIKE) || self.interface::<ExitsRegion>(ir).is_some()
    }

    /// The terminators in its regions that hand control back to it.
    pub fn region_exits(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let blocks = self.regions(ir).iter().flat_map(|region| region.blocks(ir));
        blocks.filter_map(|block| block.last_op(ir)).filter(|last| last.is_region_exit(ir))
    }

    /// Every edge of a [`RegionBranch`], those from the op itself first. Other ops have none.
    pub fn region_edges(self, ir: &Ir) -> impl Iterator<Item = Edge> {
        self.interface::<RegionBranch>(ir).into_iter().flat_map(move |branch| {
            let sources = std::iter::once(self).chain(self.region_exits(ir));
            sources.flat_map(move |from| (branch.edges)(self, ir, from, &[]))
        })
    }
}

/// Along each edge, the operands fit the inputs that receive them.
pub fn verify_edges(op: Op, ir: &Ir) -> Verdict {
    let Some(branch) = op.interface::<RegionBranch>(ir) else { return Ok(()) };
    for edge in op.region_edges(ir) {
        let describe = |region: Option<Region>, otherwise: &str| {
            region.map_or(otherwise.to_owned(), |region| format!("Region #{}", region.index(ir)))
        };
        let name = || {
            let from = describe(edge.from.parent_region(ir).filter(|_| edge.from != op), "parent operands");
            format!("control flow edge from {from} to {}", describe(edge.to, "parent results"))
        };
        let (given, needed) = (edge.operands.len(), edge.inputs.len());
        crate::ensure!(
            op,
            ir,
            given == needed,
            "region {}: source has {given} operands, but target successor needs {needed}",
            name()
        );
        for (index, (operand, input)) in edge.flows(ir, op).enumerate() {
            let (given, needed) = (operand.value(ir).ty(ir), input.ty(ir));
            crate::ensure!(
                op,
                ir,
                (branch.compatible)(given, needed),
                "along {}: source type #{index} '{given}' should match input type #{index} '{needed}'",
                name()
            );
        }
    }
    Ok(())
}
