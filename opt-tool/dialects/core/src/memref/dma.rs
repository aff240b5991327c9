//! `memref.dma_start` and `memref.dma_wait`.
//!
//! The operands of a start are its source and indices, its destination and indices, a number of elements, its tag and
//! indices, and optionally a stride and the number of elements in each.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::DmaWait;
use crate::shaped::shape_of;

pub fn parse_start(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, mut parts) = (parser.position(), Vec::new());
    for part in 0..3 {
        let (memref, mut indices) = (parser.operand()?, parser.operand_list("[]")?);
        if part < 2 {
            parser.expect(",")?;
        }
        if part == 1 {
            indices.push(parser.operand()?);
            parser.expect(",")?;
        }
        parts.push((memref, indices));
    }
    let strides = if parser.eat(",") { parser.operands()? } else { Vec::new() };
    if !matches!(strides.len(), 0 | 2) {
        return Err(parser.error_at(position, "expected two stride related operands"));
    }
    parser.optional_attr_dict(spec)?;
    parser.expect(":")?;
    let types = parser.types()?;
    if types.len() != 3 {
        return Err(parser.error_at(position, "fewer/more types expected"));
    }
    for ((memref, indices), ty) in parts.into_iter().zip(types) {
        spec.operands.push(parser.resolve(memref, ty)?);
        spec.operands.extend(parser.resolve_each(&indices, Type::index())?);
    }
    spec.operands.extend(parser.resolve_each(&strides, Type::index())?);
    Ok(())
}

pub fn print_start(printer: &mut Printer, op: Op) {
    let (ir, mut memrefs) = (printer.ir, Vec::new());
    let mut left = op.operands(ir);
    while let [first, rest @ ..] = left {
        printer.text(if memrefs.is_empty() { " " } else { ", " });
        printer.value(*first);
        let indices;
        (indices, left) = rest.split_at(shape_of(*first, ir).len());
        if first.ty(ir).is_memref() {
            memrefs.push(*first);
            printer.text("[");
            printer.values(indices);
            printer.text("]");
        }
    }
    printer.attr_dict(op, &[]);
    printer.text(" : ");
    printer.value_types(&memrefs);
}

pub fn verify_start(op: Op, ir: &Ir) -> Verdict {
    let types = op.operand_types(ir);
    let are_indices = |types: &[Type]| types.iter().all(|ty| ty.is_index());
    let (mut at, mut least) = (0, 4);
    ensure!(op, ir, types.len() >= least, "expected at least 4 operands");
    for role in ["source", "destination", "tag"] {
        if role == "tag" {
            ensure!(op, ir, types[at].is_index(), "expected num elements to be of index type");
            at += 1;
        }
        let Some(rank) = types[at].rank().filter(|_| types[at].is_memref()) else {
            return Err(op.error(ir, format_args!("expected {role} to be of memref type")));
        };
        (at, least) = (at + 1 + rank, least + rank);
        ensure!(op, ir, types.len() >= least, "expected at least {least} operands");
        ensure!(op, ir, are_indices(&types[at - rank..at]), "expected {role} indices to be of index type");
    }
    ensure!(op, ir, matches!(types.len() - at, 0 | 2), "incorrect number of operands");
    ensure!(op, ir, are_indices(&types[at..]), "expected stride and num elements per stride to be of type index");
    Ok(())
}

pub fn verify_wait(op: DmaWait, ir: &Ir) -> Verdict {
    let (rank, given) = (shape_of(op.tag_mem_ref(ir), ir).len(), op.tag_indices(ir).len());
    ensure!(
        op,
        ir,
        rank == given,
        "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but got {given}"
    );
    Ok(())
}
