//! Which op is which builtin operator, and which table holds its options.

use std::sync::LazyLock;

use relit_hlo::vhlo;
use relit_ir::{Map, OpDef};
use relit_tflite_dialects::tfl;

use crate::entries;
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
    for (synonym, op) in SYNONYMS {
        by_op.insert(synonym, by_op[op]);
    }
    by_op
});

impl Builtin {
    pub fn of_op(name: &str) -> Option<Builtin> {
        BY_OP.get(name).copied()
    }

    pub fn of_code(code: i64) -> Option<Builtin> {
        *BY_CODE.get(usize::try_from(code).ok()?)?
    }

    pub fn is_vhlo(self) -> bool {
        self.def.dialect_name() == "vhlo"
    }
}
