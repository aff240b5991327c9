//! `tf_device.replicate`, which runs its body `n` times. A replicated argument has one operand for each replica, and
//! a packed one has one for all. Each returned value gives `n` results in a row.

use std::iter::repeat_n;

use relit_ir::def::OPERAND_SEGMENTS;
use relit_ir::{OpSpec, have_compatible_shapes};
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

use super::{Replicate, Return};
use crate::regions::parse_body_ending_in;

/// Far above any real system; it keeps a short line from asking for any amount of memory.
const MOST_REPLICAS: i64 = 1 << 20;

impl Replicate {
    pub fn replicas(self, ir: &Ir) -> usize {
        self.n(ir) as usize
    }

    /// The block's replicated arguments, and its packed ones.
    pub fn split_args(self, ir: &Ir) -> (&[Value], &[Value]) {
        self.body(ir).args(ir).split_at(self.replicated_inputs(ir).len() / self.replicas(ir))
    }

    /// The operands behind a block argument: one for each replica, or one for all.
    pub fn operands_of_arg(self, ir: &Ir, index: usize) -> &[Value] {
        match index.checked_sub(self.split_args(ir).0.len()) {
            Some(packed) => &self.packed_inputs(ir)[packed..=packed],
            None => &self.replicated_inputs(ir)[index * self.replicas(ir)..][..self.replicas(ir)],
        }
    }

    /// What a block argument is in one replica.
    pub fn replica_operand(self, ir: &Ir, index: usize, replica: usize) -> Value {
        let operands = self.operands_of_arg(ir, index);
        operands[replica.min(operands.len() - 1)]
    }
}

pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, mut replicated, mut packed) = (parser.position(), Vec::new(), Vec::new());
    if parser.at("(") {
        parser.list("()", |parser| {
            let (list, operands) = match parser.at("[") {
                true => (&mut replicated, parser.operand_list("[]")?),
                false => (&mut packed, vec![parser.operand()?]),
            };
            parser.expect("as")?;
            list.push((operands, parser.argument(false)?));
            Ok(())
        })?;
    }
    parser.optional_attr_dict(spec)?;
    let fail = |parser: &Parser, message: String| Err(parser.error_at(position, message));
    let Some(n) = spec.attr("n").and_then(Attr::as_i64) else {
        return fail(parser, "expects 'n' attribute".to_owned());
    };
    if !(2..=MOST_REPLICAS).contains(&n) {
        let (bound, limit) = if n < 2 { ("least", 2) } else { ("most", MOST_REPLICAS) };
        return fail(parser, format!("expects 'n' to be at {bound} {limit}, got {n}"));
    }
    if let Some(index) = replicated.iter().position(|(operands, _)| operands.len() as i64 != n) {
        let count = replicated[index].0.len();
        return fail(
            parser,
            format!("expects number of operands for replicated input {index} to be 'n' ({n}), got {count}"),
        );
    }
    let mut arguments = Vec::new();
    for (operands, argument) in replicated.iter().chain(&packed) {
        spec.operands.extend(parser.resolve_each(operands, argument.ty)?);
        arguments.push(*argument);
    }
    if spec.attr(OPERAND_SEGMENTS).is_none() {
        spec.set_operand_segments([spec.operands.len() - packed.len(), packed.len()]);
    }
    let returned: Return = parse_body_ending_in(parser, spec, &arguments)?;
    spec.results = returned.operand_types(parser.ir).into_iter().flat_map(|ty| repeat_n(ty, n as usize)).collect();
    Ok(())
}

pub fn print(printer: &mut Printer, op: Replicate) {
    let ir = printer.ir;
    if !op.operands(ir).is_empty() {
        printer.text("(");
        printer.commas(op.body(ir).args(ir).iter().enumerate(), |printer, (index, &arg)| {
            let is_replicated = index < op.split_args(ir).0.len();
            printer.text(if is_replicated { "[" } else { "" });
            printer.values(op.operands_of_arg(ir, index));
            printer.text(if is_replicated { "] as " } else { " as " });
            printer.value(arg);
            printer.text(": ");
            printer.ty(arg.ty(ir));
        });
        printer.text(")");
    }
    printer.attr_dict(*op, &[OPERAND_SEGMENTS]);
    printer.text(" ");
    printer.region(op.body(ir), RegionStyle::WITHOUT_ARGS);
}

fn are_compatible(a: Type, b: Type) -> bool {
    a.element() == b.element() && have_compatible_shapes(&[a, b])
}

pub fn verify(op: Replicate, ir: &Ir) -> Verdict {
    let n = op.replicas(ir);
    for alias in op.devices(ir).unwrap_or_default() {
        let names = alias.value.as_array().filter(|names| names.iter().all(|name| name.as_name().is_some()));
        let names = names.ok_or_else(|| op.error(ir, "expects 'devices' to be a map from alias to device names"))?;
        ensure!(op, ir, names.len() == n, "expects number of devices ({}) to be equal to 'n' ({n})", names.len());
    }
    let (replicated, packed, args) = (op.replicated_inputs(ir).len(), op.packed_inputs(ir).len(), op.body(ir).args(ir));
    ensure!(
        op,
        ir,
        replicated % n == 0,
        "expects number of replicated inputs ({replicated}) to be evenly divisible by 'n' ({n})"
    );
    ensure!(
        op,
        ir,
        args.len() == replicated / n + packed,
        "expects number of block arguments ({}) to be equal to number of replicated inputs ({replicated}) / 'n' ({n}) \
         + number of packed inputs ({packed})",
        args.len()
    );
    for (position, operand) in op.operand_types(ir).into_iter().enumerate() {
        let (number, index) =
            position.checked_sub(replicated).map_or((position, position / n), |it| (it, replicated / n + it));
        let arg = args[index].ty(ir);
        let fits = are_compatible(operand, arg);
        ensure!(
            op,
            ir,
            fits,
            "expects operand {number} ('{operand}') and block argument {index} ('{arg}') to have compatible types"
        );
    }
    let (returned, results) = (op.body(ir).terminator(ir).map_or(&[][..], |it| it.operands(ir)), op.results(ir));
    ensure!(
        op,
        ir,
        results.len() == n * returned.len(),
        "expects number of results ({}) to be equal to 'n' * number of terminator operands ({n} * {})",
        results.len(),
        returned.len()
    );
    for (index, result) in results.iter().enumerate() {
        let fits = are_compatible(result.ty(ir), returned[index / n].ty(ir));
        ensure!(op, ir, fits, "incompatible types for result {index} and terminator operand {}", index / n);
    }
    Ok(())
}
