//! From subgraphs and their signatures to functions.

use relit_core_dialects::func::{Call, Func};
use relit_ir::{Attr, Build, Function, Location, Map, Name, NamedAttr, Op, Place, Region, Set, Type, upstream_fault};
use relit_tensorflow_dialects::tf_saved_model::{EXPORTED_NAMES, INDEX_PATH, SEMANTICS};
use relit_tflite_dialects::tfl;

use super::Importer;
use super::noting::is_listable;
use super::subgraph::Ends;
use crate::attr_names::ENTRY_FUNCTION;
use crate::export::rank;
use crate::flat::Table;
use crate::origins::Origin;
use crate::{Fallible, notes};

impl<'a> Importer<'a> {
    /// A module with signatures is a saved model, in which the functions without one are private.
    pub(super) fn mark_saved_model(&mut self, module: Op) {
        let (exported, others): (Vec<_>, Vec<_>) =
            module.children(self.ir).partition(|it| it.has_attr(self.ir, EXPORTED_NAMES));
        if !exported.is_empty() {
            self.ir.set_attr(module, SEMANTICS, Attr::unit());
            others.into_iter().for_each(|other| self.ir.set_attr(other, relit_ir::symbols::VISIBILITY, "private"));
        }
    }

    pub(super) fn name_functions(&mut self) {
        let mut taken = Set::new();
        for (index, subgraph) in self.model.tables("subgraphs").iter().enumerate() {
            let mut name = match subgraph.bytes("name") {
                _ if index == 0 && self.model.tables("signature_defs").len() <= 1 => "main".into(),
                [] => format!("fn_{index}").into(),
                name => Name::new(name),
            };
            while !taken.insert(name) {
                name = format!("{name}_{index}").into();
            }
            self.names.push(name);
        }
    }

    /// The name of a subgraph. One without gets that of its function.
    pub(super) fn written_name(&self, index: usize) -> Name {
        match self.model.tables("subgraphs")[index].bytes("name") {
            [] => self.names[index],
            name => Name::new(name),
        }
    }

    /// Attaches the note of each subgraph's function, with the place and name that the writer would not give it.
    pub(super) fn note_functions(&mut self, functions: Vec<(usize, (Function, Table<'a>))>) {
        let ranks: Vec<_> = functions.iter().map(|(_, (function, _))| rank(*function, self.ir)).collect();
        let has_one_entry = functions.iter().filter(|(_, (it, _))| it.has_attr(self.ir, ENTRY_FUNCTION)).count() == 1;
        let is_in_order = ranks.is_sorted();
        for (index, (function, mut note)) in functions {
            let name = self.written_name(index);
            if name != if index == 0 && has_one_entry { "main".into() } else { self.names[index] } {
                note.set("name", name.as_bytes());
            }
            if !is_in_order {
                note.store("index", index);
            }
            notes::attach(*function, &note, self.ir);
        }
    }

    /// The function for a subgraph, and the note on it so far.
    pub(super) fn function(&mut self, index: usize, signatures: &[&Table]) -> Fallible<(Function, Table<'a>)> {
        let (subgraph, name) = (&self.model.tables("subgraphs")[index], self.names[index]);
        let location = Location::named(name, self.location);
        let function = Func::declare(name, Type::function([], [])).at(location).insert(self.ir).function();
        self.origins.add(
            *function,
            Origin { subgraph: (index, self.written_name(index)), operator: None, tensor: None },
            self.ir,
        );
        let mut ends = Ends::of(subgraph);
        if index == 0 {
            ends.choose(subgraph, self.options)?;
        }
        ends.are_listed = index == 0 || !signatures.is_empty();
        let note = self.fill(function.body(self.ir), index, &ends, location, "func.return")?;
        function.update_signature(self.ir);
        if !ends.are_listed {
            self.ir.set_attr(function, relit_ir::symbols::VISIBILITY, "private");
            return Ok((function, note));
        }
        let tensors = subgraph.tables("tensors");
        let names = |(side, indices): (&str, &Vec<i64>)| {
            let names: Vec<_> = indices.iter().map(|&index| listed_name(&tensors[index as usize], index)).collect();
            (!names.is_empty()).then(|| NamedAttr::new(side, Name::new(names.join(&b','))))
        };
        let sides = [("inputs", &ends.inputs), ("outputs", &ends.outputs)];
        let mut listed = ends.inputs.iter().chain(&ends.outputs).peekable();
        let are_unnamed = listed.peek().is_some() && listed.all(|&at| tensors[at as usize].bytes("name").is_empty());
        if !(are_unnamed && upstream_fault!(self.ir, "named-ends", "unnamed inputs and outputs are given names")) {
            self.ir.set_attr(function, ENTRY_FUNCTION, Attr::dictionary(sides.into_iter().filter_map(names)));
        }
        if let Some(first) = signatures.first().filter(|_| ends.are_those_of(subgraph)) {
            for ((side, indices), list) in sides.into_iter().zip([Function::ARG_ATTRS, Function::RESULT_ATTRS]) {
                let paths = index_paths(first.tables(side), indices)?;
                if signatures.iter().any(|other| index_paths(other.tables(side), indices).as_ref() != Ok(&paths)) {
                    return Err(format!("its signatures give its {side} different names"));
                }
                function.set_dictionaries(self.ir, list, paths);
            }
            let keys = signatures.iter().map(|signature| Name::new(signature.bytes("signature_key")));
            self.ir.set_attr(function, EXPORTED_NAMES, Attr::array(keys));
        }
        Ok((function, note))
    }

    pub(super) fn fill_with_call(&mut self, region: Region, callee: Func) {
        let ir = &mut *self.ir;
        let block = ir.add_block(region, callee.function().inputs(ir));
        ir.set_cursor(Place::End(block));
        ir.set_cursor_location(callee.location(ir));
        let call = Call::to(callee, ir, block.args(ir)).insert(ir);
        tfl::Yield::new(call.results(ir)).insert(ir);
    }
}

/// The name of a tensor in `tf.entry_function`. One that cannot be there is in the tensor's note.
fn listed_name(tensor: &Table, index: i64) -> Vec<u8> {
    let name = tensor.bytes("name");
    if is_listable(name) { name.to_vec() } else { format!("tensor_{index}").into_bytes() }
}

/// The attributes that give each of `tensors` its name in a signature.
fn index_paths(maps: &[Table], tensors: &[i64]) -> Fallible<Vec<Attr>> {
    let mut names = Map::<i64, Vec<Name>>::new();
    for map in maps.iter().rev() {
        names.entry(map.int("tensor_index")).or_default().push(Name::new(map.bytes("name")));
    }
    let path =
        |tensor| Some(Attr::dictionary([NamedAttr::new(INDEX_PATH, Attr::array([names.get_mut(tensor)?.pop()?]))]));
    let paths: Option<Vec<_>> = tensors.iter().map(path).collect();
    paths
        .filter(|paths| paths.len() == maps.len())
        .ok_or_else(|| "its signature does not fit its inputs and outputs".into())
}
