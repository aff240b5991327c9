//! A whole file: ops, alias definitions and the `{-# ... #-}` metadata.

use relit_ir::validity::LARGEST_TREE;
use relit_ir::{
    Attr, Blob, Block, Build, Diagnostic, Entity, Ir, Location, MAX_NESTING, Map, Name, NewOp, Op, Resource,
};

use super::regions::BlockNames;
use super::{Parse, ParseOptions, Parser, Source, ascii};
use crate::TokenKind;
use crate::lexer::decode_hex;

/// The dialect of mlir-opt's own tests, which may carry resources.
const TEST_DIALECT: &str = "test";

/// The `external_resources` of a file: groups of named strings and bools, kept to be printed again.
pub type ExternalResources = Vec<(Name, Vec<(Name, Attr)>)>;

pub struct ParsedFile {
    /// The top-level op. It has not been verified.
    pub root: Op,
    pub external_resources: ExternalResources,
}

/// Parses `source` into `ir`. Unless it holds exactly one module, its ops are wrapped in one.
pub fn parse_file(ir: &mut Ir, source: Source, options: ParseOptions) -> Parse<ParsedFile> {
    let mut parser = Parser::new(ir, source, options);
    let (block, mut external_resources) = (parser.ir.new_block(&[]), Vec::new());
    let is_whole_file = (source.first_line, source.start) == (1, 0);
    let location = if is_whole_file { parser.file } else { parser.location_at(source.start) };
    parser.blocks.push(BlockNames::new());
    loop {
        match parser.kind() {
            TokenKind::End => break,
            TokenKind::Hash | TokenKind::Bang => parser.alias_definition()?,
            _ if parser.eat("{-#") => parser.metadata(&mut external_resources)?,
            _ if parser.parse_ahead(block) => {}
            _ => parser.operation(block)?,
        }
    }
    parser.check_all_defined()?;
    parser.resolve_late_locations()?;
    parser.close_block_scope()?;
    Ok(ParsedFile { root: root_of(parser.ir, block, location, options)?, external_resources })
}

/// The root of a file whose top-level ops are those of `block`: the one module, or else a new one around them.
pub fn root_of(ir: &mut Ir, block: Block, location: Location, options: ParseOptions) -> Parse<Op> {
    let module = ir.registry().op("builtin.module");
    let only = block.first_op(ir).filter(|first| first.next(ir).is_none());
    if let Some(only) = only.filter(|only| options.no_implicit_module || only.def(ir) == module) {
        ir.detach(only);
        return Ok(only);
    }
    if options.no_implicit_module {
        let found = block.ops(ir).count();
        let message = format_args!("source must contain a single top-level operation, found: {found}");
        return Err(Diagnostic::error(location, message));
    }
    let root = NewOp::new(module).at(location).detached(ir);
    ir.move_block(block, root.region(ir, 0), None);
    Ok(root)
}

