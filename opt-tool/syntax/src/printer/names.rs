//! Chooses the name of every value and block before anything is printed.

use relit_ir::text::Writer;
use relit_ir::{Block, IdTable, Ir, LocationKind, Map, Op, Region, Set, Value};

use super::PrintOptions;
use crate::NameValues;

#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    #[default]
    Unknown,
    Number(u32),
    /// `%arg3`.
    Argument(u32),
    /// A stem, and the number that makes it unique: `%cst_3`.
    Text(u32, Option<u32>),
    /// A later result of a group, which takes the label of the result this far before it.
    Member(u32),
}

/// The next free number of each kind. A region goes on from those of the region around it.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

pub(super) struct Names {
    labels: IdTable<Label>,
    block_numbers: Map<Block, u32>,
    /// For ops without results, when comments refer to them.
    op_numbers: Map<Op, u32>,
    stems: Vec<Box<str>>,
}

struct Namer<'a> {
    ir: &'a Ir,
    options: &'a PrintOptions,
    names: Names,
    counters: Counters,
    stem_ids: Map<Box<str>, u32>,
    /// The texts in scope. `a_1` is held as `a` and 1 however it came about.
    taken: Set<(u32, Option<u32>)>,
    taken_order: Vec<(u32, Option<u32>)>,
}

impl Names {
    pub(super) fn new(ir: &Ir, root: Op, options: &PrintOptions) -> Names {
        let names = Names {
            labels: IdTable::for_values(ir),
            block_numbers: Map::new(),
            op_numbers: Map::new(),
            stems: Vec::new(),
        };
        let (stem_ids, taken, taken_order) = (Map::new(), Set::new(), Vec::new());
        let mut namer = Namer { ir, options, names, counters: Counters::default(), stem_ids, taken, taken_order };
        namer.name_results(root);
        root.regions(ir).iter().rev().for_each(|&region| namer.name_region(region));
        namer.names
    }

    /// How many results, starting with the first of `results`, share its name.
    #[inline]
    pub(super) fn group_len(&self, results: &[Value]) -> usize {
        1 + results[1..].iter().take_while(|result| matches!(self.labels[result.id()], Label::Member(_))).count()
    }

    /// Writes `%name`, and `#2` for a member of a group if `with_member` is set.
    #[inline]
    pub(super) fn write(&self, writer: &mut Writer, value: Value, with_member: bool) {
        // An op's results have consecutive ids.
        let (label, member) = match self.labels[value.id()] {
            Label::Member(back) => (self.labels[value.id() - back as usize], Some(back)),
            label => (label, (self.labels[value.id() + 1] == Label::Member(1)).then_some(0)),
        };
        match label {
            Label::Number(number) => {
                writer.text("%");
                writer.number(number);
            }
            Label::Argument(number) => {
                writer.text("%arg");
                writer.number(number);
            }
            Label::Text(stem, suffix) => {
                writer.text("%");
                writer.text(&self.stems[stem as usize]);
                if let Some(suffix) = suffix {
                    writer.text("_");
                    writer.number(suffix);
                }
            }
            Label::Unknown | Label::Member(_) => writer.text("<<UNKNOWN SSA VALUE>>"),
        }
        if let Some(member) = member.filter(|_| with_member) {
            writer.text("#");
            writer.number(member);
        }
    }

    pub(super) fn op_number(&self, op: Op) -> Option<u32> {
        self.op_numbers.get(&op).copied()
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.block_numbers.get(&block).copied().unwrap_or(0)
    }
}

