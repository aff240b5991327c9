//! Turning attributes into constant ops, and keeping just one of each at the top of its region.

use relit_ir::{Attr, Block, Dialect, Flags, Ir, Location, Map, Op, Place, Set, Type, Value};

/// On a dialect: makes, at the cursor, an op that yields this constant with this type.
pub struct Materialize(pub fn(&mut Ir, Attr, Type) -> Option<Value>);

/// On an op: constants in its regions are not hoisted out of them.
pub struct KeepsConstants;

pub fn materialize(ir: &mut Ir, dialect: &Dialect, constant: Attr, ty: Type) -> Option<Value> {
    dialect.interfaces.get::<Materialize>()?.0(ir, constant, ty)
}

/// The one constant op for each value, type and dialect in each region that keeps its own.
#[derive(Default)]
pub struct ConstantPool {
    known: Map<(Block, Option<&'static Dialect>, Attr, Type), Op>,
    owned: Set<Op>,
}

/// The entry block to which the constants used in `block` are hoisted.
fn home_of(ir: &Ir, mut block: Block) -> Block {
    while let Some(parent) = block.parent(ir) {
        let keeps =
            parent.might_have(ir, Flags::ISOLATED_FROM_ABOVE) || parent.interface::<KeepsConstants>(ir).is_some();
        match parent.block(ir) {
            Some(outer) if !keeps => block = outer,
            _ => break,
        }
    }
    block.region(ir).and_then(|region| region.entry(ir)).unwrap_or(block)
}

impl ConstantPool {
    /// Takes in a constant op: replaces it with an equal one and returns false, or hoists it and returns true.
    /// An op that moves or is shared loses its location, which would mislead.
    pub fn adopt(&mut self, ir: &mut Ir, op: Op, constant: Attr) -> bool {
        let Some(block) = op.block(ir) else { return true };
        let home = home_of(ir, block);
        let first = *self.known.entry((home, op.def(ir).dialect, constant, op.result_type(ir))).or_insert(op);
        if first != op {
            ir.replace_with_op(op, first);
            ir.set_location(first, Location::unknown());
            return false;
        }
        if block != home || op.previous(ir).is_some_and(|previous| !self.owned.contains(&previous)) {
            ir.move_quietly(op, Place::Start(home));
            ir.set_location(op, Location::unknown());
        }
        self.owned.insert(op);
        true
    }

    /// A value of `constant` for use in `block`, made by `dialect` if the pool has none.
    pub fn get_or_create(
        &mut self,
        ir: &mut Ir,
        block: Block,
        dialect: &'static Dialect,
        constant: Attr,
        ty: Type,
    ) -> Option<Value> {
        let home = home_of(ir, block);
        let key = (home, Some(dialect), constant, ty);
        if let Some(known) = self.known.get(&key).filter(|known| !known.is_erased(ir)) {
            return Some(known.result(ir));
        }
        let made = ir.at(Place::Start(home), |ir| {
            ir.set_cursor_location(Location::unknown());
            materialize(ir, dialect, constant, ty)?.defining_op(ir)
        })?;
        // A dialect may borrow another's constant op, of which the pool may already have one.
        let op = *self.known.entry((home, made.def(ir).dialect, constant, ty)).or_insert(made);
        let op = if op.is_erased(ir) { made } else { op };
        if op != made {
            ir.erase(made);
        }
        self.known.insert(key, op);
        self.owned.insert(op);
        Some(op.result(ir))
    }
}
