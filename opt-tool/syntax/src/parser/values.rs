//! SSA names: defining them, using them (before their definition too), and forgetting them with their region.

use relit_ir::{Diagnostic, Map, Owner, Type, Value};

use super::{Parse, Parser, ascii};
use crate::TokenKind;

/// `%name` or `%name#2`, not yet looked up.
#[derive(Clone, Copy)]
pub struct OperandRef<'a> {
    pub(super) name: &'a [u8],
    pub(super) member: u32,
    pub position: usize,
}

#[derive(Clone, Copy)]
struct Binding {
    value: Value,
    /// Where it was defined, or for a placeholder, first used.
    position: usize,
}

/// A name in the form that is cheapest to look up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    /// `%12`, which most names are.
    Number(usize),
    /// A name of up to eight bytes, and a result number.
    Short(u64, u32),
    Long(&'a [u8], u32),
}

impl<'a> OperandRef<'a> {
    #[inline]
    fn key(self) -> Key<'a> {
        let name = &self.name[1..];
        match name {
            _ if name.len() > 8 => Key::Long(name, self.member),
            [b'1'..=b'9', ..] | [b'0'] if self.member == 0 => {
                Key::Number(name.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0')))
            }
            _ => Key::Short(name.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)), self.member),
        }
    }
}

#[derive(Default)]
pub(super) struct ValueNames<'a> {
    /// The numbers below its length.
    numbered: Vec<Option<Binding>>,
    others: Map<Key<'a>, Option<Binding>>,
    others_have_numbers: bool,
    /// The names defined in the regions that are open, innermost last.
    defined: Vec<Key<'a>>,
    placeholders: usize,
}

impl<'a> ValueNames<'a> {
    #[inline]
    fn slot(&mut self, key: Key<'a>) -> &mut Option<Binding> {
        if let Key::Number(number) = key {
            // A number far beyond the count of values so far must not size the table.
            if number >= self.numbered.len() && number < 2 * self.defined.len() + 1024 {
                self.grow(number);
            }
            if number < self.numbered.len() {
                return &mut self.numbered[number];
            }
            self.others_have_numbers = true;
        }
        self.others.entry(key).or_default()
    }

    /// Makes room for `number`, and moves in the numbers that were beyond the table before.
    #[cold]
    fn grow(&mut self, number: usize) {
        self.numbered.resize((number + number / 2).max(64), None);
        if self.others_have_numbers {
            self.others.retain(|key, binding| match *key {
                Key::Number(number) => self.numbered.get_mut(number).map(|slot| *slot = *binding).is_none(),
                _ => true,
            });
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.defined.is_empty() && self.placeholders == 0
    }

    pub(super) fn open_scope(&self) -> usize {
        self.defined.len()
    }

    pub(super) fn close_scope(&mut self, start: usize) {
        while self.defined.len() > start {
            match self.defined.pop() {
                Some(Key::Number(number)) if number < self.numbered.len() => self.numbered[number] = None,
                key => _ = key.and_then(|key| self.others.remove(&key)),
            }
        }
    }
}

impl<'a> Parser<'a> {
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.kind() == TokenKind::Value
    }

