//! Early model files hold a StableHLO op as a custom operator of its name, with its attributes in a FlexBuffer.

use relit_core_dialects::func::Func;
use relit_hlo::ConvDimensions;
use relit_hlo::stablehlo::{self, Precision};
use relit_ir::OpDef;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::Custom;

pub static PASS: Pass = pass!("tfl-parse-stablehlo-ops", "Read stablehlo ops out of custom operators", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Custom>(ir) {
        let code = op.custom_code(ir);
        if !code.starts_with("stablehlo.") {
            continue;
        }
        let def = stablehlo::DIALECT.op(code).ok_or_else(|| op.error(ir, format_args!("names no op: '{code}'")))?;
        let options = relit_tflite_format::read_custom_options(op.custom_option(ir).0);
        let options = options.map_err(|why| op.error(ir, format_args!("cannot become {code}: {why}")))?;
        let mut attrs = Vec::new();
        for &NamedAttr { name, value } in options.as_dictionary().unwrap_or_default() {
            let typed = typed(def, &name, value, &op.result_types(ir));
            let typed = typed.ok_or_else(|| op.error(ir, format_args!("has no valid '{name}' for {code}")))?;
            attrs.push(NamedAttr::new(name, typed));
        }
        ir.cursor_before(op);
        NewOp::new(def).operands(op.operands(ir)).attrs(attrs).replace(op, ir);
    }
    Ok(())
}

/// A FlexBuffer has only numbers, strings and lists. The op's definition says what they stand for.
fn typed(def: &OpDef, name: &str, plain: Attr, results: &[Type]) -> Option<Attr> {
    let Some(wanted) = def.attr(name) else { return Some(plain) };
    let forms = match (name, plain.as_array()) {
        ("value", Some(elements)) => vec![constant(elements, *results.first()?)?.attr()],
        ("dimension_numbers", Some(parts)) => vec![convolution_axes(parts)?.attr(&stablehlo::DIALECT)],
        ("precision_config", Some(names)) => {
            vec![Attr::array(names.iter().map(precision).collect::<Option<Vec<_>>>()?)]
        }
        ("padding", _) => {
            let edges = plain.read::<Vec<i64>>().filter(|edges| edges.len() % 2 == 0)?;
            vec![Dense::from_i64s(Type::tensor(&[edges.len() as i64 / 2, 2], Type::i64()), edges).attr()]
        }
        (_, Some(_)) => {
            let list = plain.read::<Vec<i64>>()?;
            vec![Attr::i64_array(&list), Attr::int_array(Type::i1(), list.iter().map(|&it| i64::from(it != 0)))]
        }
        _ => [plain].into_iter().chain(plain.as_i64().filter(|&it| i32::try_from(it).is_ok()).map(Attr::i32)).collect(),
    };
    forms.into_iter().find(|&form| (wanted.constraint.accepts)(form))
}

fn constant(elements: &[Attr], ty: Type) -> Option<Dense> {
    require(ty.element_count()? == elements.len() as i64)?;
    if ty.element().is_float() {
        let number = |element: &Attr| element.as_f64().or_else(|| Some(element.as_i64()? as f64));
        return Some(Dense::from_f64s(ty, elements.iter().map(number).collect::<Option<Vec<_>>>()?));
    }
    require(ty.element().is_integer())?;
    Some(Dense::from_i64s(ty, elements.iter().map(|element| element.as_i64()).collect::<Option<Vec<_>>>()?))
}

/// Input, kernel and output each have two named axes and a list of spatial ones.
fn convolution_axes(parts: &[Attr]) -> Option<ConvDimensions> {
    let layout = |[first, second, spatial]: &[Attr; 3]| {
        Some([vec![first.as_i64()?, second.as_i64()?], spatial.read::<Vec<i64>>()?].concat())
    };
    let ([input, kernel, output], []) = parts.as_chunks() else { return None };
    ConvDimensions::from_layouts(&layout(input)?, &layout(kernel)?, &layout(output)?)
}

fn precision(name: &Attr) -> Option<Precision> {
    match name.as_str()? {
        "DEFAULT" => Some(Precision::Default),
        "HIGH" => Some(Precision::High),
        "HIGHEST" => Some(Precision::Highest),
        _ => None,
    }
}
