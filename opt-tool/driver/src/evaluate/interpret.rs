//! The output of `stablehlo-translate --interpret`.

use std::path::{Path, PathBuf};

use relit_eval::{Datum, Effect, attr_of, text};
use relit_hlo::interpreter::PROBE;
use relit_ir::Type;
use relit_ir::tensor::Scalar;

use super::npy;

/// `tensor<2xi32> {`, the rows, and `}`. Or with `prints_dense`, an attribute.
pub fn show(datum: &Datum, ty: Type, prints_dense: bool) -> String {
    let Ok(tensor) = datum.tensor() else { return text::describe(datum, Some(ty), usize::MAX) };
    if let Some(attr) = prints_dense.then(|| attr_of(tensor.borrowed(), ty)).flatten() {
        return attr.to_string();
    }
    let rows = rows(tensor.shape(), &mut tensor.iter(), "  ");
    let ty = ty.with_shape(tensor.shape());
    if tensor.rank() == 0 { format!("{ty} {{{rows}}}") } else { format!("{ty} {{\n  {rows}\n}}") }
}

fn rows(shape: &[i64], elements: &mut dyn Iterator<Item = Scalar>, indent: &str) -> String {
    let Some((&size, inner)) = shape.split_first() else {
        return elements.next().map(|it| number(&it)).unwrap_or_default();
    };
    let deeper = format!("{indent}  ");
    let parts: Vec<_> = (0..size).map(|_| rows(inner, elements, &deeper)).collect();
    match inner.is_empty() || size == 0 {
        true => format!("[{}]", parts.join(", ")),
        false => format!("[\n{deeper}{}\n{indent}]", parts.join(&format!(",\n{deeper}"))),
    }
}

/// Floats as C's `%e` writes them.
fn number(element: &Scalar) -> String {
    match element {
        Scalar::Complex(parts) => format!("[{}, {}]", number(&parts[0]), number(&parts[1])),
        Scalar::Float(value) => match format!("{:.6e}", value.to_f64()).split_once('e') {
            Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0)),
            None => value.to_f64().to_string().to_lowercase(),
        },
        _ => text::number(element),
    }
}

/// A `.npy` file for each value that a probe saw, and `index.csv` with the id, type and file of each.
pub fn probe_files(effects: &[Effect], folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let (mut files, mut index) = (Vec::new(), String::new());
    for Effect { name, data } in effects {
        let (Some(id), [(ty, datum)]) = (name.strip_prefix(PROBE), &data[..]) else { continue };
        let Some(bytes) = datum.tensor().ok().and_then(|tensor| npy::encode(tensor)) else { continue };
        let path = folder.join(format!("probe{}.npy", files.len() + 1));
        let field = |text: &str| {
            if text.contains([',', '"', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
        };
        index += &format!("{},{},{}\n", field(id), field(&ty.to_string()), field(&path.to_string_lossy()));
        files.push((path, bytes));
    }
    if !files.is_empty() {
        files.push((folder.join("index.csv"), index.into_bytes()));
    }
    files
}
