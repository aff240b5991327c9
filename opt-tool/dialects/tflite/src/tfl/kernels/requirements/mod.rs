//! What LiteRT's kernels require of quantized types, scales and zero points. An op that breaks these rules does not
//! load, or computes on the stored integers as if they stood for other numbers.
//!
//! Passes ask before they give an op new types, and the writer of model files asks of every op.

mod layers;
mod recurrent;

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use self::Form::{F16, F32, I2, I4, I8, I16, I32, U4, U8};
use crate::tfl::DIALECT;
use crate::tfl::quantization::{FixedOutputRange, SameScales};

/// Says what a kernel needs and does not get.
pub type Fit = Result<(), String>;

/// Whether there is a kernel for `op` as it is.
pub fn check(op: Op, ir: &Ir) -> Fit {
    check_with(op, &op.operand_types(ir), &op.result_types(ir), ir)
}

/// Whether there would be a kernel for `op` with these types. Ops of other dialects pass, as do those on floats alone.
pub fn check_with(op: Op, operands: &[Type], results: &[Type], ir: &Ir) -> Fit {
    let call = Call { op, ir, operands, results };
    let first = call.numbers().next().and_then(Form::of);
    let is_plain = call.numbers().all(|ty| uniform(ty).is_none() && Form::of(ty) == first);
    if op.def(ir).dialect != Some(&DIALECT) || is_plain {
        return Ok(());
    }
    const ALL: &[Form] = &[I8, U8, I16];
    const BYTES: &[Form] = &[I8, U8];
    const MOVED: &[Form] = &[I2, I4, U4, I8, U8, I16, I32];
    match op.def(ir).mnemonic() {
        "quantize" => call.quantize(),
        "dequantize" => call.dequantize(),
        "conv_2d" | "depthwise_conv_2d" | "fully_connected" | "transpose_conv" => call.weighted_sum(),
        "batch_matmul" => call.batch_matmul(),
        "embedding_lookup" => call.embedding_lookup(),
        "lstm" | "unidirectional_sequence_lstm" if call.form(0) != Some(F32) => call.integer_lstm(),
        "svdf" if call.form(0) != Some(F32) => call.integer_svdf(),
        "lstm" | "unidirectional_sequence_lstm" | "bidirectional_sequence_lstm" => call.hybrid_recurrence(),
        "svdf" | "unidirectional_sequence_rnn" => call.hybrid_recurrence(),

        "add" | "sub" => call.rescales(ALL).and_then(|()| call.sum_fits()),
        "mul" if call.form(0) == Some(I16) && call.form(1) == Some(I16) => call.has_symmetric_words(),
        "mul" | "relu" | "relu6" | "leaky_relu" | "sum" | "mean" => call.rescales(ALL),
        "abs" | "exp" | "log" | "rsqrt" | "sqrt" | "reduce_prod" => call.rescales(&[I8, I16]),
        "relu_0_to_1" | "relu_n1_to_1" | "hard_swish" | "prelu" | "arg_max" | "arg_min" => call.rescales(BYTES),
        "elu" | "squared_difference" => call.rescales(&[I8]),
        "greater" | "greater_equal" | "less" | "less_equal" if call.form(0) == Some(I16) => call.copies(&[I16]),
        "gelu" | "div" | "equal" | "not_equal" | "greater" | "greater_equal" | "less" | "less_equal" => {
            call.all_in(ALL).and_then(|()| call.has_single_scales())
        }

        // These kernels look the result up in a table, which they make for any scale.
        "tanh" if call.form(0) != Some(I16) => call.rescales(BYTES),
        "softmax" if call.form(0) != Some(I16) && call.result_form() == Some(I16) => call.has_single_scales(),
        "logistic" | "tanh" | "softmax" => call.rescales(ALL).and_then(|()| call.has_fixed_range()),
        "log_softmax" | "l2_normalization" => call.rescales(BYTES).and_then(|()| call.has_fixed_range()),

        "maximum" | "minimum" | "average_pool_2d" | "max_pool_2d" | "resize_bilinear" | "pad" | "padv2" => {
            call.copies(ALL).and_then(|()| call.has_single_scales())
        }
        "reduce_max" | "reduce_min" | "space_to_batch_nd" | "batch_to_space_nd" | "mirror_pad" | "fill" => {
            call.copies(ALL).and_then(|()| call.has_symmetric_words())
        }
        "concatenation" | "expand_dims" => call.copies(MOVED).and_then(|()| call.has_symmetric_words()),
        "depth_to_space" | "space_to_depth" | "sparse_to_dense" | "one_hot" => call.copies(BYTES),
        "reverse_sequence" => call.copies(&[U8, I16]),
        "reverse_v2" | "matrix_set_diag" | "dynamic_update_slice" | "dilate" | "unique" => call.copies(MOVED),
        // These take a stored 0 for the number 0.
        "neg" | "matrix_diag" => call.copies(&[I8, I16]).and_then(|()| call.has_no_zero_points()),
        "scatter_nd" => call.copies(BYTES).and_then(|()| call.has_no_zero_points()),

        "add_n"
        | "atan2"
        | "ceil"
        | "conv_3d"
        | "conv_3d_transpose"
        | "cos"
        | "cumsum"
        | "floor"
        | "floor_div"
        | "floor_mod"
        | "local_response_normalization"
        | "pow"
        | "round"
        | "sign"
        | "sin"
        | "square"
        | "zeros_like" => Err("its kernel takes only floats of one type".into()),
        _ if op.interface::<SameScales>(ir).is_some() => call.copies(MOVED),
        _ => Ok(()),
    }
}

