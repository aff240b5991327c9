//! Types.

use relit_ir::text::comma_list;
use relit_ir::validity::*;
use relit_ir::{DYNAMIC, FloatFormat, Int, Shape, Sign, Type, TypeKind};
use smallvec::SmallVec;

use super::{Parse, Parser, ascii};
use crate::TokenKind;

/// Types with more angle brackets than this are rare, and so not worth remembering by their text.
/// Length is no such sign: a quantized type can list thousands of scales, at every use.
const MOST_BRACKETS_REMEMBERED: usize = 64;

/// The sign and the digits of `i32`, `si32` or `ui32`.
fn integer_keyword(word: &[u8]) -> Option<(Sign, &[u8])> {
    let (sign, digits) = match word {
        [b'i', digits @ ..] => (Sign::Signless, digits),
        [b's', b'i', digits @ ..] => (Sign::Signed, digits),
        [b'u', b'i', digits @ ..] => (Sign::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((sign, digits))
}

impl<'a> Parser<'a> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        let word = self.spelling();
        match self.kind() {
            TokenKind::Word => {
                matches!(word, b"tensor" | b"memref" | b"vector" | b"complex" | b"tuple" | b"index" | b"none")
                    || integer_keyword(word).is_some()
                    || FloatFormat::from_name(ascii(word)).is_some()
            }
            kind => kind == TokenKind::Bang || self.at("("),
        }
    }

    pub fn ty(&mut self) -> Parse<Type> {
        if !self.at("(") {
            return self.non_function_type();
        }
        let (mut inputs, mut results) = (SmallVec::<[Type; 4]>::new(), SmallVec::<[Type; 4]>::new());
        self.nested(|parser| parser.function_type_into(&mut inputs, &mut results))?;
        Ok(Type::function(inputs.into_vec(), results.into_vec()))
    }

    /// `: type`.
    pub fn colon_type(&mut self) -> Parse<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// One or more types with commas between.
    pub fn types(&mut self) -> Parse<Vec<Type>> {
        self.commas(Self::ty)
    }

    /// The inputs and results of `(a, b) -> c`.
    pub fn function_type(&mut self) -> Parse<(&'static [Type], &'static [Type])> {
        let position = self.position();
        self.ty()?.as_function().ok_or_else(|| self.error_at(position, "invalid kind of type specified"))
    }

    /// The types after `->`, or none if there is no arrow.
    pub fn optional_arrow_types(&mut self) -> Parse<Vec<Type>> {
        let mut types = Vec::new();
        if self.eat("->") {
            self.result_types_into(&mut types)?;
        }
        Ok(types)
    }

    /// Parses `(a, b) -> c` without making the function type, which an op's signature does not need.
    pub(crate) fn function_type_into(
        &mut self,
        inputs: &mut impl Extend<Type>,
        results: &mut impl Extend<Type>,
    ) -> Parse<()> {
        self.parenthesized_types_into(inputs)?;
        self.expect_in("->", " in function type")?;
        self.result_types_into(results)
    }

    fn result_types_into(&mut self, types: &mut impl Extend<Type>) -> Parse<()> {
        if self.at("(") {
            self.parenthesized_types_into(types)
        } else {
            self.non_function_type().map(|ty| types.extend([ty]))
        }
    }

    fn parenthesized_types_into(&mut self, types: &mut impl Extend<Type>) -> Parse<()> {
        self.list("()", |parser| parser.ty().map(|ty| types.extend([ty]))).map(drop)
    }

    /// Where a type that starts here probably ends. A wrong guess only misses the cache.
    #[inline]
    fn guess_type_end(&self) -> Option<usize> {
        let text = self.lexer.text;
        match (self.lexer.byte(self.token.end), self.spelling()) {
            (b'<', _) => {}
            (_, b"tensor" | b"memref" | b"vector" | b"complex" | b"tuple") => return None,
            _ => return Some(self.token.end),
        }
        let (rest, mut depth) = (&text[self.token.end..], 0);
        let closes_all = |&at: &usize| {
            depth += if rest[at] == b'<' { 1 } else { -1 };
            depth == 0
        };
        let mut brackets = memchr::memchr2_iter(b'<', b'>', rest).take(MOST_BRACKETS_REMEMBERED);
        brackets.find(closes_all).map(|at| self.token.end + at + 1)
    }

    fn non_function_type(&mut self) -> Parse<Type> {
        let end = self.guess_type_end();
        self.remembering(end, |parser| &mut parser.known_types, |parser| parser.nested(Self::new_type))
    }

    fn new_type(&mut self) -> Parse<Type> {
        if self.kind() == TokenKind::Bang {
            return self.dialect_type();
        }
        if !self.at_type() || self.at("(") {
            return Err(self.unexpected("expected non-function type"));
        }
        let position = self.position();
        let word = self.advance();
        let parse_inside = match word {
            b"index" => return Ok(Type::index()),
            b"none" => return Ok(Type::none()),
            b"tensor" => Self::tensor_body,
            b"memref" => Self::memref_body,
            b"vector" => Self::vector_body,
            b"complex" => Self::complex_body,
            b"tuple" => {
                |parser: &mut Self, _| Ok(Type::tuple(if parser.at(">") { Vec::new() } else { parser.types()? }))
            }
            _ => return self.scalar_type(word, position),
        };
        let context = format!(" in {} type", ascii(word));
        self.expect_in("<", &context)?;
        let ty = parse_inside(self, position)?;
        self.expect_in(">", &context)?;
        Ok(ty)
    }

    fn scalar_type(&self, word: &[u8], position: usize) -> Parse<Type> {
        if let Some(format) = FloatFormat::from_name(ascii(word)) {
            return Ok(Type::float(format));
        }
        match integer_keyword(word).and_then(|(sign, digits)| Some((ascii(digits).parse().ok()?, sign))) {
            Some((width, sign)) if width <= Int::MAX_WIDTH => Ok(Type::integer(width, sign)),
            Some(_) => {
                Err(self.fail_at(position, format_args!("integer bitwidth is limited to {} bits", Int::MAX_WIDTH)))
            }
            None => Err(self.fail_at(position, "invalid integer width")),
        }
    }

    fn complex_body(&mut self, _: usize) -> Parse<Type> {
        let position = self.position();
        let part = self.ty()?;
        if self.at(">") && !is_complex_part(part) {
            return Err(self.fail_at(position, "invalid element type for complex"));
        }
        Ok(Type::complex(part))
    }

    /// A static size. The lexer takes the `0xf32` of `0xf32` for a hex number, so the digits are read here.
    fn static_dim(&mut self) -> Parse<i64> {
        let digits = self.spelling().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let size = ascii(&self.spelling()[..digits]).parse().map_err(|_| self.fail("invalid dimension"))?;
        self.seek(self.position() + digits);
        Ok(size)
    }

    pub fn dimension_separator(&mut self) -> Parse<()> {
        if self.kind() != TokenKind::Word || !self.spelling().starts_with(b"x") {
            return Err(self.unexpected("expected 'x' in dimension list"));
        }
        self.seek(self.position() + 1);
        Ok(())
    }

    pub fn optional_dim(&mut self) -> Parse<Option<i64>> {
        if self.kind() == TokenKind::Integer {
            self.static_dim().map(Some)
        } else {
            Ok(self.eat("?").then_some(DYNAMIC))
        }
    }

    /// Takes each size that an `x` and another size follow. The lexer would read all the rest as a word after each.
    fn leading_dims(&mut self, shape: &mut Shape) {
        let mut at = self.position();
        loop {
            let digits = self.lexer.text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            let size = str::from_utf8(&self.lexer.text[at..at + digits]).ok().and_then(|text| text.parse().ok());
            let goes_on = self.lexer.byte(at + digits) == b'x' && self.lexer.byte(at + digits + 1).is_ascii_digit();
            let Some(size) = size.filter(|_| goes_on) else { break };
            shape.push(size);
            at += digits + 1;
        }
        if at > self.position() {
            self.seek(at);
        }
    }

    /// `2x?x` before an element type, or `*x` for no shape.
    pub fn shape_prefix(&mut self) -> Parse<Option<Shape>> {
        if self.eat("*") {
            return self.dimension_separator().map(|()| None);
        }
        let mut shape = Shape::new();
        while let Some(size) = self.optional_dim()? {
            shape.push(size);
            self.dimension_separator()?;
            self.leading_dims(&mut shape);
        }
        Ok(Some(shape))
    }

    fn tensor_body(&mut self, _: usize) -> Parse<Type> {
        let shape = self.shape_prefix()?;
        let position = self.position();
        let element = self.ty()?;
        let encoding = if self.eat(",") && self.at_attr() { Some(self.attr()?) } else { None };
        check_encoding(encoding, shape.as_deref().unwrap_or_default(), element)
            .map_err(|message| self.fail(message))?;
        if !is_tensor_element(element) {
            return Err(self.fail_at(position, "invalid tensor element type"));
        }
        if shape.is_none() && encoding.is_some() {
            return Err(self.fail("cannot apply encoding to unranked tensor"));
        }
        Ok(Type::new(TypeKind::Tensor { shape, element, encoding }))
    }

    fn vector_body(&mut self, start: usize) -> Parse<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::new());
        while self.kind() == TokenKind::Integer || self.at("[") {
            let is_scalable = self.eat("[");
            shape.push(self.static_dim()?);
            if is_scalable && !self.eat("]") {
                return Err(self.unexpected("missing ']' closing scalable dimension"));
            }
            scalable.push(is_scalable);
            self.dimension_separator()?;
        }
        let element = self.ty()?;
        if !is_vector_element(element) {
            return Err(self.fail_at(start, "failed to verify 'elementType': VectorElementTypeInterface instance"));
        }
        if shape.contains(&0) {
            let sizes = comma_list(&shape);
            return Err(
                self.fail_at(start, format_args!("vector types must have positive constant sizes but got {sizes}"))
            );
        }
        Ok(Type::new(TypeKind::Vector { shape, scalable, element }))
    }

    fn memref_body(&mut self, start: usize) -> Parse<Type> {
        let shape = self.shape_prefix()?;
        let position = self.position();
        let element = self.ty()?;
        if !is_memref_element(element) {
            return Err(self.fail_at(position, "invalid memref element type"));
        }
        let (mut layout, mut space) = (None, None);
        while self.eat(",") {
            if self.at(">") {
                return Err(self.unexpected("expected list element"));
            }
            let attr = self.attr()?;
            let problem = match layout_rank(attr) {
                None => space.replace(attr).map(|_| "multiple memory spaces specified in memref type"),
                Some(_) if shape.is_none() => Some("cannot have affine map for unranked memref type"),
                Some(_) if space.is_some() => Some("expected memory space to be last in memref type"),
                Some(_) => layout.replace(attr).and(None),
            };
            problem.map_or(Ok(()), |problem| Err(self.fail(problem)))?;
        }
        if self.at(">") {
            check_memref(shape.as_ref().map_or(0, |shape| shape.len()), layout, space)
                .map_err(|message| self.fail_at(start, message))?;
        }
        Ok(Type::memref(shape.as_deref(), element, layout, space))
    }
}
