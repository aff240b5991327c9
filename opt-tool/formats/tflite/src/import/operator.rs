//! From an operator to an op.

use relit_ir::def::Arity;
use relit_ir::{Attr, Dense, Location, Name, NewOp, Op, OpDef, Region, Set, Type};
use relit_tflite_dialects::tfl::{self, ConstBytes, DerivedAttr};

use super::Importer;
use super::subgraph::{Ends, Scope};
use crate::flat::Table;
use crate::flat::schema::{self, Field};
use crate::operators::{Builtin, INTERMEDIATES, OPTION_FIELDS};
use crate::options::{self, EXTRA_ATTRIBUTES, Reference, UNSTORED_LISTS};
use crate::{Fallible, member};

/// How deep subgraphs may be regions of one another.
const DEEPEST: usize = 128;

fn options_of<'a>(operator: &'a Table<'a>) -> Option<&'a Table<'a>> {
    OPTION_FIELDS.into_iter().find_map(|field| operator.table(field))
}

fn subgraph_indices(options: &Table, field: &Field) -> Vec<i64> {
    if field.is_list { options.ints(field.name).to_vec() } else { vec![options.int(field.name)] }
}

impl<'a> Importer<'a> {
    fn code(&self, operator: &Table) -> Fallible<&'a Table<'a>> {
        member(self.model.tables("operator_codes"), operator.int("opcode_index"), "operator code")
    }

    pub(super) fn builtin(&self, operator: &Table) -> Fallible<Builtin> {
        let code = self.code(operator)?;
        let code = code.int("builtin_code").max(code.int("deprecated_builtin_code"));
        let name = member(schema::cases("BuiltinOperator"), code, "builtin operator")?;
        Builtin::of_code(code).ok_or_else(|| format!("the tfl dialect has no op for {name}"))
    }

    /// The subgraphs that are regions of ops rather than functions.
    pub(super) fn region_subgraphs(&self) -> Set<i64> {
        let operators = self.model.tables("subgraphs").iter().flat_map(|subgraph| subgraph.tables("operators"));
        let mut indices = Set::new();
        for options in operators.filter(|it| self.builtin(it).is_ok_and(Builtin::is_vhlo)).filter_map(options_of) {
            let fields = options.def.fields.iter().filter(|it| options::reference(it) == Some(Reference::Regions));
            indices.extend(fields.flat_map(|field| subgraph_indices(options, field)));
        }
        indices
    }

