//! The passes around [`relit_hlo::refine`].

use relit_core_dialects::builtin::Module;
use relit_hlo::refine::{entry_point, refine_arguments, refine_shapes};
use relit_rewrite::prelude::*;
use relit_syntax::{ParseOptions, Parser, Source};

pub static ARGUMENTS: Pass<Options> =
    pass!("stablehlo-refine-arguments", "Give the arguments of @main more specific types", arguments);

pub static SHAPES: Pass =
    pass!("stablehlo-refine-shapes", "Infer static shapes from those of @main's arguments", shapes);

options! {
    pub struct Options {
        /// A type for each argument, in braces if it has a comma
        types: Vec<String>,
    }
}

fn arguments(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let parse = |text: &String| {
        parse_type(text, ir).ok_or_else(|| module.plain_error(ir, format_args!("Invalid type string: {text}")))
    };
    let types = cx.types.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
    let main = entry_point(module, ir)?.ok_or_else(|| module.error(ir, "has no function to refine"))?;
    refine_arguments(ir, main, &types)
}

fn parse_type(text: &str, ir: &Ir) -> Option<Type> {
    let mut scratch = ir.sibling();
    let mut parser = Parser::new(&mut scratch, Source::new("types", text.as_bytes()), ParseOptions::default());
    parser.ty().ok().filter(|_| parser.position() == text.len())
}

fn shapes(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    entry_point(module, ir)?.map_or(Ok(()), |main| refine_shapes(ir, main))
}
