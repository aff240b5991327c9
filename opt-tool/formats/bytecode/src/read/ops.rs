//! Ops, blocks and regions.
//!
//! A region says how many values it defines, and they are numbered after those of the regions around it. Inside an
//! isolated op the numbers start again.

use std::ops::Range;

use relit_ir::{Attr, Block, Ir, Location, MAX_NESTING, Map, NamedAttr, OpDef, OpSpec, Place, Region, Type, Value};

use super::tables::{OpName, Tables};
use crate::bytes::Cursor;
use crate::entries::Decoder;
use crate::layout::{Section, has, since};
use crate::use_lists::{self, Order};
use crate::{Fallible, properties};

/// Returns a block with the top-level ops.
pub fn read<'a>(section: Cursor<'a>, tables: &mut Tables<'a>, ir: &mut Ir) -> Fallible<Block> {
    let block = ir.new_block(&[]);
    let mut reader = Reader {
        unclaimed: section.rest().len() as u64,
        known_properties: vec![None; tables.properties.len()],
        from: Decoder { cursor: section, tables },
        ir,
        values: Vec::new(),
        first_visible: 0,
        undefined: 0..0,
        depth: 0,
        orders: Map::new(),
    };
    reader.block(block, &[])?;
    reader.from.cursor.finish("the ops")?;
    let mut orders = Vec::from_iter(reader.orders);
    orders.sort_unstable_by_key(|(value, _)| *value);
    orders.iter().try_for_each(|(value, order)| use_lists::restore(*value, order.as_ref(), ir))?;
    Ok(block)
}

struct Reader<'t, 'a> {
    from: Decoder<'t, 'a>,
    ir: &'t mut Ir,
    /// Those of the open regions. One that is used before it is defined has a placeholder.
    values: Vec<Option<Value>>,
    first_visible: usize,
    /// Those of the innermost region that are yet to be defined.
    undefined: Range<usize>,
    /// How many more values and blocks the file has room for, at a byte each.
    unclaimed: u64,
    depth: usize,
    /// Many ops share one entry of the table of properties.
    known_properties: Vec<Option<(&'static OpDef, Vec<NamedAttr>)>>,
    /// The values whose uses must be put in order at the end. `None` is the usual order.
    orders: Map<Value, Option<Order>>,
}

impl Reader<'_, '_> {
    fn version(&self) -> u64 {
        self.from.tables.version
    }

    fn claim(&mut self) -> Fallible<usize> {
        let count = self.from.number()?;
        self.unclaimed = self
            .from
            .expect(self.unclaimed.checked_sub(count), "a number of blocks or values that the file can hold")?;
        Ok(count as usize)
    }

    fn region(&mut self, region: Region) -> Fallible<()> {
        let blocks = Vec::from_iter((0..self.claim()?).map(|_| self.ir.add_block(region, &[])));
        if blocks.is_empty() {
            return Ok(());
        }
        let own = self.values.len()..self.values.len() + self.claim()?;
        self.values.resize(own.end, None);
        let outer = std::mem::replace(&mut self.undefined, own.clone());
        blocks.iter().try_for_each(|&block| self.block(block, &blocks))?;
        let left = std::mem::replace(&mut self.undefined, outer);
        self.from.expect(
            self.values[left].iter().all(Option::is_none).then_some(()),
            "a definition of each value that is used",
        )?;
        self.values.truncate(own.start);
        Ok(())
    }

    fn block(&mut self, block: Block, siblings: &[Block]) -> Fallible<()> {
        let (ops, has_args) = self.from.cursor.flagged()?;
        if has_args {
            for _ in 0..self.from.cursor.count()? {
                let (ty, has_location) = match self.version() >= since::OPTIONAL_LOCATIONS {
                    true => self.from.cursor.flagged()?,
                    false => (self.from.number()?, true),
                };
                let ty = self.from.type_numbered(ty)?;
                let location = if has_location { self.from.location()? } else { Location::unknown() };
                let arg = self.ir.add_arg(block, ty, location);
                self.define(arg)?;
            }
            if self.version() >= since::USE_LISTS && self.from.cursor.byte()? != 0 {
                let args = block.args(self.ir);
                let orders = use_lists::read(args.len(), &mut self.from.cursor)?;
                self.orders.extend(orders.into_iter().map(|(index, order)| (args[index], Some(order))));
            }
        }
        (0..ops).try_for_each(|_| self.op(block, siblings))
    }

