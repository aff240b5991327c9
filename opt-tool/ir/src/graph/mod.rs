//! The mutable half of the IR: ops, values, blocks and regions in one arena.
//!
//! A slot is never reused, so a stale handle finds an erased op, never a different one.

mod block;
mod build;
mod clone;
mod edit_blocks;
mod edit_ops;
mod edit_uses;
mod extract;
mod merge;
mod observe;
mod op;
mod table;
mod value;

use std::num::NonZeroU32;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

pub use build::OpSpec;
pub use clone::Mapping;
pub use merge::Shift;
pub use observe::RewriteObserver;
use smallvec::SmallVec;
pub use table::IdTable;

use crate::def::Registry;
use crate::values::Hold;
use crate::{Diagnostic, Location, Map, Name, NamedAttr, OpDef, Type};

/// What a pattern returns: `Some(())` if it changed the IR. `None` lets `?` say "does not match".
pub type Rewrite = Option<()>;

/// With `?`, makes a pattern give up unless `condition` holds.
#[inline]
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(NonZeroU32);

        impl $name {
            #[inline]
            fn at(index: usize) -> $name {
                $name(u32::try_from(index + 1).ok().and_then(NonZeroU32::new).expect("the IR has under 2^32 parts"))
            }

            /// A small number that no other handle of this type in the same [`Ir`] has, for side tables.
            #[inline]
            pub fn id(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

handles! {
    /// An operation.
    Op;
    /// An op's result or a block's argument.
    Value;
    /// One operand of one op. It is valid until that op's number of operands changes.
    Use;
    Block;
    Region;
}

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Op(Op),
    Block(Block),
    /// Nothing yet: a placeholder for a value that is used before it is defined.
    Nothing,
}

/// A position between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Before(Op),
    After(Op),
    Start(Block),
    End(Block),
}

/// A stretch of one of the pools.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    #[inline]
    fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Span {
        let span = Span { start: pool.len() as u32, len: items.len() as u32 };
        pool.extend_from_slice(items);
        span
    }
}

struct OpData {
    def: &'static OpDef,
    location: Location,
    /// Grows along the block, so that "is before" is one comparison.
    order: u64,
    block: Option<Block>,
    previous: Option<Op>,
    next: Option<Op>,
    operands: Span,
    operand_capacity: u32,
    results: Span,
    attrs: Span,
    regions: Span,
    successors: Span,
    erased: bool,
    marked: bool,
}

struct ValueData {
    ty: Type,
    owner: Owner,
    index: u32,
    /// New uses go to the head, as in MLIR: the order of uses decides what the greedy driver does first.
    first_use: Option<Use>,
}

#[derive(Clone, Copy)]
struct UseData {
    user: Op,
    previous: Option<Use>,
    next: Option<Use>,
}

#[derive(Default)]
struct BlockData {
    region: Option<Region>,
    previous: Option<Block>,
    next: Option<Block>,
    first_op: Option<Op>,
    last_op: Option<Op>,
    args: Vec<Value>,
    arg_locations: Vec<Location>,
    /// The terminators that name this block, each with the successor's index. The newest is last.
    incoming: Vec<(Op, u32)>,
}

#[derive(Default)]
struct RegionData {
    parent: Option<Op>,
    first_block: Option<Block>,
    last_block: Option<Block>,
}

/// The arena that holds a module, and the rewriter that changes it.
///
/// New ops go where the cursor is, and take its location. Every change goes through a method here, so the greedy
/// driver learns what to revisit without a pattern having to say.
pub struct Ir {
    registry: Registry,
    ops: Vec<OpData>,
    values: Vec<ValueData>,
    /// `value_ids[i]` is value `i`, so that an op's consecutive results are a slice.
    value_ids: Vec<Value>,
    /// The value of each use. Parallel to `uses`.
    operands: Vec<Value>,
    uses: Vec<UseData>,
    attrs: Vec<NamedAttr>,
    blocks: Vec<BlockData>,
    regions: Vec<RegionData>,
    region_lists: Vec<Region>,
    successor_lists: Vec<Block>,
    /// The ops with a `sym_name`, by block and name. There are several only while the IR is invalid.
    pub(crate) symbols: Map<(Block, Name), SmallVec<[Op; 1]>>,
    /// The block that new ops go into, and the op that they go before.
    cursor: Option<(Block, Option<Op>)>,
    cursor_location: Location,
    touched: Option<Vec<Op>>,
    revision: u64,
    has_branches: bool,
    upstream_faults: bool,
    reported: Mutex<Vec<Diagnostic>>,
    erased_count: usize,
    /// Keeps alive the large constants that its ops had when they were last looked for.
    held: Vec<Hold>,
    observer: Option<Box<dyn RewriteObserver>>,
    /// For the observer: the ops that have changed or gone since it was last called.
    journal: Option<Vec<Op>>,
    /// In an arena of extracted ops, how many of the first blocks stand for ones that have been left behind.
    absent_blocks: usize,
    missed_absent: AtomicBool,
}

