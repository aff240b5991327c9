//! From an operator to an op.

use relit_hlo::vhlo;
use relit_ir::def::Arity;
use relit_ir::{Attr, Build, Dense, Location, Name, NamedAttr, NewOp, Op, OpDef, Region, Type};
use relit_tflite_dialects::tfl::{self, ConstBytes, DerivedAttr};

use super::Importer;
use super::subgraph::{Ends, Scope};
use crate::flat::Table;
use crate::flat::schema::{self, Field, TableDef};
use crate::operators::{self, Builtin, INTERMEDIATES, OPTION_FIELDS, options_of};
use crate::options::{self, EXTRA_ATTRIBUTES, Reference, UNSTORED_LISTS};
use crate::tensors::{self, Role};
use crate::{Fallible, member, stablehlo};

/// How deep subgraphs may be regions of one another.
const DEEPEST: usize = 128;

fn subgraph_indices(options: &Table, field: &Field) -> Vec<i64> {
    if field.is_list { options.ints(field.name).to_vec() } else { vec![options.int(field.name)] }
}

impl<'a> Importer<'a> {
    pub(super) fn code(&self, operator: &Table) -> Fallible<&'a Table<'a>> {
        member(self.model.tables("operator_codes"), operator.int("opcode_index"), "operator code")
    }

    pub(super) fn builtin(&self, operator: &Table) -> Fallible<Builtin> {
        let code = operators::number_of(self.code(operator)?);
        let name = member(schema::cases("BuiltinOperator"), code, "builtin operator")?;
        Builtin::of_code(code).ok_or_else(|| format!("the tfl dialect has no op for {name}"))
    }

    /// The subgraphs that become regions of an operator's op, rather than functions.
    pub(super) fn regions_of(&self, operator: &Table) -> Vec<i64> {
        let options = options_of(operator).filter(|_| self.builtin(operator).is_ok_and(Builtin::is_vhlo));
        let Some(options) = options else { return Vec::new() };
        let fields = options.def.fields.iter().filter(|it| options::reference(it) == Some(Reference::Regions));
        fields.flat_map(|field| subgraph_indices(options, field)).collect()
    }

    pub(super) fn operator(&mut self, scope: &mut Scope, operator: &'a Table<'a>, location: Location) -> Fallible<Op> {
        let (builtin, given) = (self.builtin(operator)?, options_of(operator));
        if OPTION_FIELDS.iter().all(|field| operator.table(field).is_some()) {
            return Err("it has two tables of options".into());
        }
        let def = self.definition(builtin, given);
        let mut new = NewOp::new(def).at(location);
        for &input in operator.ints("inputs") {
            new = new.operand(self.value(scope, input)?);
        }
        let count = operator.ints("inputs").len();
        if let Some(old) = given.filter(|it| it.def.name == "ReshapeOptions" && count == 1) {
            // As an option, [0] is how old converters wrote the shape of a scalar.
            let sizes = Some(old.ints("new_shape")).filter(|sizes| *sizes != [0]).unwrap_or_default();
            let shape = Dense::int_vector(Type::i32(), sizes);
            new = new.operand(tfl::Const::of(shape).at(self.location).value(self.ir));
        } else if def.operands.iter().all(|operand| operand.arity == Arity::One) {
            // Old converters left out the optional inputs at the end.
            for _ in count..def.operands.len() {
                new = new.operand(tfl::NoValue::unit().at(self.location).value(self.ir));
            }
        }
        let types =
            |field, role| operator.ints(field).iter().map(|&it| scope.ty(it, role)).collect::<Fallible<Vec<_>>>();
        let (results, intermediates) = (types("outputs", Role::Computed)?, types("intermediates", Role::Intermediate)?);
        if intermediates.len() == INTERMEDIATES.len() && def.attr(INTERMEDIATES[0]).is_some() {
            new = INTERMEDIATES.into_iter().zip(intermediates).fold(new, |new, (name, ty)| new.attr(name, ty));
        }
        if results.is_empty() && def.results.iter().any(|result| result.arity == Arity::One) {
            return Err(format!("{} has no outputs", builtin.name));
        }
        if let Some(&ty) = results.first().filter(|_| def.attr("qtype").is_some()) {
            new = new.attr("qtype", ty);
        }
        let (code, custom) = (
            self.code(operator)?,
            self.data(operator, "custom_options", "large_custom_options_offset", "large_custom_options_size")?,
        );
        if builtin.name == "CUSTOM" {
            self.spend(custom.len() + code.size())?;
            new =
                new.attr("custom_code", Name::new(code.bytes("custom_code"))).attr("custom_option", ConstBytes(custom));
        } else if !custom.is_empty() || code.says("custom_code") {
            return Err(format!("{} cannot have custom options or a custom code", builtin.name));
        }
        new = match (builtin.options, given) {
            (Some(def), Some(given)) if std::ptr::eq(def, given.def) => {
                check_derived_option(builtin, given, &results)?;
                self.add_options(new, builtin, given, location)?
            }
            (Some(def), _) if !given.is_some_and(Table::says_something) => {
                self.add_options(new, builtin, &absent_options(def, &results), location)?
            }
            (_, Some(given))
                if given.says_something()
                    && !matches!(
                        (builtin.name, given.def.name),
                        ("CAST", "CastOptions") | ("RESHAPE", "ReshapeOptions")
                    ) =>
            {
                return Err(format!("{} cannot have {}", builtin.name, given.def.name));
            }
            _ => new,
        };
        Ok(new.results(results).insert(self.ir))
    }

