//! Replaces the body of a function with a call that compiles it at run time, from its text.

use relit_codegen_dialects::tf_framework::{ENTRY, JIT_CALLABLE_TYPE, JIT_ENTRY, JitCompileFromStr, JitExecute};
use relit_core_dialects::arith::{self, CmpIPredicate};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_core_dialects::{scf, shape};
use relit_rewrite::prelude::*;
use relit_syntax::{PrintOptions, op_to_string};

pub static PASS: Pass<Options> = pass!("func-to-jit-invocation", "Compile the body of each function at run time", run);

options! {
    pub struct Options {
        /// The sizes of the tiles of the compiled loops
        tile_sizes: Vec<i64>,
        /// How often each compiled loop is unrolled
        unroll_factors: Vec<i64>,
        /// Flush denormal numbers to zero
        enable_ftz: bool,
        /// Compute indices in 64 bits
        index_64bit as "index_64bit": bool,
        /// Compile for the CPU
        cpu_codegen: bool,
        /// Keep the body, and compile it with 64-bit indices only for inputs that need them
        only_for_large_tensors as "jit_i64_indexed_for_large_tensors": bool,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let Some(entry) = function.function().entry(ir) else { return Ok(()) };
    let (args, outputs) = (entry.args(ir).to_vec(), function.function().outputs(ir));
    let is_on_tensors = [function.function().inputs(ir), outputs].concat().iter().all(|ty| ty.is_tensor());
    ensure!(
        function,
        ir,
        is_on_tensors && outputs.len() == 1,
        "must take tensors and return one to be compiled at run time"
    );
    let stands_alone = function.body(ir).walk::<Op>(ir).into_iter().all(|op| op.callee_ref(ir).is_none());
    ensure!(function, ir, stands_alone, "must call no other function to be compiled at run time; run --inline first");
    let end = function.body(ir).only_block(ir).and_then(|block| block.last_op(ir)?.cast::<Return>(ir));
    let end = end.ok_or_else(|| function.error(ir, "must be one block to be compiled at run time"))?;

    let (code, body) = (module_text(function, ir), entry.ops_before_terminator(ir).collect::<Vec<_>>());
    ir.cursor_before(end);
    if !cx.only_for_large_tensors {
        let result = invoke(code, &args, outputs[0], cx, ir);
        ir.set_operands(end, [result]);
        body.into_iter().rev().for_each(|op| _ = ir.erase(op));
        return Ok(());
    }
    let choice = scf::If::new(has_large_tensor(&args, ir)).results(outputs).insert(ir);
    let [large, small] = [choice.then_region(ir), choice.else_region(ir)].map(|region| ir.add_block(region, &[]));
    ir.at(Place::End(large), |ir| scf::Yield::new([invoke(code, &args, outputs[0], cx, ir)]).insert(ir));
    body.into_iter().for_each(|op| ir.move_op(op, Place::End(small)));
    ir.at(Place::End(small), |ir| scf::Yield::new((*end).operands(ir)).insert(ir));
    ir.set_operands(end, [choice.result(ir)]);
    Ok(())
}

/// A module whose one function has the body of `function`.
fn module_text(function: Func, ir: &mut Ir) -> String {
    let module = Module::new().detached(ir);
    let block = ir.add_block(module.body(ir), &[]);
    let entry = Func::declare(JIT_ENTRY, function.function_type(ir)).annotate(ENTRY, Attr::unit());
    let entry = ir.at(Place::End(block), |ir| entry.insert(ir));
    ir.clone_region(function.body(ir), entry.body(ir), None, &mut Mapping::new());
    let text = op_to_string(ir, *module, &PrintOptions { local_scope: true, ..PrintOptions::default() });
    ir.erase(module);
    text.trim_end().to_owned()
}

fn invoke(code: String, args: &[Value], result: Type, options: &Options, ir: &mut Ir) -> Value {
    let callable = JitCompileFromStr::new(None)
        .code(code)
        .tile_sizes(&options.tile_sizes)
        .unroll_factors(&options.unroll_factors)
        .enable_ftz(options.enable_ftz)
        .index64bit(options.index_64bit || options.only_for_large_tensors)
        .cpu_codegen(options.cpu_codegen)
        .result(Type::dialect(&JIT_CALLABLE_TYPE, []))
        .value(ir);
    JitExecute::new(None, callable, args).result(result).value(ir)
}

/// Whether any of `tensors` has more elements than a 32-bit index reaches.
fn has_large_tensor(tensors: &[Value], ir: &mut Ir) -> Value {
    let (mut limit, mut any) = (None, None);
    for &tensor in tensors {
        let sizes = shape::ShapeOf::new(tensor).value(ir);
        let count = shape::NumElements::new(sizes).value(ir);
        let limit = *limit.get_or_insert_with(|| arith::Constant::int(ir, Type::index(), i32::MAX.into()));
        let is_large = arith::CmpI::new(count, limit).predicate(CmpIPredicate::Sgt).value(ir);
        any = Some(any.map_or(is_large, |earlier| arith::OrI::new(earlier, is_large).value(ir)));
    }
    any.unwrap_or_else(|| arith::Constant::bool(ir, false))
}
