//! The dialects' structured attributes, as Rust values.

#[macro_use]
pub mod record;
pub mod bounds;
pub mod convolution;

pub use convolution::ConvDimensions;
use record::FieldType;
use record::Style::{Ordered, Sparse, Unordered};
use relit_ir::{Attr, AttrKind, Dialect, FloatFormat, Type};
use relit_syntax::{Parse, Parser};

use crate::stablehlo::AccuracyMode;

record! {
    /// The channel over which an op communicates.
    #[derive(Copy, Default, Eq)]
    ChannelHandle = "channel_handle", Unordered, {
        handle: i64,
        /// 1 between devices, 2 to the host and 3 from it.
        r#type: i64,
    }
}

record! {
    /// The axes that a `dot_general` pairs up. Its result has the batch axes, then the rest of `lhs`, then of `rhs`.
    #[derive(Default, Eq)]
    DotDimensions = "dot", Sparse("dot dimension numbers"), {
        lhs_batching_dimensions: Vec<i64>,
        rhs_batching_dimensions: Vec<i64>,
        lhs_contracting_dimensions: Vec<i64>,
        rhs_contracting_dimensions: Vec<i64>,
    }
}

record! {
    /// How a `dot_general` rounds, splits and accumulates its operands.
    DotAlgorithm = "dot_algorithm", Ordered, {
        lhs_precision_type: Type,
        rhs_precision_type: Type,
        accumulation_type: Type,
        lhs_component_count: i64,
        rhs_component_count: i64,
        num_primitive_operations: i64,
        allow_imprecise_accumulation: bool,
    }
}

record! {
    /// How the axes of a `gather`'s operand, indices and result correspond.
    #[derive(Default, Eq)]
    GatherDimensions = "gather", Sparse("gather dimension numbers"), {
        /// The axes of the result that run through a slice.
        offset_dims: Vec<i64>,
        collapsed_slice_dims: Vec<i64>,
        operand_batching_dims: Vec<i64>,
        start_indices_batching_dims: Vec<i64>,
        /// The axis of the operand for each entry of an index vector.
        start_index_map: Vec<i64>,
        index_vector_dim: i64,
    }
}

record! {
    /// How the axes of a `scatter`'s inputs, indices and updates correspond.
    #[derive(Default, Eq)]
    ScatterDimensions = "scatter", Sparse("scatter dimension numbers"), {
        /// The axes of the updates that run through a window.
        update_window_dims: Vec<i64>,
        inserted_window_dims: Vec<i64>,
        input_batching_dims: Vec<i64>,
        scatter_indices_batching_dims: Vec<i64>,
        /// The axis of the inputs for each entry of an index vector.
        scatter_dims_to_operand_dims: Vec<i64>,
        index_vector_dim: i64,
    }
}

record! {
    /// A part of a result that shares its buffer with a part of an operand.
    #[derive(Default, Eq)]
    OutputOperandAlias = "output_operand_alias", Ordered, {
        output_tuple_indices: Vec<i64>,
        operand_index: i64,
        operand_tuple_indices: Vec<i64>,
    }
}

record! {
    /// How accurate a transcendental function must be.
    ResultAccuracy = "result_accuracy", Sparse("result accuracy"), {
        atol: f64,
        rtol: f64,
        ulps: i64,
        mode: AccuracyMode,
    }
}

record! {
    /// The axes of a `chlo.ragged_dot`.
    #[derive(Default, Eq)]
    RaggedDimensions = "ragged_dot", Sparse("ragged dot dimension numbers"), {
        lhs_batching_dimensions: Vec<i64>,
        rhs_batching_dimensions: Vec<i64>,
        lhs_contracting_dimensions: Vec<i64>,
        rhs_contracting_dimensions: Vec<i64>,
        lhs_ragged_dimensions: Vec<i64>,
        rhs_group_dimensions: Vec<i64>,
    }
}

record! {
    /// The axes of an `mhlo.ragged_dot`.
    #[derive(Default, Eq)]
    NestedRaggedDimensions = "ragged_dot", Sparse("ragged dot dimension numbers"), {
        dot_dimension_numbers: DotDimensions,
        lhs_ragged_dimensions: Vec<i64>,
        rhs_group_dimensions: Vec<i64>,
    }
}

record! {
    /// A part of a parameter of `main` that is kept in fast memory between runs.
    #[derive(Default, Eq)]
    CrossProgramPrefetch = "cross_program_prefetch", Ordered, {
        parameter: i64,
        indices: Vec<i64>,
        offset: i64,
    }
}

impl FieldType for DotDimensions {
    fn to_attr(&self, dialect: &'static Dialect) -> Attr {
        self.attr(dialect)
    }
}

impl DotDimensions {
    /// The axes of a left operand of this rank that are neither batched nor contracted.
    pub fn lhs_free_dimensions(&self, rank: usize) -> Vec<i64> {
        crate::types::other_axes(rank, &[&self.lhs_batching_dimensions, &self.lhs_contracting_dimensions])
    }

    /// The batch axes and then the contracted ones, of each operand.
    pub fn paired_dimensions(&self) -> [Vec<i64>; 2] {
        [
            [&self.lhs_batching_dimensions[..], &self.lhs_contracting_dimensions].concat(),
            [&self.rhs_batching_dimensions[..], &self.rhs_contracting_dimensions].concat(),
        ]
    }

    /// The axes of a right operand of this rank that are neither batched nor contracted.
    pub fn rhs_free_dimensions(&self, rank: usize) -> Vec<i64> {
        crate::types::other_axes(rank, &[&self.rhs_batching_dimensions, &self.rhs_contracting_dimensions])
    }
}

