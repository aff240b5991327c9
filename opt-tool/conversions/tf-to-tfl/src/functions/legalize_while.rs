//! Turns each `tf.While` into a `tfl.while` whose regions call its functions.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl;

pub static PASS: Pass = pass!("tfl-legalize-tf-while", "Turn tf.While into tfl.while", run);

patterns! {
    static PATTERNS = [legalize];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, module)
}

fn legalize(op: tf::While, ir: &mut Ir) -> Rewrite {
    let regions = [op.cond_function(ir)?, op.body_function(ir)?].map(|function| calling(function, ir));
    tfl::While::new(op.input(ir)).inherit(op, ir).regions(regions).replace(op, ir)
}

fn calling(function: Func, ir: &mut Ir) -> Region {
    ir.set_visibility(function, Visibility::Private);
    let region = ir.new_region();
    let block = ir.add_block(region, function.function().inputs(ir));
    ir.at(Place::End(block), |ir| {
        let call = Call::to(function, ir, block.args(ir)).insert(ir);
        tfl::Yield::new(call.results(ir)).insert(ir);
    });
    region
}
