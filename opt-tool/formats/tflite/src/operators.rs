//! Which op is which builtin operator, and which table holds its options.

use std::sync::LazyLock;

use relit_hlo::vhlo;
use relit_ir::{Ir, Map, Name, Op, OpDef, Value};
use relit_tflite_dialects::tfl;

use crate::entries;
use crate::flat::Table;
use crate::flat::schema::{self, TableDef};

#[derive(Clone, Copy)]
pub struct Builtin {
    /// Its case of `BuiltinOperator`.
    pub name: &'static str,
    pub code: i64,
    pub def: &'static OpDef,
    pub options: Option<&'static TableDef>,
}

/// The attributes of an LSTM that a model holds as tensors, in their order there.
pub const INTERMEDIATES: [&str; 5] = [
    "input_to_input_intermediate",
    "input_to_forget_intermediate",
    "input_to_cell_intermediate",
    "input_to_output_intermediate",
    "effective_hidden_scale_intermediate",
];

/// The fields of an operator that may hold its options.
pub const OPTION_FIELDS: [&str; 2] = ["builtin_options", "builtin_options_2"];

/// Ops that are the same operator as another.
const SYNONYMS: [(&str, &str); 3] = [("tfl.basic_lstm", "tfl.lstm"), ("tf.If", "tfl.if"), ("tf.While", "tfl.while")];

static BY_CODE: LazyLock<Vec<Option<Builtin>>> = LazyLock::new(|| {
    let mut options = Map::new();
    for entry in entries(include_str!("operators.txt")) {
        options.extend(entry[1..].iter().map(|&operator| (operator, TableDef::named(entry[0]))));
    }
    let builtin = |(&name, code): (&&'static str, i64)| {
        let def = match name.strip_prefix("STABLEHLO_") {
            Some(rest) => vhlo::DIALECT.op(&format!("vhlo.{}_v1", rest.to_lowercase())),
            None => tfl::DIALECT.op(&format!("tfl.{}", name.to_lowercase())),
        };
        Some(Builtin { name, code, def: def?, options: options.get(name).copied() })
    };
    schema::cases("BuiltinOperator").iter().zip(0..).map(builtin).collect()
});

static BY_OP: LazyLock<Map<&'static str, Builtin>> = LazyLock::new(|| {
    let mut by_op: Map<_, _> = BY_CODE.iter().flatten().map(|builtin| (builtin.def.name, *builtin)).collect();
    for builtin in BY_CODE.iter().flatten().filter(|builtin| builtin.is_vhlo()) {
        by_op.extend(vhlo::op_for(builtin.def).map(|def| (def.name, *builtin)));
    }
    for (synonym, op) in SYNONYMS {
        by_op.insert(synonym, by_op[op]);
    }
    by_op
});

/// The case of `BuiltinOperator` in an operator code. Old files have it only in the deprecated field.
pub fn number_of(code: &Table) -> i64 {
    code.int("builtin_code").max(code.int("deprecated_builtin_code"))
}

/// The name of that case, or the empty string if the schema has none.
pub fn name_of(code: &Table) -> &'static str {
    crate::member(schema::cases("BuiltinOperator"), number_of(code), "operator").copied().unwrap_or_default()
}

pub fn options_of<'t, 'a>(operator: &'t Table<'a>) -> Option<&'t Table<'a>> {
    OPTION_FIELDS.into_iter().find_map(|field| operator.table(field))
}

/// The operands that are inputs of the operator.
pub fn written_operands(op: Op, ir: &Ir) -> &[Value] {
    match op.operands(ir) {
        // Kernels from before the bias refuse a fourth input.
        [others @ .., bias] if op.name(ir) == "tfl.transpose_conv" && bias.ty(ir).is_none() => others,
        all => all,
    }
}

impl Builtin {
    pub fn of_op(name: &str) -> Option<Builtin> {
        BY_OP.get(name).copied()
    }

    pub fn of_code(code: i64) -> Option<Builtin> {
        *BY_CODE.get(usize::try_from(code).ok()?)?
    }

    /// The name of the subgraph at `index`, which is a region of this operator.
    pub fn region_name(self, index: usize) -> Name {
        format!("{}{index}", self.name).into()
    }

    pub fn is_vhlo(self) -> bool {
        self.def.dialect_name() == "vhlo"
    }
}
