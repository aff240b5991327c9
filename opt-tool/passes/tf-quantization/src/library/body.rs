//! Writes the body of a library function. Its tensors have no rank, so that one function serves every layer of a kind.

use relit_core_dialects::func::{Func, Return};
use relit_ir::OpDef;
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Names the ops that a library function stands for.
pub const QUANTIZED_OPS: &str = "tf_quant.quantized_ops";

/// Marks the op that takes over the attributes of a layer's product.
pub const ATTR_MAP: &str = "attr_map";

/// The scale and the zero point of a quantized value.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub scale: Value,
    pub zero_point: Value,
}

pub struct Body<'a> {
    pub ir: &'a mut Ir,
    function: Func,
    block: Block,
}

impl<'a> Body<'a> {
    /// Starts a private function at the end of `module`. `titles` are the ops that it stands for.
    pub fn new(name: &str, titles: &[&str], module: Block, ir: &'a mut Ir) -> Body<'a> {
        ir.set_cursor(Place::End(module));
        let function = Func::declare(name, Type::function([], [])).insert(ir);
        if !titles.is_empty() {
            ir.set_attr(function, QUANTIZED_OPS, Attr::string_list(titles));
        }
        ir.set_visibility(function, Visibility::Private);
        let block = ir.add_block(function.body(ir), &[]);
        ir.set_cursor(Place::End(block));
        Body { ir, function, block }
    }

    pub fn finish(self, result: Value) -> Func {
        Return::new([result]).insert(self.ir);
        self.function.function().update_signature(self.ir);
        self.function
    }

    pub fn typed_argument(&mut self, ty: Type) -> Value {
        self.ir.add_arg(self.block, ty, self.function.location(self.ir))
    }

    pub fn argument(&mut self, element: Type) -> Value {
        self.typed_argument(Type::unranked_tensor(element))
    }

    pub fn parameters(&mut self) -> Parameters {
        Parameters { scale: self.argument(Type::f32()), zero_point: self.argument(Type::i32()) }
    }

    pub fn number(&mut self, element: Type, number: f64) -> Value {
        tf::Const::scalar(self.ir, element, number)
    }

    /// The same with a type that has no rank.
    pub fn loose_number(&mut self, element: Type, number: f64) -> Value {
        let value = self.number(element, number);
        self.ir.set_type(value, Type::unranked_tensor(element));
        value
    }

    /// Makes an op whose result has these elements.
    pub fn make(&mut self, new: impl Build, element: Type) -> Value {
        new.result(Type::unranked_tensor(element)).value(self.ir)
    }

    /// An op whose result has the elements of its first operand.
    pub fn apply(&mut self, def: &'static OpDef, operands: &[Value]) -> Value {
        self.make(NewOp::new(def).operands(operands), operands[0].ty(self.ir).element())
    }

    pub fn add(&mut self, x: Value, y: Value) -> Value {
        self.apply(tf::AddV2::DEF, &[x, y])
    }

    pub fn sub(&mut self, x: Value, y: Value) -> Value {
        self.apply(tf::Sub::DEF, &[x, y])
    }

    pub fn mul(&mut self, x: Value, y: Value) -> Value {
        self.apply(tf::Mul::DEF, &[x, y])
    }

    pub fn div(&mut self, x: Value, y: Value) -> Value {
        self.apply(tf::Div::DEF, &[x, y])
    }

    pub fn max(&mut self, x: Value, y: Value) -> Value {
        self.apply(tf::Maximum::DEF, &[x, y])
    }

    pub fn min(&mut self, x: Value, y: Value) -> Value {
        self.apply(tf::Minimum::DEF, &[x, y])
    }

    pub fn clip(&mut self, x: Value, [least, greatest]: [Value; 2]) -> Value {
        let raised = self.max(x, least);
        self.min(raised, greatest)
    }

    /// Keeps a cast of stored weights from being folded, which would store them as wider numbers.
    pub fn keep(&mut self, x: Value) -> Value {
        self.apply(tf::Identity::DEF, &[x])
    }

    pub fn cast(&mut self, x: Value, element: Type) -> Value {
        self.make(tf::Cast::new(x).truncate(false), element)
    }

    /// A cast that leaves `Truncate` to its default. It computes the same, but tests tell the two apart.
    pub fn bare_cast(&mut self, x: Value, element: Type) -> Value {
        self.make(tf::Cast::new(x), element)
    }
}
