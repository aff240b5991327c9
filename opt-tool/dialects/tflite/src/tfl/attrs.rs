//! The dialect's own attributes: their Rust values and their syntax.

use relit_ir::text::Writer;
use relit_ir::{Attr, FromAttr, Name, Type};
use relit_syntax::{Parse, Parser};

use super::{
    CONST_BYTES_ATTR, DIMENSION_FORMAT_ENUM, DIMENSION_METADATA_ATTR, DimensionFormat, SPARSITY_PARAMETER_ATTR,
};

/// `#tfl<const_bytes : "0x...">`: the options of a custom op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstBytes<'a>(pub &'a [u8]);

/// `#tfl.dimension_metadata`: how one dimension of a sparse tensor is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dimension {
    pub format: DimensionFormat,
    pub dense_size: i64,
    pub segments: Vec<i64>,
    pub indices: Vec<i64>,
}

/// `#tfl.sparsity_parameter`: how a sparse tensor is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sparsity {
    pub traversal_order: Vec<i64>,
    pub block_map: Vec<i64>,
    pub dimensions: Vec<Dimension>,
}

impl From<ConstBytes<'_>> for Attr {
    fn from(bytes: ConstBytes) -> Attr {
        Attr::dialect(&CONST_BYTES_ATTR, [Name::new(bytes.0).into()])
    }
}

impl FromAttr for ConstBytes<'static> {
    fn from_attr(attr: Attr) -> Option<Self> {
        Some(ConstBytes(attr.params(&CONST_BYTES_ATTR)?[0].as_name()?.as_bytes()))
    }
}

impl From<Dimension> for Attr {
    fn from(Dimension { format, dense_size, segments, indices }: Dimension) -> Attr {
        let params = [format.into(), Attr::i32(dense_size), Attr::i32_array(&segments), Attr::i32_array(&indices)];
        Attr::dialect(&DIMENSION_METADATA_ATTR, params)
    }
}

impl FromAttr for Dimension {
    fn from_attr(attr: Attr) -> Option<Self> {
        let &[format, size, segments, indices] = attr.params(&DIMENSION_METADATA_ATTR)? else { return None };
        Some(Dimension {
            format: format.read()?,
            dense_size: size.read()?,
            segments: ints(segments),
            indices: ints(indices),
        })
    }
}

impl From<Sparsity> for Attr {
    fn from(Sparsity { traversal_order, block_map, dimensions }: Sparsity) -> Attr {
        let params = [Attr::i32_array(&traversal_order), Attr::i32_array(&block_map), Attr::array(dimensions)];
        Attr::dialect(&SPARSITY_PARAMETER_ATTR, params)
    }
}

impl FromAttr for Sparsity {
    fn from_attr(attr: Attr) -> Option<Self> {
        let &[order, blocks, dimensions] = attr.params(&SPARSITY_PARAMETER_ATTR)? else { return None };
        Some(Sparsity { traversal_order: ints(order), block_map: ints(blocks), dimensions: dimensions.read()? })
    }
}

fn ints(array: Attr) -> Vec<i64> {
    array.as_dense_array().map_or(Vec::new(), |array| array.i64s().collect())
}

/// Hex digits after `0x`, or else the bytes of the string itself.
pub(super) fn parse_bytes(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.expect(":")?;
    let (position, text) = (parser.position(), parser.string()?);
    if !text.as_bytes().starts_with(b"0x") {
        return Ok(vec![text.into()]);
    }
    let bytes = relit_syntax::decode_hex(text.as_bytes());
    let bytes = bytes.ok_or_else(|| parser.error_at(position, "expected pairs of hex digits after `0x`"))?;
    Ok(vec![Name::new(bytes).into()])
}

pub(super) fn print_bytes(writer: &mut Writer, params: &[Attr]) {
    writer.text(" : \"0x");
    writer.hex(params[0].as_name().map_or(&[], Name::as_bytes));
    writer.text("\"");
}

pub(super) fn parse_dimension(parser: &mut Parser) -> Parse<Vec<Attr>> {
    fields(parser, &["format", "dense_size", "segments", "indices"], |parser, name| match name {
        "format" => {
            let (position, format) = (parser.position(), parser.enum_attr(&DIMENSION_FORMAT_ENUM)?);
            DIMENSION_FORMAT_ENUM.read(format).ok_or_else(|| parser.error_at(position, "expected a dimension type"))?;
            Ok(format)
        }
        "dense_size" => Ok(Attr::wide_int(Type::i32(), parser.integer_of(Type::i32())?)),
        _ => parser.array_as_list(Type::i32()),
    })
}

pub(super) fn print_dimension(writer: &mut Writer, params: &[Attr]) {
    let format = DIMENSION_FORMAT_ENUM.spell(DIMENSION_FORMAT_ENUM.read(params[0]).unwrap_or_default());
    write!(writer, "<format =  {format}, dense_size = {}", params[1].as_i64().unwrap_or_default());
    print_list(writer, ", segments", params[2]);
    print_list(writer, ", indices", params[3]);
    writer.text(">");
}

pub(super) fn parse_sparsity(parser: &mut Parser) -> Parse<Vec<Attr>> {
    fields(parser, &["traversal_order", "block_map", "dim_metadata"], |parser, name| {
        if name != "dim_metadata" {
            return parser.array_as_list(Type::i32());
        }
        let dimensions = parser.commas(|parser| {
            let (position, dimension) = (parser.position(), parser.stripped_attr(&DIMENSION_METADATA_ATTR)?);
            let fits = dimension.is(&DIMENSION_METADATA_ATTR);
            fits.then_some(dimension).ok_or_else(|| parser.error_at(position, "expected dimension metadata"))
        });
        dimensions.map(Attr::array)
    })
}

pub(super) fn print_sparsity(writer: &mut Writer, params: &[Attr]) {
    print_list(writer, "<traversal_order", params[0]);
    print_list(writer, ", block_map", params[1]);
    writer.text(", dim_metadata = ");
    let dimensions = params[2].as_array().unwrap_or_default().iter();
    writer.commas(dimensions.filter_map(|it| it.params(&DIMENSION_METADATA_ATTR)), print_dimension);
    writer.text(">");
}

fn print_list(writer: &mut Writer, name: &str, list: Attr) {
    write!(writer, "{name} = [");
    writer.commas(ints(list), Writer::number);
    writer.text("]");
}

/// `<name = value, ...>` with each of `names` once, in any order. The values are returned in the order of `names`.
fn fields(parser: &mut Parser, names: &[&str], value: fn(&mut Parser, &str) -> Parse<Attr>) -> Parse<Vec<Attr>> {
    let mut values = vec![None; names.len()];
    parser.expect("<")?;
    for count in 0..names.len() {
        if count > 0 {
            parser.expect(",")?;
        }
        let (position, name) = (parser.position(), parser.keyword()?);
        let unknown = || parser.error_at(position, format_args!("duplicate or unknown struct parameter name: {name}"));
        let at =
            names.iter().position(|&known| known == name).filter(|&at| values[at].is_none()).ok_or_else(unknown)?;
        parser.expect("=")?;
        values[at] = Some(value(parser, name)?);
    }
    parser.expect(">")?;
    Ok(values.into_iter().flatten().collect())
}
