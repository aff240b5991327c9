//! Replaces each `tf_device.cluster_func` with a `tf.IfrtCall` of a program that IFRT compiles when it is first called.
//!
//! The program is a public copy of the cluster's function, with a number and the compile metadata as text. Clusters share
//! it if they agree in both function and metadata. A failed compilation fails the call, so its status is always empty.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SYMBOL_NAME, SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::ClusterFunc;
use relit_tensorflow_dialects::{tf, tf_device, tf_type};
use relit_tpu::metadata;

pub static PASS: Pass = pass!("rewrite-cluster-to-ifrt-call", "Call the function of each cluster through IFRT", run);

const PROGRAM_ID: &str = "tfrt_ifrt_serving.program_id";
const DEVICE_ASSIGNMENT: &str = "device_assignment";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Program {
    function: Function,
    metadata: Name,
    devices: Attr,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut clusters = module.walk::<ClusterFunc>(ir);
    clusters.retain(|cluster| cluster.nearest_symbol_table(ir) == Some(*module));
    let programs: Vec<Program> = clusters.iter().map(|&it| Program::of(it, ir)).collect::<Result<_, _>>()?;
    let ids = module.children(ir).filter_map(|function| function.read(ir, PROGRAM_ID));
    let calls = module.walk::<tf::IfrtCall>(ir).into_iter().map(|call| call.program_id(ir));
    let taken: Set<i64> = ids.chain(calls).collect();
    let mut free = (1..).filter(|id| !taken.contains(id));
    let (mut symbols, mut numbers) = (SymbolInserter::new(module), Map::new());
    for (cluster, program) in clusters.into_iter().zip(programs) {
        let id = *numbers.entry(program).or_insert_with(|| {
            let id = free.next().expect("the numbers do not run out");
            program.add(id, &mut symbols, ir);
            id
        });
        ir.cursor_before(cluster);
        let call = tf::IfrtCall::new(cluster.args(ir)).program_id(id).variable_arg_indices(&[]);
        call.results(cluster.result_types(ir)).replace(cluster, ir);
    }
    for status in module.walk::<tf::TPUCompilationResult>(ir) {
        ir.cursor_before(status);
        match status.is_unused(ir) {
            true => ir.erase(status),
            false => tf::Const::of(Attr::string("")).result(status.result_type(ir)).replace(status, ir),
        };
    }
    Ok(())
}

impl Program {
    fn of(cluster: ClusterFunc, ir: &Ir) -> Result<Program, Diagnostic> {
        let function = ir.find_symbol::<Function>(cluster, cluster.func(ir)).filter(|it| !it.is_declaration(ir));
        let function = function.ok_or_else(|| cluster.error(ir, "needs a function with a body"))?;
        let is_plain = |ty: Type| ty.is_tensor() && tf_type::is_dtype(ty.element()) && !tf_type::is_resource(ty);
        let mut types = cluster.operand_types(ir).into_iter().chain(cluster.result_types(ir));
        ensure!(cluster, ir, types.all(is_plain), "must take and give only tensors that are no resources");
        ensure!(cluster, ir, cluster.enclosing::<tf_device::Replicate>(ir).is_none(), "cannot have replicas in IFRT");
        let devices = cluster.attr(ir, DEVICE_ASSIGNMENT).unwrap_or(Attr::i64_list(&[]));
        ensure!(
            cluster,
            ir,
            devices.read::<Vec<i64>>().is_some(),
            "needs a list of integers as its '{DEVICE_ASSIGNMENT}'"
        );
        let cores = relit_tpu::cores_per_replica(*cluster, ir)?;
        let metadata = metadata::without_devices(*cluster, function, 1, cores, ir)?;
        Ok(Program { function, metadata: format!("{} ", metadata.one_line()).into(), devices })
    }

    fn add(self, id: i64, symbols: &mut SymbolInserter, ir: &mut Ir) {
        let copy = ir.clone_detached(*self.function, &mut Mapping::new());
        ir.set_attr(copy, SYMBOL_NAME, Name::from(format!("_ifrt_program_{}", self.function.sym_name(ir))));
        ir.set_attr(copy, "__tpu_compile_metadata_text", self.metadata);
        ir.set_attr(copy, DEVICE_ASSIGNMENT, self.devices);
        ir.set_attr(copy, PROGRAM_ID, Attr::i64(id));
        // Only its number refers to it, so it must be public not to be erased as unused.
        ir.set_visibility(copy, Visibility::Public);
        symbols.insert(ir, copy, Some(Place::Before(*self.function)));
    }
}
