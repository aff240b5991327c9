//! Whether two ops or regions compute the same, whatever their locations and the names of their values.

use std::hash::{BuildHasher, Hash, Hasher};

use smallvec::SmallVec;

use crate::{Block, Flags, Ir, Map, Op, Region, Value};

/// What the comparison has paired up so far. Anything else is equal only to itself.
#[derive(Default)]
struct Pairs {
    values: Map<Value, Value>,
    blocks: Map<Block, Block>,
}

impl Op {
    /// Equal for [equivalent](Op::is_equivalent) ops.
    pub fn structural_hash(self, ir: &Ir) -> u64 {
        let state = foldhash::fast::FixedState::default();
        let mut hasher = state.build_hasher();
        (self.def(ir), self.attrs(ir)).hash(&mut hasher);
        self.results(ir).iter().for_each(|result| result.ty(ir).hash(&mut hasher));
        if self.has(ir, Flags::COMMUTATIVE) {
            hasher
                .write_u64(self.operands(ir).iter().fold(0, |sum, operand| sum.wrapping_add(state.hash_one(operand))));
        } else {
            self.operands(ir).iter().for_each(|operand| operand.hash(&mut hasher));
        }
        self.hash_inside(ir, &mut hasher);
        hasher.finish()
    }

    /// Ops with regions often differ only inside, as conditionals on one condition do. A sample tells most apart.
    fn hash_inside(self, ir: &Ir, hasher: &mut impl Hasher) {
        const SAMPLED_OPS: usize = 32;
        let (mut pending, mut sampled) = (SmallVec::<[Region; 4]>::from(self.regions(ir)), 0);
        while let Some(region) = pending.pop() {
            for op in region.ops(ir).take(SAMPLED_OPS - sampled) {
                (op.def(ir), op.attrs(ir)).hash(hasher);
                let captured = op.operands(ir).iter().filter(|&&value| !self.defines_inside(ir, value));
                captured.for_each(|value| value.hash(hasher));
                pending.extend_from_slice(op.regions(ir));
                sampled += 1;
            }
        }
    }

    /// Whether it has the kind, attributes and result types of `other`, and as many of all other parts.
    pub fn has_same_signature(self, ir: &Ir, other: Op) -> bool {
        let counts = |op: Op| (op.operands(ir).len(), op.regions(ir).len(), op.successors(ir).len());
        let types = |op: Op| op.results(ir).iter().map(|result| result.ty(ir));
        self.def(ir) == other.def(ir)
            && counts(self) == counts(other)
            && self.attrs(ir) == other.attrs(ir)
            && types(self).eq(types(other))
    }

    /// Whether it also has the same operands (in any order, if it commutes) and equivalent regions.
    /// As in MLIR, the ops in those regions do not commute.
    pub fn is_equivalent(self, ir: &Ir, other: Op) -> bool {
        let sorted = |op: Op| {
            let mut operands = op.operands(ir).to_vec();
            operands.sort_unstable();
            operands
        };
        (self.operands(ir) == other.operands(ir) || self.has(ir, Flags::COMMUTATIVE) && sorted(self) == sorted(other))
            && Pairs::default().ops_but_for_operands(ir, self, other)
    }
}

impl Region {
    pub fn is_equivalent(self, ir: &Ir, other: Region) -> bool {
        Pairs::default().regions(ir, self, other)
    }
}

impl Pairs {
    fn ops(&mut self, ir: &Ir, a: Op, b: Op) -> bool {
        a.operands(ir).iter().map(|value| self.values.get(value).unwrap_or(value)).eq(b.operands(ir))
            && self.ops_but_for_operands(ir, a, b)
    }

    fn ops_but_for_operands(&mut self, ir: &Ir, a: Op, b: Op) -> bool {
        a.has_same_signature(ir, b)
            && a.successors(ir).iter().map(|block| self.blocks.get(block).unwrap_or(block)).eq(b.successors(ir))
            && a.regions(ir).iter().zip(b.regions(ir)).all(|(&a, &b)| self.regions(ir, a, b))
    }

    fn regions(&mut self, ir: &Ir, a: Region, b: Region) -> bool {
        let outline = |region: Region| region.blocks(ir).map(|block| (block.arg_types(ir), block.ops(ir).count()));
        if !outline(a).eq(outline(b)) {
            return false;
        }
        for (a, b) in a.blocks(ir).zip(b.blocks(ir)) {
            self.blocks.insert(a, b);
            self.values.extend(a.args(ir).iter().copied().zip(b.args(ir).iter().copied()));
        }
        for (a, b) in a.ops(ir).zip(b.ops(ir)) {
            self.values.extend(a.results(ir).iter().copied().zip(b.results(ir).iter().copied()));
        }
        a.ops(ir).zip(b.ops(ir)).all(|(a, b)| self.ops(ir, a, b))
    }
}
