//! The layout of a convolution, written as `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`.

use relit_ir::Attr;
use relit_ir::text::{Writer, comma_list};
use relit_syntax::{Parse, Parser};

use super::record::{self, Style};

record! {
    /// Which axis of a convolution's input, kernel and output plays which role.
    #[derive(Default, Eq)]
    ConvDimensions = "conv" {
        input_batch_dimension: i64,
        input_feature_dimension: i64,
        input_spatial_dimensions: Vec<i64>,
        kernel_input_feature_dimension: i64,
        kernel_output_feature_dimension: i64,
        kernel_spatial_dimensions: Vec<i64>,
        output_batch_dimension: i64,
        output_feature_dimension: i64,
        output_spatial_dimensions: Vec<i64>,
    }
}

const RAW: Style = Style::Sparse("conv dimension numbers");
/// For input, kernel and output: what comes before the layout, and the letters of its two named axes.
const LAYOUTS: [(&str, [&str; 2]); 3] = [("", ["b", "f"]), ("x", ["i", "o"]), ("->", ["b", "f"])];

impl ConvDimensions {
    /// The dimensions for layouts that list the batch axis, the feature axis and then the spatial axes.
    /// That of the kernel starts with its input and output feature axes. `None` if one has fewer than two axes.
    pub fn from_layouts(input: &[i64], kernel: &[i64], output: &[i64]) -> Option<ConvDimensions> {
        Some(ConvDimensions {
            input_batch_dimension: *input.first()?,
            input_feature_dimension: *input.get(1)?,
            input_spatial_dimensions: input[2..].to_vec(),
            kernel_input_feature_dimension: *kernel.first()?,
            kernel_output_feature_dimension: *kernel.get(1)?,
            kernel_spatial_dimensions: kernel[2..].to_vec(),
            output_batch_dimension: *output.first()?,
            output_feature_dimension: *output.get(1)?,
            output_spatial_dimensions: output[2..].to_vec(),
        })
    }

    /// The layouts of input, kernel and output, as [`ConvDimensions::from_layouts`] takes them.
    pub fn layouts(&self) -> [Vec<i64>; 3] {
        [
            ([self.input_batch_dimension, self.input_feature_dimension], &self.input_spatial_dimensions),
            (
                [self.kernel_input_feature_dimension, self.kernel_output_feature_dimension],
                &self.kernel_spatial_dimensions,
            ),
            ([self.output_batch_dimension, self.output_feature_dimension], &self.output_spatial_dimensions),
        ]
        .map(|(named, spatial)| [&named[..], spatial].concat())
    }
}

pub fn parse(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.expect("<")?;
    if parser.eat("raw") {
        return record::parse_fields(parser, ConvDimensions::FIELDS, RAW);
    }
    let params = parse_layouts(parser)?;
    parser.expect(">").map(|()| params)
}

pub fn parse_layouts(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let mut params = Vec::new();
    for (separator, letters) in LAYOUTS {
        if !separator.is_empty() {
            parser.expect(separator)?;
        }
        params.extend(parse_layout(parser, letters)?);
    }
    Ok(params)
}

/// The positions of the two letters, and those of the numbers in their order.
fn parse_layout(parser: &mut Parser, letters: [&str; 2]) -> Parse<[Attr; 3]> {
    let (mut named, mut spatial, mut axis) = ([None; 2], std::collections::BTreeMap::new(), 0);
    let missing = |named: &[Option<i64>; 2]| comma_list((0..2).filter(|&at| named[at].is_none()).map(|at| letters[at]));
    parser.expect("[")?;
    parser.commas(|parser| {
        if parser.at_number() {
            let number = parser.integer()?;
            if number < 0 {
                return Err(parser.error(format_args!("Unexpected dimension {number}")));
            }
            if spatial.insert(number, axis).is_some() {
                return Err(parser.error(format_args!("Duplicate entries for spatial dimension {number}")));
            }
        } else {
            let word = parser.keyword()?;
            if word.len() != 1 || !named.contains(&None) {
                return Err(parser.error(format_args!("Unexpected keyword {word}")));
            }
            let Some(at) = (0..2).find(|&at| letters[at] == word && named[at].is_none()) else {
                return Err(parser.error(format_args!("Unexpected dimension {word}, expecting {}", missing(&named))));
            };
            named[at] = Some(axis);
        }
        axis += 1;
        Ok(())
    })?;
    let [Some(first), Some(second)] = named else {
        return Err(parser.error(format_args!("Expected dimensions {} not specified", missing(&named))));
    };
    parser.expect("]")?;
    if let Some(gap) = (0..).zip(spatial.keys()).find_map(|(wanted, &number)| (wanted != number).then_some(wanted)) {
        return Err(parser.error(format_args!("Expected spatial dimensions {gap} not specified")));
    }
    Ok([Attr::i64(first), Attr::i64(second), Attr::i64_array(&spatial.into_values().collect::<Vec<_>>())])
}

pub fn print(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| print_layouts(writer, params));
}

/// Layouts that are no permutations, which no valid op has, can only be written field by field.
pub fn print_layouts(writer: &mut Writer, params: &[Attr]) {
    let layouts = ConvDimensions::from_params(params).unwrap_or_default().layouts();
    if !layouts.iter().all(|layout| crate::types::is_permutation(layout)) {
        writer.text("raw ");
        return record::print_fields(writer, ConvDimensions::FIELDS, RAW, params);
    }
    for ((separator, letters), layout) in LAYOUTS.into_iter().zip(layouts) {
        let mut roles: Vec<usize> = (0..layout.len()).collect();
        roles.sort_by_key(|&role| layout[role]);
        writer.text(separator);
        writer.text("[");
        writer
            .commas(roles, |writer, role| if role < 2 { writer.text(letters[role]) } else { writer.number(role - 2) });
        writer.text("]");
    }
}
