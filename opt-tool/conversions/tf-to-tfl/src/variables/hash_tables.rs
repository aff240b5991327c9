//! Turns TensorFlow's hash tables into TFLite's, if all of a module's can be: tables between strings and `i64` that are
//! only filled, searched and counted.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{HashTableV2, LookupTableFindV2, LookupTableImportV2, LookupTableSizeV2};
use relit_tensorflow_dialects::tf_type;
use relit_tflite_dialects::tfl;

use super::table_ids::TableIds;

pub static PASS: Pass = pass!("tfl-legalize-hashtables-tf", "Turn TensorFlow's hash tables into TFLite's", run);

patterns! {
    static PATTERNS for TableIds = [TableIds::table, find, import, size];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let tables = module.walk::<HashTableV2>(ir);
    if tables.is_empty() || !tables.iter().all(|&table| is_supported(table, ir)) {
        return Ok(());
    }
    PATTERNS.with(&mut TableIds::default()).apply_greedily(ir, module)
}

fn is_supported(table: HashTableV2, ir: &Ir) -> bool {
    let types = [table.key_dtype(ir), table.value_dtype(ir)];
    let kinds = [LookupTableFindV2::DEF, LookupTableImportV2::DEF, LookupTableSizeV2::DEF];
    types.contains(&Type::i64())
        && types.contains(&tf_type::string())
        && table.users(ir).all(|user| kinds.contains(&user.def(ir)))
}

impl TableIds {
    fn table(&mut self, op: HashTableV2, ir: &mut Ir) -> Rewrite {
        let id = self.of(op.shared_name(ir));
        let ty = op.result_type(ir).with_shape(&[1]);
        tfl::Hashtable::new().inherit(op, ir).table_id(id.into()).result(ty).replace(op, ir)
    }
}

fn converted(handle: Value, ir: &Ir) -> Option<Value> {
    ir.producer::<tfl::Hashtable>(handle).map(|_| handle)
}

fn find(op: LookupTableFindV2, ir: &mut Ir) -> Rewrite {
    tfl::HashtableFind::new(converted(op.table_handle(ir), ir)?, op.keys(ir), op.default_value(ir)).replace(op, ir)
}

fn import(op: LookupTableImportV2, ir: &mut Ir) -> Rewrite {
    tfl::HashtableImport::new(converted(op.table_handle(ir), ir)?, op.keys(ir), op.values(ir)).replace(op, ir)
}

/// LiteRT's kernel gives a vector of one element.
fn size(op: LookupTableSizeV2, ir: &mut Ir) -> Rewrite {
    let size = tfl::HashtableSize::new(converted(op.table_handle(ir), ir)?);
    if upstream_fault!(ir, "table-size-as-vector", "the size of a hash table becomes a vector") {
        return size.replace(op, ir);
    }
    let size = size.result(Type::tensor(&[1], Type::i64())).value(ir);
    tfl::Kit::reshaping(ir, size, &[]).replace(op, ir)
}
