//! Variable names, and what the parser knows about each.

use hashbrown::HashMap;

use crate::cursor::{Cursor, is_word};
use crate::diagnostic::SyntaxError;
use crate::numeric::Format;

/// A name's index in [`Variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variable(u32);

impl Variable {
    /// `@LINE`.
    pub const LINE: Variable = Variable(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Declaration {
    /// Whether the name starts with `$`, so that its value outlives `--enable-var-scope`.
    pub is_global: bool,
    pub is_string: bool,
    /// Set by the first definition or use as a number.
    pub format: Option<Format>,
    /// The line of that first mention, if it was a definition.
    pub numeric_definition_line: Option<u32>,
    /// The pattern that last defined it as a string, by its number, and the group that captures it there.
    pub last_capture: Option<(usize, u32)>,
}

pub(crate) struct Variables<'a> {
    by_name: HashMap<&'a [u8], Variable>,
    pub declarations: Vec<Declaration>,
}

impl<'a> Variables<'a> {
    pub fn new() -> Variables<'a> {
        let mut variables = Variables { by_name: HashMap::new(), declarations: Vec::new() };
        variables.named(b"@LINE");
        variables
    }

    pub fn named(&mut self, name: &'a [u8]) -> (Variable, &mut Declaration) {
        let variable = *self.by_name.entry(name).or_insert_with(|| {
            self.declarations.push(Declaration { is_global: name.starts_with(b"$"), ..Declaration::default() });
            Variable(self.declarations.len() as u32 - 1)
        });
        (variable, &mut self.declarations[variable.index()])
    }

    /// Declares `name` a string variable, unless it is a number already.
    pub fn define_string(&mut self, name: Cursor<'a>) -> Result<(Variable, &mut Declaration), SyntaxError> {
        let (variable, declaration) = self.named(name.rest());
        if declaration.format.is_some() {
            let message = format!("numeric variable with name '{}' already exists", name.rest().escape_ascii());
            return Err(SyntaxError::at(name.pos, message));
        }
        declaration.is_string = true;
        Ok((variable, declaration))
    }
}

/// Reads a name, with its `$` or `@`. Reads nothing if it fails.
pub(crate) fn parse_name<'a>(cursor: &mut Cursor<'a>) -> Result<Cursor<'a>, SyntaxError> {
    let mut ahead = *cursor;
    let kind = match () {
        () if ahead.eat("$") => "global ",
        () if ahead.eat("@") => "pseudo ",
        () => "",
    };
    match ahead.peek() {
        None => Err(SyntaxError::at(ahead.pos, format!("empty {kind}variable name"))),
        Some(first) if first.is_ascii_digit() || !is_word(first) => {
            Err(SyntaxError::at(cursor.pos, "invalid variable name"))
        }
        Some(_) => {
            ahead.take_while(is_word);
            Ok(cursor.take(ahead.pos - cursor.pos))
        }
    }
}
