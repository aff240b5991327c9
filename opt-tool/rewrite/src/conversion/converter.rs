//! What a conversion pattern gets beside its op.

use relit_ir::{Block, Build, Function, Ir, NewOp, Op, Place, Region, Rewrite, Type, Value, View};

use super::casts;

pub struct Converter<'a> {
    convert_type: &'a dyn Fn(Type) -> Type,
    first_new: usize,
    /// The op's operands with their converted types, if types are being converted.
    operands: Option<&'a [Value]>,
}

impl<'a> Converter<'a> {
    /// What a pattern gets from a driver that converts no types.
    pub(crate) const IDENTITY: Converter<'static> = Converter::new(&|ty| ty, usize::MAX);

    pub(super) const fn new(convert_type: &'a dyn Fn(Type) -> Type, first_new: usize) -> Self {
        Converter { convert_type, first_new, operands: None }
    }

    pub(super) fn with_operands(self, operands: &'a [Value]) -> Self {
        Converter { operands: Some(operands), ..self }
    }

    /// The operands of the pattern's op, with their converted types.
    pub fn operands(&self, op: impl View, ir: &Ir) -> Vec<Value> {
        self.operands.unwrap_or(op.op().operands(ir)).to_vec()
    }

    pub fn ty(&self, ty: Type) -> Type {
        (self.convert_type)(ty)
    }

    pub fn types(&self, types: &[Type]) -> Vec<Type> {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }

    /// What `value` has been replaced with, whatever its type; or `value` itself.
    pub fn replacement(&self, ir: &Ir, value: Value) -> Value {
        let bridged = |value: &Value| value.defining_op(ir).filter(|&op| casts::is_bridge(ir, op, self.first_new));
        std::iter::successors(Some(value), |value| Some(bridged(value)?.operand(ir, 0))).last().unwrap_or(value)
    }

    /// Any value with its converted type. If its type needs no conversion, whatever it has been replaced with.
    pub fn value(&self, ir: &mut Ir, value: Value) -> Value {
        let (latest, ty) = (self.replacement(ir, value), self.ty(value.ty(ir)));
        if ty == value.ty(ir) { latest } else { casts::bridge(ir, latest, ty) }
    }

    /// Gives a block's argument another type. Its users see the old one until they are converted.
    pub fn set_arg_type(&self, ir: &mut Ir, arg: Value, ty: Type) {
        if let Some(block) = arg.argument_of(ir).filter(|_| arg.ty(ir) != ty) {
            casts::guard(ir, arg, Place::Start(block));
            ir.set_type(arg, ty);
        }
    }

    /// Converts the argument types of every block of `region`.
    pub fn convert_region(&self, ir: &mut Ir, region: Region) {
        let blocks: Vec<Block> = region.blocks(ir).collect();
        for arg in blocks.iter().flat_map(|block| block.args(ir)).copied().rev().collect::<Vec<_>>() {
            self.set_arg_type(ir, arg, self.ty(arg.ty(ir)));
        }
    }

    /// A pattern that converts the signature and block arguments of a function.
    pub fn convert_signature(function: Function, ir: &mut Ir, converter: &Converter) -> Rewrite {
        converter.convert_region(ir, function.body(ir));
        function.set_signature(ir, converter.types(function.inputs(ir)), converter.types(function.outputs(ir)));
        Some(())
    }

    /// A pattern that replaces any op with the same op on converted types.
    pub fn convert_types(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
        let regions: Vec<Region> = op.regions(ir).to_vec().into_iter().map(|region| ir.take_region(region)).collect();
        regions.iter().for_each(|&region| converter.convert_region(ir, region));
        NewOp::new(op.def(ir))
            .operands(converter.operands(op, ir))
            .results(converter.types(&op.result_types(ir)))
            .attrs(op.attrs(ir))
            .regions(regions)
            .successors(op.successors(ir))
            .replace(op, ir)
    }
}
