//! Operations: their results, the generic form, and the way into their custom syntax.

use relit_ir::def::{OPAQUE_PROPERTIES, OPERAND_SEGMENTS, RESULT_SEGMENTS};
use relit_ir::text::comma_list;
use relit_ir::{Block, Diagnostic, Flags, Op, OpDef, OpSpec, Place, Type, verify};
use smallvec::SmallVec;

use super::dialects::ALLOW_HINT;
use super::locations::Located;
use super::numbers::small_magnitude;
use super::{OperandRef, Parse, Parser, ascii};
use crate::{DefaultDialect, Syntax, TokenKind, format};

impl<'a> Parser<'a> {
    /// Parses one op onto the end of `block`.
    pub(super) fn operation(&mut self, block: Block) -> Parse<()> {
        let start = self.position();
        // Here `member` holds the number of results that each name stands for.
        let mut names = SmallVec::<[OperandRef; 2]>::new();
        if self.at_operand() {
            self.commas(|parser| parser.result_name().map(|name| names.push(name)))?;
            self.expect_in("=", " after SSA name")?;
        }
        let op = match self.kind() {
            TokenKind::Word => self.custom_op()?,
            TokenKind::String => self.generic_op()?,
            _ => return Err(self.unexpected("expected operation name in quotes")),
        };
        self.ir.move_quietly(op, Place::End(block));
        let is_wrapper = std::mem::take(&mut self.has_wrapped_op);
        if let Some(location) = self.optional_trailing_location()? {
            self.assign_location(if is_wrapper { Located::Wrapper(op) } else { Located::Op(op) }, location);
        }
        if names.is_empty() {
            return Ok(());
        }
        match (op.results(self.ir).len(), names.iter().map(|name| name.member as usize).sum()) {
            (0, _) => return Err(self.fail_at(start, "cannot name an operation with no results")),
            (defined, named) if defined != named => {
                let message = format_args!("operation defines {defined} results but was provided {named} to bind");
                return Err(self.fail_at(start, message));
            }
            _ => {}
        }
        let members = names.iter().flat_map(|&name| (0..name.member).map(move |member| OperandRef { member, ..name }));
        members.enumerate().try_for_each(|(index, name)| self.define(name, op.results(self.ir)[index]))
    }

