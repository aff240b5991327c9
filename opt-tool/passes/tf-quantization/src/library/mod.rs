//! The library of quantized functions: one for each row of the table of layers, in each of the forms below.

pub mod body;
mod integers;
pub mod uniform;

use body::Body;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

use crate::kinds::{Activation, BATCH_MATMUL, CONV_2D, CONV_3D, DEPTHWISE, GATHER, Kind, MATMUL, PRODUCTS, Recipe};
use crate::settings::{Mode, OpSet};

pub static PASS: Pass<Options> = pass!("quant-insert-quantized-functions", "Add the library of quantized layers", run);

options! {
    pub struct Options {
        /// What is quantized, and when the range of an activation is found
        quantization_method: Mode,
        /// The ops that the quantized model is to have
        target_opset: OpSet,
    }
}

pub const PREFIX: &str = "quantized_";
pub const DEQUANTIZE: &str = "dequantize_i8";

/// Ends the name of a layer that takes bytes and yields floats.
pub const FLOAT_OUTPUT: &str = "_float_output";
/// Ends the name of a layer with quantized weights, among others that quantize their activations too.
pub const HYBRID: &str = "_hybrid";

pub fn function_name(recipe: Recipe, ending: &str) -> String {
    format!("{PREFIX}{}{ending}_fn", recipe.name())
}

pub fn quantize_name(width: u32) -> String {
    format!("quantize_i{width}")
}

type Form = fn(&mut Body, Recipe) -> Value;

struct Library<'a> {
    module: Module,
    ir: &'a mut Ir,
}

impl Library<'_> {
    /// A function that the module has already stays as it is.
    fn add(&mut self, name: &str, titles: &[&str], write: &dyn Fn(&mut Body) -> Value) {
        if self.ir.lookup_symbol(*self.module, name.into()).is_none() {
            let mut body = Body::new(name, titles, self.module.body_block(self.ir), self.ir);
            let result = write(&mut body);
            body.finish(result);
        }
    }

    fn add_layer(&mut self, recipe: Recipe, ending: &str, form: Form) {
        self.add(&function_name(recipe, ending), &recipe.titles(), &|body| form(body, recipe));
    }

    fn add_plain(&mut self, kinds: &[&'static Kind], form: Form) {
        kinds.iter().for_each(|kind| self.add_layer(Recipe::plain(kind), "", form));
    }

    /// Each kind with and without a bias, in each form, with each activation function.
    fn add_fused(&mut self, kinds: &[&'static Kind], forms: &[(&str, Form)]) {
        for (kind, has_bias) in kinds.iter().flat_map(|&kind| [(kind, true), (kind, false)]) {
            for &(ending, form) in forms {
                for activation in [None, Some(Activation::Relu), Some(Activation::Relu6)] {
                    self.add_layer(Recipe { has_bias, activation, ..Recipe::plain(kind) }, ending, form);
                }
            }
        }
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    ir.set_cursor_location(module.location(ir));
    let mut library = Library { module, ir };
    match (cx.quantization_method, cx.target_opset) {
        (Mode::StaticRange, OpSet::Uniform) => {
            library.add_fused(&[&CONV_2D, &DEPTHWISE, &MATMUL], &[("", uniform::static_range)]);
            for width in [8, 32] {
                library.add(&quantize_name(width), &[], &|body| uniform::quantize(body, width));
            }
            library.add(DEQUANTIZE, &[], &uniform::dequantize);
        }
        (Mode::DynamicRange, OpSet::Uniform) => {
            library.add_plain(&[&CONV_2D, &DEPTHWISE, &MATMUL], uniform::dynamic_range)
        }
        (Mode::WeightOnly, OpSet::Uniform) => {
            return Err(module.plain_error(ir, "the method weight_only has no functions in UNIFORM_QUANTIZED"));
        }
        (Mode::StaticRange, _) | (Mode::WeightOnly, OpSet::Tf) => {
            let forms: [(&str, Form); 2] = [("", integers::static_range), (FLOAT_OUTPUT, integers::float_output)];
            library.add_fused(&PRODUCTS, &forms);
            for (ending, form) in forms {
                library.add_layer(Recipe { reshapes: true, has_bias: true, ..Recipe::plain(&MATMUL) }, ending, form);
            }
            library.add(&quantize_name(8), &[], &integers::quantize);
            library.add(DEQUANTIZE, &[], &integers::dequantize);
            library.add_plain(&[&GATHER], integers::gather_bytes);
            library.add_layer(Recipe::plain(&GATHER), HYBRID, integers::gather_floats);
        }
        (Mode::DynamicRange, _) => {
            library.add_plain(&[&MATMUL, &CONV_2D, &DEPTHWISE], integers::dynamic_range);
            library.add(DEQUANTIZE, &[], &integers::dequantize);
            library.add_plain(&[&GATHER], integers::gather_symmetric);
        }
        (Mode::WeightOnly, OpSet::Xla) => {
            library.add_plain(&[&MATMUL, &CONV_2D, &DEPTHWISE, &CONV_3D, &BATCH_MATMUL], integers::weight_only);
            library.add_plain(&[&GATHER], integers::gather_symmetric);
            library.add(DEQUANTIZE, &[], &integers::dequantize);
        }
    }
    Ok(())
}