impl From<RaggedDimensions> for NestedRaggedDimensions {
    fn from(flat: RaggedDimensions) -> NestedRaggedDimensions {
        NestedRaggedDimensions {
            dot_dimension_numbers: DotDimensions {
                lhs_batching_dimensions: flat.lhs_batching_dimensions,
                rhs_batching_dimensions: flat.rhs_batching_dimensions,
                lhs_contracting_dimensions: flat.lhs_contracting_dimensions,
                rhs_contracting_dimensions: flat.rhs_contracting_dimensions,
            },
            lhs_ragged_dimensions: flat.lhs_ragged_dimensions,
            rhs_group_dimensions: flat.rhs_group_dimensions,
        }
    }
}

impl Default for ResultAccuracy {
    fn default() -> ResultAccuracy {
        ResultAccuracy { atol: 0.0, rtol: 0.0, ulps: 0, mode: AccuracyMode::Default }
    }
}

impl ResultAccuracy {
    /// Parses an accuracy, and refuses a negative tolerance.
    pub(crate) fn parse_valid(parser: &mut Parser) -> Parse<Vec<Attr>> {
        let (position, params) = (parser.position(), ResultAccuracy::parse(parser)?);
        let ResultAccuracy { atol, rtol, ulps, .. } = ResultAccuracy::from_params(&params).unwrap_or_default();
        if atol < 0.0 || rtol < 0.0 || ulps < 0 {
            Err(parser.error_at(position, "Negative tolerance"))
        } else {
            Ok(params)
        }
    }
}

impl DotAlgorithm {
    /// Parses an algorithm, and refuses one that no hardware has.
    pub(crate) fn parse_known(parser: &mut Parser) -> Parse<Vec<Attr>> {
        let (position, params) = (parser.position(), DotAlgorithm::parse(parser)?);
        let problem = DotAlgorithm::from_params(&params).and_then(|algorithm| algorithm.problem());
        problem.map_or(Ok(params), |problem| Err(parser.error_at(position, problem)))
    }

    fn problem(&self) -> Option<String> {
        let (lhs, rhs, sum) = (self.lhs_precision_type, self.rhs_precision_type, self.accumulation_type);
        let counts = [self.lhs_component_count, self.rhs_component_count, self.num_primitive_operations];
        if let Some(at) = counts.iter().position(|&count| count < 1) {
            let name = ["lhs component count", "rhs component count", "num primitive operations"][at];
            return Some(format!("{name} must be positive"));
        }
        let [lhs_count, rhs_count, steps] = counts;
        let is_f8 = |ty: Type| ty.is_float() && ty.bit_width() == Some(8);
        let is_known = match (lhs.as_float(), sum.as_float(), steps) {
            _ if (lhs_count, rhs_count) != (1, 1) => false,
            (_, Some(FloatFormat::F32), 1) if is_f8(lhs) && is_f8(rhs) => true,
            _ if lhs != rhs || self.allow_imprecise_accumulation => false,
            (Some(FloatFormat::F16 | FloatFormat::BF16 | FloatFormat::F32 | FloatFormat::F64), _, 1) if lhs == sum => {
                true
            }
            (Some(FloatFormat::F16), Some(FloatFormat::F32), 1)
            | (Some(FloatFormat::BF16), Some(FloatFormat::F32), 1 | 3 | 6 | 9)
            | (Some(FloatFormat::TF32), Some(FloatFormat::F32), 1 | 3) => true,
            _ => false,
        };
        let imprecise = u8::from(self.allow_imprecise_accumulation);
        (!is_known).then(|| {
            format!(
                "dot algorithm not known to be supported on any hardware: {{lhs:'{lhs}', rhs:'{rhs}', accum:'{sum}', \
                 lhs_components:{lhs_count}, rhs_components:{rhs_count}, primitive_ops:{steps}, imprecise:{imprecise}}}"
            )
        })
    }
}

/// An enum case or structured attribute of one HLO dialect, or an array of them, as the same in `dialect`.
/// `None` if that has no such attribute. All other attributes stay as they are.
pub fn translate(attr: Attr, dialect: &'static Dialect) -> Option<Attr> {
    let all = |attrs: &[Attr]| attrs.iter().map(|&attr| translate(attr, dialect)).collect::<Option<Vec<_>>>();
    match attr.kind() {
        AttrKind::Array(members) => all(members).map(Attr::array),
        AttrKind::Enum(def, value) if def.dialect.ends_with("hlo") => {
            let stem = record::enum_stem(def.storage);
            Some(dialect.enums.iter().find(|twin| record::enum_stem(twin.storage) == stem)?.attr(*value))
        }
        AttrKind::Dialect { def, params, .. } if def.dialect.ends_with("hlo") => {
            let stem = record::stem(def.mnemonic);
            let twin = match stem {
                "bounds" | "type_extensions" => bounds::def(dialect),
                // The one mnemonic whose fields differ between dialects.
                "ragged_dot" if def.dialect != dialect.name => None,
                _ => dialect.attrs.iter().copied().find(|twin| record::stem(twin.mnemonic) == stem),
            };
            Some(Attr::dialect(twin?, all(params)?))
        }
        _ => Some(attr),
    }
}

/// A splat can claim any length, but no list of axes, paddings or replicas comes near this one.
pub(crate) fn is_short_list(attr: Attr) -> bool {
    attr.as_dense().is_some_and(|dense| dense.len() <= 1 << 24)
}
