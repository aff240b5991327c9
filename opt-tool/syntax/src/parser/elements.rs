//! Constant tensors: `dense<...>`, `sparse<...>` and `dense_resource<...>`.
//!
//! The type comes after the elements. So that they need not be held as tokens, the parser skips to the type,
//! and then comes back and converts each element straight to its bytes.

use relit_ir::text::comma_list;
use relit_ir::{Attr, AttrKind, Dense, Diagnostic, Name, Resource, Shape, Type, validity};

use super::numbers::Literal;
use super::{Parse, Parser, ascii};
use crate::TokenKind;
use crate::lexer::decode_hex;

#[derive(Clone, Copy)]
enum Scalar<'a> {
    Number(Literal<'a>),
    Bool(bool),
    Text(Name),
}

/// What a literal holds so far.
#[derive(Default)]
struct Elements {
    /// The type of each number. `None` when the literal is only checked for its syntax and shape.
    part: Option<Type>,
    count: usize,
    bytes: Vec<u8>,
    strings: Vec<Name>,
    /// The first element that does not fit the type. A wrong shape is reported ahead of it.
    misfit: Option<Diagnostic>,
}

impl Parser<'_> {
    pub(super) fn dense_attr(&mut self, known: Option<Type>) -> Parse<Attr> {
        let position = self.position();
        self.advance();
        self.expect_in("<", " after 'dense'")?;
        let start = self.position();
        self.skip_literal();
        let ty = self.expect(">").and_then(|()| self.elements_type(known, position));
        let end = self.previous_end;
        self.seek(start);
        // A mistake in the literal comes before one in the type.
        let attr = match &ty {
            Ok(ty) => self.literal_of_type(*ty, position)?,
            Err(_) => self.literal_shape().map(|_| Attr::unit())?,
        };
        self.expect(">")?;
        ty?;
        self.seek(end);
        Ok(attr)
    }

    /// Goes to the `>` that ends a literal.
    fn skip_literal(&mut self) {
        while !self.at(">") && !matches!(self.kind(), TokenKind::End | TokenKind::Invalid) {
            let rest = &self.lexer.text[self.token.end..];
            self.seek(self.token.end + memchr::memchr3(b'>', b'"', b'/', rest).unwrap_or(rest.len()));
        }
    }

    fn elements_type(&mut self, known: Option<Type>, position: usize) -> Parse<Type> {
        let ty = known.map_or_else(|| self.colon_type(), Ok)?;
        match ty.element_count() {
            Some(_) => Ok(ty),
            None if !ty.is_shaped() => Err(self.fail_at(position, "elements literal must be a shaped type")),
            None if ty.has_static_shape() => Err(self.fail_at(position, "elements literal type has too many elements")),
            None => Err(self.fail_at(position, "elements literal type must have static shape")),
        }
    }

    /// Parses a literal without converting it. Returns its shape, or `None` if it is no list.
    fn literal_shape(&mut self) -> Parse<Option<Shape>> {
        self.literal_into(&mut Elements::default())
    }

    fn literal_into(&mut self, elements: &mut Elements) -> Parse<Option<Shape>> {
        match self.spelling() {
            b">" => Ok(None),
            b"[" => self.literal_list(elements).map(Some),
            _ => self.literal_element(elements).map(|()| None),
        }
    }

    /// The inside of `dense<...>`, for a statically shaped type. Errors about the whole are placed at `position`.
    pub fn literal_of_type(&mut self, ty: Type, position: usize) -> Parse<Attr> {
        let (element, count) = (ty.element(), ty.element_count().unwrap_or(0) as usize);
        let size = Dense::element_size(element);
        if self.kind() == TokenKind::String && size.is_some() {
            return self.hex_literal(ty, position);
        }
        let mut elements = Elements { part: Some(element.as_complex().unwrap_or(element)), ..Elements::default() };
        let shape = self.literal_into(&mut elements)?;
        let (parsed, parts) = (elements.count, if element.as_complex().is_some() { 2 } else { 1 });
        let problem = match &shape {
            Some(shape) if Some(&shape[..]) != ty.shape() => {
                let (found, wanted) = (comma_list(shape), comma_list(ty.shape().unwrap_or_default()));
                format!("inferred shape of elements literal ([{found}]) does not match type ([{wanted}])")
            }
            _ if parsed == 0 && count > 0 => format!("parsed zero elements, but type ('{ty}') expected at least 1"),
            _ if parsed != count.saturating_mul(parts) && (shape.is_some() || parsed != parts) => {
                format!("parsed {parsed} elements, but type ('{ty}') expected {} elements", count.saturating_mul(parts))
            }
            _ => {
                return match (elements.misfit, size) {
                    (Some(misfit), _) => Err(misfit),
                    (None, Some(_)) => Ok(Dense::from_bytes(ty, elements.bytes).attr()),
                    (None, None) => Ok(Attr::dense_strings(ty, elements.strings)),
                };
            }
        };
        Err(self.fail_at(position, problem))
    }

    fn hex_literal(&mut self, ty: Type, position: usize) -> Parse<Attr> {
        let quoted = self.spelling();
        let bytes = decode_hex(&quoted[1..quoted.len() - 1]);
        let bytes = bytes.ok_or_else(|| self.fail("expected string containing hex digits starting with `0x`"))?;
        self.advance();
        let misfit =
            || self.fail_at(position, format_args!("elements hex data size is invalid for provided type: '{ty}'"));
        Dense::from_raw(ty, bytes.into()).map(Dense::attr).ok_or_else(misfit)
    }

    fn literal_list(&mut self, elements: &mut Elements) -> Parse<Shape> {
        let mut inner: Option<Shape> = None;
        let members = self.list("[]", |parser| {
            let shape = if parser.at("[") {
                parser.nested(|parser| parser.literal_list(elements))?
            } else {
                parser.literal_element(elements).map(|()| Shape::new())?
            };
            match &inner {
                Some(first) if first.len() == shape.len() && first.iter().eq(&shape) => {}
                Some(_) => {
                    return Err(parser.fail("tensor literal is invalid; ranks are not consistent between elements"));
                }
                None => inner = Some(shape),
            }
            Ok(())
        })?;
        let mut shape = inner.unwrap_or_default();
        shape.insert(0, members.len() as i64);
        Ok(shape)
    }

    #[inline]
    fn literal_element(&mut self, elements: &mut Elements) -> Parse<()> {
        if !self.eat("(") {
            return self.literal_scalar(elements);
        }
        self.literal_scalar(elements)?;
        self.expect_in(",", " between complex elements")?;
        self.literal_scalar(elements)?;
        self.expect_in(")", " after complex elements")
    }

    fn literal_scalar(&mut self, elements: &mut Elements) -> Parse<()> {
        let position = self.position();
        let scalar = if self.at_number() {
            Scalar::Number(
                self.optional_literal().ok_or_else(|| self.fail("expected integer or floating point literal"))?,
            )
        } else if let Some(truth) = self.optional_bool() {
            Scalar::Bool(truth)
        } else {
            Scalar::Text(Name::new(
                self.optional_string().ok_or_else(|| self.fail("expected element literal of primitive type"))?,
            ))
        };
        elements.count += 1;
        if let Some(part) = elements.part.filter(|_| elements.misfit.is_none())
            && let Err(misfit) = self.store(scalar, part, position, elements)
        {
            elements.misfit = Some(misfit);
        }
        Ok(())
    }

    #[inline]
    fn store(&self, scalar: Scalar, part: Type, position: usize, elements: &mut Elements) -> Parse<()> {
        let misfit = |problem: &str| self.fail_at(position, problem);
        match (scalar, part.as_float(), part.bit_width()) {
            (Scalar::Number(literal), Some(format), _) => {
                Dense::push_float(&mut elements.bytes, self.literal_to_float(literal, format)?);
            }
            (_, Some(_), _) => return Err(misfit("expected floating point literal")),
            (Scalar::Text(text), _, None) => elements.strings.push(text),
            (Scalar::Number(literal), _, None) => {
                return Err(misfit(&format!("expected string token, got {}", ascii(literal.digits))));
            }
            (Scalar::Number(literal), ..) if literal.is_negative && part.is_unsigned() => {
                return Err(misfit("expected unsigned integer elements, but parsed negative value"));
            }
            (Scalar::Number(literal), ..) if literal.is_float => {
                return Err(misfit("expected integer elements, but parsed floating-point"));
            }
            (Scalar::Number(literal), ..) => {
                let value = literal.to_int(part).ok_or_else(|| misfit("integer constant out of range for type"))?;
                Dense::push_int(&mut elements.bytes, &value);
            }
            (Scalar::Bool(truth), _, Some(1)) => elements.bytes.push(truth.into()),
            (Scalar::Bool(_), ..) => return Err(misfit("expected i1 type for 'true' or 'false' values")),
            (Scalar::Text(_), ..) => return Err(misfit("expected integer elements, but parsed a string")),
        }
        Ok(())
    }

    pub(super) fn sparse_attr(&mut self, known: Option<Type>) -> Parse<Attr> {
        let position = self.position();
        self.advance();
        self.expect_in("<", " after 'sparse'")?;
        let (indices_start, is_empty) = (self.position(), self.at(">"));
        let indices_shape = self.literal_shape()?;
        if !is_empty {
            self.expect(",")?;
        }
        let (values_start, values_shape) = (self.position(), self.literal_shape()?);
        self.expect(">")?;
        let ty = self.elements_type(known, position)?;
        let end = self.previous_end;

        let rank = ty.rank().unwrap_or(0) as i64;
        let indices_shape = indices_shape.unwrap_or_else(|| [i64::from(!is_empty), rank][..].into());
        let values_shape = values_shape.unwrap_or_else(|| indices_shape[..1].into());
        self.seek(indices_start);
        let indices = self.literal_of_type(Type::tensor(&indices_shape, Type::i64()), position)?;
        self.seek(values_start);
        let values = self.literal_of_type(Type::tensor(&values_shape, ty.element()), position)?;
        self.seek(end);
        validity::check_sparse(ty, indices, values).map_err(|problem| self.fail_at(position, problem))?;
        Ok(Attr::new(AttrKind::Sparse { ty, indices, values }))
    }

    pub(super) fn resource_attr(&mut self, known: Option<Type>) -> Parse<Attr> {
        self.advance();
        self.expect_in("<", " after 'dense_resource'")?;
        let resource = self.resource_key()?;
        self.expect(">")?;
        let position = self.position();
        let ty = known.map_or_else(|| self.colon_type(), Ok)?;
        if !ty.is_shaped() {
            return Err(self.fail_at(position, "`dense_resource` expected a shaped type"));
        }
        Ok(Attr::new(AttrKind::Resource { ty, resource }))
    }

    pub(super) fn resource_key(&mut self) -> Parse<Resource> {
        let name = self
            .optional_keyword_or_string()
            .ok_or_else(|| self.fail("expected identifier key for 'resource' entry"))?;
        Ok(*self.resources.entry(name).or_insert_with(|| Resource::new(name)))
    }
}
