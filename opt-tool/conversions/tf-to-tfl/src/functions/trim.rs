//! Keeps only some functions and those that they need. Without a `main` among them, the first becomes that.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::SYMBOL_NAME;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("tfl-trim-funcs-tf", "Keep only the named functions", run);

options! {
    pub struct Options {
        /// The functions to keep. Without any, all stay
        trim_funcs_allowlist: Vec<String>,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let find = |name: &String| {
        let function = ir.lookup_symbol(*module, Name::new(name)).and_then(|op| op.cast::<Function>(ir));
        function.ok_or_else(|| Diagnostic::error(module.location(ir), format_args!("there is no function '{name}'")))
    };
    let mut pending: Vec<Function> = cx.trim_funcs_allowlist.iter().map(find).collect::<Result<_, _>>()?;
    let Some(&first) = pending.first() else { return Ok(()) };
    let mut kept = Set::default();
    while let Some(function) = pending.pop() {
        if kept.insert(*function) {
            let named = function.symbol_uses(ir).unwrap_or_default().into_iter();
            pending.extend(named.filter_map(|it| ir.resolve_symbol_in(*module, it.reference)?.cast::<Function>(ir)));
        }
    }
    for function in module.children(ir).filter(|op| op.is::<Func>(ir) && !kept.contains(op)).collect::<Vec<_>>() {
        ir.erase(function);
    }
    let (old, main) = (first.sym_name(ir), Name::new("main"));
    if ir.lookup_symbol(*module, main).is_none() {
        ir.set_attr(first, SYMBOL_NAME, main);
        ir.rename_symbol_uses(*module, &|name| (name == old).then_some(main));
    }
    Ok(())
}
