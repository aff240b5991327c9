//! Allocating on the stack, computing addresses, loading and storing.

use relit_ir::OpSpec;
use relit_ir::def::Slot;
use relit_ir::effects::{Effect, EffectKind, Effects};
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::{Access, Alloca, AtomicOrdering, GetElementPtr, Load, NO_WRAP_ENUM, New, NoWrap, PTR_TYPE, Store, types};

const ELEMENT: &str = "elem_type";
const ALIGNMENT: &str = "alignment";
const INALLOCA: &str = "inalloca";
const INDICES: &str = "rawConstantIndices";
const NO_WRAP: &str = "noWrapFlags";
/// Stands for an operand among the constant indices.
const DYNAMIC_INDEX: i64 = i32::MIN as i64;

/// `inalloca %count x element {attributes} : (i32) -> !llvm.ptr`.
pub fn parse_alloca(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if parser.eat(INALLOCA) {
        spec.set_attr(INALLOCA, Attr::unit());
    }
    let (position, count) = (parser.position(), parser.operand()?);
    parser.expect("x")?;
    spec.set_attr(ELEMENT, parser.ty()?);
    parser.optional_attr_dict(spec)?;
    spec.attrs.retain(|attr| attr.name != ALIGNMENT || attr.value.as_i64() != Some(0));
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    spec.operands.extend(parser.resolve_all(&[count], inputs, position)?);
    spec.results = results.into();
    Ok(())
}

pub fn print_alloca(printer: &mut Printer, op: Alloca) {
    let ir = printer.ir;
    printer.text(if op.inalloca(ir) { " inalloca " } else { " " });
    printer.value(op.array_size(ir));
    printer.text(" x ");
    printer.ty(op.elem_type(ir));
    printer.attr_dict(op, &[ELEMENT, INALLOCA]);
    printer.text(" : ");
    printer.functional_type(op.operands(ir), op.results(ir));
}

/// A volatile or ordered access may have any effect.
pub fn access_effects(op: Op, ir: &Ir) -> Option<Effects> {
    let access = Access::wrap(op);
    require(
        !access.volatile_(ir) && matches!(access.ordering(ir), AtomicOrdering::NotAtomic | AtomicOrdering::Unordered),
    )?;
    let (kind, address) = match op.cast::<Store>(ir) {
        Some(store) => (EffectKind::Write, store.addr(ir)),
        None => (EffectKind::Read, Load::wrap(op).addr(ir)),
    };
    Some(Effects::from_iter([Effect { kind, resource: "Default", value: Some(address) }]))
}

/// `data` is what the op loads or stores, and `opposite` the ordering that only the other of the two can have.
pub fn verify_access(op: Access, ir: &Ir, data: Slot, opposite: AtomicOrdering) -> Verdict {
    let (ordering, ty) = (op.ordering(ir), op.values(ir, data)[0].ty(ir));
    if ordering == AtomicOrdering::NotAtomic {
        ensure!(op, ir, op.syncscope(ir).is_none(), "expected syncscope to be null for non-atomic access");
        return Ok(());
    }
    let is_atomic = ty.is(&PTR_TYPE) || ty.bit_width().is_some_and(|width| width >= 8 && width.is_power_of_two());
    ensure!(op, ir, is_atomic, "unsupported type '{ty}' for atomic access");
    ensure!(op, ir, ordering != opposite && ordering != AtomicOrdering::AcqRel, "unsupported ordering '{ordering}'");
    ensure!(op, ir, op.alignment(ir).is_some(), "expected alignment for atomic access");
    Ok(())
}

impl GetElementPtr {
    /// Describes the address of a member, at constant indices, of the `element`s at `base`.
    pub fn member(base: Value, element: Type, indices: &[i64]) -> New<GetElementPtr> {
        GetElementPtr::new(base, []).raw_constant_indices(indices).elem_type(element).result(types::pointer())
    }

