//! Moving, changing, replacing and erasing ops.

use smallvec::SmallVec;

use super::{Block, Ir, Op, Place, Rewrite, Span, Value};
use crate::symbols::SYMBOL_NAME;
use crate::{Attr, Location, Name, NamedAttr, View};

/// The distance in order between ops that are added at either end of a block.
const ORDER_STRIDE: u64 = 1 << 30;

impl Ir {
    /// The block of a place and the op that follows it. `None` beside a detached op.
    #[inline]
    pub(super) fn resolve_place(&self, place: Place) -> Option<(Block, Option<Op>)> {
        Some(match place {
            Place::Before(op) => (op.block(self)?, Some(op)),
            Place::After(op) => (op.block(self)?, op.next(self)),
            Place::Start(block) => (block, block.first_op(self)),
            Place::End(block) => (block, None),
        })
    }

    /// Moves an op, attached or not, to `place`.
    pub fn move_op(&mut self, op: impl View, place: Place) {
        self.move_quietly(op.op(), place);
        self.touch(op.op());
    }

    /// Like [`Ir::move_op`], but the greedy driver does not revisit the op for it.
    pub fn move_quietly(&mut self, op: Op, place: Place) {
        let (block, next) = self.resolve_place(place).expect("the place is in a block");
        if next == Some(op) {
            return;
        }
        self.detach(op);
        let previous = match next {
            Some(next) => self.op_mut(next).previous.replace(op),
            None => self.block_mut(block).last_op.replace(op),
        };
        match previous {
            Some(previous) => self.op_mut(previous).next = Some(op),
            None => self.block_mut(block).first_op = Some(op),
        }
        let data = self.op_mut(op);
        (data.block, data.previous, data.next) = (Some(block), previous, next);
        self.revision += 1;
        self.assign_order(op);
        self.index_symbol(op);
    }

    /// Numbers a newly placed op. Where its neighbours leave no gap, it spreads out the shortest run of followers
    /// that is sparse enough (Dietz and Sleator), so any sequence of insertions costs O(log n) each.
    #[inline]
    fn assign_order(&mut self, op: Op) {
        let Some(previous) = op.previous(self) else {
            self.op_mut(op).order = op.next(self).map_or(1 << 63, |next| self.op(next).order - ORDER_STRIDE);
            return;
        };
        let base = self.op(previous).order;
        let (mut count, mut bound) = (1u64, op.next(self));
        while let Some(later) = bound.filter(|&later| self.op(later).order - base <= count * count) {
            (count, bound) = (count + 1, later.next(self));
        }
        let step = bound.map_or(ORDER_STRIDE, |bound| (self.op(bound).order - base) / (count + 1));
        let mut current = Some(op);
        for position in 1..=count {
            let Some(op) = current else { break };
            self.op_mut(op).order = base + position * step;
            current = op.next(self);
        }
    }

    /// Takes an op out of its block. It keeps its operands and results.
    pub fn detach(&mut self, op: Op) {
        let Some(block) = op.block(self) else { return };
        self.unindex_symbol(op);
        let data = self.op_mut(op);
        let (previous, next) = (data.previous.take(), data.next.take());
        data.block = None;
        match previous {
            Some(previous) => self.op_mut(previous).next = next,
            None => self.block_mut(block).first_op = next,
        }
        match next {
            Some(next) => self.op_mut(next).previous = previous,
            None => self.block_mut(block).last_op = previous,
        }
        self.revision += 1;
        if self.cursor == Some((block, Some(op))) {
            self.cursor = Some((block, next));
        }
    }

    #[inline]
    fn symbol_key(&self, op: Op) -> Option<(Block, Name)> {
        Some((op.block(self)?, op.attr(self, SYMBOL_NAME)?.as_name()?))
    }

    #[inline]
    fn index_symbol(&mut self, op: Op) {
        if let Some(key) = self.symbol_key(op) {
            self.symbols.entry(key).or_default().push(op);
        }
    }

    #[inline]
    fn unindex_symbol(&mut self, op: Op) {
        if let Some(ops) = self.symbol_key(op).and_then(|key| self.symbols.get_mut(&key)) {
            ops.retain(|other| *other != op);
        }
    }

    /// Erases an op and all inside it. Any uses of its results that remain make the IR invalid.
    pub fn erase(&mut self, op: impl View) -> Rewrite {
        self.erase_op(op.op());
        Some(())
    }

    pub(super) fn erase_op(&mut self, op: Op) {
        if op.is_erased(self) {
            return;
        }
        for index in (0..op.regions(self).len()).rev() {
            self.clear_region(op.region(self, index));
        }
        if self.touched.is_some() {
            self.touch_producers(op);
        }
        self.drop_operands(op);
        for index in 0..op.successors(self).len() {
            self.forget_edge(op, index);
        }
        self.detach(op);
        self.op_mut(op).erased = true;
        self.erased_count += 1;
        self.note_in_journal(op);
    }

