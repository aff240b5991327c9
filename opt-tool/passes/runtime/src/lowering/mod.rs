//! What the lowerings to TFRT and to MLRT share.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Where an op runs that does not say.
pub const DEFAULT_DEVICE: &str = "/job:localhost/replica:0/task:0/device:CPU:0";

pub fn device_of(op: Op, ir: &Ir) -> &'static str {
    op.read::<&str>(ir, tf::DEVICE).filter(|device| !device.is_empty()).unwrap_or(DEFAULT_DEVICE)
}
