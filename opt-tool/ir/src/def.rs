//! The static tables that define dialects and their ops. The build generates them from definition files.
//!
//! Whatever this crate need not know, such as an op's syntax or its folder, hangs in a table as an *interface*:
//! any value, found again by its type.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use crate::effects::EffectDef;
use crate::text::Writer;
use crate::{Attr, AttrKind, Ir, Map, Name, Op, Type, Verdict};

/// The inherent attribute that says how many operands each group has, where the total does not.
pub const OPERAND_SEGMENTS: &str = "operandSegmentSizes";
/// The same for results.
pub const RESULT_SEGMENTS: &str = "resultSegmentSizes";
/// An unregistered op keeps its `<...>` properties among its attributes, under a name that no file can spell.
pub const OPAQUE_PROPERTIES: &str = "";

#[derive(Clone, Copy)]
pub struct Interfaces(pub &'static [&'static (dyn Any + Sync)]);

impl Interfaces {
    /// The first value of type `T`. A definition's own come before those of its families.
    #[inline]
    pub fn get<T: Any>(self) -> Option<&'static T> {
        self.all().next()
    }

    #[inline]
    pub fn all<T: Any>(self) -> impl DoubleEndedIterator<Item = &'static T> {
        self.0.iter().filter_map(|&interface| (interface as &dyn Any).downcast_ref())
    }
}

pub struct Dialect {
    pub name: &'static str,
    /// Sorted by name. It is a function because the compiler checks all that a constant can reach, and each view has a
    /// constant that reaches its dialect: with a plain reference, that took most of the build of a crate of passes.
    pub ops: fn() -> &'static [OpDef],
    pub types: &'static [&'static ParamDef],
    pub attrs: &'static [&'static ParamDef],
    pub enums: &'static [&'static EnumDef],
    pub allows_unknown_ops: bool,
    pub interfaces: Interfaces,
}

/// On a dialect: only some of it is defined. Its other ops, types and attributes count as those of an unknown dialect.
pub struct Partial;

impl Dialect {
    /// See [`Partial`].
    pub fn is_partial(&self) -> bool {
        self.interfaces.get::<Partial>().is_some()
    }

    /// The op of this full name, such as `arith.addi`.
    pub fn op(&self, name: &str) -> Option<&'static OpDef> {
        let ops = (self.ops)();
        ops.binary_search_by_key(&name, |def| def.name).ok().map(|at| &ops[at])
    }
}

/// The dialects that a tool knows.
#[derive(Clone, Copy)]
pub struct Registry(pub &'static [&'static Dialect]);

impl Registry {
    pub fn dialect(self, name: &str) -> Option<&'static Dialect> {
        self.0.iter().copied().find(|dialect| dialect.name == name)
    }

    /// The dialect named before the first dot of an op's or attribute's name.
    pub fn dialect_of(self, name: &str) -> Option<&'static Dialect> {
        self.dialect(&name[..name.bytes().position(|byte| byte == b'.')?])
    }

    /// The definition of any op name: a stand-in without rules if no dialect defines it.
    pub fn op(self, name: &str) -> &'static OpDef {
        let dialect = self.dialect_of(name);
        let stand_in = || OpDef::unregistered(name, dialect.filter(|dialect| !dialect.is_partial()));
        dialect.and_then(|dialect| dialect.op(name)).unwrap_or_else(stand_in)
    }

    /// What to say of an op that a [`Partial`] dialect lacks. `None` for any other op.
    pub fn gap(self, name: &str) -> Option<String> {
        let dialect = self.dialect_of(name).filter(|dialect| dialect.is_partial() && dialect.op(name).is_none())?;
        Some(format!(
            "only part of the dialect '{}' is supported, and '{name}' is not. \
             To keep it as an unknown op, give it in the generic form and use --allow-unregistered-dialect",
            dialect.name
        ))
    }
}

