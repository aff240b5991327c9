//! The ops of `arith`, `cf` and `ub`.

use relit_codegen_dialects::llvm::{self, FloatPredicate, IntPredicate};
use relit_core_dialects::{arith, cf, ub};
use relit_ir::OpDef;
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;
use relit_rewrite::tables::Case;

patterns! {
    pub static PATTERNS = [
        constant,
        compare_integers,
        compare_floats,
        extremum [arith::MaxSI, arith::MaxUI, arith::MinSI, arith::MinUI],
        resize [arith::IndexCast, arith::IndexCastUI],
        branch,
        conditional_branch,
        counterpart,
    ];
}

macro_rules! table {
    ($($from:ty => $to:ident),* $(,)?) => { &[$((<$from>::DEF, llvm::$to::DEF)),*] };
}

/// The ops that LLVM has too. They lose their flags, which only allow more.
static COUNTERPARTS: &[(&OpDef, &OpDef)] = table![
    arith::AddI => Add, arith::SubI => Sub, arith::MulI => Mul,
    arith::DivSI => SDiv, arith::DivUI => UDiv, arith::RemSI => SRem, arith::RemUI => URem,
    arith::AndI => And, arith::OrI => Or, arith::XOrI => Xor, arith::ShLI => Shl, arith::ShRSI => AShr, arith::ShRUI => LShr,
    arith::AddF => FAdd, arith::SubF => FSub, arith::MulF => FMul, arith::DivF => FDiv, arith::RemF => FRem, arith::NegF => FNeg,
    arith::ExtSI => SExt, arith::ExtUI => ZExt, arith::TruncI => Trunc, arith::ExtF => FPExt, arith::TruncF => FPTrunc,
    arith::SIToFP => SIToFP, arith::UIToFP => UIToFP, arith::FPToSI => FPToSI, arith::FPToUI => FPToUI,
    arith::Bitcast => Bitcast, arith::Select => Select, ub::Poison => Poison,
];

fn counterpart(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let &(_, twin) = COUNTERPARTS.iter().find(|(own, _)| *own == op.def(ir))?;
    require(op.cast::<arith::TruncF>(ir).is_none_or(|op| op.roundingmode(ir).is_none()))?;
    require(!op.is::<arith::Bitcast>(ir) || !op.result_type(ir).is_memref())?;
    NewOp::new(twin).operands(converter.operands(op, ir)).result(converter.ty(op.result_type(ir))).replace(op, ir)
}

fn constant(op: arith::Constant, ir: &mut Ir, converter: &Converter) -> Rewrite {
    llvm::Constant::new().with_value(op.value(ir)).result(converter.ty(op.result_type(ir))).replace(op, ir)
}

/// Both dialects number their predicates alike.
fn compare_integers(op: arith::CmpI, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let predicate = IntPredicate::numbered(op.predicate(ir) as u64)?;
    llvm::ICmp::new(converter.value(ir, op.lhs(ir)), converter.value(ir, op.rhs(ir)))
        .predicate(predicate)
        .replace(op, ir)
}

fn compare_floats(op: arith::CmpF, ir: &mut Ir) -> Rewrite {
    llvm::FCmp::new(op.lhs(ir), op.rhs(ir))
        .predicate(FloatPredicate::numbered(op.predicate(ir) as u64)?)
        .replace(op, ir)
}

fn extremum(op: arith::IntBinary, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let prefers_left = match () {
        () if op.is::<arith::MaxSI>(ir) => IntPredicate::Sgt,
        () if op.is::<arith::MaxUI>(ir) => IntPredicate::Ugt,
        () if op.is::<arith::MinSI>(ir) => IntPredicate::Slt,
        () => IntPredicate::Ult,
    };
    let [lhs, rhs] = [op.lhs(ir), op.rhs(ir)].map(|operand| converter.value(ir, operand));
    let is_left = llvm::ICmp::new(lhs, rhs).predicate(prefers_left).value(ir);
    llvm::Select::new(is_left, lhs, rhs).result(lhs.ty(ir)).replace(op, ir)
}

fn resize(op: arith::AnyCast, ir: &mut Ir, converter: &Converter) -> Rewrite {
    require(!op.result_type(ir).is_shaped())?;
    let (value, ty) = (converter.value(ir, op.r#in(ir)), converter.ty(op.result_type(ir)));
    let result = resized(ir, value, ty, op.is::<arith::IndexCast>(ir));
    ir.replace(op, [result])
}

/// An integer in the width of `ty`.
pub fn resized(ir: &mut Ir, value: Value, ty: Type, is_signed: bool) -> Value {
    match value.ty(ir).bit_width().cmp(&ty.bit_width()) {
        std::cmp::Ordering::Equal => value,
        std::cmp::Ordering::Greater => llvm::Trunc::new(value).result(ty).value(ir),
        std::cmp::Ordering::Less if is_signed => llvm::SExt::new(value).result(ty).value(ir),
        std::cmp::Ordering::Less => llvm::ZExt::new(value).result(ty).value(ir),
    }
}

fn branch(op: cf::Br, ir: &mut Ir, converter: &Converter) -> Rewrite {
    llvm::Br::new(converter.operands(op, ir)).successors([op.dest(ir)]).replace(op, ir)
}

fn conditional_branch(op: cf::CondBr, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let new = NewOp::new(llvm::CondBr::DEF).operands(converter.operands(op, ir)).attrs(op.attrs(ir));
    new.successors(op.successors(ir)).replace(op, ir)
}
