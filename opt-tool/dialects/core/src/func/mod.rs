//! The `func` dialect: functions, calls and returns.

mod kernels;

use relit_ir::OpSpec;
use relit_ir::text::quoted_types;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

relit_ir::include_ops!("func");

impl Func {
    /// The view that all function-like ops share, which has the signature and its editing methods.
    pub fn function(self) -> Function {
        Function::wrap(*self)
    }

    /// Describes a function with an empty body.
    pub fn declare(name: impl Into<Name>, signature: Type) -> New<Func> {
        Func::new().sym_name(name).function_type(signature)
    }
}

impl Call {
    /// Describes a call of `callee`.
    pub fn to(callee: Func, ir: &Ir, arguments: &[Value]) -> New<Call> {
        Call::new(arguments).callee(callee.sym_name(ir)).results(callee.function().outputs(ir))
    }
}

fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    ty.as_function()?;
    Some(Constant::new().with_value(value.as_symbol()?).result(ty).value(ir))
}

fn may_inline(call: Op, callee: Function, ir: &Ir, _copies: bool) -> bool {
    !call.has_attr(ir, "no_inline") && !callee.has_attr(ir, "no_inline")
}

/// A terminator returns what the function around it declares.
pub fn verify_return(op: Op, ir: &Ir) -> Verdict {
    let Some(function) = op.enclosing::<Function>(ir) else { return Ok(()) };
    let (operands, results) = (op.operands(ir), function.outputs(ir));
    let (given, wanted) = (operands.len(), results.len());
    ensure!(
        op,
        ir,
        given == wanted,
        "has {given} operands, but enclosing function (@{}) returns {wanted}",
        function.sym_name(ir)
    );
    let Some(index) = (0..given).find(|&index| operands[index].ty(ir) != results[index]) else { return Ok(()) };
    let (given, wanted, name) = (operands[index].ty(ir), results[index], function.sym_name(ir));
    let message = format_args!(
        "type of return operand {index} ('{given}') doesn't match function result type ('{wanted}') in function @{name}"
    );
    Err(op.plain_error(ir, message))
}

fn verify_callee(call: Call, ir: &Ir) -> Verdict {
    verify_call(call, ir, call.callee(ir), &call.operand_types(ir), &call.result_types(ir))
}

/// `name` is a function that takes and returns exactly these types, which `call` has for it.
pub fn verify_call(call: impl View, ir: &Ir, name: Name, operands: &[Type], results: &[Type]) -> Verdict {
    let call = call.op();
    let Some(callee) = ir.find_symbol::<Func>(call, name).map(Func::function) else {
        return Err(call.error(ir, format_args!("'{name}' does not reference a valid function")));
    };
    let inputs = callee.inputs(ir);
    ensure!(call, ir, operands.len() == inputs.len(), "incorrect number of operands for callee");
    for (index, (&given, &wanted)) in operands.iter().zip(inputs).enumerate() {
        ensure!(
            call,
            ir,
            given == wanted,
            "operand type mismatch: expected operand type '{wanted}', but provided '{given}' for operand number {index}"
        );
    }
    let outputs = callee.outputs(ir);
    ensure!(call, ir, results.len() == outputs.len(), "incorrect number of results for callee");
    let Some(index) = (0..results.len()).find(|&index| results[index] != outputs[index]) else { return Ok(()) };
    Err(call
        .error(ir, format_args!("result type mismatch at index {index}"))
        .note(format_args!("      op result types: {}", quoted_types(results)))
        .note(format_args!("function result types: {}", quoted_types(outputs))))
}

fn verify_reference(constant: Constant, ir: &Ir) -> Verdict {
    let name = constant.value(ir);
    let Some(function) = ir.find_symbol::<Func>(constant, name) else {
        return Err(constant.error(ir, format_args!("reference to undefined function '{name}'")));
    };
    let fits = function.function_type(ir) == constant.result_type(ir);
    ensure!(constant, ir, fits, "reference to function with mismatched type");
    Ok(())
}

fn indirect_signature(call: Op, ir: &Ir) -> (&'static [Type], &'static [Type]) {
    CallIndirect::wrap(call).callee(ir).ty(ir).as_function().unwrap_or_default()
}

fn parse_indirect_call(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (callee, position, arguments) = (parser.operand()?, parser.position(), parser.operand_list("()")?);
    parser.optional_attr_dict(spec)?;
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    spec.operands.push(parser.resolve(callee, Type::function(inputs, results))?);
    spec.operands.extend(parser.resolve_all(&arguments, inputs, position)?);
    spec.results = results.into();
    Ok(())
}

fn print_indirect_call(printer: &mut Printer, call: CallIndirect) {
    let ir = printer.ir;
    printer.text(" ");
    printer.value(call.callee(ir));
    printer.text("(");
    printer.values(call.callee_operands(ir));
    printer.text(")");
    printer.attr_dict(call, &[]);
    printer.text(" : ");
    printer.ty(call.callee(ir).ty(ir));
}

/// An indirect call of a constant is a direct call.
fn direct_call(call: CallIndirect, ir: &mut Ir) -> Rewrite {
    let callee = call.callee(ir).constant(ir)?.as_symbol()?;
    Call::new(call.callee_operands(ir)).callee(callee).replace(call, ir)
}