    #[inline]
    pub fn operand(&mut self) -> Parse<OperandRef<'a>> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::Value).ok_or_else(|| self.unexpected("expected SSA operand"))?;
        let mut member = 0;
        if self.kind() == TokenKind::Hash {
            member = ascii(&self.spelling()[1..]).parse().map_err(|_| self.fail("invalid SSA value result number"))?;
            self.advance();
        }
        Ok(OperandRef { name, member, position })
    }

    /// Any number of operands with commas between.
    pub fn operands(&mut self) -> Parse<Vec<OperandRef<'a>>> {
        if self.at_operand() { self.commas(Self::operand) } else { Ok(Vec::new()) }
    }

    /// Any number of operands between a pair of brackets, such as `"()"`.
    pub fn operand_list(&mut self, brackets: &str) -> Parse<Vec<OperandRef<'a>>> {
        self.list_in(brackets, " in operand list", Self::operand)
    }

    /// `%a, %b : t, u`, or nothing.
    pub fn typed_operands(&mut self) -> Parse<Vec<Value>> {
        let (position, operands) = (self.position(), self.operands()?);
        if operands.is_empty() {
            return Ok(Vec::new());
        }
        self.expect(":")?;
        let types = self.types()?;
        self.resolve_all(&operands, &types, position)
    }

    /// The value that `operand` names, which must be of type `ty`.
    #[inline]
    pub fn resolve(&mut self, operand: OperandRef<'a>, ty: Type) -> Parse<Value> {
        match *self.values.slot(operand.key()) {
            Some(binding) if binding.value.ty(self.ir) == ty => Ok(binding.value),
            Some(binding) => Err(self.type_conflict(operand, ty, binding)),
            None => self.forward_reference(operand, ty),
        }
    }

    /// Resolves each operand with its type. A difference in number is an error at `position`.
    pub fn resolve_all(&mut self, operands: &[OperandRef<'a>], types: &[Type], position: usize) -> Parse<Vec<Value>> {
        self.check_type_count(operands.len(), types.len(), position)?;
        operands.iter().zip(types).map(|(&operand, &ty)| self.resolve(operand, ty)).collect()
    }

    pub fn check_type_count(&self, operands: usize, types: usize, position: usize) -> Parse<()> {
        if operands == types {
            return Ok(());
        }
        let message =
            format_args!("number of operands and types do not match: got {operands} operands and {types} types");
        Err(self.error_at(position, message))
    }

    /// Resolves operands that all have one type.
    pub fn resolve_each(&mut self, operands: &[OperandRef<'a>], ty: Type) -> Parse<Vec<Value>> {
        operands.iter().map(|&operand| self.resolve(operand, ty)).collect()
    }

    #[cold]
    fn type_conflict(&self, operand: OperandRef, ty: Type, binding: Binding) -> Diagnostic {
        let (name, prior) = (ascii(operand.name), binding.value.ty(self.ir));
        let message = format_args!("use of value '{name}' expects different type than prior uses: '{ty}' vs '{prior}'");
        self.fail_at(operand.position, message).note_at(self.location_at(binding.position), "prior use here")
    }

    fn is_placeholder(&self, binding: Binding) -> bool {
        binding.value.owner(self.ir) == Owner::Nothing
    }

    fn forward_reference(&mut self, operand: OperandRef<'a>, ty: Type) -> Parse<Value> {
        let first = *self.values.slot(OperandRef { member: 0, ..operand }.key());
        if first.is_some_and(|first| !self.is_placeholder(first)) {
            return Err(self.fail_at(operand.position, "reference to invalid result number"));
        }
        let value = self.ir.placeholder(ty);
        *self.values.slot(operand.key()) = Some(Binding { value, position: operand.position });
        self.values.placeholders += 1;
        Ok(value)
    }

    #[inline]
    pub(super) fn define(&mut self, name: OperandRef<'a>, value: Value) -> Parse<()> {
        let key = name.key();
        self.values.defined.push(key);
        match self.values.slot(key).replace(Binding { value, position: name.position }) {
            None => Ok(()),
            Some(earlier) => self.replace_placeholder(name, value, earlier),
        }
    }

    fn replace_placeholder(&mut self, name: OperandRef, value: Value, earlier: Binding) -> Parse<()> {
        let (spelling, ty, used_as) = (ascii(name.name), value.ty(self.ir), earlier.value.ty(self.ir));
        let (message, note) = if !self.is_placeholder(earlier) {
            (format!("redefinition of SSA value '{spelling}'"), "previously defined here".to_owned())
        } else if ty != used_as {
            let message = format!("definition of SSA value '{spelling}#{}' has type '{ty}'", name.member);
            (message, format!("previously used here with type '{used_as}'"))
        } else {
            self.ir.replace_all_uses(earlier.value, value);
            self.values.placeholders -= 1;
            return Ok(());
        };
        Err(self.fail_at(name.position, message).note_at(self.location_at(earlier.position), note))
    }

    /// Runs `parse` as if `names` were not defined.
    pub(super) fn with_hidden<T>(&mut self, names: &[OperandRef<'a>], parse: impl FnOnce(&mut Self) -> T) -> T {
        let hidden: Vec<_> = names.iter().map(|name| self.values.slot(name.key()).take()).collect();
        let parsed = parse(self);
        names.iter().zip(hidden).rev().for_each(|(name, binding)| *self.values.slot(name.key()) = binding);
        parsed
    }

    /// A region's named arguments must be new names.
    pub(super) fn check_unused(&mut self, name: OperandRef<'a>) -> Parse<()> {
        let Some(earlier) = *self.values.slot(name.key()) else { return Ok(()) };
        let message = format_args!("region entry argument '{}' is already in use", ascii(name.name));
        Err(self
            .fail_at(name.position, message)
            .note_at(self.location_at(earlier.position), "previously referenced here"))
    }

    pub(super) fn check_all_defined(&self) -> Parse<()> {
        if self.values.placeholders == 0 {
            return Ok(());
        }
        let bindings = self.values.numbered.iter().chain(self.values.others.values()).flatten();
        let mut positions: Vec<_> = bindings.filter(|&&it| self.is_placeholder(it)).map(|it| it.position).collect();
        positions.sort_unstable();
        Diagnostic::all(
            positions.into_iter().map(|position| Err(self.fail_at(position, "use of undeclared SSA value name"))),
        )
    }
}
