//! What all function-like ops share: a signature, a body, and attributes on arguments and results.

use crate::interfaces::AttrSite;
use crate::{Attr, Block, Flags, Ir, Name, NamedAttr, Op, OpDef, Region, Type, Value, View};

/// Any op with a `function_type`, optional `arg_attrs` and `res_attrs`, and its body in region 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Function(Op);

impl View for Function {
    fn matches(def: &'static OpDef) -> bool {
        def.flags.contains(Flags::FUNCTION)
    }

    fn wrap(op: Op) -> Function {
        Function(op)
    }

    fn op(self) -> Op {
        self.0
    }
}

impl std::ops::Deref for Function {
    type Target = Op;

    fn deref(&self) -> &Op {
        &self.0
    }
}

impl Function {
    pub const TYPE: &str = "function_type";
    pub const ARG_ATTRS: &str = "arg_attrs";
    pub const RESULT_ATTRS: &str = "res_attrs";

    pub fn sym_name(self, ir: &Ir) -> Name {
        self.symbol_name(ir).unwrap_or_else(|| "".into())
    }

    pub fn signature(self, ir: &Ir) -> Type {
        self.read(ir, Self::TYPE).unwrap_or_else(|| Type::function([], []))
    }

    pub fn inputs(self, ir: &Ir) -> &'static [Type] {
        self.signature(ir).as_function().map_or(&[], |(inputs, _)| inputs)
    }

    pub fn outputs(self, ir: &Ir) -> &'static [Type] {
        self.signature(ir).as_function().map_or(&[], |(_, outputs)| outputs)
    }

    pub fn body(self, ir: &Ir) -> Region {
        self.region(ir, 0)
    }

    /// `None` for a declaration.
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        self.body(ir).entry(ir)
    }

    pub fn is_declaration(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    pub fn args(self, ir: &Ir) -> &[Value] {
        self.body(ir).args(ir)
    }

    /// The terminators that leave the function.
    pub fn returns(self, ir: &Ir) -> Vec<Op> {
        let terminators = self.body(ir).blocks(ir).filter_map(|block| block.last_op(ir));
        terminators.filter(|op| op.has(ir, Flags::RETURN_LIKE)).collect()
    }

    /// The attributes of an argument or result, or of the function itself.
    pub fn attrs_at(self, ir: &Ir, site: AttrSite) -> &[NamedAttr] {
        let (list, index) = match site {
            AttrSite::Op => return self.attrs(ir),
            AttrSite::Argument(index) => (Self::ARG_ATTRS, index),
            AttrSite::Result(index) => (Self::RESULT_ATTRS, index),
        };
        self.read::<&[Attr]>(ir, list).and_then(|all| all.get(index)?.as_dictionary()).unwrap_or_default()
    }

    pub fn arg_attr(self, ir: &Ir, index: usize, name: &str) -> Option<Attr> {
        NamedAttr::find(self.attrs_at(ir, AttrSite::Argument(index)), name)
    }

    pub fn result_attr(self, ir: &Ir, index: usize, name: &str) -> Option<Attr> {
        NamedAttr::find(self.attrs_at(ir, AttrSite::Result(index)), name)
    }

    /// One dictionary for each argument.
    pub fn arg_dictionaries(self, ir: &Ir) -> Vec<Attr> {
        self.dictionaries(ir, Self::ARG_ATTRS, self.inputs(ir).len())
    }

    /// One dictionary for each result.
    pub fn result_dictionaries(self, ir: &Ir) -> Vec<Attr> {
        self.dictionaries(ir, Self::RESULT_ATTRS, self.outputs(ir).len())
    }

    fn dictionaries(self, ir: &Ir, list: &str, count: usize) -> Vec<Attr> {
        let mut all = self.read::<&[Attr]>(ir, list).unwrap_or_default().to_vec();
        all.resize(count, Attr::dictionary([]));
        all
    }

    /// The value of `arg_attrs` or `res_attrs` for these dictionaries: none if all are empty.
    pub fn attr_list(dictionaries: Vec<Attr>) -> Option<Attr> {
        let is_empty = |attrs: &Attr| attrs.as_dictionary().is_some_and(<[_]>::is_empty);
        (!dictionaries.iter().all(is_empty)).then(|| Attr::array(dictionaries))
    }

    /// Sets [`Function::ARG_ATTRS`] or [`Function::RESULT_ATTRS`].
    pub fn set_dictionaries(self, ir: &mut Ir, list: &str, dictionaries: Vec<Attr>) {
        match Function::attr_list(dictionaries) {
            Some(attr) => ir.set_attr(self, list, attr),
            None => _ = ir.remove_attr(self, list),
        }
    }

    /// Changes the signature, and pads or cuts the attribute lists to fit. The body is the caller's to update.
    pub fn set_signature(self, ir: &mut Ir, inputs: impl Into<Vec<Type>>, outputs: impl Into<Vec<Type>>) {
        ir.set_attr(self, Self::TYPE, Type::function(inputs, outputs));
        self.set_dictionaries(ir, Self::ARG_ATTRS, self.arg_dictionaries(ir));
        self.set_dictionaries(ir, Self::RESULT_ATTRS, self.result_dictionaries(ir));
    }

    /// Makes the signature that of the body: the types of its arguments and of what it returns.
    pub fn update_signature(self, ir: &mut Ir) {
        let Some(entry) = self.entry(ir) else { return };
        let outputs = self.returns(ir).first().map_or(self.outputs(ir).to_vec(), |op| op.operand_types(ir));
        self.set_signature(ir, entry.arg_types(ir), outputs);
    }

    /// Erases the arguments whose index is `unwanted`, with their attributes. They must be unused.
    pub fn erase_args(self, ir: &mut Ir, unwanted: impl Fn(usize) -> bool) {
        let dictionaries = without(&self.arg_dictionaries(ir), &unwanted);
        self.set_signature(ir, without(self.inputs(ir), &unwanted), self.outputs(ir));
        self.set_dictionaries(ir, Self::ARG_ATTRS, dictionaries);
        if let Some(entry) = self.entry(ir) {
            ir.erase_args(entry, unwanted);
        }
    }

    /// Erases the results whose index is `unwanted`, with their attributes and the operands that return them.
    pub fn erase_results(self, ir: &mut Ir, unwanted: impl Fn(usize) -> bool) {
        let dictionaries = without(&self.result_dictionaries(ir), &unwanted);
        self.set_signature(ir, self.inputs(ir), without(self.outputs(ir), &unwanted));
        self.set_dictionaries(ir, Self::RESULT_ATTRS, dictionaries);
        self.returns(ir).into_iter().for_each(|op| ir.erase_operands(op, &unwanted));
    }
}

fn without<T: Copy>(items: &[T], unwanted: impl Fn(usize) -> bool) -> Vec<T> {
    items.iter().enumerate().filter(|&(index, _)| !unwanted(index)).map(|(_, &item)| item).collect()
}
