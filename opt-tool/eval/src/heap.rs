//! Who allocates and frees each buffer, so that a double free, a use after free and a leak show.

use relit_ir::tensor::Tensor;
use relit_ir::{Map, Op, Set};

use crate::buffer::{Life, WeakBuffer};
use crate::{Buffer, Datum, Fault, Machine, Result, types};

#[derive(Default)]
pub(crate) struct Heap {
    /// The op that made each storage that is not yet freed. The handle keeps its number taken, but not its elements.
    live: Map<usize, (Op, WeakBuffer)>,
    frees: usize,
    /// What the running functions have on their stacks, innermost last.
    stack: Vec<WeakBuffer>,
}

impl Heap {
    pub(crate) fn stack_height(&self) -> usize {
        self.stack.len()
    }

    /// Releases what has been put on the stack since it had this height.
    pub(crate) fn unwind(&mut self, height: usize) {
        self.stack.drain(height..).for_each(WeakBuffer::expire);
    }
}

impl Machine<'_> {
    fn new_buffer(&self, op: Op, content: Tensor<'static>, life: Life) -> Result<Buffer> {
        let datum = types::conform(content.into(), op.result_type(self.ir))?;
        let buffer = datum.downcast::<Buffer>()?;
        buffer.set_life(life);
        Ok(buffer.clone())
    }

    /// A buffer with this content for the result of `op`, which the program is to free or to return.
    pub fn allocate(&mut self, op: Op, content: Tensor<'static>) -> Result<Datum> {
        let buffer = self.new_buffer(op, content, Life::OnHeap)?;
        self.heap.live.insert(buffer.storage_id(), (op, buffer.downgrade()));
        Ok(Datum::custom(buffer))
    }

    /// The same, for one that lasts until the running function returns.
    pub fn allocate_on_stack(&mut self, op: Op, content: Tensor<'static>) -> Result<Datum> {
        let buffer = self.new_buffer(op, content, Life::OnStack)?;
        self.heap.stack.push(buffer.downgrade());
        Ok(Datum::custom(buffer))
    }

    pub fn free(&mut self, buffer: &Buffer) -> Result<()> {
        match buffer.life() {
            Life::Freed => return Err(Fault::undefined("it frees a buffer that has been freed")),
            Life::OnStack | Life::Expired => return Err(Fault::undefined("it frees a buffer on the stack")),
            Life::Given | Life::OnHeap => {}
        }
        self.heap.live.remove(&buffer.storage_id());
        self.heap.frees += 1;
        buffer.set_life(Life::Freed);
        Ok(())
    }

    /// How many buffers have been freed.
    pub fn frees(&self) -> usize {
        self.heap.frees
    }

    /// For each buffer that is neither freed nor among `results`, the op that allocated it.
    pub fn leaks(&self, results: &[Datum]) -> Vec<Op> {
        let returned: Set<usize> =
            results.iter().filter_map(|result| result.downcast().ok()).map(Buffer::storage_id).collect();
        let mut leaks: Vec<Op> =
            self.heap.live.iter().filter(|(id, _)| !returned.contains(*id)).map(|(_, (op, _))| *op).collect();
        leaks.sort();
        leaks
    }
}
