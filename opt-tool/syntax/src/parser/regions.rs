//! Regions, blocks and their arguments.

use relit_ir::{Attr, Block, Diagnostic, Map, Region, Type};

use super::locations::{Located, TrailingLocation};
use super::{OperandRef, Parse, Parser, ascii};
use crate::TokenKind;

/// An argument of a region's entry block that the op's own syntax names.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub name: OperandRef<'a>,
    pub ty: Type,
    /// Its dictionary of attributes, which may be empty.
    pub attrs: Attr,
    location: Option<TrailingLocation>,
}

impl Argument<'_> {
    /// An argument that the text does not declare, but that comes with this one: `%x.ctl` for `%x` and `".ctl"`.
    pub fn companion(self, suffix: &str, ty: Type) -> Self {
        let name = relit_ir::Name::new([self.name.name, suffix.as_bytes()].concat()).as_bytes();
        Argument { name: OperandRef { name, ..self.name }, ty, attrs: Attr::dictionary([]), location: None }
    }
}

/// The blocks of one region by name. One that is used but not yet defined has the position of its first use.
pub(super) type BlockNames<'a> = Map<&'a [u8], (Block, Option<usize>)>;

impl<'a> Parser<'a> {
    /// `%name`, whose type is `none` until the caller sets it.
    pub fn untyped_argument(&mut self) -> Parse<Argument<'a>> {
        let name = self.argument_name()?;
        Ok(Argument {
            name,
            ty: Type::none(),
            attrs: Attr::dictionary([]),
            location: self.optional_trailing_location()?,
        })
    }

    /// `%name: type`, and `{attributes}` if they are allowed.
    pub fn argument(&mut self, allow_attrs: bool) -> Parse<Argument<'a>> {
        let (name, ty) = (self.argument_name()?, self.colon_type()?);
        let attrs = if allow_attrs && self.at("{") { self.dictionary()? } else { Attr::dictionary([]) };
        Ok(Argument { name, ty, attrs, location: self.optional_trailing_location()? })
    }

    fn argument_name(&mut self) -> Parse<OperandRef<'a>> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::Value).ok_or_else(|| self.unexpected("expected SSA operand"))?;
        if self.kind() == TokenKind::Hash {
            return Err(self.fail("result number not allowed in argument list"));
        }
        Ok(OperandRef { name, member: 0, position })
    }

    /// Skips `loc(...)` where there is nothing for it to locate.
    pub(crate) fn skip_location(&mut self) -> Parse<()> {
        self.optional_trailing_location().map(drop)
    }

    /// `(%argument = %operand, ...)`.
    pub fn assignments(&mut self) -> Parse<(Vec<Argument<'a>>, Vec<OperandRef<'a>>)> {
        let assignment = |parser: &mut Self| {
            let argument = parser.untyped_argument()?;
            parser.expect("=")?;
            Ok((argument, parser.operand()?))
        };
        Ok(self.list("()", assignment)?.into_iter().unzip())
    }

    /// `{ ... }`, whose entry block has `arguments` if there are any.
    pub fn region(&mut self, arguments: &[Argument<'a>]) -> Parse<Region> {
        self.expect_in("{", " to begin a region")?;
        let region = self.ir.new_region();
        if !arguments.is_empty() || !self.at("}") {
            let (custom_op, scope) = (self.custom_op.take(), self.values.open_scope());
            self.blocks.push(BlockNames::new());
            self.nested(|parser| parser.region_body(region, arguments))?;
            self.close_block_scope()?;
            self.values.close_scope(scope);
            self.custom_op = custom_op;
        }
        self.advance();
        Ok(region)
    }

    /// The region of an isolated op whose arguments take over the names of these operands, unless the entry block has
    /// a header of its own.
    pub fn shadowing_region(&mut self, operands: &[OperandRef<'a>], types: &[Type]) -> Parse<Region> {
        let start = self.position();
        self.advance();
        let has_header = self.kind() == TokenKind::Block;
        self.seek(start);
        let argument = |(&name, &ty)| Argument { name, ty, attrs: Attr::dictionary([]), location: None };
        let arguments: Vec<Argument> = operands.iter().zip(types).filter(|_| !has_header).map(argument).collect();
        self.with_hidden(operands, |parser| parser.region(&arguments))
    }

    pub(super) fn close_block_scope(&mut self) -> Parse<()> {
        let mut undefined: Vec<_> = self.blocks.pop().into_iter().flatten().filter_map(|(_, (_, used))| used).collect();
        undefined.sort_unstable();
        Diagnostic::all(
            undefined.into_iter().map(|position| Err(self.fail_at(position, "reference to an undefined block"))),
        )
    }

    fn region_body(&mut self, region: Region, arguments: &[Argument<'a>]) -> Parse<()> {
        if self.kind() != TokenKind::Block {
            let entry = self.ir.add_block(region, &[]);
            for argument in arguments {
                self.check_unused(argument.name)?;
                self.add_argument(entry, argument)?;
            }
            self.block_body(entry)?;
        } else if !arguments.is_empty() {
            return Err(self.fail("invalid block name in region with named arguments"));
        }
        while !self.at("}") {
            let block = self.block_header()?;
            self.ir.move_block(block, region, None);
            self.block_body(block)?;
        }
        Ok(())
    }

    fn add_argument(&mut self, block: Block, argument: &Argument<'a>) -> Parse<()> {
        let location = self.location_at(argument.name.position);
        let value = self.ir.add_arg(block, argument.ty, location);
        if let Some(location) = argument.location {
            self.assign_location(Located::Argument(value), location);
        }
        self.define(argument.name, value)
    }

    fn block_entry(&mut self, name: &'a [u8], position: usize) -> &mut (Block, Option<usize>) {
        let names = self.blocks.last_mut().expect("the file's own scope is always open");
        names.entry(name).or_insert_with(|| (self.ir.new_block(&[]), Some(position)))
    }

    /// `^name(%a: type):`.
    fn block_header(&mut self) -> Parse<Block> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::Block).ok_or_else(|| self.unexpected("expected block name"))?;
        let (block, used) = self.block_entry(name, position);
        let (block, is_new) = (*block, used.take().is_some());
        if !is_new {
            return Err(self.fail_at(position, format_args!("redefinition of block '{}'", ascii(name))));
        }
        if self.at("(") {
            self.list("()", |parser| {
                let name = parser.argument_name()?;
                if !parser.eat(":") {
                    return Err(parser.unexpected("expected ':' and type for SSA operand"));
                }
                let (ty, location) = (parser.ty()?, parser.optional_trailing_location()?);
                parser.add_argument(block, &Argument { name, ty, attrs: Attr::unit(), location })
            })?;
        }
        self.expect_in(":", " after block name")?;
        Ok(block)
    }

    fn block_body(&mut self, block: Block) -> Parse<()> {
        while self.kind() != TokenKind::Block && !self.at("}") {
            if !self.parse_ahead(block) {
                self.operation(block)?;
            }
        }
        Ok(())
    }

    /// `^name`.
    pub fn successor(&mut self) -> Parse<Block> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::Block).ok_or_else(|| self.unexpected("expected block name"))?;
        Ok(self.block_entry(name, position).0)
    }
}
