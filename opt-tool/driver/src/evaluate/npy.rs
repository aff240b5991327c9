//! NumPy's `.npy` files. The crates for them want the element type at compile time, and ours is known only at run time.

use std::io;
use std::path::Path;

use regex::bytes::Regex;
use relit_ir::FloatFormat;
use relit_ir::tensor::{Element, Tensor, shape};
use relit_support::Invocation;

use crate::files;

const MAGIC: &[u8] = b"\x93NUMPY";
/// The data starts at a multiple of this.
const ALIGNMENT: usize = 64;

/// NumPy's code for a kind of element, without the byte order.
fn code(element: Element) -> Option<String> {
    let letter = match element {
        Element::Bool => 'b',
        Element::Int { width: 8 | 16 | 32 | 64, signed } => {
            if signed {
                'i'
            } else {
                'u'
            }
        }
        Element::Float(FloatFormat::F16 | FloatFormat::F32 | FloatFormat::F64) => 'f',
        Element::ComplexFloat(FloatFormat::F32 | FloatFormat::F64) => 'c',
        _ => return None,
    };
    Some(format!("{letter}{}", element.size()))
}

/// Every kind that NumPy has, the narrower of a family first.
fn elements() -> impl Iterator<Item = Element> {
    let ints = [8, 16, 32, 64].into_iter().flat_map(|width| [true, false].map(|signed| Element::Int { width, signed }));
    let floats = [FloatFormat::F16, FloatFormat::F32, FloatFormat::F64].map(Element::Float);
    let complex = [FloatFormat::F32, FloatFormat::F64].map(Element::ComplexFloat);
    [Element::Bool].into_iter().chain(ints).chain(floats).chain(complex)
}

/// The kind in which a file holds these elements: their own, or for one that NumPy lacks, a wider one.
pub fn stored_as(element: Element) -> Option<Element> {
    let holds = |wider: &Element| match (element, *wider) {
        (Element::Int { width, signed }, Element::Int { width: room, signed: same }) => width <= room && signed == same,
        (Element::Float(format), Element::F32)
        | (Element::ComplexFloat(format), Element::ComplexFloat(FloatFormat::F32)) => format.width() < 32,
        _ => false,
    };
    code(element).map(|_| element).or_else(|| elements().find(holds))
}

/// What NumPy calls a kind that it has, such as `float32`.
pub fn name(element: Element) -> String {
    let family = match element {
        Element::Bool => return "bool".to_owned(),
        Element::Int { signed: true, .. } => "int",
        Element::Int { .. } => "uint",
        Element::Float(_) => "float",
        _ => "complex",
    };
    format!("{family}{}", 8 * element.size())
}

pub fn decode(file: &[u8]) -> Result<Tensor<'static>, String> {
    let (header, data) = match file.strip_prefix(MAGIC).ok_or("it is not a .npy file")? {
        [1, _, low, high, rest @ ..] => rest.split_at_checked(u16::from_le_bytes([*low, *high]).into()),
        [2 | 3, _, a, b, c, d, rest @ ..] => rest.split_at_checked(u32::from_le_bytes([*a, *b, *c, *d]) as usize),
        _ => None,
    }
    .ok_or("its header is cut short or of an unknown version")?;
    let field = |key: &str, value: &str| {
        let found = Regex::new(&format!("(?-u)'{key}': *{value}")).ok()?.captures(header)?.get(1)?;
        std::str::from_utf8(found.as_bytes()).ok()
    };
    let (described, sizes) =
        field("descr", "'([^']+)'").zip(field("shape", r"\(([0-9, ]*)\)")).ok_or("it holds no plain array")?;
    let element = elements().find(|&element| code(element).as_deref() == described.get(1..));
    let element = element.ok_or_else(|| format!("its elements, '{described}', are not numbers that opt-tool reads"))?;
    let sizes = sizes.split([',', ' ']).filter(|size| !size.is_empty()).map(str::parse);
    let mut shape: Vec<i64> = sizes.collect::<Result<_, _>>().map_err(|error| format!("a size is invalid: {error}"))?;
    if shape::element_count(&shape).and_then(|count| count.checked_mul(element.size())) != Some(data.len()) {
        return Err(format!("its {} bytes of data do not fit the shape {shape:?}", data.len()));
    }

    let mut data = data.to_vec();
    if described.starts_with('>') {
        data.chunks_exact_mut(element.part().size()).for_each(<[u8]>::reverse);
    }
    let tensor = if field("fortran_order", "(True)").is_some() {
        shape.reverse();
        Tensor::new(&shape, element, data).and_then(|tensor| tensor.transpose(&Vec::from_iter((0..shape.len()).rev())))
    } else {
        Tensor::new(&shape, element, data)
    };
    tensor.ok_or_else(|| "it is too large".to_owned())
}

/// `None` if NumPy has no kind that holds the elements.
pub fn encode(tensor: &Tensor) -> Option<Vec<u8>> {
    let tensor = tensor.cast(stored_as(tensor.element())?)?;
    let sizes: String = tensor.shape().iter().map(|size| format!("{size}, ")).collect();
    let order = if tensor.element().size() == 1 { '|' } else { '<' };
    let fields =
        format!("{{'descr': '{order}{}', 'fortran_order': False, 'shape': ({sizes}), }}", code(tensor.element())?);
    let before = MAGIC.len() + 4;
    let length = (before + fields.len() + 1).next_multiple_of(ALIGNMENT) - before;
    let header = format!("{fields:0$}\n", length - 1);
    Some(
        [MAGIC, &[1, 0], &u16::try_from(length).ok()?.to_le_bytes(), header.as_bytes(), &tensor.expanded_data()?]
            .concat(),
    )
}

pub fn read(call: &mut Invocation, path: &Path) -> io::Result<Tensor<'static>> {
    let (_, bytes) = files::read(call, path)?;
    decode(&bytes).map_err(|cause| files::in_context("read", path, &io::Error::other(cause)))
}