impl Ir {
    pub fn new(registry: Registry) -> Ir {
        Ir {
            registry,
            ops: Vec::new(),
            values: Vec::new(),
            value_ids: Vec::new(),
            operands: Vec::new(),
            uses: Vec::new(),
            attrs: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            region_lists: Vec::new(),
            successor_lists: Vec::new(),
            symbols: Map::new(),
            cursor: None,
            cursor_location: Location::unknown(),
            touched: None,
            revision: 0,
            has_branches: false,
            upstream_faults: false,
            reported: Mutex::default(),
            erased_count: 0,
            held: Vec::new(),
            observer: None,
            journal: None,
            absent_blocks: 0,
            missed_absent: AtomicBool::new(false),
        }
    }

    /// An arena without ops that has the settings of this one.
    pub fn sibling(&self) -> Ir {
        Ir { upstream_faults: self.upstream_faults, ..Ir::new(self.registry) }
    }

    pub fn registry(&self) -> Registry {
        self.registry
    }

    /// Turns the rewrites that [`upstream_fault!`](crate::upstream_fault) marks on or off.
    pub fn set_upstream_faults(&mut self, on: bool) {
        self.upstream_faults = on;
    }

    /// For handing the setting on to another `Ir`. A rewrite asks through [`upstream_fault!`](crate::upstream_fault).
    pub fn has_upstream_faults(&self) -> bool {
        self.upstream_faults
    }

    /// One more than the largest [`Op::id`] so far.
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// How many ops have not been erased.
    pub fn op_count(&self) -> usize {
        self.ops.len() - self.erased_count
    }

    /// The ops made since [`Ir::op_capacity`] was `capacity`, oldest first, erased ones too.
    pub fn ops_since(&self, capacity: usize) -> impl Iterator<Item = Op> + use<> {
        (capacity..self.ops.len()).map(Op::at)
    }

    /// One more than the largest [`Value::id`] so far.
    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }

    /// Whether any value or op, erased or not, has a type or attribute that prints through an alias.
    pub fn may_need_aliases(&self) -> bool {
        self.values.iter().any(|value| crate::Entity::Type(value.ty).may_have_alias())
            || self.attrs.iter().any(|attr| crate::Entity::Attr(attr.value).may_have_alias())
    }

    /// Holds the large constants that its ops have now, and lets go of any others.
    pub(crate) fn hold_constants(&mut self) {
        let attrs = self.ops.iter().filter(|op| !op.erased).flat_map(|op| &self.attrs[op.attrs.range()]);
        self.held = attrs.filter_map(|attr| Hold::new(attr.value)).collect();
    }

    /// Whether any region has ever had a second block. Most modules never do, and need no search for one.
    pub fn may_have_branches(&self) -> bool {
        self.has_branches
    }

    /// A number that grows with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Emits a warning, a remark, or an error that does not by itself stop the pass.
    pub fn report(&self, diagnostic: Diagnostic) {
        self.reported.lock().expect("reporting does not panic").extend(diagnostic.into_sequence());
    }

    pub fn has_reported(&self) -> bool {
        !self.reported.lock().expect("reporting does not panic").is_empty()
    }

    pub fn take_reported(&mut self) -> Vec<Diagnostic> {
        std::mem::take(self.reported.get_mut().expect("reporting does not panic"))
    }

    /// Starts (`Some`) or stops the log of ops that changes may have made simpler. Returns the log so far.
    pub fn swap_touched(&mut self, log: Option<Vec<Op>>) -> Option<Vec<Op>> {
        std::mem::replace(&mut self.touched, log)
    }

    /// Notes that `op` is worth another look. Every editing method does this by itself.
    #[inline]
    pub fn touch(&mut self, op: Op) {
        self.revision += 1;
        if let Some(touched) = &mut self.touched {
            touched.push(op);
        }
        self.note_in_journal(op);
    }

    /// Sets a scratch bit that saves a traversal a set of its own, and returns what it was.
    /// Whoever sets it clears it before others run.
    #[inline]
    pub fn swap_mark(&mut self, op: Op, marked: bool) -> bool {
        std::mem::replace(&mut self.op_mut(op).marked, marked)
    }

    #[inline]
    fn op(&self, op: Op) -> &OpData {
        &self.ops[op.id()]
    }

    #[inline]
    fn op_mut(&mut self, op: Op) -> &mut OpData {
        &mut self.ops[op.id()]
    }

    #[inline]
    fn block(&self, block: Block) -> &BlockData {
        &self.blocks[block.id()]
    }

    #[inline]
    fn block_mut(&mut self, block: Block) -> &mut BlockData {
        self.revision += 1;
        &mut self.blocks[block.id()]
    }

    #[inline]
    fn new_value(&mut self, ty: Type, owner: Owner, index: usize) -> Value {
        let value = Value::at(self.values.len());
        self.values.push(ValueData { ty, owner, index: index as u32, first_use: None });
        self.value_ids.push(value);
        value
    }

    /// A value that nothing defines. Its uses must be replaced before the IR is valid.
    pub fn placeholder(&mut self, ty: Type) -> Value {
        self.new_value(ty, Owner::Nothing, 0)
    }
}
