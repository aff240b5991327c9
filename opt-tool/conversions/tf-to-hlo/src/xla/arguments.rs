//! XLA compiles for given arguments, so this pass gives the entry function their types.

use relit_core_dialects::builtin::Module;
use relit_graphdef::import::element_type;
use relit_graphdef::schema::DATA_TYPE;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass<Options> =
    pass!("tf-xla-set-arguments", "Give the arguments of main or serving_default these types", run);

options! {
    pub struct Options {
        /// The static shape of each, as in 2,3::4, or : for one scalar. That of a variable is its content's
        shapes: String,
        /// The elements of each variable's content, and of any other argument, as in DT_FLOAT,DT_INT32
        elements: Vec<String>,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if cx.shapes.is_empty() {
        return Ok(());
    }
    let main = ["main", "serving_default"]
        .iter()
        .find_map(|&name| ir.lookup_symbol(*module, name.into())?.cast::<Function>(ir));
    let main = main
        .ok_or_else(|| module.plain_error(ir, "input shapes are given, but there is no @main or @serving_default"))?;
    let (mut arguments, shapes) = (main.args(ir).to_vec(), Vec::from_iter(cx.shapes.split(':')));
    arguments.retain(|argument| main.arg_attr(ir, argument.index(ir), "tf_saved_model.bound_input").is_none());
    // A list of scalars looks the same whatever its length, so empty entries may be to spare.
    let fits = shapes.get(arguments.len()..).is_some_and(|spare| spare.iter().all(|shape| shape.is_empty()));
    ensure!(main, ir, fits, "has {} arguments, but the input shapes are not as many", arguments.len());
    for (at, argument) in arguments.into_iter().enumerate() {
        let (old, uses) = (argument.ty(ir), Vec::from_iter(argument.uses(ir)));
        let ty = argument_type(old, shapes[at], cx.elements.get(at));
        ir.set_type(argument, ty.ok_or_else(|| main.error(ir, format!("is given no valid type for argument {at}")))?);
        // Its users see the old type until shapes are inferred.
        if !uses.is_empty() && argument.ty(ir) != old {
            let cast = ir.at(Place::Start(main.entry(ir).expect("it has arguments")), |ir| tf::cast(ir, argument, old));
            uses.into_iter().for_each(|operand| ir.set_use(operand, cast));
        }
    }
    main.set_signature(ir, ir.types_of(main.args(ir)), main.outputs(ir));
    Ok(())
}

fn argument_type(old: Type, shape: &str, element: Option<&String>) -> Option<Type> {
    let size = |size: &str| size.trim().parse().ok().filter(|&size| size >= 0);
    let shape: Vec<i64> = shape.split_terminator(',').map(size).collect::<Option<_>>()?;
    let element = match element {
        Some(name) => Some(element_type((DATA_TYPE.number)(name)?).ok()?),
        None => None,
    };
    if !tf_type::is_resource(old) {
        return element.is_none_or(|element| element == old.element()).then(|| Type::tensor(&shape, old.element()));
    }
    let element = element.or_else(|| Some(tf_type::subtypes(old.element()).first()?.element()))?;
    Some(Type::tensor(&[], tf_type::with_subtypes(old.element(), &[Type::tensor(&shape, element)])))
}
