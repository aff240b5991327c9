//! Fuses a convolution or matrix product with the `tf.BiasAdd` that is its only user, and with a `tf.Relu`, `tf.Relu6`
//! or `tf.Elu` that is the only user of that, where TensorFlow has a kernel for the whole.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, BiasAdd, Conv2D, Elu, FusedConv2D, FusedMatMul, MatMul, Relu, Relu6};

pub static PASS: Pass = pass!("tf-fused-kernel-matcher", "Fuse contractions with their bias and activation", run);

patterns! {
    static PATTERNS = [convolution, matrix_product];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// A contraction and the ops that fuse with it.
struct Chain {
    contraction: Op,
    bias_add: BiasAdd,
    activation: Option<Op>,
}

impl Chain {
    fn starting_at(contraction: Op, ir: &Ir) -> Option<Chain> {
        let only_user = |op: Op| Some(op.result(ir).only_use(ir)?.user(ir));
        let bias_add = only_user(contraction)?.cast::<BiasAdd>(ir)?;
        // The kernels are for TensorFlow's own executor, not for regions that a compiler will take.
        require(contraction.parent(ir)?.is::<Func>(ir) && bias_add.value(ir) == contraction.result(ir))?;
        let activation = only_user(*bias_add).filter(|op| op.is::<Relu>(ir) || op.is::<Relu6>(ir) || op.is::<Elu>(ir));
        Some(Chain { contraction, bias_add, activation })
    }

    fn is_on_gpu(&self, ir: &Ir) -> bool {
        let device = self.contraction.read(ir, tf::DEVICE).and_then(tf::DeviceName::parse);
        device.is_some_and(|device| device.kind.as_deref() == Some("GPU"))
    }

    fn ops(&self) -> Vec<Op> {
        [self.contraction, *self.bias_add].into_iter().chain(self.activation).collect()
    }

    /// The names of the ops after the contraction.
    fn fused_ops(&self, ir: &Ir) -> Vec<&'static str> {
        self.ops()[1..].iter().map(|op| op.def(ir).mnemonic()).collect()
    }

    fn replace_with(self, fused: impl Build, ir: &mut Ir) -> Rewrite {
        let ops = self.ops();
        let (&last, earlier) = ops.split_last()?;
        ir.cursor_before(self.bias_add);
        fused.at(Location::fused(ops.iter().map(|op| op.location(ir)), None)).replace(last, ir)?;
        earlier.iter().rev().try_for_each(|&op| ir.erase(op))
    }
}

/// Convolutions of `f32` and `f64` fuse; on a GPU, only with `tf.Relu`.
fn convolution(op: Conv2D, ir: &mut Ir) -> Rewrite {
    let (chain, element) = (Chain::starting_at(*op, ir)?, op.result_type(ir).element());
    let has_kernel = (element.is_f32() || element == Type::f64())
        && op.data_format(ir) == chain.bias_add.data_format(ir)
        && (!chain.is_on_gpu(ir) || chain.activation.is_some_and(|op| op.is::<Relu>(ir)));
    require(has_kernel)?;
    let fused = FusedConv2D::new(op.input(ir), op.filter(ir), [chain.bias_add.bias(ir)], [])
        .num_args(1)
        .annotate("TArgs", Attr::array([element]));
    let fused = fused.attrs(op.attrs(ir)).fused_ops(&chain.fused_ops(ir)).epsilon(0.0);
    chain.replace_with(fused, ir)
}

/// Products of `f32` and `bf16` fuse, but not on a GPU, and not those that are marked as gradients.
fn matrix_product(op: MatMul, ir: &mut Ir) -> Rewrite {
    let (chain, element) = (Chain::starting_at(*op, ir)?, op.result_type(ir).element());
    let is_gradient = op.grad_a(ir) || op.grad_b(ir);
    require((element.is_f32() || element == Type::bf16()) && !is_gradient && !chain.is_on_gpu(ir))?;
    let fused = FusedMatMul::new(op.a(ir), op.b(ir), [chain.bias_add.bias(ir)]);
    let fused = fused.attrs(op.attrs(ir)).fused_ops(&chain.fused_ops(ir)).epsilon(0.0);
    chain.replace_with(fused, ir)
}
