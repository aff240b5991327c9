//! Making, moving and erasing blocks, their arguments, and regions.

use super::{Block, BlockData, Ir, Op, Owner, Place, Region, RegionData, Value};
use crate::{Location, Type};

impl Ir {
    /// An empty region that belongs to no op yet.
    pub fn new_region(&mut self) -> Region {
        self.regions.push(RegionData::default());
        Region::at(self.regions.len() - 1)
    }

    /// A block that belongs to no region yet. Its arguments take the cursor's location.
    pub fn new_block(&mut self, arg_types: &[Type]) -> Block {
        self.blocks.push(BlockData::default());
        let block = Block::at(self.blocks.len() - 1);
        for &ty in arg_types {
            self.add_arg(block, ty, self.cursor_location);
        }
        block
    }

    /// A new block at the end of `region`.
    pub fn add_block(&mut self, region: Region, arg_types: &[Type]) -> Block {
        let block = self.new_block(arg_types);
        self.move_block(block, region, None);
        block
    }

    /// Moves a block, attached or not, into `region`: before `next`, or to the end.
    pub fn move_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        if next == Some(block) {
            return;
        }
        self.detach_block(block);
        self.has_branches |= !region.is_empty(self);
        let previous = match next {
            Some(next) => self.block_mut(next).previous.replace(block),
            None => self.regions[region.id()].last_block.replace(block),
        };
        match previous {
            Some(previous) => self.block_mut(previous).next = Some(block),
            None => self.regions[region.id()].first_block = Some(block),
        }
        let data = self.block_mut(block);
        (data.region, data.previous, data.next) = (Some(region), previous, next);
    }

    fn detach_block(&mut self, block: Block) {
        let data = self.block_mut(block);
        let (Some(region), previous, next) = (data.region.take(), data.previous.take(), data.next.take()) else {
            return;
        };
        match previous {
            Some(previous) => self.block_mut(previous).next = next,
            None => self.regions[region.id()].first_block = next,
        }
        match next {
            Some(next) => self.block_mut(next).previous = previous,
            None => self.regions[region.id()].last_block = previous,
        }
    }

    /// Moves all blocks of `from` into `to`: before `next`, or to the end.
    pub fn move_blocks(&mut self, from: Region, to: Region, next: Option<Block>) {
        while let Some(block) = from.entry(self) {
            self.move_block(block, to, next);
        }
    }

    /// Gives `to` the blocks of `from` in place of its own.
    pub fn take_body(&mut self, to: Region, from: Region) {
        self.clear_region(to);
        self.move_blocks(from, to, None);
    }

    /// Moves the blocks of `from` to a new region, for an op that is about to be made.
    pub fn take_region(&mut self, from: Region) -> Region {
        let region = self.new_region();
        self.move_blocks(from, region, None);
        region
    }

    pub fn clear_region(&mut self, region: Region) {
        while let Some(block) = region.last_block(self) {
            self.erase_block(block);
        }
    }

    pub fn erase_block(&mut self, block: Block) {
        while let Some(op) = block.last_op(self) {
            self.erase_op(op);
        }
        self.detach_block(block);
    }

    /// Moves `first` and the ops after it to a new block that follows theirs.
    pub fn split_block(&mut self, first: Op) -> Block {
        let block = first.block(self).expect("the op is in a block");
        let rest = self.new_block(&[]);
        self.move_block(rest, block.region(self).expect("the block is in a region"), block.next(self));
        let cursor = self.cursor();
        let mut current = Some(first);
        while let Some(op) = current {
            current = op.next(self);
            self.move_op(op, Place::End(rest));
        }
        self.cursor = cursor.and_then(|place| self.resolve_place(place));
        rest
    }

    /// Moves the ops of `block` to `place`, with `args` for its arguments, and erases the block.
    pub fn inline_block(&mut self, block: Block, place: Place, args: &[Value]) {
        for (index, &value) in args.iter().enumerate() {
            self.replace_all_uses(block.arg(self, index), value);
        }
        let (target, next) = self.resolve_place(place).expect("the place is in a block");
        while let Some(op) = block.first_op(self) {
            self.move_op(op, next.map_or(Place::End(target), Place::Before));
        }
        self.detach_block(block);
    }

    pub fn add_arg(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.insert_arg(block, block.args(self).len(), ty, location)
    }

    pub fn insert_arg(&mut self, block: Block, index: usize, ty: Type, location: Location) -> Value {
        let arg = self.new_value(ty, Owner::Block(block), index);
        let data = self.block_mut(block);
        data.args.insert(index, arg);
        data.arg_locations.insert(index, location);
        self.renumber_args(block, index);
        arg
    }

    /// Erases the arguments whose index is `unwanted`. They must be unused.
    pub fn erase_args(&mut self, block: Block, unwanted: impl Fn(usize) -> bool) {
        let data = self.block_mut(block);
        let old = std::mem::take(&mut data.args).into_iter().zip(std::mem::take(&mut data.arg_locations));
        for (index, (arg, location)) in old.enumerate() {
            if unwanted(index) {
                self.values[arg.id()].owner = Owner::Nothing;
            } else {
                let data = self.block_mut(block);
                data.args.push(arg);
                data.arg_locations.push(location);
            }
        }
        self.renumber_args(block, 0);
    }

    fn renumber_args(&mut self, block: Block, from: usize) {
        for (index, arg) in self.blocks[block.id()].args.iter().enumerate().skip(from) {
            self.values[arg.id()].index = index as u32;
        }
    }

    pub fn set_arg_location(&mut self, arg: Value, location: Location) {
        let (block, index) = (arg.argument_of(self).expect("the value is an argument"), arg.index(self));
        self.block_mut(block).arg_locations[index] = location;
    }
}
