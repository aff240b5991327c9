//! Turns each `tf.VariableV2` that only `tf.Identity` uses into a resource, and those users into reads of it.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass =
    pass!("tf-readonly-references-to-resources", "Turn reference variables that are only read into resources", run);

const CLASS: &str = "_class";

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for variable in function.walk::<tf::VariableV2>(ir) {
        let mut readers: Vec<Op> = variable.users(ir).collect();
        if let Some(other) = readers.iter().find(|user| !user.is::<tf::Identity>(ir)) {
            let message = format!("expects all users to be 'tf.Identity', but got user {}", other.name(ir));
            return Err(variable.error(ir, message));
        }
        if !readers.is_empty() {
            let name = name_of(variable, &readers, ir)?;
            let held = tf_type::drop_ref(variable.result_type(ir));
            ir.cursor_before(variable);
            let device: &str = variable.read(ir, tf::DEVICE).unwrap_or_default();
            let handle =
                tf::VarHandleOp::new().shared_name(name).container(variable.container(ir)).annotate(tf::DEVICE, device);
            let handle = handle.result(Type::tensor(&[], tf_type::resource(&[held]))).value(ir);
            for reader in readers.drain(..) {
                ir.cursor_before(reader);
                let value = super::read(ir, handle, held);
                ir.replace(reader, [value]);
            }
        }
        ir.erase(variable);
    }
    Ok(())
}

/// The variable's shared name, or else the node that it or a reader is placed with.
fn name_of(variable: tf::VariableV2, readers: &[Op], ir: &Ir) -> Result<&'static str, Diagnostic> {
    let shared_name = variable.shared_name(ir);
    if !shared_name.is_empty() {
        return Ok(shared_name);
    }
    let class = [*variable].iter().chain(readers).find_map(|op| op.attr(ir, CLASS));
    let class = class.ok_or_else(|| variable.error(ir, "has no '_class' and 'shared_name' attributes"))?;
    let entries: &[Attr] = class.read().unwrap_or_default();
    match entries.iter().filter_map(|entry| entry.as_str()?.strip_prefix("loc:@")).collect::<Vec<_>>()[..] {
        [name] => Ok(name),
        [] => Err(variable.error(ir, format_args!("expects variable name in '_class' attribute, but got {class}"))),
        _ => {
            Err(variable
                .error(ir, format_args!("expects only one named location in '_class' attribute, but got {class}")))
        }
    }
}
