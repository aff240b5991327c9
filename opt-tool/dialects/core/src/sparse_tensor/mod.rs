//! The attribute with which the `sparse_tensor` dialect marks a tensor as sparse. The dialect's ops are not here.
//!
//! An encoding maps the tensor's dimensions to storage *levels*, each with a format. Its parameters are that map, the
//! slice of each dimension (or unit), the format of each level, and the values of `OPTIONS` (or unit).

mod level;

use level::Level;
use relit_ir::text::Writer;
use relit_ir::{AffineExpr, AffineMap, Attr, AttrKind, DYNAMIC, Map, Type};
use relit_syntax::{Parse, Parser};

relit_ir::include_ops!("sparse_tensor");

/// The keys that may follow `map`, and what diagnostics call their values.
const OPTIONS: [(&str, &str); 4] =
    [("posWidth", "position"), ("crdWidth", "coordinate"), ("explicitVal", "explicit"), ("implicitVal", "implicit")];
/// The first two options are widths.
const WIDTHS: usize = 2;

#[derive(Default)]
struct Levels {
    map: AffineMap,
    slices: Vec<Attr>,
    formats: Vec<Level>,
}

fn parse_encoding(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let (position, mut levels, mut options) = (parser.position(), Levels::default(), [Attr::unit(); 4]);
    let mut entry = |parser: &mut Parser| {
        let key = parser.keyword()?;
        let option = OPTIONS.iter().position(|(known, _)| *known == key);
        if option.is_none() && key != "map" {
            return Err(parser.error_at(position, format_args!("unexpected key: {key}")));
        }
        parser.expect("=")?;
        match option {
            Some(at) => options[at] = check_option(at, parser.attr()?).map_err(|it| parser.error_at(position, it))?,
            None => levels = parse_levels(parser)?,
        }
        Ok(())
    };
    parser.between("<>", |parser| parser.list("{}", &mut entry))?;
    check_levels(&levels).map_err(|message| parser.error_at(position, message))?;
    let formats = Attr::array(levels.formats.iter().map(Level::to_string));
    Ok([Attr::new(AttrKind::AffineMap(levels.map)), Attr::array(levels.slices), formats]
        .into_iter()
        .chain(options)
        .collect())
}

/// The value to keep for option number `at`.
fn check_option(at: usize, value: Attr) -> Result<Attr, String> {
    let (key, noun) = OPTIONS[at];
    match value.as_i64() {
        _ if at >= WIDTHS && (value.as_int().is_some() || value.as_float().is_some()) => Ok(value),
        _ if at >= WIDTHS => Err(format!("expected a numeric value for {key}")),
        Some(0) => Ok(Attr::unit()),
        Some(width @ (8 | 16 | 32 | 64)) => Ok(Attr::i64(width)),
        Some(width) => Err(format!("unexpected {noun} bitwidth: {width}")),
        None => Err(format!("expected an integral {noun} bitwidth")),
    }
}

/// `[symbols](dimensions) -> (expression : format, ...)`.
fn parse_levels<'a>(parser: &mut Parser<'a>) -> Parse<Levels> {
    let (mut levels, mut names) = (Levels::default(), Map::new());
    let mut declare = |parser: &mut Parser<'a>, count: &mut u32, make: fn(u32) -> AffineExpr| {
        let (position, name) = (parser.position(), parser.keyword()?);
        *count += 1;
        match names.insert(name.as_bytes(), make(*count - 1)) {
            Some(_) => Err(parser.error_at(position, format_args!("redefinition of identifier '{name}'"))),
            None => Ok(()),
        }
    };
    if parser.at("[") {
        parser.list("[]", |parser| declare(parser, &mut levels.map.symbols, AffineExpr::symbol))?;
    }
    levels.slices = parser.list("()", |parser| {
        declare(parser, &mut levels.map.dims, AffineExpr::dim)?;
        if !parser.eat(":") {
            return Ok(Attr::unit());
        }
        Some(parser.attr()?)
            .filter(|slice| slice.is(&SLICE_ATTR))
            .ok_or_else(|| parser.error("expected SparseTensorDimSliceAttr"))
    })?;
    parser.expect("->")?;
    levels.formats = parser.list("()", |parser| {
        levels.map.results.push(parser.affine_sum(&names)?);
        parser.expect(":")?;
        Level::parse(parser)
    })?;
    Ok(levels)
}

