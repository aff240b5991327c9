//! The `mhlo.` attributes of functions and their arguments.

use relit_ir::interfaces::AttrSite;
use relit_ir::text::Writer;
use relit_ir::{Function, NamedAttr, Verdict};
use relit_syntax::{Parse, Parser};

use super::RESULT_ALIAS_ATTR;
use crate::attributes::record::FieldType;
use crate::rules::calls::part_at;
use crate::rules::prelude::*;
use crate::syntax::expect_key;

/// `<tuple_indices = [0], result_index = [1, 0], must_alias>`, of which only the result's index is required.
/// The parameters are the path in the argument, the result's index followed by the path in it, and a bool.
pub fn parse_result_alias(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.between("<>", |parser| {
        let mut path = Attr::i64_array(&[]);
        if parser.at("tuple_indices") {
            expect_key(parser, "tuple_indices")?;
            path = <Vec<i64>>::parse(parser)?;
            parser.expect(",")?;
        }
        expect_key(parser, "result_index")?;
        let result = parser.between("[]", |parser| parser.commas(Parser::integer))?;
        let must_alias = parser.eat(",");
        if must_alias {
            parser.expect("must_alias")?;
        }
        Ok(vec![path, Attr::i64_array(&result), must_alias.into()])
    })
}

pub fn print_result_alias(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| {
        if params[0] != Attr::i64_array(&[]) {
            writer.text("tuple_indices = ");
            <Vec<i64>>::print(writer, params[0]);
            writer.text(", ");
        }
        writer.text("result_index = ");
        <Vec<i64>>::print(writer, params[1]);
        writer.text(if params[2] == Attr::bool(true) { ", must_alias" } else { "" });
    });
}

pub fn verify(op: Op, ir: &Ir, site: AttrSite, attr: NamedAttr) -> Verdict {
    let checked = match (site, op.cast::<Function>(ir), attr.value.params(&RESULT_ALIAS_ATTR)) {
        (AttrSite::Argument(index), Some(function), Some(alias)) => check_alias(function, ir, index, alias),
        (AttrSite::Argument(index), Some(function), _) if attr.name == "mhlo.parameter_replication" => {
            check_replication(function.inputs(ir)[index], index, attr.value)
        }
        (AttrSite::Op, None, Some(_)) => Err("can only be used on function-like operations".to_owned()),
        _ => Ok(()),
    };
    checked.map_err(|message| op.error(ir, format_args!("attribute \"{}\" {message}", attr.name)))
}

fn check_alias(function: Function, ir: &Ir, index: usize, alias: &[Attr]) -> Check {
    let [path, result_path] = [0, 1].map(|at| alias[at].read::<Vec<i64>>().unwrap_or_default());
    let parts =
        part_at(function.inputs(ir)[index], &path).zip(part_at(Type::tuple(function.outputs(ir)), &result_path));
    let (argument, result) = parts.ok_or("has an index that is out of range")?;
    demand!(
        have_compatible_shapes(&[argument, result]) && argument.element() == result.element(),
        "aliases do not have compatible types, '{argument}' vs. '{result}'"
    );
    Ok(())
}

fn leaf_count(ty: Type) -> usize {
    ty.as_tuple().map_or(1, |members| members.iter().copied().map(leaf_count).sum())
}

/// There is one flag for the whole argument, or one for each of its buffers.
fn check_replication(argument: Type, index: usize, flags: Attr) -> Check {
    let (count, leaves) = (flags.as_array().ok_or("must be an array")?.len(), leaf_count(argument));
    demand!(
        count <= 1 || count == leaves,
        "expects {leaves} flags for the leaf buffers of arg {index}, but has {count}"
    );
    Ok(())
}
