//! Makes the shapes of a program as static as those of its arguments allow.
//!
//! One walk in program order infers each op's results, and evaluates the integer arithmetic that shapes are made of.
//! A callee is fitted to its calls, and takes their leading constant integers, which stand for sizes, into its body.

mod arguments;
mod shapes;

pub use arguments::refine_arguments;
use relit_core_dialects::builtin::{Module, UnrealizedConversionCast};
use relit_core_dialects::func::{self, Call, Func};
use relit_rewrite::prelude::*;
use relit_rewrite::regions::erase_dead_code;
pub use shapes::{SHAPE_OPERANDS, leaves, shape_operands};

use crate::simplify::{self, constants};
use crate::stablehlo::{self, Composite, Constant, CustomCall, GetDimensionSize, While};
use crate::{chlo, sdy, types};

/// The custom call that gives a refined argument its old type until its users are refined.
pub(crate) const OPERAND_WRAPPER: &str = "stablehlo.shape_refinement_operand_wrapper";

/// No shape is made from a tensor with more elements.
const LARGEST_FOLD: i64 = 1 << 16;

/// Real programs nest a few calls. The walk recurses, so deeper ones are refused.
const DEEPEST_CALLS: usize = 256;

/// The function of a module that is its program: the only one, or `@main`.
pub fn entry_point(module: Module, ir: &Ir) -> Result<Option<Func>, Diagnostic> {
    let functions: Vec<Func> = module.children(ir).filter_map(|op| op.cast(ir)).collect();
    if functions.len() <= 1 {
        return Ok(functions.first().copied());
    }
    let main = functions.into_iter().find(|function| function.symbol_name(ir) == Some("main".into()));
    let complaint = "must have no more than one function or a `main` function to clearly identify which function will \
                     be refined";
    main.map(Some).ok_or_else(|| module.error(ir, complaint))
}

/// Refines `main` and all that it calls. Sizes that turn out to contradict each other are left to the verifier.
pub fn refine_shapes(ir: &mut Ir, main: Func) -> Verdict {
    let key = Key { sizes: Vec::new(), types: main.function().inputs(ir).to_vec() };
    Refiner::default().function(ir, main, key)
}

/// What a function is fitted to.
#[derive(Clone, PartialEq)]
struct Key {
    /// The arguments that become constants, by position.
    sizes: Vec<(usize, Attr)>,
    /// The types of all arguments.
    types: Vec<Type>,
}

#[derive(Default)]
struct Refiner {
    done: Map<Op, Key>,
    active: Vec<Op>,
}

impl Refiner {
    fn function(&mut self, ir: &mut Ir, func: Func, key: Key) -> Verdict {
        let function = func.function();
        let name = function.sym_name(ir);
        ensure!(func, ir, !self.active.contains(&func), "Function {name} is being refined recursively");
        ensure!(func, ir, self.active.len() < DEEPEST_CALLS, "is called at a depth of over {DEEPEST_CALLS}");
        if let Some(earlier) = self.done.get(&*func) {
            ensure!(func, ir, *earlier == key, "refined with incompatible refinement keys: its calls differ in sizes");
            return Ok(());
        }
        let body = function.body(ir).only_block(ir).ok_or_else(|| func.error(ir, "must have exactly one block"))?;
        ir.set_cursor(Place::Start(body));
        ir.set_cursor_location(func.location(ir));
        for &(at, size) in &key.sizes {
            let constant = Constant::of(size).value(ir);
            ir.replace_all_uses(body.arg(ir, at), constant);
        }
        for (at, &ty) in key.types.iter().enumerate() {
            retype_across_call(ir, body.arg(ir, at), ty);
        }
        function.erase_args(ir, |at| key.sizes.iter().any(|&(size, _)| size == at));
        function.update_signature(ir);

        self.active.push(*func);
        self.block(ir, body)?;
        self.active.pop();
        erase_dead_code(ir, function.body(ir));
        function.update_signature(ir);
        self.done.insert(*func, key);
        Ok(())
    }

    fn block(&mut self, ir: &mut Ir, block: Block) -> Verdict {
        block.ops(ir).collect::<Vec<_>>().into_iter().try_for_each(|op| self.op(ir, op))
    }

    fn op(&mut self, ir: &mut Ir, op: Op) -> Verdict {
        ir.cursor_before(op);
        if let Some(callee) = callee(op, ir) {
            return self.call(ir, op, callee);
        }
        if forward_wrapped(ir, op).is_some() || !is_refinable(op, ir) {
            return Ok(());
        }
        for region in op.regions(ir).to_vec() {
            let Some(block) = region.entry(ir) else { continue };
            // The specification has a loop keep the shapes of its values.
            if op.is::<While>(ir) {
                for (argument, ty) in block.args(ir).to_vec().into_iter().zip(op.operand_types(ir)) {
                    refine(ir, argument, ty);
                }
            }
            self.block(ir, block)?;
        }
        for (result, ty) in op.results(ir).to_vec().into_iter().zip(shapes::result_types(op, ir).unwrap_or_default()) {
            refine(ir, result, ty);
        }
        ir.cursor_before(op);
        fold_sizes(ir, op);
        Ok(())
    }