impl Parser<'_> {
    /// Parses all of the text as one type or attribute, in which `resources` are known by their names.
    pub fn whole<T>(mut self, resources: &mut Map<Name, Resource>, parse: fn(&mut Self) -> Parse<T>) -> Parse<T> {
        std::mem::swap(&mut self.resources, resources);
        let parsed = parse(&mut self);
        std::mem::swap(&mut self.resources, resources);
        if parsed.is_err() || self.kind() == TokenKind::End { parsed } else { Err(self.fail("expected nothing more")) }
    }

    fn alias_definition(&mut self) -> Parse<()> {
        let (position, is_type, name) = (self.position(), self.kind() == TokenKind::Bang, &self.spelling()[1..]);
        let kind = if is_type { "type" } else { "attribute" };
        if if is_type { self.type_aliases.contains_key(name) } else { self.attr_aliases.contains_key(name) } {
            return Err(self.fail(format_args!("redefinition of {kind} alias id '{}'", ascii(name))));
        }
        if name.contains(&b'.') {
            return Err(self.fail(format_args!("{kind} names with a '.' are reserved for dialect-defined names")));
        }
        self.advance();
        self.expect_in("=", if is_type { " in type alias definition" } else { " in attribute alias definition" })?;
        let entity = if is_type { Entity::Type(self.ty()?) } else { Entity::Attr(self.attr()?) };
        match entity {
            _ if entity.depth() > MAX_NESTING => return Err(self.too_deep(position)),
            _ if entity.size() > LARGEST_TREE => {
                return Err(self
                    .fail_at(position, format_args!("alias expands to more than the limit of {LARGEST_TREE} parts")));
            }
            Entity::Type(ty) => _ = self.type_aliases.to_mut().insert(name, ty),
            Entity::Attr(attr) => _ = self.attr_aliases.to_mut().insert(name, attr),
            Entity::Location(_) => {}
        }
        Ok(())
    }

    fn metadata(&mut self, external: &mut ExternalResources) -> Parse<()> {
        let section = |parser: &mut Self| {
            let position = parser.position();
            let key = parser
                .optional_keyword()
                .ok_or_else(|| parser.fail("expected identifier key in file metadata dictionary"))?;
            parser.expect(":")?;
            if key != "dialect_resources" && key != "external_resources" {
                return Err(parser.fail_at(position, format_args!("unknown key '{key}' in file metadata dictionary")));
            }
            parser.expect("{")?;
            parser.list_until("}", |parser| parser.resource_group(key == "dialect_resources", external))
        };
        self.list_until("#-}", section).map(drop)
    }

    /// `name: { key: value, ... }`.
    fn resource_group(&mut self, is_dialect: bool, external: &mut ExternalResources) -> Parse<()> {
        let position = self.position();
        let name = self.optional_keyword().ok_or_else(|| self.fail("expected identifier key for 'resource' entry"))?;
        self.expect(":")?;
        self.expect("{")?;
        if !is_dialect {
            external.push((name.into(), self.list_until("}", Self::external_resource)?));
        } else if name == TEST_DIALECT {
            // Only attributes that we refuse could refer to these, and MLIR drops unused resources too.
            self.list_until("}", |parser| parser.resource_key().and_then(|key| parser.blob(key.name())))?;
        } else if self.ir.registry().dialect(name).is_none() {
            return Err(self.fail_at(position, format_args!("dialect '{name}' is unknown")));
        } else {
            self.list_until("}", |parser| parser.dialect_resource(name))?;
        }
        Ok(())
    }

    fn dialect_resource(&mut self, dialect: &str) -> Parse<()> {
        let (position, resource) = (self.position(), self.resource_key()?);
        let key = resource.name();
        if dialect != "builtin" {
            return Err(self.fail_at(position, format_args!("unknown 'resource' key '{key}' for dialect '{dialect}'")));
        }
        let blob = self.blob(key)?;
        resource.blob().set(blob).map_err(|_| self.fail_at(position, format_args!("resource '{key}' is given twice")))
    }

    /// `: "0x..."`, whose first four bytes are the alignment.
    fn blob(&mut self, key: impl std::fmt::Display) -> Parse<Blob> {
        self.expect(":")?;
        let position = self.position();
        let bytes = self.optional_string().and_then(|text| decode_hex(&text));
        let malformed =
            |why: &str| self.fail_at(position, format_args!("expected hex string blob for key '{key}'{why}"));
        let mut bytes = bytes.ok_or_else(|| malformed(""))?;
        let alignment =
            u32::from_le_bytes(*bytes.first_chunk().ok_or_else(|| malformed(" to encode alignment in first 4 bytes"))?);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(malformed(&format!(
                " to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
            )));
        }
        bytes.drain(..4);
        Ok(Blob { alignment, bytes: bytes.into() })
    }

    fn external_resource(&mut self) -> Parse<(Name, Attr)> {
        let key = self
            .optional_keyword_or_string()
            .ok_or_else(|| self.fail("expected identifier key for 'external_resources' entry"))?;
        self.expect(":")?;
        match self.optional_bool() {
            Some(truth) => Ok((key, truth.into())),
            None => Ok((key, self.string()?.into())),
        }
    }
}
