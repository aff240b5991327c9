//! Brings a compiled function into the form that TensorFlow's own XLA compiler takes: shardings are ops, transfers are
//! the ops that it knows, and attributes chain all ops that talk to the host.

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_syntax::{ParseOptions, Source, parse_file};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::ShapeAttr;

use crate::marks::{self, PROGRAM_SHARDING};
use crate::text_module;

pub static PASS: Pass =
    pass!("prepare-tpu-computation-for-tf-export", "Prepare a TPU program for TensorFlow's XLA compiler", run);

const NODE_NAME: &str = "_xla_original_oc_node_name";
const TOKEN_INPUTS: &str = "_xla_token_input_nodes";
/// Stands for the token that a function or region is given.
const TOKEN_ARGUMENT: &str = "_xla_token_arg_node";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    module.body_block(ir).ops_of::<Function>(ir).into_iter().for_each(|function| shard_arguments(function, ir));
    let mut symbols = SymbolInserter::new(module);
    for op in module.walk::<tf::XlaHostComputeMlir>(ir) {
        // The older op cannot say that each core talks to its own host.
        if !op.manual_sharding(ir) {
            replace_host_compute(op, &mut symbols, ir)?;
        }
    }
    for op in module.walk::<tf::XlaSendToHost>(ir) {
        op.set_key(ir, format!("{}_dtoh_0", op.key(ir)));
    }
    for op in module.walk::<tf::XlaRecvFromHost>(ir) {
        op.set_key(ir, format!("{}_htod_0", op.key(ir)));
    }
    chain_tokens(module, ir)
}

fn shard_arguments(function: Function, ir: &mut Ir) {
    let Some(entry) = function.entry(ir) else { return };
    ir.set_cursor(Place::Start(entry));
    ir.set_cursor_location(function.location(ir));
    let args = function.args(ir).to_vec();
    for &arg in &args {
        let sharding = marks::arg_attr(arg, PROGRAM_SHARDING, ir).and_then(Attr::as_name);
        if let Some(sharding) = sharding.filter(|sharding| !sharding.as_bytes().is_empty()) {
            let op = tf::XlaSharding::new(arg).sharding(sharding)._xla_sharding(sharding).result(arg.ty(ir)).insert(ir);
            ir.replace_uses_if(arg, op.output(ir), |operand, ir| operand.user(ir) != *op);
        }
    }
    marks::set_on_args(function, PROGRAM_SHARDING, (0..args.len()).map(|index| (index, None)), ir);
}

fn replace_host_compute(op: tf::XlaHostComputeMlir, symbols: &mut SymbolInserter, ir: &mut Ir) -> Verdict {
    let shape_function = match op.host_mlir_module(ir) {
        "" => None,
        text => {
            let function =
                shape_function(op, text, ir).ok_or_else(|| op.error(ir, "has a malformed 'host_mlir_module'"))?;
            let place = op.enclosing::<Function>(ir).map(|caller| Place::After(*caller));
            Some(Attr::symbol(symbols.insert(ir, function, place)))
        }
    };
    let shapes = Attr::array(op.result_types(ir).into_iter().map(|ty| ShapeAttr::new(ty.shape())).collect::<Vec<_>>());
    ir.cursor_before(op);
    let new = tf::XlaHostCompute::new(op.inputs(ir)).ancestors(&[]).shapes(shapes).key("");
    let new = new.send_key(op.send_key(ir)).recv_key(op.recv_key(ir)).cost_estimate_ns(1_000_000).tpu_core(0);
    new.given(shape_function, |new, name| new.shape_inference_graph(name)).replace(op, ir);
    Ok(())
}

/// The function in `text`, made to receive its arguments and send its results as the host would.
fn shape_function(op: tf::XlaHostComputeMlir, text: &str, ir: &mut Ir) -> Option<Func> {
    let module = parse_file(ir, Source::new("host_mlir_module", text.as_bytes()), ParseOptions::default()).ok()?.root;
    relit_ir::verify::verify(ir, module).ok()?;
    let function = ir.lookup_symbol(module, text_module::HOST_FUNCTION.into())?.cast::<Func>(ir)?;
    let block = function.body(ir).only_block(ir)?;
    let (args, end) = (block.args(ir).to_vec(), block.terminator(ir)?);
    ir.detach(*function);
    ir.erase(module);
    ir.set_cursor(Place::Start(block));
    ir.set_cursor_location(function.location(ir));
    let key = super::program_key(ir);
    let receive = tf::XlaRecvAtHost::new(key).key(op.send_key(ir)).device_ordinal(0).device_type("TPU");
    let receive = receive.results(ir.types_of(&args)).insert(ir);
    args.into_iter().enumerate().for_each(|(index, arg)| ir.replace_all_uses(arg, receive.outputs(ir)[index]));
    ir.set_cursor(Place::Before(end));
    tf::XlaSendFromHost::new(end.operands(ir), key)
        .key(op.recv_key(ir))
        .device_ordinal(0)
        .device_type("TPU")
        .insert(ir);
    Some(function)
}

/// Names each op that talks to the host or leads to one that does, and tells it the one before it in its block.
fn chain_tokens(module: Module, ir: &mut Ir) -> Verdict {
    let is_transfer =
        |op: &Op| op.is::<tf::XlaHostCompute>(ir) || op.is::<tf::XlaSendToHost>(ir) || op.is::<tf::XlaRecvFromHost>(ir);
    let (ops, callers) = (module.walk::<Op>(ir), users_of_functions(module, ir));
    let mut pending: Vec<Op> = ops.iter().copied().filter(is_transfer).collect();
    let mut chained: Set<Op> = pending.iter().copied().collect();
    while let Some(parent) = pending.pop().and_then(|op| op.parent(ir)) {
        let outer = match parent.cast::<Function>(ir) {
            Some(function) => callers.get(&function).map_or(&[][..], Vec::as_slice),
            None => &[parent],
        };
        for &op in outer.iter().filter(|&&op| chained.insert(op)) {
            ensure!(op, ir, can_pass_token(op, ir), "does not support subcomputations with tf/xla communication ops");
            pending.push(op);
        }
    }
    let (mut uses, mut latest) = (Map::<&str, usize>::new(), Map::new());
    for op in ops.into_iter().filter(|op| chained.contains(op)) {
        let earlier = uses.entry(op.name(ir)).and_modify(|count| *count += 1).or_default();
        let name =
            Attr::string(if *earlier == 0 { op.name(ir).to_owned() } else { format!("{}{earlier}", op.name(ir)) });
        let before = latest.insert(op.block(ir), name).unwrap_or(TOKEN_ARGUMENT.into());
        ir.set_attr(op, NODE_NAME, name);
        ir.set_attr(op, TOKEN_INPUTS, Attr::array([before]));
    }
    Ok(())
}

fn can_pass_token(op: Op, ir: &Ir) -> bool {
    op.is::<tf::Functional>(ir)
        || op.is::<tf::IfRegion>(ir)
        || op.is::<tf::CaseRegion>(ir)
        || op.is::<tf::WhileRegion>(ir)
        || op.is::<tf::PartitionedCall>(ir)
        || op.is::<tf::StatefulPartitionedCall>(ir)
        || op.is::<tf::LegacyCall>(ir)
        || op.is::<tf::XlaCallModule>(ir)
}