    #[inline]
    fn result_name(&mut self) -> Parse<OperandRef<'a>> {
        let position = self.position();
        let name = self.eat_kind(TokenKind::Value).ok_or_else(|| self.unexpected("expected valid ssa identifier"))?;
        let mut count = 1;
        if self.eat(":") {
            let digits = self
                .eat_kind(TokenKind::Integer)
                .ok_or_else(|| self.unexpected("expected integer number of results"))?;
            let number = small_magnitude(digits).and_then(|count| count.try_into().ok()).filter(|&count| count > 0);
            count =
                number.ok_or_else(|| self.fail_at(position, "expected named operation to have at least 1 result"))?;
        }
        Ok(OperandRef { name, member: count, position })
    }

    /// The definition for the quoted name that comes next.
    fn generic_def(&mut self) -> Parse<&'static OpDef> {
        let (position, quoted) = (self.position(), self.spelling());
        if let Some(&def) = self.op_defs.get(quoted) {
            self.advance();
            return Ok(def);
        }
        let name = self.string()?;
        let def = self.ir.registry().op(&name);
        let problem = match () {
            () if name.is_empty() => "empty operation name is invalid".to_owned(),
            () if name.contains('\0') => "null character not allowed in operation name".to_owned(),
            () if def.dialect.is_none() && !self.options.allow_unregistered_dialects => {
                let unknown = || format!("operation being parsed with an unregistered dialect. {ALLOW_HINT}");
                self.ir.registry().gap(&name).unwrap_or_else(unknown)
            }
            () => return Ok(self.op_defs.entry(quoted).or_insert(def)),
        };
        Err(self.fail_at(position, problem))
    }

    /// An op in generic form that ends the custom syntax of another, which is to hold it. A location that follows
    /// is that of the holder and of all ops directly inside it.
    pub fn wrapped_op(&mut self) -> Parse<Op> {
        if self.kind() != TokenKind::String {
            return Err(self.unexpected("expected operation name in quotes"));
        }
        let holder = self.custom_op.take();
        let op = self.nested(Self::generic_op)?;
        (self.custom_op, self.has_wrapped_op) = (holder, true);
        Ok(op)
    }

    fn generic_op(&mut self) -> Parse<Op> {
        let location = self.location_at(self.position());
        let mut spec = OpSpec::new(self.generic_def()?);
        spec.location = Some(location);
        self.generic_form(&mut spec)?;
        Ok(self.ir.create(&mut spec))
    }

    /// All that follows the name in the generic form. Some ops' custom syntax falls back on it.
    pub fn generic_form(&mut self, spec: &mut OpSpec) -> Parse<()> {
        let mut operands = SmallVec::<[OperandRef; 4]>::new();
        self.expect_in("(", " to start operand list")?;
        if self.at_operand() {
            self.commas(|parser| parser.operand().map(|operand| operands.push(operand)))?;
        }
        self.expect_in(")", " to end operand list")?;
        if self.at("[") {
            if !spec.def.flags.intersects(Flags::TERMINATOR | Flags::UNREGISTERED) {
                return Err(self.fail("successors in non-terminator"));
            }
            self.advance();
            spec.successors.extend(self.list_until("]", Self::successor)?);
        }
        if self.eat("<") {
            self.properties(spec)?;
        }
        if self.eat("(") {
            spec.regions.extend(self.commas(|parser| parser.region(&[]))?);
            self.expect_in(")", " to end region list")?;
        }
        let dictionary_start = spec.attrs.len();
        self.optional_attr_dict(spec)?;

        self.expect_in(":", " followed by operation type")?;
        let (position, mut types) = (self.position(), SmallVec::<[Type; 4]>::new());
        if self.at("(") {
            self.function_type_into(&mut types, &mut spec.results)?;
        } else {
            let (inputs, results) =
                self.ty()?.as_function().ok_or_else(|| self.fail_at(position, "expected function type"))?;
            (types, spec.results) = (inputs.into(), results.into());
        }
        if types.len() != operands.len() {
            let (count, plural) = (operands.len(), if operands.len() == 1 { "" } else { "s" });
            return Err(
                self.fail_at(position, format_args!("expected {count} operand type{plural} but had {}", types.len()))
            );
        }
        for (&operand, &ty) in operands.iter().zip(&types) {
            spec.operands.push(self.resolve(operand, ty)?);
        }
        check_inherent_attrs(spec, dictionary_start, || spec.location.unwrap_or_else(relit_ir::Location::unknown))
    }

    /// `<{...}>` after its first bracket. As in MLIR, a registered op keeps only the entries that it knows.
    fn properties(&mut self, spec: &mut OpSpec) -> Parse<()> {
        let def = spec.def;
        if def.flags.contains(Flags::UNREGISTERED) {
            spec.set_attr(OPAQUE_PROPERTIES, self.attr()?);
        } else {
            if self.at("{") {
                self.optional_attr_dict(spec)?;
            } else {
                let entries = self.attr()?.as_dictionary();
                spec.attrs
                    .extend_from_slice(entries.ok_or_else(|| self.fail("expected DictionaryAttr to set properties"))?);
            }
            if def.attrs.is_empty() {
                return Err(self.fail(format_args!(
                    "invalid properties for op {}: this operation does not support properties",
                    def.name
                )));
            }
            spec.attrs.retain(|attr| def.attr(&attr.name).is_some());
        }
        self.expect_in(">", " to close properties")
    }

    /// Adds the attributes of `{...}`, if that comes next.
    #[inline]
    pub fn optional_attr_dict(&mut self, spec: &mut OpSpec) -> Parse<()> {
        if !self.at("{") {
            return Ok(());
        }
        self.dictionary_into(&mut spec.attrs)?;
        if spec.def.flags.intersects(Flags::OPERAND_SEGMENTS | Flags::RESULT_SEGMENTS) {
            for attr in &mut spec.attrs {
                match attr.name.as_str() {
                    "operand_segment_sizes" => attr.name = OPERAND_SEGMENTS.into(),
                    "result_segment_sizes" => attr.name = RESULT_SEGMENTS.into(),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Adds the attributes of `attributes {...}`, if that comes next.
    pub fn optional_keyword_attr_dict(&mut self, spec: &mut OpSpec) -> Parse<()> {
        match self.eat("attributes") {
            true if !self.at("{") => Err(self.unexpected("expected '{' in attribute dictionary")),
            true => self.optional_attr_dict(spec),
            false => Ok(()),
        }
    }

    /// A format's `attr-dict`. An inherent attribute of the wrong kind is reported where the dictionary starts.
    #[inline]
    pub(crate) fn checked_attr_dict(&mut self, spec: &mut OpSpec, with_keyword: bool) -> Parse<()> {
        let (position, start) = (self.position(), spec.attrs.len());
        if with_keyword {
            self.optional_keyword_attr_dict(spec)?
        } else {
            self.optional_attr_dict(spec)?
        }
        check_inherent_attrs(spec, start, || self.location_at(position))
    }

    /// The definition for the bare name that comes next.
    fn custom_def(&mut self) -> Parse<&'static OpDef> {
        let (position, word) = (self.position(), self.advance());
        let is_qualified = word.contains(&b'.');
        if let Some(&def) =
            self.op_defs.get(word).filter(|def| is_qualified || def.dialect_name() == self.default_dialect)
        {
            return Ok(def);
        }
        let (written, registry) = (ascii(word), self.ir.registry());
        let name = if is_qualified { written.to_owned() } else { format!("{}.{written}", self.default_dialect) };
        let also = if is_qualified { String::new() } else { format!(" (tried '{name}' as well)") };
        let Some(dialect) = registry.dialect_of(&name) else {
            let dialect = name.split('.').next().unwrap_or_default();
            let known = comma_list(registry.0.iter().map(|dialect| dialect.name));
            let error =
                self.fail_at(position, format_args!("Dialect `{dialect}' not found for custom op '{written}' {also}"));
            return Err(error.note(format_args!("Available dialects: {known}")));
        };
        let def = dialect.op(&name).or_else(|| Some(registry.op(&name)).filter(|def| format::syntax_of(def).is_some()));
        let def = def.ok_or_else(|| {
            let gap = registry.gap(&name).map_or(String::new(), |gap| format!(": {gap}"));
            self.fail_at(position, format_args!("custom op '{written}' is unknown{also}{gap}"))
        })?;
        self.op_defs.insert(word, def);
        Ok(def)
    }

    fn custom_op(&mut self) -> Parse<Op> {
        let position = self.position();
        let location = self.location_at(position);
        let def = self.custom_def()?;
        let mut spec = OpSpec::new(def);
        spec.location = Some(location);

        let outer = (self.custom_op.replace(def.name), self.default_dialect);
        if !def.regions.is_empty() {
            self.default_dialect = def.interfaces.get().map_or("", |DefaultDialect(name)| name);
        }
        match format::syntax_of(def) {
            Some(Syntax::Format(format)) => format.parse(self, &mut spec)?,
            Some(Syntax::Custom { parse, .. }) => parse(self, &mut spec)?,
            None => return Err(self.error_at(position, "has no custom assembly form")),
        }
        (self.custom_op, self.default_dialect) = outer;

        let has_results = !spec.results.is_empty();
        let op = self.ir.create(&mut spec);
        if !has_results && def.results.iter().any(|result| result.arity == relit_ir::def::Arity::One) {
            verify::input_constraints(op, self.ir)?;
            self.ir.infer_results(op)?;
        }
        Ok(op)
    }
}

/// An inherent attribute of the wrong kind in the dictionary stops the parser, as in MLIR.
fn check_inherent_attrs(spec: &OpSpec, from: usize, location: impl Fn() -> relit_ir::Location) -> Parse<()> {
    for attr in &spec.attrs[from..] {
        if let Some(Err(problem)) = spec.def.attr(&attr.name).map(|def| verify::check_attr(def, attr.value)) {
            return Err(Diagnostic::error(location(), format_args!("'{}' op {problem}", spec.def.name)));
        }
    }
    Ok(())
}