    pub(super) fn operator(&mut self, scope: &mut Scope, operator: &'a Table<'a>, location: Location) -> Fallible<Op> {
        let (builtin, given) = (self.builtin(operator)?, options_of(operator));
        if operator.ints("mutating_variable_inputs").iter().any(|&mutates| mutates != 0) {
            return Err("'mutating_variable_inputs' is not supported".into());
        }
        let def = self.definition(builtin, given);
        let mut new = NewOp::new(def).at(location);
        for &input in operator.ints("inputs") {
            new = new.operand(self.value(scope, input)?);
        }
        let count = operator.ints("inputs").len();
        if let Some(old) = given.filter(|it| it.def.name == "ReshapeOptions" && count == 1) {
            let shape = Dense::int_vector(Type::i32(), old.ints("new_shape"));
            new = new.operand(tfl::Const::of(shape).at(location).value(self.ir));
        } else if def.operands.iter().all(|operand| operand.arity == Arity::One) {
            // Old converters left out the optional inputs at the end.
            for _ in count..def.operands.len() {
                new = new.operand(self.value(scope, -1)?);
            }
        }
        let types = |field| operator.ints(field).iter().map(|&index| scope.ty(index)).collect::<Fallible<Vec<_>>>();
        let (results, intermediates) = (types("outputs")?, types("intermediates")?);
        if !intermediates.is_empty()
            && (intermediates.len() != INTERMEDIATES.len() || def.attr(INTERMEDIATES[0]).is_none())
        {
            return Err(format!("{} intermediate tensors are not supported for {}", intermediates.len(), builtin.name));
        }
        new = INTERMEDIATES.into_iter().zip(intermediates).fold(new, |new, (name, ty)| new.attr(name, ty));
        if results.is_empty() && def.results.iter().any(|result| result.arity == Arity::One) {
            return Err(format!("{} has no outputs", builtin.name));
        }
        if let Some(&ty) = results.first().filter(|_| def.attr("qtype").is_some()) {
            new = new.attr("qtype", ty);
        }
        let custom =
            self.data(operator, "custom_options", "large_custom_options_offset", "large_custom_options_size")?;
        if builtin.name == "CUSTOM" {
            let code = self.code(operator)?;
            if code.int("version") > 1 {
                return Err("a version of a custom operator is not supported".into());
            }
            self.spend(custom.len())?;
            new =
                new.attr("custom_code", Name::new(code.bytes("custom_code"))).attr("custom_option", ConstBytes(custom));
        } else if !custom.is_empty() {
            return Err(format!("{} cannot have custom options", builtin.name));
        }
        new = match (builtin.options, given) {
            (Some(def), Some(given)) if std::ptr::eq(def, given.def) => {
                self.add_options(new, builtin, given, location)?
            }
            (Some(def), _) if given.is_none_or(|it| it.items.is_empty()) => {
                self.add_options(new, builtin, &Table::new(def.name), location)?
            }
            // The options of a cast and a reshape only repeat their types and operands.
            (_, Some(given)) if !given.items.is_empty() && !matches!(builtin.name, "CAST" | "RESHAPE") => {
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
            _ => builtin.def,
        }
    }

    fn add_options(
        &mut self,
        mut new: NewOp,
        builtin: Builtin,
        options: &Table,
        location: Location,
    ) -> Fallible<NewOp> {
        let wrap = |attr: Attr| if builtin.is_vhlo() { options::versioned(attr) } else { attr };
        for field in &options.def.fields {
            let name = options::attr_name(field);
            if let Some(reference) = options::reference(field) {
                let indices = subgraph_indices(options, field);
                let callees = indices.iter().map(|&index| member(&self.names, index, "subgraph").copied());
                let callees = callees.collect::<Fallible<Vec<_>>>()?;
                new = match (reference, builtin.name) {
                    (Reference::ByName, _) if field.is_list => new.attr(name, wrap(Attr::array(callees))),
                    (Reference::ByName, _) => new.attr(name, wrap(callees[0].into())),
                    (_, "IF") => new
                        .attr(&name.replace("subgraph_index", "branch"), Attr::symbol(callees[0]))
                        .attr("is_stateless", false),
                    (_, "WHILE") => {
                        let region = self.ir.new_region();
                        self.calls.push((region, callees[0]));
                        new.regions([region])
                    }
                    _ => new.regions(
                        indices.iter().map(|&index| self.region(index, location)).collect::<Fallible<Vec<_>>>()?,
                    ),
                };
            } else if field.name == EXTRA_ATTRIBUTES {
                let extra =
                    options::import(builtin, options, field)?.as_dictionary().ok_or("its attributes have no names")?;
                new = extra.iter().fold(new, |new, attr| new.attr(&attr.name, wrap(attr.value)));
                new = UNSTORED_LISTS.into_iter().fold(new, |new, name| new.attr(name, wrap(Attr::array::<Attr>([]))));
            } else if builtin.def.attr(name).is_some() || is_extra_option(builtin, options, field) {
                new = new.attr(name, wrap(options::import(builtin, options, field)?));
            }
        }
        Ok(new)
    }

    fn region(&mut self, index: i64, location: Location) -> Fallible<Region> {
        if !self.inlined.insert(index) || self.depth == DEEPEST {
            return Err(format!("subgraph {index} is a region of several operators, or is nested too deeply"));
        }
        let (region, cursor) = (self.ir.new_region(), self.ir.cursor());
        let ends = Ends::of(&self.model.tables("subgraphs")[index as usize]);
        self.depth += 1;
        self.fill(region, index as usize, &ends, location, "vhlo.return_v1")
            .map_err(|why| format!("in subgraph {index}: {why}"))?;
        self.depth -= 1;
        cursor.into_iter().for_each(|cursor| self.ir.set_cursor(cursor));
        Ok(region)
    }
}

/// Whether a field that the op has no attribute for says something. It is then kept as a discardable attribute.
fn is_extra_option(builtin: Builtin, options: &Table, field: &Field) -> bool {
    let is_derived = builtin.def.interfaces.get::<DerivedAttr>().is_some_and(|derived| derived.name == field.name);
    !is_derived && options.int(field.name) != field.default
}
