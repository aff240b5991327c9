//! Replaces each `tf_device.cluster_func` with a `tf.XlaLaunch`, which takes its resources last.

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Heir};
use relit_tensorflow_dialects::tf_device::ClusterFunc;
use relit_tensorflow_dialects::tf_type;

use crate::wrappers;

pub static PASS: Pass = pass!("tf-xla-rewrite", "Replace clusters with tf.XlaLaunch", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (users, mut symbols) = (users_of_functions(module, ir), SymbolInserter::new(module));
    let with_program = |cluster: ClusterFunc| Ok((wrappers::program_of(cluster, ir)?, cluster));
    let clusters: Vec<_> = module.walk(ir).into_iter().map(with_program).collect::<Result<_, Diagnostic>>()?;
    for (mut program, clusters) in crate::grouped(clusters) {
        let is_resource: Vec<bool> = clusters[0].operand_types(ir).into_iter().map(tf_type::is_resource).collect();
        if !is_resource.is_sorted() {
            // Any other caller keeps the old order.
            if users[&program].len() > clusters.len() {
                let copy = ir.clone_detached(*program, &mut Mapping::new());
                ir.set_visibility(copy, Visibility::Private);
                symbols.insert(ir, copy, Some(Place::After(*program)));
                program = Function::wrap(copy);
            }
            take_resources_last(program, &is_resource, ir);
        }
        for cluster in clusters {
            let (resources, others): (Vec<Value>, Vec<Value>) =
                cluster.args(ir).iter().partition(|arg| tf_type::is_resource(arg.ty(ir)));
            ir.cursor_before(cluster);
            let launch = tf::XlaLaunch::new([], others, resources).function(Attr::symbol(program.sym_name(ir)));
            launch.heir_of(cluster, ir).replace(cluster, ir);
        }
    }
    Ok(())
}

fn take_resources_last(program: Function, is_resource: &[bool], ir: &mut Ir) {
    let mut order: Vec<usize> = (0..is_resource.len()).collect();
    order.sort_by_key(|&index| is_resource[index]);
    if let Some(entry) = program.entry(ir) {
        for &index in &order {
            let old = entry.arg(ir, index);
            let new = ir.add_arg(entry, old.ty(ir), old.location(ir));
            ir.replace_all_uses(old, new);
        }
        ir.erase_args(entry, |index| index < order.len());
    }
    let (types, dictionaries) = (program.inputs(ir), program.arg_dictionaries(ir));
    program.set_signature(ir, Vec::from_iter(order.iter().map(|&index| types[index])), program.outputs(ir));
    program.set_dictionaries(ir, Function::ARG_ATTRS, order.iter().map(|&index| dictionaries[index]).collect());
}
