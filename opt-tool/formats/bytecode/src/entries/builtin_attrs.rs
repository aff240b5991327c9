//! Builtin attributes and locations. Affine maps, integer sets and strides are stored as text.

use relit_ir::{Attr, AttrKind, Dense, Entity, Location, LocationKind, NamedAttr, Type, validity};

use super::{Decoder, Encoder, Token};
use crate::Fallible;

const ARRAY: u64 = 0;
const DICTIONARY: u64 = 1;
const STRING: u64 = 2;
const TYPED_STRING: u64 = 3;
const SYMBOL: u64 = 4;
const NESTED_SYMBOL: u64 = 5;
const TYPE: u64 = 6;
const UNIT: u64 = 7;
const INTEGER: u64 = 8;
const FLOAT: u64 = 9;
const CALL_SITE: u64 = 10;
const FILE_POSITION: u64 = 11;
const FUSED: u64 = 12;
const FUSED_WITH_METADATA: u64 = 13;
const NAMED: u64 = 14;
const UNKNOWN: u64 = 15;
const RESOURCE: u64 = 16;
const DENSE_ARRAY: u64 = 17;
const DENSE: u64 = 18;
const DENSE_STRINGS: u64 = 19;
const SPARSE: u64 = 20;
const DISTINCT: u64 = 21;
const FILE_RANGE: u64 = 22;

pub fn encode(attr: Attr, out: &mut Encoder) -> Option<()> {
    match attr.kind() {
        AttrKind::Array(members) => out.number(ARRAY).list(members.iter().copied(), Encoder::attr),
        AttrKind::Dictionary(entries) => {
            out.number(DICTIONARY).list(entries, |out, entry| out.name(entry.name).attr(entry.value))
        }
        AttrKind::String(text, None) => out.number(STRING).string(*text),
        AttrKind::String(text, Some(ty)) => out.number(TYPED_STRING).string(*text).ty(*ty),
        AttrKind::SymbolRef(root, nested) if nested.is_empty() => out.number(SYMBOL).name(*root),
        AttrKind::SymbolRef(root, nested) => {
            out.number(NESTED_SYMBOL).name(*root).list(nested.iter().copied().map(Attr::symbol), Encoder::attr)
        }
        AttrKind::Type(ty) => out.number(TYPE).ty(*ty),
        AttrKind::Unit => out.number(UNIT),
        AttrKind::Int(value, ty) => out.number(INTEGER).ty(*ty).int(value),
        AttrKind::Float(value) => out.number(FLOAT).ty(Type::float(value.format())).float(*value),
        AttrKind::Resource { ty, resource } => out.number(RESOURCE).ty(*ty).token(Token::Resource(*resource)),
        AttrKind::DenseArray { element, bytes } => {
            out.number(DENSE_ARRAY).ty(*element).number(attr.as_dense_array()?.len() as u64).blob(bytes)
        }
        AttrKind::Dense { ty, .. } => out.number(DENSE).ty(*ty).blob(attr.as_dense()?.raw()),
        AttrKind::DenseStrings { ty, strings } => {
            let start = out.number(DENSE_STRINGS).ty(*ty).number((strings.len() == 1).into());
            strings.iter().copied().fold(start, Encoder::string)
        }
        AttrKind::Sparse { ty, indices, values } => out.number(SPARSE).ty(*ty).attr(*indices).attr(*values),
        AttrKind::Distinct { referenced, .. } => out.number(DISTINCT).attr(*referenced),
        _ => return None,
    };
    Some(())
}

pub fn encode_location(location: Location, out: &mut Encoder) -> Option<()> {
    let (line, column) = location.line_and_column();
    match location.kind() {
        LocationKind::Unknown => out.number(UNKNOWN),
        LocationKind::File { name, end: None } => {
            out.number(FILE_POSITION).name(*name).number(line.into()).number(column.into())
        }
        &LocationKind::File { name, end: Some((end_line, end_column)) } => {
            let numbers = if end_line == line {
                vec![line, column, end_column]
            } else {
                vec![line, column, end_line, end_column]
            };
            out.number(FILE_RANGE).name(name).list(numbers.into_iter().map(u64::from), Encoder::number)
        }
        LocationKind::Named(name, child) => out.number(NAMED).name(*name).location(*child),
        LocationKind::CallSite { callee, caller } => out.number(CALL_SITE).location(*callee).location(*caller),
        LocationKind::Fused { metadata: None, parts } => {
            out.number(FUSED).list(parts.iter().copied(), Encoder::location)
        }
        LocationKind::Fused { metadata: Some(metadata), parts } => {
            out.number(FUSED_WITH_METADATA).list(parts.iter().copied(), Encoder::location).attr(*metadata)
        }
    };
    Some(())
}

