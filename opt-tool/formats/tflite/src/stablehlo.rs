//! Between the options of StableHLO operators and the attributes of `stablehlo` ops. A model spells them out as `vhlo` does.

use relit_hlo::vhlo;
use relit_ir::{Ir, NamedAttr, Op, OpDef};

use crate::flat::schema::TableDef;
use crate::options::attr_name;

/// The attributes of the `stablehlo` op `def`, from an operator's options. The error names one that does not fit.
pub fn attributes(def: &OpDef, options: &[NamedAttr]) -> Result<Vec<NamedAttr>, &'static str> {
    let plain = options.iter().map(|option| NamedAttr::new(option.name, vhlo::unversioned(option.value)));
    vhlo::gather(def, &Vec::from_iter(plain))
}

/// The inverse of [`attributes`]. The error is the name of an attribute that `table` has no field for.
pub fn options(op: Op, table: Option<&'static TableDef>, ir: &Ir) -> Result<Vec<NamedAttr>, &'static str> {
    let options = vhlo::spell_out(op, ir);
    let has_field = |name: &str| table.is_some_and(|table| table.fields.iter().any(|field| attr_name(field) == name));
    let says_nothing =
        |option: NamedAttr| option.value.as_array() == Some(&[]) || vhlo::is_implied(op.def(ir), option, &options);
    match options.iter().find(|&&option| !has_field(&option.name) && !says_nothing(option)) {
        Some(lost) => Err(lost.name.as_str()),
        None => Ok(options),
    }
}