    fn call(&mut self, ir: &mut Ir, call: Op, callee: Func) -> Verdict {
        let size = |(at, operand): (usize, &Value)| {
            let is_size =
                call.is::<Call>(ir) && operand.ty(ir).rank() == Some(0) && operand.ty(ir).element().is_integer();
            Some((at, operand.dense(ir).filter(|_| is_size)?.attr()))
        };
        let after_tokens =
            call.operands(ir).iter().enumerate().skip_while(|(_, operand)| operand.ty(ir).is(&stablehlo::TOKEN_TYPE));
        let key = Key { sizes: after_tokens.map_while(size).collect(), types: call.operand_types(ir) };
        let (function, is_fitted) =
            (callee.function(), self.done.contains_key(&*callee) || self.active.contains(&callee));
        if let Err(error) = self.function(ir, callee, key.clone()) {
            let misfit = func::verify_call(call, ir, function.sym_name(ir), &key.types, &call.result_types(ir)).err();
            return Err(misfit.filter(|_| is_fitted).into_iter().fold(error, Diagnostic::then));
        }
        ir.erase_operands(call, |at| key.sizes.iter().any(|&(size, _)| size == at));
        ir.cursor_after(call);
        for (result, &ty) in call.results(ir).to_vec().into_iter().zip(function.outputs(ir)) {
            retype_across_call(ir, result, ty);
        }

        // A callee that only works out sizes is as good as those.
        let returned = function.body(ir).terminator(ir).map_or(&[][..], |last| last.operands(ir));
        let constants: Option<Vec<_>> =
            returned.iter().map(|value| value.dense(ir).filter(|it| it.has_ints())).collect();
        let is_pure = function.body(ir).ops(ir).all(|op| op.is_effect_free(ir));
        if let Some(constants) = constants.filter(|_| is_pure && call.is::<Call>(ir)) {
            ir.cursor_before(call);
            simplify::replace_with_fold(call, constants.into_iter().collect(), ir);
        }
        Ok(())
    }
}

/// The function with a body that a call or a composite runs.
fn callee(op: Op, ir: &Ir) -> Option<Func> {
    let name = op.cast::<Call>(ir).map(|call| call.callee(ir));
    let name = name.or_else(|| Some(op.cast::<Composite>(ir)?.decomposition(ir)))?;
    ir.find_symbol::<Func>(op, name).filter(|callee| !callee.function().is_declaration(ir))
}

fn is_refinable(op: Op, ir: &Ir) -> bool {
    let dialects = [&stablehlo::DIALECT, &chlo::DIALECT, &sdy::DIALECT];
    op.def(ir).dialect.is_some_and(|own| dialects.contains(&own)) && !op.is::<Composite>(ir)
}

/// Whether all users of `value` stay valid if its type gets more specific.
fn may_refine(value: Value, ir: &Ir) -> bool {
    value.users(ir).all(|user| is_refinable(user, ir) || user.is::<func::Return>(ir) || callee(user, ir).is_some())
}

/// All that either type knows, with the elements of the first.
fn most_specific(old: Type, known: Type) -> Option<Type> {
    let met = types::combine(&[old, known], types::meet).ok()?;
    Some(if met.is_tensor() { met.with_element(old.element()) } else { met })
}

fn refine(ir: &mut Ir, value: Value, known: Type) {
    let old = value.ty(ir);
    let knows_more = |new: &Type| old.as_tuple().is_some() || new.shape() != old.shape();
    if let Some(new) = most_specific(old, known).filter(|new| knows_more(new) && may_refine(value, ir)) {
        ir.set_type(value, new);
    }
}

/// Gives a value that crosses a call the type on its other side. Users that need the old type get a cast at the cursor.
fn retype_across_call(ir: &mut Ir, value: Value, ty: Type) {
    let old = value.ty(ir);
    if old != ty && !may_refine(value, ir) {
        let cast = stablehlo::Convert::new(value).result(old).insert(ir);
        ir.replace_uses_if(value, cast.result(ir), |operand, ir| operand.user(ir) != *cast);
    }
    ir.set_type(value, ty);
}

/// Removes an op that only hides what is known of its operand's shape.
fn forward_wrapped(ir: &mut Ir, op: Op) -> Rewrite {
    let is_wrapper = op.cast::<CustomCall>(ir).is_some_and(|call| call.call_target_name(ir) == OPERAND_WRAPPER);
    require(is_wrapper || op.is::<UnrealizedConversionCast>(ir) && op.operands(ir).len() == 1)?;
    let (&operand, &[result]) = (op.operands(ir).first()?, op.results(ir)) else { return None };
    require(operand.ty(ir).is_tensor() && result.ty(ir).is_tensor())?;
    require(most_specific(result.ty(ir), operand.ty(ir))? == operand.ty(ir))?;
    if may_refine(result, ir) {
        return ir.replace(op, [operand]);
    }
    require(is_wrapper)?;
    stablehlo::Convert::new(operand).replace(op, ir)
}

/// Evaluates an op of integer constants. Floats would round, and no size is one.
fn fold_sizes(ir: &mut Ir, op: Op) -> Rewrite {
    let constants: Vec<_> = op.operands(ir).iter().map(|operand| operand.constant(ir)).collect();
    let folded = match op.cast::<GetDimensionSize>(ir) {
        Some(query) => simplify::shapes::get_dimension_size(query, &constants, ir)?,
        None => {
            require(op.operands(ir).iter().chain(op.results(ir)).all(|value| value.ty(ir).element().is_integer()))?;
            constants::evaluate(op, &constants, ir, LARGEST_FOLD)?
        }
    };
    simplify::replace_with_fold(op, folded, ir)
}