/// How real numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    F16,
    F32,
    I2,
    I4,
    U4,
    I8,
    U8,
    I16,
    I32,
    Other,
}

impl Form {
    /// `None` for what is neither a float nor quantized.
    fn of(ty: Type) -> Option<Form> {
        let Some(quantized) = uniform(ty) else {
            let forms = [(Type::f32(), F32), (Type::f16(), F16)];
            let form = forms.into_iter().find(|&(float, _)| float == ty.element()).map_or(Form::Other, |it| it.1);
            return ty.element().is_float().then_some(form);
        };
        Some(match (quantized.is_signed(), quantized.width()) {
            (true, 2) => I2,
            (true, 4) => I4,
            (false, 4) => U4,
            (true, 8) => I8,
            (false, 8) => U8,
            (true, 16) => I16,
            (true, 32) => I32,
            _ => Form::Other,
        })
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

fn uniform(ty: Type) -> Option<Quantized> {
    Quantized::of(ty).filter(|it| it.is_uniform())
}

/// The scale, if there is just one.
fn scale(ty: Type) -> Option<f64> {
    uniform(ty).filter(|it| it.scales().len() == 1)?.scales().next()
}

fn is_symmetric(ty: Type) -> bool {
    uniform(ty).is_none_or(|it| it.zero_points().all(|point| point == 0))
}

/// Whether two scales differ by at most this share.
fn are_close(a: f64, b: f64, share: f64) -> bool {
    (a - b).abs() <= share * a.max(b)
}

fn needs(holds: bool, what: impl std::fmt::Display) -> Fit {
    if holds { Ok(()) } else { Err(format!("its kernel needs {what}")) }
}

/// An op with the types that it has, or is to get.
struct Call<'a> {
    op: Op,
    ir: &'a Ir,
    operands: &'a [Type],
    results: &'a [Type],
}

impl Call<'_> {
    /// The operands and results that hold real numbers.
    fn numbers(&self) -> impl Iterator<Item = Type> {
        self.operands.iter().chain(self.results).copied().filter(|&ty| Form::of(ty).is_some())
    }

    fn form(&self, operand: usize) -> Option<Form> {
        Form::of(*self.operands.get(operand)?)
    }

    fn result_form(&self) -> Option<Form> {
        Form::of(*self.results.first()?)
    }

    /// Each of these operands that holds real numbers has one of the forms.
    fn operands_in(&self, operands: &[usize], forms: &[Form]) -> Fit {
        let misfit = operands.iter().find(|&&at| self.form(at).is_some_and(|form| !forms.contains(&form)));
        let Some(&at) = misfit else { return Ok(()) };
        needs(false, format_args!("operand {at} in {}, not '{}'", listed(forms), shown(self.operands[at])))
    }

    fn result_in(&self, forms: &[Form]) -> Fit {
        let fits = self.result_form().is_none_or(|form| forms.contains(&form));
        if fits { Ok(()) } else { needs(false, format_args!("the result in {}", listed(forms))) }
    }

