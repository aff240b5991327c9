//! Fuses a convolution or matrix product with the `tf.BiasAdd` that is its only user, and with a `tf.Relu`, `tf.Relu6`
//! or `tf.Elu` that is the only user of that, where TensorFlow has a kernel for the whole.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, BiasAdd, Conv2D, Elu, FusedConv2D, FusedMatMul, MatMul, Relu, Relu6};

pub static PASS: Pass = pass!("tf-fused-kernel-matcher", "Fuse contractions with their bias and activation", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Patterns::new().with(convolution).with(matrix_product).apply_greedily(ir, function);
    Ok(())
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

    fn replace_with<V: View>(self, fused: NewOp<V>, ir: &mut Ir) -> Rewrite {
        let ops: Vec<Op> = [self.contraction, *self.bias_add].into_iter().chain(self.activation).collect();
        let names: Vec<&str> = ops[1..].iter().map(|op| op.name(ir).trim_start_matches("tf.")).collect();
        let fused = fused
            .at(Location::fused(ops.iter().map(|op| op.location(ir)), None))
            .attrs(self.contraction.attrs(ir))
            .attr("fused_ops", Attr::string_list(&names))
            .attr("epsilon", Attr::f32(0.0));
        let (&last, earlier) = ops.split_last()?;
        ir.cursor_before(self.bias_add);
        fused.replace(last, ir)?;
        earlier.iter().rev().try_for_each(|&op| ir.erase(op))
    }
}

/// Convolutions of `f32` and `f64` fuse; on a GPU, only with `tf.Relu`.
fn convolution(op: Conv2D, ir: &mut Ir) -> Rewrite {
    let (chain, element) = (Chain::starting_at(*op, ir)?, op.result_type(ir).element());
    let has_kernel = (element.is_f32() || element == Type::f64())
        && op.attr_or_default(ir, "data_format") == chain.bias_add.attr_or_default(ir, "data_format")
        && (!chain.is_on_gpu(ir) || chain.activation.is_some_and(|op| op.is::<Relu>(ir)));
    require(has_kernel)?;
    let fused = FusedConv2D::build()
        .operand_groups(&[&[op.input(ir)], &[op.filter(ir)], &[chain.bias_add.bias(ir)], &[]])
        .attr("num_args", Attr::i64(1))
        .attr("TArgs", Attr::array([element]));
    chain.replace_with(fused, ir)
}

/// Products of `f32` and `bf16` fuse, but not on a GPU, and not those that are marked as gradients.
fn matrix_product(op: MatMul, ir: &mut Ir) -> Rewrite {
    let (chain, element) = (Chain::starting_at(*op, ir)?, op.result_type(ir).element());
    let is_gradient = ["grad_a", "grad_b"].iter().any(|flag| op.read(ir, flag) == Some(true));
    require((element.is_f32() || element == Type::bf16()) && !is_gradient && !chain.is_on_gpu(ir))?;
    let fused = FusedMatMul::build().operands(op.operands(ir)).operand(chain.bias_add.bias(ir));
    chain.replace_with(fused, ir)
}
