//! Gives each entry function a context, through which it then allocates, frees, compiles and reports errors.

use relit_codegen_dialects::tf_framework::{self as tf, ALIGNMENT, ENTRY, ErrorCode, context_of, context_type};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_core_dialects::shaped::has_layout;
use relit_core_dialects::{cf, memref};
use relit_rewrite::conversion::Conversion;
use relit_rewrite::prelude::*;

use crate::buffers::reuse;

pub static PASS: Pass = pass!("embed-tf-framework", "Allocate and report errors through TensorFlow's context", run);

struct Embedding {
    context: Value,
}

patterns! {
    static PATTERNS for Embedding =
        [Embedding::allocate, Embedding::free, Embedding::assert, Embedding::compile, Embedding::execute];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut entries = module.walk::<Func>(ir);
    entries.retain(|function| function.has_attr(ir, ENTRY) && !function.function().is_declaration(ir));
    let extended: Set<Op> = entries.iter().filter(|&&it| context_of(it, ir).is_none()).map(|&it| *it).collect();
    entries.iter().filter(|&&it| extended.contains(&*it)).for_each(|&function| add_context(function, ir));
    for call in module.walk::<Call>(ir) {
        if call.resolve_callee(ir).is_some_and(|callee| extended.contains(&callee)) {
            let context = call.enclosing::<Func>(ir).and_then(|caller| context_of(caller, ir));
            let context =
                context.ok_or_else(|| call.error(ir, "calls an entry function, and has no context to give it"))?;
            ir.splice_operands(*call, 0..0, &[context]);
        }
    }
    for function in entries {
        let Some(context) = context_of(function, ir) else { continue };
        Conversion::new(|op, ir| is_embedded(op, ir).into()).apply(
            ir,
            function,
            PATTERNS.with(&mut Embedding { context }),
        )?;
    }
    Ok(())
}

fn add_context(function: Func, ir: &mut Ir) {
    let function = function.function();
    let dictionaries = [vec![Attr::dictionary([])], function.arg_dictionaries(ir)].concat();
    function.entry(ir).into_iter().for_each(|entry| _ = ir.insert_arg(entry, 0, context_type(), function.location(ir)));
    function.set_signature(ir, [&[context_type()], function.inputs(ir)].concat(), function.outputs(ir));
    function.set_dictionaries(ir, Function::ARG_ATTRS, dictionaries);
}

fn is_embedded(op: Op, ir: &Ir) -> bool {
    let lacks_context = op.cast::<tf::JitCompileFromStr>(ir).is_some_and(|op| op.ctx(ir).is_none())
        || op.cast::<tf::JitExecute>(ir).is_some_and(|op| op.ctx(ir).is_none());
    !(lacks_context || op.is::<memref::Alloc>(ir) || op.is::<memref::Dealloc>(ir) || op.is::<cf::Assert>(ir))
}

impl Embedding {
    /// The framework may run out of memory, which ends the kernel with an error.
    fn allocate(&self, op: memref::Alloc, ir: &mut Ir) -> Result<(), Failure> {
        if has_layout(op.result_type(ir)) || !op.symbol_operands(ir).is_empty() {
            return Err("the framework allocates only buffers without a layout".into());
        }
        if op.alignment(ir) > Some(ALIGNMENT) {
            return Err(format!("the framework promises an alignment of only {ALIGNMENT} bytes").into());
        }
        let buffer = tf::Alloc::new(self.context, op.dynamic_sizes(ir))
            .given(op.read::<Vec<i64>>(ir, reuse::INPUTS), |new, inputs| new.input_indices(&inputs))
            .given(op.read(ir, reuse::OUTPUT), |new, output| new.output_index(output))
            .result(op.result_type(ir))
            .value(ir);
        let is_valid = tf::IsValidMemref::new(buffer).result(Type::i1()).value(ir);
        tf::Assert::new(self.context, is_valid)
            .error_code(ErrorCode::ResourceExhausted)
            .msg("failed to allocate memory")
            .insert(ir);
        ir.replace(op, [buffer]);
        Ok(())
    }

    fn free(&self, op: memref::Dealloc, ir: &mut Ir) -> Rewrite {
        tf::Dealloc::new(self.context, op.memref(ir)).replace(op, ir)
    }

    fn assert(&self, op: cf::Assert, ir: &mut Ir) -> Rewrite {
        tf::Assert::new(self.context, op.arg(ir)).error_code(ErrorCode::InvalidArgument).msg(op.msg(ir)).replace(op, ir)
    }

    fn compile(&self, op: tf::JitCompileFromStr, ir: &mut Ir) -> Rewrite {
        tf::JitCompileFromStr::new(Some(self.context)).attrs(op.attrs(ir)).replace(op, ir)
    }

    fn execute(&self, op: tf::JitExecute, ir: &mut Ir) -> Rewrite {
        tf::JitExecute::new(Some(self.context), op.callable(ir), op.inputs(ir)).replace(op, ir)
    }
}
