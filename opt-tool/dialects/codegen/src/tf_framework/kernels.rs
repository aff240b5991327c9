//! What the ops do at run time. No allocation fails or takes over an input, and "compiled" code is interpreted.

use relit_core_dialects::memref;
use relit_eval::{Buffer, Custom, Datum, Effect, Fault, Machine, Operands, OrFault, Result};
use relit_ir::{Function, Ir, Op, Region};
use relit_syntax::{ParseOptions, Source, parse_file};

use super::{Alloc, Assert, Dealloc, IsValidMemref, JIT_ENTRY, JitCompile, JitCompileFromStr, JitExecute, ReportError};
use crate::bufferization::content;

pub(super) fn allocate(op: Alloc, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    machine.allocate(*op, memref::blank(op.result(ir), op.dyn_sizes(ir), ir, args)?)
}

pub(super) fn free(op: Dealloc, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<()> {
    machine.free(args.datum(op.memref(ir)).downcast()?)
}

pub(super) fn is_valid(op: IsValidMemref, ir: &Ir, args: &Operands) -> Result<bool> {
    Ok(args.datum(op.arg(ir)).downcast::<Buffer>().is_ok())
}

pub(super) fn assert(op: Assert, ir: &Ir, args: &Operands) -> Result<()> {
    args.bool(op.arg(ir))?.or_trap(format_args!("{}: {}", op.error_code(ir), op.msg(ir)))
}

pub(super) fn report_error(op: ReportError, ir: &Ir, _: &Operands, machine: &mut Machine) -> Result<()> {
    machine.record(Effect { name: format!("error {} {:?}", op.error_code(ir), op.msg(ir)), data: Vec::new() });
    Ok(())
}

enum Callable {
    Region(Region),
    /// A module of its own, and its entry.
    Module(Box<Ir>, Function),
}

impl Custom for Callable {
    fn kind(&self) -> &'static str {
        "callable"
    }

    fn parts(&self) -> Vec<Datum> {
        Vec::new()
    }
}

pub(super) fn compile_region(op: JitCompile, ir: &Ir, _: &Operands) -> Result<Datum> {
    op.captures(ir).is_empty().or_unsupported("a body that uses values from outside")?;
    Ok(Datum::custom(Callable::Region(op.body(ir))))
}

pub(super) fn compile_text(op: JitCompileFromStr, ir: &Ir, _: &Operands) -> Result<Datum> {
    let mut own = Box::new(ir.sibling());
    let parsed = parse_file(&mut own, Source::new("code", op.code(ir).as_bytes()), ParseOptions::default());
    let root = parsed.and_then(|file| relit_ir::verify::verify(&own, file.root).map(|()| file.root));
    let root: Op = root.map_err(|error| Fault::trap(format_args!("its code is invalid: {}", error.message)))?;
    let entry = own.lookup_symbol(root, JIT_ENTRY.into()).and_then(|entry| entry.cast(&own));
    let entry = entry.or_trap(format_args!("its code has no function @{JIT_ENTRY}"))?;
    Ok(Datum::custom(Callable::Module(own, entry)))
}

pub(super) fn execute(op: JitExecute, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    let inputs = args.data(op.inputs(ir)).iter().map(|input| content(input).map(Datum::from)).collect::<Result<_>>()?;
    let results = match args.datum(op.callable(ir)).downcast()? {
        Callable::Region(body) => machine.run_region(*body, inputs)?,
        Callable::Module(own, entry) => machine.call_in(own, *entry, inputs)?,
    };
    let [result] = &results[..] else { return Err(Fault::undefined("its code does not give one result")) };
    if op.result_type(ir).is_memref() { machine.allocate(*op, content(result)?) } else { Ok(content(result)?.into()) }
}