    fn definition(&self, builtin: Builtin, options: Option<&Table>) -> &'static OpDef {
        match builtin.name {
            "IF" => self.ir.registry().op("tf.If"),
            "LSTM" if options.is_some_and(|it| it.case("kernel_type") == "BASIC") => {
                self.ir.registry().op("tfl.basic_lstm")
            }
            _ => self.stablehlo_op(builtin).unwrap_or(builtin.def),
        }
    }

    /// The `stablehlo` op that an operator is to become, if any.
    fn stablehlo_op(&self, builtin: Builtin) -> Option<&'static OpDef> {
        vhlo::op_for(Some(builtin).filter(|it| it.is_vhlo() && !self.options.vhlo_ops)?.def)
    }

    fn add_options(
        &mut self,
        mut new: NewOp,
        builtin: Builtin,
        options: &Table,
        location: Location,
    ) -> Fallible<NewOp> {
        let (mut attrs, mut extra) = (Vec::new(), &[][..]);
        for field in &options.def.fields {
            let name = options::attr_name(field);
            if let Some(reference) = options::reference(field) {
                let indices = subgraph_indices(options, field);
                let callees = indices.iter().map(|&index| member(&self.names, index, "subgraph").copied());
                let callees = callees.collect::<Fallible<Vec<_>>>()?;
                match (reference, builtin.name) {
                    (Reference::ByName, _) if field.is_list => attrs.push(NamedAttr::new(name, Attr::array(callees))),
                    (Reference::ByName, _) => attrs.push(NamedAttr::new(name, callees[0])),
                    (_, "IF") => {
                        let branch = name.replace("subgraph_index", "branch");
                        new = new.attr(&branch, Attr::symbol(callees[0])).attr("is_stateless", false);
                    }
                    (_, "WHILE") => {
                        let region = self.ir.new_region();
                        self.calls.push((region, callees[0]));
                        new = new.regions([region]);
                    }
                    _ => {
                        new = new.regions(
                            indices
                                .iter()
                                .map(|&it| self.region(builtin, it, location))
                                .collect::<Fallible<Vec<_>>>()?,
                        )
                    }
                }
            } else if field.name == EXTRA_ATTRIBUTES {
                extra = options::import(builtin, options, field)?.as_dictionary().unwrap_or_default();
                attrs.extend(UNSTORED_LISTS.map(|name| NamedAttr::new(name, Attr::array::<Attr>([]))));
            } else if builtin.def.attr(name).is_some() || is_extra_option(builtin, options, field) {
                attrs.push(NamedAttr::new(name, options::import(builtin, options, field)?));
            }
        }
        if let Some(clash) =
            extra.iter().find(|attr| builtin.def.attr(&attr.name).is_some() || attr.name == tfl::FILE_NOTE)
        {
            return Err(format!("its custom attributes cannot have one named '{}'", clash.name));
        }
        let versioned = |attr: &NamedAttr| NamedAttr::new(attr.name, vhlo::versioned(attr.value));
        Ok(match self.stablehlo_op(builtin) {
            Some(def) => new
                .attrs(
                    stablehlo::attributes(def, &attrs).map_err(|name| format!("its options give no valid '{name}'"))?,
                )
                .attrs(extra),
            None if builtin.is_vhlo() => new.attrs(attrs.iter().chain(extra).map(versioned).collect::<Vec<_>>()),
            None => new.attrs(attrs),
        })
    }

    fn region(&mut self, owner: Builtin, index: i64, location: Location) -> Fallible<Region> {
        if !self.inlined.insert(index) || self.depth == DEEPEST {
            return Err(format!("subgraph {index} is a region of several operators, or is nested too deeply"));
        }
        let (region, cursor) = (self.ir.new_region(), self.ir.cursor());
        let subgraph = &self.model.tables("subgraphs")[index as usize];
        let terminator = if self.options.vhlo_ops { "vhlo.return_v1" } else { "stablehlo.return" };
        self.depth += 1;
        let mut note = self
            .fill(region, index as usize, &Ends::of(subgraph), location, terminator)
            .map_err(|why| format!("in subgraph {index}: {why}"))?;
        self.depth -= 1;
        if !self.regions_keep_indices || subgraph.bytes("name") != owner.region_name(index as usize).as_bytes() {
            note.set("name", self.written_name(index as usize).as_bytes());
        }
        self.region_notes.insert(index, note);
        cursor.into_iter().for_each(|cursor| self.ir.set_cursor(cursor));
        Ok(region)
    }
}

/// What the runtime takes an operator's options to be if it has none.
fn absent_options(def: &'static TableDef, results: &[Type]) -> Table<'static> {
    const POWER_OF_TWO: &str = "pot_scale_int16";
    let is_int16 = results
        .first()
        .is_some_and(|ty| tensors::type_code(ty.element()).ok() == schema::value_of("TensorType", "INT16"));
    let options = Table::new(def.name);
    if is_int16 && def.field(POWER_OF_TWO).is_some() { options.with(POWER_OF_TWO, false) } else { options }
}

/// An option that repeats the type of a result has no attribute, so it must agree with that.
fn check_derived_option(builtin: Builtin, options: &Table, results: &[Type]) -> Fallible<()> {
    let Some(derived) = builtin.def.interfaces.get::<DerivedAttr>() else { return Ok(()) };
    match results.get(derived.result).map(|ty| tensors::type_code(ty.element())) {
        Some(code) if options.def.field(derived.name).is_some() && code != Ok(options.int(derived.name)) => {
            Err(format!("its '{}' is not the type of its output", derived.name))
        }
        _ => Ok(()),
    }
}

/// Whether a field that the op has no attribute for says something. It is then kept as a discardable attribute.
fn is_extra_option(builtin: Builtin, options: &Table, field: &Field) -> bool {
    let is_derived = builtin.def.interfaces.get::<DerivedAttr>().is_some_and(|derived| derived.name == field.name);
    !is_derived && options.says(field.name)
}
