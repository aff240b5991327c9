//! Pairing the functions of two modules, and finding those that changed.

use std::hash::{BuildHasher, Hash, Hasher};

use relit_ir::{Flags, Function, Ir, Map, Op, Set, View, parallel};

use crate::survey::referenced;
use crate::{Checked, Finding, Module, Options, trials};

/// The symbols of a module, each under a name such as `@outer::@f`.
struct Symbols<'a> {
    ir: &'a Ir,
    /// In the module's order.
    all: Vec<(String, Op)>,
    by_name: Map<String, Op>,
    /// For each symbol, those that refer to it.
    users: Map<Op, Vec<Op>>,
}

impl<'a> Symbols<'a> {
    fn of(Module { ir, root }: Module<'a>) -> Symbols<'a> {
        let mut symbols = Symbols { ir, all: Vec::new(), by_name: Map::new(), users: Map::new() };
        match root.is::<Function>(ir) {
            true => symbols.add(root, format!("@{}", Function::wrap(root).sym_name(ir))),
            false => symbols.add_children(root, ""),
        }
        symbols
    }

    fn add_children(&mut self, table: Op, prefix: &str) {
        let (ir, mut unnamed) = (self.ir, 0..);
        for op in table.children(ir) {
            let name = op.symbol_name(ir).map(|name| format!("{prefix}@{name}"));
            if op.has(ir, Flags::SYMBOL_TABLE) {
                let name = name.unwrap_or_else(|| format!("{prefix}<module {}>", unnamed.next().unwrap_or(0)));
                self.add_children(op, &format!("{name}::"));
            } else if let Some(name) = name {
                self.add(op, name);
            }
        }
    }

    fn add(&mut self, symbol: Op, name: String) {
        for used in symbol.walk::<Op>(self.ir).into_iter().flat_map(|op| referenced(op, self.ir)) {
            self.users.entry(used).or_default().push(symbol);
        }
        self.by_name.insert(name.clone(), symbol);
        self.all.push((name, symbol));
    }

    fn definition(&self, op: Op) -> Option<Function> {
        op.cast::<Function>(self.ir).filter(|function| !function.is_declaration(self.ir))
    }

    /// The one public function, if there is just one.
    fn only_entry(&self) -> Option<Op> {
        let mut entries =
            self.all.iter().map(|&(_, op)| op).filter(|&op| self.definition(op).is_some() && op.is_public(self.ir));
        entries.next().filter(|_| entries.next().is_none())
    }

    /// The symbol that takes the place of `old`'s of this name. A module's only entry may have been renamed.
    fn counterpart(&self, old: &Symbols, name: &str, symbol: Op) -> Option<Op> {
        self.by_name.get(name).copied().or_else(|| self.only_entry().filter(|_| old.only_entry() == Some(symbol)))
    }
}

/// Equal for two symbols that are the same but for locations, in whichever `Ir` they are.
fn fingerprint(symbol: Op, ir: &Ir) -> u64 {
    fn number<T: Hash + Eq>(numbers: &mut Map<T, usize>, item: T) -> usize {
        let next = numbers.len();
        *numbers.entry(item).or_insert(next)
    }
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    let (mut values, mut blocks) = (Map::new(), Map::new());
    for op in symbol.walk_preorder::<Op>(ir) {
        (op.def(ir), op.attrs(ir), op.operands(ir).len(), op.result_types(ir), op.regions(ir).len()).hash(&mut hasher);
        op.operands(ir).iter().chain(op.results(ir)).for_each(|&value| hasher.write_usize(number(&mut values, value)));
        op.successors(ir).iter().for_each(|&block| hasher.write_usize(number(&mut blocks, block)));
        for (index, block) in op
            .regions(ir)
            .iter()
            .enumerate()
            .flat_map(|(index, region)| region.blocks(ir).map(move |block| (index, block)))
        {
            (index, number(&mut blocks, block), block.arg_types(ir), block.ops(ir).count()).hash(&mut hasher);
            block.args(ir).iter().for_each(|&value| hasher.write_usize(number(&mut values, value)));
        }
    }
    hasher.finish()
}

/// The symbols of `old` that differ in `new`, or that refer to one that does.
fn changed(old: &Symbols, new: &Symbols) -> Set<Op> {
    let differs = |(name, symbol): &&(String, Op)| {
        new.by_name.get(name).is_none_or(|&other| fingerprint(*symbol, old.ir) != fingerprint(other, new.ir))
    };
    let mut pending: Vec<Op> = old.all.iter().filter(differs).map(|&(_, symbol)| symbol).collect();
    let mut changed: Set<Op> = pending.iter().copied().collect();
    while let Some(symbol) = pending.pop() {
        pending.extend(old.users.get(&symbol).into_iter().flatten().filter(|&&user| changed.insert(user)));
    }
    changed
}

/// A finding for each function of `before` that is not the same in `after`. Private ones may be gone.
pub fn compare(before: Module, after: Module, options: Options) -> Vec<Checked> {
    compare_on(before, after, options, &[])
}

/// The same, where the functions that have `samples` run on those alone.
pub fn compare_on(before: Module, after: Module, options: Options, samples: &[crate::Sample]) -> Vec<Checked> {
    let (old, new) = (Symbols::of(before), Symbols::of(after));
    let changed = changed(&old, &new);
    let pair = |(name, symbol): &(String, Op)| {
        let function = old.definition(*symbol).filter(|_| changed.contains(symbol))?;
        let other = new.counterpart(&old, name, *symbol).and_then(|other| new.definition(other));
        (other.is_some() || symbol.is_public(old.ir)).then(|| (name.clone(), function, other))
    };
    let pairs: Vec<_> = old.all.iter().filter_map(pair).collect();
    let check = |&(_, function, other): &(String, Function, Option<Function>)| match other {
        Some(other) => trials::check([(old.ir, function), (new.ir, other)], options, samples),
        None => (Finding::Unchecked("it is gone".into()), Set::new()),
    };
    let findings = parallel::map(pairs.iter().collect(), pairs.len() > 1, check);

    // What a pass knows of a private function's callers, it may use. Then only they can tell whether it was right.
    let is_same = |finding: &Finding| matches!(finding, Finding::Same { .. });
    let confirmed: Set<Function> =
        findings.iter().filter(|(finding, _)| is_same(finding)).flat_map(|(_, reached)| reached).copied().collect();
    let conclude = |((name, function, other), (finding, _)): ((String, Function, Option<Function>), (Finding, _))| {
        let is_called = !function.is_public(old.ir) && old.users.contains_key(&*function);
        let finding = match finding {
            Finding::Differs(_) if options.is_local => finding,
            Finding::Differs(_) | Finding::Unchecked(_)
                if is_called && other.is_some_and(|other| confirmed.contains(&other)) =>
            {
                Finding::Same { has_stand_ins: false }
            }
            Finding::Differs(_) if is_called => {
                Finding::Unchecked("it differs on inputs that its callers may never pass".into())
            }
            _ => finding,
        };
        Checked { name, location: function.location(old.ir), finding }
    };
    pairs.into_iter().zip(findings).map(conclude).collect()
}

/// The finding on the function that a [`Checked`] names. `None` unless both modules define it.
pub fn compare_function(before: Module, after: Module, name: &str, options: Options) -> Option<Finding> {
    let (old, new) = (Symbols::of(before), Symbols::of(after));
    let symbol = *old.by_name.get(name)?;
    let other = new.definition(new.counterpart(&old, name, symbol)?)?;
    Some(trials::check([(old.ir, old.definition(symbol)?), (new.ir, other)], options, &[]).0)
}
