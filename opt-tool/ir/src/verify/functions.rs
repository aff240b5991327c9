//! The rules for every [`Function`].

use crate::interfaces::AttrSite;
use crate::{Attr, Function, Ir, Verdict, ensure};

/// The attribute lists fit the signature, and hold only dialects' attributes.
pub fn function_signature(function: Function, ir: &Ir) -> Verdict {
    let lists = [
        ("argument", Function::ARG_ATTRS, function.inputs(ir).len(), AttrSite::Argument as fn(usize) -> AttrSite),
        ("result", Function::RESULT_ATTRS, function.outputs(ir).len(), AttrSite::Result),
    ];
    for (kind, list, expected, site) in lists {
        let Some(found) = function.read::<&[Attr]>(ir, list).map(<[_]>::len) else { continue };
        ensure!(
            function,
            ir,
            found == expected,
            "expects {kind} attribute array to have the same number of elements as the number of function {kind}s, \
             got {found}, but expected {expected}"
        );
        for site in (0..found).map(site) {
            for &attr in function.attrs_at(ir, site) {
                ensure!(function, ir, attr.name.contains('.'), "{kind}s may only have dialect attributes");
                super::dialect_attr(ir, *function, site, attr)?;
            }
        }
    }
    Ok(())
}

/// The entry block's arguments are those of the signature.
pub fn function_body(function: Function, ir: &Ir) -> Verdict {
    let Some(entry) = function.entry(ir) else { return Ok(()) };
    let (inputs, args) = (function.inputs(ir), entry.args(ir));
    let count = inputs.len();
    ensure!(function, ir, args.len() == count, "entry block must have {count} arguments to match function signature");
    for (index, (&input, arg)) in inputs.iter().zip(args).enumerate() {
        ensure!(
            function,
            ir,
            arg.ty(ir) == input,
            "type of entry block argument #{index}('{}') must match the type of the corresponding argument in \
             function signature('{input}')",
            arg.ty(ir)
        );
    }
    Ok(())
}