    fn op(&mut self, block: Block, siblings: &[Block]) -> Fallible<()> {
        let name = self.from.cursor.member(&self.from.tables.op_names, "op name")?;
        let (parts, mut spec) = (self.from.cursor.byte()?, OpSpec::new(name.def));
        let count_of = |part: u8, from: &mut Decoder| if parts & part != 0 { from.cursor.count() } else { Ok(0) };
        spec.location = Some(self.from.location()?);
        if parts & has::ATTRS != 0 {
            let attrs = self.from.attr().map(Attr::as_dictionary)?;
            spec.attrs.extend_from_slice(self.from.expect(attrs, "a dictionary of attributes")?);
        }
        if parts & has::PROPERTIES != 0 {
            spec.attrs.extend_from_slice(self.properties(name)?);
        }
        for _ in 0..count_of(has::RESULTS, &mut self.from)? {
            spec.results.push(self.from.ty()?);
        }
        for _ in 0..count_of(has::OPERANDS, &mut self.from)? {
            spec.operands.push(self.operand()?);
        }
        for _ in 0..count_of(has::SUCCESSORS, &mut self.from)? {
            spec.successors.push(self.from.cursor.member(siblings, "block")?);
        }
        let has_orders = parts & has::USE_LISTS != 0;
        let orders = if has_orders { use_lists::read(spec.results.len(), &mut self.from.cursor)? } else { Vec::new() };
        let (regions, is_isolated) = if parts & has::REGIONS != 0 { self.from.cursor.flagged()? } else { (0, false) };
        for _ in 0..self.from.cursor.plausible(regions)? {
            spec.regions.push(self.ir.new_region());
        }

        // The op is made before those inside it, so that uses come in the order of the file.
        let op = self.ir.create(&mut spec);
        self.ir.move_quietly(op, Place::End(block));
        // Top-level ops are in no region, so their results have no numbers.
        for index in (0..op.results(self.ir).len()).filter(|_| !siblings.is_empty()) {
            self.define(op.results(self.ir)[index])?;
        }
        for (index, order) in orders {
            self.orders.insert(op.results(self.ir)[index], Some(order));
        }
        if regions == 0 { Ok(()) } else { self.regions(&Vec::from(op.regions(self.ir)), is_isolated) }
    }

    fn regions(&mut self, regions: &[Region], is_isolated: bool) -> Fallible<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.from.cursor.problem(format_args!("regions nest deeper than the limit of {MAX_NESTING}")));
        }
        let (first_visible, mut after_section) = (self.first_visible, None);
        if is_isolated {
            self.first_visible = self.values.len();
        }
        if is_isolated && self.version() >= since::NESTED_SECTIONS {
            let (kind, inside) = self.from.cursor.section()?;
            self.from.expect((kind == Section::Ops as usize).then_some(()), "a section of ops")?;
            after_section = Some(std::mem::replace(&mut self.from.cursor, inside));
        }
        regions.iter().try_for_each(|&region| self.region(region))?;
        if let Some(after) = after_section {
            std::mem::replace(&mut self.from.cursor, after).finish("the regions of an op")?;
        }
        (self.first_visible, self.depth) = (first_visible, self.depth - 1);
        Ok(())
    }

    fn properties(&mut self, OpName { def, was_registered }: OpName) -> Fallible<&[NamedAttr]> {
        let (number, version) = (self.from.number()?, self.version());
        let cursor = *self.from.cursor.look_up(&self.from.tables.properties, number, "list of properties")?;
        let known = &mut self.known_properties[number as usize];
        if known.as_ref().is_none_or(|(other, _)| *other != def) {
            let attrs =
                properties::decode(def, was_registered, version, &mut Decoder { cursor, tables: self.from.tables });
            *known = Some((def, attrs.map_err(|problem| format!("in an op '{}': {problem}", def.name))?));
        }
        Ok(known.as_ref().map_or(&[], |(_, attrs)| attrs))
    }

    #[inline]
    fn operand(&mut self) -> Fallible<Value> {
        let number = self.from.number()?;
        let visible = &mut self.values[self.first_visible..];
        self.from.cursor.look_up(visible, number, "value")?;
        Ok(*visible[number as usize].get_or_insert_with(|| self.ir.placeholder(Type::none())))
    }

    #[inline]
    fn define(&mut self, value: Value) -> Fallible<()> {
        let slot = self.undefined.next();
        let slot = self.from.expect(slot, "no more values than their region states")?;
        if let Some(placeholder) = self.values[slot].replace(value) {
            self.ir.replace_all_uses(placeholder, value);
            self.orders.insert(value, None);
        }
        Ok(())
    }
}