fn check_levels(levels: &Levels) -> Result<(), &'static str> {
    level::check_order(&levels.formats)?;
    let loses_dimensions = levels.map.symbols == 0 && levels.map.results.len() < levels.map.dims as usize;
    if loses_dimensions { Err("failed to infer lvlToDim from dimToLvl") } else { Ok(()) }
}

fn print_encoding(writer: &mut Writer, params: &'static [Attr]) {
    let (Some(map), Some(slices), Some(formats)) =
        (params[0].as_affine_map(), params[1].as_array(), params[2].as_array())
    else {
        return;
    };
    writer.text("<{ map = ");
    if map.symbols > 0 {
        writer.text("[");
        writer.commas(0..map.symbols, |writer, symbol| write!(writer, "s{symbol}"));
        writer.text("]");
    }
    writer.text("(");
    writer.commas(slices.iter().enumerate(), |writer, (dim, slice)| match slice.is_unit() {
        true => write!(writer, "d{dim}"),
        false => write!(writer, "d{dim} : {slice}"),
    });
    writer.text(") -> (");
    writer.commas(map.results.iter().zip(formats), |writer, (level, format)| {
        write!(writer, "{level} : {}", format.as_str().unwrap_or_default())
    });
    writer.text(")");
    for (at, &value) in params[3..].iter().enumerate().filter(|(_, value)| !value.is_unit()) {
        write!(writer, ", {} = ", OPTIONS[at].0);
        if at < WIDTHS { writer.attr_without_type(value) } else { writer.attr(value) }
    }
    writer.text(" }>");
}

fn verify_encoding(encoding: Attr, shape: &[i64], element: Type) -> Result<(), String> {
    let Some([map, .., explicit, implicit]) = encoding.params(&ENCODING_ATTR) else { return Ok(()) };
    let (dims, rank) = (map.as_affine_map().map_or(0, |map| map.dims as usize), shape.len());
    if rank == 0 {
        return Err("expected non-scalar sparse tensor".into());
    }
    if dims != rank {
        return Err(format!("dimension-rank mismatch between encoding and tensor shape: {dims} != {rank}"));
    }
    for (value, (_, noun)) in [explicit, implicit].into_iter().zip(&OPTIONS[WIDTHS..]) {
        if let Some(ty) = value.ty().filter(|&ty| ty != element) {
            return Err(format!(
                "{noun} value type mismatch between encoding and tensor element type: '{ty}' != '{element}'"
            ));
        }
    }
    let is_zero = implicit.is_unit() || implicit.as_i64() == Some(0) || implicit.as_f64() == Some(0.0);
    if is_zero { Ok(()) } else { Err("implicit value must be zero".into()) }
}

/// `(offset, size, stride)`, each a number or `?`.
fn parse_slice(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let position = parser.position();
    let numbers = parser.list("()", |parser| if parser.eat("?") { Ok(DYNAMIC) } else { parser.integer() })?;
    let is_valid = numbers.len() == 3 && numbers.iter().zip([0, 1, 1]).all(|(&it, least)| it == DYNAMIC || it >= least);
    if !is_valid {
        return Err(parser.error_at(position, "expect positive value or ? for slice offset/size/stride"));
    }
    Ok(numbers.into_iter().map(Attr::i64).collect())
}

fn print_slice(writer: &mut Writer, params: &'static [Attr]) {
    writer.text("(");
    writer.commas(params.iter().filter_map(|number| number.as_i64()), Writer::dim);
    writer.text(")");
}
