//! The op that compiles a cluster's program, which it carries as text.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SYMBOL_NAME, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Launch};
use relit_tensorflow_dialects::{tf, tf_type};
use relit_tpu::{Assignment, metadata};

use super::Options;
use crate::clusters::reachable_functions;
use crate::{text_module, wrappers};

const ENTRY: &str = "main";
const VERSIONS: &str = "tf.versions";

/// Makes at the cursor a launch that gives a status, and then a program for each core.
pub fn compile(
    cluster: ClusterFunc,
    devices: &Assignment,
    options: &Options,
    ir: &mut Ir,
) -> Result<Launch, Diagnostic> {
    let program = ir.find_symbol::<Function>(cluster, cluster.func(ir)).expect("the verifier has found the function");
    let metadata = metadata::for_cluster(*cluster, program, devices, ir)?;
    let text = program_text(program, ir)?;
    let metadata = metadata.with("mlir_fingerprint", farmhash::fingerprint64(text.as_bytes()) as i64);
    let metadata =
        if options.tpu_compile_metadata_debug { metadata.to_string().into_bytes() } else { metadata.to_bytes() };

    let mut shapes = Vec::new();
    for arg in cluster.args(ir).to_vec() {
        if !arg.ty(ir).has_static_shape() {
            shapes.push(tf::Shape::new(arg).result(Type::tensor(&[DYNAMIC], Type::i64())).value(ir));
        }
    }
    let programs = vec![Type::tensor(&[3], tf_type::string()); devices.replicas[0].len()];
    let op = tf::TPUCompileMlir::new(shapes).metadata(Name::new(metadata)).mlir_module(text);
    let op = op.result(Type::tensor(&[], tf_type::string())).results(programs).insert(ir);
    Ok(wrappers::launch_in_place(op, devices.compiler, ir))
}

/// A module whose `@main` is `program`, with all that it calls.
fn program_text(program: Function, ir: &mut Ir) -> Result<String, Diagnostic> {
    let module = program.enclosing::<Module>(ir).expect("the function is in a module");
    let versions: Attr = relit_tpu::required(*module, VERSIONS, ir)?;
    let mut functions = vec![program];
    functions.extend(reachable_functions([*program], ir));
    let clashes = functions[1..].iter().any(|callee| callee.sym_name(ir) == ENTRY);
    ensure!(program, ir, !clashes, "becomes @{ENTRY} of a TPU program, and so cannot call a function of that name");
    let copies: Vec<Op> = functions.iter().map(|function| ir.clone_detached(**function, &mut Mapping::new())).collect();
    copies[1..].iter().for_each(|&callee| ir.set_visibility(callee, Visibility::Private));
    ir.set_attr(copies[0], SYMBOL_NAME, ENTRY);
    ir.set_visibility(copies[0], Visibility::Public);
    Ok(text_module::print(Module::new().sym_name("module_unknown_graph").annotate(VERSIONS, versions), &copies, ir))
}

/// Makes at the cursor the op that stops the run if the compilation failed. The ops that stood for its status leave an
/// identity each, under whose name a session can fetch it.
pub fn assert_success(compiled: Launch, statuses: &[tf::TPUCompilationResult], ir: &mut Ir) {
    let (status, host) = (compiled.results(ir)[0], compiled.device(ir));
    let mut latest = status;
    for &op in statuses {
        let device = relit_analysis::placement::device_of(*op, ir).unwrap_or(host.into());
        latest =
            tf::Identity::new(latest).annotate(tf::DEVICE, device).at(op.location(ir)).result(status.ty(ir)).value(ir);
        ir.replace_all_uses(op.output(ir), status);
    }
    let assertion = tf::TPUCompileSucceededAssert::new(latest).insert(ir);
    wrappers::launch_in_place(assertion, host, ir);
}