    /// Describes the address of `element` number `index` from `base`.
    pub fn indexed(base: Value, element: Type, index: Value) -> New<GetElementPtr> {
        GetElementPtr::new(base, [index])
            .raw_constant_indices(&[DYNAMIC_INDEX])
            .elem_type(element)
            .result(types::pointer())
    }
}

/// `inbounds|nuw %base[%i, 1] {attributes} : (!llvm.ptr, i64) -> !llvm.ptr, element`.
pub fn parse_element_pointer(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if !parser.at_operand() {
        spec.set_attr(NO_WRAP, parser.enum_attr(&NO_WRAP_ENUM)?);
    }
    let (position, mut operands) = (parser.position(), vec![parser.operand()?]);
    let indices = parser.list("[]", |parser| {
        if parser.at_operand() {
            operands.push(parser.operand()?);
            return Ok(DYNAMIC_INDEX);
        }
        let (position, index) = (parser.position(), parser.integer()?);
        let fits = index != DYNAMIC_INDEX && i32::try_from(index).is_ok();
        if fits { Ok(index) } else { Err(parser.error_at(position, "integer value too large")) }
    })?;
    spec.set_attr(INDICES, Attr::i32_array(&indices));
    parser.optional_attr_dict(spec)?;
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    parser.expect(",")?;
    spec.set_attr(ELEMENT, parser.ty()?);
    spec.operands.extend(parser.resolve_all(&operands, inputs, position)?);
    spec.results = results.into();
    Ok(())
}

pub fn print_element_pointer(printer: &mut Printer, op: GetElementPtr) {
    let (ir, flags) = (printer.ir, op.no_wrap_flags(printer.ir));
    match flags {
        NoWrap::NONE => {}
        _ if flags == NoWrap::INBOUNDS | NoWrap::NUW => printer.text(" inbounds|nuw"),
        _ => write!(printer, " {}", NO_WRAP_ENUM.spell(flags.0)),
    }
    printer.text(" ");
    printer.value(op.base(ir));
    printer.text("[");
    let mut dynamic = op.dynamic_indices(ir).iter();
    printer.commas(op.raw_constant_indices(ir), |printer, index| match index {
        DYNAMIC_INDEX => dynamic.next().into_iter().for_each(|&operand| printer.value(operand)),
        constant => printer.number(constant),
    });
    printer.text("]");
    printer.attr_dict(op, &[INDICES, ELEMENT, NO_WRAP]);
    printer.text(" : ");
    printer.functional_type(op.operands(ir), op.results(ir));
    printer.text(", ");
    printer.ty(op.elem_type(ir));
}

pub fn verify_element_pointer(op: GetElementPtr, ir: &Ir) -> Verdict {
    let (indices, flags) = (op.raw_constant_indices(ir), op.no_wrap_flags(ir));
    let dynamic = indices.iter().filter(|&&index| index == DYNAMIC_INDEX).count();
    ensure!(
        op,
        ir,
        dynamic == op.dynamic_indices(ir).len(),
        "expected as many dynamic indices as specified in '{INDICES}'"
    );
    let is_spelled = !flags.contains(NoWrap::INBOUNDS_FLAG) || flags.contains(NoWrap::INBOUNDS);
    ensure!(op, ir, is_spelled, "'inbounds_flag' cannot be used directly.");
    // The first index steps over whole elements, and each other goes into one.
    let mut ty = op.elem_type(ir);
    for (at, &index) in indices.iter().enumerate().skip(1) {
        ty = match (types::as_array(ty), types::as_struct(ty)) {
            (Some((_, element)), _) => element,
            (_, Some(members)) => {
                ensure!(op, ir, index != DYNAMIC_INDEX, "expected index {at} indexing a struct to be constant");
                let member = members.get(index as usize).and_then(|member| member.as_type());
                member.ok_or_else(|| op.error(ir, format_args!("index {at} indexing a struct is out of bounds")))?
            }
            _ if ty.is_vector() => ty.element(),
            _ => return Err(op.error(ir, format_args!("type '{ty}' cannot be indexed (index #{at})"))),
        };
    }
    Ok(())
}