bitflags::bitflags! {
    /// The properties of an op that generic code asks about most.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Flags: u32 {
        const UNREGISTERED = 1;
        const TERMINATOR = 1 << 1;
        /// A terminator that hands its operands to the parent op.
        const RETURN_LIKE = 1 << 2;
        const COMMUTATIVE = 1 << 3;
        /// Folds to its `value` attribute, or through its folder, and has no operands.
        const CONSTANT_LIKE = 1 << 4;
        const IDEMPOTENT = 1 << 5;
        const INVOLUTION = 1 << 6;
        const ISOLATED_FROM_ABOVE = 1 << 7;
        const SYMBOL_TABLE = 1 << 8;
        const SYMBOL = 1 << 9;
        /// See [`Function`](crate::Function).
        const FUNCTION = 1 << 10;
        const NO_TERMINATOR = 1 << 11;
        const SINGLE_BLOCK = 1 << 12;
        /// Its regions are graphs: a value may be used before it is defined.
        const GRAPH_REGION = 1 << 13;
        const NO_MEMORY_EFFECT = 1 << 14;
        /// It has the effects of the ops in its regions.
        const RECURSIVE_EFFECTS = 1 << 15;
        const SPECULATABLE = 1 << 16;
        const RECURSIVELY_SPECULATABLE = 1 << 17;
        const SAME_OPERANDS_AND_RESULT_TYPE = 1 << 18;
        const ELEMENTWISE = 1 << 19;
        const BROADCASTS = 1 << 20;
        /// A cast, which folds away when it changes no type.
        const CAST = 1 << 21;
        const OPERAND_SEGMENTS = 1 << 22;
        const RESULT_SEGMENTS = 1 << 23;
    }
}

pub type Check = fn(Op, &Ir) -> Verdict;

pub struct OpDef {
    pub name: &'static str,
    /// `None` only for an unregistered op of an unknown or [`Partial`] dialect.
    pub dialect: Option<&'static Dialect>,
    pub flags: Flags,
    pub operands: &'static [ValueDef],
    pub results: &'static [ValueDef],
    /// The inherent attributes, sorted by name.
    pub attrs: &'static [AttrDef],
    pub regions: &'static [RegionDef],
    pub successors: &'static [Arity],
    pub effects: &'static [EffectDef],
    /// Run in order before the op's regions are verified.
    pub checks: &'static [Check],
    /// Run in order after them.
    pub region_checks: &'static [Check],
    pub interfaces: Interfaces,
}

impl OpDef {
    /// A definition with nothing in it, for tables to fill in.
    pub const BLANK: OpDef = OpDef {
        name: "",
        dialect: None,
        flags: Flags::UNREGISTERED,
        operands: &[],
        results: &[],
        attrs: &[],
        regions: &[],
        successors: &[],
        effects: &[],
        checks: &[],
        region_checks: &[],
        interfaces: Interfaces(&[]),
    };

    /// The one stand-in definition for an op that no table has.
    pub fn unregistered(name: &str, dialect: Option<&'static Dialect>) -> &'static OpDef {
        static KNOWN: Mutex<Option<Map<(Name, bool), &'static OpDef>>> = Mutex::new(None);
        let name = Name::new(name);
        let mut known = KNOWN.lock().expect("making a definition does not panic");
        let make = || &*Box::leak(Box::new(OpDef { name: name.as_str(), dialect, ..OpDef::BLANK }));
        known.get_or_insert_default().entry((name, dialect.is_some())).or_insert_with(make)
    }

    /// Why there can be no such op, if its dialect is known and lacks it.
    pub fn refusal(&self) -> Option<String> {
        let dialect =
            self.dialect.filter(|it| self.flags.contains(Flags::UNREGISTERED) && !it.allows_unknown_ops)?.name;
        let name = self.name;
        Some(format!(
            "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"
        ))
    }

    /// The part of the name before the first dot.
    pub fn dialect_name(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(dialect, _)| dialect)
    }

    /// The part of the name after the first dot.
    pub fn mnemonic(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(_, mnemonic)| mnemonic)
    }

    /// The inherent attribute of this name.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<&'static AttrDef> {
        self.attrs.iter().find(|attr| crate::same_bytes(attr.name.as_bytes(), name.as_bytes()))
    }

    /// The interface `T` of the op's dialect.
    pub fn dialect_interface<T: Any>(&self) -> Option<&'static T> {
        self.dialect?.interfaces.get()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

/// One named part of an op, by its position in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Operand(usize),
    Result(usize),
    Attr(usize),
    Region(usize),
    Successor(usize),
}

impl Slot {
    /// All operands at once, whatever their groups.
    pub const OPERANDS: Slot = Slot::Operand(usize::MAX);
    /// All results at once.
    pub const RESULTS: Slot = Slot::Result(usize::MAX);
}

/// A group of operands or results.
pub struct ValueDef {
    pub name: &'static str,
    pub arity: Arity,
    pub constraint: &'static TypeConstraint,
}

pub struct TypeConstraint {
    /// What diagnostics call it.
    pub summary: &'static str,
    pub accepts: fn(Type) -> bool,
    /// What a target needs beyond valid IR. The verifier leaves it to a pass.
    pub strict: Option<&'static TypeConstraint>,
}

