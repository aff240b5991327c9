//! The syntax of `while` and `reduce`.

use relit_ir::def::{Arity, OpDef};
use relit_ir::interfaces::ImplicitTerminator;
use relit_ir::{Attr, Build, Dense, Flags, Ir, Location, NewOp, Op, OpSpec, Place, Region, Type, View};
use relit_syntax::{Parse, Parser, Printer, RegionStyle, SuggestName};

use super::{expect_key, print_integers};
use crate::stablehlo::{self, Reduce, While};

pub fn name_loop_arguments(op: Op, ir: &Ir, name: SuggestName) {
    op.regions(ir).iter().flat_map(|region| region.args(ir)).for_each(|&arg| name(arg, "iterArg"));
}

/// `(%arg = %operand, ...) : types attributes {...} cond {...} do {...}`.
pub fn parse_while(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, (mut arguments, operands)) = (parser.position(), parser.assignments()?);
    if !operands.is_empty() {
        parser.expect(":")?;
        spec.results = parser.types()?.into();
    }
    spec.operands = parser.resolve_all(&operands, &spec.results, position)?.into();
    arguments.iter_mut().zip(&spec.results).for_each(|(argument, &ty)| argument.ty = ty);
    parser.optional_keyword_attr_dict(spec)?;
    for keyword in ["cond", "do"] {
        parser.expect(keyword)?;
        spec.regions.push(parser.region(&arguments)?);
    }
    Ok(())
}

/// A loop's syntax has one list of types for its operands, results and arguments.
pub fn keeps_types(op: Op, ir: &Ir) -> bool {
    let types = op.operand_types(ir);
    op.result_types(ir) == types && op.regions(ir).iter().all(|region| ir.types_of(region.args(ir)) == types)
        || relit_ir::upstream_fault!(
            ir,
            "while-with-one-type",
            "a printed while loses the types of its results and arguments"
        )
}

pub fn print_while(printer: &mut Printer, op: While) {
    let ir = printer.ir;
    printer.text("(");
    printer.commas(op.body(ir).args(ir).iter().zip(op.operands(ir)), |printer, (&argument, &operand)| {
        printer.value(argument);
        printer.text(" = ");
        printer.value(operand);
    });
    printer.text(if op.operands(ir).is_empty() { ")" } else { ") : " });
    printer.value_types(op.operands(ir));
    printer.keyword_attr_dict(op, &[]);
    printer.newline();
    printer.text("cond ");
    printer.region(op.cond(ir), RegionStyle::WITHOUT_ARGS);
    printer.text(" do ");
    printer.region(op.body(ir), RegionStyle::WITHOUT_ARGS);
}

/// Whether a reduction of this dialect can be written as `applies` and the name of the op.
fn is_combiner(def: &'static OpDef, reduce: &OpDef) -> bool {
    def.dialect == reduce.dialect
        && (def.flags.contains(Flags::COMMUTATIVE) || stablehlo::Commutes::matches(def))
        && matches!((def.operands, def.results, def.regions), ([_, _], [result], []) if result.arity == Arity::One)
}

/// The one op of a body that just combines two scalars of the input's element type.
fn combiner(op: Reduce, ir: &Ir) -> Option<Op> {
    let block = op.body(ir).entry(ir)?;
    let (inner, last) = (block.first_op(ir)?, block.last_op(ir)?);
    let scalar = Type::tensor(&[], op.operands(ir).first()?.ty(ir).element());
    let fits = inner.next(ir) == Some(last)
        && is_combiner(inner.def(ir), op.def(ir))
        && inner.operands(ir) == block.args(ir)
        && inner.operand(ir, 0).ty(ir) == scalar
        && last.operands(ir) == inner.results(ir);
    fits.then_some(inner)
}

