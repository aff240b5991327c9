//! The ops of the `gpu` dialect that hold kernels and launch them.

mod syntax;

use relit_core_dialects::builtin;
use relit_ir::interfaces::AttrSite;
use relit_rewrite::prelude::*;

use crate::llvm;

relit_ir::include_ops!("gpu");

/// On a module whose functions launch kernels.
const CONTAINER: &str = "gpu.container_module";
/// On a function that may be launched.
const KERNEL: &str = "gpu.kernel";

impl LaunchFunc {
    /// The number of blocks along each axis, and then that of the threads in a block.
    pub fn sizes(self, ir: &Ir) -> [Value; 6] {
        let (blocks, threads) = (
            [self.grid_size_x(ir), self.grid_size_y(ir), self.grid_size_z(ir)],
            [self.block_size_x(ir), self.block_size_y(ir), self.block_size_z(ir)],
        );
        std::array::from_fn(|at| if at < 3 { blocks[at] } else { threads[at - 3] })
    }

    /// Empty if the blocks form no clusters.
    pub fn cluster_sizes(self, ir: &Ir) -> Vec<Value> {
        [self.cluster_size_x(ir), self.cluster_size_y(ir), self.cluster_size_z(ir)].into_iter().flatten().collect()
    }

    /// The function that it launches.
    pub fn callee(self, ir: &Ir) -> Option<Op> {
        ir.resolve_symbol(*self, self.kernel(ir))
    }
}

fn verify_attr(op: Op, ir: &Ir, _: AttrSite, attr: NamedAttr) -> Verdict {
    if attr.name == CONTAINER && attr.value.is_unit() && !op.is::<builtin::Module>(ir) {
        return Err(
            op.plain_error(ir, format_args!("expected '{CONTAINER}' attribute to be attached to 'builtin.module'"))
        );
    }
    Ok(())
}

fn verify_launch(op: LaunchFunc, ir: &Ir) -> Verdict {
    let is_in_container = op.enclosing::<builtin::Module>(ir).is_some_and(|module| module.has_attr(ir, CONTAINER));
    ensure!(op, ir, is_in_container, "expected the closest surrounding module to have the '{CONTAINER}' attribute");
    let clusters = ir.types_of(&op.cluster_sizes(ir));
    let are_alike = clusters.is_empty() || clusters == [clusters[0]; 3];
    ensure!(op, ir, are_alike, "expects types of the cluster dimensions must be the same");
    Ok(())
}

/// The kernel exists, unless an op that we do not define may be or hold it.
fn verify_kernel(op: LaunchFunc, ir: &Ir) -> Verdict {
    let reference = op.kernel(ir);
    let (AttrKind::SymbolRef(outer, _), Some(table)) = (reference.kind(), op.nearest_symbol_table(ir)) else {
        return Ok(());
    };
    let has_unknown_ops = |table: Op| table.children(ir).any(|child| child.has(ir, Flags::UNREGISTERED));
    let Some(container) = ir.lookup_symbol(table, *outer) else {
        ensure!(op, ir, has_unknown_ops(table), "kernel container '{outer}' is undefined");
        return Ok(());
    };
    if container.has(ir, Flags::UNREGISTERED) {
        return Ok(());
    }
    ensure!(op, ir, container.is::<Module>(ir), "kernel module '{outer}' is undefined");
    let Some(kernel) = op.callee(ir) else {
        ensure!(op, ir, has_unknown_ops(container), "kernel function '{reference}' is undefined");
        return Ok(());
    };
    let is_function = kernel.is::<llvm::Func>(ir) || kernel.might_have(ir, Flags::FUNCTION);
    ensure!(op, ir, is_function, "referenced kernel '{reference}' is not a function");
    ensure!(op, ir, kernel.has_attr(ir, KERNEL), "kernel function is missing the '{KERNEL}' attribute");
    Ok(())
}
