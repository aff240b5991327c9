//! Ops, blocks and regions.

use relit_ir::{Block, Map, Op, Region, Value};

use super::Writer;
use super::numbering::dictionary;
use crate::bytes::Output;
use crate::layout::{Section, has, since};
use crate::{properties, use_lists};

impl Writer<'_> {
    pub(super) fn top_level(&mut self, root: Op) -> Output {
        let mut out = Output::default();
        out.flagged(1, false);
        self.op(root, &Map::new(), &mut out);
        out
    }

    fn unusual_use_lists(&self, values: &[Value]) -> Vec<(usize, Vec<usize>)> {
        let is_kept = self.options.keeps_use_lists && self.options.version >= since::USE_LISTS;
        if is_kept { use_lists::unusual(values, &self.numbering.positions, self.ir) } else { Vec::new() }
    }

    /// The number of the op's entry in the table of properties.
    fn properties_of(&mut self, op: Op) -> Option<usize> {
        relit_ir::require(self.options.version >= since::PROPERTIES)?;
        let mut bytes = Output::default();
        self.tokens(&properties::encode(op, self.ir, self.options.version)?, &mut bytes);
        Some(self.properties.number(bytes.into_pieces().concat()))
    }

    fn op(&mut self, op: Op, blocks: &Map<Block, usize>, out: &mut Output) {
        let (ir, numbering) = (self.ir, self.numbering);
        let (attrs, properties) = (dictionary(op, ir, self.options.version), self.properties_of(op));
        let (results, operands, successors, regions) =
            (op.results(ir), op.operands(ir), op.successors(ir), op.regions(ir));
        let orders = self.unusual_use_lists(results);
        let parts = [
            (has::ATTRS, attrs.is_some()),
            (has::PROPERTIES, properties.is_some()),
            (has::RESULTS, !results.is_empty()),
            (has::OPERANDS, !operands.is_empty()),
            (has::SUCCESSORS, !successors.is_empty()),
            (has::USE_LISTS, !orders.is_empty()),
            (has::REGIONS, !regions.is_empty()),
        ];
        out.count(numbering.op_numbers[op.def(ir)]);
        out.byte(parts.into_iter().filter_map(|(bit, is_there)| is_there.then_some(bit)).sum());
        out.count(numbering.location_of(op));
        attrs.map(|attrs| numbering.of(attrs)).into_iter().chain(properties).for_each(|number| out.count(number));
        list_unless_empty(out, results.iter().map(|result| numbering.of(result.ty(ir))));
        list_unless_empty(out, operands.iter().map(|operand| numbering.values[operand.id()] as usize));
        list_unless_empty(out, successors.iter().map(|successor| blocks[successor]));
        if !orders.is_empty() {
            use_lists::write(&orders, results.len(), out);
        }
        if regions.is_empty() {
            return;
        }
        let is_isolated = !numbering.captures[op.id()];
        out.flagged(regions.len(), is_isolated);
        if is_isolated && self.options.version >= since::NESTED_SECTIONS {
            let mut section = Output::default();
            regions.iter().for_each(|&region| self.region(region, &mut section));
            out.section(Section::Ops, section);
        } else {
            regions.iter().for_each(|&region| self.region(region, out));
        }
    }

    fn region(&mut self, region: Region, out: &mut Output) {
        let ir = self.ir;
        let blocks: Map<Block, usize> = region.blocks(ir).zip(0..).collect();
        out.count(blocks.len());
        if !blocks.is_empty() {
            let args: usize = region.blocks(ir).map(|block| block.args(ir).len()).sum();
            out.count(args + region.ops(ir).map(|op| op.results(ir).len()).sum::<usize>());
        }
        for block in region.blocks(ir) {
            out.flagged(block.ops(ir).count(), !block.args(ir).is_empty());
            if !block.args(ir).is_empty() {
                self.args(block.args(ir), out);
            }
            block.ops(ir).for_each(|op| self.op(op, &blocks, out));
        }
    }

    fn args(&self, args: &[Value], out: &mut Output) {
        out.count(args.len());
        for arg in args {
            let (ty, location) = (self.numbering.of(arg.ty(self.ir)), arg.location(self.ir));
            let is_optional = self.options.version >= since::OPTIONAL_LOCATIONS;
            if is_optional {
                out.flagged(ty, !location.is_unknown())
            } else {
                out.count(ty)
            }
            if !(is_optional && location.is_unknown()) {
                out.count(self.numbering.of(location));
            }
        }
        let orders = self.unusual_use_lists(args);
        if !orders.is_empty() {
            out.byte(has::USE_LISTS);
            use_lists::write(&orders, args.len(), out);
        } else if self.options.version >= since::USE_LISTS {
            out.byte(0);
        }
    }
}

fn list_unless_empty(out: &mut Output, numbers: impl ExactSizeIterator<Item = usize>) {
    if numbers.len() > 0 {
        out.count(numbers.len());
        numbers.for_each(|number| out.count(number));
    }
}