    /// All real numbers have the same one of these forms.
    fn all_in(&self, forms: &[Form]) -> Fit {
        let fits = forms.iter().any(|&form| self.numbers().all(|ty| Form::of(ty) == Some(form)));
        if fits { Ok(()) } else { needs(false, format_args!("all its numbers in one of f32, {}", listed(forms))) }
    }

    fn has_single_scales(&self) -> Fit {
        needs(self.numbers().all(|ty| uniform(ty).is_none() || scale(ty).is_some()), "one scale for each tensor")
    }

    fn has_symmetric_words(&self) -> Fit {
        needs(self.numbers().all(|ty| Form::of(ty) != Some(I16) || is_symmetric(ty)), "zero points of 0 in 16 bits")
    }

    fn has_no_zero_points(&self) -> Fit {
        needs(self.numbers().all(is_symmetric), "zero points of 0")
    }

    /// The kernel honors the scale and zero point of each tensor.
    fn rescales(&self, forms: &[Form]) -> Fit {
        self.all_in(forms)?;
        self.has_single_scales()?;
        self.has_symmetric_words()
    }

    /// The kernel passes stored integers on. Where an op's definition says so, the verifier compares the scales.
    fn copies(&self, forms: &[Form]) -> Fit {
        self.all_in(forms)?;
        let mut types = self.numbers().filter_map(uniform);
        let first = types.next().filter(|_| self.op.interface::<SameScales>(self.ir).is_none());
        let agree = |a: Quantized, b: Quantized| a.scales().eq(b.scales()) && a.zero_points().eq(b.zero_points());
        needs(
            first.is_none_or(|first| types.all(|other| agree(first, other))),
            "the same scale and zero point throughout",
        )
    }

    /// The kernel adds with 20 more bits, or 15 for words, and can only scale that sum down.
    fn sum_fits(&self) -> Fit {
        let steps = if self.form(0) == Some(I16) { 1 << 14 } else { 1 << 19 };
        let least = self.operands.iter().filter_map(|&ty| scale(ty)).fold(0.0, f64::max) / f64::from(steps);
        needs(scale(self.results[0]).is_none_or(|scale| scale > least), format_args!("a result scale above {least:e}"))
    }

    fn has_fixed_range(&self) -> Fit {
        let fixed = |ty: Quantized| {
            let range = self.op.interface::<FixedOutputRange>(self.ir)?;
            range.quantized(ty.is_signed(), ty.width(), ty.expressed()?)?.scale_and_zero_point()
        };
        let Some((ty, (scale, point))) = uniform(self.results[0]).and_then(|ty| Some((ty, fixed(ty)?))) else {
            return Ok(());
        };
        let fits = ty.scales().all(|it| are_close(it, scale, 1e-6)) && ty.zero_points().all(|it| it == point);
        needs(fits, format_args!("a result with the scale {scale} and the zero point {point}"))
    }

    fn quantize(&self) -> Fit {
        self.operands_in(&[0], &[F32, I4, I8, U8, I16, I32])?;
        if self.form(0) == Some(F32) {
            return self.result_in(&[I4, I8, U8, I16]).and_then(|()| self.has_symmetric_words());
        }
        self.result_in(match self.form(0) {
            Some(I32) => &[I8, I16],
            Some(I16) => &[I8, I16, I32],
            _ => &[I4, I8, U8, I16],
        })?;
        self.has_single_scales()
    }

    fn dequantize(&self) -> Fit {
        if self.form(0) == Some(Form::Other) && uniform(self.operands[0]).is_none() {
            return Ok(());
        }
        self.operands_in(&[0], &[F16, I2, I4, U4, I8, U8, I16])?;
        self.has_symmetric_words()
    }
}

fn listed(forms: &[Form]) -> String {
    forms.iter().map(|form| form.name()).collect::<Vec<_>>().join(" or ")
}

/// An element type, without its scales, of which there may be thousands.
fn shown(ty: Type) -> String {
    match uniform(ty) {
        Some(it) => format!("{}{}", if it.is_signed() { 'i' } else { 'u' }, it.width()),
        None => ty.element().to_string(),
    }
}
