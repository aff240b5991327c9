//! Replaces the body of each function that says what it implements by the one op that TFLite has for that.
//! A function that does not fit the op keeps its body, with a warning.

mod images;
mod lstm_cell;
mod sequence_lstm;
mod text;

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Return;
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type::FuncAttr;
use relit_tflite_dialects::tfl;
use relit_tflite_format::custom_options;

use crate::custom::custom;

pub static PASS: Pass<Options> =
    pass!("tfl-prepare-composite-funcs-tf", "Replace annotated functions by TFLite's fused ops", run);

options! {
    pub struct Options {
        /// Also replace the functions of TensorFlow Text
        fuse_tftext: bool,
        /// Replace LSTMs, whose fused ops keep their state from one run to the next
        fuse_lstm: bool = true,
    }
}

const IMPLEMENTS: &str = "tf._implements";
const API_IMPLEMENTS: &str = "tf.api_implements";
/// In the attributes of [`IMPLEMENTS`]: there is a custom operator of that name, which takes the others as options.
const IS_FUSABLE: &str = "tfl_fusable_op";

/// The reason why a function keeps its body.
type Fusion = Result<(), String>;

fn check(condition: bool, reason: impl Into<String>) -> Fusion {
    if condition { Ok(()) } else { Err(reason.into()) }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let callers = users_of_functions(module, ir);
    for function in module.walk::<Function>(ir) {
        let calls = callers.get(&function).map(Vec::as_slice).unwrap_or_default();
        if let Err(reason) = fuse(Composite { function }, calls, cx, ir) {
            ir.report(Diagnostic::new(Severity::Warning, function.location(ir), reason));
        }
    }
    Ok(())
}

fn fuse(composite: Composite, calls: &[Op], options: &Options, ir: &mut Ir) -> Fusion {
    let function = composite.function;
    if let Some(api) = function.read::<&str>(ir, API_IMPLEMENTS).filter(|_| options.fuse_lstm) {
        let is_diagonal = api.starts_with("indy_lstm_");
        if is_diagonal || api.starts_with("lstm_") {
            return sequence_lstm::fuse(composite, calls, is_diagonal, ir);
        }
    }
    let (name, attrs) = match function.read::<FuncAttr>(ir, IMPLEMENTS) {
        Some(FuncAttr { name, attrs }) => (name.as_str(), attrs),
        None => (function.read(ir, IMPLEMENTS).unwrap_or_default(), Attr::dictionary([])),
    };
    match name {
        "embedding_matmul" => embedding(composite, ir),
        "LSTMCellSimple" if options.fuse_lstm => lstm_cell::fuse(composite, false, ir),
        "LayerNormalizedLstmCellSimple" if options.fuse_lstm => lstm_cell::fuse(composite, true, ir),
        "non_max_suppression_padded_v2" => images::suppression(composite, ir),
        "TFLite_Detection_PostProcess" => images::detection(composite, name, attrs, ir),
        "addons:MaxUnpooling2D" => images::unpooling(composite, attrs, ir),
        "addons:DenseImageWarp" => images::warp(composite, ir),
        _ if name.starts_with("tftext:") && options.fuse_tftext => text::fuse(composite, name, attrs, ir),
        _ if attrs.get(IS_FUSABLE).and_then(Attr::as_bool) == Some(true) => {
            let options = attrs.with_entry(IS_FUSABLE, None).as_dictionary().unwrap_or_default();
            composite.become_custom(name, &custom_options(options)?, ir);
            Ok(())
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Composite {
    function: Function,
}

impl Composite {
    fn check_counts(self, name: &str, arguments: usize, results: usize, ir: &Ir) -> Fusion {
        let (inputs, outputs) = (self.function.inputs(ir).len(), self.function.outputs(ir).len());
        check(inputs == arguments, format!("Invalid number of arguments to {name}: {inputs}, not {arguments}"))?;
        check(outputs == results, format!("Invalid number of results from {name}: {outputs}, not {results}"))
    }

    /// `build` gets the arguments, and gives what the function returns.
    fn replace_body(self, ir: &mut Ir, build: impl FnOnce(&[Value], &mut Ir) -> Vec<Value>) {
        let body = self.function.body(ir);
        ir.clear_region(body);
        ir.set_cursor_location(self.function.location(ir));
        let block = ir.add_block(body, self.function.inputs(ir));
        ir.at(Place::End(block), |ir| Return::new(build(&Vec::from(block.args(ir)), ir)).insert(ir));
    }

    /// The body becomes one op with the function's results.
    fn become_op(self, ir: &mut Ir, describe: impl FnOnce(&[Value]) -> NewOp) {
        let types = self.function.outputs(ir);
        self.replace_body(ir, |arguments, ir| describe(arguments).results(types).insert(ir).results(ir).to_vec());
    }

    fn become_custom(self, code: &str, options: &[u8], ir: &mut Ir) {
        self.become_op(ir, |arguments| custom(code, options, arguments).untyped());
    }

    fn set_implements(self, name: &str, ir: &mut Ir) {
        ir.set_attr(self.function, IMPLEMENTS, Attr::string(name));
    }
}

fn embedding(composite: Composite, ir: &mut Ir) -> Fusion {
    composite.check_counts("the embedding matmul composite function", 2, 1, ir)?;
    composite.become_op(ir, |arguments| tfl::EmbeddingLookup::new(arguments[1], arguments[0]).untyped());
    composite.set_implements("embedding_lookup", ir);
    Ok(())
}

/// The bound of a fused LSTM's cell state, or 0 for none.
fn cell_clip(ir: &Ir) -> f64 {
    if upstream_fault!(ir, "lstm-cell-clip", "a fused LSTM clips its cell state to ±10") { 10.0 } else { 0.0 }
}