    /// A producer that is about to be left with one user or none may be dead, or open to a one-use pattern.
    fn touch_producers(&mut self, leaving: Op) {
        // Looking at a value once for each of its uses here would be quadratic in a wide op.
        let (count, mut seen) = (leaving.operands(self).len(), crate::Set::new());
        for index in 0..count {
            let operand = leaving.operand(self, index);
            if count > 16 && !seen.insert(operand) {
                continue;
            }
            let Some(producer) = operand.defining_op(self) else { continue };
            let mut others = operand.users(self).filter(|&user| user != leaving);
            let at_most_one = others.next().is_none_or(|first| others.all(|user| user == first));
            drop(others);
            if at_most_one {
                self.touch(producer);
            }
        }
    }

    /// Replaces each result of `op` with a value, and erases it.
    pub fn replace(&mut self, op: impl View, values: impl AsRef<[Value]>) -> Rewrite {
        self.replace_results(op.op(), values.as_ref());
        self.erase(op)
    }

    /// Replaces each result of `old` with that of `new`, and erases `old`.
    pub fn replace_with_op(&mut self, old: impl View, new: impl View) -> Rewrite {
        self.replace(old, SmallVec::<[Value; 4]>::from(new.op().results(self)))
    }

    /// Replaces the uses of each result of `op` with a value, and keeps the op.
    pub fn replace_results(&mut self, op: Op, values: &[Value]) {
        assert_eq!(op.results(self).len(), values.len(), "{} needs one value for each result", op.name(self));
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(op.results(self)[index], value);
        }
    }

    /// Erases the results whose index is `unwanted`. They must be unused. The others get new handles.
    pub fn erase_results(&mut self, op: impl View, unwanted: impl Fn(usize) -> bool) {
        let op = op.op();
        let kept: Vec<Value> = op.results(self).iter().copied().filter(|kept| !unwanted(kept.index(self))).collect();
        self.op_mut(op).results = self.allocate_results(op, &self.types_of(&kept));
        for (index, old) in kept.into_iter().enumerate() {
            self.replace_all_uses(old, op.results(self)[index]);
        }
        self.touch(op);
    }

    pub fn set_location(&mut self, op: impl View, location: Location) {
        self.op_mut(op.op()).location = location;
        self.revision += 1;
    }

    pub fn set_attr(&mut self, op: impl View, name: impl Into<Name>, value: impl Into<Attr>) {
        self.edit_attr(op.op(), name.into(), Some(value.into()));
    }

    /// Returns the value that was there.
    pub fn remove_attr(&mut self, op: impl View, name: &str) -> Option<Attr> {
        let old = op.op().attr(self, name)?;
        self.edit_attr(op.op(), name.into(), None);
        Some(old)
    }

    /// Sets each of `attrs`, and keeps the op's others.
    pub fn add_attrs(&mut self, op: impl View, attrs: impl IntoIterator<Item = NamedAttr>) {
        attrs.into_iter().for_each(|attr| self.edit_attr(op.op(), attr.name, Some(attr.value)));
    }

    /// Makes `op` another kind of op with exactly these attributes. Its operands, results and regions stay.
    pub fn redefine(&mut self, op: Op, def: &'static crate::OpDef, attrs: &[NamedAttr]) {
        let mut spec = super::OpSpec::new(def);
        spec.attrs.extend_from_slice(attrs);
        spec.sort_attrs_and_add_defaults();
        self.unindex_symbol(op);
        (self.op_mut(op).def, self.op_mut(op).attrs) = (def, Span::append(&mut self.attrs, &spec.attrs));
        self.index_symbol(op);
        self.touch(op);
    }

    fn edit_attr(&mut self, op: Op, name: Name, value: Option<Attr>) {
        self.unindex_symbol(op);
        let span = self.op(op).attrs;
        let start = span.start as usize;
        match (op.attrs(self).binary_search_by_key(&name, |attr| attr.name), value) {
            (Ok(at), Some(value)) => self.attrs[start + at].value = value,
            (Ok(at), None) => {
                self.attrs.copy_within(start + at + 1..span.range().end, start + at);
                self.op_mut(op).attrs.len -= 1;
            }
            (Err(at), Some(value)) => {
                if span.range().end != self.attrs.len() {
                    self.attrs.extend_from_within(span.range());
                }
                let start = self.attrs.len() - span.len as usize;
                self.attrs.insert(start + at, NamedAttr { name, value });
                self.op_mut(op).attrs = Span { start: start as u32, len: span.len + 1 };
            }
            (Err(_), None) => {}
        }
        self.index_symbol(op);
        self.touch(op);
    }

    fn forget_edge(&mut self, op: Op, successor: usize) {
        let incoming = &mut self.block_mut(op.successors(self)[successor]).incoming;
        if let Some(at) = incoming.iter().rposition(|&edge| edge == (op, successor as u32)) {
            incoming.remove(at);
        }
    }

    pub fn set_successor(&mut self, op: impl View, index: usize, block: Block) {
        let op = op.op();
        self.forget_edge(op, index);
        let at = self.op(op).successors.start as usize + index;
        self.successor_lists[at] = block;
        self.block_mut(block).incoming.push((op, index as u32));
        self.touch(op);
    }
}
