//! The text of quantized types.

use relit_ir::text::Writer;
use relit_ir::{Attr, Float, FloatFormat, Int, MAX_NESTING, Shape, Type};
use relit_syntax::{Parse, Parser};

use super::types::scale_check;
use super::{ANY_TYPE, Blocks, CALIBRATED_TYPE, Granularity, Quantized, Storage, UNIFORM_TYPE};

pub fn unknown_mnemonic(is_type: bool, mnemonic: &str) -> String {
    if is_type {
        format!("unknown quantized type {mnemonic}")
    } else {
        "dialect 'quant' provides no attribute parsing hook".into()
    }
}

/// Parses `<...>` and checks the type that it gives.
fn checked(parser: &mut Parser, body: impl FnOnce(&mut Parser) -> Parse<Quantized>) -> Parse<Vec<Attr>> {
    let position = parser.position();
    let quantized = parser.between("<>", body)?.checked().map_err(|message| parser.error_at(position, message))?;
    Ok(quantized.params().to_vec())
}

/// `i8` or `u4`, with an optional `<min:max>`.
fn parse_storage(parser: &mut Parser) -> Parse<Storage> {
    let position = parser.position();
    let (ty, width, is_signed) = if parser.at_type() {
        let ty = parser.ty()?;
        let (width, _) = ty.as_integer().ok_or_else(|| parser.error_at(position, "illegal storage type prefix"))?;
        (Some(ty), width, !ty.is_unsigned())
    } else {
        let width = parser.keyword()?.strip_prefix('u');
        let width = width.ok_or_else(|| parser.error_at(position, "illegal storage type prefix"))?;
        (None, width.parse().map_err(|_| parser.error_at(position, "expected storage type width"))?, false)
    };
    if !(1..=Storage::MAX_WIDTH).contains(&width) {
        return Err(parser.error_at(position, format_args!("illegal storage type size: {width}")));
    }
    let full = Storage::new(width, is_signed);
    let full = Storage { ty: ty.unwrap_or(full.ty), ..full };
    if !parser.eat("<") {
        return Ok(full);
    }
    let (min_position, min) = (parser.position(), parser.integer()?);
    parser.expect(":")?;
    let (max_position, max) = (parser.position(), parser.integer()?);
    parser.expect(">")?;
    if min < full.min {
        return Err(parser.error_at(min_position, format_args!("illegal storage type minimum: {min}")));
    }
    if max > full.max {
        return Err(parser.error_at(max_position, format_args!("illegal storage type maximum: {max}")));
    }
    Ok(Storage { min, max, ..full })
}

fn parse_expressed(parser: &mut Parser) -> Parse<FloatFormat> {
    let position = parser.position();
    parser.ty()?.as_float().ok_or_else(|| parser.error_at(position, "invalid kind of type specified"))
}

pub fn parse_any(parser: &mut Parser) -> Parse<Vec<Attr>> {
    checked(parser, |parser| {
        let storage = parse_storage(parser)?;
        let expressed = parser.eat(":").then(|| parse_expressed(parser)).transpose()?;
        Ok(Quantized::any(storage, expressed.map(Type::float)))
    })
}

pub fn parse_calibrated(parser: &mut Parser) -> Parse<Vec<Attr>> {
    checked(parser, |parser| {
        let position = parser.position();
        let expressed = parse_expressed(parser)
            .map_err(|error| error.then(parser.error_at(position, "expecting float expressed type")))?;
        let range = parser.between("<>", |parser| {
            let min = parser.float()?;
            parser.expect(":")?;
            Ok((min, parser.float()?))
        });
        let (min, max) =
            range.map_err(|error| error.then(parser.error_at(position, "calibrated values must be present")))?;
        Ok(Quantized::calibrated(Type::float(expressed), min, max))
    })
}

pub fn parse_uniform(parser: &mut Parser) -> Parse<Vec<Attr>> {
    checked(parser, |parser| {
        let storage = parse_storage(parser)?;
        parser.expect(":")?;
        let format = parse_expressed(parser)?;
        let mut granularity = parse_granularity(parser)?;
        parser.expect(",")?;
        let mut parameters = Parameters { scales: Vec::new(), zero_points: Vec::new(), check: scale_check(format) };
        match &mut granularity {
            Granularity::PerTensor => parameters.parse_one(parser)?,
            Granularity::PerAxis(_) => _ = parameters.parse_nested(parser, 0)?,
            Granularity::SubChannel(blocks) => blocks.counts = parameters.parse_nested(parser, 0)?,
        }
        Ok(Quantized::uniform(storage, Type::float(format), &parameters.scales, &parameters.zero_points, granularity))
    })
}