pub fn decode(code: u64, from: &mut Decoder) -> Fallible<Option<Entity>> {
    let attr = match code {
        ARRAY => Attr::array(from.list(Decoder::attr)?),
        DICTIONARY => {
            let entries = from.list(|from| Ok(NamedAttr::new(from.name()?, from.attr()?)))?;
            let is_valid = |&it: &Attr| validity::has_distinct_names(it) && it.get("").is_none();
            from.expect(Some(Attr::dictionary(entries)).filter(is_valid), "distinct names in a dictionary")?
        }
        STRING => Attr::string(from.string()?),
        TYPED_STRING => Attr::new(AttrKind::String(from.string()?, Some(from.ty()?).filter(|ty| !ty.is_none()))),
        SYMBOL => Attr::symbol(from.name()?),
        NESTED_SYMBOL => {
            let (root, nested) = (from.name()?, from.list(Decoder::attr)?);
            Attr::new(AttrKind::SymbolRef(
                root,
                from.expect(nested.into_iter().map(Attr::as_symbol).collect(), "symbols")?,
            ))
        }
        TYPE => from.ty()?.into(),
        UNIT => Attr::unit(),
        INTEGER => from.ty().and_then(|ty| integer(ty, from))?,
        FLOAT => from.ty().and_then(|ty| float(ty, from))?,
        RESOURCE => {
            let (ty, resource) = (from.ty()?, from.cursor.member(&from.tables.resources, "resource")?);
            from.expect(ty.is_shaped().then(|| Attr::new(AttrKind::Resource { ty, resource })), "a shaped type")?
        }
        DENSE_ARRAY => dense_array(from)?,
        DENSE => from.ty().and_then(|ty| dense(ty, from))?,
        DENSE_STRINGS => {
            let (ty, is_splat) = (from.ty()?, from.number()? != 0);
            let count = ty.element_count().filter(|_| Dense::element_size(ty.element()).is_none());
            let count = from.expect(count, "a static shape of strings")?;
            let count = if is_splat { 1 } else { from.cursor.plausible(count as u64)? };
            Attr::dense_strings(ty, (0..count).map(|_| from.string()).collect::<Fallible<_>>()?)
        }
        SPARSE => {
            let (ty, indices, values) = (from.ty()?, from.attr()?, from.attr()?);
            let is_dense = matches!(values.kind(), AttrKind::Dense { .. } | AttrKind::DenseStrings { .. });
            let fits = is_dense && ty.has_static_shape() && values.ty().map(Type::element) == Some(ty.element());
            from.expect(
                indices.as_dense().filter(|it| it.has_ints() && fits),
                "the indices and values of a sparse constant",
            )?;
            from.valid(validity::check_sparse(ty, indices, values))?;
            Attr::new(AttrKind::Sparse { ty, indices, values })
        }
        DISTINCT => Attr::distinct(from.attr()?),
        _ => return Ok(decode_location(code, from)?.map(Entity::from)),
    };
    Ok(Some(attr.into()))
}

pub fn integer(ty: Type, from: &mut Decoder) -> Fallible<Attr> {
    let width = from.expect(ty.bit_width().filter(|_| !ty.is_float()), "an integer type")?;
    Ok(Attr::wide_int(ty, from.int(width)?))
}

pub fn float(ty: Type, from: &mut Decoder) -> Fallible<Attr> {
    let format = from.expect(ty.as_float(), "a float type")?;
    from.float(format).map(Attr::float)
}

pub fn dense(ty: Type, from: &mut Decoder) -> Fallible<Attr> {
    let raw = from.blob()?;
    from.expect(Dense::from_raw(ty, raw.into()).map(Dense::attr), "as much data as the type of a constant needs")
}

fn dense_array(from: &mut Decoder) -> Fallible<Attr> {
    let (element, count, bytes) = (from.ty()?, from.number()?, from.blob()?);
    let fits = match element.bit_width() {
        Some(1) => count == bytes.len() as u64 && bytes.iter().all(|&byte| byte <= 1),
        Some(width @ 8..) if width % 8 == 0 => count.checked_mul(u64::from(width / 8)) == Some(bytes.len() as u64),
        _ => false,
    };
    from.expect(
        fits.then(|| Attr::new(AttrKind::DenseArray { element, bytes: bytes.to_vec() })),
        "an array of whole numbers of bytes",
    )
}

fn decode_location(code: u64, from: &mut Decoder) -> Fallible<Option<Location>> {
    let small =
        |from: &mut Decoder| from.number().and_then(|it| from.expect(u32::try_from(it).ok(), "a line or column"));
    Ok(Some(match code {
        UNKNOWN => Location::unknown(),
        FILE_POSITION => Location::file(from.name()?).at(small(from)?, small(from)?),
        FILE_RANGE => {
            let name = from.name()?;
            let (start, end) = match from.list(small)?[..] {
                [] => ((0, 0), None),
                [line] => ((line, 0), None),
                [line, column] => ((line, column), None),
                [line, column, end_column] => ((line, column), Some((line, end_column))),
                [line, column, end_line, end_column] => ((line, column), Some((end_line, end_column))),
                _ => return from.expect(None, "at most four numbers in a location"),
            };
            Location::new(LocationKind::File { name, end: end.filter(|&end| end != start) }).at(start.0, start.1)
        }
        NAMED => Location::named(from.name()?, from.location()?),
        CALL_SITE => Location::call_site(from.location()?, from.location()?),
        FUSED | FUSED_WITH_METADATA => {
            let parts = from.list(Decoder::location)?;
            let metadata = (code == FUSED_WITH_METADATA).then(|| from.attr()).transpose()?;
            // Flattening each of many fusions that share their parts would take quadratic time.
            if parts.len() > 1 || metadata.is_some() && !parts.is_empty() {
                Location::new(LocationKind::Fused { metadata, parts })
            } else {
                parts.first().copied().unwrap_or_else(|| Location::fused([], metadata))
            }
        }
        _ => return Ok(None),
    }))
}
