//! `linalg.generic`: a nest of loops whose body computes one element of each output from one of each operand.

mod kernels;
mod syntax;
mod verify;

use relit_ir::AffineMap;
use relit_ir::effects::{Effect, Effects};
use relit_rewrite::prelude::*;

relit_ir::include_ops!("linalg");

impl Generic {
    /// Describes the op with one map for each operand, and with results for those outputs that are tensors.
    pub fn of(
        ir: &Ir,
        inputs: &[Value],
        outputs: &[Value],
        maps: Vec<AffineMap>,
        loops: &[IteratorType],
    ) -> New<Generic> {
        let results: Vec<Type> = ir.types_of(outputs).into_iter().filter(|ty| ty.is_tensor()).collect();
        Generic::new(inputs, outputs)
            .indexing_maps(Attr::array(maps.into_iter().map(|map| Attr::new(AttrKind::AffineMap(map)))))
            .iterator_types(Attr::array(loops.iter().copied()))
            .results(results)
    }

    /// For each operand, the map from the loops' indices to its own.
    pub fn maps(self, ir: &Ir) -> Vec<&'static AffineMap> {
        self.indexing_maps(ir).into_iter().filter_map(Attr::as_affine_map).collect()
    }

    /// The body's argument for each output.
    pub fn output_args(self, ir: &Ir) -> &[Value] {
        &self.region(ir).args(ir)[self.inputs(ir).len()..]
    }

    /// How often each loop runs, for operands of these shapes: the size of the first dimension that it alone indexes.
    fn loop_sizes(self, ir: &Ir, shapes: &[&[i64]]) -> Option<Vec<i64>> {
        let mut sizes = vec![None; self.iterator_types(ir).len()];
        for (map, shape) in self.maps(ir).into_iter().zip(shapes) {
            for (index, &size) in map.results.iter().zip(*shape) {
                if let Some(position) = index.as_dim() {
                    sizes[position as usize].get_or_insert(size);
                }
            }
        }
        sizes.into_iter().collect()
    }
}

/// It reads its buffers, and writes those that are outputs.
fn effects(op: Op, ir: &Ir) -> Option<Effects> {
    use relit_ir::effects::EffectKind::{Read, Write};
    let reads = op.operands(ir).iter().map(|&operand| (Read, operand));
    let writes = Generic::wrap(op).outputs(ir).iter().map(|&output| (Write, output));
    let on_buffers = reads.chain(writes).filter(|(_, value)| value.ty(ir).is_memref());
    Some(on_buffers.map(|(kind, value)| Effect { kind, resource: "Default", value: Some(value) }).collect())
}