pub struct AttrDef {
    pub name: &'static str,
    pub constraint: &'static AttrConstraint,
    pub optional: bool,
    /// New ops are given this value, unless the attribute is optional: then only accessors fall back on it.
    pub default: Option<fn() -> Attr>,
}

pub struct AttrConstraint {
    /// What diagnostics call it.
    pub summary: &'static str,
    pub accepts: fn(Attr) -> bool,
    pub spelling: Spelling,
}

/// How an attribute is written in an op's custom syntax, where its kind is known.
#[derive(Clone, Copy)]
pub enum Spelling {
    /// As anywhere else.
    Full,
    /// Without its type, which is this.
    Untyped(fn() -> Type),
    /// A string, as `@name`.
    SymbolName,
    /// An `array<...>` of this type, as `[1, 2]`.
    List(fn() -> Type),
    /// Not at all: it is there if the optional group around it is.
    Unit,
    Enum(&'static EnumDef),
    /// Without `#dialect.mnemonic`.
    Stripped(&'static ParamDef),
}

pub struct RegionDef {
    pub name: &'static str,
    pub arity: Arity,
    pub blocks: Blocks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    Any,
    One,
    AtMostOne,
}

/// A dialect's own type or attribute.
pub struct ParamDef {
    pub dialect: &'static str,
    pub mnemonic: &'static str,
    /// The stem of the alias that it prints under, if it gets one.
    pub alias: Option<&'static str>,
    /// Writes what follows the mnemonic.
    pub print: fn(&mut Writer, &'static [Attr]),
    pub interfaces: Interfaces,
}

pub struct EnumDef {
    pub dialect: &'static str,
    pub cases: &'static [(&'static str, u64)],
    /// For a set of flags, what stands between two of them.
    pub separator: Option<&'static str>,
    pub storage: EnumStorage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EnumStorage {
    /// A signless integer attribute of this width.
    Int(u32),
    /// A string attribute with the case's name.
    String,
    /// `#dialect.mnemonic<case>`.
    Bracketed(&'static str),
    /// `#dialect<mnemonic case>`.
    Keyword(&'static str),
}

impl EnumDef {
    pub fn attr(&'static self, value: u64) -> Attr {
        match self.storage {
            EnumStorage::Int(width) => Attr::int(Type::int(width), value as i64),
            EnumStorage::String => Attr::string(self.spell(value)),
            EnumStorage::Bracketed(_) | EnumStorage::Keyword(_) => Attr::new(AttrKind::Enum(self, value)),
        }
    }

    /// The value, if `attr` is one of this enum.
    pub fn read(&self, attr: Attr) -> Option<u64> {
        let value = match (self.storage, attr.kind()) {
            (EnumStorage::Int(width), AttrKind::Int(value, ty)) if ty.is_int(width) => value.to_u64(),
            (EnumStorage::String, AttrKind::String(name, _)) => return self.value_of(name),
            (_, AttrKind::Enum(def, value)) => return (*def == self).then_some(*value),
            _ => return None,
        };
        let is_valid = match self.separator {
            Some(_) => value & !self.cases.iter().fold(0, |all, case| all | case.1) == 0,
            None => self.cases.iter().any(|case| case.1 == value),
        };
        is_valid.then_some(value)
    }

    /// Like [`EnumDef::read`], but also for another dialect's enum with the same cases.
    pub fn read_alike(&self, attr: Attr) -> Option<u64> {
        match attr.kind() {
            AttrKind::Enum(def, value) => (*def == self || def.cases == self.cases).then_some(*value),
            _ => self.read(attr),
        }
    }

    pub fn value_of(&self, case: &str) -> Option<u64> {
        self.cases.iter().find(|(name, _)| *name == case).map(|&(_, value)| value)
    }

    /// The name of a case, or the names of a set's flags.
    pub fn spell(&self, value: u64) -> String {
        if let Some((name, _)) = self.cases.iter().find(|case| case.1 == value) {
            return (*name).to_owned();
        }
        let flags = self.cases.iter().filter(|(_, flag)| flag.is_power_of_two() && value & flag != 0);
        flags.map(|(name, _)| *name).collect::<Vec<_>>().join(self.separator.unwrap_or_default())
    }
}

/// Each definition exists once, so it is its address.
macro_rules! identified_by_address {
    ($($def:ty),*) => {$(
        impl PartialEq for $def {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $def {}

        impl Hash for $def {
            fn hash<H: Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }
    )*};
}

identified_by_address!(Dialect, OpDef, ParamDef, EnumDef);