/// Nothing, `:axis` or `:{axis:size, ...}`.
fn parse_granularity(parser: &mut Parser) -> Parse<Granularity> {
    if !parser.eat(":") {
        return Ok(Granularity::PerTensor);
    }
    if !parser.at("{") {
        return Ok(Granularity::PerAxis(parser.integer()?));
    }
    let blocks = parser.list("{}", |parser| {
        let axis = parser.integer()?;
        parser.expect(":")?;
        Ok((axis, parser.integer()?))
    })?;
    let (axes, sizes) = blocks.into_iter().unzip();
    Ok(Granularity::SubChannel(Blocks { axes, sizes, counts: Shape::new() }))
}

struct Parameters<Check> {
    scales: Vec<f64>,
    zero_points: Vec<i64>,
    check: Check,
}

impl<Check: Fn(f64) -> Result<(), String>> Parameters<Check> {
    /// `scale` or `scale:zero_point`.
    fn parse_one(&mut self, parser: &mut Parser) -> Parse<()> {
        let scale = parser.float()?;
        (self.check)(scale).map_err(|message| parser.error(message))?;
        self.scales.push(scale);
        self.zero_points.push(if parser.eat(":") { parser.integer()? } else { 0 });
        Ok(())
    }

    /// Parameters in nested braces. Returns their shape.
    fn parse_nested(&mut self, parser: &mut Parser, depth: usize) -> Parse<Shape> {
        if depth == MAX_NESTING {
            return Err(parser.error(format_args!("nesting is deeper than the limit of {MAX_NESTING} levels")));
        }
        let mut inner: Option<Shape> = None;
        parser.expect("{")?;
        let members = parser.commas(|parser| {
            let shape = match parser.at("{") {
                true => self.parse_nested(parser, depth + 1)?,
                false => self.parse_one(parser).map(|()| Shape::new())?,
            };
            match inner.get_or_insert_with(|| shape.clone()) {
                first if *first == shape => Ok(()),
                _ => Err(parser.error("tensor literal is invalid; ranks are not consistent between elements")),
            }
        })?;
        parser.expect("}")?;
        Ok(std::iter::once(members.len() as i64).chain(inner.unwrap_or_default()).collect())
    }
}

/// `<i8<-127:127>:f32`.
fn print_start(writer: &mut Writer, quantized: Quantized) {
    let storage = quantized.storage();
    writer.text(if storage.is_signed { "<i" } else { "<u" });
    writer.number(storage.width());
    if !storage.has_full_range() {
        write!(writer, "<{}:{}>", storage.min, storage.max);
    }
    if let Some(expressed) = quantized.expressed() {
        writer.text(":");
        writer.ty(expressed);
    }
}

pub fn print_any(writer: &mut Writer, params: &'static [Attr]) {
    print_start(writer, Quantized::from_params(&ANY_TYPE, params));
    writer.text(">");
}

pub fn print_calibrated(writer: &mut Writer, params: &'static [Attr]) {
    let quantized = Quantized::from_params(&CALIBRATED_TYPE, params);
    let (min, max) = quantized.calibrated_range().unwrap_or_default();
    writer.text("<");
    writer.types(quantized.expressed());
    for (before, bound) in [("<", min), (":", max)] {
        writer.text(before);
        writer.float(Float::from_f64(FloatFormat::F64, bound));
    }
    writer.text(">>");
}

pub fn print_uniform(writer: &mut Writer, params: &'static [Attr]) {
    let quantized = Quantized::from_params(&UNIFORM_TYPE, params);
    let parameters = quantized.scales().zip(quantized.zero_points());
    print_start(writer, quantized);
    if let Some(Blocks { axes, sizes, counts }) = quantized.blocks() {
        writer.text(":{");
        writer.commas(axes.iter().zip(&sizes), |writer, (axis, size)| write!(writer, "{axis}:{size}"));
        writer.text("}, ");
        let format = quantized.expressed().and_then(Type::as_float).unwrap_or(FloatFormat::F64);
        // MLIR prints these zero points as signed, whatever the storage is.
        let spell = |(scale, point)| (Float::from_f64(format, scale), Int::new(quantized.width(), point).to_i64());
        print_nested(writer, &counts, &mut parameters.map(spell));
        return writer.text(">");
    }
    match quantized.axis() {
        Some(axis) => write!(writer, ":{axis}, {{"),
        None => writer.text(", "),
    }
    for (at, (scale, zero_point)) in parameters.enumerate() {
        writer.text(if at == 0 { "" } else { "," });
        print_one(writer, (Float::from_f64(FloatFormat::F64, scale), zero_point));
    }
    writer.text(if quantized.is_per_axis() { "}>" } else { ">" });
}

fn print_nested(writer: &mut Writer, counts: &[i64], parameters: &mut impl Iterator<Item = (Float, i64)>) {
    let [count, inner @ ..] = counts else { return parameters.take(1).for_each(|next| print_one(writer, next)) };
    writer.text("{");
    writer.commas(0..*count, |writer, _| print_nested(writer, inner, parameters));
    writer.text("}");
}

fn print_one(writer: &mut Writer, (scale, zero_point): (Float, i64)) {
    writer.float(scale);
    if zero_point != 0 {
        writer.text(":");
        writer.number(zero_point);
    }
}
