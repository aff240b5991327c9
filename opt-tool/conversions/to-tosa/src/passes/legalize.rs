//! Lowers the ops of TensorFlow, of TensorFlow Lite, or of both. An op that TOSA cannot express stays.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_ir::OpDef;
use relit_tensorflow_dialects::tf::BiasAdd;

use crate::Kernels;
use crate::build::*;
use crate::driver::{Driver, Lowering};
use crate::sources::{constants, tf, tfl};

pub static FROM_TF: Pass<Options> = pass!("tosa-legalize-tf", "Lower TensorFlow's ops to TOSA", from_tf);
pub static FROM_TFL: Pass<Options> = pass!("tosa-legalize-tfl", "Lower TensorFlow Lite's ops to TOSA", from_tfl);
pub static FROM_BOTH: Pass<Options> =
    pass!("tosa-legalize-tf-tfl", "Lower the ops of TensorFlow and of TensorFlow Lite to TOSA", from_both);
pub static FUSE_BIAS: Pass =
    pass!("tosa-fuse-bias-tf", "Lower a TensorFlow convolution and its bias to one of TOSA", fuse_bias);

options! {
    pub struct Options {
        /// Leave these ops, each named as TFLConv2D is
        disable_patterns: Vec<String>,
        /// Lower only these ops
        enable_patterns: Vec<String>,
        /// Round quantized numbers as these kernels of TensorFlow Lite do
        kernels: Kernels,
    }
}

fn from_tf(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    lower(function, &["tf"], &tf::LOWERINGS, cx, ir)
}

fn from_tfl(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    lower(function, &["tfl", "quantfork"], &tfl::LOWERINGS, cx, ir)
}

fn from_both(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    lower(function, &["tf", "tfl", "quantfork"], &[&tfl::LOWERINGS[..], &tf::LOWERINGS].concat(), cx, ir)
}

fn fuse_bias(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_biased = |op: Op, ir: &Ir| op.is::<BiasAdd>(ir);
    let driver =
        Driver { lowerings: &[tf::biased], kernels: Kernels::Reference, is_wanted: &is_biased, decomposes: false };
    driver.run(function.function(), ir)
}

/// The ops that are named without dots and underscores, in any case.
fn named(names: &[String], function: Func, ir: &Ir) -> Result<Vec<&'static OpDef>, Diagnostic> {
    let find = |name: &str| {
        let mut all = ir.registry().0.iter().flat_map(|dialect| (dialect.ops)());
        let found = all.find(|def| def.name.replace(['.', '_'], "").eq_ignore_ascii_case(name));
        found.ok_or_else(|| function.plain_error(ir, format_args!("'{name}' names no op, as 'TFLConv2D' does")))
    };
    names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).map(find).collect()
}

fn lower(function: Func, dialects: &[&str], lowerings: &[Lowering], options: &Options, ir: &mut Ir) -> Verdict {
    let (disabled, enabled) =
        (named(&options.disable_patterns, function, ir)?, named(&options.enable_patterns, function, ir)?);
    let is_wanted = |op: Op, ir: &Ir| {
        let is_chosen = !disabled.contains(&op.def(ir)) && (enabled.is_empty() || enabled.contains(&op.def(ir)));
        is_chosen && (dialects.contains(&op.dialect_name(ir)) || op.is::<arith::Constant>(ir))
    };
    let lowerings = [&[constants as Lowering], lowerings].concat();
    Driver { lowerings: &lowerings, kernels: options.kernels, is_wanted: &is_wanted, decomposes: true }
        .run(function.function(), ir)?;
    if upstream_fault!(ir, "tosa-i48-constants", "an op that stays gets its lists of 64-bit integers cut to 48 bits") {
        function.walk::<tosa::Const>(ir).into_iter().for_each(|constant| narrow(constant, ir).unwrap_or_default());
    }
    Ok(())
}

fn narrow(op: tosa::Const, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    require(
        ty.element().is_int(64) && ty.rank() == Some(1) && op.users(ir).all(|user| user.dialect_name(ir) == "tfl"),
    )?;
    ir.cursor_before(op);
    let narrowed = constant(&op.values(ir).as_dense()?.tensor()?, Type::int(48), ir)?;
    ir.replace(op, [narrowed])
}