fn combining_body(ir: &mut Ir, reduce: &OpSpec, combiner: &'static OpDef, element: Type) -> Region {
    let (scalar, location) = (Type::tensor(&[], element), reduce.location.unwrap_or_else(Location::unknown));
    let region = ir.new_region();
    let block = ir.add_block(region, &[]);
    let arguments = [(); 2].map(|()| ir.add_arg(block, scalar, location));
    ir.at(Place::End(block), |ir| {
        let combined = NewOp::new(combiner).at(location).operands(arguments).result(scalar).value(ir);
        if let Some(ImplicitTerminator(name)) = reduce.def.interfaces.get() {
            NewOp::new(ir.registry().op(name)).at(location).operand(combined).insert(ir);
        }
    });
    region
}

/// `(%input init: %init), ... across dimensions = [...] : type`, with `applies op` before `across` or else
/// `reducer(%a: t, %b: t) ... {...}` at the end.
pub fn parse_reduce(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, mut inputs, mut inits) = (parser.position(), Vec::new(), Vec::new());
    while parser.eat("(") {
        inputs.push(parser.operand()?);
        parser.expect("init")?;
        parser.expect(":")?;
        inits.push(parser.operand()?);
        parser.expect(")")?;
        parser.eat(",");
    }
    let mut combiner = None;
    if parser.eat("applies") {
        let (position, name) = (parser.position(), parser.keyword()?);
        combiner = Some(parser.ir.registry().op(name)).filter(|def| is_combiner(def, spec.def));
        if combiner.is_none() {
            let message = format_args!(
                "expected the inner-op to be a commutative binary-op from the {} dialect, with zero region, \
                 producing single result",
                spec.def.dialect_name()
            );
            return Err(parser.error_at(position, message));
        }
    }
    parser.expect("across")?;
    expect_key(parser, "dimensions")?;
    let axes = parser.list("[]", Parser::integer)?;
    parser.optional_attr_dict(spec)?;
    let has_arrays = spec.def.dialect == Some(&stablehlo::DIALECT);
    spec.set_attr(
        "dimensions",
        if has_arrays { Attr::i64_array(&axes) } else { Dense::int_vector(Type::i64(), &axes).attr() },
    );
    parser.expect(":")?;
    let (operand_types, results) = parser.function_type()?;
    spec.operands = parser.resolve_all(&[inputs, inits].concat(), operand_types, position)?.into();
    spec.results = results.into();
    let body = match (combiner, operand_types.first()) {
        (Some(combiner), Some(input)) => combining_body(parser.ir, spec, combiner, input.element()),
        (Some(_), None) => return Err(parser.error_at(position, "input types list empty")),
        (None, _) => parse_reducer(parser)?,
    };
    spec.regions.push(body);
    Ok(())
}

fn parse_reducer(parser: &mut Parser) -> Parse<Region> {
    let (mut accumulators, mut elements) = (Vec::new(), Vec::new());
    parser.expect("reducer")?;
    while parser.eat("(") {
        accumulators.push(parser.argument(false)?);
        parser.expect(",")?;
        elements.push(parser.argument(false)?);
        parser.expect(")")?;
    }
    parser.region(&[accumulators, elements].concat())
}

pub fn print_reduce(printer: &mut Printer, op: Reduce) {
    let ir = printer.ir;
    printer.commas(op.inputs(ir).iter().zip(op.init_values(ir)), |printer, (&input, &init)| {
        printer.text("(");
        printer.value(input);
        printer.text(" init: ");
        printer.value(init);
        printer.text(")");
    });
    let combiner = combiner(op, ir);
    if let Some(combiner) = combiner {
        write!(printer, " applies {}", combiner.name(ir));
    }
    printer.text(" across dimensions = ");
    print_integers(printer, &op.dimensions(ir));
    printer.attr_dict(op, &["dimensions"]);
    printer.text(" : ");
    printer.functional_type(op.operands(ir), op.results(ir));
    if combiner.is_some() {
        return;
    }
    printer.newline();
    printer.text(" reducer");
    let arguments = op.body(ir).args(ir);
    for (&accumulator, &element) in arguments.iter().zip(&arguments[arguments.len() / 2..]) {
        printer.text("(");
        printer.commas([accumulator, element], |printer, argument| printer.argument(argument, &[]));
        printer.text(") ");
    }
    printer.text(" ");
    printer.region(op.body(ir), RegionStyle::WITHOUT_ARGS);
}
