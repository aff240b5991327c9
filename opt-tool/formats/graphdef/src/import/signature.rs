//! What an op or a function takes and gives, and so the types of a node's inputs and outputs.

use relit_ir::{Attr, Name, NamedAttr, Type};
use relit_protobuf::MessageRef;
use relit_tensorflow_dialects::tf::registry::{Length, Parameter, Registered};
use relit_tensorflow_dialects::tf_type::DataType;

use super::attrs::{attr, element_type};
use super::graph::Node;
use super::{ImportOptions, Result};
use crate::schema::{ATTR, DATA_TYPE};

/// The most inputs or outputs that one count may ask for.
const MAX_LENGTH: i64 = 1 << 17;

/// An `OpDef`.
pub struct Signature {
    pub inputs: Vec<Group>,
    pub outputs: Vec<Group>,
    /// With their defaults.
    pub attrs: Vec<(Name, Option<Attr>)>,
}

/// One named input or output, which may be a list.
pub struct Group {
    pub name: Name,
    element: Element,
    /// The attribute that says how often the element comes.
    count: Option<Name>,
    is_ref: bool,
}

enum Element {
    Fixed(Type),
    /// The attribute that holds the type, or a list of them.
    Named(Name),
}

/// How many tensors each group of a node's inputs has, and each group of its outputs.
pub fn group_lengths(op: Registered, node: &Node) -> Result<[Vec<usize>; 2]> {
    let signature = Signature::of_registered(op);
    let attrs = signature.complete_attrs(node);
    Ok([Members::of(&signature.inputs, &attrs)?.lengths, Members::of(&signature.outputs, &attrs)?.lengths])
}

impl Signature {
    pub fn of_registered(op: Registered) -> Signature {
        let group = |Parameter { name, element, length, is_ref }| {
            let fixed = (DATA_TYPE.number)(element).and_then(|number| element_type(number).ok());
            let count = if let Length::Counted(count) = length { Some(Name::new(count)) } else { None };
            let element = fixed.map_or_else(|| Element::Named(element.into()), Element::Fixed);
            Group { name: Name::new(name), element, count, is_ref }
        };
        let default = |text: &str| {
            let bytes = ATTR.parse(text.as_bytes()).ok()?.to_bytes();
            attr(ATTR.read(&bytes).ok()?, &ImportOptions::default()).ok()
        };
        Signature {
            inputs: op.inputs().map(group).collect(),
            outputs: op.outputs().map(group).collect(),
            // A default that is no attribute here, such as the invalid type, is as good as leaving it out.
            attrs: op
                .attrs()
                .filter_map(|(name, text)| Some((name.into(), text.map_or(Some(None), |it| default(it).map(Some))?)))
                .collect(),
        }
    }

    pub fn of_op_def(def: MessageRef) -> Result<Signature> {
        let group = |arg: MessageRef| {
            let given = |field| arg.has(field).then(|| arg.name(field));
            let element = match given("type_attr").or(given("type_list_attr")) {
                Some(name) => Element::Named(name),
                None => Element::Fixed(element_type(arg.int("type"))?),
            };
            Ok(Group { name: arg.name("name"), element, count: given("number_attr"), is_ref: arg.flag("is_ref") })
        };
        let with_default = |it: MessageRef| {
            let default = it.has("default_value").then(|| attr(it.message("default_value"), &ImportOptions::default()));
            Ok((it.name("name"), default.transpose()?))
        };
        Ok(Signature {
            inputs: def.messages("input_arg").map(group).collect::<Result<_>>()?,
            outputs: def.messages("output_arg").map(group).collect::<Result<_>>()?,
            attrs: def.messages("attr").map(with_default).collect::<Result<_>>()?,
        })
    }

    /// The attributes of `node`, and the defaults of those that it leaves out.
    pub fn complete_attrs(&self, node: &Node) -> Vec<NamedAttr> {
        let missing = self.attrs.iter().filter(|(name, _)| !node.attrs.iter().any(|attr| attr.name == *name));
        let defaults = missing.filter_map(|&(name, default)| Some(NamedAttr::new(name, default?)));
        node.attrs.iter().copied().chain(defaults).collect()
    }
}

/// The element types of the members of some groups, and how many of them each group has.
#[derive(Default)]
pub struct Members {
    pub types: Vec<Type>,
    pub lengths: Vec<usize>,
}

impl Members {
    /// For a node with these complete attributes.
    pub fn of(groups: &[Group], attrs: &[NamedAttr]) -> Result<Members> {
        let mut members = Members::default();
        for group in groups {
            let before = members.types.len();
            group.add_types(attrs, &mut members.types)?;
            members.lengths.push(members.types.len() - before);
        }
        Ok(members)
    }
}

impl Group {
    fn add_types(&self, attrs: &[NamedAttr], types: &mut Vec<Type>) -> Result<()> {
        let find = |name: Name| {
            let found = attrs.iter().find(|attr| attr.name == name);
            found.map(|attr| attr.value).ok_or_else(|| format!("it lacks the attribute '{name}'"))
        };
        let count = match self.count {
            None => 1,
            Some(name) => match find(name)?.as_i64() {
                Some(count @ 0..=MAX_LENGTH) => count as usize,
                _ => return Err(format!("its attribute '{name}' is not a count of at most {MAX_LENGTH}")),
            },
        };
        let as_ref = |ty| DataType::of(ty).filter(|_| self.is_ref).map_or(ty, DataType::ref_type);
        match self.element {
            Element::Fixed(ty) => types.extend(std::iter::repeat_n(as_ref(ty), count)),
            Element::Named(name) => {
                let value = find(name)?;
                let list = value.as_array().filter(|_| self.count.is_none()).unwrap_or(std::slice::from_ref(&value));
                for member in list {
                    let ty = member.as_type().ok_or_else(|| format!("its attribute '{name}' does not hold types"))?;
                    types.extend(std::iter::repeat_n(as_ref(ty), count));
                }
            }
        }
        Ok(())
    }
}
