//! Symbols: finding them, finding their uses, and naming new ones. The IR keeps the index itself, so a look-up
//! takes constant time and is never stale.

use crate::{Attr, AttrKind, Entity, Flags, Ir, Name, Op, Place, View};

pub const SYMBOL_NAME: &str = "sym_name";
pub const VISIBILITY: &str = "sym_visibility";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Private,
    Nested,
}

/// One symbol reference in an op's attributes.
#[derive(Clone, Copy, Debug)]
pub struct SymbolUse {
    pub user: Op,
    pub reference: Attr,
}

impl Op {
    pub fn symbol_name(self, ir: &Ir) -> Option<Name> {
        self.attr(ir, SYMBOL_NAME)?.as_name()
    }

    pub fn visibility(self, ir: &Ir) -> Visibility {
        match self.read(ir, VISIBILITY) {
            Some("private") => Visibility::Private,
            Some("nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    pub fn is_public(self, ir: &Ir) -> bool {
        self.visibility(ir) == Visibility::Public
    }

    /// Whether this unregistered op could be a symbol table, so that references inside it cannot be resolved.
    fn may_be_unknown_table(self, ir: &Ir) -> bool {
        self.regions(ir).len() == 1 && self.def(ir).dialect.is_none()
    }

    /// This op or the nearest around it that is a symbol table.
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<Op> {
        let known = self.self_and_ancestors(ir).take_while(|op| !op.may_be_unknown_table(ir));
        known.into_iter().find(|op| op.has(ir, Flags::SYMBOL_TABLE))
    }

    /// Visits the symbol references in this op's own attributes.
    pub fn for_each_symbol_ref(self, ir: &Ir, visit: &mut dyn FnMut(Attr)) {
        fn search(entity: Entity, visit: &mut dyn FnMut(Attr)) {
            match entity {
                _ if !entity.has_symbol_ref() => {}
                Entity::Attr(attr) if attr.is_symbol_ref() => visit(attr),
                _ => entity.for_each_child(&mut |child| search(child, visit)),
            }
        }
        self.attrs(ir).iter().for_each(|attr| search(attr.value.into(), visit));
    }

    /// The references in this op's regions, and in its own attributes unless it is a symbol table.
    /// It does not look inside nested tables. `None` if an unknown op might be one.
    pub fn symbol_uses(self, ir: &Ir) -> Option<Vec<SymbolUse>> {
        let (mut uses, mut known) = (Vec::new(), true);
        self.visit_preorder(ir, &mut |user| {
            known &= !user.may_be_unknown_table(ir);
            let is_table = user.has(ir, Flags::SYMBOL_TABLE);
            if user != self || !is_table {
                user.for_each_symbol_ref(ir, &mut |reference| uses.push(SymbolUse { user, reference }));
            }
            user == self || !is_table
        });
        known.then_some(uses)
    }
}

impl Ir {
    /// The symbol called `name` directly in `table`.
    pub fn lookup_symbol(&self, table: Op, name: Name) -> Option<Op> {
        let block = table.regions(self).first()?.entry(self)?;
        self.note_look_into(block);
        self.symbols.get(&(block, name))?.first().copied()
    }

    /// The op that a symbol reference means when `user` holds it.
    pub fn resolve_symbol(&self, user: Op, reference: Attr) -> Option<Op> {
        self.resolve_symbol_in(user.nearest_symbol_table(self)?, reference)
    }

    pub fn resolve_symbol_in(&self, table: Op, reference: Attr) -> Option<Op> {
        let AttrKind::SymbolRef(root, nested) = reference.kind() else { return None };
        nested.iter().try_fold(self.lookup_symbol(table, *root)?, |table, &name| {
            self.lookup_symbol(Some(table).filter(|table| table.has(self, Flags::SYMBOL_TABLE))?, name)
        })
    }

    /// The `V` called `name` in the table around `user`.
    pub fn find_symbol<V: View>(&self, user: impl View, name: impl Into<Name>) -> Option<V> {
        self.lookup_symbol(user.op().nearest_symbol_table(self)?, name.into())?.cast(self)
    }

    pub fn set_visibility(&mut self, symbol: impl View, visibility: Visibility) {
        match visibility {
            Visibility::Public => _ = self.remove_attr(symbol, VISIBILITY),
            Visibility::Private => self.set_attr(symbol, VISIBILITY, "private"),
            Visibility::Nested => self.set_attr(symbol, VISIBILITY, "nested"),
        }
    }

    /// Renames the references to symbols in `scope`, as [`Op::symbol_uses`] finds them.
    pub fn rename_symbol_uses(&mut self, scope: Op, new_name: &dyn Fn(Name) -> Option<Name>) {
        let mut users: Vec<Op> = scope.symbol_uses(self).unwrap_or_default().iter().map(|found| found.user).collect();
        users.dedup();
        for user in users {
            for old in user.attrs(self).to_vec() {
                let renamed = old.value.replace_nested(&mut |attr| match attr.kind() {
                    AttrKind::SymbolRef(root, nested) => {
                        Some(Attr::new(AttrKind::SymbolRef(new_name(*root)?, nested.clone())))
                    }
                    _ => (!Entity::Attr(attr).has_symbol_ref()).then_some(attr),
                });
                if renamed != old.value {
                    self.set_attr(user, old.name, renamed);
                }
            }
        }
    }
}

/// Adds symbols to a table under names that are free in it.
pub struct SymbolInserter {
    table: Op,
    next_suffix: usize,
}

impl SymbolInserter {
    pub fn new(table: impl View) -> SymbolInserter {
        SymbolInserter { table: table.op(), next_suffix: 0 }
    }

    /// Moves `symbol` to `place` (by default the end of the table), renamed `name_N` if its name is taken.
    pub fn insert(&mut self, ir: &mut Ir, symbol: impl View, place: Option<Place>) -> Name {
        let symbol = symbol.op();
        let wanted = symbol.symbol_name(ir).expect("a symbol has a name");
        ir.detach(symbol);
        let mut name = wanted;
        while ir.lookup_symbol(self.table, name).is_some() {
            name = format!("{wanted}_{}", self.next_suffix).into();
            self.next_suffix += 1;
        }
        ir.set_attr(symbol, SYMBOL_NAME, name);
        let body = self.table.region(ir, 0).entry(ir).expect("a symbol table has a block");
        let terminator = body.last_op(ir).filter(|last| last.has(ir, Flags::TERMINATOR));
        ir.move_op(symbol, place.unwrap_or(terminator.map_or(Place::End(body), Place::Before)));
        name
    }
}
