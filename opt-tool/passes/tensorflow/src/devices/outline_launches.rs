//! Moves the body of each `tf_device.launch` into a function, which a `tf_device.launch_func` then calls.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::{Launch, LaunchFunc};

use super::outline_clusters::outline_and_call;

pub static PASS: Pass<Options> =
    pass!("tf-device-launch-outlining", "Outline the bodies of launches into functions", run);

options! {
    pub struct Options {
        /// Names are always unique in the module
        globally_unique_func_names: Always,
    }
}

choices! {
    pub enum Always { True = "true", }
}

fn run(module: Module, ir: &mut Ir, _: &PassContext<Options>) -> Verdict {
    let mut symbols = SymbolInserter::new(module);
    for launch in module.walk::<Launch>(ir) {
        outline_and_call(*launch, None, |args, callee| LaunchFunc::new(args).func(callee), &mut symbols, ir);
    }
    Ok(())
}