impl Namer<'_> {
    /// Names a region's own values first, and then the regions inside it, last to first.
    fn name_region(&mut self, region: Region) {
        let ir = self.ir;
        let (outer, scope) = (self.counters, self.taken_order.len());
        if let Some(parent) = region.parent(ir) {
            self.take_suggestions(parent, |value| {
                value.argument_of(ir).is_some_and(|block| block.region(ir) == Some(region))
            });
        }
        let mut inner = Vec::new();
        for (number, block) in (0..).zip(region.blocks(ir)) {
            if number > 0 {
                self.names.block_numbers.insert(block, number);
            }
            for &arg in block.args(ir) {
                self.name_if_unnamed(arg, number == 0);
            }
            for op in block.ops(ir) {
                self.name_results(op);
                inner.extend_from_slice(op.regions(ir));
            }
        }
        inner.into_iter().rev().for_each(|region| self.name_region(region));
        for text in self.taken_order.drain(scope..) {
            self.taken.remove(&text);
        }
        if !self.options.unique_ids() {
            self.counters = outer;
        }
    }

    fn take_suggestions(&mut self, op: Op, is_wanted: impl Fn(Value) -> bool) {
        let def = op.def(self.ir);
        let names = match def.interfaces.get() {
            None if def.results.len() > 1 => Some(&NameValues::AFTER_GROUPS),
            None if def.flags.contains(relit_ir::Flags::UNREGISTERED) => def.dialect_interface(),
            own => own,
        };
        if let Some(NameValues(suggest)) = names.filter(|_| !self.options.generic) {
            suggest(op, self.ir, &mut |value, text| {
                if is_wanted(value) {
                    self.names.labels[value.id()] = self.label_for(self.location_name(value).unwrap_or(text));
                }
            });
        }
    }

    #[inline]
    fn name_results(&mut self, op: Op) {
        let ir = self.ir;
        let Some((&first, others)) = op.results(ir).split_first() else {
            if self.options.value_users {
                self.names.op_numbers.insert(op, self.counters.value);
                self.counters.value += 1;
            }
            return;
        };
        self.take_suggestions(op, |value| value.defining_op(ir).is_some());
        self.name_if_unnamed(first, false);
        let mut back = 0;
        for result in others {
            let label = &mut self.names.labels[result.id()];
            back = if *label == Label::Unknown { back + 1 } else { 0 };
            if back > 0 {
                *label = Label::Member(back);
            }
        }
    }

    #[inline]
    fn name_if_unnamed(&mut self, value: Value, is_entry_arg: bool) {
        if self.names.labels[value.id()] != Label::Unknown {
            return;
        }
        let argument = self.counters.argument;
        self.counters.argument += u32::from(is_entry_arg);
        self.names.labels[value.id()] = match self.location_name(value) {
            Some(text) => self.label_for(text),
            None if is_entry_arg => Label::Argument(argument),
            None => self.label_for(""),
        };
    }

    #[inline]
    fn location_name(&self, value: Value) -> Option<&'static str> {
        if !self.options.names_from_locations {
            return None;
        }
        match value.location(self.ir).find(|kind| matches!(kind, LocationKind::Named(..)))?.kind() {
            LocationKind::Named(name, _) => Some(name.as_str()),
            _ => None,
        }
    }

    fn stem_id(&mut self, stem: &str) -> u32 {
        *self.stem_ids.entry_ref(stem).or_insert_with(|| {
            self.names.stems.push(stem.into());
            self.names.stems.len() as u32 - 1
        })
    }

    /// A number for empty text. Otherwise the text, with the next conflict number that frees it if it is taken.
    #[inline]
    fn label_for(&mut self, text: &str) -> Label {
        if text.is_empty() {
            self.counters.value += 1;
            return Label::Number(self.counters.value - 1);
        }
        let text = sanitized(text);
        let split = text.rsplit_once('_').and_then(|(stem, digits)| {
            let is_canonical = digits == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
            Some((stem, digits.parse().ok().filter(|_| is_canonical)?))
        });
        let mut key = (self.stem_id(split.map_or(&text, |(stem, _)| stem)), split.map(|(_, suffix)| suffix));
        let mut is_reserved = text.strip_prefix("arg").is_some_and(|digits| digits.parse::<u32>().is_ok());
        while std::mem::take(&mut is_reserved) || !self.taken.insert(key) {
            key = (self.stem_id(&text), Some(self.counters.conflict));
            self.counters.conflict += 1;
        }
        self.taken_order.push(key);
        Label::Text(key.0, key.1)
    }
}

/// `text` as a name that the lexer takes, and that cannot be mistaken for a number.
fn sanitized(text: &str) -> std::borrow::Cow<'_, str> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    let starts_with_digit = text.starts_with(|first: char| first.is_ascii_digit());
    if !starts_with_digit && text.bytes().all(is_allowed) {
        return text.into();
    }
    let spelled = text.bytes().map(|byte| match byte {
        _ if is_allowed(byte) => char::from(byte).to_string(),
        b' ' => "_".to_owned(),
        _ => format!("{byte:X}"),
    });
    let spelled: String = spelled.collect();
    if spelled.starts_with(|first: char| first.is_ascii_digit()) { format!("_{spelled}") } else { spelled }.into()
}
