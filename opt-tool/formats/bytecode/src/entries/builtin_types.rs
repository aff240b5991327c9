//! Builtin types.

use relit_ir::{AffineMap, Attr, AttrKind, FloatFormat, Int, Shape, Sign, Type, TypeKind, validity};

use super::{Decoder, Encoder, Token};
use crate::Fallible;

const INTEGER: u64 = 0;
const INDEX: u64 = 1;
const FUNCTION: u64 = 2;
const FIRST_FLOAT: u64 = 3;
const COMPLEX: u64 = 9;
const MEMREF: u64 = 10;
const MEMREF_IN_SPACE: u64 = 11;
const NONE: u64 = 12;
const TENSOR: u64 = 13;
const ENCODED_TENSOR: u64 = 14;
const TUPLE: u64 = 15;
const UNRANKED_MEMREF: u64 = 16;
const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
const UNRANKED_TENSOR: u64 = 18;
const VECTOR: u64 = 19;
const SCALABLE_VECTOR: u64 = 20;
const FIRST_LATER_FLOAT: u64 = 21;

const SIGNS: [Sign; 3] = [Sign::Signless, Sign::Signed, Sign::Unsigned];
const FLOATS: [&str; 6] = ["bf16", "f16", "f32", "f64", "f80", "f128"];
/// LLVM 23 gave these codes. We write them as text, which every release reads.
const LATER_FLOATS: [&str; 12] = [
    "tf32",
    "f8E5M2",
    "f8E4M3",
    "f8E4M3FN",
    "f8E5M2FNUZ",
    "f8E4M3FNUZ",
    "f8E4M3B11FNUZ",
    "f8E3M4",
    "f4E2M1FN",
    "f6E2M3FN",
    "f6E3M2FN",
    "f8E8M0FNU",
];

pub fn encode(ty: Type, out: &mut Encoder) -> Option<()> {
    match ty.kind() {
        TypeKind::Integer { width, sign } => {
            out.number(INTEGER).number(u64::from(*width) << 2 | SIGNS.iter().position(|it| it == sign)? as u64)
        }
        TypeKind::Index => out.number(INDEX),
        TypeKind::Function { inputs, results } => out.number(FUNCTION).types(inputs).types(results),
        TypeKind::Float(format) => out
            .number(FIRST_FLOAT + FLOATS.iter().position(|name| FloatFormat::from_name(name) == Some(*format))? as u64),
        TypeKind::Complex(part) => out.number(COMPLEX).ty(*part),
        TypeKind::None => out.number(NONE),
        TypeKind::Tuple(members) => out.number(TUPLE).types(members),
        TypeKind::Tensor { shape: None, element, .. } => out.number(UNRANKED_TENSOR).ty(*element),
        TypeKind::Tensor { shape: Some(shape), element, encoding } => {
            out.prefixed(TENSOR, ENCODED_TENSOR, *encoding).ints(shape).ty(*element)
        }
        TypeKind::MemRef { shape: None, element, space, .. } => {
            out.prefixed(UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE, *space).ty(*element)
        }
        TypeKind::MemRef { shape: Some(shape), element, layout, space } => {
            let layout =
                layout.unwrap_or_else(|| Attr::new(AttrKind::AffineMap(AffineMap::identity(shape.len() as u32))));
            out.prefixed(MEMREF, MEMREF_IN_SPACE, *space).ints(shape).ty(*element).attr(layout)
        }
        TypeKind::Vector { shape, scalable, element } if scalable.contains(&true) => {
            let flags = scalable.iter().map(|&flag| Token::Byte(flag.into()));
            out.number(SCALABLE_VECTOR).list(flags, Encoder::token).ints(shape).ty(*element)
        }
        TypeKind::Vector { shape, element, .. } => out.number(VECTOR).ints(shape).ty(*element),
        TypeKind::Dialect { .. } | TypeKind::Opaque { .. } => return None,
    };
    Some(())
}

impl Encoder {
    /// The code `plain`, or else `with_prefix` and the attribute.
    fn prefixed(&mut self, plain: u64, with_prefix: u64, prefix: Option<Attr>) -> &mut Self {
        match prefix {
            Some(prefix) => self.number(with_prefix).attr(prefix),
            None => self.number(plain),
        }
    }
}

fn shape(from: &mut Decoder) -> Fallible<Shape> {
    let sizes = from.ints()?;
    from.expect(validity::is_shape(&sizes).then(|| sizes.into()), "sizes that are not negative")
}

fn element(from: &mut Decoder, is_valid: fn(Type) -> bool) -> Fallible<Type> {
    let ty = from.ty()?;
    from.expect(is_valid(ty).then_some(ty), "a valid element type")
}

pub fn decode(code: u64, from: &mut Decoder) -> Fallible<Option<Type>> {
    let has_prefix = [ENCODED_TENSOR, MEMREF_IN_SPACE, UNRANKED_MEMREF_IN_SPACE].contains(&code);
    let prefix = has_prefix.then(|| from.attr()).transpose()?;
    Ok(Some(match code {
        INTEGER => {
            let both = from.number()?;
            let width = u32::try_from(both >> 2).ok().filter(|&width| width <= Int::MAX_WIDTH);
            let (width, &sign) =
                from.expect(width.zip(SIGNS.get(both as usize & 3)), "the width and sign of an integer")?;
            Type::integer(width, sign)
        }
        INDEX => Type::index(),
        FUNCTION => Type::function(from.types()?, from.types()?),
        COMPLEX => Type::complex(element(from, validity::is_complex_part)?),
        NONE => Type::none(),
        TUPLE => Type::tuple(from.types()?),
        UNRANKED_TENSOR => Type::unranked_tensor(element(from, validity::is_tensor_element)?),
        TENSOR | ENCODED_TENSOR => {
            let (shape, element) = (shape(from)?, element(from, validity::is_tensor_element)?);
            from.valid(validity::check_encoding(prefix, &shape, element))?;
            Type::new(TypeKind::Tensor { shape: Some(shape), element, encoding: prefix })
        }
        UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => {
            from.valid(validity::check_memref(0, None, prefix))?;
            Type::memref(None, element(from, validity::is_memref_element)?, None, prefix)
        }
        MEMREF | MEMREF_IN_SPACE => {
            let (shape, element, layout) = (shape(from)?, element(from, validity::is_memref_element)?, from.attr()?);
            from.expect(validity::layout_rank(layout), "the layout of a memref")?;
            from.valid(validity::check_memref(shape.len(), Some(layout), prefix))?;
            Type::memref(Some(&shape), element, Some(layout), prefix)
        }
        VECTOR | SCALABLE_VECTOR => {
            let flags =
                (code == SCALABLE_VECTOR).then(|| from.list(|from| Ok(from.cursor.byte()? != 0))).transpose()?;
            let (shape, element) = (shape(from)?, element(from, validity::is_vector_element)?);
            let scalable = flags.unwrap_or_else(|| vec![false; shape.len()]);
            let fits = scalable.len() == shape.len() && shape.iter().all(|&size| size > 0);
            from.expect(
                fits.then(|| Type::new(TypeKind::Vector { shape, scalable: scalable.into(), element })),
                "the sizes of a vector",
            )?
        }
        FIRST_FLOAT..COMPLEX => return Ok(float(&FLOATS, code - FIRST_FLOAT)),
        FIRST_LATER_FLOAT.. => return Ok(float(&LATER_FLOATS, code - FIRST_LATER_FLOAT)),
    }))
}

fn float(names: &[&str], at: u64) -> Option<Type> {
    FloatFormat::from_name(names.get(usize::try_from(at).ok()?)?).map(Type::float)
}
